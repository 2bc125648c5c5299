"""XMI to a plain document. cassis takes ten times as long, since it builds an object for every token."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property

from lxml import etree

from recommenders.document import Annotation, Bounds, Document, Link
from recommenders.errors import InputError
from service.cas import xml
from service.cas.offsets import Offsets
from service.cas.schema import Schema
from typesystems import dkpro
from typesystems.scheme import short_name

_RESUMPTION = "de.tudarmstadt.ukp.inception.annotation.type.ResumptionLocation"


@dataclass(frozen=True, slots=True)
class Provenance:
    project_name: str | None = None
    changed: int | None = None  # Milliseconds since 1970, or negative.

    @property
    def opened(self) -> bool:
        return self.changed != -2


class Xmi:
    def __init__(self, data: bytes, schema: Schema) -> None:
        self._root = xml.parse(data, "XMI")
        self._schema = schema
        sofas = list(self._root.iterchildren(xml.tag("uima.cas.Sofa")))
        sofa = next((sofa for sofa in sofas if sofa.get("sofaID") == "_InitialView"), None)
        if sofa is None:
            raise InputError("The XMI has no text (no Sofa called _InitialView); send it as INCEpTION wrote it.")
        self.text = sofa.get("sofaString", "")
        self._offsets = Offsets(self.text)
        self._sofa = sofa.get(xml.ID)
        self._only_view = len(sofas) == 1
        self._read: dict[etree._Element, Annotation] = {}

    @cached_property
    def provenance(self) -> Provenance:
        changed = self._metadata(dkpro.CAS_METADATA, "lastChangedOnDisk")
        return Provenance(self._metadata(dkpro.CAS_METADATA, "projectName"), _number(changed) if changed else None)

    @cached_property
    def name(self) -> str:
        name = self._metadata(dkpro.CAS_METADATA, "sourceDocumentName")
        return name or self._metadata(dkpro.DOCUMENT_METADATA, "documentTitle") or ""

    @cached_property
    def user(self) -> str | None:
        """Whose copy this is, which an export notes as the document's id."""
        return self._metadata(dkpro.CAS_METADATA, "username") or self._metadata(dkpro.DOCUMENT_METADATA, "documentId")

    def document(self, layers: Iterable[str], *, tokens: bool = True) -> Document:
        return Document(
            text=self.text,
            name=self.name,
            sentences=self._all_bounds(dkpro.SENTENCE),
            tokens=self.tokens() if tokens else (),
            blocks=self._all_bounds(dkpro.HEADING) + self._all_bounds(dkpro.PARAGRAPH),
            layers={layer: self.annotations(layer) for layer in layers},
        )

    def tokens(self) -> list[Bounds]:
        return self._all_bounds(dkpro.TOKEN)

    def annotations(self, layer: str) -> list[Annotation]:
        # An annotation that was deleted stays in the XMI, outside the view, while anything points to it.
        elements = self._root.iterchildren(*map(xml.tag, self._schema.family(layer)))
        found = [self._annotation(element, layer) for element in elements if element.get(xml.ID) in self._members]
        return sorted(found, key=lambda annotation: (annotation.begin, -annotation.end))

    def last_annotation(self) -> int:
        """Where the user's work has got to: INCEpTION's own note of it, or else the furthest annotation."""
        noted = _number(self._metadata(_RESUMPTION, "offset") or "")
        if noted is not None:
            return self._offsets.to_points(noted)
        tags = [xml.tag(member) for layer in self._schema.own_layers for member in self._schema.family(layer)]
        begins = (_number(element.get("begin", "")) or 0 for element in self._root.iterchildren(*tags)) if tags else ()
        return self._offsets.to_points(max(begins, default=0))

    def used_layers(self) -> list[str]:
        """The most general types that have annotations here and a feature to learn."""
        tags = {element.tag for element in self._root}
        usable = [layer for layer in self._schema.layers if self._schema.tasks(layer)]
        below = {member for layer in usable for member in self._schema.family(layer) if member != layer}
        return [
            layer
            for layer in usable
            if layer not in below and not tags.isdisjoint(map(xml.tag, self._schema.family(layer)))
        ]

    def used_types(self) -> list[str]:
        """The type of everything in the XMI, whether or not the type system has it."""
        names = (etree.QName(str(tag)) for tag in {element.tag for element in self._root.iterchildren("{*}*")})
        return sorted(xml.type_name(name.namespace or "", name.localname) for name in names)

    def unread_features(self, layer: str) -> list[str]:
        """Those that are set somewhere, and are not in `document`."""
        elements = list(self._root.iterchildren(*map(xml.tag, self._schema.family(layer))))
        unread = [feature for feature in self._schema.features(layer) if feature not in self._schema.tasks(layer)]
        return [name for name in unread if any(each.get(name, "") not in ("", "0", "0.0") for each in elements)]

    def _metadata(self, layer: str, feature: str) -> str | None:
        return next((element.get(feature) for element in self._root.iterchildren(xml.tag(layer))), None)

    @cached_property
    def _members(self) -> set[str]:
        views = self._root.iterchildren(xml.tag("uima.cas.View"))
        return set(" ".join(view.get("members", "") for view in views if view.get("sofa") == self._sofa).split())

    @cached_property
    def _by_id(self) -> dict[str | None, etree._Element]:
        return {element.get(xml.ID): element for element in self._root}

    def _all_bounds(self, layer: str, parent: etree._Element | None = None) -> list[Bounds]:
        elements = (self._root if parent is None else parent).iterchildren(xml.tag(layer))
        chosen = list(elements) if self._only_view else [each for each in elements if each.get("sofa") == self._sofa]
        return sorted([self._bounds(element, layer) for element in chosen])

    def _bounds(self, element: etree._Element, layer: str) -> Bounds:
        offsets = self._offsets
        try:
            begin, end = int(element.get("begin", 0)), int(element.get("end", 0))
            if 0 <= begin <= end <= offsets.units:
                return (begin, end) if offsets.same else (offsets.to_points(begin), offsets.to_points(end))
            fault = f"offsets that are reversed or outside the text of {offsets.units} UTF-16 units"
        except ValueError:
            fault = "an offset that is no number"
        raise InputError(f"A {short_name(layer)} has {fault}; correct the XMI.")

    def _annotation(self, element: etree._Element, layer: str) -> Annotation:
        if element in self._read:
            return self._read[element]
        values: dict[str, tuple[str, ...]] = {}
        links: dict[str, tuple[Link, ...]] = {}
        begin, end = self._bounds(element, layer)
        # Noted before its links are followed, since they may lead back to it.
        annotation = self._read[element] = Annotation(begin, end, values, None, links, layer)
        for feature, task in self._schema.tasks(layer).items():
            if task.kind == "link":
                links[feature] = tuple(self._links(element, feature, task.end_layers))
            elif found := self._values(element, feature, task.multi_valued):
                values[feature] = found
        if dkpro.ARC_SOURCE in element.attrib and (tasks := self._schema.tasks(layer)):
            end_layers = next(iter(tasks.values())).end_layers
            source, target = (self._end(element.get(side), end_layers) for side in (dkpro.ARC_SOURCE, dkpro.ARC_TARGET))
            if source and target:
                annotation = self._read[element] = Annotation(begin, end, values, (source, target), links, layer)
        return annotation

    def _values(self, element: etree._Element, feature: str, multi_valued: bool) -> tuple[str, ...]:
        value = element.get(feature)
        if not multi_valued:
            return (value,) if value else ()
        # UIMA writes an array inside its owner, or as a structure of its own if it may be shared.
        shared = self._by_id.get(value) if value else None
        items = element.iterchildren(feature) if shared is None else shared.iterchildren("elements")
        return tuple(item.text for item in items if item.text)

    def _links(self, element: etree._Element, feature: str, end_layers: tuple[str, ...]) -> Iterator[Link]:
        for link in self._referenced(element.get(feature, "")):
            inner = self._referenced(link.get("elements", "")) if link.tag == xml.tag("uima.cas.FSArray") else [link]
            for each in inner:
                if target := self._end(each.get("target"), end_layers):
                    yield Link(each.get("role"), target)

    def _referenced(self, ids: str) -> list[etree._Element]:
        return [self._by_id[id_] for id_ in ids.split() if id_ in self._by_id]

    def _end(self, id_: str | None, layers: tuple[str, ...]) -> Annotation | None:
        """None for an end that is unset, as in a slot that was never filled."""
        element = self._by_id.get(id_) if id_ else None
        if element in self._read:
            return self._read[element]
        for layer in layers:
            if element is not None and element.tag in [*map(xml.tag, self._schema.family(layer))]:
                return self._annotation(element, layer)
        return None


def _number(text: str) -> int | None:
    try:
        return max(-(2**63), min(int(text), 2**63 - 1))
    except ValueError:
        return None
