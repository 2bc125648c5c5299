"""What kind of problem a layer's annotations pose, read from the annotations themselves."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from typing import Literal

import numpy as np
from pydantic import BaseModel, ConfigDict

from recommenders.document import Span, overlaps
from recommenders.learning.examples import Example, word_range
from recommenders.learning.primary import primary_feature
from recommenders.task import Task

# Find spans and label them; label whole sentences; give existing spans a further feature; join existing spans.
Mode = Literal["spans", "sentences", "feature", "arcs"]

_LONGEST_SPAN = 100  # Words.


class Shape(BaseModel):
    model_config = ConfigDict(frozen=True)

    mode: Mode
    labels: tuple[str, ...]
    several: bool = False  # One place may have several labels.
    reach: int = 0  # In words: the longest span, or the widest gap that an arc bridges.
    nesting: frozenset[tuple[str, str]] = frozenset()  # Labels whose spans overlap.
    primary: str | None = None  # Of a further feature: the feature that says what a span is,
    carriers: frozenset[str] = frozenset()  # and those of its values that take this feature.
    sources: frozenset[str | None] = frozenset()  # The labels that arcs start from,
    targets: frozenset[str | None] = frozenset()  # and end at.

    @property
    def stacks(self) -> bool:
        return self.several or any(first == second for first, second in self.nesting)

    def applies_to(self, span: Span) -> bool:
        return self.primary is None or span.feature(self.primary) in self.carriers


def infer_shape(examples: Sequence[Example], task: Task, whole_sentences: bool) -> Shape:
    places = Counter(
        (index, *item[:-1]) for index, example in enumerate(examples) for item in example.items(task)
    ).values()
    several = task.multi_valued and task.kind != "link"
    # A few double labels are slips, which must not turn every choice into several.
    several = several or sum(count > 1 for count in places) >= max(3, 0.05 * len(places))
    labels = tuple(sorted({str(item[-1]) for example in examples for item in example.items(task)}))
    if task.kind != "span":
        arcs = [(example, arc) for example in examples for arc in example.arcs]
        gaps = [
            abs(word_range(example.sentence, arc.source.bounds)[0] - word_range(example.sentence, arc.target.bounds)[0])
            for example, arc in arcs
        ]
        return Shape(
            mode="arcs",
            labels=labels,
            several=several,
            reach=max(gaps, default=0) + 30,
            sources=frozenset(arc.source.label for _, arc in arcs),
            targets=frozenset(arc.target.label for _, arc in arcs),
        )
    spans = [span for example in examples for span in example.spans]
    if primary := primary_feature(spans, task.feature):
        return Shape(
            mode="feature", labels=labels, several=several, primary=primary, carriers=_carriers(spans, primary)
        )
    if whole_sentences:
        return Shape(mode="sentences", labels=labels, several=several)
    ranges = [word_range(example.sentence, span.bounds) for example in examples for span in example.spans]
    usual = int(np.percentile([stop - start for start, stop in ranges] or [1], 99.5))
    return Shape(
        mode="spans", labels=labels, several=several, reach=min(usual + 2, _LONGEST_SPAN), nesting=_nesting(examples)
    )


def _carriers(spans: Sequence[Span], primary: str) -> frozenset[str]:
    seen = Counter(span.feature(primary) for span in spans)
    carrying = Counter(span.feature(primary) for span in spans if span.label is not None)
    return frozenset(value for value, count in carrying.items() if value is not None and count >= 0.1 * seen[value])


def _nesting(examples: Sequence[Example]) -> frozenset[tuple[str, str]]:
    labelled = [[(span.bounds, span.label) for span in example.spans if span.label] for example in examples]
    counts = Counter(label for spans in labelled for _, label in spans)
    pairs = Counter(
        (min(first[1], second[1]), max(first[1], second[1]))
        for spans in labelled
        for first, second in combinations(spans, 2)
        if overlaps(first[0], second[0]) and first[0] != second[0]
    )
    return frozenset(
        pair for pair, count in pairs.items() if count >= max(2, 0.05 * min(map(counts.__getitem__, pair)))
    )
