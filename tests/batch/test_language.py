import pytest

from recommenders.analysis.language import NOT_ENGLISH

FRENCH = "La banque prévoit une baisse de ses marges."


@pytest.mark.parametrize("format", ["jsonl", "xmi"])
def test_foreign_texts_are_named_on_every_run(desk, format):
    desk.put("news.csv", f"id,text\n1,Inflation rose.\n2,{FRENCH}\n3,{FRENCH}\n")
    desk.put("note.txt", FRENCH)
    desk.put("fine.txt", "Inflation rose.")
    for _ in ("first run", "taken from the first"):
        desk.annotate("news.csv", "note.txt", "fine.txt", format=format)
        assert sorted(desk.said.splitlines()) == [
            f"Warning: news.csv, line 3 and 1 more: {NOT_ENGLISH}",
            f"Warning: note.txt: {NOT_ENGLISH}",
        ]


def test_records_carry_the_warning_and_every_column(desk):
    desk.put("news.csv", f",text,tag,tag\n0,Inflation rose.,a,b\n1,{FRENCH},c,d\n")
    desk.annotate("news.csv")
    assert [(record.get("warning"), record["columns"]) for record in desk.records()] == [
        (None, {"column_1": "0", "tag": "a", "tag_2": "b"}),
        (NOT_ENGLISH, {"column_1": "1", "tag": "c", "tag_2": "d"}),
    ]
