"""`finnotate report`."""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from recommenders.errors import InputError

T = TypeVar("T")

_OURS = {".html": b'<meta name="generator" content="finnotate">', ".json": b'"generator": "finnotate"'}


def report(
    paths: Annotated[list[Path], typer.Argument(metavar="EXPORT", help="Exports, brat folders or text files.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE.html", help="The page to write; the JSON goes beside it.")
    ] = Path("report.html"),
    group: Annotated[
        str | None, typer.Option(metavar="REGEX", help="Group documents by the part of their name that this finds.")
    ] = None,
    unfinished: Annotated[bool, typer.Option("--unfinished", help="Also count copies that are in progress.")] = False,
) -> None:
    """Write a report on a corpus. It covers annotations, agreement, use of suggestions, tone and readability."""
    from recommenders.toolkit import Toolkit
    from service.report.corpus import read_corpus
    from service.report.figures import report_figures
    from service.report.page import render
    from service.settings import load_settings

    if output.suffix.lower() not in (".html", ".htm", ".json"):
        output /= "report.html"
    page, data = (
        output.with_suffix(".html") if output.suffix.lower() == ".json" else output,
        output.with_suffix(".json"),
    )
    for path, mark in zip((page, data), _OURS.values(), strict=True):
        if path.exists() and path.stat().st_size and mark not in path.read_bytes()[:300]:
            raise InputError(f"{path} exists and is no report of ours; name another file with -o.")
    corpus = read_corpus(paths, unfinished=unfinished)
    figures = report_figures(corpus, Toolkit(load_settings()), group=group, watch=_with_progress)
    page.parent.mkdir(parents=True, exist_ok=True)
    page.write_text(render(figures), encoding="utf-8")
    data.write_text(json.dumps({"generator": "finnotate"} | figures, indent=1), encoding="utf-8")
    for skipped in corpus.skipped:
        typer.echo(f"Left out {skipped}.", err=True)
    typer.echo(f"Wrote {page} and {data}.")


def _with_progress(items: Sequence[T]) -> Iterator[T]:
    with typer.progressbar(items, label="Analysing", file=sys.stderr, hidden=not sys.stderr.isatty()) as shown:
        yield from shown
