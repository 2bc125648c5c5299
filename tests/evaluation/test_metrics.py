import random

import pytest
from seqeval.metrics import classification_report
from seqeval.metrics.sequence_labeling import get_entities

from recommenders.evaluation.matching import Item, by_label
from recommenders.evaluation.metrics import Score, compare
from tests.markup import unmark

TAGS = ["O", "O", "O", "B-PER", "I-PER", "B-ORG", "I-ORG", "B-LOC"]


@pytest.mark.parametrize("seed", range(5))
def test_strict_scores_are_seqevals(toolkit, seed):
    chance = random.Random(seed)
    gold = [chance.choice([*TAGS, "B-MISSED"]) for _ in range(400)]
    found = [tag if tag in TAGS and chance.random() < 0.7 else chance.choice([*TAGS, "B-MADE"]) for tag in gold]
    items = [[Item(((first, last + 1),), label) for label, first, last in get_entities(tags)] for tags in (gold, found)]
    ours = by_label(*items, "strict", "", toolkit.lexicons["leading_words"]) | {"micro avg": compare(*items)}
    theirs = classification_report([gold], [found], output_dict=True, zero_division=0)
    assert ours.keys() == theirs.keys() - {"macro avg", "weighted avg"}
    for label, score in ours.items():
        expected = [theirs[label][figure] for figure in ("precision", "recall", "f1-score", "support")]
        assert [score.precision, score.recall, score.f1, score.gold] == pytest.approx(expected)


# Gold, suggested, and how many are right: strictly, leniently, and by overlap.
MATCHES = {
    "the same": ("[Acme|ORG] fell", "[Acme|ORG] fell", (1, 1, 1)),
    "another label": ("[Acme|ORG] fell", "[Acme|PER] fell", (0, 0, 0)),
    "an article too many": ("The [Fed|ORG]", "[The Fed|ORG]", (0, 1, 1)),
    "an honorific too few": ("[Mr. Okafor|PER]", "Mr. [Okafor|PER]", (0, 1, 1)),
    "several, over a line break": ("[the\nRev Dr. Lund|PER]", "the\nRev Dr. [Lund|PER]", (0, 1, 1)),
    "a word that only starts like one": ("[Theo Lund|PER]", "Theo [Lund|PER]", (0, 0, 1)),
    "an article inside": ("[Ivan the Great|PER]", "Ivan the [Great|PER]", (0, 0, 1)),
    "an honorific alone": ("[Mr|PER] Lund", "Mr [Lund|PER]", (0, 0, 0)),
    "a word more at the end": ("[Acme|ORG] Corp", "[Acme Corp|ORG]", (0, 0, 1)),
    "side by side": ("[Acme|ORG]Bank", "Acme[Bank|ORG]", (0, 0, 0)),
    "one suggestion for two": ("[Acme|ORG] [Bank|ORG]", "[Acme Bank|ORG]", (0, 0, 1)),
    "two suggestions for one": ("[Acme Bank|ORG]", "[Acme|ORG] [Bank|ORG]", (0, 0, 1)),
    "a chain pairs off fully": ("[aa bb|X] [cc|X]", "[aa|X] [bb cc|X]", (0, 0, 2)),
}


@pytest.mark.parametrize(("gold", "found", "right"), MATCHES.values(), ids=MATCHES)
def test_criteria(toolkit, gold, found, right):
    text = unmark(gold)[0]
    items = [[Item((span.bounds,), span.label) for span in unmark(marked)[1]] for marked in (gold, found)]
    for criterion, count in zip(("strict", "lenient", "overlap"), right, strict=True):
        scores = by_label(*items, criterion, text, toolkit.lexicons["leading_words"])
        assert sum(scores.values(), Score()) == Score(count, len(items[1]), len(items[0])), criterion
