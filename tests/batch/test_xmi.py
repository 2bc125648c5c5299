import json
import re
from itertools import pairwise

import pytest
from cassis import Cas, TypeSystem

from recommenders.errors import InputError
from service.batch.as_xmi import ORIGIN
from tests.batch.desk import covered, spans
from typesystems.dkpro import SENTENCE, TOKEN
from typesystems.opinion import APPRAISAL, NEGATION, TERM
from typesystems.schemes import SCHEMES

TEXT = "📉 Exports didn't recover.\r\nU.S. Treasury yields rose."


def own_xmi(desk, *, units=(SENTENCE, TOKEN), label_range="uima.cas.String", folder="in"):
    """Split at spaces and line ends, with a layer, a feature and a view that we know nothing of."""
    types = TypeSystem()
    for name in (SENTENCE, TOKEN, TERM.name, "own.Note"):
        types.create_type(name)
    types.create_feature("own.Note", "weight", "uima.cas.Integer")
    types.create_feature(TERM.name, "label", label_range)
    types.create_feature(TERM.name, "checked", "uima.cas.Boolean")
    cas = Cas(types, sofa_string=TEXT)
    for name in units:
        matches = re.finditer(r"\S+" if name == TOKEN else r"[^\r\n]+", TEXT)
        cas.add_all(types.get_type(name)(begin=match.start(), end=match.end()) for match in matches)
    cas.add(types.get_type("own.Note")(begin=2, end=9, weight=3))
    cas.add(types.get_type(TERM.name)(begin=2, end=9, checked=True))
    cas.create_view("aside").sofa_string = "Kept."
    desk.put(f"{folder}/a.xmi", cas.to_xmi())
    desk.put(f"{folder}/typesystem.xml", types.to_xml())


@pytest.mark.parametrize("scheme", SCHEMES.values(), ids=list(SCHEMES))
def test_xmi_says_what_json_says_and_a_second_pass_adds_nothing(desk, scheme):
    desk.put("a.txt", f"📉\r\n{scheme.sample}")
    for format in ("jsonl", "xmi"):
        desk.annotate("a.txt", scheme=scheme.name, format=format, without=())
    [record], cas = desk.records(), desk.cas("a.xmi")
    assert cas.sofa_string == record["text"]
    for wiring in scheme.wiring:
        layer, feature = wiring.layer, wiring.feature.name
        written = [each for each in cas.select(layer.name) if each[feature]]
        own = [each for each in record["arcs" if layer.joins else "spans"] if layer.name.endswith(f".{each['layer']}")]
        if layer.joins:
            begins = [span["begin"] for span in record["spans"]]
            expected = [(begins[arc["source"]], begins[arc["target"]], arc["label"]) for arc in own]
            assert sorted((arc.Governor.begin, arc.Dependent.begin, arc[feature]) for arc in written) == sorted(
                expected
            )
        else:
            labels = [
                span if wiring.feature == layer.feature else span.get("features", {}).get(feature) for span in own
            ]
            expected = [(s["begin"], s["end"], v["label"]) for s, v in zip(own, labels, strict=True) if v]
            assert sorted((span.begin, span.end, span[feature]) for span in written) == sorted(expected)
        assert expected, f"The sample shows nothing of {wiring.name}."
        if layer.overlap == "NO_OVERLAP":
            assert all(first.end <= second.begin for first, second in pairwise(written))
    again = desk.annotate("out/a.xmi", output="again", scheme=scheme.name, format="xmi", without=())
    assert (again.problems, again.files, again.annotations) == (0, 1, 0)


def test_xmi_keeps_all_that_it_came_with(desk):
    own_xmi(desk)
    desk.annotate("in", format="xmi")
    cas = desk.cas("a.xmi")
    assert covered(cas, TOKEN) == TEXT.split()
    assert covered(cas, SENTENCE) == TEXT.split("\r\n")
    assert [(note.get_covered_text(), note.weight) for note in cas.select("own.Note")] == [("Exports", 3)]
    assert cas.get_view("aside").sofa_string == "Kept."
    assert [(term.label, term.checked) for term in cas.select(TERM.name)] == [(None, True), ("market", None)]
    assert covered(cas, NEGATION.name) == ["didn't"]
    assert covered(cas, APPRAISAL.name) == ["recover.", "rose."]


HALF_SEGMENTED = {"nothing": ((), "n't"), "sentences": ((SENTENCE,), "n't"), "tokens": ((TOKEN,), "didn't")}


@pytest.mark.parametrize(("units", "cue"), HALF_SEGMENTED.values(), ids=list(HALF_SEGMENTED))
def test_only_missing_segmentation_is_added(desk, units, cue):
    own_xmi(desk, units=units)
    desk.annotate("in", format="xmi")
    cas = desk.cas("a.xmi")
    assert covered(cas, SENTENCE) == TEXT.split("\r\n")
    assert "".join(covered(cas, TOKEN)) == "".join(TEXT.split())
    assert cue in covered(cas, TOKEN)


def test_xmi_to_json_counts_code_points(desk):
    own_xmi(desk)
    desk.annotate("in")
    assert spans(desk.records()[0])[:2] == [("Term", "Exports", None), ("Negation", "didn't", "negation")]


def test_one_type_system_serves_earlier_runs_too(desk):
    own_xmi(desk)
    desk.annotate("in", format="xmi")
    desk.put("b.txt", TEXT)
    desk.annotate("b.txt", format="xmi")
    assert covered(desk.cas("a.xmi"), "own.Note") == ["Exports"]


def test_type_systems_that_are_missing_or_clash_are_named(desk):
    own_xmi(desk, folder="in/clash", label_range="uima.cas.Integer")
    own_xmi(desk, folder="in/bare")
    (desk.folder / "in/bare/typesystem.xml").unlink()
    assert desk.annotate("in", format="xmi").problems == 2
    assert "in/bare/a.xmi uses the type Note; put the TypeSystem.xml" in desk.said
    assert "in/clash/a.xmi: webanno.custom.Term.label is declared both as" in desk.said


def test_a_type_system_of_the_user_is_not_overwritten(desk):
    own_xmi(desk)
    (desk.folder / "in/typesystem.xml").rename(desk.folder / "in/TypeSystem.xml")
    before = desk.files("in")
    with pytest.raises(InputError, match="would have to be overwritten"):
        desk.annotate("in/a.xmi", output="in", format="xmi")
    assert desk.files("in") == before


def test_each_row_is_a_document_that_knows_its_origin(desk):
    desk.put("a.csv", "id,text\n7,Exports\x07 rose.\n8,\n")
    assert desk.annotate("a.csv", format="xmi").empty == 1
    assert list(desk.files()) == ["TypeSystem.xml", "a-000002.xmi"]
    [origin] = desk.cas("a-000002.xmi").select(ORIGIN)
    assert (origin.source, origin.line, json.loads(origin.columns)) == ("a.csv", "2", {"id": "7"})


def test_sentences_cut_out_of_xmi_keep_their_tokens_and_annotations(desk):
    own_xmi(desk)
    desk.annotate("in", format="xmi", drop_boilerplate=True)
    cas = desk.cas("a.xmi")
    assert covered(cas, TOKEN) == TEXT.split()
    assert [term.label for term in cas.select(TERM.name)] == [None, "market"]
    assert "only the scheme's layers" in desk.said
