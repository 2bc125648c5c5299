"""The `finnotate` program."""

import sys

import typer

from recommenders.errors import FinnotateError
from service.cli.annotate import annotate
from service.cli.connect import connect, prepare_inception
from service.cli.evaluate import evaluate
from service.cli.lexicon import lexicon
from service.cli.models import models
from service.cli.project import project
from service.cli.report import report
from service.cli.serve import fetch_models, serve
from service.cli.train import train
from service.lifetime import collect_garbage_rarely
from service.logs import set_up_logging

app = typer.Typer(
    help="Annotation suggestions for economic and financial text in INCEpTION.",
    no_args_is_help=True,
    context_settings={"help_option_names": ["-h", "--help"]},
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # Importing rich would double the time that help takes.
)
for command in (serve, fetch_models, project, connect, prepare_inception, annotate, train, evaluate, report, lexicon):
    app.command()(command)
app.add_typer(models, name="models")


def main() -> None:
    set_up_logging()
    collect_garbage_rarely()
    try:
        app()
    except (FinnotateError, OSError) as error:
        sys.exit(f"Error: {error}")


if __name__ == "__main__":
    main()
