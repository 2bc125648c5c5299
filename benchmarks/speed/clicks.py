"""What an annotator waits for after a click."""

import re
import time
from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any

from benchmarks.speed.bench import (
    ALL_WIRES,
    PATIENCE,
    SHIPPED,
    SHORT,
    USUAL,
    WIRES,
    Bench,
    UnmeasuredError,
    click,
    copies,
    predict_body,
    round_calls,
    running_bench,
    text_of,
    train_body,
)
from benchmarks.usual_way import cassis_round_trip, timed
from recommenders.options import DEFAULT_ENCODER
from tests.exports.builders import curated_zip
from typesystems.scheme import Wiring

CLICKS, ROUNDS, HASTY_CLICKS = 3, 5, 80
FEW, MANY = 50, 500  # Documents.
GOLD_WORDS = 5_000  # About 160 steps of fine-tuning.
_TUNING_STARTS, _TUNING_ENDS = 0.15, 0.94  # In a job's progress.


def _clicked(text: Any, wire: Wiring) -> list[bytes]:
    """The predict request that follows each of some clicks."""
    bodies = []
    for _ in range(CLICKS):
        click(text, wire, len(text.cas.select((wire.layer.joins or wire.layer).name)))
        bodies.append(predict_body(text, wire))
    return bodies


def _median(bench: Bench, wire: Wiring, bodies: Sequence[bytes]) -> float:
    return median(bench.seconds(f"/{wire.recommender}/predict", body) for body in bodies)


def _open_document(bench: Bench, wires: Sequence[Wiring]) -> Any:
    return bench.worked(bench.project().add(text_of("20130918", USUAL)), wires, 1 / 3)


def _disagree(text: Any, wire: Wiring) -> None:
    """Change each label to the next, since a model serves only where it beats the untrained recommender."""
    labels, feature = wire.feature.labels, wire.feature.name
    following = dict(zip(labels, [*labels[1:], labels[0]], strict=True))
    for annotation in text.cas.select(wire.layer.name):
        annotation[feature] = following.get(annotation[feature])
    click(text, wire, 0)


def predicts() -> Iterator[str]:
    def line(wire: Wiring, state: str) -> str:
        ours = _median(bench, wire, _clicked(text, wire))
        return f"predict after a click, {wire.name}, {state}: {1000 * ours:.0f} ms, {usual / ours:.0f} times as fast"

    with running_bench() as bench:
        text = _open_document(bench, ALL_WIRES)
        usual = median(timed(cassis_round_trip, predict_body(text, ALL_WIRES[0])) for _ in range(3))
        yield f"cassis steps alone, {USUAL:,} words: {1000 * usual:.0f} ms"
        yield from (line(wire, "untrained") for wire in ALL_WIRES)
        for wire in ALL_WIRES:
            _disagree(text, wire)
        for wire in ALL_WIRES:
            bench.seconds(f"/{wire.recommender}/train", train_body(text.project, wire, [text.sent()]))
        bench.settle()
        for wire in ALL_WIRES:
            yield line(wire, "trained" if bench.is_trained(text.project, wire) else "taught, but no model won")


def _rounds(bench: Bench, text: Any, suffix: str, others: Sequence[dict[str, Any]], held: int) -> str:
    times = []
    for number in range(1 + ROUNDS):
        click(text, SHIPPED[number % len(SHIPPED)], number)
        times.append(sum(bench.seconds(path, body) for path, body in round_calls(text, suffix, others)))
        time.sleep(0.5)
    if (found := max(model["documents"] for model in bench.models(text.project).values())) != held + 1:
        raise UnmeasuredError(f"The service holds {found} documents instead of {held + 1}.")
    return f"median {median(times[1:]):.2f} s, slowest {max(times[1:]):.2f} s"


