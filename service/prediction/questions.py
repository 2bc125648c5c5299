"""Break what a document needs from a recommender into questions about single sentences."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from recommenders.analysis.segmentation import segment, units
from recommenders.base import ArcRecommender, Passage, Recommender, SpanRecommender
from recommenders.document import Bounds, Document, Span
from recommenders.task import Task, group_by_sentence
from service.prediction.pacing import Question

if TYPE_CHECKING:
    from recommenders.learning.encoder import Encoders


def questions_for(recommender: Recommender, task: Task, document: Document, spans: Sequence[Span]) -> list[Question]:
    analyzer, text, sentences = (
        recommender.toolkit.analyzer,
        document.text,
        units(document, recommender.whole_sentences),
    )
    lineage, revision = recommender.lineage, hash(recommender.revision)

    def about_spans(method: Callable[[list[Passage]], Any], wanted: Callable[[Sequence[Span]], bool]) -> list[Question]:
        def answer(subjects: list[tuple[str, tuple[Span, ...]]]) -> Any:
            return method([Passage(analyzer.sentence(sentence), own) for sentence, own in subjects])

        return [
            Question((lineage, text[begin:end], own), begin, end, (text[begin:end], own), answer, revision)
            for (begin, end), own in group_by_sentence(sentences, spans)
            if wanted(own)
        ]

    if task.kind != "span":
        assert isinstance(recommender, ArcRecommender)
        questions = about_spans(recommender.link, lambda own: len(own) > 1)
    else:
        assert isinstance(recommender, SpanRecommender)
        questions = _each_sentence(partial(_find, recommender), text, sentences, lineage, revision)
        if any(span.label is None for span in spans):
            questions += about_spans(recommender.label, lambda own: any(span.label is None for span in own))
    return questions


def groundwork_for(encoders: "Encoders", document: Document) -> list[Question]:
    """The slow part of any live model's answer, which does not depend on the model."""
    toolkit, text = encoders.toolkit, document.text

    def answer(subjects: list[str]) -> Any:
        sentences = [sentence for sentence in map(toolkit.analyzer.sentence, subjects) if sentence.words]
        toolkit.analyzer.parse(sentences)
        encoders.states(toolkit.options.encoder, sentences)
        return [()] * len(subjects)

    return _each_sentence(answer, text, segment(document), "groundwork", None)


def _find(recommender: SpanRecommender, subjects: list[str]) -> Any:
    return recommender.find([recommender.toolkit.analyzer.sentence(sentence) for sentence in subjects])


def _each_sentence(
    answer: Callable[[list[str]], Any], text: str, sentences: Sequence[Bounds], lineage: Hashable, revision: Hashable
) -> list[Question]:
    return [
        Question((lineage, sentence := text[begin:end]), begin, end, sentence, answer, revision)
        for begin, end in sentences
    ]
