"""Documents as users have them, through the real recommenders."""

import json
import random
import time
import tracemalloc
from types import SimpleNamespace

import pytest
from cassis import load_cas_from_xmi, load_typesystem

from recommenders.analysis.segmentation import LONGEST_PASSAGE, LONGEST_SENTENCE, segment
from recommenders.document import Document
from service.cas.reader import Xmi
from service.cas.schema import read_schema
from service.cas.sent import SentXmi
from service.cas.xml import safe
from service.learning.scopes import Scope, owner_of
from service.learning.store import Store
from service.prediction.pacing import Pacer, Question
from service.protocol import read_training
from service.settings import load_settings
from tests.double import Layer, Project, layers_of, pairs
from tests.learning.corpus import ARC, SPAN, finished, new_project, shipments, train
from typesystems.dkpro import HEADING, NAMED_ENTITY, PARAGRAPH
from typesystems.schemes import SCHEMES

TERM = "webanno.custom.Term"
TABLE = " ".join(f"Revenue {n} rose {n % 9} percent net loss ({n}) fell" for n in range(100))  # 900 words.


def held(service, project, layer=SPAN):
    """The service's copies of the annotator's documents."""
    store = Store(load_settings(data_dir=service.data_dir))
    topic = store.scopes.existing(store.scopes.find(project.id), SimpleNamespace(layer=layer, feature="label"))
    return list(store.documents.newest_first(Scope(topic, owner_of("annotator"))))


@pytest.mark.parametrize(("text", "units"), [("📈 Acme rose.", (3, 7)), ("Oil fell.\r\nAcme rose.", (11, 15))])
def test_offsets_on_the_wire_and_in_training_data(service, text, units):
    project, place = new_project(), 'begin="{}" end="{}"'.format(*units)
    document = project.add(text)
    assert place in service.post("/ner/predict", document.predict_request(SPAN)).json()["document"]
    document.annotate(SPAN, "Acme", label="FIRM")
    assert place in document.sent()["xmi"]
    train(service, project)
    [copy] = held(service, project)
    assert (copy.text, [copy.text[each.begin : each.end] for each in copy.layers[SPAN]]) == (text, ["Acme"])
    assert pairs(project.add("🛢🛢\r\nWe like Acme.").ask(service, "learn", SPAN)) == [("Acme", "FIRM")]


def noisy_text(seed):
    """Words that set off every recommender, among characters from all planes and those known to move offsets."""
    chance = random.Random(seed)
    awkward = [*"📉İßﬁ\u0301\u200d\u200b\u00ad\u00a0\ufeff\u2028\u0085\u202e’\t中𝐀", "\r\n", "-\n", "&#10;", "]]>"]
    words = "Siemens said weak revenue did not rise. Oil prices fell 5% because OPEC cut supply in May.".split()

    def noise():
        anything = chr(chance.randrange(chance.choice([0x250, 0x3000, 0x10000, 0x20000, 0x110000])))
        return chance.choice(["", "", anything, chance.choice(awkward)])

    return safe(" ".join(noise() + word + noise() for word in words * 4) + " " + " ".join(words))


def work_through(service, document, scheme, accepted=1000):
    """Ask each recommender in turn and accept what it says. Return the wirings that suggested nothing."""
    silent = []
    begins, ends = ({bounds[side] for bounds in document.tokens} for side in (0, 1))
    for wire in scheme.wiring:
        layer, feature = wire.layer.name, wire.feature.name
        reply = service.post(f"/{wire.recommender}/predict", document.predict_request(layer, feature))
        assert reply.status_code == 200, reply.text
        cas = load_cas_from_xmi(reply.json()["document"], typesystem=document.project._reply_types)
        for each in cas.select(layer):  # As it was sent, before INCEpTION would shrink it.
            assert 0 <= each.begin < each.end <= len(document.text)
            assert not document.tokens or (each.begin in begins and each.end in ends)
        shown = document.shown(reply.json(), layer, feature)  # This checks the text.
        assert all(0 <= each.score <= 1 for each in shown)
        for each in shown[:accepted]:
            document.accept(each)
        silent += [] if shown else [(wire.recommender, feature)]
    return silent


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("scheme", SCHEMES.values(), ids=SCHEMES)
def test_suggestions_lie_on_tokens_over_all_of_unicode(service, scheme, seed):
    document = Project(layers_of(scheme), project_id=900).add(noisy_text(seed))
    assert work_through(service, document, scheme) == []


