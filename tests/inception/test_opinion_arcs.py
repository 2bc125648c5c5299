import pytest

from typesystems.opinion import OPINION, OPINION_ARC, SCHEME

pytestmark = pytest.mark.inception


def test_an_expression_and_its_target_are_accepted_and_then_their_arc(new_project, editor):
    workspace = new_project(SCHEME)
    document = workspace.upload("costs.txt", "📉 Last year, labour costs soared.")
    arc = ("soared -> labour costs", "opinion")

    editor.open(workspace.project, document)
    editor.accept("soared", "OEE")
    assert arc not in editor.suggestions()
    assert "is bad" in editor.explanation("labour costs", "negative")
    editor.accept("labour costs", "negative")
    editor.refresh()
    editor.screenshot("arc")
    editor.accept(*arc)

    cas = workspace.saved(document)
    [saved] = cas.select(OPINION_ARC.name)
    ends = [(end.get_covered_text(), end.label) for end in (saved.Governor, saved.Dependent)]
    assert (saved.label, ends) == ("opinion", [("soared", "OEE"), ("labour costs", "negative")])
    assert len(cas.select(OPINION.name)) == 2
    assert editor.errors == []


def test_a_target_that_is_left_empty_is_offered_its_polarity(new_project, editor):
    workspace = new_project(SCHEME)
    document = workspace.upload("acme.txt", "Regulators opened an investigation into Acme last week.")

    editor.open(workspace.project, document)
    editor.annotate(OPINION, "Acme")
    editor.refresh()
    editor.accept("Acme", "negative")

    assert [(span.get_covered_text(), span.label) for span in workspace.saved(document).select(OPINION.name)] == [
        ("Acme", "negative")
    ]
    assert editor.errors == []
