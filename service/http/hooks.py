"""INCEpTION's webhook."""

import logging
from typing import Annotated

from fastapi import APIRouter, Header, Request
from fastapi.responses import JSONResponse
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from service.core import Core
from service.http.openapi import json_body
from service.inception.account import NO_ADDRESS
from service.inception.client import CURATED
from service.inception.curations import queue_curations
from service.inception.installation import HOOK_PATH
from service.protocol import Id, read_message
from typesystems.guide import GUIDE_NAME

log = logging.getLogger(__name__)


class Event(BaseModel):
    project_id: Id | None = Field(default=None, alias="projectId")
    project_name: str | None = Field(default=None, alias="projectName")
    document_name: str | None = Field(default=None, alias="documentName")
    document_state: str | None = Field(default=None, alias="documentState")


def hook_routes(core: Core) -> APIRouter:
    router, address = APIRouter(), core.settings.inception_url

    def handle(event: Event, topic: str) -> JSONResponse:
        if topic != "DOCUMENT_STATE" or event.document_state != CURATED:
            return _ignored("Only a finished curation starts training.")
        if event.document_name == GUIDE_NAME:
            return _ignored("The guide teaches no model.")
        # By name too, since a reinstalled INCEpTION gives an old id to a new project.
        id_, name = event.project_id, event.project_name
        if id_ is None or name is None or (project := core.store.scopes.known(id_, name)) is None:
            return _ignored("No project with that id and name has called this service.")
        if address is None:
            log.warning("A finished curation trains nothing. %s", NO_ADDRESS)  # INCEpTION shows nobody the reply.
            return _ignored(NO_ADDRESS)
        job = queue_curations(core.store, project, id_, name)
        core.supervisor.wake()
        return JSONResponse({"job": job}, 202)

    @router.post(HOOK_PATH, status_code=202, openapi_extra=json_body(Event))
    async def hook(request: Request, x_aero_notification: Annotated[str, Header()] = "DOCUMENT_STATE") -> JSONResponse:
        """202 `{"job": ID}` when a curation was finished; otherwise 200 `{"ignored": REASON}`."""
        return await run_in_threadpool(handle, read_message(Event, await request.body()), x_aero_notification)

    @router.get(HOOK_PATH)
    async def source() -> dict[str, str | None]:
        """The INCEpTION that curations are fetched from."""
        return {"inception": str(address) if address else None}

    return router


def _ignored(reason: str) -> JSONResponse:
    return JSONResponse({"ignored": reason})
