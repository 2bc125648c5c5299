"""A sentence as the learner sees it: the places where a label might go, and the evidence for each."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from recommenders.analysis.sentence import Sentence, Token, head_of, per_sentence
from recommenders.analysis.syntax import path_between
from recommenders.base import Passage
from recommenders.document import ArcSuggestion, Span, Suggestion
from recommenders.learning.deference import Hint
from recommenders.learning.examples import word_range
from recommenders.learning.shape import Shape
from recommenders.lexicons.store import Lexicons
from recommenders.rules.appraisal import find_appraisals

Ints = NDArray[np.int64]

LEXICAL_COLUMNS = 2  # The first features of a word name the word itself.
_DISTANCES = np.array([0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 40])


@dataclass(frozen=True, slots=True)
class Case:
    sentence: Sentence
    word_features: list[tuple[str, ...]]
    places: Ints  # (places, 2) word ranges, or (places, 4) for the source and target of an arc.
    rows: dict[tuple[int, ...], int]  # The places that are known beforehand, such as given spans.
    place_features: dict[int, tuple[str, ...]]  # By row.
    hints: dict[int, Hint]  # By row.
    given: Sequence[Span | tuple[Span, Span]]  # By row, unless spans are to be found.


def case_of(passage: Passage, hints: Sequence[Any], shape: Shape, lexicons: Lexicons) -> Case:
    """For the shape's own job. Where that is to find spans, those of the passage are kept as known places."""
    if shape.mode == "arcs":
        return _linking_case(passage, hints, shape, lexicons)
    if shape.mode == "feature":
        return labelling_case(passage, hints, shape, lexicons)
    return _finding_case(passage, hints, shape, lexicons)


def place_of(sentence: Sentence, subject: Span | Suggestion | tuple[Span, Span]) -> tuple[int, ...]:
    if isinstance(subject, tuple):
        return *word_range(sentence, subject[0].bounds), *word_range(sentence, subject[1].bounds)
    return word_range(sentence, subject.bounds)


def _finding_case(passage: Passage, hints: Sequence[Suggestion], shape: Shape, lexicons: Lexicons) -> Case:
    """Every stretch of words within reach, or the whole sentence."""
    sentence, count = passage.sentence, len(passage.sentence.words)
    if shape.mode == "sentences":
        words = _word_features(sentence, hints, lexicons)
        return _given_case(sentence, words, [(0, count)], {}, dict(enumerate(hints[:1])), ())
    places = _stretches(count, shape.reach)
    rows: dict[tuple[int, ...], int] = {}
    beyond: list[tuple[int, int]] = []
    known = [*(hint.bounds for hint in hints), *(span.bounds for span in passage.spans)]
    for start, stop in dict.fromkeys(word_range(sentence, bounds) for bounds in known):
        width = stop - start
        if width <= shape.reach:
            rows[start, stop] = (width - 1) * count - (width - 1) * (width - 2) // 2 + start
        else:
            rows[start, stop] = len(places) + len(beyond)
            beyond.append((start, stop))
    by_row: dict[int, Hint] = {rows[place_of(sentence, hint)]: hint for hint in hints}
    features: dict[int, tuple[str, ...]] = {row: (f"hint={hint.label}",) for row, hint in by_row.items()}
    places = np.concatenate([places, beyond]) if beyond else places
    return Case(sentence, _word_features(sentence, hints, lexicons), places, rows, features, by_row, ())


def labelling_case(passage: Passage, hints: Sequence[Suggestion], shape: Shape, lexicons: Lexicons) -> Case:
    """The spans that the feature applies to. What their other features say counts only for a further feature."""
    sentence = passage.sentence
    given = list({span.bounds: span for span in passage.spans if shape.applies_to(span)}.values())
    at = {place_of(sentence, hint): hint for hint in hints}
    places = [place_of(sentence, span) for span in given]
    by_row: dict[int, Hint] = {row: at[place] for row, place in enumerate(places) if place in at}
    features: dict[int, tuple[str, ...]] = {row: (f"hint={hint.label}",) for row, hint in by_row.items()}
    marks: Sequence[Span | Suggestion] = hints
    if shape.primary:
        marks = [Span(span.begin, span.end, span.feature(shape.primary)) for span in passage.spans]
        features = {
            row: (*features.get(row, ()), f"is={span.feature(shape.primary)}") for row, span in enumerate(given)
        }
    return _given_case(sentence, _word_features(sentence, marks, lexicons), places, features, by_row, given)


