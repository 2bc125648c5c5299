"""How many annotations a simulated annotator makes by one click: `python -m benchmarks.annotator`.

The annotator marks the mentions of CrudeOilNews dev in reading order, over HTTP and in INCEpTION's order of calls: a
predict call when a document opens, and after each action a train call without the finished documents, then a predict
call. A reply is drawn only at the next action, so suggestions are one action late. A mention takes one click if a
suggestion with its offsets and label is on the screen. A wrong suggestion counts once, if it is on the screen while
the annotator is at its sentence.

The clock is simulated. The trainer is held back, and let through for one fit after every 25 actions, which is about
two minutes of a person's work and several times what a fit takes.
"""

import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import numpy as np
import typer

from benchmarks.crudeoil import MENTIONS, load_documents
from benchmarks.learning.client import Client
from recommenders.document import Document
from service.learning.database import Database
from service.learning.jobs import Jobs
from tests.learning.corpus import finished
from tests.server import running_service
from typesystems.guide import GUIDE_NAME

ACTIONS_PER_FIT = 25
WINDOW = 100  # Annotations.
RUNS = {
    "events, without learning": ("events", False),
    "events, learning": ("events", True),
    "learn, from nothing": ("learn", True),
}


class Action(NamedTuple):
    one_click: bool
    wrong: int  # Suggestions met since the action before.


class Editor:
    """INCEpTION's side, with one recommender on the mentions' label."""

    def __init__(self, client: Client, recommender: str, *, learns: bool) -> None:
        self._client, self._service, self._learns = client, client.service, learns
        self._path = f"{recommender}/incremental"
        self._guide = client.project.add("Oil rose.", name=GUIDE_NAME, opened=False)
        self._guide.annotate(MENTIONS.layer, "Oil", label="COMMODITY")
        self._turn = Jobs(Database(self._service.data_dir)).turn()
        self._actions = 0
        self.screen: dict[tuple[int, int, str | None], Any] = {}

    def __enter__(self) -> "Editor":
        self._turn.acquire()
        return self

    def __exit__(self, *_: object) -> None:
        self._turn.release()

    def open(self, document: Document) -> None:
        self._text = self._client.text(replace(document, layers={}))
        self.screen = self._undrawn = self._predict()

    def mark(self, begin: int, end: int, label: str | None) -> bool:
        """Return whether one click did it."""
        if suggested := self.screen.get((begin, end, label)):
            self._text.accept(suggested)
        else:
            self._text.annotate(MENTIONS.layer, (begin, end), label=label)
        self.screen = self._undrawn
        if self._learns:
            self._round()
        return bool(suggested)

    def _round(self) -> None:
        request = self._client.project.train_request(MENTIONS.layer, MENTIONS.feature, [self._guide, self._text])
        accepted = self._service.post(f"/{self._path}/train", request).raise_for_status()
        self._undrawn = self._predict()
        self._actions += 1
        if self._actions % ACTIONS_PER_FIT == 0:
            self._turn.release()
            job = finished(self._service, accepted)
            self._turn.acquire()
            if job["state"] != "done":
                raise SystemExit(f"{job['cause']}\n{self._service.log}")

    def _predict(self) -> dict[tuple[int, int, str | None], Any]:
        shown = self._text.ask(self._service, self._path, MENTIONS.layer)
        return {(each.begin, each.end, each.label): each for each in shown}


def work_through(documents: Sequence[Document], editor: Editor) -> Iterator[Action]:
    wrong = 0
    for document in documents:
        editor.open(document)
        gold = sorted({(span.begin, span.end, span.label) for span in MENTIONS.spans(document)})
        met = set(gold)
        for begin, end in document.sentences:
            for mention in [*(each for each in gold if begin <= each[0] < end), None]:
                fresh = {each for each in editor.screen if begin <= each[0] < end} - met
                met |= fresh
                wrong += len(fresh)
                if mention:
                    yield Action(editor.mark(*mention), wrong)
                    wrong = 0


def draw(runs: dict[str, list[Action]], file: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(9, 3.6), layout="constrained")
    clicks, mistakes = figure.subplots(1, 2)
    for (title, actions), style in zip(runs.items(), ("--", "-", "-"), strict=True):
        values = np.array(actions, dtype=float)
        means = np.array([values[max(0, count - WINDOW) : count].mean(0) for count in range(1, len(values) + 1)])
        counts = np.arange(1, len(values) + 1)
        steady = counts >= ACTIONS_PER_FIT  # A mean of fewer is noise.
        clicks.plot(counts[steady], 100 * means[steady, 0], style, label=title)
        mistakes.plot(counts[steady], means[steady, 1], style)
    clicks.set(title="Annotations made by one click (%)", ylim=(0, 100))
    mistakes.set(title="Wrong suggestions per annotation", ylim=(0, None))
    for axes in (clicks, mistakes):
        axes.set(xlabel=f"Annotations so far (mean of the last {WINDOW})", xlim=(0, None))
        axes.spines[["top", "right"]].set_visible(False)
        axes.grid(alpha=0.25)
    figure.legend(loc="outside lower center", ncols=len(runs), frameon=False)
    figure.savefig(file, dpi=120)


def main(
    annotations: Annotated[int, typer.Option(min=1, help="Stop after this many.")] = 600,
    plot: Path = Path(__file__).parents[1] / "docs" / "images" / "one-click.png",
) -> None:
    documents, runs = load_documents("dev"), {}
    with tempfile.TemporaryDirectory() as folder, running_service(Path(folder) / "data") as service:
        for number, (title, (recommender, learns)) in enumerate(RUNS.items(), 1):
            with Editor(Client(service, number), recommender, learns=learns) as editor:
                actions = runs[title] = list(islice(work_through(documents, editor), annotations))
            print(title)
            stretches = [(start, min(start + WINDOW, len(actions))) for start in range(0, len(actions), WINDOW)]
            for start, stop in [*stretches, (0, len(actions))]:
                share, wrong = np.mean(actions[start:stop], axis=0)
                print(f"  {start + 1:4} to {stop:4}: {share:4.0%} by one click, {wrong:.2f} wrong each", flush=True)
    draw(runs, plot)


if __name__ == "__main__":
    typer.run(main)
