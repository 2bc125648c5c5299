"""What a recommender implements.

Each method maps a batch of sentences to one result per sentence, and a result depends on nothing but that sentence and
the recommender's `revision`. That lets callers cache by sentence and stop between batches.
"""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace

from recommenders.analysis.sentence import Sentence
from recommenders.document import ArcSuggestion, Span, Suggestion, overlaps
from recommenders.toolkit import Toolkit


@dataclass(frozen=True, slots=True)
class Passage:
    """A sentence with the annotations that it already has on one layer."""

    sentence: Sentence
    spans: tuple[Span, ...]


class Recommender:
    stacks = False  # Whether spans with one label may overlap, or one place have several.
    whole_sentences = False  # Whether it labels the sentences that the annotator sees, rather than reading ours.

    def __init__(self, toolkit: Toolkit) -> None:
        self.toolkit = toolkit

    @property
    def revision(self) -> Hashable:
        """Changes whenever the same sentence may get another answer."""
        return self.toolkit.lexicons.revision

    @property
    def lineage(self) -> Hashable:
        """The same for all its revisions, so that a cache can put new answers in the place of old ones."""
        return type(self).__module__, type(self).__qualname__

    @property
    def labels(self) -> Sequence[str]:
        """What it may suggest besides its shipped layer's labels, which tells a foreign tagset from a partial one."""
        return ()


class SpanRecommender(Recommender, ABC):
    @abstractmethod
    def find(self, sentences: Sequence[Sentence]) -> list[list[Suggestion]]:
        """Suggest new spans."""

    def label(self, passages: Sequence[Passage]) -> list[list[Suggestion]]:
        """Suggest a label, at exactly its offsets, for each span that has none and that the feature applies to."""
        labelled = []
        for passage, found in zip(passages, self.find([passage.sentence for passage in passages]), strict=True):
            suggestions = []
            for span in passage.spans:
                touching = [suggestion for suggestion in found if overlaps(suggestion.bounds, span.bounds)]
                if span.label is None and touching:
                    best = max(touching, key=lambda suggestion: (suggestion.bounds == span.bounds, suggestion.score))
                    suggestions.append(replace(best, begin=span.begin, end=span.end))
            labelled.append(suggestions)
        return labelled


class ArcRecommender(Recommender, ABC):
    @abstractmethod
    def link(self, passages: Sequence[Passage]) -> list[list[ArcSuggestion]]:
        """Suggest arcs between the spans of each passage."""


class RuleRecommender(SpanRecommender):
    """A span recommender that reads one parsed sentence at a time."""

    def find(self, sentences: Sequence[Sentence]) -> list[list[Suggestion]]:
        self.toolkit.analyzer.parse(sentences)
        return [self.suggest(sentence) for sentence in sentences]

    @abstractmethod
    def suggest(self, sentence: Sentence) -> list[Suggestion]:
        """Suggest new spans in one sentence, in text order."""
