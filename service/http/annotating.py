"""Plain text in, JSON out, for curl and scripts."""

import time
from typing import Annotated

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Query, Request, Response

from recommenders.document import Document
from recommenders.errors import InputError, TooLargeError
from service.batch.jobs import Job, Plan, outcomes_of
from service.batch.texts import Text
from service.core import Core
from service.learning.curated import Choice, CuratedCatalog
from service.learning.scopes import project_id
from service.schemes import scheme_named
from typesystems.schemes import SCHEMES

_BODY = {"requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}}


def annotating_routes(core: Core) -> APIRouter:
    router = APIRouter()
    # One text at a time, so that a script cannot take the threads that annotators wait for.
    turn = CapacityLimiter(1)

    @router.post("/annotate", openapi_extra=_BODY)
    async def annotate(
        request: Request,
        scheme: Annotated[str, Query(description=f"{' or '.join(SCHEMES)}.")] = "opinion",
        project: Annotated[
            str | None, Query(description="Use this project's curated models: its number, or `all`.")
        ] = None,
    ) -> Response:
        """The spans and arcs of a UTF-8 text, as one record of `finnotate annotate --format jsonl`."""
        deadline = time.monotonic() + core.settings.time_limit
        plan = Plan(scheme=scheme_named(scheme).name, output="jsonl")
        choice = None if project is None else Choice(project_id(project), tuple(plan.needed))
        text = await _text(request, core.settings.max_annotate_kb)

        def answer() -> str:
            for wiring in plan.wirings:
                core.readiness.wait(wiring.recommender, deadline)
            core.catalog.toolkit.refresh_lexicons()
            catalog = CuratedCatalog(core.catalog, choice, core.store, core.serving) if choice else core.catalog
            [outcome] = outcomes_of(Job(plan, [Text(Document(text=text))]), catalog)
            return outcome.content

        return Response(await to_thread.run_sync(answer, limiter=turn), media_type="application/json")

    return router


async def _text(request: Request, kilobytes: int) -> str:
    limit = kilobytes * 1024
    too_large = TooLargeError(
        f"The text is larger than {kilobytes} KB; use finnotate annotate, or raise FINNOTATE_MAX_ANNOTATE_KB."
    )
    if int(request.headers.get("content-length", 0)) > limit:
        raise too_large
    # Any other type passes, since curl calls whatever it sends a form.
    if request.headers.get("content-type", "").lower().startswith(("application/json", "multipart/")):
        raise InputError("The body must be the text itself; send it as text/plain, as with curl --data-binary @FILE.")
    body = bytearray()
    async for piece in request.stream():
        body += piece
        if len(body) > limit:
            raise too_large
    not_text = InputError("The body is not UTF-8 text; convert it to UTF-8.")
    if b"\0" in body:
        raise not_text
    try:
        return body.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise not_text from None
