"""The `finnotate` program."""

import logging
import os
import sys

import typer

from recommenders.errors import FinnotateError
from service.cli.annotate import annotate
from service.cli.lexicon import lexicon
from service.cli.project import project
from service.cli.report import report
from service.cli.serve import fetch_models, serve

app = typer.Typer(
    help="Annotation suggestions for economic and financial text in INCEpTION.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Importing rich would double the time that help takes.
)
for command in (serve, fetch_models, project, annotate, report, lexicon):
    app.command()(command)


def main() -> None:
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    for name in ("service", "recommenders", "uvicorn"):
        logging.getLogger(name).setLevel(logging.INFO)
    try:
        app()
    except (FinnotateError, OSError) as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main()
