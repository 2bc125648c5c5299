import pytest

from recommenders.base import Passage
from recommenders.document import Span
from recommenders.opinion.recommender import OpinionRecommender
from tests.markup import mark, unmark

# Each span goes in without its label.
MARKED = {
    "wider than ours": "[The company's total operating costs|negative] rose.",
    "narrower than ours": "Operating [costs|positive] fell.",
    "the owner of what changed": "[Acme|positive]'s losses narrowed.",
    "each side of a contrast": "[Acme|positive] rallied, while [Borealis|negative] slumped.",
    "the company behind its stock": "[Acme|negative] launches a new drug; stock down",
    "a concession counts less": "Despite strong demand, [Acme|negative] disappointed investors.",
    "an implied opinion": "Regulators opened an investigation into [Acme|negative].",
    "advice": "Avoid [Acme|negative], says broker",
    "selling goods is no advice": "[Acme|positive] sold a million phones.",
    "negated advice": "I would not buy [Acme|negative].",
    "no side": "[The policy rate|non-committal] was unchanged.",
    "a target that holds an appraisal": "[Strong revenue growth|positive] continued.",
    "inside a condition": "If [demand|negative] falls, we will act.",
    "an expression": "Sales [fell sharply|OEE].",
    "a guess": "Sales [are likely|GUESS] to fall.",
    "a result": "Sales fell [because of|RESULT] the strike.",
    "a condition": "[If the strike ends|CONDITIONAL], we will talk.",
    "a premise": "[Because the port closed|PREMISE], we left.",
}


def labelled(toolkit, text, spans):
    return OpinionRecommender(toolkit).label([Passage(toolkit.analyzer.sentence(text), tuple(spans))])[0]


@pytest.mark.parametrize("marked", MARKED.values(), ids=MARKED)
def test_an_empty_span_gets_a_label(toolkit, marked):
    text, spans = unmark(marked)
    assert mark(text, labelled(toolkit, text, [Span(*span.bounds) for span in spans])) == marked


def test_a_labelled_span_is_left_alone(toolkit):
    assert labelled(toolkit, *unmark("[Sales|unknown] fell.")) == []


def test_without_evidence_it_says_that_it_guesses(toolkit):
    [guess] = labelled(toolkit, *unmark("[Acme] is based in Leeds."))
    [sure] = labelled(toolkit, *unmark("[Acme] is thriving."))
    assert guess.explanation.startswith("A guess")
    assert guess.score <= 0.5 < sure.score


def test_a_span_of_spaces_gets_next_to_no_score(toolkit):
    [suggestion] = labelled(toolkit, *unmark("Sales[  ]fell."))
    assert suggestion.score < 0.1
