"""`finnotate connect` and `finnotate prepare-inception`."""

import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from recommenders.errors import InputError
from service.cli.options import ServiceUrl
from service.inception.service_url import DEFAULT_SERVICE_URL, checked_service_url, with_token
from service.schemes import scheme_named
from typesystems.schemes import SCHEMES


def connect(
    scheme: Annotated[str, typer.Argument(metavar="SCHEME", help=f"{' or '.join(SCHEMES)}.")] = "opinion",
    inception_url: Annotated[
        str | None, typer.Option(metavar="URL", help="INCEpTION's address, or set FINNOTATE_INCEPTION_URL.")
    ] = None,
    user: Annotated[
        str | None, typer.Option(metavar="NAME", help="An administrator with ROLE_REMOTE; admin by default.")
    ] = None,
    service_url: ServiceUrl = DEFAULT_SERVICE_URL,
    wait: Annotated[float, typer.Option(min=0, metavar="SECONDS", help="How long the two may take to start.")] = 0,
) -> None:
    """Import a ready project into a running INCEpTION. Then check its wiring.

    The password is FINNOTATE_INCEPTION_PASSWORD, or is asked for. A second run only repairs the guide.
    """
    from recommenders.toolkit import Toolkit
    from service.inception import connecting
    from service.inception.account import configured_client, known_password
    from service.settings import load_settings
    from service.token import known_token

    chosen = scheme_named(scheme)
    settings = load_settings(inception_url=inception_url, inception_user=user)
    if settings.inception_url is None:
        raise InputError("INCEpTION's address is missing; give --inception-url, or set FINNOTATE_INCEPTION_URL.")
    url = with_token(checked_service_url(service_url), known_token(settings))
    password = known_password(settings)
    if password is None and sys.stdin.isatty():
        password = typer.prompt(f"INCEpTION's password for {settings.inception_user}", hide_input=True)
    deadline = time.monotonic() + wait
    with configured_client(settings, password) as client:
        projects = connecting.wait_for_inception(client, deadline)
        typer.echo(connecting.check_service(url, deadline))
        for step in connecting.connect(client, projects, chosen, url, Toolkit(settings)):
            typer.echo(step)


def prepare_inception(
    output: Annotated[Path, typer.Argument(metavar="FILE.properties", help="The file to write.")],
    service_url: ServiceUrl = DEFAULT_SERVICE_URL,
    readable: Annotated[
        bool, typer.Option("--readable", help="Let other users read it, if its folder keeps strangers out.")
    ] = False,
) -> None:
    """Write settings for INCEpTION to start with. They set the remote API, first administrator and webhook."""
    from service.inception.installation import inception_properties
    from service.privacy import write_private
    from service.settings import load_settings

    heading = "# Written by `finnotate prepare-inception`. It holds the service's token.\n"
    if output.exists() and output.stat().st_size and not output.read_bytes().startswith(heading.encode()):
        raise InputError(f"{output} holds other settings, which would be lost; name a new file.")
    settings = load_settings()
    write_private(output, heading + inception_properties(settings, service_url))
    if readable:
        output.chmod(0o644)
    typer.echo(f"Wrote {output}, for INCEpTION's Java option -Dspring.config.import=file:PATH.")
    if not settings.inception_password:
        typer.echo(f"The password of {settings.inception_user} is in {settings.inception_password_file}.")
