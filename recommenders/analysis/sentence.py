"""A sentence and its analysis, in plain objects that are quicker to walk than spaCy's."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, NamedTuple, ParamSpec, Protocol, TypeVar, cast

P = ParamSpec("P")
T = TypeVar("T")


class Word(NamedTuple):
    text: str  # With straight quotes, and without an end-of-line hyphen.
    begin: int
    end: int


@dataclass(slots=True, eq=False, repr=False)
class Token:
    """A word with spaCy's analysis of it. Whitespace is never a token."""

    i: int
    text: str
    begin: int
    end: int
    lower: str
    lemma: str  # Lower-cased.
    pos: str
    tag: str
    dep: str
    head: "Token" = field(init=False)  # The root is its own head.
    children: "tuple[Token, ...]" = ()

    def __repr__(self) -> str:
        return f"{self.text}/{self.tag}/{self.dep}"

    def dependents(self, *deps: str) -> "list[Token]":
        return [child for child in self.children if child.dep in deps]

    def ancestors(self) -> "Iterator[Token]":
        token = self
        while token.head is not token:
            token = token.head
            yield token

    def subtree(self) -> "list[Token]":
        """This token and all below it, in text order."""
        found = [self]
        for token in found:
            found.extend(token.children)
        return sorted(found, key=lambda token: token.i)


class Analysis(Protocol):
    def tokenize(self, text: str) -> list[Word]: ...
    def parse(self, sentences: "Sequence[Sentence]") -> None: ...


class Sentence:
    """The same object serves every document, user and recommender that meets this text."""

    __slots__ = ("_analysis", "_words", "memo", "parsed", "text")

    def __init__(self, text: str, analysis: Analysis) -> None:
        self.text = text
        self.parsed: list[Token] | None = None
        self.memo: dict[Hashable, Any] = {}
        self._analysis = analysis
        self._words: list[Word] | None = None

    @property
    def words(self) -> list[Word]:
        """The tokens without their parse, which costs far more."""
        if self._words is None:
            self._words = self._analysis.tokenize(self.text)
        return self._words

    @property
    def tokens(self) -> list[Token]:
        """Parses on first use; `Analyzer.parse` on a whole batch beforehand is several times faster."""
        if self.parsed is None:
            self._analysis.parse([self])
        return cast(list[Token], self.parsed)

    @property
    def is_headline(self) -> bool:
        """In title case or capitals, where a capital says nothing about a word."""
        long_words = [word.text for word in self.words if len(word.text) > 3 and word.text.isalpha()]
        capitalised = sum(word[0].isupper() for word in long_words)
        # Short words count where they have a capital, as in "Oil Dips On Rig Count"; title case may leave them without.
        short = sum(len(word.text) == 3 and word.text.istitle() for word in self.words[1:])
        in_title_case = capitalised + short >= 4 and capitalised >= max(2, 0.85 * len(long_words))
        return in_title_case or (capitalised > 1 and self.text.isupper())

    def tokens_in(self, begin: int, end: int) -> list[Token]:
        """The tokens that the offsets touch."""
        return [token for token in self.tokens if token.begin < end and token.end > begin]


def head_of(tokens: Sequence[Token]) -> Token:
    """The token of a phrase that is nearest the root; of several, the last, as English compounds end in their head."""
    if len(tokens) == 1:
        return tokens[0]
    return min(reversed(tokens), key=lambda token: (token.pos == "PUNCT", sum(1 for _ in token.ancestors())))


def quote(tokens: Sequence[Token]) -> str:
    """The tokens as they read in the text, on one line, for explanations."""
    return "".join(
        f" {token.text}" if index and token.begin > tokens[index - 1].end else token.text
        for index, token in enumerate(tokens)
    )


def per_sentence(function: Callable[Concatenate[Sentence, P], T]) -> Callable[Concatenate[Sentence, P], T]:
    """Keep a function's latest result on the sentence, so that recommenders which build on each other share it."""

    @wraps(function)
    def remembering(sentence: Sentence, /, *args: P.args, **kwargs: P.kwargs) -> T:
        kept = sentence.memo.get(function)
        if kept is None or kept[0] != args or kept[1] != (kwargs or None):
            kept = sentence.memo[function] = (args, kwargs or None, function(sentence, *args, **kwargs))
        return cast(T, kept[2])

    return remembering
