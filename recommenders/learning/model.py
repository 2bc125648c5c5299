"""A trained model: plain data that can be stored, and its reading of sentences."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from pydantic import BaseModel, ConfigDict
from scipy.special import expit, logit

from recommenders.base import Passage
from recommenders.document import ArcSuggestion, Span, Suggestion, overlaps
from recommenders.learning.cases import Case, case_of, labelling_case
from recommenders.learning.deference import Deference, Hint
from recommenders.learning.encoder import Encoders
from recommenders.learning.head import Head
from recommenders.learning.shape import Shape
from recommenders.learning.tensors import Batch, Coder

# F1 is best at a threshold of about half of itself, and a suggestion is cheaper to ignore than to make by hand.
THRESHOLD = 0.38
ARC_THRESHOLD = 0.5  # Arcs reach a higher F1.

_WORDS_PER_BATCH = 1_500


class Blueprint(BaseModel):
    """All of a model but its weights."""

    model_config = ConfigDict(frozen=True)

    shape: Shape
    vocabulary: tuple[str, ...]
    state_width: int
    hint_labels: dict[str, str]  # The prior's labels that are also the project's.
    deference: Deference
    origin: str  # What it learned from, in words for the annotator.
    calibration: tuple[float, float] = (1.0, 0.0)  # Slope and shift on the logit of a score.
    labels_given_spans: bool = True  # False where the prior did that better.

    def new_head(self) -> Head:
        return Head(self.shape, len(self.vocabulary), self.state_width)


@dataclass(frozen=True)
class Model:
    blueprint: Blueprint
    weights: Callable[[], Head]  # A stored model reads them only when it has to work something out.
    encoder: str
    encoders: Encoders

    @property
    def head(self) -> Head:
        return self.weights()

    @cached_property
    def coder(self) -> Coder:
        return Coder(self.blueprint.vocabulary, self.blueprint.shape.labels, self.blueprint.hint_labels)

    def find(
        self, passages: Sequence[Passage], hints: Sequence[Sequence[Any]], threshold: float | None = None
    ) -> list[list[Any]]:
        """New spans, sentence labels or arcs, whichever this model is for."""
        shape = self.blueprint.shape
        threshold = threshold or (ARC_THRESHOLD if shape.mode == "arcs" else THRESHOLD)
        lexicons = self.encoders.toolkit.lexicons
        cases = [case_of(passage, own, shape, lexicons) for passage, own in zip(passages, hints, strict=True)]
        found = []
        for case, own, (exists, labels) in zip(cases, hints, self._probabilities(cases), strict=True):
            suggestions = list(self._suggestions(case, self._calibrated(exists[:, None] * labels), threshold))
            suggestions += self.blueprint.deference.kept(case.sentence.text, own, suggestions)
            found.append(self._without_clashes(suggestions) if shape.mode == "spans" else suggestions)
        return found

    def label(self, passages: Sequence[Passage], hints: Sequence[Sequence[Suggestion]]) -> list[list[Any]]:
        """The best label for each span that the feature applies to; for a feature of several, all likely ones."""
        shape = self.blueprint.shape
        lexicons = self.encoders.toolkit.lexicons
        cases = [labelling_case(passage, own, shape, lexicons) for passage, own in zip(passages, hints, strict=True)]
        labelled = []
        for case, (_, labels) in zip(cases, self._probabilities(cases), strict=True):
            scores = self._calibrated(labels) if shape.mode == "feature" else labels
            labelled.append(list(self._suggestions(case, scores, THRESHOLD, always=True)))
        return labelled

    @torch.inference_mode()
    def _probabilities(self, cases: Sequence[Case]) -> list[tuple[NDArray[Any], NDArray[Any]]]:
        results = [(np.zeros(0), np.zeros((0, len(self.blueprint.shape.labels))))] * len(cases)
        order = sorted(
            (n for n, case in enumerate(cases) if len(case.places)), key=lambda n: len(cases[n].word_features)
        )
        states = dict(zip(order, self.encoders.states(self.encoder, [cases[n].sentence for n in order]), strict=True))
        while order:
            count = max(1, _WORDS_PER_BATCH // len(cases[order[-1]].word_features))
            order, chosen = order[:-count], order[-count:]
            batch = Batch([self.coder.sample(cases[n]) for n in chosen], [states[n] for n in chosen])
            exists, labels = (values.split(batch.sizes) for values in self.head.probabilities(batch))
            for position, n in enumerate(chosen):
                results[n] = exists[position].numpy(), labels[position].numpy()
        return results

    def _calibrated(self, scores: NDArray[Any]) -> NDArray[Any]:
        slope, shift = self.blueprint.calibration
        worth_it = scores > 0.005
        calibrated = scores.astype(np.float64)
        calibrated[worth_it] = expit(slope * logit(calibrated[worth_it].clip(max=0.9999)) + shift)
        return calibrated

    def _suggestions(self, case: Case, scores: NDArray[Any], threshold: float, always: bool = False) -> Iterator[Hint]:
        shape, words = self.blueprint.shape, case.sentence.words
        for row in np.flatnonzero(scores.max(axis=1) >= (0 if always else threshold)).tolist():
            best = int(scores[row].argmax())
            others = np.flatnonzero(scores[row] >= threshold).tolist() if shape.several else []
            for index in dict.fromkeys([best, *others]):
                label, score = shape.labels[index], float(scores[row, index])
                why = self._explanation(case.hints.get(row), label)
                start, stop = case.places[row, :2]
                subject = case.given[row] if case.given else Span(words[start].begin, words[stop - 1].end)
                if isinstance(subject, tuple):
                    yield ArcSuggestion(source=subject[0], target=subject[1], label=label, score=score, explanation=why)
                else:
                    yield Suggestion(begin=subject.begin, end=subject.end, label=label, score=score, explanation=why)

    def _explanation(self, hint: Hint | None, label: str) -> str:
        learned = f"Learned from {self.blueprint.origin}."
        if hint is None or self.blueprint.hint_labels.get(hint.label or "") != label:
            return learned
        return hint.explanation if hint.explanation.startswith("Learned") else f"{hint.explanation} The model agrees."

    def _without_clashes(self, suggestions: list[Any]) -> list[Suggestion]:
        shape = self.blueprint.shape

        def clash(first: Suggestion, second: Suggestion) -> bool:
            if first.bounds == second.bounds:
                return not shape.several or first.label == second.label
            labels = tuple(sorted((str(first.label), str(second.label))))
            return overlaps(first.bounds, second.bounds) and labels not in shape.nesting

        kept: list[Suggestion] = []
        for suggestion in sorted(suggestions, key=lambda suggestion: -suggestion.score):
            if not any(clash(suggestion, other) for other in kept):
                kept.append(suggestion)
        return sorted(kept, key=lambda suggestion: suggestion.bounds)

    def revised(self, **changes: Any) -> "Model":
        return replace(self, blueprint=self.blueprint.model_copy(update=changes))
