"""Keep a trainer process alive while there are jobs, and let it go, with its memory, when there are none."""

import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress

from recommenders.errors import FinnotateError
from service.faults import describe_fault
from service.learning.jobs import Job
from service.learning.store import Store

log = logging.getLogger(__name__)

_IDLE_SECONDS = 120
_POLL_SECONDS = 5  # For jobs that another process queued.


class Supervisor:
    def __init__(self, store: Store, before_job: Callable[[Job], None], after_job: Callable[[], None]) -> None:
        self.problem: str | None = None
        self._store = store
        self._before_job, self._after_job = before_job, after_job
        self._woken = threading.Event()
        self._worker: subprocess.Popen[bytes] | None = None
        self._hiring = threading.Lock()

    def start(self) -> None:
        threading.Thread(target=self._supervise, name="supervisor", daemon=True).start()

    def wake(self) -> None:
        self._woken.set()

    def stop(self) -> None:
        """For good. A job that this cuts off runs again at the next start, and the attempt is not held against it."""
        self._hiring.acquire()
        if worker := self._worker:
            worker.kill()
            worker.wait()
            with suppress(FinnotateError, OSError), self._store.jobs.turn().acquire(blocking=False):
                self._store.jobs.excuse()

    def _supervise(self) -> None:
        with suppress(OSError):
            self._store.sweep_arrivals()
        last_job = time.monotonic()
        while True:
            try:
                self._woken.clear()
                if jobs := self._store.jobs.unfinished():
                    self._before_job(jobs[0])
                    self._run_one()
                    last_job = time.monotonic()
                    self.problem = None
                    self._after_job()
                    continue
                self.problem = None
                if time.monotonic() > last_job + _IDLE_SECONDS:
                    self._dismiss()
                self._woken.wait(_POLL_SECONDS)
            except Exception as error:
                self.problem = str(error) if isinstance(error, FinnotateError) else describe_fault("The trainer", error)
                time.sleep(_POLL_SECONDS)

    def _run_one(self) -> None:
        with self._hiring:
            worker = self._hired()
        assert worker.stdin and worker.stdout
        worker.stdin.write(b"\n")
        reply = worker.stdout.readline()
        if not reply:
            raise FinnotateError(f"The trainer stopped with status {worker.wait()}, and is being started again.")
        if problem := reply.decode(errors="replace").strip():
            raise FinnotateError(problem)

    def _hired(self) -> "subprocess.Popen[bytes]":
        if self._worker is None or self._worker.poll() is not None:
            self._worker = subprocess.Popen(
                [sys.executable, "-P", "-m", "service.learning.worker"],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                bufsize=0,
                # Threads that spin while they wait would use up the processor that the low priority gives away.
                env={"OMP_WAIT_POLICY": "PASSIVE", **os.environ},
                start_new_session=True,  # Ctrl-C is for the service, whose end is the trainer's too.
            )
        return self._worker

    def _dismiss(self) -> None:
        if self._worker:
            self._worker.communicate()
            self._worker = None
