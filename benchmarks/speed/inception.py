"""A round after a click in a real INCEpTION, with this service and with one that answers at once."""

import os
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from statistics import median
from typing import Any

import httpx
from cassis import Cas
from playwright.sync_api import sync_playwright

from benchmarks.speed.bench import SHIPPED, USUAL, UnmeasuredError, chromium, running_bench, text_of
from recommenders.analysis.analyzer import Analyzer
from recommenders.options import Options
from service.inception.client import InceptionClient
from service.inception.project import ready_project
from tests.inception.conftest import delete
from tests.inception.editor import Editor
from typesystems.opinion import OPINION, SCHEME

CLICKS = 4
_VARIABLES = [f"FINNOTATE_INCEPTION_{name}" for name in ("URL", "USER", "PASSWORD")]

Answer = Callable[[str, bytes], httpx.Response]
Calls = list[tuple[str, float, float]]  # Path, arrival and end.


def real_inception() -> Iterator[str]:
    """From the first train call's arrival to the last predict reply. The first round of a session is left out."""
    if not all(os.environ.get(name) for name in _VARIABLES) or not chromium():
        yield f"skipped: it needs {', '.join(_VARIABLES)} for an INCEpTION on this machine, and Chromium on PATH"
        return
    url, user, password = (os.environ[name] for name in _VARIABLES)
    text, analyzer = text_of("20130918", USUAL), Analyzer(Options())
    nothing = httpx.Response(200, json={"document": Cas(sofa_string=text, sofa_mime="text").to_xmi()})

    def rounds(answer: Answer) -> list[float]:
        with _stopwatch(answer) as (service_url, calls), ExitStack() as stack:
            # Under another slug, so that `connect` does not take it for its own.
            project = client.import_project(ready_project(replace(SCHEME, name="speed"), service_url, analyzer, []))
            stack.callback(delete, client, project)
            document = client.upload_document(project.id, "minutes.txt", text.encode())
            context = stack.enter_context(browser.new_context(viewport={"width": 1500, "height": 800}))
            editor = Editor(context.new_page(), url)
            editor.log_in(user, password)
            editor.open(project, document)
            # Words of the first row, which is on the screen however many suggestions there are.
            words = re.findall(r"[a-z]{6,}", text)[: 1 + CLICKS]
            return [_round(editor, calls, word) for word in words][1:]

    with running_bench() as bench, InceptionClient(url, user, password) as client, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium())
        # Ours first, so that INCEpTION's own warming up counts against it.
        ours = median(rounds(bench.service.post))
        least = median(rounds(lambda path, _: nothing if path.endswith("/predict") else httpx.Response(200, json={})))
    yield (
        f"round in INCEpTION, {USUAL:,} words, first train call to last predict reply: {ours:.2f} s, "
        f"with a service that answers at once {least:.2f} s, {ours / least:.2f} times the time"
    )


def _round(editor: Any, calls: Calls, word: str) -> float:
    calls.clear()
    editor.annotate(OPINION, word)
    kinds = [path.rpartition("/")[2] for path, _, _ in calls]
    if editor.errors or kinds != ["train"] * len(SHIPPED) + ["predict"] * len(SHIPPED):
        raise UnmeasuredError(f"The click on {word!r} led to {kinds}, not to one round. Errors: {editor.errors}")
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
