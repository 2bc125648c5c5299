"""Fit a trained model's scores to how often it is right on held-out examples."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_expit, logit

from recommenders.base import Recommender, SpanRecommender
from recommenders.learning.asking import ask, blanked
from recommenders.learning.examples import Example
from recommenders.learning.held_out import gold_items, scored_items
from recommenders.learning.model import Model
from recommenders.task import Task


def adjusted(model: Model, prior: Recommender, held_out: Sequence[Example], task: Task) -> Model:
    """With scores that mean what they say, and the labelling of given spans left to the prior if that does better."""
    shape, gold = model.blueprint.shape, gold_items(held_out, task)
    passages = [example.passage for example in held_out]
    prior.toolkit.analyzer.parse([passage.sentence for passage in passages])
    hints = ask(prior, passages, shape.mode)
    answers = model.label(passages, hints) if shape.mode == "feature" else model.find(passages, hints, threshold=0.1)
    scored = scored_items(answers, held_out, shape, prior)
    model = model.revised(calibration=_platt(list(scored.values()), [item in gold for item in scored]))
    if shape.mode == "spans" and isinstance(prior, SpanRecommender):
        empty = [blanked(passage) for passage in passages]
        own, priors = (
            len(gold.intersection(scored_items(labelled, held_out, shape, prior)))
            for labelled in (model.label(empty, hints), prior.label(empty))
        )
        model = model.revised(labels_given_spans=own >= priors)
    return model


def _platt(scores: Sequence[float], right: Sequence[bool]) -> tuple[float, float]:
    logits, signs = logit(np.clip(scores, 1e-4, 1 - 1e-4)), np.where(right, 1, -1)

    def cost(line: Any) -> float:
        # Drawn towards leaving the scores alone, which is all that a handful of examples can justify.
        return float(-log_expit(signs * (line[0] * logits + line[1])).sum() + 3 * (line[0] - 1) ** 2 + line[1] ** 2)

    slope, shift = minimize(cost, [1.0, 0.0], bounds=[(0.2, 2), (-2, 2)]).x
    return float(slope), float(shift)
