"""What has been learned for the user and layer of a predict request, and what that request itself teaches.

Annotators get suggestions even when the disk is full or the database is damaged; /health and the call log say so.
"""

import threading
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from cachetools import LRUCache

from recommenders.base import Recommender
from recommenders.catalog import Catalog
from recommenders.document import Suggestion
from recommenders.learning.memory import Phrase, with_recalled
from recommenders.task import Task
from service.cas.reader import Xmi
from service.learning.database import StorageError
from service.learning.documents import Copy
from service.learning.intake import Intake
from service.learning.scopes import Scope, owner_of
from service.learning.serving import Serving
from service.learning.store import Store
from service.protocol import PredictRequest

_NO_TOPIC = 0  # Before a layer's first train call; no stored document has this key.
_NO_PROJECT = 0


@dataclass(frozen=True, slots=True)
class Asker:
    """Who asks for what: all that decides which model answers."""

    name: str
    task: Task
    project: int
    user: str | None


@dataclass(frozen=True, slots=True)
class Knowledge:
    recommender: Recommender
    own: Scope
    curated: Sequence[Scope] = ()  # Gold that was too little for a model.
    doubted: Collection[str] = ()
    problem: str | None = None  # Why this may not be all that was learned.


class Tutor:
    def __init__(self, store: Store, serving: Serving, intake: Intake, catalog: Catalog) -> None:
        self._store, self._serving, self._intake, self._catalog = store, serving, intake, catalog
        self._projects: LRUCache[tuple[int, str], int] = LRUCache(1_000)
        self._last_known: LRUCache[Asker, Knowledge] = LRUCache(48)
        self._lock = threading.Lock()

    def asker(self, name: str, task: Task, request: PredictRequest, xmi: Xmi) -> Asker:
        named = request.metadata.project_id, xmi.provenance.project_name or ""
        with self._lock:
            project = self._projects.get(named, _NO_PROJECT)
        with suppress(StorageError):
            project = self._store.scopes.project(*named)
        with self._lock:
            self._projects[named] = project
        return Asker(name, task, project, request.document.user_id)

    def knowledge(self, asker: Asker) -> Knowledge:
        try:
            knowledge = self._looked_up(asker)
        except StorageError as error:
            with self._lock:
                last = self._last_known.get(asker)
            untrained = Knowledge(self._catalog.get(asker.name, asker.task.feature), Scope(_NO_TOPIC, ""))
            return replace(last or untrained, problem=str(error))
        with self._lock:
            self._last_known[asker] = knowledge
        return knowledge

    def _looked_up(self, asker: Asker) -> Knowledge:
        store, task = self._store, asker.task
        topic = store.scopes.existing(asker.project, task)
        own = store.learner(topic or _NO_TOPIC, asker.user)
        base = self._serving.for_project(topic, task)
        best = self._serving.trained(own, task, base) or base
        curated = () if base else store.project_scopes(topic, store.scopes.shared(task))
        if best is None:
            return Knowledge(self._catalog.get(asker.name, task.feature), own, curated)
        return Knowledge(best.recommender, own, curated, best.manifest.doubted)

    def take_note(
        self, knowledge: Knowledge, user: str | None, copy: Copy, *, incremental: bool
    ) -> tuple[int | None, list[Phrase]]:
        """Return the key of our copy of the document, if we hold one, and the phrases that it has now."""
        store, key, held = self._store, knowledge.own.topic, None
        with suppress(StorageError):  # The next request for this document tries again.
            held = store.documents.held(Scope(key, owner_of(user)), copy)
            if held and incremental and held["content"] != copy.content and (topic := store.scopes.read(key)):
                self._intake.replace(topic, user, copy)
        return held and held["key"], copy.phrases

    def with_memory(
        self,
        knowledge: Knowledge,
        noted: tuple[int | None, list[Phrase]] | None,
        sentences: Sequence[str],
        answers: Sequence[Sequence[Suggestion]],
    ) -> Sequence[Sequence[Suggestion]]:
        analyzer, stacks = self._catalog.toolkit.analyzer, knowledge.recommender.stacks
        # The user's own comes last, and so has the last word.
        for scope in (*reversed(knowledge.curated), knowledge.own):
            with (
                suppress(StorageError),
                self._serving.memory(scope, noted if scope == knowledge.own else None) as memory,
            ):
                if memory:
                    answers = [
                        with_recalled(found, memory.recall(analyzer.sentence(text), knowledge.doubted), stacks=stacks)
                        for text, found in zip(sentences, answers, strict=True)
                    ]
        return answers
