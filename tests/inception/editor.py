"""INCEpTION's annotation page, worked as an annotator works it: by what is drawn, with the mouse."""

import json
import re
import time
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import expect

SCREENSHOTS = Path(__file__).parents[2] / "screenshots"
PATIENCE = 120  # Seconds.
_QUIET = 1.0  # Seconds without activity after which a click has had all its effects.
_HELPERS = Path(__file__).with_name("editor.js")
_TRAINING = "Training recommenders"
_ROBOT = "🤖"  # INCEpTION draws it before the label of a suggested arc.
_SCORE = re.compile(r"(.*?) ?\[(\d\.\d+)\]")


@dataclass(frozen=True)
class Box:
    """A span or an arc on the screen."""

    id: str
    text: str  # Of an arc: "source -> target".
    label: str
    score: float | None

    @property
    def suggested(self):
        return self.id.startswith("rec:")


class Editor:
    def __init__(self, page, url):
        self.page = page
        self.url = url.rstrip("/")
        self.errors = []  # Every error notification since logging in, also those that have faded.
        self._trainings = set()
        self._requests = set()
        page.set_default_timeout(PATIENCE * 1000)
        page.expose_function("reportError_", self.errors.append)
        page.add_init_script(path=_HELPERS)
        page.on("request", lambda request: request.resource_type == "xhr" and self._requests.add(request))
        page.on("requestfinished", lambda request: self._requests.discard(request))
        page.on("requestfailed", lambda request: self._requests.discard(request))
        page.on("websocket", lambda socket: socket.on("framereceived", self._note_task))

    def log_in(self, user, password):
        self.page.goto(f"{self.url}/login.html")
        self.page.fill("input[name=username]", user)
        self.page.fill("input[name=password]", password)
        self.page.click("[type=submit]")
        expect(self.page.get_by_text("Log out")).to_be_visible(timeout=30_000)

    def open(self, project, document, *, page="annotate"):
        self.page.goto("about:blank")
        self._requests.clear()
        self.page.goto(f"{self.url}/p/{project.slug}/{page}/{document.id}")
        self.page.wait_for_selector("svg g.text-row text", state="attached")
        self.settle()

    @property
    def rounds(self):
        """How often INCEpTION has set out to train and predict again."""
        return len(self._trainings)

    @property
    def read_only(self):
        return self.page.get_by_text("Read-only", exact=True).is_visible()

    def boxes(self):
        found = []
        for drawn in self.page.evaluate("drawnBoxes()"):
            shown = drawn["label"].removeprefix(_ROBOT).lstrip()
            scored = _SCORE.fullmatch(shown)
            label, score = (scored[1], float(scored[2])) if scored else (shown, None)
            found.append(Box(drawn["id"], drawn["text"], label, score))
        return found

    def suggestions(self):
        return [(box.text, box.label) for box in self.boxes() if box.suggested]

    def annotations(self):
        return [(box.text, box.label) for box in self.boxes() if not box.suggested]

    def accept(self, text, label):
        self.page.mouse.click(*self._centre(text, label, suggested=True))
        self.settle()

    def reject(self, text, label):
        self.page.mouse.dblclick(*self._centre(text, label, suggested=True))
        self.settle()

    def explanation(self, text, label):
        """What pointing at a suggestion shows."""
        self.page.mouse.move(*self._centre(text, label, suggested=True), steps=3)
        self.settle()
        return self.page.locator(".popover:visible").inner_text()

    def annotate(self, layer, text, label=None):
        """Select the first occurrence of the words, which must lie in one row."""
        self.page.locator("select[name$=defaultAnnotationLayer]").select_option(label=layer.title)
        self.settle()
        start, end = self.page.evaluate("text => wordEnds(text)", text)
        self._drag(start, end)
        if label:
            self.set_feature(layer.feature, label)

    def draw_arc(self, layer, source, target, label=None):
        """Each end is the text and label of an annotation."""
        self._drag(self._centre(*source, suggested=False), self._centre(*target, suggested=False))
        if label:
            self.set_feature(layer.feature, label)

    def set_feature(self, feature, label):
        """On the annotation that is selected."""
        row = self.page.locator(f".form-row:has(> .feature-editor-label :text-is('{feature.title}'))").last
        if row.locator("input[type=radio]").count():
            row.get_by_text(label, exact=True).click()
        else:
            row.locator("input:visible").first.fill(label)
            self.page.keyboard.press("Tab")
        self.settle()

    def refresh(self):
        self.page.click(".btn-refresh-document")
        self.settle()

    def finish(self):
        self.page.click("button[title*='lick to finish'], button[title^='Toggle state']")
        self.settle()
        confirm = self.page.locator(".modal-footer .btn-primary:visible")
        if confirm.count():
            confirm.click()
            self.settle()

    def finish_curation(self, project, document):
        self.open(project, document, page="curate")
        self.page.click("button[name$=toggleCurationState], button[title^='Toggle state']")
        self.settle()

    def screenshot(self, name):
        """Without the footer, which tells only of INCEpTION's build."""
        footer = self.page.locator("footer.page-footer").bounding_box()
        clip = {"x": 0, "y": 0, "width": footer["width"], "height": footer["y"]}
        self.page.screenshot(path=SCREENSHOTS / f"{name}.png", clip=clip)

    def settle(self):
        """Wait until neither the page nor INCEpTION's background tasks are busy."""
        tasks = self.page.locator("a[title='Background tasks']")
        started = last_busy = time.monotonic()
        while time.monotonic() - last_busy < _QUIET:
            assert time.monotonic() - started < PATIENCE, "INCEpTION is still busy."
            self.page.wait_for_timeout(50)
            if self._requests or "Idle" not in tasks.inner_text():
                last_busy = time.monotonic()

    def _centre(self, text, label, *, suggested):
        boxes = self.boxes()
        matches = [box for box in boxes if (box.text, box.label, box.suggested) == (text, label, suggested)]
        assert matches, f"No {label!r} on {text!r} among {boxes}"
        element = self.page.locator(f"[data-span-id='{matches[0].id}'], text[data-arc-ed='{matches[0].id}']").first
        element.scroll_into_view_if_needed()
        area = element.bounding_box()
        return area["x"] + area["width"] / 2, area["y"] + area["height"] / 2

    def _drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=8)
        self.page.mouse.up()
        self.settle()

    def _note_task(self, frame):
        if _TRAINING in frame:
            news = json.loads(frame.partition("\n\n")[2].rstrip("\0"))
            # A page first gets a list of the earlier tasks, then each change by itself.
            if isinstance(news, dict):
                self._trainings.add(news["id"])
