import pytest

from recommenders.document import Suggestion
from recommenders.learning.deference import deference_from


def hint(text, label="ORG"):
    return Suggestion(begin=0, end=len(text), label=label, score=0.9, explanation="")


def history(taken, passed_over, label="ORG"):
    return [(f"firm{n}", hint(f"firm{n}", label), n < taken) for n in range(taken + passed_over)]


CASES = {
    "a label that training never met": (history(20, 0, "PER"), False, [0.9]),
    "a label that is mostly taken": (history(8, 4), False, [0.35]),
    "a label that is nearly always passed over": (history(1, 9), False, []),
    "a label with plenty of evidence": (history(90, 10), False, []),
    "a phrase passed over twice": (history(8, 0) + [("Acme", hint("Acme"), False)] * 2, False, []),
    "gold": (history(8, 4), True, []),
}


@pytest.mark.parametrize(("outcomes", "finished", "scores"), CASES.values(), ids=CASES)
def test_suggestion_that_the_model_does_not_make(outcomes, finished, scores):
    kept = deference_from(outcomes, finished=finished).kept("Acme", [hint("Acme")], [])
    assert [each.score for each in kept] == scores


def test_model_has_the_last_word_where_it_speaks():
    assert deference_from([], finished=False).kept("Acme", [hint("Acme")], [hint("Acme", "Company")]) == []
