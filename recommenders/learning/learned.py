"""Recommenders that put a trained model over a prior, which may itself be such a recommender."""

from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any

from recommenders.analysis.sentence import Sentence
from recommenders.base import ArcRecommender, Passage, Recommender, SpanRecommender
from recommenders.document import ArcSuggestion, Suggestion
from recommenders.learning.asking import ask
from recommenders.toolkit import Toolkit

if TYPE_CHECKING:
    from recommenders.learning.model import Model


class NoPrior(SpanRecommender, ArcRecommender):
    """`learn` before it has learned anything."""

    @property
    def revision(self) -> Hashable:
        return None

    def find(self, sentences: Sequence[Sentence]) -> list[list[Suggestion]]:
        return [[] for _ in sentences]

    def link(self, passages: Sequence[Passage]) -> list[list[ArcSuggestion]]:
        return [[] for _ in passages]


class Learned(SpanRecommender, ArcRecommender):
    def __init__(
        self, toolkit: Toolkit, model: "Model", prior: Recommender, version: Hashable, lineage: Hashable = None
    ) -> None:
        super().__init__(toolkit)
        self.model, self.prior, self._version, self._lineage = model, prior, version, lineage
        self._shape = model.blueprint.shape
        self.stacks = self._shape.stacks
        self.whole_sentences = self._shape.mode == "sentences"

    @property
    def revision(self) -> Hashable:
        return self._version, type(self.prior).__name__, self.prior.revision, super().revision

    @property
    def lineage(self) -> Hashable:
        return self._lineage

    @property
    def labels(self) -> Sequence[str]:
        return self._shape.labels

    def find(self, sentences: Sequence[Sentence]) -> list[list[Suggestion]]:
        if self._shape.mode == "feature":
            return [[] for _ in sentences]
        return self._through(self.model.find, [Passage(sentence, ()) for sentence in sentences])

    def link(self, passages: Sequence[Passage]) -> list[list[ArcSuggestion]]:
        return self._through(self.model.find, passages)

    def label(self, passages: Sequence[Passage]) -> list[list[Suggestion]]:
        assert isinstance(self.prior, SpanRecommender)
        if not self.model.blueprint.labels_given_spans:
            return self.prior.label(passages)
        labelled = self._through(self.model.label, passages)
        # The prior also knows kinds of span that training has not shown yet.
        by_prior = self.prior.label(passages) if self._shape.mode == "feature" else [[] for _ in passages]
        results = []
        for passage, own, others in zip(passages, labelled, by_prior, strict=True):
            empty = {span.bounds for span in passage.spans if span.label is None}
            answered = {suggestion.bounds for suggestion in own}
            results.append(
                [each for each in own if each.bounds in empty] + [o for o in others if o.bounds not in answered]
            )
        return results

    def _through(self, method: Any, passages: Sequence[Passage]) -> list[list[Any]]:
        readable = [passage for passage in passages if passage.sentence.words]
        self.toolkit.analyzer.parse([passage.sentence for passage in readable])
        answers = iter(method(readable, ask(self.prior, readable, self._shape.mode)))
        return [next(answers) if passage.sentence.words else [] for passage in passages]
