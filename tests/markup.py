"""Test sentences with their spans inline: "[Revenue|accounting] rose", or without labels "[Revenue] rose"."""

import re

from recommenders.document import Span

_MARK = re.compile(r"\[([^\[\]|]*)(?:\|([^\[\]]*))?\]")


def unmark(marked):
    """Return the plain text and its spans."""
    spans, removed = [], 0
    for match in _MARK.finditer(marked):
        begin = match.start() - removed
        spans.append(Span(begin, begin + len(match[1]), match[2]))
        removed += len(match[0]) - len(match[1])
    return _MARK.sub(r"\1", marked), spans


def mark(text, spans, *, labels=True):
    """The reverse of `unmark`, for spans or suggestions that do not overlap."""
    for span in sorted(spans, key=lambda span: span.begin, reverse=True):
        label = f"|{span.label}" if labels and span.label else ""
        text = f"{text[: span.begin]}[{text[span.begin : span.end]}{label}]{text[span.end :]}"
    return text


def suggested(recommender, marked):
    """What a span recommender makes of a marked sentence, marked in the same way."""
    text, _ = unmark(marked)
    [found] = recommender.find([recommender.toolkit.analyzer.sentence(text)])
    return mark(text, found, labels="|" in marked)
