"""Learning from one annotator's half-finished documents: a head on frozen encoder states, in seconds."""

import copy
from collections import Counter
from collections.abc import Sequence
from functools import partial
from itertools import accumulate, groupby

from recommenders.document import Document
from recommenders.learning.calibration import adjusted
from recommenders.learning.course import Course, Outcome
from recommenders.learning.encoder import Encoders
from recommenders.learning.examples import Example
from recommenders.learning.fitting import Schedule, descend, prepare
from recommenders.learning.gate import judge, too_little
from recommenders.learning.held_out import holding_out
from recommenders.learning.learned import Learned
from recommenders.learning.memory import Memory, phrases_of
from recommenders.task import Task

MOST_WORDS = 40_000  # More belongs to curated training, which has minutes.


def train_live(
    documents: Sequence[Document], course: Course, encoder: str, encoders: Encoders, *, finished: bool = False
) -> Outcome:
    """`documents` come newest first. Only their worked text counts, unless they are known to be `finished`."""
    offered, documents = len(documents), _newest(documents, course, finished)
    worked, shape = course.examples(documents, finished=finished)
    examples = _newest_sentences(worked)
    used: dict[str, object] = {"documents": len(documents), "sentences": len(examples)}
    notes = [course.left_out(documents, worked)]
    if len(examples) < len(worked):
        older = f"{len(worked) - len(examples)} sentences and {offered - len(documents)} older documents"
        notes.append(f"{older}, since live learning reads the newest {MOST_WORDS:,} words.")
    if any(notes):
        used["left_out"] = " ".join(filter(None, notes))
    is_held_out = holding_out(examples, share=0.2, most=200)
    held_out = [example for example in examples if is_held_out(example)]
    training = [example for example in examples if not is_held_out(example)]
    if verdict := too_little(training, held_out, course.task, course.has_prior):
        return Outcome(verdict, used=used)

    origin = f"{len(examples):,} sentences that you annotated"
    model, samples = prepare([*training, *held_out], shape, course.prior, encoder, encoders, origin, finished=finished)
    states = partial(encoders.states, encoder)
    steps = min(600, 60 + 3 * len(training) // 2)
    descend([(model.head, samples[: len(training)])], states, Schedule(steps=steps, seconds=steps / 35))
    model = adjusted(model, course.prior, held_out, course.task)
    verdict = judge(Learned(encoders.toolkit, model, course.prior, None), course.incumbent, held_out, course.task)
    if verdict.winner != "new":
        return Outcome(verdict, used=used)

    # A fifth of the annotator's work is too much to spend on testing alone.
    probe = copy.deepcopy(model.head)
    descend([(model.head, samples)], states, Schedule(steps=steps // 2, seconds=steps / 70, rate=1.8e-3))
    seen = frozenset(example.fingerprint for example in training)
    return Outcome(verdict, model, probe, seen, used, _passed_over(documents, examples, course.task))


def _newest(documents: Sequence[Document], course: Course, finished: bool) -> Sequence[Document]:
    """Up to the one that passes the limit, so that a fit does not grow with all that was ever finished."""
    sizes = (
        sum(len(each.sentence.words) for each in course.examples([one], finished=finished)[0]) for one in documents
    )
    return documents[: next((n for n, total in enumerate(accumulate(sizes), 1) if total > MOST_WORDS), None)]


def _newest_sentences(worked: Sequence[Example]) -> list[Example]:
    """The document that passes the limit loses its start, since people work from the top down."""
    kept, room = [], MOST_WORDS
    for _, group in groupby(worked, key=lambda example: example.source):
        own = list(group)
        totals = list(accumulate(len(example.sentence.words) for example in reversed(own)))
        kept += own[sum(total > room for total in totals) :]
        room -= totals[-1]
    return kept


def _passed_over(documents: Sequence[Document], examples: Sequence[Example], task: Task) -> frozenset[str]:
    """Phrases that the annotator mostly leaves bare in worked text, which the model judges better than memory."""
    memory = Memory()
    for number, document in enumerate(documents):
        memory.put(number, phrases_of(document, task, task.spans(document)))
    balance: Counter[str] = Counter()
    for example in examples if memory else ():
        labelled = {span.bounds for span in example.spans}
        for key, suggestion in memory.recall(example.sentence):
            balance[key] += 1 if suggestion.bounds in labelled else -1
    return frozenset(key for key, count in balance.items() if count < -1)
