"""A stand-in for INCEpTION's remote API on a real socket, with the quirks that the real one was seen to have."""

import base64
import io
import itertools
import json
import threading
import time
import zipfile
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Annotated

import uvicorn
from fastapi import APIRouter, FastAPI, Form, Request, UploadFile
from fastapi.responses import HTMLResponse, JSONResponse, Response

from tests.server import free_port

USER, PASSWORD = "admin", "stand-in password"
_BASE = "/api/aero/v1"
_EXPORTED_STATES = {"CURATION-COMPLETE": "CURATION_FINISHED", "CURATION-IN-PROGRESS": "CURATION_IN_PROGRESS"}
_CLOCK = itertools.count()
Field = Annotated[str, Form()]


@dataclass
class Work:
    state: str
    xmi: str = ""
    timestamp: str = field(default_factory=lambda: str(next(_CLOCK)))


@dataclass
class Stored:
    name: str
    source: bytes | str
    state: str = "NEW"
    work: dict = field(default_factory=dict)  # By user.
    curation: bytes | str | None = None


@dataclass
class Hosted:
    title: str
    slug: str = "hosted"
    types: str = ""
    documents: dict = field(default_factory=dict)  # By id.
    recommenders: list = field(default_factory=list)

    def add(self, text):
        """A text of tests/double.py, imported as it is now."""
        self.documents[text.id] = Stored(text.name, text.cas.to_xmi())
        return text

    def save(self, text, state):
        stored = self.documents[text.id]
        stored.state, stored.work[text.user] = "ANNOTATION-IN-PROGRESS", Work(state, text.cas.to_xmi())

    def curate(self, text, state="CURATION-COMPLETE"):
        stored = self.documents[text.id]
        stored.state, stored.curation = state, text.cas.to_xmi()


class RefusalError(Exception):
    pass


class StandIn:
    def __init__(self):
        self.url = f"http://127.0.0.1:{free_port()}"
        self.projects = {}
        self.calls = []  # Method and path, below the API's base.
        self.instead = lambda path: None  # May return the response to give in place of the API's.
        self.project_ids, self.document_ids = itertools.count(1), itertools.count(1)

    @property
    def settings(self):
        return {"inception_url": self.url, "inception_user": USER, "inception_password": PASSWORD}

    @property
    def changes(self):
        return [call for call in self.calls if call[0] != "GET"]

    def host(self, project):
        """A project of tests/double.py."""
        hosted = self.projects[project.id] = Hosted(project.name, types=project.train_types)
        return hosted

    def find(self, project, document=None):
        if project not in self.projects:
            raise RefusalError(404, f"Project [{project}] not found.")
        if document is not None and document not in self.projects[project].documents:
            raise RefusalError(404, f"Document [{document}] in project [{project}] not found.")
        return self.projects[project] if document is None else self.projects[project].documents[document]


def starting(_):
    """What INCEpTION answers to every call while it starts."""
    return HTMLResponse("<html>INCEpTION is starting</html>")


def failure(status, message):
    return JSONResponse({"messages": [{"level": "ERROR", "message": message}]}, status)


def _reply(body=None):
    return {"messages": [], "body": body}


