"""The page in Chromium, against the real service."""

import itertools

import pytest
from playwright.sync_api import expect

from recommenders.task import Task
from service.learning.scopes import Scope, owner_of
from service.learning.store import Store
from service.settings import Settings
from tests.exports.builders import curated_zip
from tests.learning.corpus import SPAN, new_project
from typesystems.schemes import SCHEMES

MARKUP = "<img src=x onerror=alert(1)>"
TERM = "webanno.custom.Term"
BOXES = "all => all.map(each => each.getBoundingClientRect().toJSON())"


def annotate(page, text, scheme="opinion"):
    page.get_by_label("Scheme").select_option(scheme)
    page.get_by_label("Text", exact=True).fill(text)
    with page.expect_response("**/annotate?*") as reply:
        page.keyboard.press("Control+Enter")
    expect(page.locator("#try-status")).to_contain_text("span")
    return reply.value.json()


def go_to(page, view):
    page.get_by_role("link", name=view).press("Enter")


def test_spans_lie_on_their_words_with_colour_and_reason(page):
    text = f"📈📈 {MARKUP} Core inflation rose sharply."
    record = annotate(page, text)
    assert "".join(page.locator(".word").all_text_contents()) == text

    term = page.locator("button.span", has_text="macro")
    term.hover()
    assert "".join(page.locator(".word.lit").all_text_contents()) == "Core inflation"
    expect(term).to_have_css("background-color", "rgb(169, 209, 238)")
    [reason] = [span["reason"] for span in record["spans"] if span["layer"] == "Term"]
    expect(page.locator("#reason")).to_contain_text(reason)
    expect(page.locator("button.arc")).to_have_text(["opinion"])

    page.get_by_role("checkbox", name="Term").uncheck()
    expect(term).to_have_count(0)
    page.get_by_role("checkbox", name="Opinion 2").uncheck()
    expect(page.locator("path.arc")).to_have_count(0)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_every_label_is_drawn_and_none_hides_another_when_lines_wrap(page, scheme):
    page.set_viewport_size({"width": 430, "height": 800})
    record = annotate(page, SCHEMES[scheme].sample, scheme)
    for toggle in page.locator("#layers input").all():
        toggle.check()
    assert page.locator("button.span:not(.continued)").count() == len(record["spans"])
    assert page.locator("button.arc").count() == len(record["arcs"]) + page.locator("button.arc:text('→')").count() / 2
    assert page.locator("button.arc:text('→')").count() > 0

    boxes = page.locator("#drawing :is(button, .word)").evaluate_all(BOXES)
    for one, other in itertools.combinations(boxes, 2):
        across = min(one["right"], other["right"]) - max(one["left"], other["left"])
        down = min(one["bottom"], other["bottom"]) - max(one["top"], other["top"])
        assert min(across, down) < 1, (one, other)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_keyboard_reaches_every_annotation(page):
    record = annotate(page, "Inflation rose. Exports fell.")
    page.locator("#layers input").last.focus()
    page.keyboard.press("Tab")
    expect(page.locator("#drawing :focus")).to_have_css("outline-style", "solid")
    visited = set()
    for _ in range(len(record["spans"]) + len(record["arcs"])):
        visited.add(page.locator(":focus").get_attribute("aria-label"))
        page.keyboard.press("ArrowRight")
    assert visited == set(page.locator("#drawing button").evaluate_all("all => all.map(each => each.ariaLabel)"))
    page.keyboard.press("ArrowUp")
    expect(page.locator("#reason h3")).to_have_text("Inflation")


def test_a_long_text_is_drawn_in_pages(page):
    annotate(page, "Inflation rose. " * 44 + "Exports fell.")
    expect(page.locator(".sentence")).to_have_count(40)
    page.get_by_role("button", name="Next").click()
    expect(page.locator("#place")).to_have_text("Sentences 41 to 45 of 45")
    expect(page.locator(".words").last).to_have_text("Exports fell.")


def test_foreign_and_refused_texts_are_explained(page):
    annotate(page, "La banque prévoit une baisse de ses marges.")
    expect(page.locator("#try-notes")).to_contain_text("does not look like English")
    page.get_by_label("Text", exact=True).fill("Oil\0")
    page.get_by_role("button", name="Annotate").click()
    expect(page.locator("#try-notes")).to_contain_text("not UTF-8 text")
    expect(page.locator("#result")).to_be_hidden()


def test_urls_hold_the_token_and_the_address_that_inception_uses(page, service):
    def copied():
        button = page.get_by_role("button", name="Copy the URL of ner")
        button.press("Enter")
        expect(button).to_have_text("Copied")
        return page.evaluate("navigator.clipboard.readText()")

    go_to(page, "Recommenders")
    assert copied() == f"{service.url}/k/s3cret/ner/incremental"
    page.get_by_label("Address at which").fill("http://recommender:5000/")
    page.get_by_label("Finished documents are left out").uncheck()
    assert copied() == "http://recommender:5000/k/s3cret/ner"
    page.get_by_label("Address at which").fill("http://my_service:5000")
    expect(page.locator("#address-notes")).to_contain_text("underscore")


