"""`finnotate train`."""

from typing import Annotated

import typer

from service.cli.options import Exports, Unfinished
from service.privacy import keep_files_private


def train(
    exports: Exports,
    project: Annotated[
        str, typer.Option(metavar="ID|all", help="INCEpTION's number for the project; all: those without a model.")
    ],
    unfinished: Unfinished = False,
) -> None:
    """Train a project's models on curated documents. A running service uses them at once."""
    from rich.console import Console
    from rich.progress import Progress

    from recommenders.errors import InputError
    from service.exports.gold import check_export
    from service.learning.scopes import project_id
    from service.learning.store import Store
    from service.learning.trainer import Trainer
    from service.learning.uploads import queue_export
    from service.settings import load_settings

    keep_files_private()
    store, chosen = Store(load_settings()), project_id(project)
    check_export(exports, unfinished=unfinished)
    with Progress(console=Console(stderr=True), transient=True) as bar:
        shown = bar.add_task("Waiting for another job", total=1)
        with store.jobs.turn():
            bar.update(shown, description="Training")
            job = store.jobs.start(queue_export(store, exports, chosen, unfinished=unfinished))
            assert job
            try:
                Trainer(store).run(job, lambda share: bar.update(shown, completed=share))
            except KeyboardInterrupt:
                store.jobs.fail(job.id, "It was interrupted.")  # Or the service would take it up again.
                raise
    described = store.jobs.describe(job.id)
    if described["state"] == "failed":
        raise InputError(described["cause"])
    result = described["result"]
    typer.echo(f"Used {len(result['documents'])} documents.")
    for skipped in result["skipped"]:
        typer.echo(f"Skipped {skipped['what']}: {skipped['why']}.")
    for model in result["models"]:
        state = f"version {model['version']} serves" if model["serves"] else "no new model serves"
        typer.echo(f"{model['layer']}, {model['feature']}: {state}. {model['reason']}")
        if note := model["used"].get("left_out"):
            typer.echo(f"  Left out: {note}")
        for label, scores in model["scores"].get("labels", {}).items():
            typer.echo(f"  {label}: F1 {scores['f1']:.3f} on {scores['annotations']} held-out annotations")
