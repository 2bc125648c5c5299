import json

import pytest
from cassis import load_cas_from_xmi, load_typesystem

from tests.double import Layer, Project, pairs
from typesystems.dkpro import NAMED_ENTITY
from typesystems.guide import GUIDE_NAME

TERM, NEGATION = "webanno.custom.Term", "webanno.custom.Negation"
TEXT = "📈 The Fed's staff doesn't expect inflation to rise.\r\nThe U.S. Treasury can’t cut the budget deficit."

FIRST_DOCUMENT = {
    "ner": (NAMED_ENTITY, "value", [("Fed's", "ORG"), ("U.S. Treasury", "ORG")]),
    "toi": (TERM, "label", [("inflation", "macro"), ("budget deficit", "macro")]),
    "appraisal": ("webanno.custom.Appraisal", "label", [("rise", "variation.up"), ("cut", "variation.down")]),
    "negation": (NEGATION, "label", [("doesn't", "negation"), ("can’t", "negation")]),
    "negation-scope": ("webanno.custom.NegationScope", "label", [("cut the budget deficit", "negated")]),
}


@pytest.mark.parametrize("path", ["", "/incremental"])
@pytest.mark.parametrize("name", FIRST_DOCUMENT)
def test_first_document_gets_suggestions(service, project, name, path):
    layer, feature, expected = FIRST_DOCUMENT[name]
    shown = project.add(TEXT).ask(service, name + path, layer, feature)
    assert set(expected) <= set(pairs(shown))
    assert all(0 < each.score <= 1 and each.explanation for each in shown)


def names(service, text="Angela Merkel visited Siemens and a German bank.", *, scores=True, **settings):
    document = Project([Layer("custom.Span", **settings)], scores=scores).add(text)
    return document.ask(service, "ner", "custom.Span")


FITTED = {
    "characters keep our tokens": ({"anchoring": "characters"}, ["Fed", "U.S. Treasury"]),
    "tokens widen": ({}, ["Fed's", "U.S. Treasury"]),
    "single tokens split": ({"anchoring": "singleToken"}, ["Fed's", "U.S", "Treasury"]),
    "a span that may not cross is cut": ({"cross_sentence": False}, ["Fed's", "U.S.", "Treasury"]),
    "sentences widen": (
        {"anchoring": "sentences", "cross_sentence": False},
        ["The Fed's staff met the U.S.", "Treasury today."],
    ),
}


@pytest.mark.parametrize(("settings", "expected"), FITTED.values(), ids=FITTED)
def test_suggestions_fit_the_layer(service, settings, expected):
    assert [
        each.text for each in names(service, "The Fed's staff met the U.S. Treasury today.", **settings)
    ] == expected


TAGSETS = {
    "empty counts as none": ([], ["PER", "ORG", "MISC"]),
    "letter case": (["per", "Org", "misc"], ["per", "Org", "misc"]),
    "the stock tagset": (["PER", "ORG", "LOC", "OTH"], ["PER", "ORG", "OTH"]),
    "some of ours": (["ORG", "DATE"], ["ORG"]),
    "only one of ours that the text lacks": (["LOC"], []),
    "none of ours": (["Company", "Person"], [None, None, None]),
}


@pytest.mark.parametrize(("tags", "expected"), TAGSETS.values(), ids=TAGSETS)
def test_labels_follow_the_tagset(service, tags, expected):
    assert [each.label for each in names(service, tags={"label": tags})] == expected


def test_what_the_tagset_lacks_is_told(service):
    assert names(service, tags={"label": ["Company"]})[0].explanation.startswith("PER: ")
    names(service, tags={"label": ["ORG", "MISC"]})
    assert "1 left out, as the tagset lacks PER" in service.log


def test_type_system_without_scores(service):
    assert ("Siemens", "ORG") in pairs(names(service, scores=False))


def test_nothing_becomes_a_duplicate_on_a_layer_that_stacks(service):
    document = Project([Layer(TERM, stacking=True)]).add("Free cash flow, net income, inflation and GDP rose.")
    document.annotate(TERM, "cash flow", label="accounting")
    document.annotate(TERM, "inflation", label="market")
    document.annotate(TERM, "income")
    assert pairs(document.ask(service, "toi", TERM)) == [("income", "accounting"), ("GDP", "macro")]


def test_accepted_suggestion_does_not_return(service, project):
    document = project.add("Revenue did not rise, and costs never fell.")
    document.accept(document.ask(service, "negation", NEGATION)[0])
    reply = service.post("/negation/predict", document.predict_request(NEGATION)).json()
    assert reply["document"].count("predicted") == 1


def test_guide_gets_no_suggestions(service, project):
    assert project.add(TEXT, name=GUIDE_NAME).ask(service, "toi", TERM) == []


@pytest.mark.parametrize("text", ["", " \r\n\t", "\ufeff", "<&\"'>"])
@pytest.mark.parametrize("name", FIRST_DOCUMENT)
def test_text_without_words(service, project, name, text):
    assert project.add(text).ask(service, name, *FIRST_DOCUMENT[name][:2]) == []


def test_names_to_the_end_of_one_huge_sentence(service):
    shown = names(service, "the rate rose and " * 300 + "the bank Goldman Sachs said so")
    assert pairs(shown) == [("Goldman Sachs", "ORG")]


def test_lexicon_changes_need_no_restart(service, project):
    document = project.add("The zorblat ratio and the quux fell.")
    file = service.data_dir / "lexicons" / "terms.tsv"
    file.parent.mkdir(exist_ok=True)
    before = pairs(document.ask(service, "toi", TERM))
    try:
        file.write_text("phrase\tlabel\nquux\tmarket\n")
        assert pairs(document.ask(service, "toi", TERM)) == [*before, ("quux", "market")]
        file.write_text("phrase\tlabel\nquux\tnonsense\n")
        assert service.post("/toi/predict", document.predict_request(TERM)).status_code == 400
        assert "nonsense" in service.client.get("/health").json()["reason"]
    finally:
        file.unlink()
    assert pairs(document.ask(service, "toi", TERM)) == before


CAPTURED = {
    "predict_ner_emoji_crlf.json": ("ner", {"Europe"}),
    "predict_negation_apostrophes.json": ("negation", {"doesn't", "can’t"}),
}


@pytest.mark.parametrize("file", CAPTURED)
def test_requests_captured_from_inception(service, captured, file):
    name, expected = CAPTURED[file]
    body = (captured / "inception-41.4" / file).read_bytes()
    request = json.loads(body)
    types = load_typesystem(request["typeSystem"])
    reply = load_cas_from_xmi(service.post(f"/{name}/predict", body).json()["document"], typesystem=types)
    assert reply.sofa_string == load_cas_from_xmi(request["document"]["xmi"], typesystem=types).sofa_string
    assert expected <= {each.get_covered_text() for each in reply.select(request["metadata"]["layer"])}
