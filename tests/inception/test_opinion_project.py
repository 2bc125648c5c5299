import pytest

from typesystems.guide import GUIDE_NAME, SAMPLE_NAME
from typesystems.opinion import APPRAISAL, NAMED_ENTITY, NEGATION, OPINION, OPINION_ARC, SCHEME, TERM

pytestmark = pytest.mark.inception

TEXT = (
    "📉 Markets were calm on Monday.\r\n"
    "The Fed's staff said that core inflation rose sharply.\r\n"
    "Investors can’t ignore the U.S. Treasury this year.\r\n"
)
# INCEpTION reads "Fed's" as one token and "can’t" as three, and ends a sentence after "U.S.".
ACCEPTED = [
    (NAMED_ENTITY, "Fed's", "ORG"),
    (NAMED_ENTITY, "U.S. Treasury", "ORG"),
    (TERM, "core inflation", "macro"),
    (APPRAISAL, "rose", "variation.up"),
    (NEGATION, "can’t", "negation"),
]


def stored(cas):
    return {
        (layer.name, annotation.begin, annotation.end, annotation[layer.feature.name])
        for layer in SCHEME.layers
        for annotation in cas.select(layer.name)
    }


def test_suggestions_show_at_once_and_land_where_they_were_shown(new_project, editor):
    tested = {layer for layer, _, _ in ACCEPTED} | {OPINION, OPINION_ARC}  # Those two in test_opinion_arcs.py.
    assert tested == {wiring.layer for wiring in SCHEME.wiring if wiring.enabled}
    workspace = new_project(SCHEME)
    document = workspace.upload("markets.txt", TEXT)

    editor.open(workspace.project, document)
    editor.screenshot("opened")
    assert set(editor.suggestions()) >= {(text, label) for _, text, label in ACCEPTED}

    for _, text, label in ACCEPTED:
        rounds = editor.rounds
        editor.accept(text, label)
        assert editor.rounds > rounds, "The click started no new round of suggestions."
    editor.refresh()

    cas = workspace.saved(document)
    assert cas.sofa_string == TEXT
    assert stored(cas) == {
        (layer.name, TEXT.index(text), TEXT.index(text) + len(text), label) for layer, text, label in ACCEPTED
    }
    assert not set(editor.suggestions()) & set(editor.annotations())
    assert editor.errors == []


def test_the_sample_comes_first_and_explains_its_suggestions(new_project, editor):
    workspace = new_project(SCHEME)
    assert [document.name for document in workspace.client.documents(workspace.project.id)] == [SAMPLE_NAME, GUIDE_NAME]
    editor.open(workspace.project, workspace.document(SAMPLE_NAME))
    for text, label in [("Federal Reserve", "ORG"), ("core inflation", "macro"), ("unchanged", "variation.stable")]:
        editor.accept(text, label)
    assert "thesaurus" in editor.explanation("credit conditions", "macro")
    editor.screenshot("sample")
    editor.reject("Germany", "LOC")
    assert ("Germany", "LOC") not in editor.suggestions() + editor.annotations()
    assert editor.errors == []


def test_the_guide_shows_every_lesson_and_no_suggestion(new_project, editor):
    workspace = new_project(SCHEME)
    editor.open(workspace.project, workspace.document(GUIDE_NAME))
    assert sorted(editor.annotations()) == sorted(
        (f"{mark.quote} -> {mark.target}" if mark.target else mark.quote, " | ".join(mark.labels))
        for lesson in SCHEME.lessons
        for mark in lesson.marks
    )
    assert editor.read_only
    assert editor.suggestions() == []
    assert editor.errors == []


def test_an_opinion_is_drawn_by_hand_and_the_document_finished(new_project, editor):
    workspace = new_project(SCHEME)
    document = workspace.upload("costs.txt", "Labour costs soared last year.")
    editor.open(workspace.project, document)
    editor.annotate(OPINION, "Labour costs", "negative")
    editor.annotate(OPINION, "soared", "OEE")
    editor.draw_arc(OPINION_ARC, ("soared", "OEE"), ("Labour costs", "negative"), "opinion")
    editor.finish()

    [arc] = workspace.saved(document).select(OPINION_ARC.name)
    assert (arc.Governor.get_covered_text(), arc.label, arc.Dependent.label) == ("soared", "opinion", "negative")
    assert editor.read_only
    assert editor.errors == []


def test_a_wrong_token_is_explained_to_the_annotator(new_project, editor, service_url):
    workspace = new_project(SCHEME, f"{service_url}-mistyped")
    editor.open(workspace.project, workspace.document(SAMPLE_NAME))
    assert editor.suggestions() == []
    assert any("token" in error for error in editor.errors)
