"""The whole opinion scheme on plain text: over HTTP, on the page and by the command."""

import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

from benchmarks.speed.bench import (
    LONG,
    PATIENCE,
    TWEET,
    USUAL,
    Bench,
    chromium,
    long_text,
    running_bench,
    text_of,
    unseen,
)
from benchmarks.usual_way import timed
from tests.server import FINNOTATE, environment

# Timed in the page, since the driver looks only now and then. It ends after the frame that holds the drawing.
_PRESS = """button => new Promise(done => {
  const start = performance.now(), status = document.getElementById("try-status");
  new MutationObserver(() => {
    if (status.textContent.startsWith("Annotating")) return;
    requestAnimationFrame(() => setTimeout(() => done((performance.now() - start) / 1000)));
  }).observe(status, { childList: true });
  button.click();
})"""


def interfaces() -> Iterator[str]:
    texts = {"a tweet": TWEET, f"{USUAL:,} words": text_of("20180131", USUAL), f"{LONG:,} words": long_text()}
    with running_bench() as bench:
        yield f"start, until every recommender is ready: {bench.start_seconds:.1f} s"
        for title, text in texts.items():
            over_http, command = timed(_post, bench, text), _command(text)
            yield f"annotate, {title}: POST /annotate {over_http:.2f} s, the command {command:.1f} s"
        yield from _page(bench, dict(list(texts.items())[:2]))
    yield f"finnotate --help: {min(timed(_run, Path(), '--help') for _ in range(3)):.2f} s"


def _post(bench: Bench, text: str) -> None:
    bench.service.client.post("/annotate", content=text.encode()).raise_for_status()


def _command(text: str) -> float:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "text.txt").write_text(text, encoding="utf-8")
        return timed(_run, folder, "annotate", str(folder / "text.txt"), "-o", str(folder / "out"))


def _run(folder: Path, *arguments: str) -> None:
    subprocess.run([*FINNOTATE, *arguments], env=environment(folder / "data"), capture_output=True, check=True)


def _page(bench: Bench, texts: dict[str, str]) -> Iterator[str]:
    if not chromium():
        yield "the page: skipped, since Chromium is not on PATH"
        return
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium()).new_page()
        page.goto(bench.service.url)
        expect(page.locator("#health")).to_contain_text("Ready", timeout=1000 * PATIENCE)
        for title, text in texts.items():
            page.get_by_label("Text", exact=True).fill(unseen(text, 0))
            seconds = page.get_by_role("button", name="Annotate", exact=True).evaluate(_PRESS)
            expect(page.locator("#drawing button.span").first).to_be_visible()
            yield f"the page, {title}: {seconds:.2f} s from pressing Annotate to the drawing"
