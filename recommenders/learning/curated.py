"""Learning from gold documents: one encoder, fine-tuned together with a head for each layer and feature."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

from recommenders.document import Document
from recommenders.learning.calibration import adjusted
from recommenders.learning.course import Course, Outcome
from recommenders.learning.encoder import Encoders
from recommenders.learning.examples import Example
from recommenders.learning.fitting import Progress, Schedule, descend, prepare
from recommenders.learning.gate import judge, too_little
from recommenders.learning.held_out import holding_out
from recommenders.learning.learned import Learned
from recommenders.learning.model import Model
from recommenders.learning.tensors import Sample
from recommenders.learning.tuning import TunedEncoder, choose_encoder
from recommenders.neural.network import choose_device
from recommenders.task import Task

_WORDS_TO_READ = 240_000  # Over all epochs. With more, a large corpus is learned by heart, slips and all.
_FEWEST_EPOCHS, _MOST_EPOCHS = 2, 14
_STATE_DROPOUT, _HEAD_RATE, _BATCH = 0.2, 1e-3, 16
_WARM_UP_SENTENCES = 1_200


@dataclass(frozen=True, slots=True)
class _Pupil:
    course: Course
    model: Model
    samples: list[Sample]
    held_out: list[Example]
    seen: frozenset[int]
    used: dict[str, object]


def train_curated(
    documents: Sequence[Document],
    courses: Sequence[Course],
    encoders: Encoders,
    folder: Path,
    progress: Progress = lambda share: None,
) -> dict[Task, Outcome]:
    """The tuned encoder goes into `folder`, unless no layer has enough to learn from."""
    material = [course.examples(documents, finished=True) for course in courses]
    sentences = {example.sentence for examples, _ in material for example in examples}
    base = choose_encoder(sum(len(sentence.words) for sentence in sentences), encoders.toolkit.options)
    # One split for all, since the encoder remembers what any head was taught.
    is_held_out = holding_out([example for examples, _ in material for example in examples], share=0.1, most=300)
    outcomes: dict[Task, Outcome] = {}
    pupils = []
    for number, (course, (examples, shape)) in enumerate(zip(courses, material, strict=True)):
        progress(0.1 * number / len(courses))
        held_out = [example for example in examples if is_held_out(example)]
        training = [example for example in examples if not is_held_out(example)]
        used: dict[str, object] = {"sentences": len(examples)}
        if note := course.left_out(documents, examples):
            used["left_out"] = note
        if verdict := too_little(training, held_out, course.task, course.has_prior):
            outcomes[course.task] = Outcome(verdict, used=used)
            continue
        model, samples = prepare(training, shape, course.prior, base, encoders, f"{len(training):,} curated sentences")
        pupils.append(_Pupil(course, model, samples, held_out, frozenset(each.fingerprint for each in training), used))
    if not pupils:
        return outcomes

    _warm_up(pupils, encoders, base)
    _fine_tune(pupils, encoders, base, folder, lambda share: progress(0.15 + 0.8 * share))
    for pupil in pupils:
        # Judged through the fast path, as it will serve.
        course, prior = pupil.course, pupil.course.prior
        model = adjusted(replace(pupil.model, encoder=str(folder)), prior, pupil.held_out, course.task)
        verdict = judge(Learned(encoders.toolkit, model, prior, None), course.incumbent, pupil.held_out, course.task)
        used = pupil.used | {"encoder": base}
        outcomes[course.task] = Outcome(verdict, model if verdict.winner == "new" else None, None, pupil.seen, used)
    return {course.task: outcomes[course.task] for course in courses}


def _warm_up(pupils: Sequence[_Pupil], encoders: Encoders, base: str) -> None:
    """Heads first: the gradients of a random head would wreck what the encoder knows."""
    for pupil in pupils:
        samples = pupil.samples[:: 1 + len(pupil.samples) // _WARM_UP_SENTENCES]
        encoders.states(base, [sample.sentence for sample in samples])
        schedule = Schedule(steps=min(200, 60 + len(samples)), seconds=60 / len(pupils))
        descend([(pupil.model.head, samples)], partial(encoders.states, base), schedule)


def _fine_tune(pupils: Sequence[_Pupil], encoders: Encoders, base: str, folder: Path, progress: Progress) -> None:
    options = encoders.toolkit.options
    device = choose_device(options)
    sentences = {sample.sentence for pupil in pupils for sample in pupil.samples}
    epochs = min(_MOST_EPOCHS, max(_FEWEST_EPOCHS, _WORDS_TO_READ / sum(len(each.words) for each in sentences)))
    steps = max(1, round(epochs * len(sentences) / _BATCH))
    encoder = TunedEncoder(base, encoders.network(base).splitter, device)
    for pupil in pupils:
        pupil.model.head.to(device).state_dropout = _STATE_DROPOUT
    descend(
        [(pupil.model.head, pupil.samples) for pupil in pupils],
        encoder.states,
        Schedule(steps=steps, seconds=60 * options.training_minutes, batch=_BATCH, rate=_HEAD_RATE),
        encoder_parameters=encoder.parameter_groups(),
        progress=progress,
    )
    for pupil in pupils:
        pupil.model.head.cpu()
    encoder.save(folder)
