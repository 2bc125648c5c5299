"""Inputs to outcomes, in order, with only a few jobs in memory."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from recommenders.analysis.language import NOT_ENGLISH, is_foreign
from recommenders.errors import InputError
from service.batch.files import InputFile
from service.batch.jobs import Job, Outcome, Plan, in_jobs
from service.batch.progress import Progress
from service.batch.reading import Reader
from service.batch.texts import Text
from service.batch.workers import Pending


class Step(NamedTuple):
    file: InputFile | None
    job: Job
    weight: float  # Its part of the progress bar.


Done = Iterator[tuple[Text, Outcome]]


def steps(
    files: Sequence[InputFile],
    reader: Reader,
    plan: Plan,
    progress: Progress,
    prepare: Callable[[Text], Text] = lambda text: text,
) -> Iterator[Step]:
    """No job mixes files, so what a file gives does not depend on its neighbours."""
    for file in files:
        try:
            count, texts = reader.open(file)
            if not count:
                raise InputError(f"{file.path.name} has no rows; add some, or leave the file out.")
            for job in in_jobs(plan, map(prepare, _noting_language(texts, file, progress))):
                yield Step(file, job, file.size * len(job.texts) / count)
        except (InputError, OSError) as error:
            progress.fail(_naming(file.path, error))
            progress.advance(file.size)


def _noting_language(texts: Iterable[Text], file: InputFile, progress: Progress) -> Iterator[Text]:
    """One line for a file, however many of its rows are foreign."""
    first, count = None, 0
    for text in texts:
        if is_foreign(text.document.text):
            first, count = first or text.origin, count + 1
        yield text
    if first:
        rows = f", line {first.line}" if first.line else ""
        more = f" and {count - 1:,} more" if count > 1 else ""
        progress.note(f"Warning: {file.path}{rows}{more}: {NOT_ENGLISH}")


def _naming(path: Path, error: InputError | OSError) -> str:
    if isinstance(error, OSError):
        return f"{error.filename or path} cannot be read ({error.strerror}); check the file and its rights."
    message = str(error)
    for name in (str(path), path.name):
        if message.startswith((f"{name} ", f"{name},")):
            return f"{path}{message.removeprefix(name)}"
    return f"{path}: {message}"


def by_file(
    all_steps: Iterable[Step], submit: Callable[[Step], Pending], ahead: Callable[[], int], progress: Progress
) -> Iterator[tuple[InputFile | None, Done]]:
    def finished() -> Iterator[tuple[InputFile | None, tuple[Text, Outcome]]]:
        for step, pending in _ahead(((step, submit(step)) for step in all_steps), ahead):
            for text, outcome in zip(step.job.texts, pending(), strict=False):  # `one-xmi` has a single outcome.
                progress.count(outcome, text.origin)
                yield step.file, (text, outcome)
            progress.advance(step.weight)

    return ((file, map(itemgetter(1), group)) for file, group in groupby(finished(), itemgetter(0)))


def _ahead(submitted: Iterable[tuple[Step, Pending]], count: Callable[[], int]) -> Iterator[tuple[Step, Pending]]:
    waiting: deque[tuple[Step, Pending]] = deque()
    for each in submitted:
        waiting.append(each)
        while len(waiting) > count():
            yield waiting.popleft()
    yield from waiting
