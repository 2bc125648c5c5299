"""The queue of training jobs. It is in the database, so an accepted job outlives the process."""

import json
import secrets
import time
from dataclasses import dataclass
from typing import Any

from filelock import BaseFileLock, FileLock

from recommenders.errors import NotFoundError
from service.learning.database import Database

_MOST_ATTEMPTS = 4
_KEPT_JOBS = 5_000


@dataclass(frozen=True, slots=True)
class Job:
    id: str
    kind: str
    payload: dict[str, Any]


class Jobs:
    def __init__(self, database: Database) -> None:
        self._db = database

    def turn(self) -> BaseFileLock:
        """Held while a job runs, by whichever process: one fit at a time. The system frees it if that process dies."""
        return FileLock(self._db.folder / "fit.lock")

    def queue(self, kind: str, subject: str, payload: dict[str, Any]) -> str:
        """A job reads the newest data when it starts, so one that still waits for the same subject will do."""
        with self._db.transaction():
            query = "UPDATE jobs SET payload = ? WHERE kind = ? AND subject = ? AND state = 'queued' RETURNING id"
            return str(self._db.value(query, json.dumps(payload), kind, subject) or self._add(kind, subject, payload))

    def settled(self, kind: str, subject: str, result: dict[str, Any]) -> str:
        """A job that needs no work."""
        with self._db.transaction():
            id_ = self.queue(kind, subject, {})
            self.finish(id_, result)
        return id_

    def latest(self, kind: str, subject: str) -> tuple[str, str] | None:
        """Id and state."""
        query = "SELECT id, state FROM jobs WHERE kind = ? AND subject = ? ORDER BY number DESC LIMIT 1"
        row = self._db.row(query, kind, subject)
        return (row["id"], row["state"]) if row else None

    def unfinished(self, kind: str = "%") -> list[Job]:
        query = (
            "SELECT id, kind, payload FROM jobs WHERE state IN ('queued', 'running') AND kind LIKE ? ORDER BY number"
        )
        return [Job(id_, own, json.loads(payload)) for id_, own, payload in self._db.rows(query, kind)]

    def last_failed(self, kind: str) -> list[Job]:
        """Failed jobs that no later one on the same subject has followed."""
        query = (
            "SELECT id, payload FROM jobs WHERE state = 'failed' "
            "AND number IN (SELECT max(number) FROM jobs WHERE kind = ? GROUP BY subject)"
        )
        return [Job(id_, kind, json.loads(payload)) for id_, payload in self._db.rows(query, kind)]

    def start(self, id_: str | None = None) -> Job | None:
        """The oldest job, or the one named. The caller has the `turn`, so a job that seems to run was cut off."""
        with self._db.transaction():
            self._db.rows(
                "UPDATE jobs SET state = 'failed', cause = ? WHERE state = 'running' AND attempts >= ?",
                f"Training was cut off {_MOST_ATTEMPTS} times, most likely for lack of memory; give the service more.",
                _MOST_ATTEMPTS,
            )
            job = next((job for job in self.unfinished() if id_ in (None, job.id)), None)
            if job:
                query = "UPDATE jobs SET state = 'running', attempts = attempts + 1, progress = 0 WHERE id = ?"
                self._db.rows(query, job.id)
        return job

    def excuse(self) -> None:
        """The caller has the `turn`, and has cut off the running job on purpose."""
        self._db.rows("UPDATE jobs SET attempts = max(0, attempts - 1) WHERE state = 'running'")

    def advance(self, id_: str, progress: float) -> None:
        self._db.rows("UPDATE jobs SET progress = ? WHERE id = ?", round(progress, 3), id_)

    def finish(self, id_: str, result: dict[str, Any]) -> None:
        self._db.rows("UPDATE jobs SET state = 'done', progress = 1, result = ? WHERE id = ?", json.dumps(result), id_)

    def fail(self, id_: str, cause: str) -> None:
        self._db.rows("UPDATE jobs SET state = 'failed', cause = ? WHERE id = ? AND state != 'done'", cause, id_)

    def describe(self, id_: str) -> dict[str, Any]:
        row = self._db.row("SELECT * FROM jobs WHERE id = ?", id_)
        if row is None:
            raise NotFoundError(f"There is no job {id_[:40]!r}; only the last {_KEPT_JOBS:,} are kept.")
        outcome = (
            {"result": json.loads(row["result"])} if row["result"] else {"cause": row["cause"]} if row["cause"] else {}
        )
        return {"job": id_, "kind": row["kind"], "state": row["state"], "progress": row["progress"], **outcome}

    def recent(self, count: int) -> list[dict[str, Any]]:
        """Curated jobs, newest first."""
        query = "SELECT id FROM jobs WHERE kind != 'live' ORDER BY number DESC LIMIT ?"
        return [self.describe(id_) for (id_,) in self._db.rows(query, count)]

    def _add(self, kind: str, subject: str, payload: dict[str, Any]) -> str:
        id_ = secrets.token_hex(8)
        number = self._db.value(
            "INSERT INTO jobs (id, kind, subject, payload, state, created) VALUES (?, ?, ?, ?, 'queued', ?) "
            "RETURNING number",
            *(id_, kind, subject, json.dumps(payload), time.time()),
        )
        self._db.rows("DELETE FROM jobs WHERE state IN ('done', 'failed') AND number = ?", number - _KEPT_JOBS)
        return id_
