"""A ready project: a scheme with its guide and documents, wired to this service."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable
from itertools import chain

from recommenders.analysis.analyzer import Analyzer
from recommenders.document import Annotation, Bounds, Document
from service.cas.writer import with_segmentation, write_xmi
from service.inception.service_url import checked_service_url
from typesystems.guide import GUIDE_NAME, SAMPLE_NAME, guide_lessons
from typesystems.project import SourceDocument, project_zip
from typesystems.scheme import Lesson, Scheme
from typesystems.uima import type_system


def ready_project(
    scheme: Scheme,
    service_url: str,
    analyzer: Analyzer,
    documents: Iterable[SourceDocument] | None = None,
    untrained: Collection[str] = (),
) -> bytes:
    """The user's `documents` take the place of the sample."""
    service_url = checked_service_url(service_url)
    types = type_system(scheme)
    if documents is None:
        sample = with_segmentation(Document(text=scheme.sample), analyzer)
        documents = [SourceDocument(SAMPLE_NAME, write_xmi(sample, types))]
    everything = chain(documents, [SourceDocument(GUIDE_NAME, guide_xmi(scheme, analyzer), read_only=True)])
    return project_zip(scheme, service_url, everything, untrained)


def guide_xmi(scheme: Scheme, analyzer: Analyzer) -> bytes:
    return write_xmi(with_segmentation(guide_document(scheme), analyzer), type_system(scheme))


def guide_document(scheme: Scheme) -> Document:
    """Each lesson is one sentence, since the editor gives a sentence a row and a page ten rows."""
    text = ""
    rows: list[Bounds] = []
    layers: defaultdict[str, list[Annotation]] = defaultdict(list)
    for lesson in guide_lessons(scheme):
        rows.append((len(text), len(text) + len(lesson.text)))
        for layer, annotation in _annotations(lesson, len(text)):
            layers[layer].append(annotation)
        text += f"{lesson.text}\n"
    return Document(text=text, name=GUIDE_NAME, sentences=rows, layers=dict(layers))


def _annotations(lesson: Lesson, offset: int) -> list[tuple[str, Annotation]]:
    found: list[tuple[str, Annotation]] = []
    spans: dict[tuple[str, str | None], Annotation] = {}
    for mark in sorted(lesson.marks, key=lambda mark: mark.layer.joins is not None):
        values = {feature.name: (label,) for feature, label in zip(mark.layer.features, mark.labels, strict=False)}
        if joined := mark.layer.joins:
            source, target = spans[joined.name, mark.quote], spans[joined.name, mark.target]
            annotation = Annotation(target.begin, target.end, values, ends=(source, target))
        else:
            # The example ends its lesson, whose explanation may use the same words.
            *_, match = re.finditer(rf"(?<!\w){re.escape(mark.quote)}(?!\w)", lesson.text)
            annotation = Annotation(offset + match.start(), offset + match.end(), values)
            spans[mark.layer.name, mark.quote] = annotation
        found.append((mark.layer.name, annotation))
    return found
