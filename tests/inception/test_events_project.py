import pytest

from typesystems.events import MENTION, MENTION_ARC, SCHEME
from typesystems.guide import GUIDE_NAME

pytestmark = pytest.mark.inception

TEXT = "📉 Smelters will not cut output further.\r\n"
TRIGGER = ("CAUSE_MOVEMENT_DOWN_LOSS", "NEGATIVE", "OTHER", "INTENSIFIED")


def test_a_trigger_its_features_and_an_argument_end_as_one_annotation(new_project, editor):
    workspace = new_project(SCHEME)
    document = workspace.upload("smelters.txt", TEXT)
    editor.open(workspace.project, document)
    assert [label for text, label in editor.suggestions() if text == "cut"] == [TRIGGER[0]]

    editor.accept("cut", TRIGGER[0])
    editor.accept("output", "FINANCIAL_ATTRIBUTE")
    editor.refresh()
    editor.screenshot("events")
    for value in TRIGGER[1:]:
        editor.accept("cut", value)
    editor.accept("cut -> output", "ATTRIBUTE")
    editor.refresh()

    cas = workspace.saved(document)
    trigger, argument = cas.select(MENTION.name)
    assert (trigger.get_covered_text(), *(trigger[feature.name] for feature in MENTION.features)) == ("cut", *TRIGGER)
    assert (argument.get_covered_text(), argument.polarity) == ("output", None)
    [arc] = cas.select(MENTION_ARC.name)
    assert (arc.Governor, arc.label, arc.Dependent) == (trigger, "ATTRIBUTE", argument)
    assert not [text for text, _ in editor.suggestions() if text.startswith("cut")]
    assert editor.errors == []


def test_the_guide_shows_every_lesson_and_no_suggestion(new_project, editor):
    workspace = new_project(SCHEME)
    editor.open(workspace.project, workspace.document(GUIDE_NAME))
    assert sorted((text, sorted(label.split(" | "))) for text, label in editor.annotations()) == sorted(
        (f"{mark.quote} -> {mark.target}" if mark.target else mark.quote, sorted(mark.labels))
        for lesson in SCHEME.lessons
        for mark in lesson.marks
    )
    assert editor.suggestions() == []
    assert editor.errors == []
