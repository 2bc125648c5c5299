"""The index of models and their versions: which serves, rolling back, and pruning."""

import json
import secrets
import time
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from recommenders.errors import InputError, NotFoundError
from service.learning.database import Database
from service.learning.scopes import PROJECT, USER, Scope

KEPT_VERSIONS = 3  # The newest of each model, besides the one that serves.


@dataclass(frozen=True, slots=True)
class Version:
    id: int
    model: int
    folder: Path
    tuned: Path | None
    base: int | None


class Models:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._root = database.folder / "models"

    def new_folder(self) -> Path:
        """Never named after a user or a layer, whose names are not ours to trust."""
        return self._root / secrets.token_hex(8)

    def id_of(self, scope: Scope) -> int:
        query = "SELECT id FROM models WHERE topic = ? AND owner = ?"
        insert = "INSERT INTO models (topic, owner) VALUES (?1, ?2) ON CONFLICT DO UPDATE SET owner = ?2 RETURNING id"
        return int(self._db.value(query, scope.topic, scope.owner) or self._db.value(insert, scope.topic, scope.owner))

    def offer(self, model: int, data: str) -> bool:
        """Note the digest of the data that a model is to learn from, and return whether that is news."""
        if self._db.value("SELECT offered FROM models WHERE id = ?", model) == data:
            return False
        self._db.rows("UPDATE models SET offered = ? WHERE id = ?", data, model)
        return True

    def usable(self, scope: Scope) -> list[Version]:
        """The version that serves, then the older ones, which stand in if it is damaged."""
        rows = self._db.rows(
            "SELECT versions.* FROM models JOIN versions ON model = models.id AND versions.id <= serving "
            "WHERE topic = ? AND owner = ? ORDER BY versions.id DESC",
            *(scope.topic, scope.owner),
        )
        return [
            Version(
                row["id"],
                row["model"],
                self._root / row["folder"],
                row["tuned"] and self._root / row["tuned"],
                row["base"],
            )
            for row in rows
        ]

    def publish(
        self, model: int, folder: Path, tuned: Path | None, base: int | None, report: dict[str, Any]
    ) -> int | None:
        """Return the new version; None if the model was deleted while it was being trained."""
        with self._db.transaction():
            version: int | None = self._db.value(
                "INSERT INTO versions SELECT NULL, id, ?, ?, ?, ?, ? FROM models WHERE id = ? RETURNING id",
                *(time.time(), folder.name, tuned and tuned.name, base, json.dumps(report), model),
            )
            self.serve(model, version)
            self._db.rows(
                "DELETE FROM versions WHERE model = ?1 AND id IS NOT (SELECT serving FROM models WHERE id = ?1) "
                "AND id NOT IN (SELECT id FROM versions WHERE model = ?1 ORDER BY id DESC LIMIT ?2)",
                *(model, KEPT_VERSIONS),
            )
        return version

    def serve(self, model: int, version: int | None) -> None:
        """Unless a rollback has pinned another."""
        self._db.rows("UPDATE models SET serving = ? WHERE id = ? AND NOT pinned", version, model)

    def exists(self, version: Version) -> bool:
        return bool(self._db.row("SELECT 1 FROM versions WHERE id = ?", version.id))

    def tuned_in_use(self) -> list[Path]:
        """The fine-tuned encoders of the versions that serve, newest first."""
        query = "SELECT tuned FROM models JOIN versions ON versions.id = serving WHERE tuned IS NOT NULL GROUP BY tuned"
        return [self._root / name for (name,) in self._db.rows(f"{query} ORDER BY max(created) DESC")]

    def is_pinned(self, model: int) -> bool:
        return bool(self._db.value("SELECT pinned FROM models WHERE id = ?", model))

    def roll_back(self, model: int, version: int | None = None) -> dict[str, Any]:
        """To the version named, or the one before that in use; before the first lies the untrained recommender."""
        with self._db.transaction():
            described = self.describe(model)
            kept, serving = [each["version"] for each in described["versions"]], described["serving"]
            if version is None and serving is None:
                raise InputError(f"Model {model} has no version in use; name one to go to.")
            if version not in (None, *kept):
                raise NotFoundError(
                    f"Model {model} has no version {version}; it has {', '.join(map(str, kept)) or 'none'}."
                )
            chosen = version or max((each for each in kept if each < serving), default=None)
            self._db.rows("UPDATE models SET serving = ?, pinned = 1 WHERE id = ?", chosen, model)
        return self.describe(model)

    def release(self, model: int) -> dict[str, Any]:
        """Undo a rollback: the newest version serves, and so may those to come."""
        self.describe(model)
        query = "UPDATE models SET pinned = 0, serving = (SELECT max(id) FROM versions WHERE model = ?1) WHERE id = ?1"
        self._db.rows(f"{query} AND pinned", model)
        return self.describe(model)

    def delete(self, model: int) -> None:
        self.describe(model)
        with self._db.transaction():
            # All that a project's model has of documents is its phrase memory.
            its_own = "(topic, owner) = (SELECT topic, owner FROM models WHERE id = ?)"
            self._db.rows(f"DELETE FROM documents WHERE owner = ? AND {its_own}", PROJECT, model)
            self._db.rows("DELETE FROM models WHERE id = ?", model)

    def unused_folders(self) -> list[Path]:
        """Those of pruned versions and of saves that were cut off; also that of a job which is running."""
        used = {name for row in self._db.rows("SELECT folder, tuned FROM versions") for name in row}
        return [folder for folder in self._root.glob("*") if folder.name not in used]

    def describe(self, model: int) -> dict[str, Any]:
        found = self._described("models.id = ?", model) if 0 <= model < 2**63 else []
        if not found:
            raise NotFoundError(f"There is no model {model}; `finnotate models` or /models lists them.")
        return found[0]

    def describe_all(self) -> list[dict[str, Any]]:
        return self._described("true")

    def _described(self, condition: str, *values: Any) -> list[dict[str, Any]]:
        rows = self._db.rows(
            "SELECT models.*, layer, feature, projects.id AS project_id, name, (SELECT count(*) FROM documents "
            "WHERE documents.topic = models.topic AND documents.owner = models.owner AND NOT aside) AS documents "
            "FROM models JOIN topics ON topic = topics.key JOIN projects ON project = projects.key "
            f"WHERE {condition} ORDER BY project_id, layer, feature, owner",
            *values,
        )
        return [
            {
                "id": row["id"],
                "project": "all" if row["project_id"] is None else row["project_id"],
                "project_name": row["name"],
                "layer": row["layer"],
                "feature": row["feature"],
                "kind": "personal" if row["owner"].startswith(USER) else row["owner"],
                "user": row["owner"].removeprefix(USER) if row["owner"].startswith(USER) else None,
                "documents": row["documents"],
                "serving": row["serving"],
                "pinned": bool(row["pinned"]),
                "versions": [
                    {"version": id_, "created": datetime.fromtimestamp(created, UTC).isoformat(timespec="seconds")}
                    | json.loads(report)
                    for id_, created, report in self._db.rows(
                        "SELECT id, created, report FROM versions WHERE model = ? ORDER BY id DESC", row["id"]
                    )
                ],
            }
            for row in rows
        ]
