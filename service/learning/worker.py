"""The process that trains, apart from the one that answers, so that neither its load nor a crash reaches annotators.

Each line on standard input asks for one job, and a line on standard output says that it has ended. That line is
empty, unless it tells why the job's outcome could not be noted.
"""

import os
import queue
import sys
import threading
from contextlib import suppress
from pathlib import Path

from recommenders.errors import FinnotateError
from service.faults import describe_fault
from service.lifetime import collect_garbage_rarely
from service.logs import set_up_logging

_NICENESS = 10


def _give_way() -> None:
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    # Many Linux systems share the processor equally between sessions, and the trainer has one of its own.
    with suppress(OSError):
        Path("/proc/self/autogroup").write_text(str(_NICENESS), encoding="ascii")


def main() -> None:
    _give_way()
    collect_garbage_rarely()
    set_up_logging()
    replies, sys.stdout = sys.stdout, sys.stderr
    requests: queue.SimpleQueue[bytes] = queue.SimpleQueue()

    def listen() -> None:
        while request := os.read(0, 1):
            requests.put(request)
        os._exit(0)  # The service is gone or has no more work. A job that is cut off runs again.

    threading.Thread(target=listen, daemon=True).start()
    from service.learning.store import Store
    from service.learning.trainer import Trainer
    from service.settings import load_settings

    store = Store(load_settings())
    trainer = Trainer(store)
    while requests.get():
        problem = ""
        try:
            with store.jobs.turn():
                if job := store.jobs.start():
                    trainer.run(job)
        except Exception as error:
            problem = str(error) if isinstance(error, FinnotateError) else describe_fault("The trainer", error)
        print(*problem.split(), file=replies, flush=True)


if __name__ == "__main__":
    main()
