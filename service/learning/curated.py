"""A project's curated models, for callers that name the project themselves. Nothing here writes to the store."""

from collections.abc import Iterable
from typing import NamedTuple

from recommenders.base import Recommender
from recommenders.catalog import Catalog
from recommenders.errors import NotFoundError
from recommenders.task import Task
from service.exports.content import some
from service.learning.serving import Serving, Trained
from service.learning.store import Store
from service.settings import load_settings
from typesystems.scheme import Wiring


def curated_models(store: Store, serving: Serving, project: int | None, tasks: Iterable[Task]) -> dict[Task, Trained]:
    """Those in use, for the tasks that have one. `project` is INCEpTION's id, or None for all projects."""
    name = "all projects" if project is None else f"project {project}"
    key = store.scopes.find(project) if store.database.exists else None
    if key is None:
        raise NotFoundError(f"Nothing has been trained for {name}; `finnotate models` lists what there is.")
    found = {task: serving.for_project(store.scopes.existing(key, task), task) for task in tasks}
    if not any(found.values()):
        layers = some(list(dict.fromkeys(task.layer for task in found)))
        raise NotFoundError(
            f"No curated model of {name} serves the layers asked for ({layers}); "
            "train one with `finnotate train`, or name no project."
        )
    return {task: trained for task, trained in found.items() if trained}


class Choice(NamedTuple):
    project: int | None
    wirings: tuple[Wiring, ...]


class CuratedCatalog(Catalog):
    """Gives a project's model in place of the recommender that is wired to its layer and feature.

    The versions are those in use when it is made, so that a training which ends meanwhile changes no run halfway.
    """

    def __init__(self, catalog: Catalog, choice: Choice, store: Store, serving: Serving) -> None:
        project, wirings = choice
        self.toolkit, self.offers, self._catalog = catalog.toolkit, catalog.offers, catalog
        tasks = {(wire.recommender, wire.feature.name): Task(wire.layer.name, wire.feature.name) for wire in wirings}
        models = curated_models(store, serving, project, tasks.values())
        self._trained = {key: models[task] for key, task in tasks.items() if task in models}
        self.choice = choice
        self.versions = tuple(trained.version.folder.name for trained in self._trained.values())

    @classmethod
    def open(cls, catalog: Catalog, choice: Choice) -> "CuratedCatalog":
        """Outside the service, from the data folder that the catalog's options name."""
        store = Store(load_settings(data_dir=catalog.toolkit.options.data_dir))
        return cls(catalog, choice, store, Serving(store, catalog))

    def get(self, name: str, feature: str = "") -> Recommender:
        trained = self._trained.get((name, feature))
        return trained.recommender if trained else self._catalog.get(name, feature)
