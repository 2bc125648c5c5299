import pytest

from recommenders.base import Passage
from recommenders.document import Span
from recommenders.opinion.arcs import OpinionArcRecommender
from recommenders.options import Options
from recommenders.toolkit import Toolkit
from tests.markup import unmark

ARCS = {
    "two opinions": (
        "[Sales|positive] [rose|OEE] but [costs|positive] [fell|OEE].",
        {"rose opinion Sales", "fell opinion costs"},
    ),
    "halves of two opinions": ("Sales [rose|OEE] but [costs|positive] fell.", set()),
    "two targets": (
        "[Exports|positive] and [wages|positive] [grew|OEE].",
        {"grew opinion Exports", "grew opinion wages"},
    ),
    "two expressions": (
        "[Demand|negative] is [weak|OEE] and [volatile|OEE].",
        {"weak opinion Demand", "volatile opinion Demand"},
    ),
    "an expression that no lexicon holds": (
        "[Acme|positive] [hit it out of the park|OEE].",
        {"hit it out of the park opinion Acme"},
    ),
    "a guess reaches only its own clause": (
        "[Sales|positive] rose, but [margins|negative] [may|GUESS] fall.",
        {"may guess margins"},
    ),
    "a result points to the effect": (
        "[Strikes|negative] [led to|RESULT] lower [output|negative].",
        {"led to result output"},
    ),
    "a cue that no lexicon holds": ("[Word is|GUESS] that [sales|negative] fell.", {"Word is guess sales"}),
    "conditions and premises have no arcs": ("[If it rains|CONDITIONAL], [sales|negative] fall.", set()),
    "two targets alone": ("[Exports|positive] and [wages|positive] grew.", set()),
    "an unknown polarity": ("[Sales|unknown] [shifted|OEE].", {"shifted opinion Sales"}),
    "unlabelled ends": ("[Sales] [are likely to] [fall].", {"fall opinion Sales", "are likely to guess Sales"}),
    "another letter case": ("[Sales|Negative] [fell|oee].", {"fell opinion Sales"}),
}


def arcs(toolkit, text, spans):
    [found] = OpinionArcRecommender(toolkit).link([Passage(toolkit.analyzer.sentence(text), tuple(spans))])
    return {f"{text[slice(*arc.source.bounds)]} {arc.label} {text[slice(*arc.target.bounds)]}" for arc in found}


@pytest.mark.parametrize(("marked", "expected"), ARCS.values(), ids=ARCS)
def test_arcs(toolkit, marked, expected):
    assert arcs(toolkit, *unmark(marked)) == expected


def test_no_arc_joins_two_annotations_at_one_place(toolkit):
    assert arcs(toolkit, "Losses.", [Span(0, 6, "OEE"), Span(0, 6, "negative")]) == set()


def test_a_projects_own_labels_are_read_through_the_map(tmp_path):
    toolkit = Toolkit(Options(data_dir=tmp_path, label_map={"OEE": "cue", "negative": "bad"}))
    assert arcs(toolkit, *unmark("[Sales|bad] [hit a wall|cue].")) == {"hit a wall opinion Sales"}
