import pytest

from recommenders.names.recommender import NameRecommender
from tests.markup import unmark

NAMED = {
    "a wire headline": "[Siemens|ORG] to cut jobs in [Germany|LOC] after talks with [Angela Merkel|PER]",
    "a name of ordinary words": "The [Federal Reserve|ORG] left rates alone, and lenders didn't mind.",
    "the country and the pronoun": "Sales in the [US|LOC] surprised us.",
    "a headline without its article": "[Fed|ORG] holds rates steady",
    "a firm's ending": "Shares of [Mizuho Securities|ORG] fell on Monday.",
    "initials": "Shares of [AT&T|ORG] rose by a tenth.",
    "a heading": "Results of operations and critical accounting estimates",
}


@pytest.mark.parametrize("case", [str.upper, str.lower])
@pytest.mark.parametrize("marked", NAMED.values(), ids=NAMED)
def test_names_are_found_in_text_of_one_case(toolkit, marked, case):
    text, spans = unmark(marked)
    [found] = NameRecommender(toolkit).find([toolkit.analyzer.sentence(case(text))])
    assert [(each.bounds, each.label) for each in found] == [(span.bounds, span.label) for span in spans]
