"""The plain values that recommenders read and write.

Offsets are code points, as Python slices count, and the end is exclusive. Recommenders see offsets within one
sentence; a `Document` holds offsets within its text.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

Bounds = tuple[int, int]


@dataclass(frozen=True, slots=True)
class Span:
    """An existing annotation, seen through one feature."""

    begin: int
    end: int
    label: str | None = None  # None while the feature is unset.
    features: tuple[tuple[str, str], ...] = ()  # The annotation's other features that are set.
    layer: str = ""

    @property
    def bounds(self) -> Bounds:
        return self.begin, self.end

    def feature(self, name: str) -> str | None:
        return next((value for key, value in self.features if key == name), None)

    def shifted(self, offset: int) -> "Span":
        return Span(self.begin + offset, self.end + offset, self.label, self.features, self.layer)


@dataclass(frozen=True, slots=True)
class Arc:
    """An existing relation or link."""

    source: Span
    target: Span
    label: str | None = None

    def shifted(self, offset: int) -> "Arc":
        return Arc(self.source.shifted(offset), self.target.shifted(offset), self.label)


@dataclass(frozen=True, slots=True, kw_only=True)
class Suggestion:
    begin: int
    end: int
    label: str | None  # None asks the annotator to choose one.
    score: float  # From 0 to 1: how likely the annotator is to accept it.
    explanation: str  # Shown to the annotator, so it names the evidence.

    @property
    def bounds(self) -> Bounds:
        return self.begin, self.end

    def shifted(self, offset: int) -> "Suggestion":
        return Suggestion(
            begin=self.begin + offset,
            end=self.end + offset,
            label=self.label,
            score=self.score,
            explanation=self.explanation,
        )


@dataclass(frozen=True, slots=True, kw_only=True)
class ArcSuggestion:
    source: Span
    target: Span
    label: str | None
    score: float
    explanation: str

    def shifted(self, offset: int) -> "ArcSuggestion":
        return ArcSuggestion(
            source=self.source.shifted(offset),
            target=self.target.shifted(offset),
            label=self.label,
            score=self.score,
            explanation=self.explanation,
        )


@dataclass(frozen=True, slots=True)
class Annotation:
    """An existing annotation with all its features."""

    begin: int
    end: int
    values: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # Features that are set; most hold one value.
    ends: "tuple[Annotation, Annotation] | None" = None  # Of a relation: source and target.
    links: "Mapping[str, tuple[Link, ...]]" = field(default_factory=dict)
    layer: str = ""  # Known for what was read from a CAS, where the ends of an arc may lie on several layers.


@dataclass(frozen=True, slots=True)
class Link:
    role: str | None
    target: Annotation


@dataclass(frozen=True, slots=True, kw_only=True)
class Document:
    text: str
    name: str = ""
    sentences: Sequence[Bounds] = ()  # As they came, if they did: a hint to our own segmentation.
    tokens: Sequence[Bounds] = ()  # As they came; suggestions are fitted to them at the end.
    blocks: Sequence[Bounds] = ()  # Headings and paragraphs, which no sentence crosses.
    layers: Mapping[str, Sequence[Annotation]] = field(default_factory=dict)


def overlaps(first: Bounds, second: Bounds) -> bool:
    return first[0] < second[1] and second[0] < first[1]
