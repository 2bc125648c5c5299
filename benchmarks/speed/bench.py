"""A service, real texts, and requests of the size that INCEpTION sends."""

import itertools
import json
import re
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from benchmarks.corpora import locate
from tests.double import Project, layers_of
from typesystems.scheme import Wiring
from typesystems.schemes import SCHEMES

ALL_WIRES = [wire for scheme in SCHEMES.values() for wire in scheme.wiring]
SHIPPED = [wire for wire in SCHEMES["opinion"].wiring if wire.enabled]


def text_of(name: str, words: int | None = None) -> str:
    [file] = locate("data/texts").glob(f"*{name}*")
    return first_words(file.read_text(encoding="utf-8"), words)


def first_words(text: str, words: int | None) -> str:
    return "".join(re.findall(r"\s*\S+", text)[:words]).strip()


def all_texts() -> str:
    return "\n\n".join(file.read_text(encoding="utf-8") for file in sorted(locate("data/texts").iterdir()))


def encoded(request: dict[str, Any]) -> bytes:
    return json.dumps(request).encode()


class Bench:
    def __init__(self, service: Any) -> None:
        self.service = service
        self._ids = itertools.count()
        self._stock = locate("fixtures/xmi/obama/TypeSystem.xml").read_text(encoding="utf-8")

    def project(self) -> Any:
        layers = [layer for scheme in SCHEMES.values() for layer in layers_of(scheme)]
        return Project(layers, project_id=next(self._ids), stock=self._stock)

    def seconds(self, path: str, body: bytes) -> float:
        start = time.perf_counter()
        response = self.service.post(path, body)
        taken = time.perf_counter() - start
        if response.is_error or b'explanation=\\"Read ' in response.content:
            raise SystemExit(f"{path} gave no whole answer: {response.text[:200]}")
        return taken

    def predict(self, text: Any, wire: Wiring) -> float:
        return self.seconds(f"/{wire.recommender}/predict", predict_body(text, wire))

    def accept(self, text: Any, wires: Iterable[Wiring], up_to: int) -> None:
        """Work through the text as far as that offset, taking every suggestion."""
        for wire in wires:
            for shown in text.ask(self.service, wire.recommender, wire.layer.name, wire.feature.name):
                if shown.end <= up_to:
                    text.accept(shown)

    def settle(self) -> None:
        """Wait for fits and background work to end."""
        while self.service.client.get("/health").json()["backlog"]:
            time.sleep(0.2)


def predict_body(text: Any, wire: Wiring) -> bytes:
    return encoded(text.predict_request(wire.layer.name, wire.feature.name))


def click(text: Any, wire: Wiring, number: int) -> None:
    """One more annotation, on a word past the middle of the text."""
    bounds = text.tokens[len(text.tokens) // 2 + 7 * number % (len(text.tokens) // 2)]
    layer = wire.layer.joins or wire.layer
    text.annotate(layer.name, bounds, **{layer.feature.name: layer.feature.labels[0]})


def round_calls(text: Any, suffix: str, others: Sequence[dict[str, Any]] = ()) -> list[tuple[str, bytes]]:
    """A train call for each recommender of the shipped project, then a predict call for each."""
    trains = [(wire, train_body(text.project, wire, [text.sent(), *others])) for wire in SHIPPED]
    return [(f"/{wire.recommender}{suffix}/train", body) for wire, body in trains] + [
        (f"/{wire.recommender}{suffix}/predict", predict_body(text, wire)) for wire in SHIPPED
    ]


def train_body(project: Any, wire: Wiring, documents: Sequence[dict[str, Any]]) -> bytes:
    metadata = project.metadata(wire.layer.name, wire.feature.name)
    return encoded({"typeSystem": project.train_types, "documents": documents, "metadata": metadata})


def copies(sent: dict[str, Any], numbers: Iterable[int]) -> list[dict[str, Any]]:
    """Other documents with the same annotations: each has its own id, and its own first five characters."""
    return [
        {**sent, "documentId": 1000 + n, "xmi": re.sub(r'sofaString="[^&"]{5}', f'sofaString="{n:05}', sent["xmi"])}
        for n in numbers
    ]


def resident_megabytes(pid: int) -> float:
    with Path(f"/proc/{pid}/status").open(encoding="utf-8") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmRSS")) / 1024
