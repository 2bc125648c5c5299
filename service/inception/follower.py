"""Follow annotators through the configured INCEpTION, in the pauses between their clicks."""

import logging
import re
import threading
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice

from cachetools import TTLCache

from recommenders.document import Document
from recommenders.errors import FinnotateError
from service.faults import describe_fault
from service.inception.account import configured_client
from service.inception.curations import queue_curations, were_not_fetched
from service.inception.lull import Lull
from service.inception.mirror import mirror, mirrored_topic
from service.inception.survey import Opening, Recollection, SpentError, Survey
from service.learning.documents import digest
from service.learning.store import Store
from service.prediction.pacing import Pacer
from service.prediction.predictor import Asked, Predictor

log = logging.getLogger(__name__)

_DOCUMENTS_AHEAD = 2
_SENTENCES_AT_ONCE = 3  # A click that arrives meanwhile shares the processor with no more than these.
_RESTING_SHARE = 0.2  # Of the time worked.
# Seconds between two surveys for one annotator: at least, after a failure, and while one document stays open.
_LEAST_SECONDS, _RETRY_SECONDS, _USUAL_SECONDS = 2, 60, 300


@dataclass(slots=True)
class _Visit:
    opening: Opening
    known: Recollection = field(default_factory=Recollection)
    recent: set[int] = field(default_factory=set)  # Documents that were open, and may have been finished since.
    due: bool = True
    surveyed: float = float("-inf")
    ahead: Sequence[Document] = ()
    stale: bool = False  # Whether the documents ahead need reading.
    retried: bool = False
    problem: str | None = None

    @property
    def seconds_to_wait(self) -> float:
        return self.surveyed + (_RETRY_SECONDS if self.problem else _LEAST_SECONDS) - time.monotonic()


class Follower:
    def __init__(self, store: Store, predictor: Predictor, pacer: Pacer, wake_trainer: Callable[[], None]) -> None:
        self.lull = Lull()
        self._store, self._predictor, self._pacer, self._wake_trainer = store, predictor, pacer, wake_trainer
        self._visits: TTLCache[tuple[int, str], _Visit] = TTLCache(64, ttl=1800)
        self._working = False
        self._changed = threading.Condition()

    def start(self) -> None:
        if self._store.settings.inception_url:
            self._predictor.watchers.append(self._note)
            threading.Thread(target=self._follow, name="follower", daemon=True).start()

    @property
    def backlog(self) -> int:
        with self._changed:
            waiting = [visit for visit in self._visits.values() if visit.stale or (visit.due and not visit.problem)]
            return len(waiting) + self._working

    def problems(self) -> list[str]:
        with self._changed:
            return list(dict.fromkeys(visit.problem for visit in self._visits.values() if visit.problem))

    def catch_up(self) -> None:
        """After training, since answers that were worked out ahead belong to the model before."""
        with self._changed:
            for visit in self._visits.values():
                visit.stale = bool(visit.ahead)
            self._changed.notify()

    def _note(self, asked: Asked) -> None:
        """The annotator waits for this."""
        asker, request, xmi = asked.asker, asked.request, asked.xmi
        id_, name = request.document.document_id, xmi.provenance.project_name
        if request.is_bulk or asker.user is None or id_ is None or name is None:
            return
        opening = Opening(
            project=asker.project,
            project_id=request.metadata.project_id,
            project_name=name,
            user=asker.user,
            document_id=id_,
            document_name=xmi.name,
            text=digest(xmi.text),
            schema=asked.schema,
            askers={asker: mirrored_topic(self._store, asker) if asked.incremental else None},
        )
        with self._changed:
            visit = self._visits.get((asker.project, asker.user)) or _Visit(opening)
            self._visits[asker.project, asker.user] = visit
            before = visit.opening
            visit.opening = replace(opening, askers=before.askers | opening.askers)
            visit.recent.add(id_)
            is_news = (before.document_id, before.text, before.askers) != (id_, opening.text, visit.opening.askers)
            visit.due |= is_news or time.monotonic() > visit.surveyed + _USUAL_SECONDS
            if visit.due:
                self._changed.notify()

    def _follow(self) -> None:
        while True:
            visit = self._next()
            self.lull.wait()  # By then every recommender has asked about the document.
            try:
                if visit.due and visit.seconds_to_wait <= 0:
                    self._survey(visit)
                self._read_ahead(visit)
            except Exception as error:
                cause = str(error) if isinstance(error, FinnotateError) else describe_fault("Following", error)
                # INCEpTION puts names in brackets, and /health needs no token.
                cause = re.sub(r"\[(?!Errno).*\]", "[...]", cause, flags=re.DOTALL)
                problem = (
                    f"Fetching the next or finished documents of project {visit.opening.project_id} failed. {cause}"
                )
                if problem != visit.problem:
                    log.warning("%s", problem)
                with self._changed:
                    visit.problem, visit.due, visit.known = problem, True, Recollection(work=visit.known.work)

    def _next(self) -> _Visit:
        with self._changed:
            self._working = False
            while True:
                visits = sorted(self._visits.values(), key=lambda visit: visit.surveyed)
                for visit in visits:
                    if visit.stale or (visit.due and visit.seconds_to_wait <= 0):
                        self._working = True
                        return visit
                self._changed.wait(min((visit.seconds_to_wait for visit in visits if visit.due), default=None))

    def _survey(self, visit: _Visit) -> None:
        with self._changed:
            opening, recent = visit.opening, visit.recent
            visit.due, visit.recent = False, {opening.document_id}
        for document_id in recent:
            visit.known.doubt(document_id)
        try:
            with configured_client(self._store.settings) as client:
                survey = Survey(client, opening, visit.known, self.lull)
                # INCEpTION may have been down when the webhook's job ran, and sends no event twice.
                if not visit.retried and were_not_fetched(self._store, opening.project):
                    visit.retried = True
                    queue_curations(self._store, opening.project, opening.project_id, opening.project_name)
                try:
                    visit.ahead = list(islice(survey.unopened(), _DOCUMENTS_AHEAD))
                    visit.stale = True
                    mirror(self._store, survey)
                except SpentError:
                    visit.due = True
        finally:
            visit.surveyed = time.monotonic()
            self._wake_trainer()
        if survey.failure:
            raise survey.failure
        visit.problem = None

    def _read_ahead(self, visit: _Visit) -> None:
        with self._changed:
            stale, visit.stale, opening = visit.stale, False, visit.opening
        for document in visit.ahead if stale else ():
            for asker in opening.askers:
                self.lull.wait()
                questions = self._predictor.needs(asker, document)
                for start in range(0, len(questions), _SENTENCES_AT_ONCE):
                    self.lull.wait()
                    if visit.opening.document_id != opening.document_id:
                        return  # The survey that is now due tells what lies ahead of that one.
                    started = time.monotonic()
                    # Under no text, so that this takes nothing from the document's time limit.
                    self._pacer.ask("", questions[start : start + _SENTENCES_AT_ONCE], started, lambda: 0)
                    time.sleep(_RESTING_SHARE * (time.monotonic() - started))
