"""A round after a click in a real INCEpTION, with this service and with one that answers at once."""

import os
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import cycle, islice
from statistics import median
from typing import Any

import httpx
from cassis import Cas
from playwright.sync_api import sync_playwright

from benchmarks.speed.bench import SHIPPED, USUAL, Bench, UnmeasuredError, chromium, running_bench, text_of
from recommenders.analysis.analyzer import Analyzer
from recommenders.options import Options
from service.inception.client import InceptionClient
from service.inception.project import ready_project
from tests.inception.conftest import delete
from tests.inception.editor import Editor
from typesystems.opinion import OPINION, SCHEME

CLICKS = 8
_VARIABLES = [f"FINNOTATE_INCEPTION_{name}" for name in ("URL", "USER", "PASSWORD")]

Answer = Callable[[str, bytes], httpx.Response]
Calls = list[tuple[str, float, float]]  # Path, arrival and end.


def real_inception() -> Iterator[str]:
    """From the first train call's arrival to the last predict reply.

    The two services take turns click by click, since Java's rounds get twice as fast over its first few dozen.
    """
    if not all(os.environ.get(name) for name in _VARIABLES) or not chromium():
        yield f"skipped: it needs {', '.join(_VARIABLES)} for an INCEpTION on this machine, and Chromium on PATH"
        return
    url, user, password = (os.environ[name] for name in _VARIABLES)
    text, analyzer = text_of("20130918", USUAL), Analyzer(Options())
    nothing = httpx.Response(200, json={"document": Cas(sofa_string=text, sofa_mime="text").to_xmi()})

    def at_once(path: str, _: bytes) -> httpx.Response:
        return nothing if path.endswith("/predict") else httpx.Response(200, json={})

    def opened(answer: Answer, name: str) -> tuple[Any, Calls]:
        """An editor with a new annotation selected."""
        service_url, calls = stack.enter_context(_stopwatch(answer))
        # Under another slug, so that `connect` does not take it for its own.
        project = client.import_project(ready_project(replace(SCHEME, name=name), service_url, analyzer, []))
        stack.callback(delete, client, project)
        document = client.upload_document(project.id, "minutes.txt", text.encode())
        editor = Editor(stack.enter_context(context.new_page()), url)
        editor.open(project, document)
        # A word of the first row, which is on the screen however many suggestions there are.
        editor.annotate(OPINION, re.findall(r"[a-z]{6,}", text)[0])
        return editor, calls

    with (
        running_bench() as bench,
        InceptionClient(url, user, password) as client,
        sync_playwright() as playwright,
        ExitStack() as stack,
    ):
        browser = playwright.chromium.launch(executable_path=chromium())
        context = browser.new_context(viewport={"width": 1500, "height": 800})
        with context.new_page() as page:
            Editor(page, url).log_in(user, password)
        desks = opened(bench.service.post, "speed-ours"), opened(at_once, "speed-least")
        times = []
        for label in islice(cycle(OPINION.feature.labels[:2]), 2 * CLICKS):
            times.append([_round(bench, editor, calls, label) for editor, calls in desks])
    for title, part in (("first", times[:CLICKS]), ("next", times[CLICKS:])):
        ours, least = map(median, zip(*part, strict=True))
        yield (
            f"round in INCEpTION, {USUAL:,} words, the {title} {CLICKS} clicks: {ours:.2f} s, "
            f"with a service that answers at once {least:.2f} s, {ours / least:.2f} times the time"
        )


def _round(bench: Bench, editor: Any, calls: Calls, label: str) -> float:
    """A new label starts a fit, which runs beside this round, but must not slow the other service's."""
    bench.settle()
    calls.clear()
    editor.set_feature(OPINION.feature, label)
    kinds = [path.rpartition("/")[2] for path, _, _ in calls]
    if editor.errors or kinds != ["train"] * len(SHIPPED) + ["predict"] * len(SHIPPED):
        raise UnmeasuredError(f"Choosing {label!r} led to {kinds}, not to one round. Errors: {editor.errors}")
    return calls[-1][2] - calls[0][1]


@contextmanager
def _stopwatch(answer: Answer) -> Iterator[tuple[str, Calls]]:
    """A server that notes when each call came and went. Passing a call on counts as the service's time."""
    calls: Calls = []

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_POST(self) -> None:
            arrival = time.perf_counter()
            reply = answer(self.path, self.rfile.read(int(self.headers["Content-Length"])))
            self.send_response_only(reply.status_code)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(reply.content)))
            self.end_headers()
            self.wfile.write(reply.content)
            if reply.is_success:
                calls.append((self.path, arrival, time.perf_counter()))

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}", calls
        finally:
            server.shutdown()
