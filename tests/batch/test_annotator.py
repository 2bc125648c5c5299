"""The one pass, with recommenders that answer as they are told."""

import json
import re

import pytest

from recommenders.base import ArcRecommender, SpanRecommender
from recommenders.catalog import Catalog
from recommenders.document import Annotation, ArcSuggestion, Document, Span, Suggestion
from recommenders.task import Task
from service.batch import annotator
from service.batch.as_json import json_line
from service.batch.overlap import allowed_spans
from service.batch.texts import Text
from typesystems.scheme import Feature, Layer, Scheme, Wiring

KIND, MOOD = (Feature(name=name, tagset=name, tags=()) for name in ("label", "mood"))
THING = Layer(name="x.Thing", title="", description="", features=(KIND, MOOD))
TIE = Layer(name="x.Tie", title="", description="", features=(KIND,), joins=THING, overlap="OVERLAP_ONLY")
WIRING = (Wiring("ties", TIE, KIND), Wiring("things", THING, MOOD), Wiring("things", THING, KIND))
SCHEME = Scheme(name="x", title="", description="", layers=(THING, TIE), wiring=WIRING)


def suggestion(begin, end, label, score=0.5):
    return Suggestion(begin=begin, end=end, label=label, score=score, explanation=f"is {label}")


class Things(SpanRecommender):
    def find(self, sentences):
        self.calls = [*getattr(self, "calls", ()), len(sentences)]
        return [[suggestion(*m.span(), m[0]) for m in re.finditer("oil|fell", each.text)] for each in sentences]

    def label(self, passages):
        return [
            [suggestion(*span.bounds, "grim") for span in passage.spans if span.feature("label") == "fell"]
            for passage in passages
        ]


class Ties(ArcRecommender):
    def link(self, passages):
        return [
            [
                ArcSuggestion(source=source, target=target, label="of", score=0.25, explanation="near")
                for source in passage.spans
                for target in passage.spans
                if source.feature("mood") == "grim" and target is not source
            ]
            for passage in passages
        ]


@pytest.fixture
def told(toolkit, monkeypatch):
    recommenders = {"things": Things(toolkit), "ties": Ties(toolkit)}
    monkeypatch.setattr(annotator, "recommender_for", lambda _, wiring: recommenders[wiring.recommender])
    return recommenders


def records(toolkit, *documents):
    texts = [Text(document) for document in documents]
    marks = annotator.Annotator(Catalog(toolkit), WIRING).annotate(texts)
    return [json.loads(json_line(text, own, SCHEME)) for text, own in zip(texts, marks, strict=True)]


def test_features_go_on_the_found_spans_and_arcs_join_them_to_existing_ones(toolkit, told):
    gas = Annotation(7, 10, {"label": ("gas",)}, layer=THING.name)
    [record] = records(toolkit, Document(text="📉. So, gas fell.", layers={THING.name: [gas]}))
    assert record["spans"] == [
        {
            "id": 0,
            "layer": "Thing",
            "begin": 7,
            "end": 10,
            "text": "gas",
            "label": "gas",
            "score": None,
            "reason": None,
        },
        {"id": 1, "layer": "Thing", "begin": 11, "end": 15, "text": "fell", "label": "fell"}
        | {
            "score": 0.5,
            "reason": "is fell",
            "features": {"mood": {"label": "grim", "score": 0.5, "reason": "is grim"}},
        },
    ]
    assert record["arcs"] == [
        {"layer": "Tie", "source": 1, "target": 0, "label": "of", "score": 0.25, "reason": "near"}
    ]


def test_short_texts_share_a_batch_and_a_long_one_is_read_in_parts(toolkit, told):
    records(toolkit, *[Document(text="So oil fell.")] * 100)
    assert told["things"].calls == [100]
    [record] = records(toolkit, Document(text=f"So oil fell{' so' * 100}. " * 300))
    assert len(told["things"].calls[1:]) == 3
    assert [span["text"] for span in record["spans"]] == ["oil", "fell"] * 300
    assert [(arc["source"], arc["target"]) for arc in record["arcs"]] == [(n + 1, n) for n in range(0, 600, 2)]


OVERLAPS = {
    "the higher score wins": ("NO_OVERLAP", [], [(0, 5, "a", 0.4), (3, 8, "b", 0.9), (8, 9, "a", 0.1)], [3, 8]),
    "an existing span wins": ("NO_OVERLAP", [(0, 5, "a")], [(3, 8, "b", 0.9)], []),
    "overlap where it is allowed": ("ANY_OVERLAP", [(0, 5, "a")], [(3, 8, "b", 0.9), (4, 6, "c", 0.2)], [3, 4]),
    "no variant of an existing span": ("ANY_OVERLAP", [(0, 5, "a")], [(3, 8, "a", 0.9)], []),
    "nothing on an unlabelled span": ("ANY_OVERLAP", [(0, 5, None)], [(0, 5, "a", 0.9)], []),
    "no stacking": ("OVERLAP_ONLY", [], [(0, 5, "a", 0.4), (0, 5, "b", 0.9)], [0]),
}


@pytest.mark.parametrize(("mode", "existing", "found", "begins"), OVERLAPS.values(), ids=list(OVERLAPS))
def test_overlap_modes(mode, existing, found, begins):
    layer = Layer(name="x.Thing", title="", description="", features=(KIND,), overlap=mode)
    found, existing = [suggestion(*each) for each in found], [Span(*each) for each in existing]
    assert [span.begin for span in allowed_spans(found, existing, Task(layer.name, "label"), layer)] == begins
