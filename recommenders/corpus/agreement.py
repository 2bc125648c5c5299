"""How far annotators agree on one feature of one layer, and where they do not."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import combinations
from statistics import fmean
from typing import Any

from recommenders.corpus.reading import Reading, ratio
from recommenders.document import Bounds, Document, overlaps
from recommenders.evaluation.metrics import Score, compare
from recommenders.task import Task

Place = tuple[Bounds, ...]  # A span, or an arc's source and target.
Marks = dict[Place, frozenset[str]]
Confusion = Counter[tuple[Hashable, Hashable]]  # How often the two annotators gave each pair of answers.
_NOTHING: frozenset[str] = frozenset()


def marks(task: Task, document: Document) -> Marks:
    """The labels at each place that has any."""
    places: list[tuple[Place, str | None]]
    if task.kind == "span":
        places = [((span.bounds,), span.label) for span in task.spans(document)]
    else:
        places = [((arc.source.bounds, arc.target.bounds), arc.label) for arc in task.arcs(document)]
    found: Marks = {}
    for place, label in places:
        if label is not None:
            found[place] = found.get(place, _NOTHING) | {label}
    return found


def cohen_kappa(confusion: Confusion) -> float | None:
    """None where chance alone would agree on everything."""
    first: Counter[Hashable] = Counter()
    second: Counter[Hashable] = Counter()
    for (one, other), count in confusion.items():
        first[one] += count
        second[other] += count
    total = confusion.total()
    agreed = sum(count for (one, other), count in confusion.items() if one == other)
    chance = sum(count * second[answer] for answer, count in first.items())
    return ratio(agreed * total - chance, total * total - chance)


@dataclass(slots=True)
class _Pair:
    documents: int = 0
    score: Score = field(default_factory=Score)  # Of the second against the first; F1 is the same both ways.
    units: Confusion = field(default_factory=Counter)
    common_places: Confusion = field(default_factory=Counter)


class Agreement:
    def __init__(self, task: Task) -> None:
        self.task = task
        self._pairs: defaultdict[tuple[str, str], _Pair] = defaultdict(_Pair)
        self._disagreements: list[dict[str, Any]] = []

    def add(self, reading: Reading, copies: Mapping[str, Document], curated: Document | None = None) -> None:
        """One document, in each annotator's copy."""
        marked = {user: marks(self.task, copies[user]) for user in sorted(copies)}
        for users in combinations(marked, 2):
            pair, (first, second) = self._pairs[users], (marked[user] for user in users)
            common = first.keys() & second.keys()
            pair.documents += 1
            pair.score += compare(*([(at, label) for at in own for label in own[at]] for own in (first, second)))
            pair.common_places.update((first[place], second[place]) for place in common)
            if self.task.kind == "span":
                first, second = _by_token(reading, first), _by_token(reading, second)
                units = sum(len(sentence.words) for sentence in reading.sentences)
            else:
                units = len({*first, *second, *self._possible_arcs(reading, *(copies[user] for user in users))})
            answered = first.keys() | second.keys()
            pair.units.update((first.get(unit, _NOTHING), second.get(unit, _NOTHING)) for unit in answered)
            pair.units[_NOTHING, _NOTHING] += units - len(answered)
        self._disagreements += _disagreements(reading, marked, None if curated is None else marks(self.task, curated))

    def figures(self) -> dict[str, Any] | None:
        """None if no two annotators have used the feature in a document that they share."""
        pairs: list[dict[str, Any]] = [
            {
                "annotators": users,
                "documents": pair.documents,
                "annotations": pair.score.gold + pair.score.found,
                "kappa": cohen_kappa(pair.units),
                "f1": pair.score.f1,
                "label_kappa": cohen_kappa(pair.common_places),
            }
            for users, pair in sorted(self._pairs.items())
            if pair.score.gold or pair.score.found
        ]
        if not pairs:
            return None
        known = {
            name: [pair[name] for pair in pairs if pair[name] is not None] for name in ("kappa", "f1", "label_kappa")
        }
        means = {name: fmean(values) if values else None for name, values in known.items()}
        about = {"layer": self.task.layer, "feature": self.task.feature}
        return about | means | {"pairs": pairs, "disagreements": self._disagreements}

    def _possible_arcs(self, reading: Reading, first: Document, second: Document) -> Iterator[Place]:
        """Between spans of one sentence that both annotators have."""
        ends = [{span.bounds for span in self.task.spans(document)} for document in (first, second)]
        by_sentence: defaultdict[int, list[Bounds]] = defaultdict(list)
        for bounds in ends[0] & ends[1]:
            by_sentence[reading.index(bounds[0])].append(bounds)
        return ((one, other) for spans in by_sentence.values() for one in spans for other in spans if one != other)


def _by_token(reading: Reading, marked: Marks) -> Marks:
    found: Marks = {}
    for (bounds,), labels in marked.items():
        for index, inner in reading.touched(bounds):
            for number, word in enumerate(reading.sentences[index].words):
                if overlaps((word.begin, word.end), inner):
                    found[(index, number),] = found.get(((index, number),), _NOTHING) | labels
    return found


def _disagreements(reading: Reading, marked: Mapping[str, Marks], curated: Marks | None) -> Iterator[dict[str, Any]]:
    def answers(given: Marks, places: list[Place]) -> list[dict[str, Any]]:
        return [
            {"label": label, "words": [reading.document.text[begin:end] for begin, end in place], "offsets": place}
            for place in places
            for label in sorted(given.get(place, ()))
        ]

    places = {place for given in marked.values() for place in given}
    disputed = sorted(place for place in places if len({given.get(place) for given in marked.values()}) > 1)
    for cluster in _clusters(disputed):
        by_user = {user: answers(given, cluster) for user, given in marked.items()}
        bounds = (
            min(begin for place in cluster for begin, _ in place),
            max(end for place in cluster for _, end in place),
        )
        yield {
            "document": reading.document.name,
            "kind": "missing" if not all(by_user.values()) else "label" if len(cluster) == 1 else "boundary",
            "context": reading.excerpt(bounds)._asdict(),
            "annotators": by_user,
            "curation": None if curated is None else answers(curated, cluster),
        }


def _clusters(places: list[Place]) -> list[list[Place]]:
    """Places that overlap are one dispute."""
    clusters: list[list[Place]] = []
    reachable: list[list[Place]] = []
    for place in places:
        reachable = [cluster for cluster in reachable if any(other[0][1] > place[0][0] for other in cluster)]
        near = (cluster for cluster in reachable if any(all(map(overlaps, place, other)) for other in cluster))
        if (cluster := next(near, None)) is None:
            clusters.append(cluster := [])
            reachable.append(cluster)
        cluster.append(place)
    return clusters
