"""A document with our sentences, so that an annotation leads to its words."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from recommenders.analysis.analyzer import Analyzer
from recommenders.analysis.segmentation import segment
from recommenders.analysis.sentence import Sentence, Token
from recommenders.document import Bounds, Document

_CONTEXT = 90  # Characters on each side of an excerpt.


class Excerpt(NamedTuple):
    before: str
    words: str
    after: str


class Reading:
    def __init__(self, document: Document, analyzer: Analyzer) -> None:
        self.document = document
        self.bounds = segment(document)
        self.sentences = [analyzer.sentence(document.text[begin:end]) for begin, end in self.bounds]
        self._analyzer = analyzer
        self._ends = [end for _, end in self.bounds]

    def parsed(self) -> list[Sentence]:
        self._analyzer.parse(self.sentences)
        return self.sentences

    def index(self, offset: int) -> int:
        """Of the sentence at or after an offset, or else the last."""
        return min(bisect_right(self._ends, offset), len(self.bounds) - 1)

    def touched(self, bounds: Bounds) -> Iterator[tuple[int, Bounds]]:
        """The index of each sentence that the offsets touch, with the offsets relative to it."""
        for index in range(bisect_right(self._ends, bounds[0]), len(self.bounds)):
            begin = self.bounds[index][0]
            if begin >= bounds[1]:
                break
            yield index, (bounds[0] - begin, bounds[1] - begin)

    def tokens(self, bounds: Bounds) -> list[Token]:
        return [token for index, inner in self.touched(bounds) for token in self.sentences[index].tokens_in(*inner)]

    def excerpt(self, bounds: Bounds) -> Excerpt:
        """The words at the offsets, with some of their sentence on each side."""
        text, (begin, end) = self.document.text, bounds
        if not self.bounds:
            return Excerpt("", text[begin:end], "")
        before = text[self.bounds[self.index(begin)][0] : begin]
        after = text[end : self.bounds[self.index(max(begin, end - 1))][1]]
        return Excerpt(
            "… " + before[-_CONTEXT:].split(" ", 1)[-1] if len(before) > _CONTEXT else before,
            text[begin:end],
            after[:_CONTEXT].rsplit(" ", 1)[0] + " …" if len(after) > _CONTEXT else after,
        )


def ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None
