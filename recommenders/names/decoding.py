"""Names from a token classifier's per-word logits."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from recommenders.analysis.sentence import Word
from recommenders.neural.network import Floats

_SHARED_PROBABILITY = 0.001
_NEVER_AT_AN_EDGE = frozenset({"'s", "'S", "'", '"', ",", "-", "–", "—", "/", "&", "(", ")", ":", ";", ".", "#", "@"})


class Name(NamedTuple):
    start: int  # Word indexes, as in a slice.
    stop: int
    label: str
    score: float


class TagSet:
    """Reads BIO, IOB, BILOU and bare labels alike."""

    def __init__(self, tags: Sequence[str]) -> None:
        split = [(tag[0], tag[2:]) if tag[1:2] in ("-", "_") and tag[0] in "BIESLU" else ("I", tag) for tag in tags]
        self.labels = list(dict.fromkeys(["O", *(label for _, label in split)]))
        self._to_labels = np.array([[label == own for label in self.labels] for _, own in split], dtype=np.float32)
        self._opens = np.array([prefix in "BSU" for prefix, _ in split], dtype=np.float32)

    def probabilities(self, logits: Floats) -> tuple[Floats, Floats]:
        """(words, labels) with "O" first, and (words,) for how likely each word is to open a name."""
        odds = np.exp(logits - logits.max(axis=1, keepdims=True))
        odds /= odds.sum(axis=1, keepdims=True)
        return odds @ self._to_labels, odds @ self._opens

    def decode(self, words: Sequence[Word], logits: Floats) -> list[Name]:
        labels, opens = self.probabilities(logits)
        inside = 1 - labels[:, 0]
        runs: list[list[int]] = []
        for index in np.flatnonzero(inside > 0.5).tolist():
            # A model may waver halfway through "Bank of England", so only a clear change of kind ends a name.
            same_kind = runs and labels[index - 1, 1:] @ labels[index, 1:] > _SHARED_PROBABILITY
            if same_kind and runs[-1][-1] == index - 1 and opens[index] < inside[index] / 2:
                runs[-1].append(index)
            else:
                runs.append([index])
        names = []
        for run in runs:
            kept = [index for index in run if words[index].text not in _NEVER_AT_AN_EDGE]
            if kept:
                start, stop = kept[0], kept[-1] + 1
                best = 1 + int(labels[start:stop, 1:].sum(axis=0).argmax())
                # A doubt about the words on either side is a doubt about the boundary.
                beside = [index for index in (start - 1, stop) if 0 <= index < len(words) and inside[index] <= 0.5]
                score = labels[start:stop, best].min() * labels[beside, 0].prod()
                names.append(Name(start, stop, self.labels[best], float(score)))
        return names
