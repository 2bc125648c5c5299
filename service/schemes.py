"""The scheme that a user names."""

from recommenders.errors import NotFoundError
from typesystems.scheme import Scheme
from typesystems.schemes import SCHEMES


def scheme_named(name: str, *other_choices: str) -> Scheme:
    """`other_choices` are names that the caller handles itself, for the error to list."""
    if name.lower() not in SCHEMES:
        *first, last = *SCHEMES, *other_choices
        raise NotFoundError(f"There is no scheme {name[:60]!r}; choose {', '.join(first)} or {last}.")
    return SCHEMES[name.lower()]
