"""The lexicons in force: the shipped ones under the user's files, as those are now."""

import hashlib
import threading
from collections.abc import Mapping
from pathlib import Path

from recommenders.errors import InputError, NotFoundError
from recommenders.lexicons.folder import Found, UserFile, assign, scan
from recommenders.lexicons.lexicon import Lexicon
from recommenders.lexicons.overlay import overlay
from recommenders.lexicons.shipped import read_shipped, shipped_names

_PATIENCE = 2.0  # Seconds that a health check waits for a file to be read.


class _Source:
    """One lexicon from one state of its files, read once."""

    def __init__(self, name: str, files: list[UserFile]) -> None:
        self.name = name
        self.files = files
        self._outcome: Lexicon | str | None = next((file.problem for file in files if file.problem), None)
        self._lock = threading.Lock()

    def outcome(self) -> Lexicon | str:
        """The lexicon, or what is wrong with its files."""
        with self._lock:
            if self._outcome is None:
                try:
                    self._outcome = overlay(read_shipped(self.name), self.files)
                except InputError as error:
                    self._outcome = str(error)
            return self._outcome

    def problem(self) -> str | None:
        if self._outcome is None and not self._lock.locked():
            reader = threading.Thread(target=self.outcome, daemon=True)
            reader.start()
            reader.join(_PATIENCE)
        elif self._lock.acquire(timeout=_PATIENCE):
            self._lock.release()
        if self._outcome is None:
            return f"The {self.name} lexicon is still being read; try again shortly."
        return self._outcome if isinstance(self._outcome, str) else None


class Lexicons:
    """All lexicons at one moment, by the name of the shipped file: `lexicons["terms"]`."""

    def __init__(self, revision: str, sources: Mapping[str, _Source]) -> None:
        self.revision = revision
        self._sources = sources

    def __getitem__(self, name: str) -> Lexicon:
        """Raises InputError while a user's file for this lexicon is broken."""
        if name not in self._sources:
            raise NotFoundError(f"There is no lexicon {name!r}; choose one of {', '.join(self._sources)}.")
        outcome = self._sources[name].outcome()
        if isinstance(outcome, str):
            raise InputError(outcome)
        return outcome

    def problems(self) -> list[str]:
        """Why lexicons cannot be used now, in one sentence each. Does not wait for a large file."""
        found = (source.problem() for source in self._sources.values() if source.files)
        return list(dict.fromkeys(filter(None, found)))


class LexiconStore:
    def __init__(self, user_folder: Path) -> None:
        self._folder = user_folder
        self._lock = threading.Lock()
        self._sources: dict[str, _Source] = {}
        self._found = scan(user_folder)
        self._lexicons = self._gather(self._found)

    def current(self) -> Lexicons:
        """The same object until a file is added, edited or removed. Opens no file."""
        with self._lock:
            if (found := scan(self._folder)) != self._found:
                self._found, self._lexicons = found, self._gather(found)
            return self._lexicons

    def _gather(self, found: tuple[Found, ...]) -> Lexicons:
        names = shipped_names()
        files = assign(self._folder, found, names)
        for name in names:
            own = [file for file in files if name in file.lexicons]
            if name not in self._sources or self._sources[name].files != own:
                self._sources[name] = _Source(name, own)
        return Lexicons(hashlib.sha256(ascii(files).encode()).hexdigest()[:16], dict(self._sources))
