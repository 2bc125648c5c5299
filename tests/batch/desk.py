"""A folder to annotate in, as a user's working directory."""

import json
from pathlib import Path

from cassis import load_cas_from_xmi, load_typesystem

from service.batch.progress import Progress
from service.batch.run import Order, annotate
from typesystems.opinion import SCHEME

# Leaves the recommenders that need no transformer.
SLOW = sorted({wire.recommender for wire in SCHEME.wiring} - {"toi", "appraisal", "negation"})
QUICK_FLAGS = [f"--without={name}" for name in SLOW]


class Desk:
    def __init__(self, folder, catalog, capsys):
        self.folder, self.catalog, self._capsys = folder, catalog, capsys
        self.said = ""

    def put(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def annotate(self, *paths, output="out", **options):
        options = {"format": "jsonl", "without": SLOW} | options
        with Progress() as progress:
            annotate(Order(paths=[*map(Path, paths)], output=Path(output), **options), self.catalog, progress)
        self.said = self._capsys.readouterr().err
        return progress.tally

    def files(self, output="out"):
        return {path.name: path.read_bytes() for path in sorted((self.folder / output).iterdir()) if path.is_file()}

    def records(self, output="out"):
        files = sorted((self.folder / output).glob("*.jsonl"))
        return [json.loads(line) for path in files for line in path.read_text(encoding="utf-8").splitlines()]

    def cas(self, name, output="out"):
        types = load_typesystem(self.folder / output / "TypeSystem.xml")
        return load_cas_from_xmi(self.folder / output / name, types)


def spans(record):
    return [(span["layer"], record["text"][span["begin"] : span["end"]], span["label"]) for span in record["spans"]]


def covered(cas, layer):
    return [annotation.get_covered_text() for annotation in cas.select(layer)]


def table(rows):
    return "id,text\n" + "".join(f"{row},Inflation in district {row} rose but exports fell.\n" for row in range(rows))
