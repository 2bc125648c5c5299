"""The SQLite file that indexes documents, models and jobs. Several threads and processes may use it at once."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock

from recommenders.errors import UnavailableError

# Covers the tables, the JSON in them, the model folders, and the features that a head reads. Any change to those needs
# a higher number and a migration.
FORMAT = 1

_TABLES = """
CREATE TABLE projects (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    id INTEGER,  -- INCEpTION's; NULL stands for all projects.
    name TEXT,  -- NULL until a request tells it.
    seen REAL NOT NULL
);
CREATE TABLE topics (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    project INTEGER NOT NULL REFERENCES projects ON DELETE CASCADE,
    layer TEXT NOT NULL,
    feature TEXT NOT NULL,
    task TEXT NOT NULL,
    recommender TEXT,  -- The last that sent a train call.
    UNIQUE (project, layer, feature)
);
CREATE TABLE texts (digest TEXT PRIMARY KEY, body TEXT NOT NULL);
CREATE TABLE documents (
    key INTEGER PRIMARY KEY AUTOINCREMENT,
    topic INTEGER NOT NULL REFERENCES topics ON DELETE CASCADE,
    owner TEXT NOT NULL,
    id INTEGER,
    text TEXT NOT NULL,
    name TEXT NOT NULL,
    sent TEXT,  -- Digest of the XMI as it came.
    content TEXT NOT NULL,  -- Digest of what can be learned from it.
    changed INTEGER,
    updated REAL NOT NULL,
    labelled INTEGER NOT NULL,
    aside INTEGER NOT NULL DEFAULT 0,
    phrases TEXT NOT NULL,
    layers TEXT NOT NULL  -- With the sentences, which differ between projects that share a text.
);
CREATE INDEX documents_by_owner ON documents (topic, owner, aside, content, labelled, sent);
CREATE INDEX documents_by_text ON documents (text);
CREATE TABLE fetched (  -- Finished documents that were fetched from INCEpTION.
    topic INTEGER NOT NULL REFERENCES topics ON DELETE CASCADE,
    digest TEXT NOT NULL,
    PRIMARY KEY (topic, digest)
);
CREATE TABLE forgotten (digest TEXT PRIMARY KEY);  -- Documents that must not be fetched again.
CREATE TABLE models (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    topic INTEGER NOT NULL REFERENCES topics ON DELETE CASCADE,
    owner TEXT NOT NULL,
    serving INTEGER,
    pinned INTEGER NOT NULL DEFAULT 0,
    offered TEXT,  -- Digest of the data that its last job was queued for.
    UNIQUE (topic, owner)
);
CREATE TABLE versions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    model INTEGER NOT NULL REFERENCES models ON DELETE CASCADE,
    created REAL NOT NULL,
    folder TEXT NOT NULL,
    tuned TEXT,  -- The folder of its fine-tuned encoder, or of that of the version it builds on.
    base INTEGER,  -- The project's version that a personal one builds on.
    report TEXT NOT NULL
);
CREATE TABLE jobs (
    number INTEGER PRIMARY KEY AUTOINCREMENT,
    id TEXT NOT NULL UNIQUE,
    kind TEXT NOT NULL,
    subject TEXT NOT NULL,
    payload TEXT NOT NULL,
    state TEXT NOT NULL,
    created REAL NOT NULL,
    attempts INTEGER NOT NULL DEFAULT 0,
    progress REAL NOT NULL DEFAULT 0,
    result TEXT,
    cause TEXT
);
CREATE INDEX jobs_by_subject ON jobs (kind, subject);
CREATE INDEX jobs_by_state ON jobs (state);
"""


class StorageError(UnavailableError):
    """The disk is full or the database is damaged."""


class Database:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.problem: str | None = None  # The last failure, until something is written again.
        self._file = folder / "finnotate.sqlite"
        self._local = threading.local()

    @property
    def exists(self) -> bool:
        """The first query makes the file, which a caller that only looks can avoid."""
        return self._file.exists()

    def rows(self, query: str, *values: Any) -> list[sqlite3.Row]:
        with self._explained():
            connection = self._connection()
            with self._noting_success(connection):
                return connection.execute(query, values).fetchall()

    def row(self, query: str, *values: Any) -> sqlite3.Row | None:
        return next(iter(self.rows(query, *values)), None)

    def value(self, query: str, *values: Any) -> Any:
        row = self.row(query, *values)
        return row and row[0]

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """All or nothing, and alone among writers. An inner one is part of the outer."""
        with self._explained():
            connection = self._connection()
            if connection.in_transaction:
                yield
                return
            connection.execute("BEGIN IMMEDIATE")
            with self._noting_success(connection), connection:
                yield

    @contextmanager
    def _noting_success(self, connection: sqlite3.Connection) -> Iterator[None]:
        before = connection.total_changes
        yield
        if self.problem and connection.total_changes > before and not connection.in_transaction:
            self.problem = None

    def _connection(self) -> sqlite3.Connection:
        connection: sqlite3.Connection | None = getattr(self._local, "connection", None)
        if connection is None:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            connection = sqlite3.connect(self._file, timeout=20, isolation_level=None)
            connection.row_factory = sqlite3.Row
            connection.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON")
            self._check_format(connection)
            self._local.connection = connection
        return connection

    def _check_format(self, connection: sqlite3.Connection) -> None:
        def found() -> int:
            return int(connection.execute("PRAGMA user_version").fetchone()[0])

        if not found():
            with FileLock(self._file.with_suffix(".lock")):
                if not found():
                    connection.execute("PRAGMA journal_mode = WAL")
                    connection.executescript(f"BEGIN; {_TABLES} PRAGMA user_version = {FORMAT}; COMMIT")
        if found() > FORMAT:
            raise StorageError(f"The data folder has format {found()}, from a newer finnotate; upgrade this one.")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.IntegrityError, sqlite3.ProgrammingError):
            raise
        except (sqlite3.DatabaseError, OSError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            is_damaged = type(error) is sqlite3.DatabaseError
            remedy = "restore it from a backup" if is_damaged else "see that the folder has room and may be written"
            self.problem = f"The data folder's database cannot be used ({cause}); {remedy}."
            raise StorageError(self.problem) from error
