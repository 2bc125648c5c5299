"""Curated training, its jobs, and the models that come of it."""

from typing import Annotated, Any

from fastapi import APIRouter, Form, Query, UploadFile

from service.core import Core
from service.learning.scopes import project_id
from service.learning.uploads import queue_upload
from service.protocol import JobReply

Project = Annotated[str, Query(description="INCEpTION's number for the project, or `all`.")]


def training_routes(core: Core) -> APIRouter:
    router, store = APIRouter(), core.store

    @router.post("/train", status_code=202)
    def train(
        file: list[UploadFile], project: Annotated[str, Form()], unfinished: Annotated[bool, Form()] = False
    ) -> JobReply:
        """Train on exports. Form fields: `file` (may repeat), `project` (a number or `all`), and `unfinished`."""
        files = [(each.filename or "", each.file) for each in file]
        job = queue_upload(store, files, project_id(project), unfinished=unfinished)
        core.supervisor.wake()
        return JobReply(job=job)

    @router.get("/jobs")
    def jobs() -> list[dict[str, Any]]:
        """The latest curated training jobs."""
        return store.jobs.recent(20)

    @router.get("/jobs/{job}")
    def job(job: str) -> dict[str, Any]:
        """Its state (`queued`, `running`, `done` or `failed`), with progress, result or cause."""
        return store.jobs.describe(job)

    @router.get("/models")
    def models() -> list[dict[str, Any]]:
        """Every model, with its versions and their held-out scores."""
        return store.models.describe_all()

    @router.post("/models/{model}/rollback")
    def roll_back(
        model: int, version: Annotated[int | None, Query(description="By default, the one before that in use.")] = None
    ) -> dict[str, Any]:
        """Go back to an earlier version, and stay there until the model is released."""
        return store.models.roll_back(model, version)

    @router.post("/models/{model}/release")
    def release(model: int) -> dict[str, Any]:
        """Undo a rollback: the newest version serves."""
        return store.models.release(model)

    @router.delete("/models/{model}")
    def delete(model: int) -> dict[str, int]:
        """Delete a model with all its versions."""
        store.models.delete(model)
        store.sweep_if_idle()
        return {"deleted": model}

    @router.post("/models/forget")
    def forget(
        project: Project,
        user: Annotated[str | None, Query(description="Only this user's work.")] = None,
        document: Annotated[str | None, Query(description="Only the document with this name.")] = None,
    ) -> dict[str, int]:
        """Remove our copies of documents and the personal models made of them; of a whole project, all models."""
        forgotten = store.forget(project_id(project), user, document)
        core.supervisor.wake()
        return forgotten

    return router
