"""An encoder's states for each word, kept so that refitting and predicting again cost no encoding."""

import threading
from collections.abc import Sequence

import torch
from cachetools import LRUCache
from torch import Tensor

from recommenders.analysis.sentence import Sentence
from recommenders.neural.network import Network
from recommenders.toolkit import Toolkit

_CACHED_BYTES = 100 * 2**20  # About 130,000 words of the default encoder.
_TUNED_IN_MEMORY = 3


class Encoders:
    def __init__(self, toolkit: Toolkit) -> None:
        self.toolkit = toolkit
        self._states: LRUCache[tuple[str, str], Tensor] = LRUCache(_CACHED_BYTES, lambda states: states.nbytes)
        self._tuned: LRUCache[str, Network] = LRUCache(_TUNED_IN_MEMORY)
        self._lock = threading.Lock()
        self._loading = threading.Lock()

    def states(self, encoder: str, sentences: Sequence[Sentence]) -> list[Tensor]:
        """(words, width) for each sentence, in half precision."""
        with self._lock:
            found = {sentence: self._states.get((encoder, sentence.text)) for sentence in sentences}
        missing = [sentence for sentence, states in found.items() if states is None]
        fresh: dict[Sentence, Tensor] = {}
        if missing:
            outputs = self.network(encoder).run([[word.text for word in sentence.words] for sentence in missing])
            fresh = {sentence: torch.from_numpy(each).half() for sentence, each in zip(missing, outputs, strict=True)}
            with self._lock:
                self._states.update({(encoder, sentence.text): states for sentence, states in fresh.items()})
        return [fresh[sentence] if (states := found[sentence]) is None else states for sentence in sentences]

    def network(self, encoder: str) -> Network:
        if encoder == self.toolkit.options.encoder:
            return self.toolkit.network(encoder, "states")
        with self._loading:
            if encoder not in self._tuned:
                self._tuned[encoder] = Network(encoder, "states", self.toolkit.options)
            return self._tuned[encoder]
