"""`finnotate lexicon`."""

from pathlib import Path
from typing import Annotated

import typer

from service.cli.options import Exports, Unfinished


def lexicon(
    exports: Exports,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="DIR", help="The folder to write to.")] = Path(),
    min_count: Annotated[int, typer.Option(min=1, metavar="N", help="How often a phrase must be annotated.")] = 2,
    scores: Annotated[Path | None, typer.Option(metavar="FILE.tsv", help="Also write every word's scores.")] = None,
    unfinished: Unfinished = False,
) -> None:
    """Propose new terms and appraisal words. They come from curated documents."""
    from recommenders.corpus.induction import propose
    from recommenders.toolkit import Toolkit
    from service.exports.gold import read_gold
    from service.report.proposals import write_new
    from service.settings import load_settings

    settings = load_settings()
    gold = read_gold(exports, unfinished=unfinished)
    for skipped in gold.skipped:
        typer.echo(f"Left out {skipped}.", err=True)
    proposals = propose(gold.documents, gold.tasks, Toolkit(settings), least=min_count)
    for rows, path, what in (
        (proposals.terms, output / "terms-proposed.tsv", "New terms"),
        (proposals.appraisal, output / "appraisal-proposed.tsv", "New appraisal words"),
        (proposals.scores, scores, "Scored words"),
    ):
        if path:
            typer.echo(f"{what}: {len(rows)}, in {write_new(path, rows)}" if rows else f"{what}: none")
    if not (proposals.terms or proposals.appraisal):
        typer.echo(f"Proposals need terms, appraisal words or opinions that are annotated at least {min_count} times.")
    elif output.resolve().is_relative_to(settings.user_lexicons.resolve()):
        typer.echo("They are in use from the next request. Delete the rows that you do not want.")
    else:
        typer.echo(f"Delete the rows that you do not want, then move the files to {settings.user_lexicons}.")
