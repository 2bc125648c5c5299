"""How alike two texts are, and how to find the alike among many without comparing every pair."""

import hashlib
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence, Set
from functools import cache
from itertools import combinations
from typing import Any, NamedTuple

_WORD = re.compile(r"\w+")
_SHINGLE_WORDS = 2
_BANDS, _ROWS = 20, 4


class Pair(NamedTuple):
    first: int  # Indexes into the texts, the lower first.
    second: int
    jaccard: float
    cosine: float


def words_of(text: str) -> list[str]:
    """Without letter case, punctuation or layout."""
    return _WORD.findall(text.casefold())


def shingles(words: Sequence[str]) -> set[str]:
    """The pairs of neighbouring words; a lone word stands for itself."""
    starts = range(max(1, len(words) - _SHINGLE_WORDS + 1)) if words else ()
    return {" ".join(words[start : start + _SHINGLE_WORDS]) for start in starts}


def jaccard(first: Set[str], second: Set[str]) -> float:
    shared = len(first & second)
    return shared / (len(first) + len(second) - shared) if shared else 0.0


def cosine(first: Counter[str], second: Counter[str]) -> float:
    """Of two texts' word counts."""
    product = sum(count * second[word] for word, count in first.items())
    return min(1.0, product / (math.hypot(*first.values()) * math.hypot(*second.values()))) if product else 0.0


def buckets(pieces: Set[str], kind: str = "") -> list[int]:
    """MinHash bands as signed 64-bit keys, the same in every process. Texts of different `kind` share none.

    Two sets share a key with probability 99.6% at Jaccard 0.7, 72% at 0.5 and 3% at 0.2.
    """
    if not pieces:
        return []
    sketch = _blank_sketch().copy()
    ordered = [piece.encode() for piece in pieces]
    for start in range(0, len(ordered), 10_000):  # The library holds a whole batch's hashes at once.
        sketch.update_batch(ordered[start : start + 10_000])
    return [
        int.from_bytes(hashlib.blake2b(f"{band} {kind}".encode() + row.tobytes(), digest_size=8).digest(), signed=True)
        for band, row in enumerate(sketch.digest().reshape(_BANDS, _ROWS))
    ]


def near_duplicates(texts: Sequence[str], threshold: float = 0.7) -> Iterator[Pair]:
    """The pairs whose shingles reach this Jaccard similarity, in order. `buckets` says how many it may miss."""
    members: defaultdict[int, list[int]] = defaultdict(list)
    for index, text in enumerate(texts):
        for key in buckets(shingles(words_of(text))):
            members[key].append(index)
    for first, second in sorted({pair for indexes in members.values() for pair in combinations(indexes, 2)}):
        one, other = words_of(texts[first]), words_of(texts[second])
        if (overlap := jaccard(shingles(one), shingles(other))) >= threshold:
            yield Pair(first, second, overlap, cosine(Counter(one), Counter(other)))


@cache
def _blank_sketch() -> Any:
    from datasketch import MinHash

    return MinHash(num_perm=_BANDS * _ROWS)
