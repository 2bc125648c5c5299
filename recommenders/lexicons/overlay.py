"""Lay users' entries over a shipped lexicon."""

from collections.abc import Sequence

from recommenders.errors import InputError
from recommenders.lexicons.folder import UserFile
from recommenders.lexicons.formats import CLEARED, read_entries
from recommenders.lexicons.inflection import singulars
from recommenders.lexicons.lexicon import Entry, Lexicon, atoms
from recommenders.lexicons.shipped import NONE, Shipped

_Phrases = dict[tuple[str, ...], list[Entry]]


def overlay(shipped: Shipped, files: Sequence[UserFile]) -> Lexicon:
    """Later files win over earlier ones."""
    if not files:
        return shipped.lexicon
    phrases: _Phrases = {}
    for entry in shipped.lexicon.entries:
        phrases.setdefault(atoms(entry.phrase), []).append(entry)
    rows = [row for file in files for row in _consistent_entries(file, shipped)]
    # Rows without a label go last, to inherit from the others; and no thesaurus brings back what was removed.
    removed = {atoms(entry.phrase) for _, entry in rows if entry.label == NONE}
    for place, entry in sorted(rows, key=lambda row: not row[1].label):
        if entry.label or not removed or removed.isdisjoint(map(atoms, [entry.phrase, *singulars(entry.phrase)])):
            _apply(phrases, place, entry, shipped)
    replaced = set(shipped.lexicon.entries) if any(file.replaces for file in files) else set()
    return Lexicon(
        entry
        for entries in phrases.values()
        for entry in entries
        if entry not in replaced and (entry.label != NONE or shipped.none_blocks)
    )


def _consistent_entries(file: UserFile, shipped: Shipped) -> list[tuple[str, Entry]]:
    rows = read_entries(file.path, shipped)
    if file.replaces and not rows:
        raise InputError(f"{file.path.name} would replace the {shipped.name} lexicon with nothing; fill or delete it.")
    if shipped.labels_stack:
        return rows
    labels: dict[tuple[str, str], str] = {}
    for place, entry in rows:
        if entry.label and (earlier := labels.setdefault((entry.phrase, entry.get("pos")), entry.label)) != entry.label:
            raise InputError(f"{place}: {entry.phrase!r} is {entry.label} here and {earlier} above; keep one row.")
    return rows


def _apply(phrases: _Phrases, place: str, entry: Entry, shipped: Shipped) -> None:
    key = atoms(entry.phrase)
    present = phrases.get(key, [])
    related = [old for old in present if not _is_homonym(entry.phrase, old.phrase)]
    same = [old for old in related if entry.get("pos") in ("", CLEARED, old.get("pos"))]
    if shipped.labels_stack and entry.label not in ("", NONE):
        same = [old for old in same if old.label == entry.label]
    if same:
        # The spelling stays, since capitals decide what an entry matches.
        new = [_merged(place, old.phrase, entry, old, shipped) for old in same]
    else:
        # A thesaurus has "Interest rates", whose match would hide what is known of "interest rate".
        related = related or [old for form in singulars(entry.phrase) for old in phrases.get(atoms(form), [])]
        new = [_merged(place, entry.phrase, entry, next(iter(related), None), shipped)]
    phrases[key] = new + [old for old in present if old not in same]
    if entry.label == NONE and not shipped.none_blocks and not shipped.lexicon.lookup(entry.phrase):
        # The user saw "interest rates" suggested, and the entry behind it is "interest rate".
        for form in singulars(entry.phrase):
            phrases.pop(atoms(form), None)


def _is_homonym(first: str, second: str) -> bool:
    """An abbreviation such as "CAP" is another entry than the word "cap"."""
    return len(first) <= 4 and first.isupper() and not second.isupper()


def _merged(place: str, phrase: str, entry: Entry, old: Entry | None, shipped: Shipped) -> Entry:
    inherited = old.label if old and old.label != NONE else shipped.default_label
    if not (label := entry.label or inherited):
        raise InputError(f"{place}: {entry.phrase!r} has no label; give it one of {', '.join(shipped.labels)}.")
    columns = {**old.columns, **entry.columns} if old else entry.columns
    return Entry(phrase, label, {column: cell for column, cell in columns.items() if cell != CLEARED})
