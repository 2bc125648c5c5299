import pytest

from recommenders.base import ArcRecommender, SpanRecommender
from recommenders.document import Annotation, ArcSuggestion, Document, Suggestion
from recommenders.errors import InputError
from recommenders.evaluation.exams import Sitting, exams_for
from recommenders.evaluation.matching import by_label
from recommenders.evaluation.metrics import Score
from recommenders.evaluation.study import split
from recommenders.task import Task
from tests.markup import unmark

SPANS, MOODS, ARCS = Task("Span", "label"), Task("Span", "mood"), Task("Arc", "label", "relation", ("Span",))


class Told(SpanRecommender, ArcRecommender):
    """Finds what is marked, calls every span calm, and joins each sentence's last span to its first."""

    def __init__(self, toolkit, marked):
        super().__init__(toolkit)
        self.answers = dict(unmark(line) for line in marked.split("\n\n"))

    def find(self, sentences):
        return [[suggest(span, span.label) for span in self.answers[sentence.text]] for sentence in sentences]

    def label(self, passages):
        return [[suggest(span, span.label or "calm") for span in passage.spans] for passage in passages]

    def link(self, passages):
        ends = (passage.spans for passage in passages)
        return [[ArcSuggestion(source=own[-1], target=own[0], label="of", score=1, explanation="")] for own in ends]


def suggest(span, label):
    return Suggestion(begin=span.begin, end=span.end, label=label, score=1, explanation="")


def scores(toolkit, gold, found, moods=()):
    """By kind and criterion, with a gold arc from the last span to the first."""
    text, marked = unmark(gold)
    values = [{"label": (span.label,)} if span.label else {} for span in marked]
    for own, mood in zip(values, moods, strict=False):
        own["mood"] = (mood,)
    spans = [Annotation(*span.bounds, own, layer="Span") for span, own in zip(marked, values, strict=True)]
    arc = Annotation(0, 0, {"label": ("of",)}, ends=(spans[-1], spans[0]), layer="Arc")
    document, tasks = Document(text=text, layers={"Span": spans, "Arc": [arc]}), [SPANS, MOODS, ARCS]
    sitting = Sitting(dict.fromkeys(tasks, Told(toolkit, found)), document, toolkit.analyzer)
    words = toolkit.lexicons["leading_words"]
    return {
        (exam.kind, criterion): sum(by_label(*sitting.items(exam), criterion, text, words).values(), Score())
        for exam in exams_for(tasks, [document])
        for criterion in exam.criteria
    }


GOLD = "The [price|T] [fell|E] today."
# Gold, found spans, and the right, suggested and gold items of: spans, arcs, triplets, and lenient triplets.
CASES = {
    "all right": (GOLD, GOLD, [(2, 2, 2), (1, 1, 1), (1, 1, 1), (1, 1, 1)]),
    "labels in another case": (GOLD, "The [price|t] [fell|e] today.", [(2, 2, 2), (1, 1, 1), (1, 1, 1), (1, 1, 1)]),
    "an end is missed": (GOLD, "The price [fell|E] today.", [(1, 1, 2), (1, 1, 1), (0, 0, 1), (0, 0, 1)]),
    "an end has another label": (GOLD, "The [price|E] [fell|E] today.", [(1, 2, 2), (1, 1, 1), (0, 1, 1), (0, 1, 1)]),
    "an end takes its article": (GOLD, "[The price|T] [fell|E] today.", [(1, 2, 2), (1, 1, 1), (0, 1, 1), (1, 1, 1)]),
    "a possessive that the token forced in": (
        "The [Fed's|T] rate [fell|E].",
        "The [Fed|T]'s rate [fell|E].",
        [(2, 2, 2), (1, 1, 1), (1, 1, 1), (1, 1, 1)],
    ),
    "an arc across sentences is missed": (
        "Look at [oil|T].\n\nIt [fell|E].",
        "Look at [oil|T].\n\nIt [fell|E].",
        [(2, 2, 2), (0, 0, 1), (0, 0, 1), (0, 0, 1)],
    ),
    "a bare sentence counts, and an unlabelled span does not": (
        "So [oil|T] [then] [fell|E].\n\nWe left.",
        "So [oil|T] [then|T] [fell|E].\n\nWe [left|E].",
        [(2, 3, 2), (1, 1, 1), (1, 1, 1), (1, 1, 1)],
    ),
}


@pytest.mark.parametrize(("gold", "found", "expected"), CASES.values(), ids=CASES)
def test_spans_arcs_and_triplets(toolkit, gold, found, expected):
    result = scores(toolkit, gold, found)
    asked = [("spans", "strict"), ("arcs", "strict"), ("triplets", "strict"), ("triplets", "lenient")]
    assert [result[each] for each in asked] == [Score(*each) for each in expected]


def test_a_further_feature_is_asked_for_on_the_gold_spans_without_its_answers(toolkit):
    assert scores(toolkit, GOLD, "The price fell today.", ["calm", "grim"])["feature", "strict"] == Score(1, 2, 2)


def test_split_keeps_copies_together_and_ignores_the_order():
    documents = [Document(text=f"Text {number % 10}.", name=str(number)) for number in range(20)]
    training, held_out = split(documents)
    assert (len(training), len(held_out)) == (16, 4)
    assert {each.text for each in training}.isdisjoint(each.text for each in held_out)
    assert split(documents[::-1]) == (training, held_out)
    with pytest.raises(InputError, match=r"5 different documents.*only 4"):
        split(documents[:4] + documents[10:14])
