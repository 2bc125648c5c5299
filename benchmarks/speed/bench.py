"""A service, real texts, and requests of the size that INCEpTION sends."""

import itertools
import json
import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.corpora import locate
from recommenders.analysis.segmentation import segment
from recommenders.document import Document
from tests.double import Project, layers_of
from tests.server import running_service
from typesystems.scheme import Wiring
from typesystems.schemes import SCHEMES

ALL_WIRES = [wire for scheme in SCHEMES.values() for wire in scheme.wiring]
SHIPPED = [wire for wire in SCHEMES["opinion"].wiring if wire.enabled]
WIRES = {wire.name: wire for wire in ALL_WIRES}
TWEET = "Oil falls 3% as OPEC fails to agree on cuts, and $XOM's margins don't look good 📉"
SHORT, USUAL, LONG = 500, 7_000, 25_000  # Words.
PATIENCE = 300  # Seconds.


class UnmeasuredError(Exception):
    """The figure would not be what its line says."""


def text_of(name: str, words: int | None = None) -> str:
    [file] = locate("data/texts").glob(f"*{name}*")
    return first_words(file.read_text(encoding="utf-8"), words)


def first_words(text: str, words: int | None) -> str:
    return "".join(re.findall(r"\s*\S+", text)[:words]).strip()


def all_texts() -> str:
    return "\n\n".join(file.read_text(encoding="utf-8") for file in sorted(locate("data/texts").iterdir()))


def long_text() -> str:
    return first_words(f"{text_of('tfc')}\n\n{text_of('nflx')}", LONG)


def unseen(text: str, number: int) -> str:
    """With further spaces in every sentence, since the caches go by a sentence's exact text."""
    gaps = (re.compile(r"\s").search(text, begin, end) for begin, end in segment(Document(text=text)))
    cuts = [0, *(gap.start() for gap in gaps if gap), len(text)]
    return (" " * (number + 1)).join(text[begin:end] for begin, end in itertools.pairwise(cuts))


def chromium() -> str | None:
    return os.environ.get("FINNOTATE_TEST_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")


def encoded(request: dict[str, Any]) -> bytes:
    return json.dumps(request).encode()


class Bench:
    def __init__(self, service: Any, start_seconds: float) -> None:
        self.service, self.start_seconds = service, start_seconds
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
            raise UnmeasuredError(f"{path} gave no whole answer: {response.text[:200]}")
        return taken

    def predict(self, text: Any, wire: Wiring) -> float:
        return self.seconds(f"/{wire.recommender}/predict", predict_body(text, wire))

    def shown(self, text: Any, wire: Wiring) -> Any:
        return text.ask(self.service, wire.recommender, wire.layer.name, wire.feature.name)

    def worked(self, text: Any, wires: Iterable[Wiring], share: float = 1) -> Any:
        """The text, with every suggestion taken in that share of it."""
        for wire in wires:
            for shown in self.shown(text, wire):
                if shown.end <= share * len(text.text):
                    text.accept(shown)
        return text

    def models(self, project: Any) -> dict[tuple[str, str], Any]:
        """By layer and feature."""
        listed = self.service.client.get("/models").raise_for_status().json()
        return {(model["layer"], model["feature"]): model for model in listed if model["project"] == project.id}

    def is_trained(self, project: Any, wire: Wiring) -> bool:
        return self.models(project).get((wire.layer.name, wire.feature.name), {}).get("serving") is not None

    def settle(self) -> None:
        """Wait for fits and background work to end."""
        started = last_busy = time.monotonic()
        # The backlog is empty for a moment between a fit and the work that follows from it.
        while time.monotonic() < last_busy + 0.6:
            time.sleep(0.2)
            health = self.service.client.get("/health").raise_for_status().json()
            if health["warnings"] or time.monotonic() > started + PATIENCE:
                raise UnmeasuredError(f"The service did not settle: {health}")
            if health["backlog"]:
                last_busy = time.monotonic()


@contextmanager
def running_bench(**settings: object) -> Iterator[Bench]:
    """A service of its own for each case, so that none profits from another's caches. Its fits end with it."""
    start = time.perf_counter()
    with tempfile.TemporaryDirectory() as folder, running_service(Path(folder) / "data", **settings) as service:
        yield Bench(service, time.perf_counter() - start)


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
    """Other documents with the same annotations: each has its own id, name and first five characters."""

    def copy(number: int) -> str:
        named = sent["xmi"].replace('sourceDocumentName="', f'sourceDocumentName="{number}-')
        return re.sub(r'sofaString="(?:&[^;]+;|[^&"]){5}', f'sofaString="{number:05}', named)

    return [{**sent, "documentId": 1000 + number, "xmi": copy(number)} for number in numbers]


def resident_megabytes(pid: int) -> float:
    with Path(f"/proc/{pid}/status").open(encoding="utf-8") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmRSS")) / 1024
