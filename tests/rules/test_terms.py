from collections import Counter

import pytest

from recommenders.lexicons.lexicon import atoms
from recommenders.rules.terms import TermRecommender, find_terms
from tests.markup import suggested

LABELS = {
    "market": "The [sovereign bond market|market] reopened.",
    "accounting": "[Free cash flow|accounting] and [ROA|accounting] improved.",
    "valuation": "[EBITDA|valuation] grew faster than [EPS|valuation].",
    "macro": "The [CPI|macro] shows that [inflation|macro] has peaked.",
    "other": "We won [market share|other-term] in Chile.",
    "the head decides": "[Oil revenue|accounting] doubled.",
    "a measuring head does not": "[EBITDA growth|valuation] lagged [copper prices|market].",
}
BOUNDARIES = {
    "no determiner or possessive": "The company's [revenue] beat its [guidance].",
    "no amount": "They issued $5 billion [bonds] and paid a 3% [dividend].",
    "no evaluating adjective": "Strong [exports] offset higher [costs] and weak [demand].",
    "adjectives of kind": "Higher [long-term real interest rates] hurt [nominal wages].",
    "relational adjective": "They fear a new [regional recession].",
    "tenor": "The [10-year Treasury yield] fell.",
    "place": "They watch [euro area inflation] and [German exports].",
    "no company": "He sold his Siemens [shares].",
    "no period": "Its fourth-quarter [revenue] and Q2 [net profit] rose.",
    "noun modifier": "We expect [passenger revenue] to recover.",
    "noun head": "The [inflation outlook] is unclear.",
    "no word of change": "The [revenue] decline was brief.",
    "hyphenated modifier": "They hold [dollar-denominated debt].",
    "half a hyphenated word": "Our team is market-leading.",
    "hyphenated word that describes": "They sell to oil-rich countries.",
    "listed of-term": "The [cost of sales] rose.",
    "open of-term": "The [price of copper] rose.",
    "of between two terms": "The [growth] of [exports] slowed.",
    "shared head": "[Goods and services prices] rose.",
    "coordinated nouns": "We saw [food and energy prices] rise.",
    "coordinated adjectives": "Both [monetary and fiscal policy] helped.",
    "suspended hyphen": "Both [short- and long-term rates] rose.",
    "two coordinated terms": "[Revenue] and [operating costs] rose.",
    "number in a term": "[S&P 500 futures] slipped.",
    "British spelling": "The [labour market] and [capacity utilisation] held up.",
    "line break and emoji": "📉 The [trade\r\ndeficit] widened.",
}
SENSES = {
    "verb with a particle": "The [market] prices in a [recession].",
    "plural subject": "[Markets] price in two more cuts.",
    "verb with a pronoun": "We share that view.",
    "participle": "They funded the school and priced the tickets.",
    "in the interest of": "In the interest of time, I will stop.",
    "at any rate": "At any rate, we left.",
    "at the expense of": "Speed came at the expense of care.",
    "a plural is no idiom": "They put [money] in [stocks] and bought [shares] of Nokia.",
    "prices in a place": "[Prices] in the north rose.",
    "adjective": "The [dividend] is payable in May.",
    "per share": "They paid $2 per share.",
    "vague word alone": "She found a job and showed interest.",
    "high yields are yields": "High [yields] drew [investors].",
    "currency in an amount": "It paid 40 million euros, or USD 43 million.",
    "currency as a topic": "The [euro] fell against the [dollar].",
    "abbreviation by case": "The app has tips on abs.",
    "company": "He left Tata Steel for Capital One.",
    "institution": "The Federal Open Market Committee met the European Central Bank.",
    "person": "We spoke to Mr. Price and Julia Bond.",
    "job title": "The chief investment officer met the head of equities.",
    "capitalised term": "See the [Consolidated Financial Statements] for details.",
}
HEADLINES = {
    "title case": "[Oil Prices] Tumble As [Inflation] Fears Return",
    "capitals": "[GOLD] CLIMBS AS [DOLLAR] WEAKENS",
    "company in title case": "Nordic Steel Corp Posts Record [Net Profit]",
    "verb that looks like a noun": "[Sensex] reclaims 30,000",
    "verb that is also a term": "[Gold] trades higher",
    "no verb at all": "Acme Seed [shares] up; rain lifts hopes",
    "heading": "[Fuel Expense]",
}
CASES = LABELS | BOUNDARIES | SENSES | HEADLINES

MORE_IS = {
    "revenue": "good",
    "costs": "bad",
    "unemployment": "bad",
    "exchange rate": "neutral",
    "cost savings": "good",
    "credit losses": "bad",
    "tax revenue": "good",
    "cost growth": "bad",
    "debt levels": "bad",
    "bad loan growth": "bad",
    "unemployment statistics office": "neutral",
}


def terms_of(toolkit, text):
    return find_terms(toolkit.analyzer.sentence(text), toolkit.lexicons)


@pytest.mark.parametrize("marked", CASES.values(), ids=list(CASES))
def test_terms(toolkit, marked):
    assert suggested(TermRecommender(toolkit), marked) == marked


@pytest.mark.parametrize(("phrase", "more_is"), MORE_IS.items())
def test_whether_more_is_good(toolkit, phrase, more_is):
    [term] = terms_of(toolkit, f"We looked at the {phrase} again.")
    assert term.more_is == more_is


@pytest.mark.parametrize(
    ("phrase", "head"), [("bond market", "market"), ("cost of sales", "cost"), ("debt-to-equity ratio", "ratio")]
)
def test_head(toolkit, phrase, head):
    [term] = terms_of(toolkit, f"We looked at the {phrase} again.")
    assert term.head.text == head


def test_scores_rank_phrases_above_words_above_ambiguous_words(toolkit):
    phrase, word, ambiguous = terms_of(toolkit, "We discussed free cash flow, inflation and the spread.")
    assert 1 > phrase.score > word.score > ambiguous.score > 0


def test_reasons_name_the_entry(toolkit):
    sentence = toolkit.analyzer.sentence("Dividends follow passenger revenue.")
    assert [suggestion.explanation for suggestion in TermRecommender(toolkit).suggest(sentence)] == [
        "“dividend” is in the thesaurus.",
        "Holds the thesaurus term “revenue”.",
    ]


def test_thesaurus_is_large_and_well_formed(toolkit):
    entries = toolkit.lexicons["terms"].entries
    assert len(entries) >= 2500
    assert {entry.label for entry in entries} == {"market", "accounting", "valuation", "macro", "other-term"}
    assert {entry.get("more_is") for entry in entries} == {"good", "bad", "neutral"}


def test_thesaurus_has_no_duplicates(toolkit):
    """An abbreviation matches by case, so "LIBOR" and "Libor" are two entries."""
    entries = toolkit.lexicons["terms"].entries
    counts = Counter((atoms(entry.phrase), sum(map(str.isupper, entry.phrase)) > 1) for entry in entries)
    assert [phrase for phrase, count in counts.items() if count > 1] == []
