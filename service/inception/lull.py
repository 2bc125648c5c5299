"""Know when no annotator is waiting."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

_QUIET_SECONDS = 0.6  # Longer than INCEpTION pauses between the calls of one round.


class Lull:
    def __init__(self) -> None:
        self._calls = 0
        self._last_end = 0.0
        self._changed = threading.Condition()

    @contextmanager
    def broken(self) -> Iterator[None]:
        with self._changed:
            self._calls += 1
        try:
            yield
        finally:
            with self._changed:
                self._calls -= 1
                self._last_end = time.monotonic()
                self._changed.notify_all()

    def wait(self) -> None:
        with self._changed:
            while (left := self._last_end + _QUIET_SECONDS - time.monotonic()) > 0 or self._calls:
                self._changed.wait(None if self._calls else left)
