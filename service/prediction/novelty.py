"""Leave out what would become a duplicate. Requests don't tell the overlap mode, so INCEpTION may not hide it."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import accumulate

from recommenders.document import Arc, ArcSuggestion, Bounds, Span, Suggestion
from recommenders.task import Task


def new_spans(
    suggestions: Iterable[Suggestion], existing: Sequence[Span], task: Task, *, stacks: bool = False
) -> list[Suggestion]:
    """In text order; one label for each place, unless the feature holds several or the training data stacks."""
    several = task.multi_valued or stacks
    ranked = sorted(suggestions, key=lambda suggestion: -suggestion.score)
    labelled = {span.bounds for span in existing if span.label is not None}
    empty = {span.bounds for span in existing if span.label is None}
    by_label: dict[str | None, list[Bounds]] = defaultdict(list)
    for span in existing:
        by_label[span.label].append(span.bounds)
        if span.label is not None:
            by_label[None].append(span.bounds)  # An unlabelled suggestion could be a variant of any.
    for suggestion in ranked:
        if suggestion.bounds in empty:
            by_label[suggestion.label].append(suggestion.bounds)
    taken = {label: _Stretches(bounds) for label, bounds in by_label.items()}
    values = {(span.bounds, span.label) for span in existing}

    kept: dict[Hashable, Suggestion] = {}
    for suggestion in ranked:
        bounds, label = suggestion.bounds, suggestion.label
        if bounds in empty:
            is_new = label is not None and (bounds, label) not in values
        elif bounds in labelled:
            is_new = several and label is not None and (bounds, label) not in values
        else:
            is_new = stacks or label not in taken or not taken[label].overlaps(bounds)
        if is_new:
            kept.setdefault((bounds, label) if several else bounds, suggestion)
    return sorted(kept.values(), key=lambda suggestion: suggestion.bounds)


def new_arcs(
    suggestions: Iterable[ArcSuggestion], existing: Sequence[Arc], task: Task, *, stacks: bool = False
) -> list[ArcSuggestion]:
    def place(arc: Arc | ArcSuggestion) -> Hashable:
        return arc.source.bounds, arc.target.bounds, arc.label if task.multi_valued or stacks else None

    taken = {place(arc) for arc in existing if arc.label is not None}
    blank = {place(arc) for arc in existing}
    kept: dict[Hashable, ArcSuggestion] = {}
    for arc in sorted(suggestions, key=lambda arc: -arc.score):
        if place(arc) not in (blank if arc.label is None else taken):
            kept.setdefault(place(arc), arc)
    return sorted(kept.values(), key=lambda arc: (arc.source.bounds, arc.target.bounds))


class _Stretches:
    def __init__(self, bounds: Iterable[Bounds]) -> None:
        ordered = sorted(bounds)
        self._begins = [begin for begin, _ in ordered]
        self._furthest = list(accumulate((end for _, end in ordered), max))

    def overlaps(self, bounds: Bounds) -> bool:
        before = bisect_left(self._begins, bounds[1])
        return before > 0 and self._furthest[before - 1] > bounds[0]
