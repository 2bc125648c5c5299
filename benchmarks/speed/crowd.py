"""Eight annotators at once."""

import re
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from statistics import quantiles
from typing import Any

from benchmarks.speed.bench import SHIPPED, Bench, all_texts, click, resident_megabytes, round_calls, running_bench

ANNOTATORS, DOCUMENTS, WORDS, PAUSE, CLICKS = 8, 10, 500, 5, 60


def crowd() -> Iterator[str]:
    with running_bench() as bench:
        yield _crowd(bench)


def _crowd(bench: Bench) -> str:
    """Each has ten half-annotated documents, all sent with every train call, and moves on every sixth click."""
    words, project = re.findall(r"\S+\s*", all_texts()), bench.project()
    texts = ["".join(words[12_000 * n : 12_000 * n + WORDS]) for n in range(DOCUMENTS)]
    desks = [[project.add(text, user=f"user{n}") for text in texts] for n in range(ANNOTATORS)]
    for text in project.documents:
        bench.worked(text, SHIPPED, 1 / 2).sent()
    memory: list[float] = []
    start = time.monotonic()

    def work(number: int, desk: list[Any]) -> list[float]:
        waits = []
        for step in range(CLICKS):
            time.sleep(max(0, start + PAUSE * (step + number / ANNOTATORS) - time.monotonic()))
            text = desk[step * DOCUMENTS // CLICKS]
            click(text, SHIPPED[step % len(SHIPPED)], step)
            calls = round_calls(text, "", [other.sent() for other in desk if other is not text])
            waits += [bench.seconds(path, body) for path, body in calls][len(SHIPPED) :]
            memory.append(resident_megabytes(bench.service.process.pid))
        return waits

    with ThreadPoolExecutor(ANNOTATORS) as pool:
        waits = [wait for own in pool.map(work, range(ANNOTATORS), desks) for wait in own]
    by_minute = ", ".join(f"{memory[len(memory) * minute // 5 - 1]:.0f}" for minute in range(1, 6))
    return (
        f"{ANNOTATORS} annotators: no errors in {len(waits)} predicts, 95% within {quantiles(waits, n=20)[-1]:.2f} s, "
        f"slowest {max(waits):.2f} s; MB after each minute: {by_minute}"
    )
