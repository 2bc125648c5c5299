"""Errors that nobody foresaw."""

import logging
import traceback

log = logging.getLogger(__name__)


def describe_fault(what: str, error: BaseException) -> str:
    """Log where it happened, and return a sentence for the user. Neither has its message, which may quote a text."""
    cause = error.strerror if isinstance(error, OSError) and error.strerror else type(error).__name__
    log.error("%s failed (%s) at\n%s", what, cause, "".join(traceback.format_tb(error.__traceback__)))
    return f"{what} failed ({cause}); the service's log has the details."
