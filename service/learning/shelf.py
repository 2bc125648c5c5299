"""Model versions as read from disk. Most answers are cached and need no weights, so few of those stay in memory."""

import logging
import threading
from functools import cached_property, partial
from typing import TYPE_CHECKING

from cachetools import LRUCache

from recommenders.errors import UnavailableError
from recommenders.neural.checksums import verify
from recommenders.toolkit import Toolkit
from service.learning.models import Models, Version

if TYPE_CHECKING:
    from recommenders.learning.encoder import Encoders
    from recommenders.learning.head import Head
    from recommenders.learning.model import Model
    from service.learning.files import Manifest

log = logging.getLogger(__name__)

# From 3 to 20 MB each. That is a whole scheme with a person's models over the project's, so that neither a single
# annotator nor a batch run reads one twice.
HEADS_IN_MEMORY = 12
_MODELS_IN_MEMORY = 256

_Slot = tuple[int, bool]  # A model, and whether its probe is meant. A new version takes the place of the last.


class Shelf:
    def __init__(self, index: Models, toolkit: Toolkit) -> None:
        self._index, self._toolkit = index, toolkit
        self._models: LRUCache[_Slot, tuple[Version, Manifest, Model]] = LRUCache(_MODELS_IN_MEMORY)
        self._heads: LRUCache[_Slot, tuple[Version, Head]] = LRUCache(HEADS_IN_MEMORY)
        self._damaged: dict[Version, str] = {}
        self._lock = threading.Lock()

    @cached_property
    def encoders(self) -> "Encoders":
        from recommenders.learning.encoder import Encoders

        return Encoders(self._toolkit)

    def problems(self) -> list[str]:
        return [problem for version, problem in list(self._damaged.items()) if self._index.exists(version)]

    def load(self, version: Version, probe: bool) -> "tuple[Manifest, Model] | None":
        """None if its files are damaged."""
        if version in self._damaged:
            return None
        with self._lock:
            held = self._models.get((version.model, probe))
        if held and held[0] == version:
            return held[1:]
        from recommenders.learning.model import Model

        try:
            manifest, _ = self._read(version, probe, with_encoder=version.base is None)
        except UnavailableError:
            return None
        weights = partial(self._head, version, probe)
        model = Model(manifest.blueprint, weights, str(version.tuned or manifest.encoder), self.encoders)
        with self._lock:
            self._models[version.model, probe] = version, manifest, model
        return manifest, model

    def _head(self, version: Version, probe: bool) -> "Head":
        with self._lock:
            held = self._heads.get((version.model, probe))
        return held[1] if held and held[0] == version else self._read(version, probe)[1]

    def _read(self, version: Version, probe: bool, *, with_encoder: bool = False) -> "tuple[Manifest, Head]":
        from service.learning import files

        try:
            manifest, head = files.read_version(version.folder, probe=probe)
            if with_encoder and version.tuned:
                verify(version.tuned)
        except (OSError, ValueError) as error:
            if not self._index.exists(version):
                raise UnavailableError(f"Model {version.model} was replaced or deleted meanwhile; ask again.") from None
            cause = error.strerror if isinstance(error, OSError) else str(error).partition("\n")[0][:80]
            self._damaged[version] = (
                f"Version {version.id} of model {version.model} does not load ({cause}), so the one before it serves; "
                "train again, or restore it from a backup and restart."
            )
            log.error("%s", self._damaged[version])
            raise UnavailableError(self._damaged[version]) from None
        with self._lock:
            self._heads[version.model, probe] = version, head
        return manifest, head
