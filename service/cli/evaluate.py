"""`finnotate evaluate`."""

import json
from dataclasses import asdict
from typing import Annotated, Any

import typer

from recommenders.errors import InputError
from service.cli.options import Exports, Unfinished


def evaluate(
    exports: Exports,
    project: Annotated[
        str | None, typer.Option(metavar="ID|all", help="Score this project's curated models, and train nothing.")
    ] = None,
    fine_tune: Annotated[
        bool, typer.Option("--fine-tune", help="Train as `finnotate train` does, which takes minutes.")
    ] = False,
    curve: Annotated[
        bool, typer.Option("--curve", help="Also train on an eighth, a quarter and half as much.")
    ] = False,
    unfinished: Unfinished = False,
    as_json: Annotated[bool, typer.Option("--json", help="Every figure, as JSON.")] = False,
) -> None:
    """Score the recommenders on curated documents. It scores them untrained and trained, and stores nothing."""
    if project is not None and (fine_tune or curve):
        raise InputError("--project scores the models in use and trains none; leave out --fine-tune and --curve.")

    from rich.console import Console

    from recommenders.catalog import Catalog
    from recommenders.evaluation.study import Study, split
    from recommenders.evaluation.wording import as_text
    from recommenders.learning.gate import Incumbent
    from recommenders.toolkit import Toolkit
    from service.exports.gold import read_gold
    from service.learning.curated import curated_models
    from service.learning.scopes import project_id
    from service.learning.serving import Serving
    from service.learning.store import Store
    from service.settings import load_settings

    settings = load_settings()
    gold, catalog = read_gold(exports, unfinished=unfinished), Catalog(Toolkit(settings))
    report: dict[str, Any] = {"skipped": [asdict(each) for each in gold.skipped], "notes": []}
    with Console(stderr=True).status("Reading") as status:
        study = Study(gold.documents, gold.tasks, catalog, status.update)
        if project is not None:
            store = Store(settings)
            trained = curated_models(store, Serving(store, catalog), project_id(project), gold.tasks)
            report |= study.in_use(
                {task: Incumbent(own.recommender, own.manifest.seen) for task, own in trained.items()}
            )
        else:
            try:
                split(gold.documents)
            except InputError as too_few:
                if fine_tune or curve:
                    raise
                report["notes"].append(f"No model was trained. {too_few}")
            report["all"] = study.untrained()
            if not report["notes"]:
                report["trained"] = study.held_out(fine_tune=fine_tune, curve=curve)
    typer.echo(json.dumps(report, indent=2) if as_json else as_text(report))
