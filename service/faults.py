"""Errors that nobody foresaw."""

import logging
import os
import re
import traceback

log = logging.getLogger(__name__)


def describe_fault(what: str, error: BaseException) -> str:
    """Log where it happened, and return a sentence for the user. Neither has its message, which may quote a text."""
    cause = _cause(error)
    log.error("%s failed (%s) at\n%s", what, cause, "".join(traceback.format_tb(error.__traceback__)))
    return f"{what} failed ({cause}); the service's log has the details."


def _cause(error: BaseException) -> str:
    if isinstance(error, OSError) and error.strerror:
        return error.strerror
    # Libraries written in Rust, such as safetensors, report a full disk in this way.
    number = re.search(r"\(os error (\d{1,3})\)", str(error))
    return os.strerror(int(number[1])) if number else type(error).__name__
