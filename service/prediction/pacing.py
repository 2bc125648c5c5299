"""Answers by sentence: from the cache, then as many as the time limit allows, and the rest in the background."""

import logging
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from cachetools import LRUCache, TTLCache

log = logging.getLogger(__name__)

_SECONDS_PAST_THE_LIMIT = 2.0
_FIRST_BATCH, _LARGEST_BATCH = 1_500, 48_000  # Characters.
_CACHED_SUGGESTIONS = 600_000  # About 150 MB when full.
_WAITING_DOCUMENTS = 200


@dataclass(frozen=True, slots=True)
class Question:
    """One sentence's worth of work."""

    key: Hashable  # With the revision, everything that the answer depends on.
    begin: int
    end: int
    subject: Hashable  # What `answer` is given.
    answer: Callable[[list[Any]], Sequence[Sequence[Any]]]  # Answers a batch of subjects.
    revision: Hashable = None  # The cache holds one for each key, so it does not grow with every fit.


class Pacer:
    def __init__(self, time_limit: float) -> None:
        self._time_limit = time_limit
        self._answers: LRUCache[Hashable, tuple[int, Hashable, Sequence[Any]]] = LRUCache(
            _CACHED_SUGGESTIONS, getsizeof=lambda entry: entry[0]
        )
        self._seconds_spent: TTLCache[int, float] = TTLCache(10_000, ttl=120)
        self._unfinished: OrderedDict[Hashable, list[Question]] = OrderedDict()
        self._waited_for = 0
        self._changed = threading.Condition()
        threading.Thread(target=self._finish_in_background, name="finisher", daemon=True).start()

    @property
    def backlog(self) -> int:
        return len(self._unfinished)

    def deadline(self, text: str, arrival: float) -> float:
        """The page waits for all recommenders in turn, so the calls on one text share the time limit."""
        with self._changed:
            spent = self._seconds_spent.get(hash(text))
        return arrival + (self._time_limit if spent is None else max(self._time_limit - spent, _SECONDS_PAST_THE_LIMIT))

    def ask(
        self, text: str, questions: Sequence[Question], arrival: float, position: Callable[[], int]
    ) -> list[Sequence[Any] | None]:
        """Work onward from the annotator's position; answers that time did not reach are None, and come later."""
        answers = self._cached(questions)
        missing = [index for index, answer in enumerate(answers) if answer is None]
        if not missing:
            return answers
        start = position() if len(missing) > 1 else 0
        missing.sort(key=lambda index: (questions[index].end <= start, questions[index].begin))
        deadline, size = self.deadline(text, arrival), _FIRST_BATCH
        with self.foreground():
            # At least one batch, since just parsing a huge request can use up the time.
            while missing:
                started = time.monotonic()
                count = _batch_length((questions[index] for index in missing), size)
                batch, missing = missing[:count], missing[count:]
                for index, answer in zip(batch, self._answer([questions[index] for index in batch]), strict=True):
                    answers[index] = answer
                # Large batches are quicker, and small ones stop nearer the deadline.
                now = time.monotonic()
                if now >= deadline:
                    break
                affordable = size * (deadline - now) / (4 * max(now - started, 1e-6))
                size = int(max(_FIRST_BATCH, min(4 * size, affordable, _LARGEST_BATCH)))
        with self._changed:
            self._seconds_spent[hash(text)] = self._seconds_spent.get(hash(text), 0) + time.monotonic() - arrival
        self.later([questions[index] for index in missing])
        return answers

    def later(self, questions: list[Question]) -> None:
        """Fill the cache while nobody waits, the newest request first."""
        if not questions:
            return
        with self._changed:
            self._unfinished[questions[-1].key] = questions
            self._unfinished.move_to_end(questions[-1].key)
            if len(self._unfinished) > _WAITING_DOCUMENTS:
                self._unfinished.popitem(last=False)  # Its next request goes on from where this stopped.
            self._changed.notify_all()

    @contextmanager
    def foreground(self) -> Iterator[None]:
        """Hold back background work while someone waits."""
        with self._changed:
            self._waited_for += 1
        try:
            yield
        finally:
            with self._changed:
                self._waited_for -= 1
                self._changed.notify_all()

    def _cached(self, questions: Sequence[Question]) -> list[Sequence[Any] | None]:
        with self._changed:
            entries = [self._answers.get(question.key) for question in questions]
        return [
            entry[2] if entry and entry[1] == question.revision else None
            for question, entry in zip(questions, entries, strict=True)
        ]

    def _answer(self, questions: Sequence[Question]) -> list[Sequence[Any] | None]:
        answers = self._cached(questions)  # Another request may have got there meanwhile.
        for answer in dict.fromkeys(question.answer for question in questions):
            own = [index for index, each in enumerate(questions) if each.answer == answer and answers[index] is None]
            results = answer([questions[index].subject for index in own]) if own else []
            with self._changed:
                for index, result in zip(own, results, strict=True):
                    question, answers[index] = questions[index], result
                    # The sentence in the key takes the room of about one suggestion for every 200 characters.
                    weight = 2 + len(result) + (question.end - question.begin) // 200
                    self._answers[question.key] = min(weight, _CACHED_SUGGESTIONS), question.revision, result
        return answers

    def _finish_in_background(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._unfinished and not self._waited_for)
                name, questions = self._unfinished.popitem()
                count = _batch_length(iter(questions), 2 * _FIRST_BATCH)
                if questions[count:]:
                    self._unfinished[name] = questions[count:]
            try:
                self._answer(questions[:count])
            except Exception as error:
                log.warning("Background work failed (%s); the next request will report why.", type(error).__name__)
                with self._changed:
                    self._unfinished.pop(name, None)


def _batch_length(questions: Iterator[Question], characters: int) -> int:
    count = 0
    for question in questions:
        characters -= question.end - question.begin
        if count and characters < 0:
            break
        count += 1
    return count
