"""Keep our copies of an annotator's documents true to INCEpTION, where `/incremental` train calls cannot."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from service.inception.client import FINISHED, RemoteDocument
from service.inception.survey import Survey
from service.learning.database import StorageError
from service.learning.documents import copy_of
from service.learning.scopes import Scope, Topic, owner_of
from service.learning.store import Store
from service.prediction.tutor import Asker
from typesystems.guide import SAMPLE_NAME


def mirrored_topic(store: Store, asker: Asker) -> Topic | None:
    """None for a layer that has had no train call: it may be pre-annotated, and would learn from its own output."""
    topic = None
    with suppress(StorageError):  # The annotator is waiting for suggestions, which need no database.
        key = store.scopes.existing(asker.project, asker.task)
        topic = store.scopes.read(key) if key else None
    return topic if topic and topic.recommender else None


def mirror(store: Store, survey: Survey) -> None:
    """Set aside what was deleted, and fetch what was finished. Each queues the fits that it calls for."""
    opening = survey.opening
    if opening.document_name == SAMPLE_NAME:
        return  # Every installation has it, so it does not show that this INCEpTION is the caller.
    topics = list(dict.fromkeys(filter(None, opening.askers.values())))
    if not topics:
        return
    names = {document.id: document.name for document in survey.listed}
    with store.database.transaction():
        for topic in topics:
            scope = store.learner(topic.key, opening.user)
            if store.documents.set_aside(scope, names, survey.started):
                store.refit(topic, scope)
    for document in survey.others:
        with survey.passing_over_failure():
            _fetch_if_finished(store, survey, document, topics)


def _fetch_if_finished(store: Store, survey: Survey, document: RemoteDocument, topics: Sequence[Topic]) -> None:
    """Also one that we hold, since a last click before finishing may have reached no train call."""
    work, owner = survey.work(document), owner_of(survey.opening.user)
    if work is None or work.state != FINISHED:
        return
    version = f"{document.id} {document.name} {work.timestamp}"
    topics = [topic for topic in topics if not store.documents.is_fetched(Scope(topic.key, owner), version)]
    if not topics:
        return
    xmi = survey.annotations(document)
    for topic in topics:
        scope, task = Scope(topic.key, owner), topic.task
        copy = copy_of(replace(xmi.document(task.layers, tokens=False), name=document.name), task, document.id, None)
        with store.database.transaction():
            if store.scopes.read(topic.key) is None:
                continue  # Forgotten meanwhile.
            store.documents.note_fetched(scope, version)
            held = store.documents.held(scope, copy)
            is_news = held["content"] != copy.content if held else copy.labelled
            if is_news and not store.documents.is_forgotten(survey.opening.project_id, owner, copy):
                # An export has no time of change. The one held keeps a late call from bringing back an older copy.
                changed = held["changed"] + 1 if held and held["changed"] is not None else None
                store.documents.put(scope, replace(copy, changed=changed))
                store.refit(topic, store.learner(topic.key, survey.opening.user))
