"""The lexicons in force."""

import csv
from collections.abc import Hashable
from pathlib import Path

from recommenders.lexicons.lexicon import Entry, Lexicon

SHIPPED = Path(__file__).parent / "data"


class Lexicons:
    """All lexicons at one moment, by the name of the shipped file: `lexicons["terms"]`."""

    def __init__(self, revision: Hashable) -> None:
        self.revision = revision
        self._loaded: dict[str, Lexicon] = {}

    def __getitem__(self, name: str) -> Lexicon:
        if name not in self._loaded:
            lines = (SHIPPED / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
            rows = csv.DictReader((line for line in lines if not line.startswith("#")), dialect="excel-tab")
            self._loaded[name] = Lexicon(
                Entry(row.pop("phrase"), row.pop("label"), {key: cell for key, cell in row.items() if cell})
                for row in rows
            )
        return self._loaded[name]


class LexiconStore:
    def __init__(self, user_folder: Path) -> None:
        self._lexicons = Lexicons(user_folder)

    def current(self) -> Lexicons:
        return self._lexicons