def test_calls_show_what_was_left_out_and_errors(page, service, project):
    project.layers[TERM].tags["label"] = ["macro"]
    text = project.add("Inflation rose, and EBITDA fell.", name=f"{MARKUP}.txt", user=f"Kim {MARKUP}")
    text.ask(service, "toi", TERM)
    text.ask(service, "opinion-arcs", "webanno.custom.OpinionArc")
    service.post("/toi/predict", text.predict_request(TERM, MARKUP))
    go_to(page, "Calls")
    refused, arcs, terms = (page.locator("#calls tbody tr").nth(row).locator("td") for row in range(3))
    expect(terms.nth(2)).to_have_text(f"{MARKUP}.txtKim {MARKUP}")
    expect(terms.nth(4)).to_have_text("1")
    expect(terms.last).to_have_text("1 left out: the tagset lacks valuation")
    expect(arcs.last).to_contain_text("an arc needs both its ends")
    expect(refused.last).to_contain_text(f"has no feature '{MARKUP}'")


def test_an_export_is_uploaded_and_its_job_watched(page, service):
    def upload(name, content):
        page.get_by_label("Exports").set_input_files({"name": name, "mimeType": "application/zip", "buffer": content})
        page.get_by_label("Project", exact=True).fill(str(project.id))
        page.keyboard.press("Enter")

    project = new_project()
    text = project.add("Stocks of flimflam rose.", name=f"{MARKUP}.txt")
    text.annotate(SPAN, "flimflam", label="GOODS")
    go_to(page, "Training")
    upload(f"{MARKUP}.zip", b"PK nonsense")
    expect(page.locator("#train-notes")).to_contain_text(MARKUP)
    upload("export.zip", curated_zip([text]))
    expect(page.locator("#train-status")).to_contain_text("Accepted")
    job = page.locator("#jobs article", has_text=service.client.get("/jobs").json()[0]["job"])
    expect(job.locator(".heading .badge")).to_have_text("done")
    expect(job).to_contain_text("too few")
    expect(job.locator("li")).to_have_text([f"{MARKUP}.txt"])


@pytest.fixture
def model(service, project):
    """Two versions in the index alone: the page reads no weights, and training them would take a minute."""
    store = Store(Settings(data_dir=service.data_dir))
    topic = store.scopes.topic(store.scopes.project(project.id, MARKUP), Task(TERM, "label"))
    model = store.models.id_of(Scope(topic.key, owner_of(f"Kim {MARKUP}")))
    for f1 in (0.5, 0.75):
        figures = {"precision": 1, "recall": 0.6, "f1": f1, "annotations": 5}
        report = {"used": {"sentences": 30}, "scores": {**figures, "prior_f1": 0.25, "labels": {MARKUP: figures}}}
        store.models.publish(model, store.models.new_folder(), None, None, report)
    return lambda: next((each for each in service.client.get("/models").json() if each["id"] == model), None)


def test_models_show_scores_and_are_rolled_back_released_and_deleted(page, model):
    newer, older = (each["version"] for each in model()["versions"])
    go_to(page, "Models")
    card = page.get_by_role("article", name=f"Model {model()['id']}", exact=True)
    expect(card).to_contain_text(f"User Kim {MARKUP}")
    card.get_by_text("Scores per label").first.press("Enter")
    expect(card.get_by_role("cell")).to_have_text([MARKUP, "5", "1.000", "0.600", "0.750"])

    card.get_by_role("button", name="Roll back").press("Enter")
    expect(card.locator(".badge")).to_have_text([f"Version {older} in use", "Rolled back"])
    expect(card.get_by_role("button", name="Roll back")).to_be_focused()
    expect(card.get_by_role("cell").first).to_be_visible()
    card.get_by_role("button", name="Release").press("Enter")
    expect(card.locator(".badge")).to_have_text([f"Version {newer} in use"])
    expect(card).to_be_focused()
    card.get_by_role("button", name=f"Use version {older}").click()
    expect(card).to_contain_text("Rolled back")

    page.once("dialog", lambda dialog: dialog.dismiss())
    card.get_by_role("button", name="Delete").click()
    assert model()["serving"] == older
    page.once("dialog", lambda dialog: dialog.accept())
    card.get_by_role("button", name="Delete").click()
    expect(card).to_have_count(0)
    assert model() is None


def test_health_gives_its_reason_in_the_dark_too(page):
    page.emulate_media(color_scheme="dark")
    expect(page.locator("html")).to_have_css("background-color", "rgb(18, 22, 21)")
    page.route("**/health", lambda route: route.fulfill(json={"status": "unavailable", "reason": MARKUP}))
    go_to(page, "Recommenders")
    expect(page.locator("#health")).to_have_text("Not ready")
    expect(page.locator("#health-notes")).to_have_text(MARKUP)
