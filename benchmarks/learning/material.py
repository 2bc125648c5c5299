"""The corpora as documents with layers, as a project would hold them."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from benchmarks.corpora import Record, bare_document, load
from benchmarks.crudeoil import as_document
from recommenders.document import Annotation, Document
from typesystems.opinion import NEGATION, NEGATION_SCOPE

SPAN, ARC, SENTENCE_LABEL = "custom.Span", "custom.Relation", "custom.Sentence"

Layers = dict[str, list[Annotation]]


def _span(span: Record, **values: str) -> Annotation:
    return Annotation(span["begin"], span["end"], {name: (value,) for name, value in values.items()})


def _whole(record: Record, **values: tuple[str, ...]) -> Annotation:
    return Annotation(record["sentences"][0][0], record["sentences"][-1][1], values)


def labelled_spans(record: Record) -> Layers:
    return {SPAN: [_span(span, label=span["label"]) for span in record["spans"]]}


def targets_with_polarity(record: Record) -> Layers:
    polarities = {relation["target"]: relation["label"] for relation in record["relations"]}
    return {SPAN: [_span(record["spans"][index], label=label) for index, label in polarities.items()]}


def triplets(record: Record) -> Layers:
    spans = [_span(span, label=span["layer"].upper()) for span in record["spans"]]
    ends = [((spans[each["source"]], spans[each["target"]]), each["label"]) for each in record["relations"]]
    return {
        SPAN: spans,
        ARC: [Annotation(pair[1].begin, pair[1].end, {"label": (label,)}, pair) for pair, label in ends],
    }


def aspects(record: Record) -> Layers:
    categories = tuple(dict.fromkeys(each["category"] for each in record["labels"].get("categories", ())))
    return {
        SPAN: [_span(span, label="aspect", polarity=span["label"]) for span in record["spans"]],
        SENTENCE_LABEL: [_whole(record, labels=categories)] if categories else [],
    }


def sentiment(record: Record) -> Layers:
    return {SENTENCE_LABEL: [_whole(record, label=(record["labels"]["sentiment"],))]}


def negation(record: Record) -> Layers:
    """Whole-word cues, and scopes with those that overlap merged, since the shipped layers take no other."""
    cues = [span for span in record["spans"] if span["layer"] == "cue" and not span["features"].get("affix")]
    scopes: list[Annotation] = []
    for span in sorted((span for span in record["spans"] if span["layer"] == "scope"), key=lambda span: span["begin"]):
        if scopes and span["begin"] < scopes[-1].end:
            scopes[-1] = replace(scopes[-1], end=max(span["end"], scopes[-1].end))
        else:
            scopes.append(_span(span, label="negated"))
    return {NEGATION.name: [_span(cue, label="negation") for cue in cues], NEGATION_SCOPE.name: scopes}


def events(record: Record) -> Layers:
    return {layer: list(annotations) for layer, annotations in as_document(record).layers.items()}


def documents(corpus: str, split: str, layers: Callable[[Record], Layers]) -> list[Document]:
    return [replace(bare_document(record), layers=layers(record)) for record in load(corpus, split)]


def bundled(parts: Sequence[Document], size: int) -> list[Document]:
    """Corpora of single sentences become documents of `size`, a paragraph each."""
    if any(len(part.sentences) > 8 for part in parts):
        return list(parts)
    return [joined(parts[start : start + size]) for start in range(0, len(parts), size)]


def joined(parts: Sequence[Document]) -> Document:
    def moved(annotation: Annotation, by: int) -> Annotation:
        ends = annotation.ends and (moved(annotation.ends[0], by), moved(annotation.ends[1], by))
        return replace(annotation, begin=annotation.begin + by, end=annotation.end + by, ends=ends)

    text, sentences = "", []
    layers: Layers = defaultdict(list)
    for part in parts:
        sentences += [(begin + len(text), end + len(text)) for begin, end in part.sentences]
        for layer, annotations in part.layers.items():
            layers[layer] += [moved(annotation, len(text)) for annotation in annotations]
        text += f"{part.text}\n\n"
    return Document(text=text, sentences=sentences, layers=dict(layers))