def rounds() -> Iterator[str]:
    """With the fits that these clicks start running beside them. The first round of a session is left out."""

    def finished(words: int) -> dict[str, Any]:
        return dict(bench.worked(text.project.add(text_of("20180131", words)), SHIPPED).sent())

    with running_bench() as bench:
        text = _open_document(bench, SHIPPED)
        short, long = finished(SHORT), finished(USUAL)
        for words, sent in ((SHORT, short), (USUAL, long)):
            times = _rounds(bench, text, "", copies(sent, range(FEW)), FEW)
            yield f"round, plain URL, {FEW} documents of {words:,} words: {times}"
        bench.service.client.post("/models/forget", params={"project": text.project.id}).raise_for_status()

        text = _open_document(bench, SHIPPED)
        for numbers in (range(FEW), range(FEW, MANY)):
            for wire in SHIPPED:
                body = train_body(text.project, wire, copies(_lean(long, wire), numbers))
                bench.seconds(f"/{wire.recommender}/incremental/train", body)
            times = _rounds(bench, text, "/incremental", (), numbers.stop)
            yield f"round, shipped project, {numbers.stop} long documents finished: {times}"


def rounds_among_fits() -> Iterator[str]:
    """A new version must answer the whole document again, and a click may come before it has."""
    with running_bench() as bench:
        text, times = _open_document(bench, SHIPPED), []
        for wire in SHIPPED:
            _disagree(text, wire)
        for number in range(1 + HASTY_CLICKS):
            click(text, SHIPPED[number % len(SHIPPED)], number)
            times.append(sum(bench.seconds(path, body) for path, body in round_calls(text, "/incremental")))
            time.sleep(0.5)
        newest = max(
            (each["version"] for model in bench.models(text.project).values() for each in model["versions"]), default=0
        )
        if newest < len(SHIPPED):
            raise UnmeasuredError(f"Only {newest} versions came of the clicks.")
        slowest = ", ".join(f"{each:.2f}" for each in sorted(times[1:])[-3:])
        yield f"{HASTY_CLICKS} rounds, {newest} new versions: median {median(times[1:]):.2f} s, slowest {slowest} s"


def _lean(sent: dict[str, Any], wire: Wiring) -> dict[str, Any]:
    """Without what this train call does not read, which only shortens the setting up."""
    unread = {each.layer for each in SHIPPED} - {wire.layer, wire.layer.joins}
    names = "|".join(["Token", *(layer.name.rpartition(".")[2] for layer in unread)])
    return {**sent, "xmi": re.sub(rf"<\w+:(?:{names}) [^>]*/>", "", sent["xmi"])}


def beside_training() -> Iterator[str]:
    def seconds(clicks: dict[Wiring, list[bytes]]) -> float:
        return sum(_median(bench, wire, bodies) for wire, bodies in clicks.items())

    def progress() -> float:
        job = bench.service.client.get(f"/jobs/{accepted['job']}").json()
        if job["state"] in ("done", "failed") or job["progress"] > _TUNING_ENDS or time.monotonic() > deadline:
            raise UnmeasuredError(f"No fine-tune ran all through the clicks: {job}")
        return float(job["progress"])

    # The smaller encoder takes every core as the larger does, and gets there sooner.
    with running_bench(curated_encoder=DEFAULT_ENCODER) as bench:
        text = _open_document(bench, SHIPPED)
        gold = bench.worked(bench.project().add(text_of("20130918", GOLD_WORDS)), [WIRES["toi"]])
        before, during = ({wire: _clicked(text, wire) for wire in SHIPPED} for _ in range(2))
        idle = seconds(before)
        files, data = {"file": ("gold.zip", curated_zip([gold]))}, {"project": str(gold.project.id)}
        accepted = bench.service.client.post("/train", files=files, data=data).raise_for_status().json()
        deadline = time.monotonic() + PATIENCE
        while progress() < _TUNING_STARTS:
            time.sleep(0.2)
        busy = seconds(during)
        progress()
        yield f"six predicts beside a fine-tune: {busy:.2f} s, idle {idle:.2f} s, {busy / idle:.1f} times the time"