@pytest.mark.parametrize("scheme", SCHEMES.values(), ids=SCHEMES)
def test_table_as_one_sentence(service, scheme):
    text = f"{TABLE} and Siemens did not cut its weak oil output"
    document = Project(layers_of(scheme), project_id=901).add(text, sentences=[(0, len(text))])
    assert work_through(service, document, scheme, accepted=60) == []
    assert not any(call["notes"] for call in service.client.get("/calls").json()[: len(scheme.wiring)])


def test_long_stretch_is_cut_outside_names():
    text = "Goldman Sachs Group 12 34 " * 300
    pieces = [text[begin:end] for begin, end in segment(Document(text=text))]
    assert max(map(len, pieces)) <= LONGEST_SENTENCE
    assert sum(piece.count("Goldman Sachs Group") for piece in pieces) == 300


@pytest.mark.parametrize("missing", [["tokens"], ["sentences"], ["tokens", "sentences"]], ids="+".join)
def test_without_tokens_or_sentences(service, project, missing):
    document = project.add("Inflation rose. Net income fell.", **{name: [] for name in missing})
    reply = service.post("/toi/predict", document.predict_request(TERM)).json()["document"]
    cas = load_cas_from_xmi(reply, typesystem=project._reply_types)
    assert [each.get_covered_text() for each in cas.select(TERM)] == ["Inflation", "Net income"]


def test_many_tokens_are_read_in_pieces_to_the_same_result(project):
    data = project.add("📈 up " * 8_000).sent()["xmi"].encode()
    schema = read_schema(project.train_types.encode())
    tokens = SentXmi(data, schema, schema.task(TERM, "label")).tokens()
    assert len(tokens) == 16_000 and tokens == Xmi(data, schema).tokens()


def test_request_that_took_all_the_time_to_parse_still_gets_some_answers():
    def answer(subjects):
        return [[subject] for subject in subjects]

    questions = [Question(n, 1000 * n, 1000 * n + 999, n, answer) for n in range(3)]
    assert Pacer(1).ask("text", questions, time.monotonic() - 5, lambda: 1000) == [None, [1], None]


def test_html_heading_is_no_part_of_the_next_sentence(service):
    project = Project([*layers_of(SCHEMES["opinion"]), Layer(HEADING, {}), Layer(PARAGRAPH, {})], project_id=902)
    document = project.add("Outlook for Siemens Paris prices did not rise.")
    document.annotate(HEADING, "Outlook for Siemens")
    document.annotate(PARAGRAPH, "Paris prices did not rise.")
    assert pairs(document.ask(service, "ner", NAMED_ENTITY, "value")) == [("Siemens", "ORG"), ("Paris", "LOC")]
    assert document.ask(service, "negation-scope", "webanno.custom.NegationScope")[0].text == "Paris prices did"


def test_pdf_terms_span_line_ends(service, project):
    shown = project.add("Our free cash\nflow beat infla-\ntion and net\u00a0income.").ask(service, "toi", TERM)
    assert [each.text for each in shown] == ["free cash\nflow", "infla-\ntion", "net\u00a0income"]


def with_odd_spans(document, layer, **features):
    """Stacked, empty, blank and outside every sentence; the text ends in spaces and a word that no sentence holds."""
    size, word = len(document.text), document.tokens[1]
    places = [word, word, (0, 0), (word[0] + 1,) * 2, (word[1], word[1] + 1), (size - 6, size - 5), (size - 4, size)]
    return [document.annotate(layer, place, **features) for place in [*places, (size, size)]]


@pytest.mark.parametrize("labelled", [True, False], ids=["labelled", "unlabelled"])
@pytest.mark.parametrize("scheme", SCHEMES.values(), ids=SCHEMES)
def test_odd_annotations_stop_no_recommender(service, scheme, labelled):
    text = "Siemens said weak revenue did not rise as oil prices fell.    tail"
    document = Project(layers_of(scheme), project_id=903).add(text, sentences=[(0, len(text) - 8)])
    for layer in scheme.layers:
        for label in {layer.feature.labels[0], layer.feature.labels[-1]} if not layer.joins else ():
            with_odd_spans(document, layer.name, **({layer.feature.name: label} if labelled else {}))
    for wire in scheme.wiring:
        for each in document.ask(service, wire.recommender, wire.layer.name, wire.feature.name):
            assert 0 <= each.begin <= each.end <= len(text)


