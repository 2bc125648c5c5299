"""What a group of annotated documents holds."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from recommenders.corpus.opinions import MODES, POLARITIES, OpinionLayer, OpinionTables
from recommenders.corpus.reading import Reading, ratio
from recommenders.task import Task
from typesystems.events import EVENT_TYPES, MENTION


class CorpusTables:
    def __init__(self, tasks: Sequence[Task], opinions: OpinionLayer) -> None:
        self._opinions = opinions
        self._documents = 0
        self._lengths: Counter[int] = Counter()
        self._labels: dict[Task, Counter[str | None]] = {task: Counter() for task in tasks}
        self._opinion_tables = OpinionTables()
        self._event_types: Counter[str] = Counter()
        self._event_metadata: defaultdict[str, defaultdict[str, Counter[str]]] = defaultdict(
            lambda: defaultdict(Counter)
        )

    def add(self, reading: Reading) -> None:
        document = reading.document
        self._documents += 1
        self._lengths.update(len(sentence.words) for sentence in reading.sentences)
        self._opinion_tables.add(reading, self._opinions.spans(document))
        for task, labels in self._labels.items():
            labels.update(each.label for each in (task.spans if task.kind == "span" else task.arcs)(document))
        for span in Task(MENTION.name, "label").spans(document):
            if span.label in EVENT_TYPES:
                self._event_types[span.label] += 1
                for feature, value in span.features:
                    self._event_metadata[span.label][feature][value] += 1

    def figures(self) -> dict[str, Any]:
        return {
            "documents": self._documents,
            "sentences": self._lengths.total(),
            "tokens": sum(length * count for length, count in self._lengths.items()),
            "sentence_lengths": _numbers(self._lengths),
            "opinions": self._opinion_figures() if self._opinions.task else None,
            "events": {
                label: {
                    "count": count,
                    "metadata": {name: dict(each) for name, each in self._event_metadata[label].items()},
                }
                for label, count in self._event_types.most_common()
            },
            "labels": [
                {
                    "layer": task.layer,
                    "feature": task.feature,
                    "counts": {label: count for label, count in labels.most_common() if label is not None},
                    "unset": labels[None],
                }
                for task, labels in self._labels.items()
            ],
        }

    def _opinion_figures(self) -> dict[str, Any]:
        tables = self._opinion_tables
        without = tables.targets_per_sentence[0]
        return {
            "sentences_with_targets": tables.targets_per_sentence.total() - without,
            "sentences_without_targets": without,
            "polarities": {label: tables.polarities[label] for label in POLARITIES},
            "modes": {label: tables.modes[label] for label in MODES},
            "targets_per_sentence": _numbers(tables.targets_per_sentence),
            "tokens_per_target": _numbers(tables.tokens_per_target),
            "tokens_per_oee": _numbers(tables.tokens_per_oee),
            "oee_parts_of_speech": dict(tables.oee_parts_of_speech.most_common()),
            "oee_dependencies": dict(tables.oee_dependencies.most_common()),
        }


def _numbers(counts: Mapping[int, int]) -> dict[str, Any]:
    return {
        "mean": ratio(sum(value * count for value, count in counts.items()), sum(counts.values())),
        "max": max(counts, default=None),
        "counts": dict(sorted(counts.items())),
    }
