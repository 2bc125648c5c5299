"""`finnotate serve` and `finnotate fetch-models`."""

import logging
from typing import Annotated

import typer

from service.lifetime import check_address, exit_on_signals
from service.privacy import keep_files_private

log = logging.getLogger(__name__)


def serve(
    host: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="127.0.0.1 by default; any but loopback needs a token.")
    ] = None,
    port: Annotated[int | None, typer.Option(metavar="N", help="5000 by default.")] = None,
) -> None:
    """Run the service."""
    exit_on_signals()
    keep_files_private()
    from service.settings import load_settings
    from service.token import required_token, token_file

    settings = load_settings(host=host, port=port)
    check_address(settings.host, settings.port)
    from service.core import Core
    from service.http.app import run

    token = required_token(settings)
    if token and not settings.token:
        log.info("Calls need the token in %s.", token_file(settings))
    core = Core(settings)
    exit_on_signals(core.supervisor.stop)
    core.start()
    run(core, token)


def fetch_models() -> None:
    """Download and prepare the models now. This is for images and offline use."""
    from recommenders.catalog import Catalog
    from recommenders.options import LARGER_ENCODER
    from recommenders.toolkit import Toolkit
    from service.readiness import warm_up
    from service.settings import load_settings

    settings = load_settings()
    catalog = Catalog(Toolkit(settings))
    for name in catalog.offers:
        warm_up(catalog, name)
    # Curated training may choose the larger one on whichever machine an image comes to run.
    for encoder in (settings.encoder, settings.curated_encoder or LARGER_ENCODER):
        catalog.toolkit.network(encoder, "states")
    typer.echo(f"The models are ready in {settings.cache_dir}.")
