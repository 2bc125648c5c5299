"""The `opinion-arcs` recommender."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from recommenders.analysis.sentence import Sentence, Token, head_of, quote
from recommenders.analysis.syntax import VERBS, with_conjuncts
from recommenders.base import ArcRecommender, Passage
from recommenders.document import ArcSuggestion, Span
from recommenders.labels import our_label
from recommenders.opinion.attachment import subject_of
from recommenders.opinion.marked import CONTRASTS
from recommenders.opinion.modes import find_modes
from recommenders.opinion.polarity import POLARITIES, find_judgements
from recommenders.opinion.reading import Opinion, read_opinions
from recommenders.opinion.roles import EXPRESSION, plain_role
from typesystems.opinion import OPINION

_ARC_LABELS = {EXPRESSION: "opinion", "RESULT": "result", "GUESS": "guess"}
_TARGET = "target"
_TARGET_LABELS = (*POLARITIES.values(), "unknown")

# Distances, in steps through the parse.
_STEPS = {"conj": 0, "appos": 0, "prep": 0.5, "pobj": 0.5, "compound": 0.5, "poss": 0.5}
_WORD_BETWEEN = 0.1
_SUBJECT_BONUS = 2.0
_TOPIC_BONUS = 2.0
_TIE = 0.25


@dataclass(frozen=True, slots=True, eq=False)
class _End:
    span: Span
    words: list[Token]
    head: Token
    role: str


class OpinionArcRecommender(ArcRecommender):
    def link(self, passages: Sequence[Passage]) -> list[list[ArcSuggestion]]:
        self.toolkit.analyzer.parse([passage.sentence for passage in passages])
        return [list(self._arcs(passage)) for passage in passages]

    def _arcs(self, passage: Passage) -> Iterator[ArcSuggestion]:
        ends = [end for span in passage.spans if (end := self._end(span, passage.sentence))]
        targets = [end for end in ends if end.role == _TARGET]
        yield from self._opinion_arcs([end for end in ends if end.role == EXPRESSION], targets, passage.sentence)
        for end in ends:
            if end.role in ("RESULT", "GUESS"):
                yield from self._mode_arcs(end, _apart_from(end, targets), passage.sentence)

    def _end(self, span: Span, sentence: Sentence) -> _End | None:
        words = sentence.tokens_in(span.begin, span.end)
        if not words:
            return None
        label = our_label(span.label, OPINION.feature.labels, self.toolkit.options.label_map)
        if label is None and (role := plain_role(words, sentence, self.toolkit.lexicons)):
            label = role.label
        return _End(span, words, head_of(words), _TARGET if label is None or label in _TARGET_LABELS else label)

    def _opinion_arcs(
        self, expressions: Sequence[_End], targets: Sequence[_End], sentence: Sentence
    ) -> Iterator[ArcSuggestion]:
        """Each expression takes its closest target, and each target its closest expression."""
        opinions = read_opinions(sentence, self.toolkit.lexicons).opinions
        topics = {expression: self._topics(set(expression.words), sentence) for expression in expressions}
        distances = {
            (expression, target): _distance(expression, target, sentence)
            - _TOPIC_BONUS * (not topics[expression].isdisjoint(target.words))
            for expression in expressions
            for target in _apart_from(expression, targets)
            if not _are_of_two_opinions(expression, target, opinions)
        }
        least: dict[_End, float] = {}
        for pair, distance in distances.items():
            for end in pair:
                least[end] = min(distance, least.get(end, distance))
        for (expression, target), distance in distances.items():
            closest_for = sum(distance <= least[end] + _TIE for end in (expression, target))
            if not topics[expression].isdisjoint(target.words):
                yield _arc(expression, target, 0.7 + 0.12 * closest_for, "is said of")
            elif closest_for:
                score = 0.52 + 0.2 * closest_for - min(0.3, 0.015 * max(0, distance))
                yield _arc(expression, target, score, "is closest in the parse to")
            elif subject_of(expression.head) in target.words:
                yield _arc(expression, target, 0.55, "has as its subject")

    def _mode_arcs(self, source: _End, targets: Sequence[_End], sentence: Sentence) -> Iterator[ArcSuggestion]:
        modes = find_modes(sentence, self.toolkit.lexicons)
        own = [mode for mode in modes if mode.label == source.role and not set(mode.tokens).isdisjoint(source.words)]
        about = {word for mode in own for word in mode.about}
        # A target may stand outside the clause that judges it: "sales rose and are likely to rise again".
        about |= self._topics(about, sentence)
        for target in targets:
            if target.head in about:
                yield _arc(source, target, 0.85, "applies to")
        if targets and not own:  # The annotator marked a cue that we do not know.
            closest = min(targets, key=lambda target: _distance(source, target, sentence))
            yield _arc(source, closest, 0.55, "is closest in the parse to")

    def _topics(self, words: set[Token], sentence: Sentence) -> set[Token]:
        """What the signals among these words are about."""
        return {
            word
            for each in find_judgements(sentence, self.toolkit.lexicons)
            if each.topic and each.signal.head in words
            for word in with_conjuncts(each.topic)
        }


def _apart_from(source: _End, targets: Sequence[_End]) -> list[_End]:
    """INCEpTION finds an arc's ends by their offsets, and could not tell two at the same place apart."""
    return [target for target in targets if target.span.bounds != source.span.bounds]


def _are_of_two_opinions(expression: _End, target: _End, opinions: Sequence[Opinion]) -> bool:
    """In "sales rose but costs fell", "rose" and "costs" stay apart even while they are the only annotations."""
    own = [opinion for opinion in opinions if opinion.judgement.signal.head in expression.words]
    others = [opinion for opinion in opinions if opinion.head in target.words]
    return (
        bool(own and others)
        and {each.head for each in own}.isdisjoint(each.head for each in others)
        and (subject_of(expression.head) not in target.words and set(expression.words).isdisjoint(target.words))
    )


def _distance(source: _End, target: _End, sentence: Sentence) -> float:
    first, second = sorted((source, target), key=lambda end: end.words[0].i)
    between = sentence.tokens[first.words[-1].i + 1 : second.words[0].i]
    path = {source.head, *source.head.ancestors()} ^ {target.head, *target.head.ancestors()}
    return (
        sum(1 if word.pos in VERBS else _STEPS.get(word.dep, 1) for word in path)
        + sum(1 if word.lower in CONTRASTS else _WORD_BETWEEN for word in between)
        - _SUBJECT_BONUS * (subject_of(source.head) in target.words)
    )


def _arc(source: _End, target: _End, score: float, reason: str) -> ArcSuggestion:
    return ArcSuggestion(
        source=source.span,
        target=target.span,
        label=_ARC_LABELS[source.role],
        score=round(score, 2),
        explanation=f"“{quote(source.words)}” {reason} “{quote(target.words)}”.",
    )
