"""Put together what answers for a user: the prior, the project's model over it, the user's over that, and memory."""

import logging
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from cachetools import LRUCache

from recommenders.catalog import Catalog
from recommenders.errors import FinnotateError
from recommenders.learning.learned import Learned
from recommenders.learning.memory import Memory, Phrase
from recommenders.neural.checksums import verify
from recommenders.task import Task
from service.learning.models import Version
from service.learning.scopes import Scope
from service.learning.store import Store

if TYPE_CHECKING:
    from recommenders.learning.encoder import Encoders
    from recommenders.learning.model import Model
    from service.learning.files import Manifest

log = logging.getLogger(__name__)

_LOADED_MODELS = 48  # About 5 MB each.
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
        self._models: LRUCache[tuple[Version, bool], tuple[Manifest, Model]] = LRUCache(_LOADED_MODELS)
        self._damaged: dict[Version, str] = {}
        self._memories: LRUCache[Scope, tuple[Memory, dict[int, str], threading.Lock]] = LRUCache(_LOADED_MEMORIES)
        self._lock = threading.Lock()

    @cached_property
    def encoders(self) -> "Encoders":
        from recommenders.learning.encoder import Encoders

        return Encoders(self._catalog.toolkit)

    def for_project(self, topic: int | None, task: Task) -> Trained | None:
        scopes = self._store.project_scopes(topic, self._store.scopes.shared(task))
        return next(filter(None, (self.trained(scope, task) for scope in scopes)), None)

    def trained(self, scope: Scope, task: Task, base: Trained | None = None, *, probe: bool = False) -> Trained | None:
        """A personal model reads the project's as evidence, and so is of no use over another."""
        for version in self._store.models.usable(scope):
            if version.base == (base and base.version.id) and (loaded := self._load(version, probe)):
                manifest, model = loaded
                prior = base.recommender if base else self._catalog.get(manifest.prior, task.feature)
                return Trained(Learned(self._catalog.toolkit, model, prior, version.folder.name), version, manifest)
        return None

    def preload(self) -> None:
        """A new container has an empty cache, and preparing an encoder takes longer than an annotator should wait."""
        import torch

        torch.set_num_threads(1)  # Heads are small, and threads that wait for each other stall on a busy machine.
        with suppress(FinnotateError):  # The request that needs it will say what is wrong.
            for folder in self._store.models.tuned_in_use()[:2]:
                self.encoders.network(str(folder))

    def problems(self) -> list[str]:
        return [problem for version, problem in list(self._damaged.items()) if self._store.models.exists(version)]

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

    def _load(self, version: Version, probe: bool) -> "tuple[Manifest, Model] | None":
        with self._lock:
            if loaded := self._models.get((version, probe)):
                return loaded
        if version in self._damaged:
            return None
        from recommenders.learning.model import Model
        from service.learning import files

        try:
            manifest, head = files.read_version(version.folder, probe=probe)
            if version.tuned and version.base is None:
                verify(version.tuned)
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else str(error).partition("\n")[0][:80]
            self._damaged[version] = (
                f"Version {version.id} of model {version.model} does not load ({cause}), so the one before it serves; "
                "train again, or restore it from a backup and restart."
            )
            log.error("%s", self._damaged[version])
            return None
        loaded = manifest, Model(manifest.blueprint, head, str(version.tuned or manifest.encoder), self.encoders)
        with self._lock:
            self._models[version, probe] = loaded
        return loaded
