import pytest

from recommenders.document import Span
from recommenders.lexicons.lexicon import Entry, Lexicon, longest
from tests.markup import mark, unmark

CASES = {
    "any letter case": (["cash flow"], "[Cash Flow] improved."),
    "plural": (["interest rate"], "They cut [interest rates]."),
    "verb form": (["fall"], "Output [fell]."),
    "whole words only": (["rate"], "Corporate pirates left."),
    "hyphen in the text": (["long term debt"], "We repaid [long-term debt]."),
    "hyphen in the entry": (["write-down"], "It took a [write down]."),
    "no hyphen at the edge": (["term"], "A long-[term]-minded owner."),
    "line break and no-break space": (["free cash flow"], "Our [free\r\ncash\u00a0flow] grew."),
    "end-of-line hyphen": (["inflation"], "Core [infla-\ntion] eased."),
    "not across a comma": (["cash flow"], "With cash, flow is easy."),
    "punctuation in the entry": (["P/E", "S&P 500"], "The [P/E] of the [S&P 500] is high."),
    "curly apostrophe": (["shareholders' equity"], "Total [shareholders’ equity] grew."),
    "abbreviation needs its capitals": (["CAP"], "The [CAP] has no cap."),
    "plural abbreviation": (["ETF"], "Bond [ETFs] grew."),
    "longest wins": (["cash", "free cash flow", "cash flow"], "[Free cash flow] is [cash]."),
    "earlier wins a tie": (["bond market", "market risk"], "Some [bond market] risk remains."),
    "emoji before": (["oil"], "📉 [Oil] fell."),
}


@pytest.mark.parametrize(("phrases", "marked"), CASES.values(), ids=list(CASES))
def test_matches(toolkit, phrases, marked):
    text, _ = unmark(marked)
    tokens = toolkit.analyzer.sentence(text).tokens
    found = longest(Lexicon(Entry(phrase, "x") for phrase in phrases).matches(tokens))
    assert mark(text, [Span(tokens[match.start].begin, tokens[match.stop - 1].end) for match in found]) == marked


def test_word_form_comes_before_lemma(toolkit):
    lexicon = Lexicon([Entry("future", "lemma"), Entry("futures", "form")])
    found = lexicon.matches(toolkit.analyzer.sentence("Oil futures fell.").tokens)
    assert [match.entry.label for match in found] == ["form", "lemma"]


def test_lookup_takes_whole_phrases():
    lexicon = Lexicon([entry := Entry("year-on-year", "x")])
    assert lexicon.lookup("Year on Year") == [entry]
    assert lexicon.lookup("year") == []
