import re
from pathlib import Path

import pytest

from recommenders.opinion.recommender import OpinionRecommender
from recommenders.options import Options
from recommenders.toolkit import Toolkit
from tests.markup import mark, unmark

GUIDELINES = (Path(__file__).parents[2] / "docs" / "opinion-scheme.md").read_text(encoding="utf-8")
EXAMPLES = [line for block in re.findall(r"```opinion\n(.*?)```", GUIDELINES, re.DOTALL) for line in block.splitlines()]

OPINIONS = {
    "a good thing falls": "[Profit|negative] [fell|OEE] by 4%.",
    "a bad thing rises": "[Inflation|negative] [accelerated|OEE].",
    "a change of a change": "[Revenue growth|negative] [slowed|OEE].",
    "a change of a bad change": "The [decline in exports|positive] [eased|OEE].",
    "strength of a bad thing": "[Inflation|negative] was [strong|OEE].",
    "improvement of a bad thing": "[Unemployment|positive] [improved|OEE].",
    "a bad thing lasts": "[Inflation|negative] [persists|OEE].",
    "rates take no side": "The bank [raised|OEE] [interest rates|non-committal].",
    "a noun reports a change": "We saw a sharp [drop|OEE] in [orders|negative].",
    "a noun only names a thing": "The model is used for the estimation of credit losses.",
    "the verb outranks the adjective": "[High inflation|positive] [eased|OEE].",
    "the last verb decides": "[Sales|negative] [rose|OEE] in May but [fell|OEE] in June.",
    "a split verb": "The news pushed [share prices|positive] [up|OEE].",
    "a company is judged": "[Acme|positive] [beat expectations|OEE].",
    "the holder is no target": "Analysts are [worried|OEE] about [margins|negative].",
    "what acts on the target is its cause": "Weak demand [hurt|OEE] our [margins|negative].",
    "negated good": "[Exports|negative] have not [recovered|OEE].",
    "negated bad": "[Revenue|positive] did not [decline|OEE].",
    "negation through a noun": "[Inflation|negative] shows no sign of [slowing|OEE].",
    "averted": "The [economy|positive] avoided a [recession|OEE].",
    "too much of a good thing": "[Earnings forecasts|negative] are [too optimistic|OEE].",
    "less reverses": "The [outlook|negative] is [less favourable|OEE].",
    "down from a figure": "[Profit|negative] was 5 m, [down|OEE] from 9 m.",
    "figures alone": "[Net income|negative] was $900 million, [compared with|OEE] $1.2 billion a year ago.",
    "years are no figures": "Net income is shown for 2020, compared with 2019.",
    "against a benchmark": "[Revenue|positive] was [above our own expectations|OEE].",
    "tight credit": "[Credit conditions|negative] [tightened|OEE].",
    "declining to comment": "Acme declined to comment on its revenue.",
    "an obligation": "The firm must increase its revenue.",
    "talk of other things": "I love this song.",
    "an address is no target": "📉 @trader [Stocks|negative] [plunged|OEE] http://example.com/a",
}

MODES = {
    "if": "[Profits|negative] will [fall|OEE] [if costs rise|CONDITIONAL].",
    "unless": "[Unless demand recovers|CONDITIONAL], [output|negative] will [shrink|OEE].",
    "inverted condition": "[Should demand weaken|CONDITIONAL], [margins|negative] will [suffer|OEE].",
    "provided that": "[Sales|positive] will [grow|OEE] [provided that the port reopens|CONDITIONAL].",
    "provided as a verb": "The bank provided the loans that firms needed.",
    "asked if": "She asked if [revenue|positive] had [grown|OEE].",
    "as if": "They spoke as if the budget were law.",
    "if any": "Dividends, if any, are paid in June.",
    "because": "[Profit|negative] [fell|OEE] [because costs rose|PREMISE].",
    "since as a reason": "[Since demand is weak|PREMISE], the [outlook|negative] is [poor|OEE].",
    "since a year": "[Wages|positive] have [grown|OEE] since 2019.",
    "since an event": "[Exports|positive] have [doubled|OEE] since the port opened.",
    "given as a verb": "[Revenue|positive] [rose|OEE], and staff were given a holiday.",
    "as much as": "[Shares|negative] [fell|OEE] as much as 5%.",
    "a circumstance gets no span and no target": "[Shares|negative] [fell|OEE] as oil prices rose.",
    "due to": "[Sales|negative] [fell|OEE] [due to|RESULT] weak demand.",
    "as a result": "[As a result|RESULT], [margins|positive] [improved|OEE].",
    "resulted in": "Higher wages [resulted in|RESULT] [lower|OEE] [profits|negative].",
    "due to do": "The company is due to report [higher|OEE] [revenue|positive] on Monday.",
    "the results of": "We discuss the results of [stronger|OEE] [sales|positive].",
    "may": "[Inflation|positive] [may|GUESS] [ease|OEE].",
    "two cues are one": "[Exports|negative] [could possibly|GUESS] [fall|OEE].",
    "expect": "We [expect|GUESS] [costs|negative] to [rise|OEE].",
    "the month of May": "[Exports|negative] [fell|OEE] in May.",
    "than expected": "[Inflation|negative] was [higher than expected|OEE].",
    "a guess about nothing of interest": "He may arrive late.",
}


def found(toolkit, text):
    return OpinionRecommender(toolkit).find([toolkit.analyzer.sentence(text)])[0]


@pytest.mark.parametrize("marked", [*OPINIONS.values(), *MODES.values(), *EXAMPLES], ids=[*OPINIONS, *MODES, *EXAMPLES])
def test_suggestions(toolkit, marked):
    text, _ = unmark(marked)
    assert mark(text, found(toolkit, text)) == marked


def test_the_guidelines_show_every_label_that_is_suggested():
    labels = {span.label for example in EXAMPLES for span in unmark(example)[1]}
    assert labels == {"OEE", "positive", "negative", "non-committal", "RESULT", "GUESS", "PREMISE", "CONDITIONAL"}


def test_the_explanation_shows_the_reasoning(toolkit):
    target, _ = found(toolkit, "Labour costs did not rise.")
    assert target.explanation == "“rise” means more, and more “Labour costs” is bad, reversed by “not”."


def test_a_main_clause_outranks_a_passing_remark(toolkit):
    stated, passing = found(toolkit, "Exports rose.")[0], found(toolkit, "We met a firm with rising exports.")[1]
    assert stated.label == passing.label == "positive"
    assert stated.score > passing.score


def test_the_users_thesaurus_decides_what_is_good(tmp_path):
    (tmp_path / "terms.csv").write_text("phrase,more_is\ninflation,good\n", encoding="utf-8")
    toolkit = Toolkit(Options(data_dir=tmp_path, lexicon_dir=tmp_path))
    assert found(toolkit, "Inflation rose.")[0].label == "positive"
