"""The output folder, and the record in it from which a run goes on.

A file appears whole or not at all. Only a file that is still as we wrote it is ever replaced or removed.
"""

import hashlib
import json
import os
import secrets
import sqlite3
import zlib
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from recommenders.errors import InputError
from service.batch.files import TYPE_SYSTEM
from service.batch.jobs import Outcome
from service.cas.merging import merged_types

_STATE = ".finnotate"
_TABLES = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS jobs (key BLOB PRIMARY KEY, owner TEXT, run TEXT, outcomes BLOB);
CREATE INDEX IF NOT EXISTS jobs_by_owner ON jobs (owner);
CREATE TABLE IF NOT EXISTS files (folded TEXT PRIMARY KEY, name TEXT, owner TEXT, run TEXT);
CREATE INDEX IF NOT EXISTS files_by_owner ON files (owner);
CREATE TABLE IF NOT EXISTS versions (name TEXT, digest BLOB, PRIMARY KEY (name, digest)) WITHOUT ROWID;
"""


@contextmanager
def output_folder(path: Path, inputs: Iterable[Path]) -> Iterator["OutputFolder"]:
    try:
        path.mkdir(parents=True, exist_ok=True)
        (path / _STATE).mkdir(exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot write to {path} ({error.strerror}); name another folder with -o.") from error
    try:
        with (
            FileLock(path / _STATE / "lock", timeout=0),
            closing(sqlite3.connect(path / _STATE / "progress.sqlite", isolation_level=None)) as database,
        ):
            database.executescript(_TABLES)
            yield OutputFolder(path.resolve(), database, {each.resolve() for each in inputs})
    except Timeout:
        raise InputError(f"Another run is writing to {path}; wait for it, or name another folder with -o.") from None
    except sqlite3.DatabaseError as error:
        raise InputError(
            f"The progress cannot be kept ({error}); free some disk space, or delete {path / _STATE} to start anew."
        ) from error


class OutputFolder:
    """Jobs and files have an owner: a kind of output and the input that it is made from."""

    def __init__(self, path: Path, database: sqlite3.Connection, inputs: Collection[Path]) -> None:
        self._path = path
        self._database = database
        self._inputs = inputs
        self._run = secrets.token_hex(8)

    def owner(self, kind: str, source: Path | None = None) -> str:
        # Relative, so that inputs and outputs can move together.
        return json.dumps([kind, source and os.path.relpath(source.resolve(), self._path)])

    def recall(self, key: bytes) -> list[Outcome] | None:
        rows = self._query("UPDATE jobs SET run = ? WHERE key = ? RETURNING outcomes", self._run, key)
        return [Outcome(*each) for each in json.loads(zlib.decompress(rows[0][0]))] if rows else None

    def remember(self, key: bytes, owner: str, outcomes: Sequence[Outcome]) -> None:
        packed = zlib.compress(json.dumps(outcomes).encode())
        self._query("REPLACE INTO jobs VALUES (?, ?, ?, ?)", key, owner, self._run, packed)

    def write(self, names: Iterable[str], owner: str, pieces: Iterable[str]) -> str | None:
        """Under the first name that is free, or None if none is."""
        staging, digest = self._path / _STATE / "partial", hashlib.sha256()
        with staging.open("wb") as file:
            for piece in pieces:
                file.write(content := piece.encode())
                digest.update(content)
        name = next((name for name in names if self._is_free(name, owner, digest.digest())), None)
        if name is not None:
            # Noted first, so that the file is known as ours wherever the process is killed.
            self._query("INSERT OR IGNORE INTO versions VALUES (?, ?)", name, digest.digest())
            self._query("REPLACE INTO files VALUES (?, ?, ?, ?)", name.casefold(), name, owner, self._run)
            if self._digest(name) != digest.digest():
                staging.replace(self._path / name)
        staging.unlink(missing_ok=True)
        return name

    def declare(self, type_system: bytes) -> None:
        """Make TypeSystem.xml hold these types too, since it serves every XMI file in the folder."""
        path = self._path / TYPE_SYSTEM
        present = path.read_bytes() if path.exists() else None
        if present is not None and (not self._is_ours(TYPE_SYSTEM) or self._has_input_xmi()):
            if merged_types(present, type_system) == merged_types(present, present):
                return
            raise InputError(f"{path} would have to be overwritten; name another folder with -o.")
        self._query("DELETE FROM files WHERE name = ?", TYPE_SYSTEM)
        self.write([TYPE_SYSTEM], self.owner("types"), [merged_types(present or type_system, type_system).decode()])

    def tidy(self, owner: str) -> None:
        """Remove what earlier runs made for this owner and this run did not."""
        for (name,) in self._database.execute(
            "SELECT name FROM files WHERE owner = ? AND run != ?", (owner, self._run)
        ):
            if self._is_ours(name) and not self._is_input(name):
                (self._path / name).unlink()
        for table in ("files", "jobs"):
            self._query(f"DELETE FROM {table} WHERE owner = ? AND run != ?", owner, self._run)

    def orphans(self) -> list[str]:
        """The files that earlier runs made from inputs which no longer exist."""
        earlier = self._database.execute("SELECT name, owner FROM files WHERE run != ? ORDER BY name", [self._run])
        sources = ((name, json.loads(owner)[1]) for name, owner in earlier)
        return [
            name
            for name, source in sources
            if source and not (self._path / source).exists() and (self._path / name).exists()
        ]

    def _is_free(self, name: str, owner: str, digest: bytes) -> bool:
        for written, other, run in self._query("SELECT name, owner, run FROM files WHERE folded = ?", name.casefold()):
            elsewhere = other != owner and (self._path / written).exists()
            if run == self._run or (elsewhere and self._digest(written) != digest):
                return False
        if self._is_input(name):
            return False
        return not os.path.lexists(self._path / name) or self._is_ours(name) or self._digest(name) == digest

    def _has_input_xmi(self) -> bool:
        return any(each.parent == self._path and each.suffix.lower() == ".xmi" for each in self._inputs)

    def _is_input(self, name: str) -> bool:
        return (self._path / name).resolve() in self._inputs

    def _is_ours(self, name: str) -> bool:
        return bool(self._query("SELECT 1 FROM versions WHERE name = ? AND digest = ?", name, self._digest(name)))

    def _digest(self, name: str) -> bytes | None:
        if not (self._path / name).is_file():
            return None
        with (self._path / name).open("rb") as file:
            return hashlib.file_digest(file, "sha256").digest()

    def _query(self, statement: str, *values: object) -> list[Any]:
        return self._database.execute(statement, values).fetchall()
