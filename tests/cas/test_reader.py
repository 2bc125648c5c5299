"""The lean reader and the reply, with cassis as the oracle."""

import pytest
from cassis import load_cas_from_xmi, load_typesystem
from hypothesis import given, settings
from hypothesis import strategies as st

from recommenders.document import ArcSuggestion, Suggestion
from service.cas import xml
from service.cas.reader import Xmi
from service.cas.reply import write_reply
from service.cas.schema import read_schema
from tests.double import Layer, Project
from typesystems.dkpro import TOKEN

SPAN, ARC = "custom.Span", "custom.Relation"
PROJECT = Project(
    [Layer(SPAN, {"label": "string", "topics": "array", "args": SPAN}, anchoring="characters"), Layer(ARC, joins=SPAN)]
)
SCHEMA = read_schema(PROJECT.predict_types.encode())


def read(text):
    return Xmi(text.sent()["xmi"].encode(), SCHEMA).document([SPAN, ARC])


anything = st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from('📈\r\n\t&<"')).map(xml.safe)


@settings(derandomize=True, deadline=None)
@given(anything, anything, anything.filter(bool))
def test_offsets_and_text_hold_over_all_of_unicode(before, after, label):
    text = PROJECT.add(f"{before}Acme{after}")
    bounds = len(before), len(before) + 4
    suggestion = Suggestion(begin=bounds[0], end=bounds[1], label=label, score=0.5, explanation=label)
    reply = write_reply(read(text).text, [suggestion], SCHEMA.task(SPAN, "label"), SCHEMA)
    assert f'begin="{len(before.encode("utf-16-le")) // 2}"' in reply
    [shown] = text.shown({"document": reply}, SPAN)
    text.accept(shown)
    document = read(text)
    assert (document.text, document.tokens) == (text.text, text.tokens)
    assert [(span.bounds, span.label) for span in SCHEMA.task(SPAN, "label").spans(document)] == [(bounds, label)]


@pytest.mark.parametrize(("layer", "feature"), [(ARC, "label"), (SPAN, "args")])
def test_arcs_and_links_go_out_and_come_back(layer, feature):
    text, task = PROJECT.add("📈 Oil fell."), SCHEMA.task(layer, feature)
    text.annotate(SPAN, "Oil", label="thing")
    text.annotate(SPAN, "fell", label="event")
    oil, fell = task.spans(read(text))
    arc = ArcSuggestion(source=fell, target=oil, label="item", score=0.5, explanation="why")
    [shown] = text.shown({"document": write_reply(text.text, [arc], task, SCHEMA)}, layer, feature)
    text.accept(shown)
    assert [(arc.source, arc.target, arc.label) for arc in task.arcs(read(text))] == [(fell, oil, "item")]


def test_double_drops_an_arc_whose_end_does_not_exist():
    text, task = PROJECT.add("Oil fell."), SCHEMA.task(ARC, "label")
    text.annotate(SPAN, "Oil", label="thing")
    [oil] = task.spans(read(text))
    arc = ArcSuggestion(source=oil.shifted(4), target=oil, label="item", score=0.5, explanation="why")
    assert text.shown({"document": write_reply(text.text, [arc], task, SCHEMA)}, ARC) == []


def test_several_values():
    text, task = PROJECT.add("Oil fell."), SCHEMA.task(SPAN, "topics")
    text.annotate(SPAN, "Oil", topics=["a b"])
    suggestion = Suggestion(begin=0, end=3, label="c & d", score=0.5, explanation="why")
    [shown] = text.shown({"document": write_reply(text.text, [suggestion], task, SCHEMA)}, SPAN, "topics")
    text.accept(shown)
    assert [span.label for span in task.spans(read(text))] == ["a b", "c & d"]


def test_xml_1_1_control_characters_become_spaces():
    xmi = PROJECT.add("a_b").sent()["xmi"].replace("version='1.0'", "version='1.1'").replace("a_b", "a&#x1;b")
    assert Xmi(xmi.encode(), SCHEMA).text == "a b"


@pytest.mark.parametrize("folder", ["obama", "relations", "sentivent-events"])
def test_agrees_with_cassis_on_files_that_inception_wrote(captured, folder):
    types, data = (next((captured / "xmi" / folder).glob(pattern)).read_bytes() for pattern in ("*.xml", "*.xmi"))
    cas = load_cas_from_xmi(data.decode(), typesystem=load_typesystem(types.decode()), lenient=True)
    xmi = Xmi(data, read_schema(types))
    document = xmi.document(xmi.used_layers())
    assert document.layers
    assert document.tokens == sorted((token.begin, token.end) for token in cas.select(TOKEN))
    for layer, annotations in document.layers.items():
        assert sorted((a.begin, a.end) for a in annotations) == sorted((a.begin, a.end) for a in cas.select(layer))
