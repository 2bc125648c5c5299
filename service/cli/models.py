"""`finnotate models` and its subcommands."""

import json
from typing import TYPE_CHECKING, Annotated, Any

import typer

from service.privacy import keep_files_private

if TYPE_CHECKING:
    from service.learning.store import Store

models = typer.Typer(help="List trained models; roll back, delete or forget.", rich_markup_mode=None)

ModelId = Annotated[int, typer.Argument(metavar="MODEL", help="Its number in the list.")]
AsJson = Annotated[bool, typer.Option("--json", help="As /models gives it, with scores per label.")]


@models.callback(invoke_without_command=True)
def _default(context: typer.Context, as_json: AsJson = False) -> None:
    if context.invoked_subcommand is None:
        list_models(as_json)


@models.command("list")
def list_models(as_json: AsJson = False) -> None:
    """List the models and their versions; the one in use has a star."""
    described = _store().models.describe_all()
    typer.echo(json.dumps(described, indent=2) if as_json else "\n".join(map(_shown, described)) or "No models yet.")


@models.command()
def rollback(
    model: ModelId, version: Annotated[int | None, typer.Option(help="By default, the one before.")] = None
) -> None:
    """Go back to an earlier version. It serves until the model is released."""
    typer.echo(_shown(_store().models.roll_back(model, version)))


@models.command()
def release(model: ModelId) -> None:
    """Undo a rollback: the newest version serves."""
    typer.echo(_shown(_store().models.release(model)))


@models.command()
def delete(model: ModelId) -> None:
    """Delete a model with all its versions."""
    store = _store()
    store.models.delete(model)
    store.sweep_if_idle()
    typer.echo(f"Deleted model {model}.")


@models.command()
def forget(
    project: Annotated[str, typer.Option(metavar="ID|all", help="INCEpTION's number for the project.")],
    user: Annotated[str | None, typer.Option(help="Only this user's work.")] = None,
    document: Annotated[str | None, typer.Option(metavar="NAME", help="Only this document.")] = None,
) -> None:
    """Remove our copies of documents. The personal models made of them go too; of a whole project, all models."""
    from service.learning.scopes import project_id

    forgotten = _store().forget(project_id(project), user, document)
    typer.echo(f"Forgot {forgotten['documents']} documents and {forgotten['models']} models.")


def _store() -> "Store":
    from service.learning.store import Store
    from service.settings import load_settings

    keep_files_private()
    return Store(load_settings())


def _shown(model: dict[str, Any]) -> str:
    whose = f"user {model['user']!r}" if model["kind"] == "personal" else f"the {model['kind']}'s"
    lines = [f"{model['id']}  project {model['project']}, {model['layer']}, {model['feature']}, {whose}"]
    lines[0] += " (rolled back)" if model["pinned"] else ""
    for version in model["versions"]:
        star, scores = "*" if version["version"] == model["serving"] else " ", version["scores"]
        lines.append(
            f"  {star} version {version['version']}, {version['created']}, {version['used']['sentences']} sentences, "
            f"held-out F1 {scores['f1']:.3f} ({scores['prior_f1']:.3f} without it)"
        )
    if model["serving"] is None:
        lines.append(f"  * untrained, with phrase memory from {model['documents']} documents")
    return "\n".join(lines)
