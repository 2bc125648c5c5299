from collections import Counter

import pytest

from recommenders.lexicons.lexicon import Entry, Lexicon, atoms
from recommenders.rules.appraisal import FALSE_FRIEND, AppraisalRecommender, find_appraisals
from tests.markup import suggested

PARTS_OF_SPEECH = {"NOUN", "VERB", "ADJ", "ADV", "ADP"}

GROUPS = {
    "variation.up": "Exports [rose] in March.",
    "variation.down": "Orders [plummeted] in March.",
    "variation.stable": "The policy rate was [unchanged].",
    "variation.other": "The [accumulation] of reserves continued.",
    "attitude.appreciate": "Liquidity is [sufficient].",
    "attitude.no-appreciate": "They described an [erosion] of margins.",
    "attitude.uncertainty": "The outlook is [uncertain].",
    "attitude.alarm": "Lenders face a [crisis].",
    "attitude.non-surprise": "Revenue was [in line with expectations].",
    "attitude.other": "The figure was [surprising].",
    "emotion.over-confidence": "There is [euphoria] among buyers.",
    "emotion.fear": "There was [panic] among sellers.",
    "emotion.other": "We are [pleased] with the quarter.",
    "graduation.strong": "Energy contributed [substantially].",
    "graduation.weak": "The scheme will end [gradually].",
    "graduation.other": "The two series are [broadly] the same.",
}

SPANS = {
    "several in a sentence": "Demand [weakened] [sharply] amid [fears] of a [recession].",
    "British and American spelling": "Prices [stabilised] in Leeds and [stabilized] in Ohio.",
    "longest phrase wins": "The lender posted [better-than-expected] results.",
    "phrase over a line break": "Sales were [in line\nwith expectations].",
    "emoji before the word": "📉 Copper [tumbled] today.",
    "participle as adjective": "We flew a [reduced] schedule.",
    "shares outstanding": "There are 40 million shares outstanding.",
    "outstanding debt": "The notes remain outstanding.",
    "outstanding as praise": "It was an [outstanding] quarter.",
    "accounting words": "Gross profit, the liability and each asset-backed security are listed.",
    "fixed expressions": "We report with respect to loans as well as deposits.",
    "kind of bond": "They issued high-yield bonds.",
    "goods are not good": "We ship goods by rail.",
    "word that classifies a term": "The board oversees risk management and accumulated depreciation.",
    "word inside a thesaurus term": "The survey measures risk appetite.",
    "last word of a term": "Wage [growth] continued.",
    "fall as a season": "The store opens in the fall of 2027.",
    "last fall": "We met them last fall.",
    "fall as a movement": "They reported a [fall] in orders.",
    "up by an amount": "Revenue was [up] 5%, and costs were [down].",
    "up to a limit": "We may issue up to 5 million shares.",
    "up as a particle": "They set up a unit and bought up 30% of the land.",
    "down as a preposition": "The branch is down the street.",
    "a firm": "A firm signed the contract.",
    "to firm and to contract": "Prices [firmed] while output [contracted].",
    "pretty grades": "Demand is [pretty] [weak].",
    "pretty describes": "It is a pretty town.",
    "well grades a comparison": "Inflation is [well] above target.",
    "well grades nothing": "They may well agree.",
    "major grades an effect": "It was a [major] [setback] for major banks.",
    "raising a level": "The bank [raised] its forecast.",
    "raising money": "The bank raised $300 million.",
    "lifting a ban": "The city lifted the restrictions.",
    "moderate as verb and adjective": "Inflation [moderated] at a [moderate] pace.",
    "record level": "We had [record] revenue.",
    "to record": "We record revenue on delivery.",
    "thanks": "I appreciate the question.",
    "currency appreciates": "The yen [appreciated].",
    "nearly before a number": "We employ nearly 300 people.",
    "name inside a sentence": "We bought parts from Advance Auto Parts and Great Wall Motor.",
    "name opening a sentence": "Advanced Micro Devices makes chips.",
    "analyst's rating": "The broker moved the stock to [Outperform] on Monday.",
    "first word of a compound": "It is a low-fare airline.",
    "last word of a compound": "It is a fast-[growing] airline.",
    "cancelling prefix": "Output is at its pre-crisis level.",
    "phrasal verb": "Hiring [picked up] in May.",
    "phrasal verb in another sense": "Customers pick up their orders at the door.",
    "split verb, meaning in the particle": "The drought pushed prices [up].",
    "split verb, meaning in the verb": "The strike [held] production back.",
    "title case": "Copper [Slumps] As Factory Orders [Disappoint] Investors",
    "capitals": "OIL PRICES [PLUNGE] AFTER TALKS [COLLAPSE]",
    "company in a headline": "Recovery Holdings Names Another Finance Chief",
    "headline verb tagged as a noun": "Cement maker [tanks] 8% after audit",
    "headline without a verb": "Acme Q2 net [up] 14 per cent",
    "tanks as things": "The refinery has six storage tanks.",
}

