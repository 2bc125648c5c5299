"""Precision, recall and F1, for everything that reports them."""

from collections.abc import Collection, Hashable
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Score:
    """Each figure is from 0 to 1, and 0 where there is nothing to divide by."""

    right: int = 0
    found: int = 0
    gold: int = 0

    @property
    def precision(self) -> float:
        return self.right / max(1, self.found)

    @property
    def recall(self) -> float:
        return self.right / max(1, self.gold)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(1, self.found + self.gold)

    def __add__(self, other: "Score") -> "Score":
        return Score(self.right + other.right, self.found + other.found, self.gold + other.gold)

    def __str__(self) -> str:
        return f"P {100 * self.precision:5.1f}  R {100 * self.recall:5.1f}  F1 {100 * self.f1:5.1f}  gold {self.gold:5}"

    def figures(self) -> dict[str, float]:
        shares = {"precision": self.precision, "recall": self.recall, "f1": self.f1}
        return {name: round(share, 4) for name, share in shares.items()} | {"annotations": self.gold}


def compare(gold: Collection[Hashable], found: Collection[Hashable]) -> Score:
    """An item is right if it is in both."""
    gold, found = set(gold), set(found)
    return Score(len(gold & found), len(found), len(gold))
