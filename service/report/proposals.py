"""Proposed lexicon entries as files that the recommenders load and a spreadsheet opens."""

import csv
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from recommenders.corpus.induction import Row
from service.cas import xml


def write_new(wanted: Path, rows: Sequence[Row]) -> Path:
    """Under the wanted name or, where a file has that, the first free one with a number."""
    wanted.parent.mkdir(parents=True, exist_ok=True)
    paths = (wanted if number == 1 else wanted.with_stem(f"{wanted.stem}-{number}") for number in count(1))
    path = next(path for path in paths if not (path.exists() or path.is_symlink()))
    # Excel needs the byte-order mark to read UTF-8. Tabs, since it takes commas or semicolons by region.
    with path.open("x", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), delimiter="\t", quoting=csv.QUOTE_NONNUMERIC)
        writer.writeheader()
        writer.writerows(row | {"example": _quoted(str(row["example"]))} if "example" in row else row for row in rows)
    return path


def _quoted(text: str) -> str:
    """On one line, and in quotation marks so that it never starts a formula."""
    return f"“{' '.join(xml.safe(text).split())}”"
