"""A mention in a parsed sentence, whether a rule found it or an annotator marked it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from recommenders.analysis.sentence import Token, head_of, quote
from recommenders.document import Bounds, Suggestion
from typesystems.events import EVENT_TYPES

THEMES = ("FINANCIAL_ATTRIBUTE", "COMMODITY", "ECONOMIC_ITEM", "FORECAST_TARGET")
AMOUNTS = ("PERCENTAGE", "MONEY", "PRICE_UNIT", "PRODUCTION_UNIT", "QUANTITY", "NUMBER")
TIMES = ("DATE", "DURATION")


@dataclass(frozen=True, eq=False)
class Mention:
    tokens: Sequence[Token]
    label: str
    score: float = 1.0
    reason: str = ""

    @cached_property
    def head(self) -> Token:
        return head_of(self.tokens)

    @cached_property
    def start(self) -> int:
        """A token index; with `stop`, as in a slice."""
        return self.tokens[0].i

    @property
    def stop(self) -> int:
        return self.tokens[-1].i + 1

    @property
    def bounds(self) -> Bounds:
        return self.tokens[0].begin, self.tokens[-1].end

    @property
    def text(self) -> str:
        return quote(self.tokens)

    @property
    def is_trigger(self) -> bool:
        return self.label in EVENT_TYPES

    def suggestion(self) -> Suggestion:
        begin, end = self.bounds
        return Suggestion(begin=begin, end=end, label=self.label, score=round(self.score, 2), explanation=self.reason)


@dataclass(frozen=True, slots=True)
class Tie:
    """An arc between two mentions."""

    source: Mention
    target: Mention
    label: str
    score: float
    reason: str


def without_overlaps(mentions: Iterable[Mention]) -> list[Mention]:
    """Of two that share a word, keep the one that comes first in `mentions`; return them in text order."""
    taken: set[Token] = set()
    kept = []
    for mention in mentions:
        if taken.isdisjoint(mention.tokens):
            taken.update(mention.tokens)
            kept.append(mention)
    return sorted(kept, key=lambda mention: mention.start)
