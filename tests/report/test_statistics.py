import math
import random
from collections import Counter

import pytest
from sklearn.metrics import cohen_kappa_score

from recommenders.corpus.agreement import Agreement, cohen_kappa
from recommenders.corpus.association import Associations, MarkedOpinion
from recommenders.corpus.readability import is_complex, readability
from recommenders.corpus.reading import Reading
from recommenders.corpus.tone import tone
from recommenders.document import Annotation, Document
from recommenders.task import Task
from tests.markup import unmark


def marked_document(marked):
    text, spans = unmark(marked)
    annotations = [Annotation(span.begin, span.end, {"label": (span.label,)}) for span in spans]
    return Document(text=text, layers={"L": annotations})


def sentences(text, toolkit):
    return Reading(Document(text=text), toolkit.analyzer).parsed()


def compared(first, second, toolkit, task=None):
    agreement = Agreement(task or Task("L", "label"))
    agreement.add(Reading(first, toolkit.analyzer), {"a": first, "b": second})
    return agreement.figures()


@pytest.mark.parametrize("seed", range(5))
def test_kappa_equals_scikit_learns(seed):
    chance = random.Random(seed)
    first = chance.choices("abcd", weights=(8, 3, 1, 1), k=200)
    second = [each if chance.random() < seed / 5 else chance.choice("abe") for each in first]
    assert cohen_kappa(Counter(zip(first, second, strict=True))) == pytest.approx(cohen_kappa_score(first, second))


def test_kappa_is_undefined_with_one_answer():
    assert cohen_kappa(Counter({("a", "a"): 9})) is None


def test_spans_are_compared_by_token_and_whole(toolkit):
    first = marked_document("📈 [Net sales|x] [rose|y] and [costs|x] fell. [Debt|x] grew, as did [cash|y].")
    second = marked_document("📈 Net [sales|x] [rose|y] and [costs|y] [fell|y]. [Debt|x] grew, as did cash.")
    figures = compared(first, second, toolkit)
    assert figures["kappa"] == pytest.approx(cohen_kappa_score(list("-xxy-x--x----y-"), list("--xy-yy-x------")))
    assert figures["label_kappa"] == pytest.approx(cohen_kappa_score(list("yxx"), list("yyx")))
    assert figures["f1"] == 2 * 2 / (5 + 5)
    assert [(each["context"]["words"], each["kind"]) for each in figures["disagreements"]] == [
        ("Net sales", "boundary"),
        ("costs", "label"),
        ("fell", "missing"),
        ("cash", "missing"),
    ]


def test_arcs_are_compared_over_pairs_of_spans(toolkit):
    def with_arcs(*pairs):
        document = marked_document("[Sales|x] and [costs|x] [rose|y]. [Debt|x] fell.")
        spans = document.layers["L"]
        arcs = [Annotation(0, 5, {"label": ("on",)}, (spans[source], spans[target])) for source, target in pairs]
        return Document(text=document.text, layers={"L": spans, "A": arcs})

    figures = compared(with_arcs((2, 0), (2, 1)), with_arcs((2, 0)), toolkit, Task("A", "label", "relation", ("L",)))
    assert figures["kappa"] == pytest.approx(cohen_kappa_score(list("oo----"), list("o-----")))
    assert figures["f1"] == pytest.approx(2 / 3)
    assert [each["annotators"]["a"][0]["words"] for each in figures["disagreements"]] == [["rose", "costs"]]


TONES = {
    "a good thing rises": ("Revenue rose.", 1, ["revenue up"]),
    "a bad thing rises": ("Unemployment rose.", -1, ["unemployment up"]),
    "negated change": ("Revenue did not rise.", -1, ["revenue not up"]),
    "negated attitude": ("The results were not good.", -1, ["not good"]),
    "mixed": (
        "Revenue rose. Revenue grew. Unemployment rose.",
        pytest.approx(1 / 3),
        ["revenue up", "unemployment up"],
    ),
    "nothing to judge": ("The board met on Monday.", None, []),
    "a hint is no judgement": ("The board met in late May.", None, []),
}


@pytest.mark.parametrize(("text", "score", "words"), TONES.values(), ids=list(TONES))
def test_tone(text, score, words, toolkit):
    found = tone(sentences(text, toolkit), toolkit.lexicons)
    assert (found.score, [*found.positive_words, *found.negative_words]) == (score, words)


COMPLEX = "inflation liquidity companies area period possible continuing estimated actual management criticism"
SIMPLE = "rate table increases reported expecting statement likely people million social quarter replied while being"


@pytest.mark.parametrize("word", [*COMPLEX.split(), *SIMPLE.split()])
def test_complex_words(word):
    assert is_complex(word) is (word in COMPLEX.split())


def test_fog_with_and_without_familiar_terms(toolkit):
    found = readability(
        sentences("Inflation rose 3% in America. It was a remarkable year for us.", toolkit), toolkit.lexicons
    )
    assert (found.sentences, found.words) == (2, 11)
    assert found.fog == pytest.approx(0.4 * (11 / 2 + 100 * 2 / 11))
    assert found.fog_without_terms == pytest.approx(0.4 * (11 / 2 + 100 * 1 / 11))


def test_words_are_scored_apart_inside_negation(toolkit):
    opinions = [("It is [shiny].", 1)] * 3 + [("It is not [shiny].", -1)] * 2 + [("It is [muddy].", -1)]
    associations = Associations(toolkit.lexicons)
    for marked, sign in opinions:
        text, [span] = unmark(marked)
        associations.add(Reading(Document(text=text), toolkit.analyzer), [MarkedOpinion(span.bounds, sign)])
    outside, inside = (associations.score("shiny", negated=negated) for negated in (False, True))
    assert (outside.positive, outside.negative, outside.value) == (3, 0, pytest.approx(math.log2(3.5 / 0.5)))
    assert (inside.positive, inside.negative, inside.value) == (0, 2, pytest.approx(math.log2(0.5 / 2.5)))
    assert associations.score("muddy", negated=True) is None
