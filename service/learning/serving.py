"""Put together what answers for a user: the prior, the project's model over it, the user's over that, and memory."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING

from cachetools import LRUCache

from recommenders.catalog import Catalog
from recommenders.errors import FinnotateError
from recommenders.learning.learned import Learned
from recommenders.learning.memory import Memory, Phrase
from recommenders.task import Task
from service.learning.models import Version
from service.learning.scopes import Scope
from service.learning.shelf import Shelf
from service.learning.store import Store

if TYPE_CHECKING:
    from service.learning.files import Manifest

_LOADED_MEMORIES = 128


@dataclass(frozen=True, slots=True)
class Trained:
    recommender: Learned
    version: Version
    manifest: "Manifest"


class Serving:
    def __init__(self, store: Store, catalog: Catalog) -> None:
        self._store = store
        self._catalog = catalog
        self.shelf = Shelf(store.models, catalog.toolkit)
        self._memories: LRUCache[Scope, tuple[Memory, dict[int, str], threading.Lock]] = LRUCache(_LOADED_MEMORIES)
        self._lock = threading.Lock()

    def for_project(self, topic: int | None, task: Task) -> Trained | None:
        scopes = self._store.project_scopes(topic, self._store.scopes.shared(task))
        return next(filter(None, (self.trained(scope, task) for scope in scopes)), None)

    def trained(self, scope: Scope, task: Task, base: Trained | None = None, *, probe: bool = False) -> Trained | None:
        """A personal model reads the project's as evidence, and so is of no use over another."""
        for version in self._store.models.usable(scope):
            if version.base == (base and base.version.id) and (loaded := self.shelf.load(version, probe)):
                manifest, model = loaded
                prior = base.recommender if base else self._catalog.get(manifest.prior, task.feature)
                learned = Learned(self._catalog.toolkit, model, prior, version.folder.name, version.model)
                return Trained(learned, version, manifest)
        return None

    def preload(self) -> None:
        """A new container has an empty cache, and preparing an encoder takes longer than an annotator should wait."""
        import torch

        torch.set_num_threads(1)  # Heads are small, and threads that wait for each other stall on a busy machine.
        with suppress(FinnotateError):  # The request that needs it will say what is wrong.
            for folder in self._store.models.tuned_in_use()[:2]:
                self.shelf.encoders.network(str(folder))

    @contextmanager
    def memory(self, scope: Scope, own: tuple[int | None, Sequence[Phrase]] | None = None) -> Iterator[Memory]:
        """`own` is the key of the open document, if it is held, and its phrases as they are in the request."""
        with self._lock:
            memory, loaded, lock = self._memories.setdefault(scope, (Memory(), {}, threading.Lock()))
        contents = self._store.documents.contents(scope)
        with lock:
            wanted: dict[int, tuple[str, Callable[[int], Sequence[Phrase]]]] = {
                key: (content, self._store.documents.phrases) for key, (content, _) in contents.items()
            }
            if own:
                loaded.pop(own[0] or 0, None)
                wanted[own[0] or 0] = "from the request", lambda _: own[1]
            for key in loaded.keys() - wanted.keys():
                memory.put(key, ())
                del loaded[key]
            for key, (content, read) in wanted.items():
                if loaded.get(key) != content:
                    memory.put(key, read(key))
                    loaded[key] = content
            yield memory
