"""Errors as one plain sentence, since INCEpTION shows the annotator the whole body."""

import logging

from fastapi import FastAPI, Request
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from recommenders.errors import FinnotateError, InputError, NotFoundError, TooLargeError
from service.faults import describe_fault

log = logging.getLogger(__name__)

_STATUSES = [(NotFoundError, 404), (TooLargeError, 413), (InputError, 400), (FinnotateError, 503)]


def refusal(status: int, sentence: str) -> Response:
    headers = {"X-Content-Type-Options": "nosniff"} | ({"WWW-Authenticate": "Bearer"} if status == 401 else {})
    return PlainTextResponse(sentence.encode(errors="replace"), status, headers)


def status_of(error: FinnotateError) -> int:
    return next(status for kind, status in _STATUSES if isinstance(error, kind))


def explain_errors(app: FastAPI) -> None:
    @app.exception_handler(FinnotateError)
    def ours(_: Request, error: FinnotateError) -> Response:
        log.warning("%s", error)
        return refusal(status_of(error), str(error))

    @app.exception_handler(RequestValidationError)
    def invalid(_: Request, error: RequestValidationError) -> Response:
        problem = error.errors()[0]
        return refusal(
            400, f"The request's {problem['loc'][-1]} is wrong ({problem['msg']}); /docs shows what to send."
        )

    @app.exception_handler(HTTPException)
    def unrouted(_: Request, error: HTTPException) -> Response:
        # FastAPI reports whatever stops the reading of a form as a bad form.
        if isinstance(error.__cause__, FinnotateError):
            return refusal(status_of(error.__cause__), str(error.__cause__))
        if isinstance(error.__cause__, OSError):
            return refusal(503, describe_fault("Receiving the upload", error.__cause__))
        response = refusal(error.status_code, f"{error.detail.rstrip('.')}; /docs lists the calls and what they take.")
        response.headers.update(error.headers or {})
        return response

    app.add_middleware(_Faults)


class _Faults:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        started = False

        async def watched(message: Message) -> None:
            nonlocal started
            started = True
            await send(message)

        try:
            await self._app(scope, receive, watched)
        except ClientDisconnect:
            return
        except Exception as error:
            sentence = describe_fault("The service", error)
            if not started:
                # A full disk, say, is no fault of the program's, and may pass.
                await refusal(503 if isinstance(error, OSError | MemoryError) else 500, sentence)(scope, receive, send)
