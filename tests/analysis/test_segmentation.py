import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from recommenders.analysis.segmentation import LONGEST_SENTENCE, segment
from recommenders.document import Document
from tests.markup import unmark

ON_ITS_OWN = {
    "empty": "",
    "blank": " \r\n ",
    "full stops": "[Oil fell.] [Why?] [Demand sank!]",
    "closing quote": "[He said “sell.”] [They sold.]",
    "decimal": "[It rose 2.5 percent.]",
    "abbreviation inside": "[The U.S. Treasury paid Acme Inc. Tuesday.]",
    "abbreviation at the end": "[Sales fell in the U.S.] [The rest grew.]",
    "title": "[Ask Mr. Lee and Dr. A. Roy.]",
    "number sign": "[It is No. 3 now.]",
    "no as a word": "[They said no.] [Prices fell.]",
    "no before a year": "[They said no.] [2020 was worse.]",
    "heading": "[Outlook]\r\n\r\n[Growth will slow.]",
    "wrapped line": "[Growth will\r\nslow.]",
    "a line each": "[Oil up]\n[Gold down]\n[Yen flat]\n[Tin up]\n[Zinc down]\n[Corn flat]",
    "emoji": "[📉 Oil fell.] [📈 Gold rose.]",
}
FROM_THE_REQUEST = {
    "kept": ("[Oil fell] [gold rose]", "[Oil fell] [gold rose]"),
    "not split further": ("[Oil fell. Gold rose.]", "[Oil fell. Gold rose.]"),
    "joined after an abbreviation": ("[The U.S.] [Treasury paid.]", "[The U.S. Treasury paid.]"),
    "joined before a number": ("[See Fig.] [2 below.]", "[See Fig. 2 below.]"),
    "split at a blank line": ("[Outlook\n\nGrowth slows.]", "[Outlook]\n\n[Growth slows.]"),
    "not joined over a blank line": ("[Acme Inc.]\n\n[Sales grew.]", "[Acme Inc.]\n\n[Sales grew.]"),
}


def bounds(marked):
    return [span.bounds for span in unmark(marked)[1]]


@pytest.mark.parametrize("marked", ON_ITS_OWN.values(), ids=list(ON_ITS_OWN))
def test_plain_text(marked):
    assert segment(Document(text=unmark(marked)[0])) == bounds(marked)


@pytest.mark.parametrize(("sent", "ours"), FROM_THE_REQUEST.values(), ids=list(FROM_THE_REQUEST))
def test_given_sentences(sent, ours):
    assert segment(Document(text=unmark(sent)[0], sentences=bounds(sent))) == bounds(ours)


def test_no_sentence_crosses_a_block():
    assert segment(Document(text="Outlook Growth slows.", blocks=[(0, 7)])) == [(0, 7), (8, 21)]


def test_endless_sentence_is_cut_between_words():
    text = "figure " * 5_000
    pieces = [text[begin:end] for begin, end in segment(Document(text=text))]
    assert max(map(len, pieces)) <= LONGEST_SENTENCE
    assert " ".join(pieces) == text.strip()


@settings(derandomize=True, deadline=None)
@given(st.text(st.sampled_from("aU.S!” \r\n📉") | st.characters()))
def test_all_text_is_in_exactly_one_sentence(text):
    joined = "".join(text[begin:end] for begin, end in segment(Document(text=text)))
    assert "".join(joined.split()) == "".join(text.split())