def _zipped(files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def _with_types(project, user, xmi):
    return _zipped({f"{user}.xmi": xmi, "TypeSystem.xml": project.types})


def _project_routes(standin):
    router = APIRouter()

    @router.get("/projects")
    def projects():
        return _reply([read(id_)["body"] for id_ in standin.projects])

    @router.get("/projects/{id_}")
    def read(id_: int):
        return _reply({"id": id_, "name": standin.find(id_).slug, "title": standin.find(id_).title})

    @router.post("/projects/import")
    def import_(file: UploadFile):
        archive = zipfile.ZipFile(file.file)
        manifest = json.loads(archive.read("exportedproject.json"))
        documents = {
            next(standin.document_ids): Stored(
                each["name"], archive.read(f"source/{each['name']}"), each["state"].replace("_", "-")
            )
            for each in manifest["source_documents"]
        }
        hosted = Hosted(manifest["name"], manifest["slug"], "", documents, manifest.get("recommenders", []))
        standin.projects[id_ := next(standin.project_ids)] = hosted
        return read(id_)

    @router.delete("/projects/{id_}")
    def delete(id_: int):
        del standin.projects[read(id_)["body"]["id"]]
        return _reply()

    @router.get("/projects/{id_}/export.zip")
    def export(id_: int, format: str | None = None):
        project, files = standin.find(id_), {}
        for each in project.documents.values() if format == "xmi" else ():
            files[f"annotation/{each.name}/INITIAL_CAS.zip"] = _with_types(project, "INITIAL_CAS", each.source)
            if each.curation:
                files[f"curation/{each.name}/CURATION_USER.zip"] = _with_types(project, "CURATION_USER", each.curation)
        states = [{"name": each.name, "state": _EXPORTED_STATES.get(each.state)} for each in project.documents.values()]
        manifest = {"name": project.title, "source_documents": states, "recommenders": project.recommenders}
        return Response(_zipped(files | {"exportedproject.json": json.dumps(manifest)}))

    return router


def _document_routes(standin):
    router = APIRouter(prefix="/projects/{project}/documents")

    @router.get("")
    def documents(project: int):
        listed = sorted(standin.find(project).documents.items(), key=lambda item: item[1].name)
        return _reply([{"id": id_, "name": each.name, "state": each.state} for id_, each in listed])

    @router.post("")
    def upload(project: int, content: UploadFile, name: Field, state: Field = "NEW"):
        if state.startswith("CURATION"):
            raise RefusalError(400, f"State [{state}] not valid when uploading a document.")
        standin.find(project).documents[id_ := next(standin.document_ids)] = Stored(name, content.file.read(), state)
        return _reply({"id": id_, "name": name, "state": state})

    @router.get("/{document}")
    def source(project: int, document: int):
        stored = standin.find(project, document)
        bare = stored.name.endswith(".xmi")
        return Response(stored.source if bare else _with_types(standin.find(project), "INITIAL_CAS", stored.source))

    @router.get("/{document}/annotations")
    def work(project: int, document: int):
        listed = standin.find(project, document).work.items()
        return _reply([{"user": user, "state": each.state, "timestamp": each.timestamp} for user, each in listed])

    @router.get("/{document}/annotations/{user}")
    def annotations(project: int, document: int, user: str):
        return Response(_with_types(standin.find(project), user, standin.find(project, document).work[user].xmi))

    @router.post("/{document}/annotations/{user}/state")
    def set_state(project: int, document: int, user: str, state: str):
        standin.find(project, document).work[user].state = state
        return _reply()

    @router.post("/{document}/curation")
    def curate(project: int, document: int, content: UploadFile, state: Field):
        stored = standin.find(project, document)
        stored.curation, stored.state = content.file.read(), state
        return _reply()

    return router


@contextmanager
def running_standin():
    standin, app = StandIn(), FastAPI()
    app.include_router(_project_routes(standin), prefix=_BASE)
    app.include_router(_document_routes(standin), prefix=_BASE)
    app.add_exception_handler(RefusalError, lambda _, error: failure(*error.args))

    @app.middleware("http")
    async def admit(request: Request, call_next):
        path = request.url.path.removeprefix(_BASE)
        standin.calls.append((request.method, path))
        if request.headers.get("authorization") != "Basic " + base64.b64encode(f"{USER}:{PASSWORD}".encode()).decode():
            return Response(status_code=401)
        return standin.instead(path) or await call_next(request)

    server = uvicorn.Server(uvicorn.Config(app, port=int(standin.url.rpartition(":")[2]), log_config=None))
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    while thread.is_alive() and not server.started:
        time.sleep(0.01)
    try:
        yield standin
    finally:
        server.should_exit = True
        thread.join()
