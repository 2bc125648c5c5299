"""The base of what rules find in a sentence: a cue, a term, a mention."""

from collections.abc import Sequence
from dataclasses import dataclass

from recommenders.analysis.sentence import Token, quote


@dataclass(frozen=True, slots=True, eq=False)
class TokenRun:
    tokens: Sequence[Token]  # In text order, and at least one.

    @property
    def begin(self) -> int:
        return self.tokens[0].begin

    @property
    def end(self) -> int:
        return self.tokens[-1].end

    @property
    def text(self) -> str:
        return quote(self.tokens)
