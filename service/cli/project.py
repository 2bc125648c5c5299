"""`finnotate project`."""

import zipfile
from pathlib import Path
from typing import Annotated

import typer

from recommenders.errors import InputError
from service.cli.options import ServiceUrl, TextColumn
from service.cli.wording import conclude, counted
from service.inception.service_url import DEFAULT_SERVICE_URL, checked_service_url, with_token
from service.privacy import write_private
from service.schemes import scheme_named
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
    service_url: ServiceUrl = DEFAULT_SERVICE_URL,
    documents: Annotated[
        list[Path] | None, typer.Option(metavar="DIR", help="Your texts: a folder or a file; may be repeated.")
    ] = None,
    pre_annotate: Annotated[
        bool, typer.Option("--pre-annotate", help="Fill in their names, terms, appraisal and negation.")
    ] = False,
    text_column: TextColumn = None,
) -> None:
    """Write a project for INCEpTION to import. It has layers, tagsets and recommenders."""
    name = scheme.lower()
    if (pre_annotate or text_column) and not documents:
        raise InputError("There are no texts to read; name them with --documents DIR.")
    if documents and (name == SPACER or output.suffix.lower() != ".zip"):
        raise InputError(f"Documents go into a ZIP of {' or '.join(SCHEMES)}; name that scheme, and -o FILE.zip.")
    if output.is_file() and output.stat().st_size and not zipfile.is_zipfile(output):
        raise InputError(f"{output} exists and is no ZIP, so it would be lost; name another file with -o.")
    if name == SPACER:
        _save(output, spacer_zip())
        typer.echo(f"Wrote {output}. {_IMPORT}, then delete the imported project.")
        return
    chosen = scheme_named(scheme, SPACER)

    from recommenders.catalog import Catalog
    from recommenders.toolkit import Toolkit
    from service.batch.packing import pre_annotated, project_documents
    from service.batch.progress import Progress
    from service.inception.project import ready_project
    from service.settings import load_settings
    from service.token import known_token

    settings = load_settings()
    given_url = checked_service_url(service_url)
    url = with_token(given_url, known_token(settings))
    catalog = Catalog(Toolkit(settings))
    filled_by = pre_annotated(chosen) if pre_annotate else []
    with Progress() as progress:
        own = None
        if documents:
            own = project_documents(documents, chosen, catalog, progress, filled_by=filled_by, text_column=text_column)
        # A model that trained on documents which it filled in would learn from its own output.
        content = ready_project(chosen, url, catalog.toolkit.analyzer, own, untrained=filled_by)
        _save(output, content, private=url != given_url)
    holding = f" with {counted(progress.tally.files, 'document')}" if documents else ""
    typer.echo(f"Wrote {output}{holding}. {_IMPORT}.")
    if url != given_url:
        typer.echo("Its recommender URLs hold the service's token, so keep the file private.")
    conclude(progress.tally)


def _save(output: Path, content: bytes, *, private: bool = False) -> None:
    try:
        output.parent.mkdir(parents=True, exist_ok=True)
        (write_private if private else Path.write_bytes)(output, content)
    except OSError as error:
        raise InputError(f"Cannot write {output} ({error.strerror}); name another file with -o.") from error
