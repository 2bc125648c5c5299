"""Whose knowledge is about what. Projects, layers, features and users never mix, because these keys do not."""

import json
import time
from dataclasses import asdict, dataclass

from recommenders.errors import InputError
from recommenders.task import Task
from service.learning.database import Database

PROJECT, POOL, USER = "project", "pool", "user:"


def owner_of(user: str | None) -> str:
    return f"{USER}{user or ''}"


def project_id(text: str) -> int | None:
    """None stands for all projects."""
    if text.strip().lower() == "all":
        return None
    if text.strip().isdecimal() and len(text) < 19:
        return int(text)
    raise InputError(
        f"The project must be INCEpTION's number for it, or 'all', not {text[:40]!r}; "
        "the service's page shows the number under Calls."
    )


@dataclass(frozen=True, slots=True)
class Scope:
    topic: int  # A project's layer and feature.
    owner: str  # The project, one user, or the pool of all its users.

    @property
    def owners(self) -> tuple[str, str]:
        """The range of owners whose documents count, for SQL's BETWEEN."""
        return (USER, USER + "\U0010ffff") if self.owner == POOL else (self.owner, self.owner)


@dataclass(frozen=True, slots=True)
class Topic:
    key: int
    project: int
    task: Task
    recommender: str | None


class Scopes:
    def __init__(self, database: Database) -> None:
        self._db = database

    def project(self, id_: int | None, name: str | None = None) -> int:
        """A reinstalled INCEpTION reuses ids, so another name is another project. No name means the latest seen."""
        latest = self._db.row("SELECT key, name FROM projects WHERE id IS ? ORDER BY seen DESC LIMIT 1", id_)
        if latest and name in (None, latest["name"]):
            return int(latest["key"])
        with self._db.transaction():
            known = self._db.value(
                "SELECT key FROM projects WHERE id IS ? AND (name IS ? OR name IS NULL) ORDER BY name IS NULL",
                id_,
                name,
            )
            return int(
                self._db.value(
                    "INSERT INTO projects VALUES (?1, ?2, ?3, ?4) "
                    "ON CONFLICT DO UPDATE SET name = ?3, seen = ?4 RETURNING key",
                    *(known, id_, name, time.time()),
                )
            )

    def find(self, id_: int | None) -> int | None:
        """The latest seen, without adding one."""
        key: int | None = self._db.value("SELECT key FROM projects WHERE id IS ? ORDER BY seen DESC LIMIT 1", id_)
        return key

    def known(self, id_: int, name: str) -> int | None:
        """The key of a project that has called."""
        key: int | None = self._db.value("SELECT key FROM projects WHERE id = ? AND name = ?", id_, name)
        return key

    def existing(self, project: int, task: Task) -> int | None:
        query = "SELECT key FROM topics WHERE project = ? AND layer = ? AND feature = ?"
        key: int | None = self._db.value(query, project, task.layer, task.feature)
        return key

    def shared(self, task: Task) -> int | None:
        """The topic of what was trained for all projects."""
        project = self.find(None)
        return project and self.existing(project, task)

    def topic(self, project: int, task: Task, recommender: str | None = None) -> Topic:
        key = self.existing(project, task)
        known = self.read(key) if key else None
        if known and known.task == task and recommender in (None, known.recommender):
            return known
        row = self._db.rows(
            "INSERT INTO topics VALUES (NULL, ?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE "
            "SET task = ?4, recommender = coalesce(?5, recommender) RETURNING key, recommender",
            *(project, task.layer, task.feature, json.dumps(asdict(task)), recommender),
        )[0]
        return Topic(row["key"], project, task, row["recommender"])

    def read(self, key: int) -> Topic | None:
        row = self._db.row("SELECT * FROM topics WHERE key = ?", key)
        if row is None:
            return None
        fields = json.loads(row["task"])
        return Topic(
            key, row["project"], Task(**fields | {"end_layers": tuple(fields["end_layers"])}), row["recommender"]
        )
