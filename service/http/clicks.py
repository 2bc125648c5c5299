"""Tell background work when INCEpTION is calling, so that it keeps out of the way."""

from contextlib import nullcontext

from starlette.types import ASGIApp, Receive, Scope, Send

from service.inception.lull import Lull


class ClickWatch:
    def __init__(self, app: ASGIApp, lull: Lull) -> None:
        self._app, self._lull = app, lull

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._lull.broken() if scope.get("method") == "POST" else nullcontext():
            await self._app(scope, receive, send)
