"""What is asked for, and a document's annotations as that question sees them."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from recommenders.analysis.segmentation import LONGEST_PASSAGE
from recommenders.document import Annotation, Arc, Bounds, Document, Span

NAMING_FEATURES = ("label", "value")


@dataclass(frozen=True, slots=True)
class Task:
    """One feature of one layer."""

    layer: str
    feature: str
    kind: Literal["span", "relation", "link"] = "span"
    end_layers: tuple[str, ...] = ()  # Where the ends of a relation or link may lie; a link's own layer comes first.
    multi_valued: bool = False

    @property
    def layers(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.layer, *self.end_layers)))

    def spans(self, document: Document) -> list[Span]:
        """The layer's spans, one for each value of the feature; for arcs, the spans that they may join."""
        if self.kind != "span":
            return [_as_end(end) for layer in self.end_layers for end in document.layers.get(layer, ())]
        return [
            _as_span(annotation, self.feature, label)
            for annotation in document.layers.get(self.layer, ())
            for label in annotation.values.get(self.feature) or (None,)
        ]

    def arcs(self, document: Document) -> list[Arc]:
        annotations = document.layers.get(self.layer, ())
        if self.kind == "link":
            return [
                Arc(_as_end(host), _as_end(link.target), link.role)
                for host in annotations
                for link in host.links.get(self.feature, ())
            ]
        return [
            Arc(_as_end(relation.ends[0]), _as_end(relation.ends[1]), label)
            for relation in annotations
            if relation.ends
            for label in relation.values.get(self.feature) or (None,)
        ]

    def labels(self, documents: Iterable[Document]) -> Counter[str]:
        """How often each value is used; for a link feature, each role."""
        read = self.spans if self.kind == "span" else self.arcs
        return Counter(each.label for document in documents for each in read(document) if each.label is not None)


def _as_span(annotation: Annotation, feature: str | None, label: str | None) -> Span:
    others = sorted((name, values[0]) for name, values in annotation.values.items() if name != feature)
    return Span(annotation.begin, annotation.end, label, tuple(others), annotation.layer)


def _as_end(annotation: Annotation) -> Span:
    """An end goes by the feature that says what it is."""
    feature = next((name for name in (*NAMING_FEATURES, *sorted(annotation.values)) if name in annotation.values), None)
    return _as_span(annotation, feature, annotation.values[feature][0] if feature else None)


def group_by_sentence(
    sentences: Sequence[Bounds], spans: Iterable[Span], longest: int = LONGEST_PASSAGE
) -> list[tuple[Bounds, tuple[Span, ...]]]:
    """The sentences that hold spans, each with its spans relative to it; a span joins the sentences that it crosses.

    Spans that would join more than `longest` characters are left out.
    """
    if not sentences:
        return []
    begins = [begin for begin, _ in sentences]
    groups: list[tuple[Bounds, list[Span]]] = []
    for span in sorted(spans, key=lambda span: span.bounds):
        first = max(0, bisect_right(begins, span.begin) - 1)
        last = max(first, bisect_right(begins, span.end - 1) - 1)
        if first < last and span.begin >= sentences[first][1]:  # It begins in the space between two sentences.
            first += 1
        begin, end = min(sentences[first][0], span.begin), max(sentences[last][1], span.end)
        joins = groups and begin < groups[-1][0][1]
        if end - (groups[-1][0][0] if joins else begin) > longest:
            continue
        if joins:
            (begin, previous_end), members = groups.pop()
            end = max(end, previous_end)
        else:
            members = []
        members.append(span)
        groups.append(((begin, end), members))
    return [(bounds, tuple(span.shifted(-bounds[0]) for span in members)) for bounds, members in groups]
