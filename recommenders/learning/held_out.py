"""The examples that are kept from training, and answers about them in a form that can be compared."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from recommenders.base import Recommender
from recommenders.document import ArcSuggestion
from recommenders.labels import LabelMap
from recommenders.learning.examples import Example
from recommenders.learning.shape import Shape
from recommenders.task import Task

Item = tuple[Any, ...]  # The example's number, the place, and last the label.
_FEWEST_DOCUMENTS = 5  # Below this, sentences are held out instead of whole documents.


def holding_out(examples: Sequence[Example], share: float, most: int) -> Callable[[Example], bool]:
    """Chosen by hash, so that a text stays on its side as more are added and no model is judged on what it saw."""
    by_document = len({example.source for example in examples}) >= _FEWEST_DOCUMENTS

    def key(example: Example) -> int:
        return example.source if by_document else example.fingerprint

    sizes = Counter(key(example) for example in {(each.source, each.fingerprint): each for each in examples}.values())
    wanted = min(most, max(share * sizes.total(), min(12, sizes.total() / 3)))
    chosen: set[int] = set()
    held = 0
    for candidate in sorted(sizes):
        if held < wanted and held + sizes[candidate] <= sizes.total() / 2:
            chosen.add(candidate)
            held += sizes[candidate]
    return lambda example: key(example) in chosen


def gold_items(examples: Sequence[Example], task: Task) -> set[Item]:
    return {(number, *item) for number, example in enumerate(examples) for item in example.items(task)}


def scored_items(
    answers: Sequence[Sequence[Any]], examples: Sequence[Example], shape: Shape, recommender: Recommender
) -> dict[Item, float]:
    labels = LabelMap(recommender.toolkit.options.label_map, shape.labels)
    items: dict[Item, float] = {}
    for number, (example, suggestions) in enumerate(zip(examples, answers, strict=True)):
        undecided = {span.bounds for span in example.spans if span.label is None}
        for each in suggestions:
            label = each.label and (each.label if each.label in shape.labels else labels.theirs_or_new(each.label))
            if isinstance(each, ArcSuggestion):
                items[number, each.source.bounds, each.target.bounds, label] = each.score
            elif each.bounds not in undecided:
                items[number, each.bounds, label] = each.score
    return items
