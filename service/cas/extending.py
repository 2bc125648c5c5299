"""Add annotations to someone's XMI. Working on its own tree keeps all that we don't know: views, layout, metadata."""

from collections.abc import Sequence
from itertools import count

from lxml import etree

from recommenders.document import Annotation, Bounds, Document
from service.cas import xml
from service.cas.reader import Xmi
from typesystems.dkpro import ARC_SOURCE, ARC_TARGET, SENTENCE, TOKEN


class ExtensibleXmi(Xmi):
    def undeclared_types(self) -> list[str]:
        """The names of annotations that the type system does not describe."""
        known = {xml.tag(layer) for layer in self._schema.layers}
        tags = {each.tag for each in self._root.iterchildren("*") if "sofa" in each.attrib and "end" in each.attrib}
        return sorted(str(tag).rpartition("}")[2] for tag in tags - known)

    def extended(self, document: Document, additions: Sequence[Annotation]) -> bytes:
        """With the additions, and with the document's sentences or tokens if the XMI has none.

        `document` was read from the same bytes. An arc ends at its annotations, or at earlier additions.
        """
        self._ids = count(1 + max(int(id_) for id_ in self._by_id if id_ and id_.isdecimal()))
        self._added: list[str] = []
        self._view = self._own_view()
        ids = {
            id(annotation): element.get(xml.ID, "")
            for layer, annotations in document.layers.items()
            for annotation, element in zip(annotations, self._elements(layer), strict=True)
        }
        for layer, units in ((SENTENCE, document.sentences), (TOKEN, document.tokens)):
            for bounds in () if self._all_bounds(layer) else units:
                self._add(layer, bounds, {})
        for new in additions:
            features = {name: xml.safe(value) for name, (value,) in new.values.items()}
            if new.ends:
                features |= {ARC_SOURCE: ids[id(new.ends[0])], ARC_TARGET: ids[id(new.ends[1])]}
            ids[id(new)] = self._add(new.layer, (new.begin, new.end), features)
        self._view.set("members", " ".join([*self._view.get("members", "").split(), *self._added]))
        return etree.tostring(self._root, encoding="UTF-8", xml_declaration=True)

    def _elements(self, layer: str) -> list[etree._Element]:
        annotations = self.annotations(layer)
        element_of = {id(annotation): element for element, annotation in self._read.items()}
        return [element_of[id(annotation)] for annotation in annotations]

    def _own_view(self) -> etree._Element:
        views = [view for view in self._root.iterchildren(xml.tag("uima.cas.View")) if view.get("sofa") == self._sofa]
        return views[0] if views else etree.SubElement(self._root, xml.tag("uima.cas.View"), sofa=self._sofa or "")

    def _add(self, layer: str, bounds: Bounds, features: dict[str, str]) -> str:
        id_ = str(next(self._ids))
        begin, end = (str(self._offsets.to_units(offset)) for offset in bounds)
        attributes = {xml.ID: id_, "sofa": self._sofa or "", "begin": begin, "end": end} | features
        self._view.addprevious(etree.SubElement(self._root, xml.tag(layer), attributes))
        self._added.append(id_)
        return id_
