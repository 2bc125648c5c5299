"""When a suggestion counts as an annotation: strictly, leniently, or by any overlap."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from typing import Literal, NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import maximum_bipartite_matching

from recommenders.document import Bounds
from recommenders.evaluation.metrics import Score, compare
from recommenders.lexicons.lexicon import Lexicon

Criterion = Literal["strict", "lenient", "overlap"]

_GAP = re.compile(r"\.?\s+")


class Item(NamedTuple):
    """An annotation or a suggestion in one document."""

    place: tuple[Bounds, ...]  # A span, or an arc's source and target.
    label: str
    end_labels: tuple[str | None, ...] = ()  # Of a triplet, whose ends must be right too.


def by_label(
    gold: Collection[Item], found: Collection[Item], criterion: Criterion, text: str, leading_words: Lexicon
) -> dict[str, Score]:
    """Labels must always agree, and each annotation answers for one suggestion at most."""
    groups: dict[tuple[str, tuple[str | None, ...]], tuple[list[Item], list[Item]]] = defaultdict(lambda: ([], []))
    for side, items in enumerate((gold, found)):
        for item in set(items):
            groups[item.label, item.end_labels][side].append(item)
    scores: dict[str, Score] = defaultdict(Score)
    for (label, _), sides in groups.items():
        if criterion == "strict":
            right = compare(*sides).right
        elif criterion == "lenient":
            first, second = (
                Counter(tuple(_bare(bounds, text, leading_words) for bounds in item.place) for item in items)
                for items in sides
            )
            right = (first & second).total()
        else:
            right = _overlapping_pairs(*sides)
        scores[label] += Score(right, len(sides[1]), len(sides[0]))
    return dict(scores)


def _bare(bounds: Bounds, text: str, leading_words: Lexicon) -> Bounds:
    """Without the articles and honorifics that it starts with; its last word always stays."""
    begin, end = bounds
    for gap in _GAP.finditer(text, begin, end):
        if gap.end() < end and leading_words.lookup(text[begin : gap.start()]):
            begin = gap.end()
    return begin, end


def _overlapping_pairs(gold: Sequence[Item], found: Sequence[Item]) -> int:
    if not gold or not found:
        return 0
    theirs, ours = np.array([item.place for item in gold])[:, None], np.array([item.place for item in found])[None]
    touching = ((theirs[..., 0] < ours[..., 1]) & (ours[..., 0] < theirs[..., 1])) | (theirs == ours).all(axis=-1)
    return int((maximum_bipartite_matching(csr_array(touching.all(axis=-1))) >= 0).sum())
