"""Read the measurement corpora: one JSON record a line, in `$FINNOTATE_BENCHMARK_DATA/data/<corpus>/<split>.jsonl`."""

import json
import os
from collections.abc import Collection, Hashable
from pathlib import Path
from typing import Any

from recommenders.document import Document
from recommenders.evaluation.metrics import compare

ROOT = Path(os.environ.get("FINNOTATE_BENCHMARK_DATA", Path(__file__).parents[2] / "shared"))

Record = dict[str, Any]


def load(corpus: str, split: str) -> list[Record]:
    with locate(f"data/{corpus}/{split}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def locate(relative: str) -> Path:
    path = ROOT / relative
    if not path.exists():
        raise SystemExit(f"{path} is missing; set FINNOTATE_BENCHMARK_DATA as docs/benchmarks.md describes.")
    return path


def bare_document(record: Record) -> Document:
    """With the corpus's sentences, and without its annotations."""
    return Document(text=record["text"], sentences=[(begin, end) for begin, end in record["sentences"]])


def f1(gold: Collection[Hashable], found: Collection[Hashable]) -> float:
    """In percent."""
    return 100 * compare(gold, found).f1
