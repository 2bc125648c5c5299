"""A whole scheme on plain text: over HTTP, on the page and by the command."""

import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import product
from pathlib import Path

from playwright.sync_api import Page, expect, sync_playwright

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
from typesystems.schemes import SCHEMES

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
    with running_bench() as bench, _open_page(bench) as page:
        yield f"start, until every recommender is ready: {bench.start_seconds:.1f} s"
        for scheme, (title, text) in product(SCHEMES, texts.items()):
            yield _line(f"{scheme}, {title}", _through_each(bench, page, scheme, text))
    yield f"finnotate --help: {min(timed(_run, Path(), '--help') for _ in range(3)):.2f} s"


def tenfold() -> Iterator[str]:
    """Each text against ten copies of itself, which differ in spaces and so share no analysis."""
    usual = text_of("20180131", USUAL)
    cases = [(scheme, USUAL, usual) for scheme in SCHEMES] + [("opinion", LONG, long_text())]
    with running_bench(max_annotate_kb=4_000) as bench, _open_page(bench) as page:
        for scheme, words, text in cases:
            once = _through_each(bench, page, scheme, text)
            ten = _through_each(bench, page, scheme, "\n\n".join(unseen(text, number) for number in range(10)))
            ratios = ", ".join(f"{ten[way] / once[way]:.1f}" for way in once)
            yield f"{_line(f'{scheme}, ten times {words:,} words', ten)}; {ratios} times the time"


def _line(title: str, seconds: dict[str, float]) -> str:
    return f"{title}: {', '.join(f'{way} {taken:.2f} s' for way, taken in seconds.items())}"


def _through_each(bench: Bench, page: Page | None, scheme: str, text: str) -> dict[str, float]:
    """None of them keeps anything of a text, so it is unseen each time."""
    seconds = {"POST /annotate": timed(_post, bench, scheme, text), "the command": _command(scheme, text)}
    return seconds | {"the page": _drawn(page, scheme, text)} if page else seconds


def _post(bench: Bench, scheme: str, text: str) -> None:
    client = bench.service.client
    client.post("/annotate", params={"scheme": scheme}, content=text.encode(), timeout=PATIENCE).raise_for_status()


def _command(scheme: str, text: str) -> float:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "text.txt").write_text(text, encoding="utf-8")
        return timed(_run, folder, "annotate", str(folder / "text.txt"), "--scheme", scheme, "-o", str(folder / "out"))


def _run(folder: Path, *arguments: str) -> None:
    subprocess.run([*FINNOTATE, *arguments], env=environment(folder / "data"), capture_output=True, check=True)


@contextmanager
def _open_page(bench: Bench) -> Iterator[Page | None]:
    if not chromium():
        print("  The page is skipped, since Chromium is not on PATH.")
        yield None
        return
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium()).new_page()
        page.set_default_timeout(1000 * PATIENCE)
        page.goto(bench.service.url)
        yield page


def _drawn(page: Page, scheme: str, text: str) -> float:
    """From pressing Annotate to the drawing."""
    page.reload()  # With a drawing in view, choosing a scheme would annotate the last text again.
    expect(page.locator("#health")).to_contain_text("Ready", timeout=1000 * PATIENCE)
    page.locator("#scheme").select_option(scheme)
    page.get_by_label("Text", exact=True).fill(text)
    seconds = float(page.get_by_role("button", name="Annotate", exact=True).evaluate(_PRESS))
    expect(page.locator("#drawing button.span").first).to_be_visible()
    return seconds
