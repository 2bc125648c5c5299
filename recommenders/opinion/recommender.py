"""The `opinion` recommender."""

from collections.abc import Sequence
from dataclasses import replace

from recommenders.analysis.sentence import Sentence, Token, quote
from recommenders.base import Passage, RuleRecommender
from recommenders.document import Bounds, Span, Suggestion
from recommenders.opinion.marked import judge_marked
from recommenders.opinion.polarity import POLARITIES
from recommenders.opinion.reading import Opinion, read_opinions
from recommenders.opinion.roles import EXPRESSION, plain_role


class OpinionRecommender(RuleRecommender):
    def suggest(self, sentence: Sentence) -> list[Suggestion]:
        message = read_opinions(sentence, self.toolkit.lexicons)
        found = [_suggestion(mode.tokens, mode.label, mode.score, mode.reason) for mode in message.modes]
        for opinion in message.opinions:
            found += [_target(opinion), _expression(opinion)]
        # An arc takes the first annotation at its end's offsets, so each place gets one label.
        places: dict[Bounds, Suggestion] = {}
        for suggestion in found:
            places.setdefault(suggestion.bounds, suggestion)
        return [places[bounds] for bounds in sorted(places)]

    def label(self, passages: Sequence[Passage]) -> list[list[Suggestion]]:
        found = self.find([passage.sentence for passage in passages])
        return [
            [self._label(span, passage.sentence, own) for span in passage.spans if span.label is None]
            for passage, own in zip(passages, found, strict=True)
        ]

    def _label(self, span: Span, sentence: Sentence, found: Sequence[Suggestion]) -> Suggestion:
        lexicons = self.toolkit.lexicons
        words = sentence.tokens_in(span.begin, span.end)
        # The two kinds of suggestion for one place must agree.
        if same := next((each for each in found if each.bounds == span.bounds), None):
            return replace(same, score=max(same.score, 0.6))
        if not words:
            label, score, reason = POLARITIES[0], 0.05, "The span holds no word"
        elif role := plain_role(words, sentence, lexicons):
            label, score, reason = role
        else:
            sign, score, reason = judge_marked(words, sentence, lexicons)
            label = POLARITIES[sign]
        return Suggestion(begin=span.begin, end=span.end, label=label, score=score, explanation=f"{reason}.")


def _target(opinion: Opinion) -> Suggestion:
    judgement = opinion.judgement
    return _suggestion(
        opinion.target, POLARITIES[judgement.sign], opinion.score * judgement.certainty, judgement.reason
    )


def _expression(opinion: Opinion) -> Suggestion:
    reason = f"Says how “{quote(opinion.target)}” fares"
    return _suggestion(opinion.expression, EXPRESSION, opinion.score * 0.9, reason)


def _suggestion(words: Sequence[Token], label: str | None, score: float, reason: str) -> Suggestion:
    return Suggestion(
        begin=words[0].begin, end=words[-1].end, label=label, score=round(score, 2), explanation=f"{reason}."
    )
