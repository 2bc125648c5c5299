"""Sentence boundaries. INCEpTION's own break after "U.S." and run a heading into the next sentence."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from recommenders.document import Bounds, Document

# Rules and the arc learner weigh pairs of words within a sentence. Cutting what is longer than any real one (about 400
# words), such as a table, keeps their time in proportion to the text.
LONGEST_SENTENCE = 2_400
LONGEST_PASSAGE = 20_000  # The most that is read as a whole, because an annotation or the annotator's sentence asks.
_LONGEST_REMEMBERED = 500_000

_FULL_STOP = re.compile(r"[.!?…。！？][\"'”’)\]]*(?:\s+(?=[\"'“‘(\[]*[^\sa-z,;:.)\]%-])|(?<=[。！？]))")
# Where to cut, best first, so that names stay whole.
_CUTS = [re.compile(rf"(?s).*{place}") for place in (r"\n", r";\s", r"[a-z\d,]\s(?=[a-z\d])", r"\s")]
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r[^\S\r\n]*\r|[\f\u2029]")
_LINE_START = re.compile(r"[\r\n][^\S\r\n]*(?=(\S))")
_TITLE = re.compile(r"(?<![\w.])(?:Mr|Mrs|Ms|Messrs|Mses|Dr|Prof|Sen|Rep|Gov|Gen|Rev|Hon|vs|e\.g|i\.e|cf|approx)\.$")
_ABBREVIATION = re.compile(
    r"(?<![\w.&/])(?:(?:[A-Za-z]\.)+[A-Za-z]|[A-Z]|Ph\.D|(?i:Inc|Corp|Co|Cos|Ltd|Plc|Bros|Pty|Pvt|Jr|Sr|St|Mt|Dept)"
    r"|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sep|Sept|Oct|Nov|Dec|Rs|Calif|Conn|Fla|Mass|Mich|Minn|et al|v)\.$"
)
_BEFORE_NUMBER = re.compile(r"(?<![\w.])(?i:Nos?|Fig|Vol|Art|Sec|pp?|est)\.$")
_YEAR = re.compile(r"(?:19|20)\d\d\s")
_OPENER = re.compile(
    r"[\"'“‘]?(?:The|An?|This|That|These|Those|There|It|Its|He|She|They|We|Our|Their|His|Her|I|But|And|Yet|However"
    r"|Meanwhile|Moreover|In|On|At|As|For|If|When|While|Although|Some|Many|Most|Several|Mr|Ms|Mrs)\b(?!\.\s[A-Z]\.|-)"
)


def segment(document: Document) -> list[Bounds]:
    """Our sentences of a document, in order and without surrounding whitespace."""
    compute = _segment if len(document.text) < _LONGEST_REMEMBERED else _segment.__wrapped__
    return list(compute(document.text, tuple(document.sentences), tuple(document.blocks)))


@lru_cache(maxsize=32)  # Every recommender asks again after every click.
def _segment(text: str, given: tuple[Bounds, ...], blocks: tuple[Bounds, ...]) -> list[Bounds]:
    breaks = sorted({*_layout_breaks(text), *(edge for block in blocks for edge in block)})
    sentences: list[Bounds] = []
    for begin, end in _joined(text, sorted(given) or _at_full_stops(text)):
        inner = breaks[bisect_right(breaks, begin) : bisect_left(breaks, end)]
        for piece in pairwise([begin, *inner, end]):
            sentences.extend(_trimmed(text, *piece))
    return sentences


def units(document: Document, whole_sentences: bool) -> Sequence[Bounds]:
    """Labels of sentences belong to the sentences that the annotator sees; all else is judged in our own."""
    if not (whole_sentences and document.sentences):
        return segment(document)
    return [
        piece
        for begin, end in document.sentences
        for piece in (_trimmed(document.text, begin, end) if end - begin > LONGEST_PASSAGE else [(begin, end)])
    ]


def _at_full_stops(text: str) -> list[Bounds]:
    return list(pairwise([0, *(match.end() for match in _FULL_STOP.finditer(text)), len(text)]))


def _joined(text: str, candidates: Iterable[Bounds]) -> list[Bounds]:
    joined: list[Bounds] = []
    for begin, end in candidates:
        if joined and (begin < joined[-1][1] or _continues(text, joined[-1][1], begin)):
            joined[-1] = joined[-1][0], max(end, joined[-1][1])
        else:
            joined.append((begin, end))
    return joined


def _continues(text: str, previous_end: int, begin: int) -> bool:
    ending = text[max(0, previous_end - 16) : previous_end].rstrip()
    if not ending.endswith("."):
        return False
    if ending.endswith(" no.") and _YEAR.match(text, begin):
        return False
    if _BEFORE_NUMBER.search(ending):
        return text[begin : begin + 1].isdigit()
    return bool(_TITLE.search(ending) or (_ABBREVIATION.search(ending) and not _OPENER.match(text, begin)))


def _layout_breaks(text: str) -> Iterator[int]:
    yield from (match.start() for match in _BLANK_LINE.finditer(text))
    # Lines that were wrapped, as in a PDF, mostly go on in lower case. Otherwise each line is a unit of its own,
    # such as a headline, a tweet or a table row. A few lines are too little to tell.
    lines = [(match.start(), match[1].islower()) for match in _LINE_START.finditer(text)]
    if len(lines) >= 5 and sum(goes_on for _, goes_on in lines) < 0.15 * len(lines):
        yield from (start for start, goes_on in lines if not goes_on)


def _trimmed(text: str, begin: int, end: int) -> Iterator[Bounds]:
    while begin < end:
        cut = end
        if end - begin > LONGEST_SENTENCE:
            limit = begin + LONGEST_SENTENCE
            places = (place.match(text, limit - LONGEST_SENTENCE // 4, limit) for place in _CUTS)
            cut = next((place.end() for place in places if place), limit)
        piece = text[begin:cut]
        if stripped := piece.strip():
            first = cut - len(piece.lstrip())
            yield first, first + len(stripped)
        begin = cut
