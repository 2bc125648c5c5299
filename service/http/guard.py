"""Who may call: holders of the token or, without one, programs on this machine, but never another site's page."""

import hmac
import re
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Receive, Scope, Send

from service.http.errors import refusal
from service.token import is_loopback

_PREFIX = re.compile(r"/k/([^/]*)")
# How a container reaches its host. No web page can be served from these names.
_CONTAINER_HOSTS = ("host.docker.internal", "host.containers.internal")


class Guard:
    def __init__(self, app: ASGIApp, token: str | None) -> None:
        self._app = app
        self._token = token

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        scheme, _, bearer = headers.get("authorization", "").partition(" ")
        offered = [bearer.strip()] if scheme.lower() == "bearer" else []
        if prefix := _PREFIX.match(scope["path"]):
            offered.append(prefix[1])
            path = scope["path"][prefix.end() :] or "/"
            scope = {**scope, "path": path, "raw_path": path.encode()}
        problem = self._wrong_token(offered, scope["path"]) if self._token else _foreign(headers, scope["method"])
        await (refusal(*problem) if problem else self._app)(scope, receive, send)

    def _wrong_token(self, offered: list[str], path: str) -> tuple[int, str] | None:
        token = (self._token or "").encode()
        if path == "/health" or any(hmac.compare_digest(each.encode(), token) for each in offered):
            return None
        return 401, "The token is missing or wrong; start the path with /k/<token>/, or send it as a Bearer header."


def _foreign(headers: Headers, method: str) -> tuple[int, str] | None:
    host = headers.get("host", "localhost")
    try:
        name = urlsplit(f"//{host}").hostname or ""
    except ValueError:
        name = ""
    if not is_loopback(name) and name not in _CONTAINER_HOSTS:
        return 403, "Without a token the service answers only as localhost; use that name, or set FINNOTATE_TOKEN."
    follows_link = method == "GET" and headers.get("sec-fetch-dest") == "document"
    other_site = headers.get("sec-fetch-site") in ("cross-site", "same-site") and not follows_link
    if other_site or headers.get("origin", f"http://{host}").partition("://")[2] != host:
        return 403, "Pages of other sites may not call the service; open its own page, or use curl."
    return None
