"""Cases as arrays, and batches of them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from recommenders.analysis.sentence import Sentence
from recommenders.learning.cases import Case, Ints

_MOST_FEATURES = 20_000
_PLACE_COLUMNS = 11


@dataclass(frozen=True, slots=True)
class Sample:
    sentence: Sentence
    words: Ints  # (words, features)
    places: Ints
    described: Ints  # The rows that have features,
    descriptions: Ints  # and (rows, features) for them.
    hinted: Ints  # (hints, 2): row, and label or -1.
    hint_scores: NDArray[np.float32]
    gold_rows: Ints
    gold_labels: NDArray[np.float32]  # (gold rows, labels); all zero where the annotator left the feature empty.


def vocabulary_of(cases: Iterable[Case]) -> tuple[str, ...]:
    counts = Counter(
        feature for case in cases for row in (*case.word_features, *case.place_features.values()) for feature in row
    )
    return tuple(feature for feature, _ in counts.most_common(_MOST_FEATURES) if feature)


class Coder:
    def __init__(self, vocabulary: Sequence[str], labels: Sequence[str], hint_labels: Mapping[str, str]) -> None:
        self._ids = {feature: index for index, feature in enumerate(vocabulary, 1)}  # 0 is "none or unknown".
        self._labels = {label: index for index, label in enumerate(labels)}
        self._hint_labels: dict[str | None, int] = {ours: self._labels[own] for ours, own in hint_labels.items()}

    def sample(self, case: Case, gold: Iterable[tuple[int, str | None]] = ()) -> Sample:
        """`gold` holds the row and label of each annotation."""
        known = self._ids.get
        descriptions = np.zeros((len(case.place_features), _PLACE_COLUMNS), dtype=np.int64)
        for row, features in enumerate(case.place_features.values()):
            descriptions[row, : len(features)] = [known(feature, 0) for feature in features]
        answers: dict[int, NDArray[np.float32]] = {}
        for row, label in gold:
            answer = answers.setdefault(row, np.zeros(len(self._labels), dtype=np.float32))
            if label in self._labels:
                answer[self._labels[str(label)]] = 1
        hinted = [(row, self._hint_labels.get(hint.label, -1)) for row, hint in case.hints.items()]
        return Sample(
            case.sentence,
            np.array([[known(feature, 0) for feature in word] for word in case.word_features], dtype=np.int64),
            case.places,
            np.array(list(case.place_features), dtype=np.int64),
            descriptions,
            np.array(hinted, dtype=np.int64).reshape(-1, 2),
            np.array([hint.score for hint in case.hints.values()], dtype=np.float32),
            np.array(list(answers), dtype=np.int64),
            np.array(list(answers.values()), dtype=np.float32).reshape(-1, len(self._labels)),
        )


class Batch:
    """Rows count through the places of all samples."""

    def __init__(self, samples: Sequence[Sample], states: Sequence[Tensor]) -> None:
        def joined(arrays: Iterable[NDArray[np.generic]]) -> Tensor:
            return torch.from_numpy(np.concatenate(list(arrays))).to(device)

        device = states[0].device
        self.sizes = [len(sample.places) for sample in samples]
        firsts = list(zip(samples, np.cumsum([0, *self.sizes]), strict=False))
        self.states = pad_sequence(list(states), batch_first=True).float()
        self.words = pad_sequence([torch.from_numpy(sample.words) for sample in samples], batch_first=True).to(device)
        self.lengths = torch.tensor([len(sample.words) for sample in samples], device=device)
        self.owners = joined([np.repeat(np.arange(len(samples)), self.sizes)])
        self.places = joined(sample.places for sample in samples)
        self.described = joined(sample.described + first for sample, first in firsts)
        self.descriptions = joined(sample.descriptions for sample in samples)
        self.hint_rows = joined(sample.hinted[:, 0] + first for sample, first in firsts)
        self.hint_labels = joined(sample.hinted[:, 1] for sample in samples)
        self.hint_scores = joined(sample.hint_scores for sample in samples)
        self.gold_rows = joined(sample.gold_rows + first for sample, first in firsts)
        self.gold_labels = joined(sample.gold_labels for sample in samples)
