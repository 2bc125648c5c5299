"""A predict request's way: bytes, document, recommender, suggestions, fit to the layer, bytes."""

import threading
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from cachetools import TTLCache

from recommenders.analysis.language import NOT_ENGLISH, is_foreign
from recommenders.analysis.segmentation import LONGEST_PASSAGE
from recommenders.base import Recommender
from recommenders.catalog import Catalog, wirings
from recommenders.document import Document
from recommenders.errors import UnavailableError
from recommenders.learning.learned import Learned
from service.calls import Call
from service.cas.reader import Xmi
from service.cas.reply import write_reply
from service.cas.schema import Schema, read_schema
from service.cas.sent import SentXmi
from service.learning.documents import Copy, copy_of
from service.learning.intake import is_evidence
from service.learning.scopes import Scope
from service.learning.shelf import Shelf
from service.prediction.fitting import fit
from service.prediction.novelty import new_arcs, new_spans
from service.prediction.pacing import Pacer, Question
from service.prediction.questions import groundwork_for, questions_for
from service.prediction.tagsets import in_project_labels
from service.prediction.tutor import Asker, Tutor
from service.protocol import PredictRequest
from service.readiness import Readiness
from typesystems.guide import GUIDE_NAME

_OPEN_CHARACTERS = 40_000_000
_ENCODED_AHEAD = 400_000  # Characters, which take about half of the cache of encoder states.


@dataclass(frozen=True, slots=True)
class Asked:
    asker: Asker
    request: PredictRequest
    xmi: Xmi
    schema: Schema
    incremental: bool


@dataclass(slots=True)
class _Opened:
    document: Document
    revision: Hashable  # Of the recommender that last answered it, or is about to.

    def weight(self) -> int:
        return min(len(self.document.text) + 100_000, _OPEN_CHARACTERS)


