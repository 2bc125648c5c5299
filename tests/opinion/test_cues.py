import pytest

from recommenders.rules.causation import find_causations
from recommenders.rules.speculation import speculation_over
from tests.markup import unmark

CAUSES = {
    "the cause follows": ("Sales fell due to the strike.", [("due to", "strike", "fell")]),
    "the effect follows": ("The strike led to shortages.", [("led to", "strike", "shortages")]),
    "a consequence": ("Costs rose, and as a result margins fell.", [("as a result", "rose", "fell")]),
    "a cause in another sentence": ("Therefore, margins fell.", [("Therefore", None, "fell")]),
    "since a year": ("Prices have risen since 2019.", []),
    "thus far": ("Prices have risen thus far.", []),
}
GUESSES = {
    "a modal": ("Prices may [rise].", "may"),
    "a passive forecast": ("Prices are widely expected to [rise].", "are widely expected to"),
    "not the reason": ("Prices may rise because supply [fell].", None),
    "not the other clause": ("Prices may rise, but wages [fell].", None),
    "a duty": ("We should [act].", None),
    "a wish": ("May your profits [grow]!", None),
}


@pytest.mark.parametrize(("text", "expected"), CAUSES.values(), ids=CAUSES)
def test_cause_and_effect(toolkit, text, expected):
    found = find_causations(toolkit.analyzer.sentence(text), toolkit.lexicons)
    assert [(each.text, each.cause and each.cause.text, each.effect.text) for each in found] == expected


@pytest.mark.parametrize(("marked", "expected"), GUESSES.values(), ids=GUESSES)
def test_what_a_guess_governs(toolkit, marked, expected):
    text, [span] = unmark(marked)
    sentence = toolkit.analyzer.sentence(text)
    cue = speculation_over(sentence.tokens_in(*span.bounds)[0], sentence, toolkit.lexicons)
    assert (cue and cue.text) == expected
