"""How commands sum up their work."""

from typing import TYPE_CHECKING

import typer

from recommenders.errors import InputError

if TYPE_CHECKING:
    from service.batch.progress import Tally


def conclude(tally: "Tally") -> None:
    if tally.empty:
        typer.echo(f"Left out {counted(tally.empty, 'text')} with no sentence to keep.")
    if tally.problems:
        raise InputError(f"Left out {counted(tally.problems, 'bad input')}, named above; the rest is done.")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
