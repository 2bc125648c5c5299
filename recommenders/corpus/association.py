"""Which words go with good news and which with bad: PMI(word, positive) - PMI(word, negative)."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from recommenders.analysis.sentence import Token
from recommenders.corpus.opinions import OpinionLayer
from recommenders.corpus.reading import Reading
from recommenders.document import Bounds
from recommenders.lexicons.store import Lexicons
from recommenders.opinion.roles import EXPRESSION
from recommenders.rules.negation import find_negations
from recommenders.rules.negation_scope import scope_of
from recommenders.task import Task

SIGNS = {"positive": 1, "negative": -1}
_CONTENT = frozenset({"ADJ", "ADV", "NOUN", "VERB"})
_SMOOTHING = 0.5


@dataclass(frozen=True, slots=True)
class MarkedOpinion:
    """Words that an annotator tied to a polarity: an OEE, or else a whole sentence."""

    bounds: Bounds
    sign: int
    target: Bounds | None = None  # Known where an arc leads to it.


@dataclass(frozen=True, slots=True)
class Leaning:
    positive: int
    negative: int
    value: float  # In bits; above 0 leans positive.

    @property
    def certainty(self) -> float:
        """How many standard errors it lies from 0."""
        error = math.sqrt(1 / (self.positive + _SMOOTHING) + 1 / (self.negative + _SMOOTHING))
        return abs(self.value) * math.log(2) / error


def opinions_in(reading: Reading, layer: OpinionLayer, tasks: Sequence[Task]) -> Iterator[MarkedOpinion]:
    """An OEE takes its targets' polarity. Without an arc, a sentence's targets must agree."""
    spans = layer.spans(reading.document)
    signs = {span.bounds: SIGNS.get(span.label or "", 0) for span in spans if span.label in (*SIGNS, "non-committal")}
    expressions = {span.bounds for span in spans if span.label == EXPRESSION}
    arcs = (arc for task in tasks if task.kind != "span" for arc in task.arcs(reading.document))
    tied = {(arc.source.bounds, arc.target.bounds) for arc in arcs if arc.source.bounds in expressions}
    yield from (MarkedOpinion(source, signs[target], target) for source, target in sorted(tied) if signs.get(target))

    by_sentence: defaultdict[int, set[int]] = defaultdict(set)
    for bounds, sign in signs.items():
        by_sentence[reading.index(bounds[0])].add(sign)
    loose = sorted(expressions - {source for source, _ in tied}) if expressions else reading.bounds
    for bounds in loose:
        if (found := by_sentence[reading.index(bounds[0])]) in ({1}, {-1}):
            yield MarkedOpinion(bounds, min(found))


class Associations:
    """Counts each lemma once per opinion. Negated uses are apart, since negation does not simply reverse a word."""

    def __init__(self, lexicons: Lexicons) -> None:
        self._lexicons = lexicons
        self._counts: dict[tuple[bool, int], Counter[str]] = {
            (negated, sign): Counter() for negated in (False, True) for sign in SIGNS.values()
        }
        self._totals: Counter[tuple[bool, int]] = Counter()
        self.occurrences: Counter[str] = Counter()  # In all text.
        self.in_opinions: Counter[str] = Counter()
        self.parts_of_speech: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self.examples: dict[tuple[str, int], str] = {}  # By lemma and sign.

    def add(self, reading: Reading, opinions: Sequence[MarkedOpinion]) -> None:
        self.occurrences.update(
            token.lemma for each in reading.parsed() for token in each.tokens if _is_content_word(token)
        )
        seen: set[tuple[int, int, int]] = set()
        for opinion in opinions:
            words: set[tuple[str, bool]] = set()
            for index, inner in reading.touched(opinion.bounds):
                sentence = reading.sentences[index]
                cues = find_negations(sentence, self._lexicons)
                negated = {token for cue in cues for token in scope_of(cue, sentence.tokens)}
                cue_words = {token for cue in cues for token in cue.tokens}
                for token in filter(_is_content_word, sentence.tokens_in(*inner)):
                    # An expression with several targets is still one use of its words.
                    if token in cue_words or (index, token.i, opinion.sign) in seen:
                        continue
                    seen.add((index, token.i, opinion.sign))
                    words.add((token.lemma, token in negated))
                    self.in_opinions[token.lemma] += 1
                    self.parts_of_speech[token.lemma][token.pos] += 1
                    if token not in negated:
                        self.examples.setdefault((token.lemma, opinion.sign), "".join(reading.excerpt(opinion.bounds)))
            for lemma, is_negated in words:
                self._counts[is_negated, opinion.sign][lemma] += 1
                self._totals[is_negated, opinion.sign] += 1

    def score(self, lemma: str, *, negated: bool) -> Leaning | None:
        """None for a word that was not seen in that context, or while opinions have only one polarity."""
        positive, negative = (self._counts[negated, sign][lemma] for sign in (1, -1))
        # Against all opinions: negated ones are mostly negative, and that is part of what negation does to a word.
        all_positive, all_negative = (self._totals[False, sign] + self._totals[True, sign] for sign in (1, -1))
        if not (positive + negative and all_positive and all_negative):
            return None
        # Smoothing in proportion, so that a rare word leans neither way however unbalanced the corpus is.
        prior = 2 * _SMOOTHING / (all_positive + all_negative)
        return Leaning(
            positive, negative, math.log2((positive / all_positive + prior) / (negative / all_negative + prior))
        )


def _is_content_word(token: Token) -> bool:
    return token.pos in _CONTENT and token.lemma.isalpha() and len(token.lemma) > 1
