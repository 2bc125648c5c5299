"""The Loughran-McDonald master dictionary as appraisal entries."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from recommenders.errors import InputError
from recommenders.lexicons.inflection import base_forms
from recommenders.lexicons.lexicon import Entry
from recommenders.lexicons.shipped import Shipped
from recommenders.tables import Row

HEADINGS = ("word", "negative", "positive", "uncertainty")

# A word takes the group of the first list that it is on.
_GROUPS = {
    "uncertainty": "attitude.uncertainty",
    "negative": "attitude.no-appreciate",
    "positive": "attitude.appreciate",
    "strong_modal": "graduation.strong",
    "weak_modal": "graduation.weak",
}


def recognises(row: Row) -> bool:
    return all(name in row.cells for name in HEADINGS)


def new_entries(path: Path, rows: Iterable[Row], shipped: Shipped) -> Iterator[Entry]:
    """Only words that the shipped list lacks: it knows that "declined" is a fall, and not bad when said of costs."""
    if shipped.name != "appraisal":
        raise InputError(f"{path.name} is the Loughran-McDonald dictionary; start its name with 'appraisal'.")
    for row in rows:
        lists = [name for name in _GROUPS if _is_listed(path, row, name)]
        word = row.cells["word"].lower()
        if lists and not word:
            raise InputError(f"{path.name}, line {row.line}: the row has no word; fill it in or delete the row.")
        if not lists or any(map(shipped.lexicon.lookup, [word, *base_forms(word)])):
            continue
        valence = next((name for name in lists if name in ("negative", "positive")), None)
        columns = {"valence": valence} if valence else {}
        if lists[0].endswith("_modal"):
            columns["pos"] = "ADJ ADV"  # "Will" and "must" grade nothing.
        yield Entry(word, _GROUPS[lists[0]], columns)


def _is_listed(path: Path, row: Row, name: str) -> bool:
    """The cell holds 0, the year when the word was added, or minus the year when it was taken out."""
    cell = row.cells.get(name, "")
    if cell in ("", "0"):
        return False
    try:
        return float(cell.replace(",", ".")) > 0
    except ValueError:
        raise InputError(f"{path.name}, line {row.line}: {name} is {cell[:40]!r}; use a year or 0.") from None
