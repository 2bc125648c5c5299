"""Put suggestions in the project's own labels: a closed tagset refuses others on the click, an open one gains them."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from recommenders.document import ArcSuggestion, Suggestion
from recommenders.labels import LabelMap

S = TypeVar("S", Suggestion, ArcSuggestion)


def in_project_labels(
    suggestions: Sequence[S],
    *,
    tags: Sequence[str],
    in_use: Iterable[str],
    ours: Iterable[str],
    renamed: Mapping[str, str],
) -> tuple[list[S], Counter[str]]:
    """Return the suggestions, and how many of each label were left out because the tagset lacks it."""
    labels = LabelMap(renamed, tags or in_use)
    suggested = {suggestion.label for suggestion in suggestions if suggestion.label is not None}
    theirs = {label: labels.theirs(label) if tags else labels.theirs_or_new(label) for label in suggested}
    # With a tagset of another scheme altogether, the spans are still worth having.
    foreign = not any(theirs.values()) and not any(map(labels.theirs, ours))
    kept: list[S] = []
    left_out: Counter[str] = Counter()
    for suggestion in suggestions:
        label = suggestion.label
        if label is None or theirs[label] == label:
            kept.append(suggestion)
        elif theirs[label] is not None:
            kept.append(replace(suggestion, label=theirs[label]))
        elif foreign:
            kept.append(replace(suggestion, label=None, explanation=f"{label}: {suggestion.explanation}"))
        else:
            left_out[label] += 1
    return kept, left_out
