"""brat's files as documents: on the layers of the events scheme if they use its labels, else on generic ones."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property, partial
from pathlib import PurePosixPath

from recommenders.document import Annotation, Document
from recommenders.errors import InputError
from recommenders.task import Task
from service.exports.content import Content, Skipped
from service.exports.files import File
from service.exports.standoff import Standoff, TextBound, parse_standoff
from typesystems import events

Values = dict[str, tuple[str, ...]]


class _Generic:
    """INCEpTION's stock layers, with a feature for each attribute."""

    span_layer = "custom.Span"
    arc_layer = "custom.Relation"

    def __init__(self, spans: Iterable[TextBound]) -> None:
        self._flags = {(span.label, name) for span in spans for name, value in span.attributes.items() if not value}

    def values(self, span: TextBound, lost: Counter[str]) -> Values | None:
        unset: Values = {name: ("false",) for label, name in sorted(self._flags) if label == span.label}
        given = {name: (value or "true",) for name, value in span.attributes.items()}
        if given.pop("label", None):
            lost["attributes called label"] += 1
        return unset | given | {"label": (span.label,)}

    def arc_label(self, label: str, source: Annotation, target: Annotation) -> str | None:
        return label


class _Events:
    span_layer = events.MENTION.name
    arc_layer = events.MENTION_ARC.name

    _labels = frozenset(events.MENTION.feature.labels)
    _roles = frozenset(events.MENTION_ARC.feature.labels)
    _features = {feature.name: feature.labels for feature in events.MENTION.features[1:]}  # noqa: RUF012
    _defaults = (("polarity", "POSITIVE"), ("modality", "ASSERTED"), ("intensity", "NEUTRAL"))

    @classmethod
    def fits(cls, spans: Iterable[TextBound]) -> bool:
        """Entity types alone prove nothing, since any corpus may have PERSON and DATE."""
        labels = [cls._label(span.label) for span in spans]
        return any(label in events.EVENT_TYPES for label in labels) and labels.count(None) <= 0.2 * len(labels)

    @classmethod
    def _label(cls, label: str) -> str | None:
        spelled = _spelled(label)
        return next((each for each in (spelled, f"{spelled}_CUE") if each in cls._labels), None)

    def values(self, span: TextBound, lost: Counter[str]) -> Values | None:
        label = self._label(span.label)
        if label is None:
            lost[f"{span.label} spans, a label outside the events scheme"] += 1
            return None
        values: Values = {name: (value,) for name, value in self._defaults} if label in events.EVENT_TYPES else {}
        for name, value in span.attributes.items():
            if name.lower() in values and _spelled(value or "") in self._features[name.lower()]:
                values[name.lower()] = (_spelled(value or ""),)
            else:
                values.pop(name.lower(), None)  # The default would contradict the annotator.
                lost[f"{name} attributes outside the events scheme"] += 1
        return {"label": (label,)} | values

    def arc_label(self, label: str, source: Annotation, target: Annotation) -> str | None:
        if target.values["label"][0].endswith("_CUE"):
            return "CUE"
        role = _spelled(label).rstrip("0123456789")
        return role if role in self._roles else None


class BratCorpus:
    """All brat files of one input, since they must agree on their layers."""

    def __init__(self) -> None:
        self.texts: set[PurePosixPath] = set()
        self._files: list[File] = []

    def add(self, annotations: File, text: File) -> Callable[[], Content]:
        self.texts.add(text.path)
        self._files.append(annotations)
        return partial(self._read, annotations, text)

    @cached_property
    def _standoffs(self) -> dict[PurePosixPath, Standoff]:
        return {file.path: parse_standoff(file.text(), file.shown) for file in self._files}

    @cached_property
    def _mapping(self) -> _Events | _Generic:
        spans = [span for standoff in self._standoffs.values() for span in standoff.spans.values()]
        return _Events() if _Events.fits(spans) else _Generic(spans)

    def _read(self, file: File, text_file: File) -> Content:
        standoff, mapping = self._standoffs[file.path], self._mapping
        text = _annotated_text(text_file, list(standoff.spans.values()), file.shown)
        lost = standoff.lost.copy()
        spans: dict[str, Annotation] = {}
        for id_, span in standoff.spans.items():
            if not _is_quoted(span, text):
                lost["spans whose words are not at their offsets"] += 1
            elif values := mapping.values(span, lost):
                spans[id_] = Annotation(span.begin, span.end, values, layer=mapping.span_layer)
        arcs: dict[tuple[str, str, str], Annotation] = {}
        for name, *ends in standoff.arcs:
            source, target = map(spans.get, ends)
            if source is None or target is None:
                lost["arcs without both ends"] += 1
            elif label := mapping.arc_label(name, source, target):
                arc = Annotation(target.begin, target.end, {"label": (label,)}, (source, target), {}, mapping.arc_layer)
                arcs[label, ends[0], ends[1]] = arc
            else:
                lost[f"{name} arcs, a label outside the events scheme"] += 1

        features = dict.fromkeys(name for span in spans.values() for name in ("label", *span.values))
        tasks = [Task(mapping.span_layer, feature) for feature in features]
        tasks += [Task(mapping.arc_layer, "label", "relation", (mapping.span_layer,))] if arcs else []
        layers = {
            layer: sorted(found, key=lambda each: (each.begin, -each.end))
            for layer, found in ((mapping.span_layer, spans.values()), (mapping.arc_layer, arcs.values()))
            if found
        }
        skipped = [Skipped(f"Part of {file.shown}", f"{what} ({count})") for what, count in lost.items()]
        document = Document(text=text, name=text_file.path.name, layers=layers)
        return Content(document, tasks, skipped, user=file.path.parent.name)


def _annotated_text(file: File, spans: list[TextBound], shown: str) -> str:
    """The text with the line ends that the offsets count, since Git and editors change them on the way."""
    saved = file.text()
    unix = saved.replace("\r\n", "\n")
    # brat counts a byte-order mark as a character.
    forms = [mark + text for mark in ("", " ") for text in (saved, unix, unix.replace("\n", "\r\n"))]
    text = max(forms, key=lambda text: sum(_is_quoted(span, text) for span in spans))
    if 2 * sum(_is_quoted(span, text) for span in spans) < len(spans):
        raise InputError(f"Most offsets in {shown} miss their words in {file.path.name}; use the annotated text.")
    return text


def _is_quoted(span: TextBound, text: str) -> bool:
    inside = span.begin < span.end <= len(text)
    return inside and (span.quote is None or text[span.begin : span.end].split() == span.quote.split())


def _spelled(label: str) -> str:
    return re.sub(r"[\W_]+", "_", label).upper()
