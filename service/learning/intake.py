"""Take in the documents that train and predict calls bring. The annotator waits for this, so nothing is fitted here."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterable

from cachetools import LRUCache

from recommenders.errors import InputError
from recommenders.task import Task
from service.cas.reader import Xmi
from service.cas.schema import Schema
from service.cas.sent import SentXmi
from service.learning.documents import Copy, copy_of, digest
from service.learning.scopes import Scope, Topic, owner_of
from service.learning.store import Store
from service.protocol import SentDocument
from typesystems.guide import GUIDE_NAME

_NOTHING = {"reason": "The call held no opened document with a label on this layer, so nothing changed."}


def is_evidence(xmi: Xmi) -> bool:
    """Annotations in a document that the user has not opened were imported, and are not that user's word."""
    return xmi.provenance.opened and xmi.name != GUIDE_NAME


class Intake:
    def __init__(self, store: Store, wake_trainer: Callable[[], None]) -> None:
        self._store = store
        self._wake_trainer = wake_trainer
        # By the digest of an XMI: its project's name, and whether it is evidence. It spares parsing it again.
        self._known: LRUCache[str, tuple[str, bool]] = LRUCache(100_000)
        self._lock = threading.Lock()

    def train(
        self,
        name: str,
        project: int,
        documents: Iterable[SentDocument],
        schema: Schema,
        task: Task,
        *,
        incremental: bool,
    ) -> str:
        """Return the job. Under the plain URL the call is the user's whole list; otherwise it removes nothing.

        A document that cannot be read fails the call, but only after the others are taken in: INCEpTION sends it again
        with every click, and it must not end the user's learning.
        """
        store = self._store
        topic: Topic | None = None
        held: dict[str | None, dict[str, tuple[int, int]]] = {}
        unchanged: dict[str | None, list[tuple[int, int]]] = defaultdict(list)
        changed: dict[str | None, list[Copy]] = defaultdict(list)

        def take(sent: SentDocument) -> None:
            nonlocal topic
            key, xmi = digest(sent.xmi), None
            with self._lock:
                known = self._known.get(key)
            if known is None:
                xmi = SentXmi(sent.xmi, schema, task)
                known = xmi.provenance.project_name or "", is_evidence(xmi)
                with self._lock:
                    self._known[key] = known
            topic = topic or store.scopes.topic(store.scopes.project(project, known[0]), task, name)
            if not known[1]:
                return
            if sent.user_id not in held:
                held[sent.user_id] = store.documents.sent(Scope(topic.key, owner_of(sent.user_id)))
            key = f"{sent.document_id} {key}"
            if key in held[sent.user_id]:
                unchanged[sent.user_id].append(held[sent.user_id][key])
            else:
                xmi = xmi or SentXmi(sent.xmi, schema, task)
                document = xmi.document(task.layers, tokens=False)
                changed[sent.user_id].append(copy_of(document, task, sent.document_id, xmi.provenance.changed, key))

        refusals, job = [], None
        for sent in documents:
            try:
                take(sent)
            except InputError as error:
                refusals.append(f"Document {sent.document_id} was not learned from: {error}")
        with store.database.transaction():
            for user in held:
                assert topic
                labels = sum(copy.labelled for copy in changed[user]) + sum(count for _, count in unchanged[user])
                if labels or incremental:
                    scope = Scope(topic.key, owner_of(user))
                    keys = [store.documents.put(scope, copy) for copy in changed[user]]
                    if not incremental and not refusals:
                        store.documents.keep_only(scope, [*keys, *(key for key, _ in unchanged[user])])
                    job = store.refit(topic, store.learner(topic.key, user))
            if job is None:
                latest = store.jobs.latest("live", "nothing")
                job = latest[0] if latest else store.jobs.settled("live", "nothing", {"models": [], **_NOTHING})
        self._wake_trainer()
        if refusals:
            raise InputError(
                refusals[0] if len(refusals) == 1 else f"{refusals[0]} ({len(refusals) - 1} more like it.)"
            )
        return job

    def replace(self, topic: Topic, user: str | None, copy: Copy) -> None:
        """Train calls leave out a document once its last annotation is deleted, so only a predict call tells that."""
        with self._store.database.transaction():
            self._store.documents.put(Scope(topic.key, owner_of(user)), copy)
            self._store.refit(topic, self._store.learner(topic.key, user))
        self._wake_trainer()
