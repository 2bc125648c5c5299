"""Errors whose message is one sentence for the user, with cause and remedy."""


class FinnotateError(Exception):
    """Shown as it is, without a traceback."""


class InputError(FinnotateError):
    """A request, file or setting that the user can correct."""


class NotFoundError(InputError):
    """The user named something that does not exist."""


class TooLargeError(InputError):
    """Input past a stated limit."""


class UnavailableError(FinnotateError):
    """The request is fine, but cannot be answered now."""
