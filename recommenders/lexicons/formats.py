"""Read a user's file of any format into checked rows."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from itertools import chain
from pathlib import Path

from recommenders.errors import InputError
from recommenders.lexicons import loughran_mcdonald, skos
from recommenders.lexicons.lexicon import Entry
from recommenders.lexicons.shipped import CHOICES, NONE, SEVERAL, Shipped
from recommenders.tables import Row, heading, read_table

SUFFIXES = (".tsv", ".csv", ".txt", *skos.FORMATS)
CLEARED = "-"  # In a cell that is to be empty, rather than inherited.

_PHRASE_HEADINGS = ("phrase", "phrases", "term", "terms", "word", "words", "lemma", "cue", "preflabel")
_LABEL_HEADINGS = ("label", "labels", "category", "group")
_LONGEST_ABBREVIATION = 6


def read_entries(path: Path, shipped: Shipped) -> list[tuple[str, Entry]]:
    """Each entry with its place in the file, for messages. Its label is empty where the file gives none."""
    if path.suffix.lower() in skos.FORMATS:
        return [(path.name, Entry(phrase, "")) for phrase in skos.english_labels(path)]
    table = read_table(
        path,
        (*_PHRASE_HEADINGS, *_LABEL_HEADINGS, *shipped.columns, *loughran_mcdonald.HEADINGS),
        default_header=("phrase", "label", *shipped.columns),
        comments=True,
    )
    if (first := next(table, None)) is None:
        return []
    if loughran_mcdonald.recognises(first):
        return [(path.name, entry) for entry in loughran_mcdonald.new_entries(path, chain([first], table), shipped)]
    rows = [first, *table]
    phrase_column, label_column = _main_columns(path, rows, shipped)
    shouting = _is_shouting([row.cells[phrase_column] for row in rows], shipped)
    labels = {heading(label.replace(".", " ")): label for label in (*shipped.labels, NONE)}
    entries = []
    for line, cells in rows:
        place = f"{path.name}, line {line}"
        phrase, label = " ".join(cells[phrase_column].split()), cells.get(label_column, "")
        if not phrase:
            raise InputError(f"{place}: the row has no phrase; fill it in or delete the row.")
        columns = {
            column: _cell(place, column, cells[column], shipped) for column in shipped.columns if cells.get(column)
        }
        label = label and _choice(place, "label", label, labels)
        entries.append((place, Entry(_lowered(phrase, shipped) if shouting else phrase, label, columns)))
    return entries


def _main_columns(path: Path, rows: Sequence[Row], shipped: Shipped) -> tuple[str, str]:
    """The headings of the phrases and of the labels; the second is empty when there are none."""
    names = list(dict.fromkeys(name for row in rows for name in row.cells))
    others = [name for name in names if name not in (*_PHRASE_HEADINGS, *_LABEL_HEADINGS, *shipped.columns)]
    for name in others:
        for meant in get_close_matches(name, {"phrase", "label", *shipped.columns}.difference(names), cutoff=0.8):
            raise InputError(f"{path.name} has a column {name!r}, which is not read; rename it {meant!r} or delete it.")

    def holds_labels(name: str) -> bool:
        values = [row.cells[name].lower() for row in rows if row.cells.get(name)]
        return sum(value in (*map(str.lower, shipped.labels), NONE) for value in values) > len(values) / 2

    phrase = next((name for name in _PHRASE_HEADINGS if name in names), None)
    if phrase is None and "label" in names and not holds_labels("label"):
        phrase = "label"  # As thesauri call it.
    if phrase is None:
        raise InputError(f"{path.name} has the columns {', '.join(names)}; name the one with the words 'phrase'.")
    named = (name for name in _LABEL_HEADINGS if name in names and name != phrase)
    return phrase, next(chain(named, filter(holds_labels, others)), "")


def _cell(place: str, column: str, value: str, shipped: Shipped) -> str:
    allowed = CHOICES.get(f"{shipped.name}.{column}") or CHOICES.get(column)
    if not allowed or value == CLEARED:
        return value.lower()
    choices = {heading(choice): choice for choice in allowed}
    parts = re.findall(r"[^\s,;|/]+", value) if column in SEVERAL else [value]
    return " ".join(_choice(place, column, part, choices) for part in parts)


def _choice(place: str, column: str, value: str, choices: Mapping[str, str]) -> str:
    try:
        return choices[heading(value.replace(".", " "))]
    except KeyError:
        raise InputError(f"{place}: unknown {column} {value[:60]!r}; use {', '.join(choices.values())}.") from None


def _is_shouting(phrases: Sequence[str], shipped: Shipped) -> bool:
    """All in capitals, and not because it lists abbreviations, which match only as they are written."""
    if not "".join(phrases).isupper():
        return False
    return shipped.name != "terms" or any(
        len(phrase) > _LONGEST_ABBREVIATION or any(entry.phrase.islower() for entry in shipped.lexicon.lookup(phrase))
        for phrase in phrases
    )


def _lowered(phrase: str, shipped: Shipped) -> str:
    if known := shipped.lexicon.lookup(phrase):
        return known[0].phrase
    # As a term, "IT" or "US" is not the pronoun.
    return phrase if shipped.name == "terms" and len(phrase) <= 2 else phrase.lower()
