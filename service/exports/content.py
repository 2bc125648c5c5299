"""What reading one copy of a document gives, whatever its format."""

from collections.abc import Sequence
from dataclasses import dataclass

from recommenders.document import Document
from recommenders.task import Task

CURATOR = "CURATION_USER"


@dataclass(frozen=True, slots=True)
class Skipped:
    what: str
    why: str

    def __str__(self) -> str:
        return f"{self.what}: {self.why}"


@dataclass(frozen=True, slots=True)
class Content:
    document: Document
    tasks: Sequence[Task]  # Every usable feature of the layers that have annotations, whether it is set or not.
    skipped: Sequence[Skipped] = ()
    project_name: str | None = None
    user: str | None = None  # As far as the file itself tells; for brat, its folder's name.


def some(names: Sequence[str], most: int = 3) -> str:
    rest = f" and {len(names) - most} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest
