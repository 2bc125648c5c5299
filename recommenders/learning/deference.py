"""When a model may silence the prior. From a few dozen sentences it would drop all that it has not met yet."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

from pydantic import BaseModel, ConfigDict

from recommenders.document import ArcSuggestion, Suggestion, overlaps

Hint = Suggestion | ArcSuggestion  # What the prior suggests.

# Suggestions with one label that training must have seen: few if nearly all were passed over, and otherwise many.
_FEW, _MANY = 5, 100
_DOUBTED_SCORE = 0.35


class Deference(BaseModel):
    model_config = ConfigDict(frozen=True)

    met: frozenset[str]  # The prior's labels that the model has an opinion on,
    judged: frozenset[str]  # and those where that opinion is final.
    declined: frozenset[str]  # Phrases that the annotator passed over again and again.

    def kept(self, text: str, hints: Sequence[Hint], learned: Sequence[Hint]) -> list[Hint]:
        """The prior's suggestions that stand beside the model's own."""
        return [
            replace(hint, score=min(hint.score, _DOUBTED_SCORE)) if hint.label in self.met else hint
            for hint in hints
            if hint.label not in self.judged
            and _phrase(text, hint) not in self.declined
            and not any(_replaces(own, hint) for own in learned)
        ]


def deference_from(outcomes: Iterable[tuple[str, Hint, bool]], *, finished: bool) -> Deference:
    """Each outcome is a sentence, a suggestion of the prior in it, and whether the annotator made it."""
    seen: Counter[str] = Counter()
    taken: Counter[str] = Counter()
    balance: Counter[str] = Counter()
    for text, hint, was_taken in outcomes:
        seen[str(hint.label)] += 1
        taken[str(hint.label)] += was_taken
        balance[_phrase(text, hint)] += 1 if was_taken else -1
    met = {label for label, count in seen.items() if count >= _FEW}
    return Deference(
        met=frozenset(met),
        judged=frozenset(label for label in met if finished or seen[label] >= _MANY or 4 * taken[label] < seen[label]),
        declined=frozenset(phrase for phrase, count in balance.items() if count < -1),
    )


def _phrase(text: str, hint: Hint) -> str:
    parts = (hint.source, hint.target) if isinstance(hint, ArcSuggestion) else (hint,)
    return " > ".join(text[part.begin : part.end].lower() for part in parts)


def _replaces(own: Hint, hint: Hint) -> bool:
    if isinstance(own, ArcSuggestion) and isinstance(hint, ArcSuggestion):
        return (own.source.bounds, own.target.bounds) == (hint.source.bounds, hint.target.bounds)
    return isinstance(own, Suggestion) and isinstance(hint, Suggestion) and overlaps(own.bounds, hint.bounds)
