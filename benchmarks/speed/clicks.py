"""What an annotator waits for after a click."""

import re
import time
from collections.abc import Iterator, Sequence
from statistics import median
from typing import Any

from benchmarks.speed.bench import (
    ALL_WIRES,
    SHIPPED,
    Bench,
    click,
    copies,
    predict_body,
    round_calls,
    text_of,
    train_body,
)
from benchmarks.usual_way import cassis_round_trip, timed
from tests.exports.builders import curated_zip
from typesystems.scheme import Wiring


def _after_clicks(bench: Bench, text: Any, wire: Wiring, count: int = 5) -> float:
    times = []
    for _ in range(count):
        click(text, wire, len(text.cas.select((wire.layer.joins or wire.layer).name)))
        times.append(bench.predict(text, wire))
    return median(times)


def _open_document(bench: Bench, wires: Sequence[Wiring], words: int = 7_000) -> Any:
    """Worked through to a third."""
    text = bench.project().add(text_of("20130918", words))
    bench.accept(text, wires, len(text.text) // 3)
    return text


def predicts(bench: Bench) -> Iterator[str]:
    text = _open_document(bench, ALL_WIRES)
    usual = median(timed(cassis_round_trip, predict_body(text, ALL_WIRES[0])) for _ in range(3))
    yield f"cassis steps alone, 7,000 words: {1000 * usual:.0f} ms"
    for state in ("untrained", "after a live fit"):
        for wire in ALL_WIRES if state != "untrained" else ():
            bench.seconds(f"/{wire.recommender}/train", train_body(text.project, wire, [text.sent()]))
        bench.settle()
        times = {wire.name: _after_clicks(bench, text, wire) for wire in ALL_WIRES}
        listed = ", ".join(f"{name} {1000 * each:.0f} ms ({usual / each:.0f}x)" for name, each in times.items())
        yield f"predict after a click, {state}: {listed}"
    serving = sum(model["serving"] is not None for model in bench.service.client.get("/models").json())
    yield f"  models in use: {serving} of {len(ALL_WIRES)}"


def _rounds(bench: Bench, text: Any, suffix: str, others: Sequence[dict[str, Any]] = ()) -> str:
    times = []
    for number in range(6):
        click(text, SHIPPED[number], number)
        times.append(sum(bench.seconds(path, body) for path, body in round_calls(text, suffix, others)))
        time.sleep(1)
    return f"median {median(times[1:]):.2f} s, slowest {max(times[1:]):.2f} s"


def rounds(bench: Bench) -> Iterator[str]:
    """With the fits that these clicks start running beside them. The first round of a session is left out."""

    def finished_document(words: int) -> dict[str, Any]:
        done = text.project.add(text_of("20180131", words))
        bench.accept(done, SHIPPED, len(done.text))
        return dict(done.sent())

    text = _open_document(bench, SHIPPED)
    long = finished_document(7_000)
    # Train calls do not read tokens, so leaving them out only shortens the setting up.
    lean = {**long, "xmi": re.sub(r"<\w+:Token [^>]*>", "", long["xmi"])}
    for numbers in (range(50), range(50, 500)):
        for wire in SHIPPED:
            body = train_body(text.project, wire, copies(lean, numbers))
            bench.seconds(f"/{wire.recommender}/incremental/train", body)
        yield f"round, shipped project, {numbers.stop} long documents finished: {_rounds(bench, text, '/incremental')}"
    bench.service.client.post("/models/forget", params={"project": text.project.id})
    for words in (500, 7_000):
        text = _open_document(bench, SHIPPED)
        others = copies(finished_document(words), range(50))
        yield f"round, plain URL, 50 documents of {words:,} words: {_rounds(bench, text, '', others)}"
        bench.service.client.post("/models/forget", params={"project": text.project.id})


def beside_training(bench: Bench) -> Iterator[str]:
    text, gold = _open_document(bench, SHIPPED), _open_document(bench, SHIPPED[1:2], 1_500)
    bench.settle()
    idle = sum(_after_clicks(bench, text, wire) for wire in SHIPPED)
    files, data = {"file": ("gold.zip", curated_zip([gold]))}, {"project": str(gold.project.id)}
    job = f"/jobs/{bench.service.client.post('/train', files=files, data=data).raise_for_status().json()['job']}"
    while (progress := bench.service.client.get(job).json())["progress"] < 0.15 and progress["state"] != "failed":
        time.sleep(0.1)
    busy = sum(_after_clicks(bench, text, wire) for wire in SHIPPED)
    if bench.service.client.get(job).json()["state"] != "running":
        raise SystemExit("The fine-tune ended before the clicks did.")
    yield f"six predicts beside a fine-tune: {busy:.2f} s, idle {idle:.2f} s, {busy / idle:.1f} times the time"
    bench.settle()
    bench.service.client.post("/models/forget", params={"project": gold.project.id})
