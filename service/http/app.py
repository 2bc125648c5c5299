"""Put the routes and their guards together, and serve them."""

import logging
from importlib.metadata import version

import uvicorn
from fastapi import FastAPI

from service.core import Core
from service.http.annotating import annotating_routes
from service.http.clicks import ClickWatch
from service.http.docs import add_docs
from service.http.errors import explain_errors
from service.http.guard import Guard
from service.http.hooks import hook_routes
from service.http.limits import SizeLimit
from service.http.monitoring import monitoring_routes
from service.http.openapi import REFUSALS
from service.http.page import FinalSlash, page_routes
from service.http.recommending import recommending_routes
from service.http.status import status_routes
from service.http.training import training_routes


def create_app(core: Core, token: str | None) -> FastAPI:
    # INCEpTION follows no redirect, and would take one for a successful train call.
    app = FastAPI(
        title="finnotate",
        version=version("finnotate"),
        docs_url=None,
        redoc_url=None,
        redirect_slashes=False,
        responses=REFUSALS,
    )
    add_docs(app)
    app.include_router(page_routes())
    app.include_router(status_routes(core))
    app.include_router(monitoring_routes(core))
    app.include_router(annotating_routes(core))
    app.include_router(training_routes(core))
    app.include_router(hook_routes(core))
    app.include_router(recommending_routes(core))
    explain_errors(app)
    app.add_middleware(ClickWatch, lull=core.follower.lull)
    app.add_middleware(SizeLimit, megabytes=core.settings.max_request_mb)
    app.add_middleware(Guard, token=token)
    app.add_middleware(FinalSlash)
    return app


def run(core: Core, token: str | None) -> None:
    # Java offers an h2c upgrade with every request, and uvicorn warns twice each time that it declines.
    logging.getLogger("uvicorn.error").addFilter(
        lambda record: not record.getMessage().startswith(("Unsupported upgrade", "No supported WebSocket"))
    )
    uvicorn.run(
        create_app(core, token),
        host=core.settings.host,
        port=core.settings.port,
        http="h11",  # httptools drops the body of a request that offers an upgrade.
        ws="none",
        access_log=False,  # Paths hold the token.
        log_config=None,
        timeout_keep_alive=1300,  # Longer than Java keeps a connection, since INCEpTION never retries on a closed one.
        timeout_graceful_shutdown=5,
    )
