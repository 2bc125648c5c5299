import pytest

from recommenders.document import Annotation, Document
from recommenders.learning import live
from recommenders.learning.examples import examples_of, snapped
from recommenders.task import Task
from tests.double import pairs
from tests.learning.corpus import ARC, MOOD, SPAN, new_project, shipments, train
from typesystems.dkpro import NAMED_ENTITY

UNSEEN = "On day 99 a load of maize reached Lisbon."


@pytest.fixture(scope="module")
def worked():
    project = new_project()
    shipments(project, 30, unread=60)
    return project


def with_ends(project):
    text = project.add(UNSEEN, name="unseen.txt")
    text.annotate(SPAN, "maize", label="GOODS")
    text.annotate(SPAN, "Lisbon", label="PORT")
    return text


def train_first(service, project, layer, feature="label"):
    [model] = train(service, project, layer, feature, documents=project.documents[:1])["result"]["models"]
    assert model["serves"], model
    return model


def test_spans_from_a_half_read_document(service, worked):
    model = train_first(service, worked, SPAN)
    assert model["used"]["sentences"] == 30
    assert set(model["scores"]["labels"]) == {"GOODS", "PORT"}
    assert pairs(worked.add(UNSEEN).ask(service, "learn", SPAN)) == [("maize", "GOODS"), ("Lisbon", "PORT")]
    assert worked.add(UNSEEN, user="other").ask(service, "learn", SPAN) == []
    marked = worked.add(UNSEEN)
    marked.annotate(SPAN, "of maize")
    assert ("of maize", "GOODS") in pairs(marked.ask(service, "learn", SPAN))


def test_further_feature_goes_only_on_the_labels_that_carry_it(service, worked):
    train_first(service, worked, SPAN, "direction")
    assert pairs(with_ends(worked).ask(service, "learn", SPAN, "direction")) == [("Lisbon", "to")]


@pytest.mark.parametrize(("layer", "feature"), [(ARC, "label"), (SPAN, "goes")], ids=["relation", "link"])
def test_arcs(service, worked, layer, feature):
    train_first(service, worked, layer, feature)
    text = with_ends(worked)
    [arc] = text.ask(service, "learn", layer, feature)
    assert (arc.text, arc.label, arc.target.get_covered_text()) == ("maize", "to", "Lisbon")
    text.accept(arc)
    assert text.ask(service, "learn", layer, feature) == []


def test_sentences_with_several_labels(service, worked):
    train_first(service, worked, MOOD)
    assert sorted(pairs(worked.add(UNSEEN).ask(service, "learn", MOOD))) == [(UNSEEN, "reached"), (UNSEEN, "trade")]


def test_nested_spans(service):
    project = new_project()
    text = shipments(project, 30)
    for span in [each for each in text.cas.select(SPAN) if each.label == "GOODS"]:
        text.annotate(SPAN, (span.begin - len("load of "), span.end), label="CARGO")
    train_first(service, project, SPAN)
    assert {("load of maize", "CARGO"), ("maize", "GOODS")} <= set(
        pairs(project.add(UNSEEN).ask(service, "learn", SPAN))
    )


def test_a_few_wrong_examples_do_not_spoil_names(service, project):
    text = project.add("One two three four five six seven eight.")
    for bounds in text.tokens[:8]:
        text.annotate(NAMED_ENTITY, bounds, value="PER")
    [model] = train(service, project, NAMED_ENTITY, "value", path="ner")["result"]["models"]
    assert not model["serves"] and "too few" in model["reason"]
    shown = project.add("Angela Merkel flew to Paris.").ask(service, "ner", NAMED_ENTITY, "value")
    assert pairs(shown) == [("Angela Merkel", "PER"), ("Paris", "LOC")]


def test_rollback_sticks_and_a_damaged_version_gives_way(service):
    project = new_project()

    def teach(label):
        text = shipments(project, 24, goods_label=label, document_id=0)
        return train(service, project, documents=[text])["result"]["models"][0]

    def label():
        return project.add(UNSEEN).ask(service, "learn", SPAN)[0].label

    model = teach("OLD")["model"]
    assert teach("NEW")["serves"] and label() == "NEW"
    assert service.client.post(f"/models/{model}/rollback").json()["pinned"]
    assert label() == "OLD"
    assert not teach("NEWEST")["serves"] and label() == "OLD"

    newest = max(service.data_dir.glob("models/*/head.safetensors"), key=lambda file: file.stat().st_mtime)
    newest.write_bytes(newest.read_bytes()[:-4] + b"oops")
    service.client.post(f"/models/{model}/release")
    assert label() == "NEW"
    assert "damaged" in service.client.get("/health").json()["warnings"][0]

    assert service.client.delete(f"/models/{model}").status_code == 200
    assert project.add(UNSEEN).ask(service, "learn", SPAN) == []
    assert service.client.get("/health").json()["warnings"] == []


WORKED = {
    "unread text around": ("--x--", [2]),
    "a short gap was read": ("x---x-", [0, 1, 2, 3, 4]),
    "a long gap was skipped": ("x----x", [0, 5]),
}


@pytest.mark.parametrize(("marks", "expected"), WORKED.values(), ids=WORKED)
def test_worked_text(toolkit, marks, expected):
    spans = [Annotation(8 * n, 8 * n + 4, {"label": ("X",)}) for n, mark in enumerate(marks) if mark == "x"]
    document = Document(text="".join(f"Line {n}! " for n in range(len(marks))), layers={SPAN: spans})
    examples = examples_of(document, Task(SPAN, "label"), toolkit.analyzer, finished=False)
    assert [example.sentence.text for example in examples] == [f"Line {n}!" for n in expected]


def test_annotation_loses_a_possessive_that_the_token_forced_in(toolkit):
    document = Document(text="The Fed's view", layers={SPAN: [Annotation(4, 9, {"label": ("ORG",)})]})
    [example] = examples_of(document, Task(SPAN, "label"), toolkit.analyzer, finished=True)
    assert snapped(example).spans[0].bounds == (4, 7)


def test_arc_across_sentences_is_reported_as_left_out(service):
    project = new_project()
    shipments(project, 6)
    text = project.add("We sold wheat. It left Oslo.")
    text.join(ARC, text.annotate(SPAN, "wheat", label="GOODS"), text.annotate(SPAN, "Oslo", label="PORT"), label="from")
    [arcs], [spans] = (train(service, project, layer)["result"]["models"] for layer in (ARC, SPAN))
    assert arcs["used"]["left_out"] == "1 of the arcs, for not lying within one sentence."
    assert "left_out" not in spans["used"]


def test_document_past_the_limit_keeps_its_latest_work(toolkit, monkeypatch):
    monkeypatch.setattr(live, "MOST_WORDS", 7)
    newest, older = (
        Document(text="".join(f"{word} {n}! " for n in range(count))) for word, count in (("Note", 1), ("Line", 3))
    )
    worked = [
        example
        for document in (newest, older)
        for example in examples_of(document, Task(SPAN, "label"), toolkit.analyzer, finished=True)
    ]
    assert [example.sentence.text for example in live._newest_sentences(worked)] == ["Note 0!", "Line 2!"]
