"""Phrase memory: what was labelled once is suggested wherever else it stands, until it has had two labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import compress, count
from typing import NamedTuple

from recommenders.analysis.normalize import normalize
from recommenders.analysis.sentence import Sentence, per_sentence
from recommenders.document import Document, Span, Suggestion
from recommenders.learning.primary import primary_feature
from recommenders.lexicons.lexicon import atoms
from recommenders.task import Task
from typesystems.dkpro import NAMED_ENTITY

_LONGEST = 12  # Atoms. Anything longer is a clause, whose label depends on its context.
_LONGEST_TEXT = 200
_POSSESSIVE = re.compile(r"(?<=\w)['’][sS]$|(?<=[sS])['’]$")
# These say how a thing is doing in one sentence, not what it is.
_POLARITIES = frozenset("positive negative neutral conflict mixed non-committal pos neg neu bullish bearish".split())
_CONTEXTUAL_FEATURES = frozenset({"polarity", "sentiment", "modality", "intensity"})


class Phrase(NamedTuple):
    key: str  # Its atoms, joined by spaces.
    label: str
    capitalised: bool  # "Apple" says nothing about an apple.


def phrases_of(document: Document, task: Task, spans: Sequence[Span]) -> list[Phrase]:
    if task.kind != "span" or task.feature.lower() in _CONTEXTUAL_FEATURES or primary_feature(spans, task.feature):
        return []
    sentences = set(document.sentences)
    openings = {begin for begin, _ in sentences}
    phrases = []
    for span in spans:
        if span.label is None or span.label.lower() in _POLARITIES or span.bounds in sentences:
            continue
        text = document.text[span.begin : span.end]
        could_be_any_word = span.begin in openings and task.layer != NAMED_ENTITY and not text.isupper()
        if len(text) <= _LONGEST_TEXT and (key := _key(text)):
            phrases.append(Phrase(key, span.label, text[:1].isupper() and not could_be_any_word))
    return phrases


@lru_cache(maxsize=20_000)
def _key(text: str) -> str | None:
    parts = atoms(_POSSESSIVE.sub("", normalize(text, lambda word: False)[0]))
    return " ".join(parts) if len(parts) <= _LONGEST and any(part.isalnum() for part in parts) else None


class _Verdict(NamedTuple):
    label: str
    needs_capital: bool
    score: float
    explanation: str


def _verdict(uses: Counter[tuple[str, bool]]) -> _Verdict | None:
    """None for a phrase that has had two labels."""
    labels = {label for label, _ in uses}
    if len(labels) != 1:
        return None
    label, times = labels.pop(), uses.total()
    why = f"This phrase was labelled {label} {'once' if times == 1 else f'{times} times'} before."
    return _Verdict(label, all(capitalised for _, capitalised in uses), min(0.95, (times + 2) / (times + 3)), why)


class Memory:
    def __init__(self) -> None:
        self._by_document: dict[Hashable, Sequence[Phrase]] = {}
        self._uses: dict[str, Counter[tuple[str, bool]]] = defaultdict(Counter)
        self._verdicts: dict[str, _Verdict | None] = {}  # Worked out when a phrase is first met.
        self._openings: Counter[str] = Counter()  # Every leading part of a phrase.

    def __bool__(self) -> bool:
        return bool(self._uses)

    def put(self, document: Hashable, phrases: Sequence[Phrase]) -> None:
        """Replace what one document contributes."""
        before = self._by_document.pop(document, ())
        if phrases:
            self._by_document[document] = phrases
        if phrases == before:
            return
        changes = Counter(phrases)
        changes.subtract(before)
        for (key, label, capitalised), change in changes.items():
            if change:
                self._verdicts.pop(key, None)
                self._uses[key][label, capitalised] += change
                self._uses[key] = +self._uses[key]
                if not self._uses[key]:
                    del self._uses[key]
                parts = key.split(" ")
                for length in range(1, len(parts) + 1):
                    self._openings[" ".join(parts[:length])] += change

    def recall(self, sentence: Sentence, doubted: Collection[str] = ()) -> list[tuple[str, Suggestion]]:
        """The longest phrases of a sentence, each with its key."""
        recalled = []
        keys, words, opens = _keys(sentence), sentence.words, self._openings.get
        free = 0
        for start in compress(count(), map(opens, keys)):
            if start < free:
                continue
            key, last, found = keys[start], start, None
            while opens(key):
                if keys[last] and key in self._uses:
                    found, free = key, last + 1
                if (last := last + 1) == len(keys):
                    break
                key = f"{key} {keys[last]}".rstrip()
            if found is None or found in doubted:
                continue
            if found not in self._verdicts:
                self._verdicts[found] = _verdict(self._uses[found])
            if (verdict := self._verdicts[found]) and (not verdict.needs_capital or words[start].text[0].isupper()):
                label, _, score, why = verdict
                begin, end = words[start].begin, words[free - 1].end
                recalled.append((found, Suggestion(begin=begin, end=end, label=label, score=score, explanation=why)))
        return recalled


@per_sentence
def _keys(sentence: Sentence) -> list[str]:
    return [" ".join(atoms(word.text)) for word in sentence.words]


def with_recalled(
    found: Sequence[Suggestion], recalled: Iterable[tuple[str, Suggestion]], *, stacks: bool
) -> list[Suggestion]:
    """The annotator's own word counts, except against a longer phrase: "Bank" is not "Bank of England"."""
    result = list(found)
    for _, memory in recalled:
        begin, end = memory.begin, memory.end
        beaten = []
        for index, rival in enumerate(result):
            if rival.begin < end and begin < rival.end and (not stacks or rival.bounds == (begin, end)):
                if _outranks(rival, memory):
                    break
                beaten.append(index)
        else:
            for index in reversed(beaten):
                del result[index]
            result.append(memory)
    return result


def _outranks(rival: Suggestion, memory: Suggestion) -> bool:
    if rival.begin == memory.begin and rival.end == memory.end:
        return rival.label == memory.label and rival.score >= memory.score
    return rival.begin <= memory.begin and memory.end <= rival.end
