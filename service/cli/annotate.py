"""`finnotate annotate`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from recommenders.errors import InputError
from service.cli.options import TextColumn
from service.cli.wording import conclude, counted
from typesystems.schemes import SCHEMES


class Format(StrEnum):
    XMI = "xmi"
    JSONL = "jsonl"


def annotate(
    paths: Annotated[
        list[Path], typer.Argument(metavar="PATH", help="Text, CSV, TSV, JSON Lines or XMI files, or folders.")
    ],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write to.")],
    scheme: Annotated[str, typer.Option(metavar="NAME", help=f"{' or '.join(SCHEMES)}.")] = "opinion",
    format: Annotated[Format, typer.Option(case_sensitive=False, help="XMI is for INCEpTION.")] = Format.XMI,
    project: Annotated[
        str | None, typer.Option(metavar="ID|all", help="Use the curated models of this INCEpTION project.")
    ] = None,
    text_column: TextColumn = None,
    without: Annotated[
        list[str] | None, typer.Option(metavar="RECOMMENDER", help="Leave one out; may be repeated.")
    ] = None,
    only_of_interest: Annotated[
        bool, typer.Option("--only-of-interest", help="Keep only sentences with a term and an appraisal word.")
    ] = False,
    sample: Annotated[int | None, typer.Option(metavar="N", min=1, help="Draw N sentences of interest.")] = None,
    seed: Annotated[int | None, typer.Option(metavar="S", help="Decides the draw; 0 by default.")] = None,
    drop_boilerplate: Annotated[
        bool, typer.Option("--drop-boilerplate", help="Skip sentences that repeat or nearly repeat an earlier one.")
    ] = False,
    workers: Annotated[int | None, typer.Option(metavar="N", min=1, help="Use N processes of this machine.")] = None,
    scheduler: Annotated[str | None, typer.Option(metavar="ADDRESS", help="Use a running Dask cluster.")] = None,
) -> None:
    """Annotate files without INCEpTION. Run the same command again to go on after a stop."""
    if workers and scheduler:
        raise InputError("A scheduler brings its own workers; give either --workers or --scheduler.")
    if seed is not None and sample is None:
        raise InputError("--seed decides a draw; add --sample N, or leave it out.")

    from recommenders.catalog import Catalog
    from recommenders.toolkit import Toolkit
    from service.batch import run
    from service.batch.progress import Progress
    from service.settings import load_settings

    order = run.Order(
        paths=paths,
        output=output,
        scheme=scheme,
        format="xmi" if format == Format.XMI else "jsonl",
        project=project,
        without=without or (),
        text_column=text_column,
        only_of_interest=only_of_interest,
        sample=sample,
        seed=seed or 0,
        drop_boilerplate=drop_boilerplate,
        workers=workers,
        scheduler=scheduler,
    )
    with Progress() as progress:
        run.annotate(order, Catalog(Toolkit(load_settings())), progress)
    tally = progress.tally
    typer.echo(
        f"Wrote {counted(tally.files, 'file')} to {output}, with {counted(tally.sentences, 'sentence')} "
        f"and {counted(tally.annotations, 'new annotation')}."
    )
    if sample:
        short = f", fewer than the {sample:,} asked for" if tally.of_interest < sample else ""
        typer.echo(f"The inputs have {counted(tally.of_interest, 'sentence')} of interest{short}.")
    if drop_boilerplate:
        typer.echo(f"Skipped {counted(tally.boilerplate, 'repeated sentence')}.")
    if tally.reused:
        typer.echo(f"Took {counted(tally.reused, 'text')} from an earlier run.")
    conclude(tally)
