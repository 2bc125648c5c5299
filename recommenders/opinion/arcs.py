"""The `opinion-arcs` recommender."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from recommenders.analysis.sentence import Sentence, Token, head_of, quote
from recommenders.base import ArcRecommender, Passage
from recommenders.document import ArcSuggestion, Span
from recommenders.labels import our_label
from recommenders.opinion.attachment import subject_of
from recommenders.opinion.modes import find_modes
from recommenders.opinion.polarity import POLARITIES, find_judgements
from recommenders.opinion.roles import EXPRESSION, plain_role
from recommenders.rules.syntax import with_conjuncts
from typesystems.opinion import OPINION

_ARC_LABELS = {EXPRESSION: "opinion", "RESULT": "result", "GUESS": "guess"}
_TARGET = "target"
_TARGET_LABELS = (*POLARITIES.values(), "unknown")
W = dict(gap=0.1, topic=2.0, subject=1.5, slack=0.5, barrier=1.0, inside=0.0, conj=0.0, subj_always=1, far=99)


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
        expressions = [end for end in ends if end.role == EXPRESSION]
        yield from self._opinions(expressions, targets, passage.sentence)
        for end in ends:
            if end.role in ("RESULT", "GUESS"):
                yield from self._mode_arcs(end, targets, passage.sentence)

    def _end(self, span: Span, sentence: Sentence) -> _End | None:
        words = sentence.tokens_in(span.begin, span.end)
        if not words:
            return None
        label = our_label(span.label, OPINION.feature.labels, self.toolkit.options.label_map)
        if label is None and (role := plain_role(words, sentence, self.toolkit.lexicons)):
            label = role.label
        return _End(span, words, head_of(words), _TARGET if label is None or label in _TARGET_LABELS else label)

    def _opinions(
        self, expressions: Sequence[_End], targets: Sequence[_End], sentence: Sentence
    ) -> Iterator[ArcSuggestion]:
        """Each expression takes its closest target, and each target its closest expression."""
        judgements = find_judgements(sentence, self.toolkit.lexicons)
        costs: dict[tuple[_End, _End], float] = {}
        spoken_of = set()
        for expression in expressions:
            topics = {each.topic for each in judgements if each.signal.head in expression.words and each.topic}
            topics = {word for topic in topics for word in with_conjuncts(topic)}
            for target in targets:
                if target.span.bounds != expression.span.bounds:
                    costs[expression, target] = _distance(expression, target, sentence)
                    if not topics.isdisjoint(target.words):
                        costs[expression, target] -= W["topic"]
                        spoken_of.add((expression, target))
        least: dict[_End, float] = {}
        for pair, cost in costs.items():
            for end in pair:
                least[end] = min(cost, least.get(end, cost))
        for (expression, target), cost in costs.items():
            closest = sum(cost <= least[end] + W["slack"] for end in (expression, target))
            if (expression, target) in spoken_of:
                score, reason = 0.7 + 0.12 * closest, "is said of"
            elif closest:
                score, reason = 0.55 + 0.15 * closest - min(0.3, 0.02 * max(0, cost)), "is closest in the parse to"
            elif W["subj_always"] and subject_of(expression.head) in target.words:
                score, reason = 0.55, "has as its subject"
            else:
                continue
            yield _arc(expression, target, score, reason)

    def _mode_arcs(self, source: _End, targets: Sequence[_End], sentence: Sentence) -> Iterator[ArcSuggestion]:
        modes = find_modes(sentence, self.toolkit.lexicons)
        own = [mode for mode in modes if mode.label == source.role and not set(mode.tokens).isdisjoint(source.words)]
        about = {word for mode in own for word in mode.about}
        # A target may stand outside the clause that judges it: "sales rose and are likely to rise again".
        about.update(
            each.topic
            for each in find_judgements(sentence, self.toolkit.lexicons)
            if each.topic and each.signal.head in about
        )
        targets = [target for target in targets if target.span.bounds != source.span.bounds]
        reached = [target for target in targets if target.head in about]
        for target in reached:
            yield _arc(source, target, 0.85, "has in its reach")
        if targets and not own:
            closest = min(targets, key=lambda target: _distance(source, target, sentence))
            yield _arc(source, closest, 0.55, "is closest in the parse to")


def _distance(source: _End, target: _End, sentence: Sentence) -> float:
    """Steps through the parse, and a little for each word between."""
    first, second = sorted((source, target), key=lambda end: end.words[0].i)
    between = sentence.tokens[first.words[-1].i + 1 : second.words[0].i]
    ups = [[end.head, *end.head.ancestors()] for end in (source, target)]
    path = set(ups[0]) ^ set(ups[1])
    steps = sum(
        W["conj"]
        if word.dep in ("conj", "appos") and word.pos != "VERB"
        else 0.5
        if word.dep in ("prep", "pobj", "compound", "poss")
        else 1
        for word in path
    )
    cost = steps + W["gap"] * len(between)
    cost += W["barrier"] * sum(word.lower in (";", "but", "while", "whereas") for word in between)
    if subject_of(source.head) in target.words:
        cost -= W["subject"]
    if not set(source.words).isdisjoint(target.words):
        cost -= W["inside"]
    return cost


def _arc(source: _End, target: _End, score: float, reason: str) -> ArcSuggestion:
    return ArcSuggestion(
        source=source.span,
        target=target.span,
        label=_ARC_LABELS[source.role],
        score=round(score, 2),
        explanation=f"“{quote(source.words)}” {reason} “{quote(target.words)}”.",
    )
