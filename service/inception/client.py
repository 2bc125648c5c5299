"""INCEpTION's remote API."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self
from urllib.parse import quote

import httpx

from recommenders.errors import InputError, NotFoundError, UnavailableError

_TIMEOUT = httpx.Timeout(300, connect=10)  # Seconds; a large import is answered only when it is done.
_EXPORT_TIMEOUT = httpx.Timeout(1800, connect=10)

FINISHED = "COMPLETE"  # An annotator's state.
IN_CURATION, CURATED = "CURATION-IN-PROGRESS", "CURATION-COMPLETE"  # A document's.


class NoApiError(InputError):
    """Something answers, but not the remote API. So does INCEpTION while it starts, with status 200."""

    def __init__(self) -> None:
        super().__init__(
            "INCEpTION's remote API is not at that URL; wait until INCEpTION has started, correct the URL, "
            "or set remote-api.enabled=true there."
        )


@dataclass(frozen=True, slots=True)
class RemoteProject:
    id: int
    slug: str
    title: str


@dataclass(frozen=True, slots=True)
class RemoteDocument:
    id: int
    name: str
    state: str


@dataclass(frozen=True, slots=True)
class RemoteWork:
    """How far one annotator is with one document."""

    user: str
    state: str
    timestamp: str | None


class InceptionClient:
    def __init__(self, url: str, user: str, password: str, *, transport: httpx.BaseTransport | None = None) -> None:
        # The password goes to that address alone: by no redirect, and through no proxy.
        self._http = httpx.Client(
            base_url=f"{url.rstrip('/')}/api/aero/v1",
            auth=(user, password),
            timeout=_TIMEOUT,
            transport=transport,
            follow_redirects=False,
            trust_env=False,
            verify=httpx.create_ssl_context(),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def projects(self) -> list[RemoteProject]:
        return [_project(item) for item in self._list("/projects")]

    def project(self, project: int) -> RemoteProject:
        return _project(self._body("GET", f"/projects/{project}"))

    def export(self, project: int, file: Path, *, format: str | None = "xmi") -> None:
        """The whole project. Without a format, its annotations are only in Java's own."""
        path, params = f"/projects/{project}/export.zip", {"format": format} if format else {}
        with _reaching(), self._http.stream("GET", path, params=params, timeout=_EXPORT_TIMEOUT) as response:
            _check(response)
            with file.open("wb") as opened:
                opened.writelines(response.iter_bytes())
        if not zipfile.is_zipfile(file):
            raise NoApiError

    def import_project(self, archive: bytes) -> RemoteProject:
        """The user gets every role in it. INCEpTION changes a slug that is taken."""
        files = {"file": ("project.zip", archive, "application/zip")}
        return _project(self._body("POST", "/projects/import", files=files, data={"importPermissions": "false"}))

    def delete_project(self, project: int) -> None:
        self._body("DELETE", f"/projects/{project}")

    def documents(self, project: int) -> list[RemoteDocument]:
        return [_document(item) for item in self._list(f"/projects/{project}/documents")]

    def upload_document(self, project: int, name: str, content: bytes, *, format: str = "text") -> RemoteDocument:
        path = f"/projects/{project}/documents"
        files = {"content": ("content", content)}
        return _document(self._body("POST", path, files=files, data={"name": name, "format": format}))

    def source(self, project: int, document: int) -> bytes:
        """As it was imported, in XMI: a ZIP with its type system, or bare if it was uploaded so."""
        return self._send("GET", f"/projects/{project}/documents/{document}", params={"format": "xmi"}).content

    def work(self, project: int, document: int) -> list[RemoteWork]:
        listed = self._list(f"/projects/{project}/documents/{document}/annotations")
        return [RemoteWork(item["user"], item["state"], item.get("timestamp")) for item in listed]

    def annotations(self, project: int, document: int, user: str) -> bytes:
        """One annotator's document, as a ZIP of its XMI and type system."""
        return self._send("GET", _work_path(project, document, user), params={"format": "xmi"}).content

    def set_state(self, project: int, document: int, user: str, state: str) -> None:
        self._body("POST", f"{_work_path(project, document, user)}/state", params={"state": state})

    def upload_curation(self, project: int, document: int, xmi: bytes, state: str) -> None:
        path, files = f"/projects/{project}/documents/{document}/curation", {"content": ("content.xmi", xmi)}
        self._body("POST", path, files=files, data={"format": "xmi", "state": state})

    def _list(self, path: str) -> list[Any]:
        listed = self._body("GET", path)
        if not isinstance(listed, list):
            raise NoApiError
        return listed

    def _body(self, method: str, path: str, **arguments: Any) -> Any:
        response = self._send(method, path, **arguments)
        if _reason(response) is None:
            raise NoApiError
        return response.json().get("body")

    def _send(self, method: str, path: str, **arguments: Any) -> httpx.Response:
        with _reaching():
            response = self._http.request(method, path, **arguments)
        _check(response)
        return response


def bare_xmi(download: bytes) -> bytes:
    if not zipfile.is_zipfile(buffer := io.BytesIO(download)):
        return download
    with zipfile.ZipFile(buffer) as archive:
        return next((archive.read(name) for name in archive.namelist() if name.endswith(".xmi")), b"")


@contextmanager
def _reaching() -> Iterator[None]:
    try:
        yield
    except httpx.TransportError as error:
        raise UnavailableError(f"INCEpTION does not answer ({error}); start it, or correct its URL.") from error


def _check(response: httpx.Response) -> None:
    if response.is_success:
        return
    response.read()
    status, reason = response.status_code, _reason(response)
    if status == httpx.codes.UNAUTHORIZED:
        raise InputError("INCEpTION refuses the user; correct the name or password.")
    if status == httpx.codes.FORBIDDEN:
        raise InputError("INCEpTION forbids this to the user; give that user ROLE_REMOTE and project rights.")
    if response.is_server_error:
        raise UnavailableError(f"INCEpTION failed with status {status} ({reason or 'no reason'}); see its log.")
    if reason is None:
        raise NoApiError
    error_type = NotFoundError if status == httpx.codes.NOT_FOUND else InputError
    raise error_type(f"INCEpTION refuses the request: {reason}")


def _reason(response: httpx.Response) -> str | None:
    """None unless the answer is the remote API's own."""
    try:
        return " ".join(message["message"] for message in response.json()["messages"])
    except (ValueError, KeyError, TypeError):
        return None


def _work_path(project: int, document: int, user: str) -> str:
    return f"/projects/{project}/documents/{document}/annotations/{quote(user, safe='')}"


def _project(item: dict[str, Any]) -> RemoteProject:
    return RemoteProject(item["id"], item["name"], item.get("title") or item["name"])


def _document(item: dict[str, Any]) -> RemoteDocument:
    return RemoteDocument(item["id"], item["name"], item["state"])
