"""A new model serves only if it is no worse, on text that it has not seen, than what it would replace."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from recommenders.base import Recommender
from recommenders.evaluation.metrics import compare
from recommenders.learning.asking import ask
from recommenders.learning.examples import Example
from recommenders.learning.held_out import Item, gold_items, scored_items
from recommenders.learning.learned import Learned
from recommenders.task import Task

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


def too_little(training: Sequence[Example], held_out: Sequence[Example], task: Task, has_prior: bool) -> Verdict | None:
    needed = _FEWEST_TO_OVERRULE if has_prior else _FEWEST_TO_START
    counts = len(gold_items(training, task)), len(gold_items(held_out, task))
    if min(counts) >= needed:
        return None
    return Verdict("prior", f"{sum(counts)} annotations are too few to test a model, as {needed} must be held out.")


def judge(candidate: Learned, incumbent: Incumbent | None, held_out: Sequence[Example], task: Task) -> Verdict:
    shape = candidate.model.blueprint.shape

    def found(recommender: Recommender, examples: Sequence[Example]) -> set[Item]:
        answers = ask(recommender, [example.passage for example in examples], shape.mode)
        return set(scored_items(answers, examples, shape, recommender))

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


def _f1(gold: set[Item], found: set[Item]) -> float:
    return round(compare(gold, found).f1, 4)
