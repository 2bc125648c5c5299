"""What the service has been doing."""

import asyncio
import json
from dataclasses import fields
from datetime import UTC, datetime
from typing import Any

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse
from prometheus_client import CONTENT_TYPE_LATEST

from service.calls import Call
from service.core import Core
from service.metrics import Metrics

_UNEXPLAINED = "The call failed; the service's log has the details."


def monitoring_routes(core: Core) -> APIRouter:
    router, figures = APIRouter(), Metrics(core)

    # On the event loop, like the route that adds calls, so the log cannot change while it is read.
    @router.get("/calls", response_model=list[dict[str, Any]])
    async def calls() -> Response:
        """The latest calls from INCEpTION, newest first, with what was left out and why."""
        # As ASCII, since a name may hold half an emoji, which UTF-8 cannot.
        return Response(json.dumps([_described(call) for call in core.calls.latest]), media_type="application/json")

    @router.get("/metrics", response_class=PlainTextResponse)
    async def metrics() -> Response:
        """Counts and timings, for Prometheus."""
        # Not in the thread pool of the other routes, which slow requests may fill.
        return Response(await asyncio.to_thread(figures.exposition), media_type=CONTENT_TYPE_LATEST)

    return router


def _described(call: Call) -> dict[str, Any]:
    return {each.name: getattr(call, each.name) for each in fields(call) if each.name != "arrival"} | {
        "at": datetime.fromtimestamp(call.at, UTC).isoformat(timespec="seconds"),
        "seconds": round(call.seconds, 3),
        "error": call.error or (_UNEXPLAINED if call.failed else None),
    }
