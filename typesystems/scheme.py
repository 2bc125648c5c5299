"""What an annotation scheme consists of. Every format that INCEpTION reads is made from these values."""

from dataclasses import dataclass
from typing import Literal

from typesystems.dkpro import NAMED_ENTITY

CUSTOM = "webanno.custom."


@dataclass(frozen=True, slots=True)
class Tag:
    name: str
    description: str
    colour: str | None = None  # As #rrggbb; a layer is coloured by its first feature.


@dataclass(frozen=True, slots=True, kw_only=True)
class Feature:
    """A string feature with a closed tagset: INCEpTION cannot suggest numbers, and a boolean is never unset."""

    name: str = "label"
    title: str = "Label"
    description: str = ""
    tagset: str  # The tagset's name, unique in a project.
    tags: tuple[Tag, ...]

    @property
    def labels(self) -> tuple[str, ...]:
        return tuple(tag.name for tag in self.tags)


@dataclass(frozen=True, slots=True, kw_only=True)
class Layer:
    name: str  # The UIMA type.
    title: str
    description: str
    features: tuple[Feature, ...]
    anchoring: Literal["TOKENS", "SENTENCES"] = "TOKENS"
    overlap: Literal["NO_OVERLAP", "OVERLAP_ONLY", "ANY_OVERLAP"] = "NO_OVERLAP"
    joins: "Layer | None" = None  # Of a relation layer: the span layer of both its ends.

    @property
    def feature(self) -> Feature:
        """The first feature, which says what an annotation is."""
        return self.features[0]

    @property
    def built_in(self) -> bool:
        return self.name == NAMED_ENTITY


def short_name(layer: str) -> str:
    """A UIMA type without its package, as our JSON and pages call a layer."""
    return layer.rpartition(".")[2]


@dataclass(frozen=True, slots=True)
class Wiring:
    """One recommender of a project: INCEpTION binds each to one layer and one feature."""

    recommender: str  # Its name in the service's URL.
    layer: Layer
    feature: Feature
    enabled: bool = True

    @property
    def name(self) -> str:
        """Unique in a project, also where a recommender serves several features."""
        return self.recommender if self.feature == self.layer.feature else f"{self.recommender}-{self.feature.name}"


@dataclass(frozen=True, slots=True)
class Mark:
    """An annotation in a guide, found by its words."""

    layer: Layer
    quote: str
    labels: tuple[str, ...]  # In the order of the layer's features.
    target: str | None = None  # Of an arc: the words at its head, with `quote` at its tail.


@dataclass(frozen=True, slots=True)
class Lesson:
    """One line of a guide."""

    text: str
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True, slots=True, kw_only=True)
class Scheme:
    name: str
    title: str
    description: str
    layers: tuple[Layer, ...]
    wiring: tuple[Wiring, ...]
    lessons: tuple[Lesson, ...] = ()
    sample: str = ""  # A short text to try the suggestions on.
