"""A document's tone: its good news against its bad, as the opinion rules judge them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from recommenders.analysis.sentence import Sentence
from recommenders.corpus.reading import ratio
from recommenders.lexicons.store import Lexicons
from recommenders.opinion.polarity import Judgement, find_judgements
from recommenders.rules.terms import find_terms


@dataclass(frozen=True, slots=True)
class Tone:
    score: float | None  # (positive - negative) / (positive + negative).
    positive: int
    negative: int
    positive_words: dict[str, int]  # The most frequent first.
    negative_words: dict[str, int]


def tone(sentences: Sequence[Sentence], lexicons: Lexicons) -> Tone:
    words: dict[int, Counter[str]] = {1: Counter(), -1: Counter()}
    for sentence in sentences:
        for judgement in find_judgements(sentence, lexicons):
            # An implicit signal, such as "late", is too weak to count without a target to confirm it.
            if judgement.sign and not judgement.absorbed and judgement.signal.kind != "implicit":
                words[judgement.sign][_driver(judgement, sentence, lexicons)] += 1
    good, bad = words[1].total(), words[-1].total()
    return Tone(ratio(good - bad, good + bad), good, bad, dict(words[1].most_common()), dict(words[-1].most_common()))


def _driver(judgement: Judgement, sentence: Sentence, lexicons: Lexicons) -> str:
    """A change goes by what changes, since "rose" alone explains neither side."""
    signal, topic = judgement.signal, judgement.topic
    denial = "not " if judgement.negated else ""
    if signal.direction and topic and topic.pos != "PRON":
        name = next((term.entry.phrase for term in find_terms(sentence, lexicons) if topic in term.tokens), topic.lemma)
        return f"{name} {denial}{'up' if signal.direction > 0 else 'down'}"
    return denial + (signal.phrase or signal.text.lower())
