"""Fit suggestions to the request's own tokens and sentences: INCEpTION shrinks a span that is off, or drops it."""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from operator import itemgetter

from recommenders.document import Bounds, Document, Suggestion
from service.protocol import Anchoring

_BEGIN, _END = itemgetter(0), itemgetter(1)


def fit(
    suggestions: Iterable[Suggestion],
    document: Document,
    anchoring: Anchoring,
    *,
    cross_sentence: bool,
    existing: Collection[Bounds],
) -> list[Suggestion]:
    """Suggestions for `existing` spans stay where they are, or the click would make a second annotation."""
    fitted = []
    for suggestion in suggestions:
        bounds = suggestion.bounds
        if bounds in existing:
            fitted.append(suggestion)
            continue
        for piece in [bounds] if cross_sentence else _within_sentences(bounds, document.sentences):
            for begin, end in _anchored(piece, document, anchoring):
                fitted.append(suggestion if (begin, end) == bounds else replace(suggestion, begin=begin, end=end))
    return fitted


def _within_sentences(bounds: Bounds, sentences: Sequence[Bounds]) -> list[Bounds]:
    return [(max(begin, bounds[0]), min(end, bounds[1])) for begin, end in touched(bounds, sentences)] or [bounds]


def _anchored(bounds: Bounds, document: Document, anchoring: Anchoring) -> Sequence[Bounds]:
    units = document.sentences if anchoring == "sentences" else document.tokens
    if anchoring == "characters" or not units:
        return [bounds]
    inside = touched(bounds, units)
    if anchoring == "singleToken":
        return [(begin, end) for begin, end in inside if any(map(str.isalnum, document.text[begin:end]))] or inside
    return [(inside[0][0], inside[-1][1])] if inside else []


def touched(bounds: Bounds, units: Sequence[Bounds]) -> Sequence[Bounds]:
    """Those of the sorted, disjoint units that the bounds overlap."""
    return units[bisect_right(units, bounds[0], key=_END) : bisect_left(units, bounds[1], key=_BEGIN)]
