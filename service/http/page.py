"""The page at `/`: its files, and the schemes that it draws."""

import re
from pathlib import Path
from typing import Any

from fastapi import APIRouter, HTTPException, Response
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from typesystems.scheme import Layer, short_name
from typesystems.schemes import SCHEMES

_FOLDER = Path(__file__).parents[1] / "page"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    # Trusted Types make the browser refuse any string as markup, so users' text can only ever be text.
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
    "require-trusted-types-for 'script'; trusted-types 'none'",
    "Referrer-Policy": "no-referrer",  # The address may hold the token.
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-cache",
}
_BARE_PREFIX = re.compile(r"/k/([\w.~+=-]+)", re.ASCII)


def page_routes() -> APIRouter:
    router = APIRouter()
    files = {path.name: (path.read_bytes(), _TYPES[path.suffix]) for path in _FOLDER.iterdir() if path.suffix in _TYPES}

    @router.get("/page/{name}", include_in_schema=False)
    async def file(name: str) -> Response:
        if name not in files:
            raise HTTPException(404)
        content, media_type = files[name]
        return Response(content, headers=_HEADERS, media_type=media_type)

    @router.get("/", include_in_schema=False)
    async def page() -> Response:
        return await file("index.html")

    @router.get("/schemes")
    async def schemes() -> list[dict[str, Any]]:
        """The shipped schemes, with their layers, labels and colours, and a text to try."""
        return [
            {"name": each.name, "title": each.title, "sample": each.sample}
            | {"layers": [_described(layer, {w.layer.name for w in each.wiring if w.enabled}) for layer in each.layers]}
            for each in SCHEMES.values()
        ]

    return router


def _described(layer: Layer, enabled: set[str]) -> dict[str, Any]:
    return {
        "name": short_name(layer.name),
        "title": layer.title,
        "joins": layer.joins and short_name(layer.joins.name),
        "enabled": layer.name in enabled,
        "labels": {tag.name: {"colour": tag.colour, "description": tag.description} for tag in layer.feature.tags},
    }


class FinalSlash:
    """Send `/k/<token>` on to `/k/<token>/`, without which the page's relative URLs would lose the token."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        bare = scope.get("method") == "GET" and _BARE_PREFIX.fullmatch(scope["path"])
        # Relative, so that it holds behind a proxy that adds a prefix of its own.
        app = RedirectResponse(f"./{bare[1]}/", headers=_HEADERS) if bare else self._app
        await app(scope, receive, send)
