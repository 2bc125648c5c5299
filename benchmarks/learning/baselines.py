"""What a recommender with word features alone reaches."""

import re
from collections.abc import Collection, Iterator, Sequence

from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn_crfsuite import CRF

from benchmarks.corpora import f1
from benchmarks.learning.material import SENTENCE_LABEL
from benchmarks.learning.results import Item, gold_items
from recommenders.document import Document

_WORD = re.compile(r"\w+|\S")


def crf_f1(train: Sequence[Document], dev: Sequence[Document], layer: str, only: Collection[str] = ()) -> float:
    def wanted(documents: Sequence[Document]) -> set[Item]:
        return {item for item in gold_items(documents, layer, "label") if not only or item[-1] in only}

    tags = {
        (number, offset): f"{'B' if offset == begin else 'I'}{label}"
        for number, begin, end, label in sorted(wanted(train))
        for offset in range(begin, end)
    }
    sentences = list(_sentences(train))
    crf = CRF(c1=0.05, c2=0.05, max_iterations=60).fit(
        [_features(words) for _, words in sentences],
        [[tags.get((number, word.start()), "O") for word in words] for number, words in sentences],
    )
    found: list[Item] = []
    for number, words in _sentences(dev):
        previous = "O"
        for word, tag in zip(words, crf.predict_single(_features(words)), strict=True):
            if tag != "O":
                begin = found.pop()[1] if tag[0] == "I" and previous[1:] == tag[1:] else word.start()
                found.append((number, begin, word.end(), tag[1:]))
            previous = tag
    return f1(wanted(dev), found)


def word_classifier_accuracy(train: Sequence[Document], dev: Sequence[Document]) -> float:
    """A CRF over whole sentences is a logistic regression."""

    def table(documents: Sequence[Document]) -> tuple[list[str], list[str]]:
        rows = [
            (each.text[a.begin : a.end], a.values["label"][0])
            for each in documents
            for a in each.layers[SENTENCE_LABEL]
        ]
        return [text for text, _ in rows], [label for _, label in rows]

    model = make_pipeline(TfidfVectorizer(ngram_range=(1, 2)), LogisticRegression(C=10, max_iter=200))
    return 100 * float(model.fit(*table(train)).score(*table(dev)))


def _sentences(documents: Sequence[Document]) -> Iterator[tuple[int, list[re.Match[str]]]]:
    for number, document in enumerate(documents):
        yield from ((number, list(_WORD.finditer(document.text, *bounds))) for bounds in document.sentences)


def _features(matches: Sequence[re.Match[str]]) -> list[list[str]]:
    words = ["", "", *(match[0] for match in matches), "", ""]
    return [
        [
            *(f"{step}={words[index + step].lower()}" for step in range(-2, 3)),
            *(f"{step} title={words[index + step].istitle()}" for step in range(-1, 2)),
            f"ending={words[index][-3:].lower()}",
            f"digit={words[index].isdigit()}",
        ]
        for index in range(2, len(words) - 2)
    ]
