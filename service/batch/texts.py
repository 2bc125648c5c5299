"""A text to annotate and where it came from, whole or as chosen sentences."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import itemgetter
from typing import Any, NamedTuple

from recommenders.analysis.segmentation import segment
from recommenders.document import Annotation, Bounds, Document
from service.prediction.fitting import touched


@dataclass(frozen=True, slots=True)
class Origin:
    source: str | None = None  # The file, as the user named it.
    line: int | None = None  # Where the row starts, in a table or in JSON Lines.
    columns: Mapping[str, Any] = field(default_factory=dict)  # The row's other cells.
    begin: int = 0  # Of a sentence that was cut out: its offset in the whole text.


class XmiFile(NamedTuple):
    content: bytes
    type_system: bytes  # Its own, with the scheme's layers added.


@dataclass(frozen=True, slots=True)
class Text:
    document: Document
    origin: Origin = field(default_factory=Origin)
    chosen: Sequence[Bounds] | None = None  # The sentences that count, if not all do.
    xmi: XmiFile | None = None

    def sentences(self) -> Sequence[Bounds]:
        return segment(self.document) if self.chosen is None else self.chosen


def cut_out(text: Text, sentences: Sequence[Bounds]) -> list[Text]:
    """Each sentence as a text of its own, with the tokens and annotations that lie inside it."""
    document = text.document
    layers: list[dict[str, list[Annotation]]] = [{} for _ in sentences]
    for layer, annotations in document.layers.items():
        for annotation in annotations:
            begin, end = _extent(annotation)
            index = bisect_right(sentences, begin, key=itemgetter(0)) - 1
            if index >= 0 and end <= sentences[index][1]:
                layers[index].setdefault(layer, []).append(_shifted(annotation, -sentences[index][0]))
    pieces = []
    for (begin, end), own in zip(sentences, layers, strict=True):
        whole = [(0, end - begin)]
        tokens = [(max(a, begin) - begin, min(b, end) - begin) for a, b in touched((begin, end), document.tokens)]
        piece = Document(text=document.text[begin:end], sentences=whole, tokens=tokens, layers=own)
        pieces.append(Text(piece, replace(text.origin, begin=text.origin.begin + begin), whole))
    return pieces


def joined(documents: Iterable[Document]) -> tuple[Document, list[Bounds]]:
    """One document with each on a line of its own, and where each lies in it."""
    lines: list[str] = []
    places: list[Bounds] = []
    sentences: list[Bounds] = []
    tokens: list[Bounds] = []
    layers: dict[str, list[Annotation]] = {}
    for document in documents:
        offset = places[-1][1] + 1 if places else 0
        lines.append(document.text)
        places.append((offset, offset + len(document.text)))
        sentences += [(begin + offset, end + offset) for begin, end in document.sentences]
        tokens += [(begin + offset, end + offset) for begin, end in document.tokens]
        for layer, annotations in document.layers.items():
            layers.setdefault(layer, []).extend(_shifted(annotation, offset) for annotation in annotations)
    return Document(text="\n".join(lines), sentences=sentences, tokens=tokens, layers=layers), places


def independent_parts(text: Text, characters: int) -> list[tuple[Sequence[Bounds], dict[str, list[Annotation]]]]:
    """Runs of sentences of about this size with their annotations, cut only where no unit or span goes across."""
    document, sentences = text.document, text.sentences()
    spans = [(each.begin, each.end) for layer in document.layers.values() for each in layer]
    starts, reached = [0], 0
    for begin, end in sorted([*sentences, *document.sentences, *document.tokens, *spans]):
        if begin >= reached and begin - starts[-1] >= characters:
            starts.append(begin)
        reached = max(reached, end)
    layers: list[dict[str, list[Annotation]]] = [{} for _ in starts]
    for layer, annotations in document.layers.items():
        for annotation in annotations:
            layers[bisect_right(starts, _extent(annotation)[0]) - 1].setdefault(layer, []).append(annotation)
    firsts = [bisect_left(sentences, start, key=itemgetter(0)) for start in starts]
    return [(sentences[first:stop], own) for first, stop, own in zip(firsts, [*firsts[1:], None], layers, strict=True)]


def _extent(annotation: Annotation) -> Bounds:
    parts = annotation.ends or (annotation,)
    return min(part.begin for part in parts), max(part.end for part in parts)


def _shifted(annotation: Annotation, offset: int) -> Annotation:
    ends = annotation.ends and (_shifted(annotation.ends[0], offset), _shifted(annotation.ends[1], offset))
    return Annotation(annotation.begin + offset, annotation.end + offset, annotation.values, ends, {}, annotation.layer)