def _linking_case(passage: Passage, hints: Sequence[ArcSuggestion], shape: Shape, lexicons: Lexicons) -> Case:
    sentence = passage.sentence
    ends = list({(span.bounds, span.label): span for span in passage.spans}.values())
    ranges = {span: word_range(sentence, span.bounds) for span in ends}
    given = [
        (source, target)
        for source in ends
        if source.label in shape.sources
        for target in ends
        if target.label in shape.targets
        and target.bounds != source.bounds
        and abs(ranges[source][0] - ranges[target][0]) <= shape.reach
    ]
    at = {(hint.source.bounds, hint.target.bounds): hint for hint in hints}
    by_row: dict[int, Hint] = {
        row: hint for row, (source, target) in enumerate(given) if (hint := at.get((source.bounds, target.bounds)))
    }
    heads = {span: head_of(sentence.tokens[slice(*ranges[span])]) for span in ends}
    features = {
        row: (
            f"hint={by_row[row].label if row in by_row else ''}",
            *_layout(source, target, ranges, shape),
            *_syntax(heads[source], heads[target]),
        )
        for row, (source, target) in enumerate(given)
    }
    places = [(*ranges[source], *ranges[target]) for source, target in given]
    return _given_case(sentence, _word_features(sentence, ends, lexicons), places, features, by_row, given)


def _given_case(
    sentence: Sentence,
    words: list[tuple[str, ...]],
    places: Sequence[tuple[int, ...]],
    features: dict[int, tuple[str, ...]],
    hints: dict[int, Hint],
    given: Sequence[Span | tuple[Span, Span]],
) -> Case:
    rows = {place: row for row, place in enumerate(places)}
    return Case(sentence, words, np.array(places, dtype=np.int64), rows, features, hints, given)


@lru_cache(maxsize=512)
def _stretches(count: int, reach: int) -> Ints:
    """By width, then by start."""
    starts = [np.arange(count - width + 1) for width in range(1, min(reach, count) + 1)]
    return np.concatenate([np.stack([each, each + width], axis=1) for width, each in enumerate(starts, 1)])


def _word_features(sentence: Sentence, marks: Sequence[Span | Suggestion], lexicons: Lexicons) -> list[tuple[str, ...]]:
    marked = [""] * len(sentence.words)
    # The shortest last, so that it shows inside a longer one.
    for mark in sorted(marks, key=lambda mark: mark.begin - mark.end):
        start, stop = word_range(sentence, mark.bounds)
        marked[start:stop] = [f"B={mark.label}"] + [f"I={mark.label}"] * (stop - start - 1)
    return [(*own, mark) for own, mark in zip(_own_features(sentence, lexicons), marked, strict=True)]


@per_sentence
def _own_features(sentence: Sentence, lexicons: Lexicons) -> list[tuple[str, ...]]:
    # Which words praise or blame is more than a few hundred sentences can teach.
    tones = {
        token: f"tone={appraisal.valence or appraisal.group}"
        for appraisal in find_appraisals(sentence, lexicons)
        for token in appraisal.tokens
    }
    return [(*_describe(token.text, token.tag, token.dep), tones.get(token, "")) for token in sentence.tokens]


@lru_cache(maxsize=50_000)
def _describe(text: str, tag: str, dep: str) -> tuple[str, ...]:
    outline = re.sub(r"(.)\1+", r"\1\1", re.sub(r"[a-z]", "a", re.sub(r"[A-Z]", "A", re.sub(r"\d", "0", text))))
    return f"word={text.lower()}", f"ending={text.lower()[-3:]}", f"outline={outline[:6]}", f"tag={tag}", f"dep={dep}"


def _layout(source: Span, target: Span, ranges: dict[Span, tuple[int, int]], shape: Shape) -> tuple[str, ...]:
    left, right = sorted((ranges[source], ranges[target]))
    side = "after" if ranges[source] < ranges[target] else "before"
    between = [span for span, (start, stop) in ranges.items() if left[1] <= start and stop <= right[0]]
    rivals = (min(2, sum(span.label in kinds for span in between)) for kinds in (shape.sources, shape.targets))
    twins = (any(span.label == end.label for span in between) for end in (source, target))
    return (
        f"source={source.label}",
        f"target={target.label}",
        f"ends={source.label}>{target.label}",
        f"gap={side}{np.searchsorted(_DISTANCES, right[0] - left[1], side='right')}",
        f"rivals={side}{tuple(rivals)}",
        f"twins={side}{tuple(twins)}",
    )


def _syntax(source: Token, target: Token) -> tuple[str, ...]:
    up, _, down = path_between(source, target)
    path = "<".join(token.dep for token in up) + "|" + ">".join(token.dep for token in down)
    return (
        f"path={path if len(up) + len(down) <= 4 else 'long'}",
        f"steps={min(len(up), 4)},{min(len(down), 4)}",
        f"fork={up[-1].dep if up else ''}|{down[0].dep if down else ''}",
        f"hangs on={target.head.lower if target.head.pos in ('ADP', 'SCONJ') else target.dep}",
    )
