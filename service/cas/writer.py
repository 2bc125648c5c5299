"""Whole documents as XMI, for INCEpTION to import."""

from bisect import bisect_right
from collections.abc import Callable
from dataclasses import replace
from itertools import groupby
from typing import Any, Protocol

from cassis import Cas, TypeSystem

from recommenders.analysis.segmentation import segment
from recommenders.analysis.sentence import Sentence
from recommenders.document import Annotation, Bounds, Document
from service.cas import xml
from typesystems.dkpro import ARC_SOURCE, ARC_TARGET, SENTENCE, TOKEN


class Sentences(Protocol):
    def sentence(self, text: str, /) -> Sentence: ...


def with_segmentation(document: Document, analyzer: Sentences) -> Document:
    """Add our sentences and tokens, which INCEpTION keeps on import, where the document came without."""
    if document.sentences and document.tokens:
        return document
    if document.tokens:
        return replace(document, sentences=_sentences_over_tokens(document))
    text = xml.safe(document.text)
    sentences: list[Bounds] = []
    tokens: list[Bounds] = []
    for begin, end in document.sentences or segment(document):
        if words := analyzer.sentence(text[begin:end]).words:
            sentences.append((begin + words[0].begin, begin + words[-1].end))
            tokens.extend((begin + word.begin, begin + word.end) for word in words)
    return replace(document, sentences=document.sentences or sentences, tokens=tokens)


def _sentences_over_tokens(document: Document) -> list[Bounds]:
    ends = [end for _, end in segment(document)]
    groups = (list(group) for _, group in groupby(document.tokens, lambda token: bisect_right(ends, token[0])))
    return [(group[0][0], group[-1][1]) for group in groups]


def write_xmi(document: Document, types: TypeSystem) -> bytes:
    """The text, sentences, tokens and layers. The ends of relations and links must be among the layers' annotations."""
    cas = Cas(types, sofa_string=xml.safe(document.text), sofa_mime="text")
    # These go first: INCEpTION loses suggested arcs in a document whose annotations have the lowest ids.
    for name, all_bounds in ((SENTENCE, document.sentences), (TOKEN, document.tokens)):
        segment_type = types.get_type(name)
        cas.add_all(segment_type(begin=begin, end=end) for begin, end in all_bounds)

    written = [
        (annotation, _structure(annotation, types.get_type(name), types))
        for name, annotations in document.layers.items()
        for annotation in annotations
    ]
    cas.add_all(structure for _, structure in written)
    _connect(written, types)
    xmi: str = cas.to_xmi()
    return xmi.encode()


def _structure(annotation: Annotation, layer: Any, types: TypeSystem) -> Any:
    structure = layer(begin=annotation.begin, end=annotation.end)
    for name, values in annotation.values.items():
        texts = [xml.safe(value) for value in values]
        range_type = _feature(layer, name).rangeType
        if types.is_primitive_array(range_type):
            structure[name] = range_type(elements=texts)
        elif texts:
            [structure[name]] = texts
    return structure


def _connect(written: list[tuple[Annotation, Any]], types: TypeSystem) -> None:
    find = _finder(written, types)
    for annotation, structure in written:
        if annotation.ends:
            for name, end in zip((ARC_SOURCE, ARC_TARGET), annotation.ends, strict=True):
                structure[name] = find(end, _feature(structure.type, name).rangeType)
        for name, links in annotation.links.items():
            feature = _feature(structure.type, name)
            link_type = types.get_type(feature.elementType.name)
            target_type = _feature(link_type, "target").rangeType
            structure[name] = feature.rangeType(
                elements=[
                    link_type(role=link.role and xml.safe(link.role), target=find(link.target, target_type))
                    for link in links
                ]
            )


def _finder(written: list[tuple[Annotation, Any]], types: TypeSystem) -> Callable[[Annotation, Any], Any]:
    by_bounds: dict[Bounds, list[tuple[Annotation, Any]]] = {}
    for annotation, structure in written:
        by_bounds.setdefault((annotation.begin, annotation.end), []).append((annotation, structure))

    def find(wanted: Annotation, layer: Any) -> Any:
        """The very annotation if it was written, since equal ones may be stacked, and otherwise its equal."""
        equals = [
            (annotation, structure)
            for annotation, structure in by_bounds.get((wanted.begin, wanted.end), ())
            if annotation.values == wanted.values and types.subsumes(layer, structure.type)
        ]
        if not equals:
            raise ValueError(f"An arc ends at {wanted.begin}-{wanted.end}, where {layer.name} has no such annotation.")
        return next((structure for annotation, structure in equals if annotation is wanted), equals[0][1])

    return find


def _feature(layer: Any, name: str) -> Any:
    feature = layer.get_feature(name)
    if feature is None:
        raise ValueError(f"{layer.name} has no feature {name!r}.")
    return feature
