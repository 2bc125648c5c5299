"""A new model serves only if it is no worse, on text that it has not seen, than what it would replace."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit, logit

from recommenders.base import Recommender, SpanRecommender
from recommenders.document import ArcSuggestion
from recommenders.evaluation.metrics import compare
from recommenders.labels import LabelMap
from recommenders.learning.examples import Example
from recommenders.learning.learned import Learned, ask, blanked
from recommenders.learning.model import Model
from recommenders.learning.shape import Shape
from recommenders.task import Task

Item = tuple[Any, ...]  # The example's number, the place, and last the label.

_FEWEST_DOCUMENTS = 5  # Below this, sentences are held out instead of whole documents.
_FEWEST_TO_OVERRULE, _FEWEST_TO_START = 10, 3  # Held-out annotations, with and without a prior.


@dataclass(frozen=True, slots=True)
class Incumbent:
    recommender: Recommender
    seen: Collection[int]  # Fingerprints of the sentences that it was trained on.


@dataclass(frozen=True, slots=True)
class Verdict:
    winner: Literal["new", "incumbent", "prior"]
    reason: str
    scores: dict[str, Any] = field(default_factory=dict)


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


def too_little(training: Sequence[Example], held_out: Sequence[Example], task: Task, has_prior: bool) -> Verdict | None:
    needed = _FEWEST_TO_OVERRULE if has_prior else _FEWEST_TO_START
    counts = len(gold_items(training, task)), len(gold_items(held_out, task))
    if min(counts) >= needed:
        return None
    return Verdict("prior", f"{sum(counts)} annotations are too few to test a model, as {needed} must be held out.")


def gold_items(examples: Sequence[Example], task: Task) -> set[Item]:
    return {(number, *item) for number, example in enumerate(examples) for item in example.items(task)}


def judge(candidate: Learned, incumbent: Incumbent | None, held_out: Sequence[Example], task: Task) -> Verdict:
    shape = candidate.model.blueprint.shape

    def found(recommender: Recommender, examples: Sequence[Example]) -> set[Item]:
        answers = ask(recommender, [example.passage for example in examples], shape.mode)
        return set(_scored_items(answers, examples, shape, recommender))

    gold, by_candidate = gold_items(held_out, task), found(candidate, held_out)
    new, prior = _f1(gold, by_candidate), _f1(gold, found(candidate.prior, held_out))
    scores: dict[str, Any] = {
        "held_out_sentences": len(held_out),
        **compare(gold, by_candidate).figures(),
        "prior_f1": prior,
        "labels": {
            label: compare(*({item for item in items if item[-1] == label} for items in (gold, by_candidate))).figures()
            for label in shape.labels
        },
    }
    if incumbent:
        unseen = [example for example in held_out if example.fingerprint not in incumbent.seen]
        # With no fair test to be had, the doubt goes to the model in use.
        unseen = unseen if len(gold_items(unseen, task)) >= _FEWEST_TO_START else list(held_out)
        fair = gold_items(unseen, task)
        old, rival, floor = (
            _f1(fair, found(each, unseen)) for each in (incumbent.recommender, candidate, candidate.prior)
        )
        scores["incumbent_f1"] = old
        if old > rival and old >= floor:
            return Verdict("incumbent", f"Held-out F1 is {rival:.3f}, below the {old:.3f} of the model in use.", scores)
    if new < prior or not new:
        return Verdict("prior", f"Held-out F1 is {new:.3f}, no better than the {prior:.3f} without it.", scores)
    return Verdict("new", f"Held-out F1 is {new:.3f}, against {prior:.3f} without it.", scores)


def adjusted(model: Model, prior: Recommender, held_out: Sequence[Example], task: Task) -> Model:
    """With scores that mean what they say, and the labelling of given spans left to the prior if that does better."""
    shape, gold = model.blueprint.shape, gold_items(held_out, task)
    passages = [example.passage for example in held_out]
    prior.toolkit.analyzer.parse([passage.sentence for passage in passages])
    hints = ask(prior, passages, shape.mode)
    answers = model.label(passages, hints) if shape.mode == "feature" else model.find(passages, hints, threshold=0.1)
    scored = _scored_items(answers, held_out, shape, prior)
    model = model.revised(calibration=_platt(list(scored.values()), [item in gold for item in scored]))
    if shape.mode == "spans" and isinstance(prior, SpanRecommender):
        empty = [blanked(passage) for passage in passages]
        own, priors = (
            len(gold.intersection(_scored_items(labelled, held_out, shape, prior)))
            for labelled in (model.label(empty, hints), prior.label(empty))
        )
        model = model.revised(labels_given_spans=own >= priors)
    return model


def _scored_items(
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


def _platt(scores: Sequence[float], right: Sequence[bool]) -> tuple[float, float]:
    logits, signs = logit(np.clip(scores, 1e-4, 1 - 1e-4)), np.where(right, 1, -1)

    def cost(line: Any) -> float:
        # Drawn towards leaving the scores alone, which is all that a handful of examples can justify.
        return float(-log_expit(signs * (line[0] * logits + line[1])).sum() + 3 * (line[0] - 1) ** 2 + line[1] ** 2)

    slope, shift = minimize(cost, [1.0, 0.0], bounds=[(0.2, 2), (-2, 2)]).x
    return float(slope), float(shift)


def _f1(gold: set[Item], found: set[Item]) -> float:
    return round(compare(gold, found).f1, 4)
