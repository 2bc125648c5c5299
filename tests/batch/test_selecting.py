from collections import Counter

import pytest

from recommenders.document import Document
from service.batch.as_xmi import ORIGIN
from service.batch.sampling import Sample
from service.batch.texts import Origin, Text
from tests.batch.desk import covered, spans, table
from typesystems.opinion import TERM

TEXT = "📉 Good morning.\r\nInflation rose sharply. We met on Monday. Exports fell."
LONG = "Across all of the regions that we surveyed in {}, net sales of the retail segment {} during the quarter."
REPEATS = {
    "the same": ("Sales rose.", "Sales rose.", True),
    "other case and layout": ("Net sales rose.", "NET  sales rose!", True),
    "another year": (LONG.format(2019, "rose"), LONG.format(2020, "rose"), True),
    "the other direction": (LONG.format(2019, "increased"), LONG.format(2019, "decreased"), False),
    "negated": (LONG.format(2019, "have risen"), LONG.format(2019, "haven't risen"), False),
    "short, with another subject": ("Net sales rose.", "Net costs rose.", False),
    "other symbols": ("📉", "📈", False),
}


def test_sentences_of_interest_know_their_place(desk):
    desk.put("a.txt", TEXT)
    for format in ("jsonl", "xmi"):
        desk.annotate("a.txt", only_of_interest=True, format=format)
    records, cas = desk.records(), desk.cas("a.xmi")
    kept = ["Inflation rose sharply.", "Exports fell."]
    assert [record["text"] for record in records] == [TEXT[each["begin"] : each["end"]] for each in records] == kept
    assert spans(records[1]) == [("Term", "Exports", "macro"), ("Appraisal", "fell", "variation.down")]
    assert cas.sofa_string == "\n".join(kept)
    assert covered(cas, TERM.name) == ["Inflation", "Exports"]
    assert [(each.source, int(each.offset)) for each in cas.select(ORIGIN)] == [("a.txt", TEXT.index(s)) for s in kept]


def test_the_seed_decides_a_sample(desk):
    desk.put("a.csv", f"{table(40)}40,Good morning.\n")

    def drawn(size, seed, output="out"):
        assert desk.annotate("a.csv", sample=size, seed=seed, output=output).of_interest == 40
        assert all(record["spans"] for record in desk.records(output))
        return [int(record["columns"]["id"]) for record in desk.records(output)]

    five = drawn(5, 1)
    assert five == sorted(set(five)) == drawn(5, 1, "fresh") != drawn(5, 2)
    assert len(five) == 5
    assert set(five) < set(drawn(9, 1))
    assert drawn(100, 1) == list(range(40))
    desk.annotate("a.csv", sample=5, seed=1, format="xmi")
    assert [int(origin.line) - 2 for origin in desk.cas("sample.xmi").select(ORIGIN)] == five


def test_every_sentence_has_the_same_chance():
    counts = Counter()
    for seed in range(1000):
        sample = Sample(2, seed)
        for line in range(10):
            sample.offer(Text(Document(text="Same."), Origin(line=line)), "a.csv")
        counts.update(text.origin.line for text in sample.sentences())
    assert all(160 < counts[line] < 240 for line in range(10))


@pytest.mark.parametrize(("first", "second", "skipped"), REPEATS.values(), ids=list(REPEATS))
def test_boilerplate_across_files(desk, first, second, skipped):
    desk.put("in/a.txt", first)
    desk.put("in/b.txt", second)
    for _ in ("fresh", "resumed"):
        assert desk.annotate("in", drop_boilerplate=True).boilerplate == skipped
        assert [record["text"] for record in desk.records()] == [first, second][: 2 - skipped]
