"""Gradient descent, for heads alone or together with their encoder."""

import math
import random
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import torch
from torch import Tensor

from recommenders.analysis.sentence import Sentence
from recommenders.base import Recommender
from recommenders.labels import LabelMap
from recommenders.learning.asking import ask
from recommenders.learning.cases import Case, case_of, place_of
from recommenders.learning.deference import deference_from
from recommenders.learning.encoder import Encoders
from recommenders.learning.examples import Example
from recommenders.learning.head import Head
from recommenders.learning.model import Blueprint, Model
from recommenders.learning.shape import Shape
from recommenders.learning.tensors import Batch, Sample, vocabulary_of

Progress = Callable[[float], None]
States = Callable[[Sequence[Sentence]], Sequence[Tensor]]
Lesson = tuple[Head, Sequence[Sample]]


@dataclass(frozen=True, slots=True, kw_only=True)
class Schedule:
    steps: int
    seconds: float = math.inf  # On a slow machine the learning rate runs its course within this time instead.
    batch: int = 8
    rate: float = 2.5e-3


def prepare(
    examples: Sequence[Example],
    shape: Shape,
    prior: Recommender,
    encoder: str,
    encoders: Encoders,
    origin: str,
    *,
    finished: bool = True,
) -> tuple[Model, list[Sample]]:
    """An untrained model, and for each example its sample."""
    sentences = [example.sentence for example in examples]
    prior.toolkit.analyzer.parse(sentences)
    all_hints = ask(prior, [example.passage for example in examples], shape.mode)
    cases = [
        case_of(example.passage, hints, shape, prior.toolkit.lexicons)
        for example, hints in zip(examples, all_hints, strict=True)
    ]
    golds = [list(_gold(example, case, shape)) for example, case in zip(examples, cases, strict=True)]
    labels = LabelMap(prior.toolkit.options.label_map, shape.labels)
    hinted = {hint.label for hints in all_hints for hint in hints if hint.label is not None}
    hint_labels = {label: theirs for label in hinted if (theirs := labels.theirs(label))}
    outcomes = (
        (case.sentence.text, hint, (row, hint_labels.get(hint.label or "")) in gold)
        for case, gold in zip(cases, golds, strict=True)
        for row, hint in case.hints.items()
    )
    states = torch.cat(encoders.states(encoder, sentences[:: 1 + len(sentences) // 300])).float()
    blueprint = Blueprint(
        shape=shape,
        vocabulary=vocabulary_of(cases),
        state_width=states.shape[1],
        hint_labels=hint_labels,
        deference=deference_from(outcomes, finished=finished),
        origin=origin,
    )
    torch.manual_seed(0)
    head = blueprint.new_head().eval()
    head.mean, head.spread = states.mean(0), states.std(0).nan_to_num() + 1e-3
    model = Model(blueprint, lambda: head, encoder, encoders)
    return model, [model.coder.sample(case, gold) for case, gold in zip(cases, golds, strict=True)]


def _gold(example: Example, case: Case, shape: Shape) -> Iterator[tuple[int, str | None]]:
    if shape.mode == "sentences":
        yield from ((0, span.label) for span in example.spans)
    elif shape.mode == "spans":
        yield from ((case.rows[place_of(case.sentence, span)], span.label) for span in example.spans)
    elif shape.mode == "feature":
        rows = {subject.bounds: row for row, subject in enumerate(case.given) if not isinstance(subject, tuple)}
        yield from ((rows[span.bounds], span.label) for span in example.spans if span.bounds in rows)
    else:
        pairs = {subject: row for row, subject in enumerate(case.given)}
        yield from (
            (pairs[arc.source, arc.target], arc.label) for arc in example.arcs if (arc.source, arc.target) in pairs
        )


def descend(
    lessons: Sequence[Lesson],
    states: States,
    schedule: Schedule,
    *,
    encoder_parameters: Sequence[dict[str, object]] = (),
    progress: Progress = lambda share: None,
) -> None:
    """Lessons that share a sentence share its encoding."""
    uses: dict[Sentence, list[tuple[Head, Sample]]] = defaultdict(list)
    for head, samples in lessons:
        for sample in samples:
            if len(sample.places):
                uses[sample.sentence].append((head, sample))
    heads = torch.nn.ModuleList(head for head, _ in lessons).train()
    groups = [{"params": list(heads.parameters()), "lr": schedule.rate}, *encoder_parameters]
    optimizer = torch.optim.AdamW(groups, weight_decay=0.05, betas=(0.9, 0.98), fused=True)
    peaks = [group["lr"] for group in optimizer.param_groups]
    torch.set_flush_denormal(True)  # Gradients that fade to nothing would otherwise halve the speed.
    # Time on the processor, so that giving way to other work delays a model and does not spoil it.
    start = time.thread_time()
    for step, sentences in enumerate(_batches(list(uses), schedule.batch)):
        share = max((step + 0.5) / schedule.steps, (time.thread_time() - start) / schedule.seconds)
        if share >= 1:
            break
        for group, peak in zip(optimizer.param_groups, peaks, strict=True):
            group["lr"] = peak * min(share / 0.08, (1 - share) / 0.92)
        by_head: dict[Head, list[tuple[Sample, Tensor]]] = defaultdict(list)
        for sentence, encoded in zip(sentences, states(sentences), strict=True):
            for head, sample in uses[sentence]:
                by_head[head].append((sample, encoded))
        losses = [head.loss(Batch(*zip(*pairs, strict=True))) for head, pairs in by_head.items()]
        (torch.stack(losses).sum() / schedule.batch).backward()
        for group in optimizer.param_groups:
            torch.nn.utils.clip_grad_norm_(group["params"], 2.0)
        optimizer.step()
        optimizer.zero_grad()
        progress(share)
    heads.eval()


def _batches(sentences: list[Sentence], size: int) -> Iterator[list[Sentence]]:
    """Endless epochs, in batches of roughly equal length that differ from epoch to epoch."""
    chance = random.Random(0)
    while sentences:
        ordered = sorted(sentences, key=lambda sentence: len(sentence.words) * chance.uniform(0.8, 1.2))
        batches = [ordered[start : start + size] for start in range(0, len(ordered), size)]
        chance.shuffle(batches)
        yield from batches
