"""Refuse a request that is too large before it fills the memory."""

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from recommenders.errors import TooLargeError
from service.http.errors import refusal


class SizeLimit:
    def __init__(self, app: ASGIApp, megabytes: int) -> None:
        self._app = app
        self._limit = megabytes * 2**20
        self._sentence = f"The request is larger than {megabytes} MB; send less, or raise FINNOTATE_MAX_REQUEST_MB."

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and int(Headers(scope=scope).get("content-length", 0)) > self._limit:
            await refusal(413, self._sentence)(scope, receive, send)
            return
        received = 0

        async def counted() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > self._limit:
                raise TooLargeError(self._sentence)
            return message

        await self._app(scope, counted, send)
