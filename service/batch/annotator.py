"""Run a scheme's recommenders over texts in one pass: spans, their further features, then arcs."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from recommenders.analysis.sentence import Sentence
from recommenders.base import ArcRecommender, Passage, Recommender, SpanRecommender
from recommenders.catalog import Catalog
from recommenders.document import Annotation, ArcSuggestion, Bounds, Document, Span, Suggestion
from recommenders.task import Task, group_by_sentence
from service.batch.overlap import allowed_arcs, allowed_spans
from service.batch.texts import Text, independent_parts
from service.prediction.fitting import fit
from typesystems.opinion import SENTENCE_OF_INTEREST
from typesystems.scheme import Wiring

BATCH_CHARACTERS = 40_000
OF_INTEREST = Wiring("sentences", SENTENCE_OF_INTEREST, SENTENCE_OF_INTEREST.feature)

_KEPT_SENTENCES = 2_000


def recommender_for(catalog: Catalog, wiring: Wiring) -> Recommender:
    """The one place where batch work chooses its recommenders."""
    return catalog.get(wiring.recommender, wiring.feature.name)


@dataclass(slots=True)
class Mark:
    """A new annotation, with the suggestion behind each of its features."""

    annotation: Annotation
    evidence: dict[str, Suggestion | ArcSuggestion] = field(default_factory=dict)

    def take(self, feature: str, suggestion: Suggestion | ArcSuggestion) -> None:
        self.evidence[feature] = suggestion
        if suggestion.label is not None:
            self.annotation = replace(self.annotation, values={**self.annotation.values, feature: (suggestion.label,)})


@dataclass(slots=True)
class _Part:
    document: Document  # The whole text, with only this part's annotations.
    sentences: Sequence[Bounds]
    marks: list[Mark] = field(default_factory=list)

    def marks_on(self, layer: str) -> list[Mark]:
        return [mark for mark in self.marks if mark.annotation.layer == layer]

    def annotations(self, layer: str) -> list[Annotation]:
        return [*self.document.layers.get(layer, ()), *(mark.annotation for mark in self.marks_on(layer))]

    def spans(self, task: Task) -> list[Span]:
        return task.spans(replace(self.document, layers={layer: self.annotations(layer) for layer in task.layers}))


class Annotator:
    """Make one for each job.

    The scores of int8 models shift a little with the sentences that share a batch. So this takes nothing from the
    process's sentence cache, and a job's result depends on neither earlier jobs nor the process that runs it.
    """

    def __init__(self, catalog: Catalog, wirings: Sequence[Wiring]) -> None:
        self._catalog = catalog
        self._wirings = sorted(wirings, key=lambda wire: (bool(wire.layer.joins), wire.feature != wire.layer.feature))
        analyzer = catalog.toolkit.analyzer
        self.sentence = lru_cache(_KEPT_SENTENCES)(lambda text: Sentence(text, analyzer))

    def of_interest(self, texts: Sequence[Text]) -> list[list[Bounds]]:
        kept: list[list[Bounds]] = [[] for _ in texts]
        for owners, parts in _batches(texts):
            for owner, part, found in zip(owners, parts, self._find(OF_INTEREST, parts), strict=True):
                kept[owner] += [bounds for bounds, answer in zip(part.sentences, found, strict=True) if answer]
        return kept

    def annotate(self, texts: Sequence[Text]) -> list[list[Mark]]:
        """What each text gains. Its own annotations stay as they are, and arcs may end at them."""
        marks: list[list[Mark]] = [[] for _ in texts]
        for owners, parts in _batches(texts):
            for wiring in self._wirings:
                if wiring.layer.joins:
                    self._add_arcs(wiring, wiring.layer.joins.name, parts)
                elif wiring.feature == wiring.layer.feature:
                    self._add_spans(wiring, parts)
                else:
                    self._add_feature(wiring, parts)
            for owner, part in zip(owners, parts, strict=True):
                marks[owner] += part.marks
        return marks

    def _find(self, wiring: Wiring, parts: Sequence[_Part]) -> list[list[list[Suggestion]]]:
        """By part and sentence, with offsets in the text."""
        recommender = recommender_for(self._catalog, wiring)
        assert isinstance(recommender, SpanRecommender)
        sentences = [self.sentence(part.document.text[begin:end]) for part in parts for begin, end in part.sentences]
        answers = iter(recommender.find(sentences))
        return [[[each.shifted(begin) for each in next(answers)] for begin, _ in part.sentences] for part in parts]

    def _add_spans(self, wiring: Wiring, parts: Sequence[_Part]) -> None:
        layer, task = wiring.layer, Task(wiring.layer.name, wiring.feature.name)
        for part, answers in zip(parts, self._find(wiring, parts), strict=True):
            found = (suggestion for answer in answers for suggestion in answer)
            by_sentence = layer.anchoring == "SENTENCES"
            fitted = fit(
                found, part.document, "sentences" if by_sentence else "tokens", cross_sentence=True, existing=()
            )
            for span in allowed_spans(fitted, part.spans(task), task, layer):
                part.marks.append(Mark(Annotation(span.begin, span.end, layer=layer.name)))
                part.marks[-1].take(task.feature, span)

    def _add_feature(self, wiring: Wiring, parts: Sequence[_Part]) -> None:
        recommender, task = recommender_for(self._catalog, wiring), Task(wiring.layer.name, wiring.feature.name)
        assert isinstance(recommender, SpanRecommender)
        places, passages = self._passages(task, parts, fewest_spans=1)
        marks = [{_bounds(mark.annotation): mark for mark in part.marks_on(task.layer)} for part in parts]
        for (index, begin), answer in zip(places, recommender.label(passages), strict=True):
            for suggestion in sorted(answer, key=lambda suggestion: suggestion.score):
                if suggestion.label and (mark := marks[index].get(suggestion.shifted(begin).bounds)):
                    mark.take(task.feature, suggestion)

    def _add_arcs(self, wiring: Wiring, end_layer: str, parts: Sequence[_Part]) -> None:
        recommender = recommender_for(self._catalog, wiring)
        assert isinstance(recommender, ArcRecommender)
        task = Task(wiring.layer.name, wiring.feature.name, "relation", (end_layer,))
        places, passages = self._passages(task, parts, fewest_spans=2)
        found: list[list[ArcSuggestion]] = [[] for _ in parts]
        for (index, begin), answer in zip(places, recommender.link(passages), strict=True):
            found[index] += [arc.shifted(begin) for arc in answer]
        for part, arcs in zip(parts, found, strict=True):
            ends = zip(part.spans(task), part.annotations(end_layer), strict=True)
            at = {(span.bounds, span.label): annotation for span, annotation in ends}
            for arc in allowed_arcs(arcs, task.arcs(part.document), task, wiring.layer):
                source, target = (at[end.bounds, end.label] for end in (arc.source, arc.target))
                part.marks.append(Mark(Annotation(target.begin, target.end, ends=(source, target), layer=task.layer)))
                part.marks[-1].take(task.feature, arc)

    def _passages(
        self, task: Task, parts: Sequence[_Part], *, fewest_spans: int
    ) -> tuple[list[tuple[int, int]], list[Passage]]:
        """The passages, and for each its part's index and its offset."""
        places, passages = [], []
        for index, part in enumerate(parts):
            for (begin, end), spans in group_by_sentence(part.sentences, part.spans(task)):
                if len(spans) >= fewest_spans:
                    places.append((index, begin))
                    passages.append(Passage(self.sentence(part.document.text[begin:end]), spans))
        return places, passages


def _batches(texts: Sequence[Text]) -> Iterator[tuple[list[int], list[_Part]]]:
    """Many short texts together and a long one in parts, each with the index of its text."""
    owners: list[int] = []
    parts: list[_Part] = []
    size = 0
    for owner, text in enumerate(texts):
        for sentences, layers in independent_parts(text, BATCH_CHARACTERS):
            owners.append(owner)
            parts.append(_Part(replace(text.document, layers=layers), sentences))
            size += sum(end - begin for begin, end in sentences)
            if size >= 0.9 * BATCH_CHARACTERS:
                yield owners, parts
                owners, parts, size = [], [], 0
    if size:
        yield owners, parts


def _bounds(annotation: Annotation) -> Bounds:
    return annotation.begin, annotation.end
