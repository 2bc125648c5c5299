"""Find a word list's phrases among parsed tokens."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from recommenders.analysis.sentence import Token
from recommenders.lexicons.inflection import infinitives

_ATOM = re.compile(r"\w+|[^\w\s-]")
_ABBREVIATION = re.compile(r"[^\s-]*[A-Z][^\s-]*[A-Z][^\s-]*")


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    phrase: str
    label: str
    columns: Mapping[str, str] = field(default_factory=dict)  # The further cells of its row that are filled.

    def get(self, column: str) -> str:
        return self.columns.get(column, "")


class Match(NamedTuple):
    entry: Entry
    start: int  # Token indexes, as in a slice.
    stop: int


class _Node:
    __slots__ = ("entries", "next")

    def __init__(self) -> None:
        self.next: dict[str, _Node] = {}
        self.entries: list[Entry] = []

    def follow(self, path: Sequence[str]) -> "_Node | None":
        node: _Node | None = self
        for atom in path:
            node = node and node.next.get(atom)
        return node


class Lexicon:
    """Matches word forms and lemmas in any letter case, through hyphens; abbreviations only as they are written."""

    def __init__(self, entries: Iterable[Entry]) -> None:
        self.entries = list(entries)
        self._root = _Node()
        for entry in self.entries:
            node = self._root
            for atom in atoms(entry.phrase):
                node = node.next.get(atom) or node.next.setdefault(atom, _Node())
            node.entries.append(entry)

    def lookup(self, phrase: str) -> list[Entry]:
        """The entries with this phrase, in any letter case."""
        node = self._root.follow(atoms(phrase))
        return node.entries if node else []

    def matches(self, tokens: Sequence[Token], *, participles: bool = False) -> list[Match]:
        """Every match, overlapping ones too: by start, then longest first, then word forms before lemmas.

        With `participles`, "slowing" matches "slow" even where the tagger takes it for a noun or an adjective.
        """
        readings = [_readings(token.lower, token.lemma, _tag(token), participles) for token in tokens]
        found: list[Match] = []
        for start, first in enumerate(readings):
            if not any(reading[0] in self._root.next for reading in first):
                continue
            nodes = [self._root]
            for last in range(start, len(tokens)):
                if not readings[last]:  # A hyphen.
                    continue
                nodes = [child for node in nodes for reading in readings[last] if (child := node.follow(reading))]
                if not nodes:
                    break
                found.extend(
                    Match(entry, start, last + 1)
                    for node in nodes
                    for entry in node.entries
                    if _same_capitals(entry.phrase, tokens[start : last + 1])
                )
        return sorted(found, key=lambda match: (match.start, -match.stop))


def longest(matches: Iterable[Match]) -> list[Match]:
    """Resolve overlaps for the longer match, then the earlier; return them in text order."""
    taken: set[int] = set()
    kept = []
    for match in sorted(matches, key=lambda match: match.start - match.stop):
        covered = range(match.start, match.stop)
        if taken.isdisjoint(covered):
            taken.update(covered)
            kept.append(match)
    return sorted(kept, key=lambda match: match.start)


def atoms(phrase: str) -> tuple[str, ...]:
    """The pieces that are compared, which are the same however a tokeniser splits "P/E" or "year-on-year"."""
    return tuple(_ATOM.findall(phrase.lower().replace("’", "'")))


def _tag(token: Token) -> str:
    """The tagger may take "ETFs" for a singular."""
    return "NNS" if token.text[-1] == "s" and token.text[:-1].isupper() else token.tag


@lru_cache(maxsize=50_000)
def _readings(lower: str, lemma: str, tag: str, participles: bool) -> tuple[tuple[str, ...], ...]:
    forms = [lower, lemma, *(infinitives(lower) if participles else ())]
    # The lemmatiser leaves the plural on what it takes for a name: "Revenues", "ETFs".
    if tag in ("NNP", "NNPS", "NNS") and lemma == lower and len(lower) > 3 and not lower.endswith("ss"):
        forms.append(lower.removesuffix("s"))
    return tuple(filter(None, dict.fromkeys(map(atoms, forms)))) if atoms(lower) else ()


def _same_capitals(phrase: str, tokens: Sequence[Token]) -> bool:
    if phrase.islower():
        return True
    written = "".join(token.text for token in tokens)
    return all(word in written or word.upper() in written for word in _ABBREVIATION.findall(phrase))
