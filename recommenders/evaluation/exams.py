"""What can be asked about gold documents, and a set of recommenders' answers beside the gold ones."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from recommenders.analysis.analyzer import Analyzer
from recommenders.analysis.segmentation import segment, units
from recommenders.base import Passage, Recommender
from recommenders.document import Annotation, Arc, ArcSuggestion, Bounds, Document, Span
from recommenders.evaluation.matching import Criterion, Item
from recommenders.labels import LabelMap
from recommenders.learning.asking import ask
from recommenders.learning.examples import Example, labels_sentences, snapped
from recommenders.learning.primary import primary_feature
from recommenders.learning.shape import Mode
from recommenders.task import NAMING_FEATURES, Task, group_by_sentence

Kind = Mode | Literal["triplets"]
Team = Mapping[Task, Recommender]  # Who answers for each layer and feature.


@dataclass(frozen=True, slots=True)
class Exam:
    task: Task
    kind: Kind
    labels: tuple[str, ...]  # The gold's, in whose spelling suggestions are compared.
    ends: tuple["Exam", ...] = ()  # Of triplets: those that find the spans.

    @property
    def criteria(self) -> tuple[Criterion, ...]:
        """Where the places are given, there is no boundary to forgive."""
        return ("strict", "lenient", "overlap") if self.kind in ("spans", "triplets") else ("strict",)


def exams_for(tasks: Sequence[Task], documents: Sequence[Document]) -> list[Exam]:
    """One for each task, and for arcs a second on found spans, where every layer of their ends has a task."""
    exams = [Exam(task, _mode(task, documents), tuple(task.labels(documents))) for task in tasks]
    finders: dict[str, Exam] = {}
    for exam in sorted(exams, key=lambda exam: (exam.task.feature not in NAMING_FEATURES, exam.task.feature)):
        if exam.kind in ("spans", "sentences"):
            finders.setdefault(exam.task.layer, exam)
    listed = []
    for exam in exams:
        listed.append(exam)
        arcs = [arc for document in documents for arc in exam.task.arcs(document)] if exam.kind == "arcs" else []
        layers = sorted({end.layer for arc in arcs for end in (arc.source, arc.target)})
        if layers and all(layer in finders for layer in layers):
            listed.append(replace(exam, kind="triplets", ends=tuple(finders[layer] for layer in layers)))
    return listed


def _mode(task: Task, documents: Sequence[Document]) -> Mode:
    if task.kind != "span":
        return "arcs"
    if primary_feature([span for document in documents for span in task.spans(document)], task.feature):
        return "feature"
    return "sentences" if labels_sentences(documents, task) else "spans"


class Sitting:
    """One team's answers about one document."""

    def __init__(self, team: Team, document: Document, analyzer: Analyzer) -> None:
        self._team, self._document, self._analyzer = team, document, analyzer
        self._found: dict[Task, list[Span]] = {}

    def items(self, exam: Exam) -> tuple[set[Item], set[Item]]:
        """The gold and the suggested. Gold that no recommender can reach, such as an arc across sentences, stays."""
        task, document = exam.task, self._document
        spans = task.spans(document)
        if exam.kind == "arcs":
            return _arc_items(task.arcs(document)), _arc_items(self._about(exam, "arcs", spans))
        if exam.kind == "triplets":
            arcs = self._about(exam, "arcs", task.spans(self._with_found_spans(exam.ends)))
            return self._triplets(task.arcs(document)), self._triplets(arcs)
        if exam.kind == "feature":
            return _span_items(spans), _span_items(self._about(exam, "feature", spans))
        gold, found = self._on_words(spans), self._on_words(self._find(exam))
        # A span that was marked and never labelled says nothing about a label.
        undecided = {span.bounds for span in gold if span.label is None}
        return _span_items(gold), _span_items(span for span in found if span.bounds not in undecided)

    def _find(self, exam: Exam) -> list[Span]:
        if exam.task not in self._found:
            sentences = [(bounds, ()) for bounds in units(self._document, exam.kind == "sentences")]
            self._found[exam.task] = [
                Span(each.begin, each.end, each.label) for each in self._ask(exam, "spans", sentences)
            ]
        return self._found[exam.task]

    def _with_found_spans(self, exams: Sequence[Exam]) -> Document:
        layers = {
            exam.task.layer: [
                Annotation(span.begin, span.end, {exam.task.feature: (span.label,)}, layer=exam.task.layer)
                for span in self._find(exam)
                if span.label
            ]
            for exam in exams
        }
        return replace(self._document, layers=layers)

    def _about(self, exam: Exam, mode: Mode, spans: Sequence[Span]) -> list[Any]:
        groups = group_by_sentence(segment(self._document), spans)
        return self._ask(exam, mode, [group for group in groups if mode != "arcs" or len(group[1]) > 1])

    def _ask(self, exam: Exam, mode: Mode, groups: Sequence[tuple[Bounds, tuple[Span, ...]]]) -> list[Any]:
        recommender, text = self._team[exam.task], self._document.text
        passages = [Passage(self._analyzer.sentence(text[begin:end]), spans) for (begin, end), spans in groups]
        labels = LabelMap(recommender.toolkit.options.label_map, exam.labels)
        return [
            replace(
                each.shifted(begin), label=each.label if each.label in exam.labels else labels.theirs_or_new(each.label)
            )
            for ((begin, _), _), answer in zip(groups, ask(recommender, passages, mode), strict=True)
            for each in answer
            if each.label is not None
        ]

    def _on_words(self, spans: Iterable[Span]) -> list[Span]:
        """In text order. An annotator's "Fed's" is no other answer than "Fed" where INCEpTION made it one token."""
        moved = []
        for (begin, end), own in group_by_sentence(segment(self._document), spans, len(self._document.text)):
            example = Example(self._analyzer.sentence(self._document.text[begin:end]), own, (), 0)
            moved += [span.shifted(begin) for span in (snapped(example).spans if example.sentence.words else own)]
        return moved

    def _triplets(self, arcs: Sequence[Arc | ArcSuggestion]) -> set[Item]:
        ends = sorted({end.bounds for arc in arcs for end in (arc.source, arc.target)})
        moved = dict(zip(ends, (span.bounds for span in self._on_words(Span(*each) for each in ends)), strict=False))
        return {
            Item(
                tuple(moved.get(end.bounds, end.bounds) for end in (arc.source, arc.target)),
                arc.label,
                (arc.source.label, arc.target.label),
            )
            for arc in arcs
            if arc.label is not None
        }


def _span_items(spans: Iterable[Span]) -> set[Item]:
    return {Item((span.bounds,), span.label) for span in spans if span.label is not None}


def _arc_items(arcs: Iterable[Arc | ArcSuggestion]) -> set[Item]:
    return {Item((arc.source.bounds, arc.target.bounds), arc.label) for arc in arcs if arc.label is not None}
