"""What the service offers, and how it is."""

import asyncio
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter
from fastapi.responses import JSONResponse

from recommenders.catalog import wirings
from service.core import Core


def status_routes(core: Core) -> APIRouter:
    router = APIRouter()
    release = version("finnotate")

    @router.get("/health")
    async def health() -> JSONResponse:
        """200 when ready; 503 with the reason while loading or broken. Needs no token."""
        # Not in the thread pool of the other routes, which slow requests may fill.
        state = await asyncio.to_thread(core.health)
        if problems := state.problems:
            return JSONResponse({"status": "unavailable", "reason": " ".join(problems), "version": release}, 503)
        return JSONResponse({"status": "ok", "version": release, "warnings": state.warnings, "backlog": state.backlog})

    @router.get("/recommenders")
    async def recommenders() -> list[dict[str, Any]]:
        """The recommenders, each with the path to give INCEpTION and its layers in the shipped projects."""
        return [
            {
                "name": name,
                "description": offer.description,
                "path": f"/{name}",
                "layers": [
                    {"layer": wire.layer.name, "feature": wire.feature.name, "labels": wire.feature.labels}
                    for wire in wirings(name)
                ],
            }
            for name, offer in core.catalog.offers.items()
        ]

    return router
