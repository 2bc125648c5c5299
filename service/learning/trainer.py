"""Carry out a job: from stored documents or an export to a version in the store."""

import logging
import time
from collections.abc import Callable, Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

import torch

from recommenders.catalog import Catalog
from recommenders.document import Document
from recommenders.errors import FinnotateError
from recommenders.learning.course import Course, Outcome
from recommenders.learning.curated import train_curated
from recommenders.learning.fitting import Progress
from recommenders.learning.gate import Incumbent
from recommenders.learning.live import train_live
from recommenders.neural.checksums import seal
from recommenders.task import Task
from recommenders.toolkit import Toolkit
from service.exports.gold import Gold, read_gold
from service.faults import describe_fault
from service.inception import curations
from service.learning import files
from service.learning.documents import copy_of, digest
from service.learning.jobs import Job
from service.learning.scopes import PROJECT, Scope
from service.learning.serving import Serving, Trained
from service.learning.store import Store

log = logging.getLogger(__name__)


class Trainer:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._catalog = Catalog(Toolkit(store.settings))
        self._serving = Serving(store, self._catalog)
        self._encoders = self._serving.shelf.encoders
        self._threads = torch.get_num_threads()
        self._kinds: dict[str, Callable[[Job, Progress], None]] = {
            "live": self._live,
            "curated": self._curated,
            curations.KIND: self._fetched,
        }

    def run(self, job: Job, watch: Progress = lambda share: None) -> None:
        """The caller has the turn. Whatever goes wrong, the models in use stay as they are."""
        reported = 0.0

        def progress(share: float) -> None:
            nonlocal reported
            watch(share)
            if time.monotonic() > reported + 1:
                reported = time.monotonic()
                self._store.jobs.advance(job.id, share)

        try:
            self._catalog.toolkit.refresh_lexicons()
            self._kinds[job.kind](job, progress)
        except Exception as error:
            cause = str(error) if isinstance(error, FinnotateError) else describe_fault("Training", error)
            self._store.sweep()  # On a full disk, this makes room for the note.
            self._store.jobs.fail(job.id, cause)
        self._store.sweep()

    def _live(self, job: Job, _: Progress) -> None:
        store, scope = self._store, Scope(job.payload["topic"], job.payload["owner"])
        topic = store.scopes.read(scope.topic)
        if topic is None:
            store.jobs.finish(job.id, {"models": [], "reason": "The project was forgotten."})
            return
        # The id is read first: if a document is forgotten from here on, the model goes, and so does this result.
        model, task, name = store.models.id_of(scope), topic.task, topic.recommender or "learn"
        base = self._serving.for_project(topic.key, task)
        prior = base.recommender if base else self._catalog.get(name, task.feature)
        course = Course(task, prior, _incumbent(self._serving.trained(scope, task, base, probe=True)))
        encoder = base.recommender.model.encoder if base else store.settings.encoder
        torch.set_num_threads(1)  # A head this small gains nothing from more, and annotators need the others.
        outcome = train_live(list(store.documents.newest_first(scope)), course, encoder, self._encoders)
        folder = self._write(outcome, name)
        with store.database.transaction():
            tuned, below = (base.version.tuned, base.version.id) if base else (None, None)
            store.jobs.finish(job.id, {"models": [self._publish(model, task, outcome, folder, tuned, below)]})

    def _curated(self, job: Job, progress: Progress) -> None:
        paths = [Path(path) for path in job.payload["paths"]]
        self._learn_gold(job, read_gold(paths, unfinished=job.payload["unfinished"]), job.payload["project"], progress)

    def _fetched(self, job: Job, progress: Progress) -> None:
        gold = curations.fetch_gold(self._store, job)
        if isinstance(gold, str):
            self._store.jobs.finish(job.id, {"models": [], "reason": gold})
        else:
            self._learn_gold(job, gold, job.payload["project"], progress)

    def _learn_gold(self, job: Job, gold: Gold, project: int, progress: Progress) -> None:
        """`project` is our key for it."""
        store, tuned = self._store, self._store.models.new_folder()
        if not store.database.row("SELECT 1 FROM projects WHERE key = ?", project):
            raise FinnotateError("The project was forgotten while this job waited; send the export again.")
        topics = [store.scopes.topic(project, task) for task in gold.tasks]
        scopes = [Scope(topic.key, PROJECT) for topic in topics]
        models = [store.models.id_of(scope) for scope in scopes]
        names = [
            topic.recommender or self._catalog.likely_prior(topic.task, topic.task.labels(gold.documents))
            for topic in topics
        ]
        courses = [
            Course(
                topic.task,
                self._catalog.get(name, topic.task.feature),
                _incumbent(self._serving.for_project(topic.key, topic.task)),
            )
            for topic, name in zip(topics, names, strict=True)
        ]
        torch.set_num_threads(self._threads)
        outcomes = list(train_curated(gold.documents, courses, self._encoders, tuned, progress).values())
        folders = [self._write(outcome, name) for outcome, name in zip(outcomes, names, strict=True)]
        if any(folders):
            seal(tuned)
        with store.database.transaction():
            reports = []
            for task, scope, model, outcome, folder in zip(gold.tasks, scopes, models, outcomes, folders, strict=True):
                reports.append(self._publish(model, task, outcome, folder, tuned, None))
                self._remember(scope, task, gold.documents if not store.models.usable(scope) else ())
            used, skipped = [document.name for document in gold.documents], [asdict(each) for each in gold.skipped]
            store.jobs.finish(job.id, {"documents": used, "skipped": skipped, "models": reports})

    def _remember(self, scope: Scope, task: Task, documents: Sequence[Document]) -> None:
        """Gold that is too little for a model still feeds phrase memory, which needs no more than the phrases."""
        # Texts are shared by digest, so an empty one must not go under that of the real text.
        copies = [
            replace(copy, document=Document(text="", name=copy.document.name), text=digest(f"phrases {copy.text}"))
            for copy in (copy_of(each, task, None, None) for each in documents)
        ]
        self._store.documents.keep_only(
            scope, [self._store.documents.put(scope, copy) for copy in copies if copy.phrases]
        )

    def _write(self, outcome: Outcome, prior: str) -> Path | None:
        if outcome.model is None:
            return None
        manifest = files.Manifest(
            blueprint=outcome.model.blueprint,
            prior=prior,
            encoder=self._store.settings.encoder,
            seen=outcome.seen,
            doubted=outcome.doubted,
        )
        folder = self._store.models.new_folder()
        files.write_version(folder, manifest, outcome.model.head, outcome.probe)
        return folder

    def _publish(
        self, model: int, task: Task, outcome: Outcome, folder: Path | None, tuned: Path | None, base: int | None
    ) -> dict[str, Any]:
        models, verdict = self._store.models, outcome.verdict
        report = {"used": outcome.used, "scores": verdict.scores}
        version = folder and models.publish(model, folder, tuned, base, report)
        # Gold that is too little to judge by says nothing against a model from earlier gold.
        if verdict.winner == "prior" and (verdict.scores or tuned is None or base is not None):
            models.serve(model, None)
        pinned = version and models.is_pinned(model)
        return {
            "model": model,
            "layer": task.layer,
            "feature": task.feature,
            "version": version,
            "serves": bool(version and not pinned),
            "reason": verdict.reason + (" A rollback keeps another version in use." if pinned else ""),
            **report,
        }


def _incumbent(trained: Trained | None) -> Incumbent | None:
    return Incumbent(trained.recommender, trained.manifest.seen) if trained else None
