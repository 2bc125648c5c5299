"""What training for one layer and feature starts from, and what comes of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from recommenders.analysis.segmentation import LONGEST_PASSAGE
from recommenders.base import Recommender
from recommenders.document import Document
from recommenders.learning.examples import Example, examples_of, labels_sentences, snapped
from recommenders.learning.gate import Incumbent, Verdict
from recommenders.learning.head import Head
from recommenders.learning.learned import NoPrior
from recommenders.learning.model import Model
from recommenders.learning.shape import Shape, infer_shape
from recommenders.task import Task


@dataclass(frozen=True, slots=True)
class Course:
    task: Task
    prior: Recommender
    incumbent: Incumbent | None = None

    @property
    def has_prior(self) -> bool:
        return not isinstance(self.prior, NoPrior)

    def examples(self, documents: Sequence[Document], *, finished: bool) -> tuple[list[Example], Shape]:
        task, analyzer = self.task, self.prior.toolkit.analyzer
        whole = labels_sentences(documents, task)
        examples = [
            example
            for document in documents
            for example in examples_of(document, task, analyzer, finished=finished, whole_sentences=whole)
        ]
        shape = infer_shape(examples, task, whole)
        if shape.mode == "feature":
            examples = [example for example in examples if example.items(task)]
        return [snapped(example) for example in examples] if shape.mode in ("spans", "sentences") else examples, shape

    def left_out(self, documents: Sequence[Document], examples: Sequence[Example]) -> str | None:
        """Tells of the documents' annotations that none of their examples holds."""
        is_span = self.task.kind == "span"
        held = sum(each.label is not None for one in examples for each in (one.spans if is_span else one.arcs))
        count = self.task.labels(documents).total() - held
        if not count:
            return None
        if is_span:
            return f"{count} of the spans, for being blank or reaching over {LONGEST_PASSAGE:,} characters."
        return f"{count} of the arcs, for not lying within one sentence."


@dataclass(frozen=True, slots=True)
class Outcome:
    verdict: Verdict
    model: Model | None = None
    probe: Head | None = None  # The head before it took in the held-out text, by which successors are judged.
    seen: frozenset[int] = frozenset()  # Fingerprints of the sentences that the probe was trained on.
    used: dict[str, Any] = field(default_factory=dict)  # For the job's report.
    doubted: frozenset[str] = frozenset()  # Phrases that memory should leave to the model.