class Predictor:
    def __init__(self, catalog: Catalog, readiness: Readiness, tutor: Tutor, pacer: Pacer) -> None:
        self._catalog, self._readiness, self._tutor, self._pacer = catalog, readiness, tutor, pacer
        self._open: TTLCache[Asker, _Opened] = TTLCache(_OPEN_CHARACTERS, 1800, getsizeof=_Opened.weight)
        self._lock = threading.Lock()
        self.watchers: list[Callable[[Asked], None]] = []  # Told of each request while the annotator waits.

    def predict(self, call: Call, request: PredictRequest, *, incremental: bool) -> str:
        """Return the reply's XMI, and note on `call` what happened."""
        name, schema = call.recommender, read_schema(request.type_system)
        task = schema.task(request.metadata.layer, request.metadata.feature)
        self._catalog.check_suits(name, task)
        xmi = SentXmi(request.document.xmi, schema, task)
        document = xmi.document(task.layers)
        call.document, suggestions = document.name, []
        if document.name == GUIDE_NAME:
            call.notes.append("The guide gets no suggestions.")
        else:
            if name != "learn" and is_foreign(document.text):
                call.notes.append(f"{NOT_ENGLISH} Use 'learn', with a multilingual FINNOTATE_ENCODER.")
            self._readiness.wait(name, self._pacer.deadline(document.text, call.arrival))
            self._catalog.toolkit.refresh_lexicons()
            asked = Asked(self._tutor.asker(name, task, request, xmi), request, xmi, schema, incremental)
            for watcher in self.watchers:
                watcher(asked)
            suggestions = self._suggest(call, asked, document)
        call.suggestions = len(suggestions)
        return write_reply(document.text, suggestions, task, schema)

    def needs(self, asker: Asker, document: Document) -> list[Question]:
        """What a request for this document will have to work out."""
        recommender = self._tutor.knowledge(asker).recommender
        return questions_for(recommender, asker.task, document, asker.task.spans(document))

    def expect_model(self, scope: Scope, shelf: Shelf) -> None:
        """Before a fit: encode the open document meanwhile, or the click after a first model would wait for that."""
        for asker, opened in self._open_documents():
            knowledge = self._tutor.knowledge(asker)
            is_first = knowledge.own == scope and not isinstance(knowledge.recommender, Learned)
            if is_first and len(opened.document.text) <= _ENCODED_AHEAD:
                self._pacer.later(groundwork_for(shelf.encoders, opened.document))

    def catch_up(self) -> None:
        """After training: answer the open documents with their new models before the next click asks for that."""
        for asker, opened in self._open_documents():
            revision = self._tutor.knowledge(asker).recommender.revision
            if revision != opened.revision:
                self._pacer.later(self.needs(asker, opened.document))
                opened.revision = revision

    def _open_documents(self) -> list[tuple[Asker, _Opened]]:
        with self._lock:
            return list(self._open.items())

    def _suggest(self, call: Call, asked: Asked, document: Document) -> list[Any]:
        asker, task, request, xmi = asked.asker, asked.asker.task, asked.request, asked.xmi
        copy = copy_of(document, task, request.document.document_id, xmi.provenance.changed)
        knowledge, noted = self._tutor.knowledge(asker), None
        if is_evidence(xmi):
            noted = self._tutor.take_note(knowledge, asker.user, copy, incremental=asked.incremental)
        if knowledge.problem and request.is_bulk:
            raise UnavailableError(knowledge.problem)
        if knowledge.problem:
            call.notes.append(f"What was learned may be missing. {knowledge.problem}")
        recommender, spans = knowledge.recommender, copy.spans
        if unread := sum(span.end - span.begin > LONGEST_PASSAGE for span in spans):
            call.notes.append(f"{unread} annotations of over {LONGEST_PASSAGE:,} characters get no label or arc.")
        with self._lock:
            self._open[asker] = _Opened(replace(document, tokens=()), recommender.revision)

        questions = questions_for(recommender, task, document, spans)
        answers = self._pacer.ask(document.text, questions, call.arrival, xmi.last_annotation)
        ready = [question for question, answer in zip(questions, answers, strict=True) if answer is not None]
        by_sentence: Sequence[Sequence[Any]] = [answer for answer in answers if answer is not None]
        if self._catalog.remembers(asker.name, task) and request.metadata.anchoring_mode != "sentences":
            sentences = [document.text[question.begin : question.end] for question in ready]
            by_sentence = self._tutor.with_memory(knowledge, noted, sentences, by_sentence)
        found = [each.shifted(at.begin) for at, answer in zip(ready, by_sentence, strict=True) for each in answer]
        if len(ready) < len(questions):
            read, total = (sum(question.end - question.begin for question in each) for each in (ready, questions))
            found = _marked_partial(found, read / max(1, total), request, call)
        if task.kind != "span" and not questions:
            call.notes.append("No sentence has two spans yet, and an arc needs both its ends.")
        return self._fitted(found, recommender, asked, copy, call)

    def _fitted(self, found: list[Any], recommender: Recommender, asked: Asked, copy: Copy, call: Call) -> list[Any]:
        task, request, document, spans, arcs = asked.asker.task, asked.request, copy.document, copy.spans, copy.arcs
        wired = [label for wire in wirings(call.recommender) for label in wire.feature.labels]
        found, outside = in_project_labels(
            found,
            tags=request.tags,
            in_use={each.label for each in (spans if task.kind == "span" else arcs) if each.label},
            ours=[*recommender.labels, *wired],
            renamed=self._catalog.toolkit.options.label_map,
        )
        call.left_out.update({f"the tagset lacks {label}": count for label, count in outside.items()})
        new: list[Any]
        if task.kind == "span":
            anchoring, crossing = request.metadata.anchoring_mode, request.metadata.cross_sentence
            found = fit(found, document, anchoring, cross_sentence=crossing, existing={span.bounds for span in spans})
            new = new_spans(found, spans, task, stacks=recommender.stacks)
        else:
            new = new_arcs(found, arcs, task, stacks=recommender.stacks)
        call.left_out += Counter({"already annotated or suggested": len(found) - len(new)})
        return new


def _marked_partial(found: list[Any], share: float, request: PredictRequest, call: Call) -> list[Any]:
    notice = (
        f"Read {min(99, round(100 * share))}% of this document so far; "
        "the rest comes after the next annotation or the retrain button."
    )
    if not share or request.is_bulk:
        raise UnavailableError(notice)
    call.notes.append(f"The time limit was reached. {notice}")
    return [replace(suggestion, explanation=f"{notice} {suggestion.explanation}") for suggestion in found]
