"""The `ner` recommender."""

from collections.abc import Hashable, Sequence

from recommenders.analysis.sentence import Sentence
from recommenders.base import SpanRecommender
from recommenders.document import Suggestion
from recommenders.names.decoding import Name, TagSet
from recommenders.toolkit import Toolkit

_KINDS = {"PER": "a person", "ORG": "an organisation", "LOC": "a place", "MISC": "another name"}


class NameRecommender(SpanRecommender):
    @property
    def revision(self) -> Hashable:
        return None

    @property
    def labels(self) -> Sequence[str]:
        return TagSet(self.toolkit.network(self.toolkit.options.ner_model, "labels").labels).labels[1:]

    def find(self, sentences: Sequence[Sentence]) -> list[list[Suggestion]]:
        return [
            [
                Suggestion(
                    begin=sentence.words[name.start].begin,
                    end=sentence.words[name.stop - 1].end,
                    label=name.label,
                    score=name.score,
                    explanation=f"The name model reads this as {_KINDS.get(name.label, name.label)}.",
                )
                for name in names
            ]
            for sentence, names in zip(sentences, find_names(sentences, self.toolkit), strict=True)
        ]


def find_names(sentences: Sequence[Sentence], toolkit: Toolkit) -> list[list[Name]]:
    """The names of each sentence, which stay on it for other recommenders."""
    waiting = list(dict.fromkeys(sentence for sentence in sentences if find_names not in sentence.memo))
    if waiting:
        network = toolkit.network(toolkit.options.ner_model, "labels")
        tags = TagSet(network.labels)
        outputs = network.run([[word.text for word in sentence.words] for sentence in waiting])
        for sentence, logits in zip(waiting, outputs, strict=True):
            sentence.memo[find_names] = tags.decode(sentence.words, logits) if sentence.words else []
    return [sentence.memo[find_names] for sentence in sentences]