VALENCES = {
    "good in itself": ("Margins improved.", "positive"),
    "bad in itself": ("Margins worsened.", "negative"),
    "depends on the target": ("Costs rose.", None),
}


@pytest.fixture(scope="module")
def recommender(toolkit):
    return AppraisalRecommender(toolkit)


@pytest.fixture(scope="module")
def entries(toolkit):
    return toolkit.lexicons["appraisal"].entries


def appraisals(toolkit, text):
    return find_appraisals(toolkit.analyzer.sentence(text), toolkit.lexicons)


@pytest.mark.parametrize(("group", "marked"), GROUPS.items(), ids=list(GROUPS))
def test_groups(recommender, group, marked):
    labelled = marked.replace("]", f"|{group}]")
    assert suggested(recommender, labelled) == labelled


@pytest.mark.parametrize("marked", SPANS.values(), ids=list(SPANS))
def test_spans(recommender, marked):
    assert suggested(recommender, marked) == marked


@pytest.mark.parametrize(("text", "valence"), VALENCES.values(), ids=list(VALENCES))
def test_valence(toolkit, text, valence):
    assert [appraisal.valence for appraisal in appraisals(toolkit, text)] == [valence]


def test_split_verb_keeps_both_words_and_its_verb_as_head(toolkit):
    [appraisal] = appraisals(toolkit, "The drought pushed prices up.")
    assert [token.text for token in appraisal.tokens] == ["pushed", "up"]
    assert (appraisal.head.text, appraisal.group) == ("pushed", "variation.up")


def test_plain_word_outranks_an_ambiguous_one_and_part_of_a_term(toolkit):
    scores = {found.head.text: found.score for found in appraisals(toolkit, "Sales soared as wage growth eased.")}
    assert 1 > scores["soared"] > scores["eased"] > scores["growth"] > 0


def test_reason_names_the_entry(recommender, toolkit):
    [suggestion] = recommender.suggest(toolkit.analyzer.sentence("Margins worsened."))
    assert suggestion.explanation == '"worsen" is in the appraisal lexicon; negative in itself.'


def test_entries_need_only_phrase_and_label(toolkit):
    own = Lexicon([Entry("squishy", "attitude.no-appreciate"), Entry("squishy toy", "none"), Entry("meh", "tone")])
    sentence = toolkit.analyzer.sentence("Demand for squishy toys is squishy, even meh.")
    found = find_appraisals(sentence, {"appraisal": own, "terms": Lexicon([])})
    assert [(each.head.i, each.group, each.valence) for each in found] == [
        (5, "attitude.no-appreciate", "negative"),
        (8, "tone", None),
    ]


def test_lexicon_is_large_and_fills_every_group(entries):
    sizes = Counter(entry.label for entry in entries if entry.label != FALSE_FRIEND)
    assert set(sizes) == set(GROUPS)
    assert sizes.total() >= 2000
    assert min(sizes.values()) >= 30


def test_lexicon_has_no_duplicates(entries):
    """A phrase may have one entry for each part of speech, as "moderate" does."""
    counts = Counter(
        (atoms(entry.phrase), pos) for entry in entries for pos in entry.get("pos").split() or PARTS_OF_SPEECH
    )
    assert [phrase for phrase, count in counts.items() if count > 1] == []


def test_lexicon_columns_hold_known_values(entries):
    assert {pos for entry in entries for pos in entry.get("pos").split()} <= PARTS_OF_SPEECH
    assert {entry.get("valence") for entry in entries} == {"", "positive", "negative"}
