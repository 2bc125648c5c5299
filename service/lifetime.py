"""How the program starts and ends."""

import ctypes
import gc
import logging
import os
import platform
import signal
import socket
from collections.abc import Callable
from types import FrameType

from recommenders.errors import InputError

log = logging.getLogger(__name__)


def check_address(host: str, port: int) -> None:
    """Before anything is loaded or trained for a service that cannot listen."""
    try:
        family, *_, address = socket.getaddrinfo(host or None, port, type=socket.SOCK_STREAM)[0]
        socket.create_server(address, family=family).close()
    except OSError as error:
        cause = (error.strerror or "").partition(" (")[0]
        raise InputError(f"Cannot listen on {host}:{port} ({cause}); choose another --port or --host.") from None


def exit_on_signals(last_step: Callable[[], None] = lambda: None) -> None:
    """End with status 0. While uvicorn runs, it first finishes the open requests and then passes the signal on."""

    def leave(_number: int, _frame: FrameType | None) -> None:
        try:
            last_step()
            log.info("Stopped.")
        finally:
            # Every save is atomic, and Python's own way out aborts if a thread is inside ONNX Runtime or torch.
            os._exit(0)

    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, leave)


def collect_garbage_rarely() -> None:
    """The libraries hold a million objects. Walking them slows the start and every long text."""
    gc.set_threshold(20_000)


def return_free_memory() -> None:
    """glibc keeps what each thread has freed, and every new model version leaves some megabytes of that."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)
