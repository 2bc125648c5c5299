"""An annotated text as one line of JSON."""

import json
import re
from collections.abc import Sequence
from typing import Any

from recommenders.analysis.language import NOT_ENGLISH, is_foreign
from recommenders.document import Annotation
from service.batch.annotator import Mark
from service.batch.texts import Text
from typesystems.scheme import Layer, Scheme, short_name

# Half an emoji, which UTF-8 cannot hold, and what some readers take for a line end.
_ESCAPED = re.compile("[\ud800-\udfff\x85\u2028\u2029]")


def json_line(text: Text, marks: Sequence[Mark], scheme: Scheme) -> str:
    document, origin = text.document, text.origin
    layers = {layer.name: layer for layer in scheme.layers}
    everything = [*(Mark(each) for layer in layers for each in document.layers.get(layer, ())), *marks]
    everything.sort(key=lambda mark: (mark.annotation.begin, -mark.annotation.end))
    spans = [mark for mark in everything if not layers[mark.annotation.layer].joins]
    # Equal spans may be stacked, so an end is looked up as itself first.
    ids: dict[Any, int] = {_value(mark.annotation): number for number, mark in enumerate(spans)}
    ids |= {id(mark.annotation): number for number, mark in enumerate(spans)}

    def span(number: int, mark: Mark) -> dict[str, Any]:
        begin, end = mark.annotation.begin, mark.annotation.end
        place = {"begin": begin, "end": end, "text": document.text[begin:end]}
        return {"id": number, "layer": short_name(mark.annotation.layer)} | place | _labels(mark, layers)

    def arc(mark: Mark, ends: tuple[Annotation, Annotation]) -> dict[str, Any]:
        source, target = (ids.get(id(end), ids.get(_value(end))) for end in ends)
        return {"layer": short_name(mark.annotation.layer), "source": source, "target": target} | _labels(mark, layers)

    record = {
        "source": origin.source,
        "line": origin.line,
        "begin": origin.begin,
        "end": origin.begin + len(document.text),
        "text": document.text,
        "columns": origin.columns,
        "sentences": document.sentences or text.sentences(),
        "spans": [span(number, mark) for number, mark in enumerate(spans)],
        "arcs": [arc(mark, mark.annotation.ends) for mark in everything if mark.annotation.ends],
    }
    if is_foreign(document.text):
        record["warning"] = NOT_ENGLISH
    return _ESCAPED.sub(lambda match: f"\\u{ord(match[0]):04x}", json.dumps(record, ensure_ascii=False)) + "\n"


def _labels(mark: Mark, layers: dict[str, Layer]) -> dict[str, Any]:
    def verdict(feature: str) -> dict[str, Any]:
        evidence = mark.evidence.get(feature)
        return {
            "label": next(iter(mark.annotation.values.get(feature, ())), None),
            "score": evidence and round(float(evidence.score), 3),
            "reason": evidence and evidence.explanation,
        }

    first = layers[mark.annotation.layer].feature.name
    further = {feature: verdict(feature) for feature in mark.annotation.values if feature != first}
    return verdict(first) | ({"features": further} if further else {})


def _value(annotation: Annotation) -> Any:
    return annotation.layer, annotation.begin, annotation.end, *annotation.values.items()
