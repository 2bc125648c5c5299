"""`finnotate project`."""

from pathlib import Path
from typing import Annotated

import typer

from recommenders.errors import InputError, NotFoundError
from service.inception.service_url import DEFAULT_SERVICE_URL, checked_service_url, with_token
from typesystems.project import SPACER, spacer_zip
from typesystems.schemes import SCHEMES

_IMPORT = "In INCEpTION, choose Projects > Import project"


def project(
    scheme: Annotated[
        str,
        typer.Argument(
            metavar="SCHEME",
            help=f"{' or '.join(SCHEMES)}; or {SPACER}, to import and delete once on a fresh INCEpTION.",
        ),
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE.zip", help="The file to write.")],
    service_url: Annotated[
        str, typer.Option(metavar="URL", help="The address at which INCEpTION reaches this service.")
    ] = DEFAULT_SERVICE_URL,
) -> None:
    """Write a project for INCEpTION to import, with layers, tagsets and recommenders."""
    name = scheme.lower()
    if name == SPACER:
        _save(output, spacer_zip())
        typer.echo(f"Wrote {output}. {_IMPORT}, then delete the imported project.")
        return
    if name not in SCHEMES:
        raise NotFoundError(f"There is no scheme {scheme!r}; choose {', '.join(SCHEMES)} or {SPACER}.")

    from recommenders.analysis.analyzer import Analyzer
    from service.inception.project import ready_project
    from service.settings import load_settings
    from service.token import known_token

    settings = load_settings()
    given_url = checked_service_url(service_url)
    url = with_token(given_url, known_token(settings))
    _save(output, ready_project(SCHEMES[name], url, Analyzer(settings)))
    typer.echo(f"Wrote {output}. {_IMPORT}.")
    if url != given_url:
        typer.echo("Its recommender URLs hold the service's token, so keep the file private.")


def _save(output: Path, content: bytes) -> None:
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        output.write_bytes(content)
    except OSError as error:
        raise InputError(f"Cannot write {output} ({error.strerror}); name another file with -o.") from error
