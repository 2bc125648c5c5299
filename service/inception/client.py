"""INCEpTION's remote API."""

from dataclasses import dataclass
from typing import Any, Self
from urllib.parse import quote

import httpx

from recommenders.errors import InputError, NotFoundError, UnavailableError

_TIMEOUT = httpx.Timeout(300, connect=10)  # Seconds; a large import is answered only when it is done.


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


class InceptionClient:
    def __init__(self, url: str, user: str, password: str, *, transport: httpx.BaseTransport | None = None) -> None:
        self._user = user
        self._http = httpx.Client(
            base_url=f"{url.rstrip('/')}/api/aero/v1", auth=(user, password), timeout=_TIMEOUT, transport=transport
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def projects(self) -> list[RemoteProject]:
        return [_project(item) for item in self._body("GET", "/projects")]

    def import_project(self, archive: bytes) -> RemoteProject:
        """The user gets every role in it. INCEpTION changes a slug that is taken."""
        files = {"file": ("project.zip", archive, "application/zip")}
        return _project(self._body("POST", "/projects/import", files=files, data={"importPermissions": "false"}))

    def delete_project(self, project: int) -> None:
        self._body("DELETE", f"/projects/{project}")

    def documents(self, project: int) -> list[RemoteDocument]:
        return [_document(item) for item in self._body("GET", f"/projects/{project}/documents")]

    def upload_document(self, project: int, name: str, content: bytes, *, format: str = "text") -> RemoteDocument:
        path = f"/projects/{project}/documents"
        files = {"content": ("content", content)}
        return _document(self._body("POST", path, files=files, data={"name": name, "format": format}))

    def annotations(self, project: int, document: int, user: str) -> bytes:
        """One annotator's document, as a ZIP of its XMI and type system."""
        path = f"/projects/{project}/documents/{document}/annotations/{quote(user, safe='')}"
        return self._send("GET", path, params={"format": "xmi"}).content

    def _body(self, method: str, path: str, **arguments: Any) -> Any:
        response = self._send(method, path, **arguments)
        try:
            return response.json().get("body")
        except (ValueError, AttributeError):
            raise _no_api() from None

    def _send(self, method: str, path: str, **arguments: Any) -> httpx.Response:
        try:
            response = self._http.request(method, path, **arguments)
        except httpx.TransportError as error:
            raise UnavailableError(f"INCEpTION does not answer ({error}); start it, or correct its URL.") from error
        if response.is_success:
            return response
        status, reason = response.status_code, _reason(response)
        if status == httpx.codes.UNAUTHORIZED:
            raise InputError(f"INCEpTION refuses the user {self._user!r}; correct the name or password.")
        if status == httpx.codes.FORBIDDEN:
            raise InputError(
                f"INCEpTION forbids this to {self._user!r}; give that user ROLE_REMOTE and project rights."
            )
        if response.is_server_error:
            raise UnavailableError(f"INCEpTION failed with status {status} ({reason or 'no reason'}); see its log.")
        if reason is None:
            raise _no_api()
        error_type = NotFoundError if status == httpx.codes.NOT_FOUND else InputError
        raise error_type(f"INCEpTION refuses the request: {reason}")


def _reason(response: httpx.Response) -> str | None:
    """None unless the answer is the remote API's own."""
    try:
        return " ".join(message["message"] for message in response.json()["messages"])
    except (ValueError, KeyError, TypeError):
        return None


def _no_api() -> InputError:
    return InputError("INCEpTION's remote API is not at that URL; correct it, or set remote-api.enabled=true there.")


def _project(item: dict[str, Any]) -> RemoteProject:
    return RemoteProject(item["id"], item["name"], item.get("title") or item["name"])


def _document(item: dict[str, Any]) -> RemoteDocument:
    return RemoteDocument(item["id"], item["name"], item["state"])
