"""A predict request's way: bytes, document, recommender, suggestions, fit to the layer, bytes."""

import logging
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from recommenders.base import ArcRecommender, Recommender
from recommenders.catalog import Catalog, wirings
from recommenders.document import Document, Span
from recommenders.errors import InputError, UnavailableError
from recommenders.task import Task
from service.cas.reader import Xmi
from service.cas.reply import write_reply
from service.cas.schema import read_schema
from service.prediction.fitting import fit
from service.prediction.novelty import new_arcs, new_spans
from service.prediction.pacing import Pacer
from service.prediction.questions import questions_for
from service.prediction.tagsets import in_project_labels
from service.protocol import PredictRequest
from service.readiness import Readiness
from service.settings import Settings
from typesystems.guide import GUIDE_NAME

log = logging.getLogger(__name__)


class Predictor:
    def __init__(self, catalog: Catalog, readiness: Readiness, settings: Settings) -> None:
        self._catalog = catalog
        self._readiness = readiness
        self._settings = settings
        self._pacer = Pacer(settings.time_limit)

    def predict(self, name: str, request: PredictRequest, arrival: float) -> str:
        """The reply's XMI. `arrival` is the request's time on the monotonic clock."""
        recommender = self._catalog.get(name, request.metadata.feature)
        schema = read_schema(request.type_system)
        task = schema.task(request.metadata.layer, request.metadata.feature)
        _check_kind(name, recommender, task)
        xmi = Xmi(request.document.xmi, schema)
        document = xmi.document(task.layers)
        if document.name == GUIDE_NAME:
            return write_reply(document.text, [], task, schema)

        self._readiness.wait(name, self._pacer.deadline(document.text, arrival))
        self._catalog.toolkit.refresh_lexicons()
        spans = task.spans(document)
        questions = questions_for(recommender, document, spans)
        answers = self._pacer.ask(document.text, questions, arrival, xmi.last_annotation)
        found = [
            suggestion.shifted(question.begin)
            for question, answer in zip(questions, answers, strict=True)
            for suggestion in answer or ()
        ]
        if None in answers:
            sizes = [question.end - question.begin for question in questions]
            read = sum(size for size, answer in zip(sizes, answers, strict=True) if answer is not None)
            found = _marked_partial(found, read / sum(sizes), request)
        ours = [*recommender.labels, *(label for wire in wirings(name) for label in wire.feature.labels)]
        suggestions, left_out = self._fitted(found, ours, task, document, spans, request)
        log.info(
            "%s: %d suggestions in %.2f s%s",
            name,
            len(suggestions),
            time.monotonic() - arrival,
            f"; {left_out.total()} left out, as the tagset lacks {', '.join(left_out)}" if left_out else "",
        )
        return write_reply(document.text, suggestions, task, schema)

    def _fitted(
        self,
        found: list[Any],
        ours: Sequence[str],
        task: Task,
        document: Document,
        spans: Sequence[Span],
        request: PredictRequest,
    ) -> tuple[Sequence[Any], Counter[str]]:
        arcs = task.arcs(document)
        found, left_out = in_project_labels(
            found,
            tags=request.tags,
            in_use={each.label for each in (spans if task.kind == "span" else arcs) if each.label},
            ours=ours,
            renamed=self._settings.label_map,
        )
        if task.kind != "span":
            return new_arcs(found, arcs, task), left_out
        anchoring, cross_sentence = request.metadata.anchoring_mode, request.metadata.cross_sentence
        found = fit(found, document, anchoring, cross_sentence=cross_sentence, existing={span.bounds for span in spans})
        return new_spans(found, spans, task), left_out


def _check_kind(name: str, recommender: Recommender, task: Task) -> None:
    offered = "arcs" if isinstance(recommender, ArcRecommender) else "spans"
    wanted = "spans" if task.kind == "span" else "arcs"
    if offered != wanted:
        raise InputError(
            f"The recommender {name!r} suggests {offered}, but {task.feature!r} of {task.layer!r} needs {wanted}; "
            "choose another layer in INCEpTION under Settings > Recommenders."
        )


def _marked_partial(found: list[Any], share: float, request: PredictRequest) -> list[Any]:
    notice = (
        f"Read {min(99, round(100 * share))}% of this document so far; "
        "the rest comes after the next annotation or the retrain button."
    )
    if not share or request.is_bulk:
        raise UnavailableError(notice)
    return [replace(suggestion, explanation=f"{notice} {suggestion.explanation}") for suggestion in found]
