"""A mention in a parsed sentence, whether a rule found it or an annotator marked it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from recommenders.analysis.sentence import Token, head_of
from recommenders.analysis.token_run import TokenRun
from recommenders.document import Suggestion
from typesystems.events import EVENT_TYPES


@dataclass(frozen=True, eq=False)
class Mention(TokenRun):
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
    def is_trigger(self) -> bool:
        return self.label in EVENT_TYPES

    def suggestion(self) -> Suggestion:
        return Suggestion(
            begin=self.begin, end=self.end, label=self.label, score=round(self.score, 2), explanation=self.reason
        )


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
