"""An annotated text as XMI."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import cache

from cassis import TypeSystem

from recommenders.document import Annotation, Document
from service.batch.annotator import Mark
from service.batch.texts import Origin, Text, joined
from service.cas.extending import ExtensibleXmi
from service.cas.schema import read_schema
from service.cas.writer import write_xmi
from typesystems.scheme import Layer
from typesystems.schemes import SCHEMES
from typesystems.uima import type_system

ORIGIN = "finnotate.Origin"


@cache
def batch_types(scheme: str) -> TypeSystem:
    """The scheme's types, and one that says where a row or sentence came from."""
    types = type_system(SCHEMES[scheme])
    types.create_type(ORIGIN, description="Where this stretch of text was taken from.")
    for name, description in (
        ("source", "The input file."),
        ("line", "The line on which its row starts."),
        ("offset", "Its offset in the whole text, in code points."),
        ("columns", "The row's other cells, as JSON."),
    ):
        types.create_feature(ORIGIN, name, "uima.cas.String", description=description)
    return types


def whole_xmi(text: Text, marks: Sequence[Mark], scheme: str) -> bytes:
    if text.xmi is None:
        origins = [_origin(0, len(text.document.text), text.origin)] if text.origin.line else []
        return _written(_with(text.document, marks), origins, scheme)
    xmi = ExtensibleXmi(text.xmi.content, read_schema(text.xmi.type_system))
    return xmi.extended(text.document, [mark.annotation for mark in marks])


def excerpt_xmi(sentences: Sequence[Text], marks: Sequence[Sequence[Mark]], scheme: str) -> bytes:
    document, places = joined(_with(text.document, own) for text, own in zip(sentences, marks, strict=True))
    layers = {
        layer.name: [_known(each, layer) for each in document.layers.get(layer.name, ())]
        for layer in SCHEMES[scheme].layers
    }
    origins = [_origin(*place, text.origin) for place, text in zip(places, sentences, strict=True)]
    return _written(replace(document, layers=layers), origins, scheme)


def _known(annotation: Annotation, layer: Layer) -> Annotation:
    """Without the features that an input's own type system adds to the layer."""
    values = {each.name: annotation.values[each.name] for each in layer.features if each.name in annotation.values}
    if annotation.ends and layer.joins:
        source, target = (_known(end, layer.joins) for end in annotation.ends)
        return replace(annotation, values=values, ends=(source, target))
    return replace(annotation, values=values)


def _with(document: Document, marks: Sequence[Mark]) -> Document:
    layers = {layer: list(annotations) for layer, annotations in document.layers.items()}
    for mark in marks:
        layers.setdefault(mark.annotation.layer, []).append(mark.annotation)
    return replace(document, layers=layers)


def _origin(begin: int, end: int, origin: Origin) -> Annotation:
    columns = origin.columns and json.dumps(origin.columns)
    values = {"source": origin.source, "line": origin.line, "offset": str(origin.begin), "columns": columns}
    return Annotation(begin, end, {name: (str(value),) for name, value in values.items() if value})


def _written(document: Document, origins: Sequence[Annotation], scheme: str) -> bytes:
    return write_xmi(replace(document, layers={**document.layers, ORIGIN: origins}), batch_types(scheme))
