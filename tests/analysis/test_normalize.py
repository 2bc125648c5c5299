import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommenders.analysis.normalize import normalize

WORDS = {"inflation", "long", "term", "out", "look", "outlook"}
CASES = {
    "plain": ("Oil fell.", "Oil fell."),
    "curly quotes": ("“It’s”", '"It\'s"'),
    "line ends": ("Oil\r\nfell\nagain", "Oil fell again"),
    "no-break and repeated spaces": ("5\u00a0bn  now", "5 bn now"),
    "soft hyphen": ("infla\u00adtion", "inflation"),
    "zero-width space beside a space": ("oil \u200b fell", "oil fell"),
    "typesetter's hyphen": ("infla-\r\n tion", "inflation"),
    "typesetter's hyphen between words": ("out-\nlook", "outlook"),
    "author's hyphen": ("long-\nterm", "long-term"),
    "soft hyphen is never the author's": ("long\u00ad\nterm", "longterm"),
    "hyphen before a capital": ("anti-\nTrust", "anti- Trust"),
    "dash at a line end": ("oil -\nand gas", "oil - and gas"),
    "lone surrogate": ("a\ud83db", "a\ufffdb"),
}


@pytest.mark.parametrize(("text", "plain"), CASES.values(), ids=list(CASES))
def test_normalize(text, plain):
    assert normalize(text, WORDS.__contains__)[0] == plain


@settings(derandomize=True, deadline=None)
@given(st.text(st.sampled_from("ab- \r\n\u00ad\u200b\u00a0’📉") | st.characters()))
def test_every_letter_leads_back_to_itself(text):
    plain, origins = normalize(text, WORDS.__contains__)
    assert list(origins) == sorted(set(origins))
    kept = [origin for character, origin in zip(plain, origins, strict=True) if character.isalnum()]
    assert kept == [index for index, character in enumerate(text) if character.isalnum() and character != "ʼ"]
