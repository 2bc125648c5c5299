"""Suggestions beside the gold, and the figures that come of the two."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from benchmarks.corpora import f1
from recommenders.document import Document

Item = tuple[Any, ...]  # The document's number, offsets, and last the label.


@dataclass(frozen=True)
class Result:
    gold: set[Item]
    found: dict[Item, float]

    @property
    def f1(self) -> float:
        return f1(self.gold, self.found)

    @property
    def accuracy(self) -> float:
        """Abstaining is an error."""
        return 100 * len(self.gold & self.found.keys()) / len(self.gold)

    @property
    def calibration_error(self) -> float:
        """Expected, over ten bands of the scores that annotators are shown."""
        scores, right = np.array(list(self.found.values())), np.array([item in self.gold for item in self.found])
        bands = np.minimum(9, (10 * scores).astype(int))
        return float(sum(abs((scores - right)[bands == band].sum()) for band in range(10)) / max(1, len(scores)))

    def only(self, labels: Collection[str]) -> "Result":
        found = {item: score for item, score in self.found.items() if item[-1] in labels}
        return Result({item for item in self.gold if item[-1] in labels}, found)

    def __str__(self) -> str:
        return f"F1 {self.f1:.1f}, calibration error {self.calibration_error:.3f}, {len(self.gold)} gold"


def gold_items(documents: Sequence[Document], layer: str, feature: str) -> set[Item]:
    return {
        (number, *(offset for end in annotation.ends or (annotation,) for offset in (end.begin, end.end)), label)
        for number, document in enumerate(documents)
        for annotation in document.layers.get(layer, ())
        for label in annotation.values.get(feature, ())
    }
