"""Train a running service and score it, with the requests that INCEpTION would send."""

import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

from benchmarks.learning.material import ARC, SENTENCE_LABEL, SPAN
from benchmarks.learning.results import Result, gold_items
from recommenders.document import Annotation, Document
from tests.double import Layer, Project, layers_of
from tests.learning.corpus import finished
from typesystems.schemes import SCHEMES


class Client:
    def __init__(self, service: Any, project_id: int) -> None:
        self.service = service
        own = [
            Layer(SPAN, {"label": "string", "polarity": "string"}, stacking=True),
            Layer(ARC, joins=SPAN),
            Layer(SENTENCE_LABEL, {"label": "string", "labels": "array"}),
        ]
        # Characters, so that the corpora's own boundaries are compared rather than INCEpTION's tokens.
        layers = [*own, *(layer for scheme in SCHEMES.values() for layer in layers_of(scheme))]
        self.project = Project([replace(layer, anchoring="characters") for layer in layers], project_id=project_id)

    def text(self, document: Document) -> Any:
        text = self.project.add(document.text, sentences=document.sentences, tokens=[])
        made: dict[tuple[Any, ...], Any] = {}
        for layer, annotations in document.layers.items():
            for each in annotations:
                values = {name: list(own) if name == "labels" else own[0] for name, own in each.values.items()}
                if each.ends:
                    text.join(layer, *(made[end.begin, end.end, end.values["label"]] for end in each.ends), **values)
                else:
                    annotation = text.annotate(layer, (each.begin, each.end), **values)
                    made[each.begin, each.end, each.values.get("label")] = annotation
        return text

    def timed_job(self, send: Callable[[], Any]) -> tuple[float, list[dict[str, Any]]]:
        """Seconds until predictions use the outcome, and the job's report on each model."""
        start = time.perf_counter()
        job = finished(self.service, send(), seconds=3600, pause=0.5)
        if job["state"] != "done":
            raise SystemExit(f"{job['cause']}\n{self.service.log}")
        return time.perf_counter() - start, job["result"]["models"]

    def found(self, gold: Sequence[Document], name: str, layer: str, feature: str = "label") -> Result:
        return self._score(gold, (replace(each, layers={}) for each in gold), name, layer, feature)

    def on_given(self, gold: Sequence[Document], name: str, spans: str, layer: str, feature: str) -> Result:
        """Arcs between the gold spans, or a further feature of them."""

        def bare(document: Document) -> Document:
            given = [Annotation(a.begin, a.end, {"label": a.values["label"]}) for a in document.layers[spans]]
            return replace(document, layers={spans: given})

        return self._score(gold, map(bare, gold), name, layer, feature)

    def triplets(self, gold: Sequence[Document], spans: Result) -> Result:
        """Arcs after every suggested span was accepted."""
        accepted: list[list[Annotation]] = [[] for _ in gold]
        for number, begin, end, label in spans.found:
            accepted[number].append(Annotation(begin, end, {"label": (label,)}))
        shown = (replace(document, layers={SPAN: own}) for document, own in zip(gold, accepted, strict=True))
        return self._score(gold, shown, "learn", ARC, "label")

    def _score(
        self, gold: Sequence[Document], shown: Iterable[Document], name: str, layer: str, feature: str
    ) -> Result:
        found = {}
        for number, document in enumerate(shown):
            for each in self.text(document).ask(self.service, name, layer, feature):
                if each.explanation.startswith("Read "):
                    raise SystemExit("The time limit cut an answer short; run this on a quiet machine.")
                target = (each.target.begin, each.target.end) if each.target else ()
                found[number, each.begin, each.end, *target, each.label] = each.score
        return Result(gold_items(gold, layer, feature), found)