def test_trained_models_take_odd_annotations_and_tables(service):
    project = new_project()
    shipments(project, 30)
    odd = project.add("A load of tin left Riga.    tail", sentences=[(0, 24)])
    spans = with_odd_spans(odd, SPAN, label="GOODS", direction="to")
    for source, target in zip(spans, spans[1:] + spans[:1], strict=True):
        odd.join(ARC, source, target, label="to")
    text = f"{TABLE} and a load of maize reached Lisbon."
    table = project.add(text, sentences=[(0, len(text))], name="table.txt")
    for layer in (SPAN, ARC):
        assert train(service, project, layer)["result"]["models"][0]["serves"]
        odd.ask(service, "learn", layer)
        for shown in (found := table.ask(service, "learn", layer)):
            table.accept(shown)
        assert "maize" in [each.text for each in found]
        project.documents[2:] = []


def test_annotation_over_a_whole_long_document_is_passed_over_aloud(service, project):
    document = project.add("Net income rose. " * (LONGEST_PASSAGE // 10), tokens=[])
    document.annotate(TERM, (0, len(document.text) - 1))
    assert service.post("/toi/predict", document.predict_request(TERM)).status_code == 200
    assert "1 annotations of over 20,000 characters" in service.client.get("/calls").json()[0]["notes"][0]


BAD = {"broken XML": lambda xmi: xmi[:-20], "offsets": lambda xmi: xmi.replace('end="7"', 'end="700"')}


@pytest.mark.parametrize("spoil", BAD.values(), ids=BAD)
def test_one_bad_document_is_named_and_costs_no_other(service, spoil):
    project = new_project()
    project.add("Flimsel rose.").annotate(SPAN, "Flimsel", label="GOODS")
    train(service, project)
    project.add("Glorp rose.").annotate(SPAN, "Glorp", label="GOODS")
    request = project.train_request(SPAN, "label")
    request["documents"][0]["xmi"] = spoil(request["documents"][0]["xmi"])
    response = service.post("/learn/train", request)
    assert (response.status_code, response.text.startswith("Document 0 ")) == (400, True)
    assert [each.text for each in project.add("Flimsel met Glorp.").ask(service, "learn", SPAN)] == ["Flimsel", "Glorp"]


MALFORMED = {
    "cut off": (lambda body: json.dumps(body)[:-9], "not valid JSON"),
    "nested without end": (lambda body: '{"documents": ' + "[" * 100_000, "not valid JSON"),
    "no documents": (lambda body: {**body, "documents": None}, "documents is wrong"),
    "a document without XMI": (
        lambda body: {**body, "documents": [*body["documents"], {}]},
        "documents.1.xmi is wrong",
    ),
    "no layer": (lambda body: {**body, "metadata": {}}, "metadata.layer is wrong"),
}


@pytest.mark.parametrize(("change", "cause"), MALFORMED.values(), ids=MALFORMED)
def test_malformed_train_call_is_refused_whole(service, change, cause):
    project = new_project()
    project.add("Flimsel rose.").annotate(SPAN, "Flimsel", label="GOODS")
    response = service.post("/learn/train", change(project.train_request(SPAN, "label")))
    assert (response.status_code, cause in response.text) == (400, True), response.text
    assert project.add("Flimsel fell.").ask(service, "learn", SPAN) == []


def test_train_call_is_read_without_a_copy_of_all_documents():
    request = new_project().train_request(SPAN, "label") | {"documents": [{"xmi": '<a b="c"/>' * 10_000}] * 100}
    body = bytearray(json.dumps(request).encode())
    tracemalloc.start()
    total = sum(len(document.xmi) for document in read_training(body)[2])
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert total == 10_000_000 and peak < len(body) / 10


def test_request_with_only_what_inception_25_sends(service):
    project = new_project(project_id=0, name="old")
    document = project.add("Inflation rose.", document_id=0)
    request = document.predict_request(SPAN)
    del request["tagsets"]
    assert pairs(document.shown(service.post("/toi/predict", request).json(), SPAN)) == [("Inflation", "macro")]


def test_old_requests_for_sentence_labels(service, captured):
    training, request = (
        (captured / "requests" / f"{name}_sentence_sentiment.json").read_bytes() for name in ("training", "predict")
    )
    job = finished(service, service.post("/learn/train", training))
    assert job["state"] == "done", job
    reply, request = service.post("/learn/predict", request).json(), json.loads(request)
    types = load_typesystem(request["typeSystem"])
    sent, got = (load_cas_from_xmi(xmi, typesystem=types) for xmi in (request["document"]["xmi"], reply["document"]))
    assert got.sofa_string == sent.sofa_string
    first = got.select(request["metadata"]["layer"])[0]
    assert (first.begin, first.end, first.value) == (0, 72, "negative")
