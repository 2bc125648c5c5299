"""A document's opinions, whatever the project calls their layer, and Hu and Paroubek's tables of them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from recommenders.analysis.sentence import head_of
from recommenders.corpus.reading import Reading
from recommenders.document import Document, Span
from recommenders.labels import our_label
from recommenders.task import Task
from typesystems.events import MENTION
from typesystems.opinion import OPINION

POLARITIES = ("positive", "negative", "non-committal", "unknown")
MODES = ("RESULT", "GUESS", "PREMISE", "CONDITIONAL")


class OpinionLayer:
    """Reads spans with our labels from the feature that holds the most polarities and OEEs."""

    def __init__(self, tasks: Sequence[Task], documents: Sequence[Document], renamed: Mapping[str, str]) -> None:
        self.our_label = cache(lambda label: our_label(label, OPINION.feature.labels, renamed))
        # An event's polarity says whether it happened, not whether it is good.
        counts = {
            task: sum(span.label not in MODES for document in documents for span in self._spans(task, document))
            for task in tasks
            if task.kind == "span" and task.layer != MENTION.name
        }
        self.task = max(counts, key=counts.__getitem__) if any(counts.values()) else None

    def spans(self, document: Document) -> list[Span]:
        return self._spans(self.task, document) if self.task else []

    def _spans(self, task: Task, document: Document) -> list[Span]:
        return [replace(span, label=label) for span in task.spans(document) if (label := self.our_label(span.label))]


@dataclass(slots=True)
class OpinionTables:
    """The last five count how often each number or tag occurs."""

    polarities: Counter[str] = field(default_factory=Counter)
    modes: Counter[str] = field(default_factory=Counter)
    targets_per_sentence: Counter[int] = field(default_factory=Counter)
    tokens_per_target: Counter[int] = field(default_factory=Counter)
    tokens_per_oee: Counter[int] = field(default_factory=Counter)
    oee_parts_of_speech: Counter[str] = field(default_factory=Counter)  # Of the expression's head.
    oee_dependencies: Counter[str] = field(default_factory=Counter)

    def add(self, reading: Reading, spans: Sequence[Span]) -> None:
        targets: Counter[int] = Counter()
        for span in spans:
            tokens = reading.tokens(span.bounds)
            if span.label in POLARITIES:
                self.polarities[span.label] += 1
                self.tokens_per_target[len(tokens)] += 1
                targets[reading.index(span.begin)] += 1
            elif span.label in MODES:
                self.modes[span.label] += 1
            elif tokens:
                head = head_of(tokens)
                self.tokens_per_oee[len(tokens)] += 1
                self.oee_parts_of_speech[head.pos] += 1
                self.oee_dependencies[head.dep] += 1
        self.targets_per_sentence.update(targets[index] for index in range(len(reading.sentences)))
