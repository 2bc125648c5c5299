"""The shipped lexicons, which also say what a user's file may hold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from recommenders.lexicons.lexicon import Entry, Lexicon
from recommenders.tables import read_table
from typesystems.events import EVENT_TYPES

SHIPPED = Path(__file__).parent / "data"
NONE = "none"

_DEFAULT_LABELS = {"terms": "other-term"}
# By column, or by "lexicon.column" where lexicons mean different things by one name.
CHOICES: Mapping[str, Sequence[str]] = {
    "pos": "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X".split(),
    "more_is": ("good", "bad", "neutral"),
    "valence": ("positive", "negative"),
    **dict.fromkeys(("caused", "of_price", "of_economy"), tuple(map(str.lower, EVENT_TYPES))),
    "reaches": ("complement", "subject", "modified"),
    "event_entities.needs": ("neighbour",),
    "event_triggers.needs": ("theme", "amount"),
}
SEVERAL = ("pos", "reaches")  # The columns whose cells may hold more than one choice.


@dataclass(frozen=True, slots=True)
class Shipped:
    name: str
    lexicon: Lexicon
    columns: Sequence[str]  # Those after phrase and label.
    labels: Sequence[str]  # Without `none`.
    none_blocks: bool  # Whether its recommender reads `none` entries; otherwise that label removes an entry.
    labels_stack: bool  # Whether a phrase may have several labels at once, so that a user's row adds one.

    @property
    def default_label(self) -> str:
        return self.labels[0] if len(self.labels) == 1 else _DEFAULT_LABELS.get(self.name, "")


def shipped_names() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.tsv"))


def read_shipped(name: str) -> Shipped:
    rows = [row.cells for row in read_table(SHIPPED / f"{name}.tsv", ("phrase", "label"), comments=True)]
    columns = [column for column in rows[0] if column not in ("phrase", "label")]
    entries = [Entry(row["phrase"], row["label"], {key: row[key] for key in columns if row[key]}) for row in rows]
    labels = {entry.label for entry in entries}
    # Rows that differ in nothing but the label can only be meant to hold together.
    stack = not columns and len({entry.phrase for entry in entries}) < len({(e.phrase, e.label) for e in entries})
    return Shipped(name, Lexicon(entries), columns, sorted(labels - {NONE, ""}), NONE in labels, stack)
