from collections import Counter

import pytest

from recommenders.similarity import cosine, jaccard, near_duplicates, shingles, words_of

CASES = {
    "case and punctuation do not count": ("Oil prices rose.", "OIL  prices, rose", 1, 1),
    "order counts for Jaccard alone": ("oil beat gas", "gas beat oil", 0, 1),
    "one word of four differs": ("oil prices rose today", "oil prices rose again", 2 / 4, 3 / 4),
    "lone words": ("Oil", "oil", 1, 1),
    "no words": ("...", "", 0, 0),
}


@pytest.mark.parametrize(("first", "second", "by_jaccard", "by_cosine"), CASES.values(), ids=list(CASES))
def test_measures(first, second, by_jaccard, by_cosine):
    one, other = words_of(first), words_of(second)
    assert jaccard(shingles(one), shingles(other)) == pytest.approx(by_jaccard)
    assert cosine(Counter(one), Counter(other)) == pytest.approx(by_cosine)


def test_near_duplicates_are_found_among_unlike_texts():
    texts = [" ".join(f"w{number}x{place}" for place in range(40)) for number in range(50)]
    texts += [texts[7].replace("w7x20", "changed"), " ".join(texts[9].split()[:20]), "", ""]
    assert list(near_duplicates(texts)) == [(7, 50, pytest.approx(37 / 41), pytest.approx(39 / 40))]
