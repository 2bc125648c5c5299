"""The `ner` recommender."""

from collections.abc import Hashable, Sequence

from recommenders.analysis.sentence import Sentence, Word
from recommenders.base import SpanRecommender
from recommenders.document import Suggestion
from recommenders.names.casing import lacks_case, recased
from recommenders.names.decoding import Name, TagSet
from recommenders.names.excerpts import excerpts
from recommenders.neural.network import Network
from recommenders.options import DEFAULT_NER_MODEL
from recommenders.toolkit import Toolkit

_SURE = 0.9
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
        # Another model may well tag words in lower case, such as dates.
        needs_capitals = toolkit.options.ner_model == DEFAULT_NER_MODEL
        found = _skimmed(waiting, network) if needs_capitals else {}
        unsure = [sentence for sentence in waiting if sentence not in found]
        whole = [
            recased(each.words, network.splitter.rank) if needs_capitals and lacks_case(each) else each.words
            for each in unsure
        ]
        found.update(zip(unsure, (names for names, _ in _read(whole, network)), strict=True))
        for sentence, names in found.items():
            sentence.memo[find_names] = names
    return [sentence.memo[find_names] for sentence in sentences]


def _skimmed(sentences: Sequence[Sentence], network: Network) -> dict[Sentence, list[Name]]:
    """The names of those sentences for which the words around their capitals leave no doubt."""
    ranges = {sentence: excerpts(sentence.words) for sentence in sentences if not lacks_case(sentence)}
    found: dict[Sentence, list[Name]] = {each: [] for each in ranges if ranges[each] != [(0, len(each.words))]}
    parts = [(sentence, start, stop) for sentence in found for start, stop in ranges[sentence]]
    readings = _read([sentence.words[start:stop] for sentence, start, stop in parts], network)
    for (sentence, start, _), (names, certainty) in zip(parts, readings, strict=True):
        if certainty < _SURE:
            found.pop(sentence, None)
        elif sentence in found:
            found[sentence] += [name._replace(start=start + name.start, stop=start + name.stop) for name in names]
    return found


def _read(stretches: Sequence[Sequence[Word]], network: Network) -> list[tuple[list[Name], float]]:
    """The names in each stretch of words, and how sure the model is of the word that it is least sure of."""
    tags = TagSet(network.labels)
    outputs = network.run([[word.text for word in words] for words in stretches])
    return [
        (tags.decode(words, logits), float(tags.probabilities(logits)[0].max(axis=1).min())) if words else ([], 1.0)
        for words, logits in zip(stretches, outputs, strict=True)
    ]
