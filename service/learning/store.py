"""Everything that users trained, in the data folder."""

import shutil
from contextlib import suppress
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from recommenders.errors import NotFoundError
from recommenders.neural.network import drop_prepared
from service.learning.database import Database
from service.learning.documents import Documents, digest
from service.learning.jobs import Jobs
from service.learning.models import Models
from service.learning.scopes import POOL, PROJECT, Scope, Scopes, Topic, owner_of
from service.settings import Settings

ARRIVING = "arriving-"
_FEWEST_LABELS = 6  # Below this no gate can pass, so no trainer is started.


class Store:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.database = Database(settings.data_dir.resolve())
        self.scopes = Scopes(self.database)
        self.documents = Documents(self.database)
        self.models = Models(self.database)
        self.jobs = Jobs(self.database)
        self.uploads = self.database.folder / "uploads"

    def learner(self, topic: int, user: str | None) -> Scope:
        """Whose model a user's work teaches."""
        return Scope(topic, POOL if self.settings.pool_annotators else owner_of(user))

    def project_scopes(self, topic: int | None, shared: int | None) -> list[Scope]:
        """A project's own curated model comes before the one for all projects."""
        return [Scope(key, PROJECT) for key in (topic, shared) if key]

    def refit(self, topic: Topic, scope: Scope) -> str:
        """Queue a fit if there is news since the last one, and return the job that answers for the present data."""
        subject = f"{scope.topic} {scope.owner}"
        with self.database.transaction():
            contents = self.documents.contents(scope)
            bases = self.project_scopes(topic.key, self.scopes.shared(topic.task))
            base = next((versions[0].id for each in bases if (versions := self.models.usable(each))), None)
            model, latest = self.models.id_of(scope), self.jobs.latest("live", subject)
            is_news = self.models.offer(model, digest(repr((base, sorted(contents.values())))))
            if latest and latest[1] != "failed" and not is_news:
                return latest[0]
            labels = sum(labelled for _, labelled in contents.values())
            if labels >= _FEWEST_LABELS or (latest and latest[1] == "running"):
                return self.jobs.queue("live", subject, {"topic": scope.topic, "owner": scope.owner})
            self.models.serve(model, None)
            reason = f"{labels} annotations are too few for a model; the untrained recommender and phrase memory serve."
            return self.jobs.settled("live", subject, {"models": [{"model": model, "serves": False, "reason": reason}]})

    def forget(self, project: int | None, user: str | None = None, document: str | None = None) -> dict[str, int]:
        """Remove a project, a user's work in it or one document, with every personal model that learned from that."""
        database = self.database
        topics = "topic IN (SELECT topics.key FROM topics JOIN projects ON project = projects.key WHERE id IS ?1)"
        owner = None if user is None else owner_of(user)
        chosen = f"{topics} AND (?2 IS NULL OR owner = ?2) AND (?3 IS NULL OR name = ?3)"
        with database.transaction():
            gone = database.rows(
                f"DELETE FROM documents WHERE {chosen} RETURNING topic, owner, id, text", project, owner, document
            )
            for row in gone:
                self.documents.note_forgotten(project, row["owner"], row["id"], row["text"])
            self.documents.drop_unused_texts({(row["text"],) for row in gone})
            touched = {Scope(row["topic"], each) for row in gone for each in (row["owner"], POOL) if each != PROJECT}
            if document is None:
                query = f"SELECT topic, owner FROM models WHERE {topics} AND (?2 IS NULL OR owner = ?2)"
                touched.update(Scope(*row) for row in database.rows(query, project, owner))
            query = "DELETE FROM models WHERE topic = ? AND owner = ? RETURNING id"
            unlearned = [scope for scope in touched if database.rows(query, scope.topic, scope.owner)]
            if not gone and not unlearned:
                raise NotFoundError("Nothing is held that matches; `finnotate models` lists projects and users.")
            if user is None and document is None:
                database.rows("DELETE FROM projects WHERE id IS ?", project)
            for scope in unlearned:
                if (topic := self.scopes.read(scope.topic)) and self.documents.contents(scope):
                    self.refit(topic, scope)
        self.sweep_if_idle()
        return {"documents": len({(row["owner"], row["text"]) for row in gone}), "models": len(unlearned)}

    def sweep_if_idle(self) -> None:
        """A job that is running sweeps when it ends."""
        with suppress(Timeout), self.jobs.turn().acquire(blocking=False):
            self.sweep()

    def door(self) -> BaseFileLock:
        """Held while an upload arrives."""
        return FileLock(self.database.folder / "upload.lock")

    def sweep_arrivals(self) -> None:
        """Remove the uploads that a process was receiving when it was killed."""
        if folders := list(self.database.folder.glob(f"{ARRIVING}*")):
            with suppress(Timeout), self.door().acquire(blocking=False):
                for folder in folders:
                    shutil.rmtree(folder, ignore_errors=True)

    def sweep(self) -> None:
        """Remove the files that nothing points to. The caller has the turn."""
        self.sweep_arrivals()
        for folder in self.models.unused_folders():
            drop_prepared(str(folder), self.settings)
            shutil.rmtree(folder, ignore_errors=True)
        with self.database.transaction():  # An upload is moved here and queued in one transaction.
            waiting = {job.payload.get("upload") for job in self.jobs.unfinished("curated")}
            spent: list[Path] = [folder for folder in self.uploads.glob("*") if folder.name not in waiting]
        for folder in spent:
            shutil.rmtree(folder, ignore_errors=True)
