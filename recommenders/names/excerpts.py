"""Where a sentence can hold a name. In central-bank prose that is a third of the words, and the rest need no model."""

from collections.abc import Sequence

from recommenders.analysis.sentence import Word

_CONTEXT = 4  # Words on either side of a capital.
_NEARLY_ALL = 0.7  # Of a sentence; it is then read whole, which a doubt would call for anyway.

_CALENDAR = frozenset(
    "January February March April May June July August September October November December "
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday I".split()
)
# Capitalised only because they open a sentence. Any other word might be a firm, as Apple and Target are.
_OPENERS = frozenset(
    "A About According Accordingly Additionally After Against All Almost Also Although Among An And Another Any As At "
    "Because Before Both But By Consequently Despite During Each Even Finally For From Further Furthermore Given He "
    "Her Here His How However If In Indeed Instead It Its Looking Many Meanwhile Moreover Most Much Nevertheless No "
    "Nonetheless Not Of On Once Only Or Other Others Our Over Overall Regarding Several She Similarly Since So Some "
    "Still Such That The Their Then There Therefore These They This Those Though Thus To Turning Under Until We What "
    "When Whereas Whether Which While Who With Within Without Yet You Your".split()
)


def excerpts(words: Sequence[Word]) -> list[tuple[int, int]]:
    """Word ranges, as in slices. A sentence that does not use capitals as edited prose does is read whole."""
    first = next((index for index, word in enumerate(words) if word.text[0].isalpha()), None)
    if first is None:
        return []
    if not words[first].text[0].isupper():
        return [(0, len(words))]
    ranges: list[tuple[int, int]] = []
    for index, (text, _, _) in enumerate(words):
        if text == text.lower() or text in _CALENDAR or (index == first and text in _OPENERS):
            continue
        start, stop = max(0, index - _CONTEXT), min(len(words), index + _CONTEXT + 1)
        # Two short excerpts cost as much as one that spans a small gap.
        if ranges and start <= ranges[-1][1] + 3:
            start = ranges.pop()[0]
        ranges.append((start, stop))
    covered = sum(stop - start for start, stop in ranges)
    return [(0, len(words))] if covered > _NEARLY_ALL * len(words) else ranges
