import pytest

from recommenders.errors import InputError
from service.batch.files import candidate_names
from tests.batch.desk import spans

TEXT = "📉 Inflation rose, again."
FOUND = [("Term", "Inflation", "macro"), ("Appraisal", "rose", "variation.up")]

READ = {
    "text": ("a.txt", TEXT, {}, None, {}),
    "text with a mark and a loud suffix": ("a.TXT", f"\ufeff{TEXT}", {}, None, {}),
    "table": ("a.csv", f'id,text\n007,"{TEXT}"\n', {}, 2, {"id": "007"}),
    "table from Excel": ("a.csv", f"\ufeffNews;\r\n;\r\nID;Text\r\n007;{TEXT}\r\n;\r\n", {}, 4, {"id": "007"}),
    "one likely column": ("a.tsv", f"id\tsentence\n7\t{TEXT}\n", {}, 2, {"id": "7"}),
    "text beats a title": ("a.csv", f"title;text\nUp;{TEXT}\n", {}, 2, {"title": "Up"}),
    "named column": ("a.csv", f"text;My Note\nx;{TEXT}\n", {"text_column": "my note"}, 2, {"text": "x"}),
    "JSON Lines": ("a.jsonl", f'\n{{"Text": "{TEXT}", "N": [1, NaN]}}\r\n', {}, 2, {"N": [1, None]}),
}
BAD = {
    "not UTF-8": ("b.txt", "Café".encode("latin-1"), "in/b.txt is not UTF-8"),
    "UTF-16 without a mark": ("b.txt", "Oil".encode("utf-16-le"), "in/b.txt is not UTF-8"),
    "two likely columns": ("b.csv", "title,body\nUp,Down\n", "in/b.csv may have its text in title or body; choose"),
    "no likely column": ("b.csv", "id,remark\n1,Up\n", "--text-column"),
    "open quote far down": ("b.csv", 'id,text\n1,Up\n2,"Down\n3,Up\n', "in/b.csv, line 3: a quote"),
    "only a header": ("b.csv", "id,text\n", "in/b.csv has no rows"),
    "one JSON array": ("b.jsonl", '[\n{"text":\n"Up"}\n]', "in/b.jsonl, line 1 is no JSON object"),
    "broken XMI": ("b.xmi", "<xmi", "in/b.xmi: The XMI is not well-formed"),
}
NAMES = {
    "subfolder": ("2020/q1.txt", None, "2020-q1.xmi"),
    "row": ("news.csv", 12, "news-000012.xmi"),
    "upwards": ("../../a.txt", None, "a.xmi"),
    "what INCEpTION refuses": ("-S&P: 5%.txt", None, "S_P_ 5_.xmi"),
    "letters of any script": ("Zürich 東京.txt", None, "Zürich 東京.xmi"),
    "a Windows device": ("aux.txt", None, "_aux.xmi"),
    "too long": (f"{'é' * 200}.txt", None, f"{'é' * 90}.xmi"),
}


@pytest.mark.parametrize(("name", "content", "options", "line", "columns"), READ.values(), ids=list(READ))
def test_every_kind_of_file_gives_the_same_spans(desk, name, content, options, line, columns):
    desk.put(name, content)
    assert desk.annotate(name, **options).problems == 0
    [record] = desk.records()
    assert (record["source"], record["line"], record["text"], record["columns"]) == (name, line, TEXT, columns)
    assert spans(record) == FOUND
    assert all(0 < span["score"] <= 1 and span["reason"] for span in record["spans"])


@pytest.mark.parametrize(("name", "content", "message"), BAD.values(), ids=list(BAD))
def test_a_bad_file_is_named_and_stops_no_other(desk, name, content, message):
    for each, text in (("a.txt", TEXT), (name, content), ("c.txt", TEXT)):
        desk.put(f"in/{each}", text)
    assert desk.annotate("in").problems == 1
    assert message in desk.said
    assert list(desk.files()) == ["a.jsonl", "c.jsonl"]


def test_a_bad_json_line_costs_only_itself(desk):
    desk.put("a.jsonl", '{"text": "Up\\ud83d\\u2028"}\n{"text": 5}\n{"te\n{"text": null}\n')
    assert desk.annotate("a.jsonl").problems == 2
    assert [(record["line"], record["text"]) for record in desk.records()] == [(1, "Up\ud83d\u2028"), (4, "")]
    assert "line 2 has no string" in desk.said
    assert "line 3 is no JSON" in desk.said


def test_a_text_that_trips_a_recommender_costs_only_itself(desk, monkeypatch):
    recommender = desk.catalog.get("negation")
    monkeypatch.setattr(recommender, "suggest", lambda sentence: [] if sentence.text != "Boom" else 1 / 0)
    desk.put("a.csv", "text\nUp\nBoom\nDown\n")
    assert desk.annotate("a.csv").problems == 1
    assert "a.csv, line 3: finnotate failed on it (ZeroDivisionError" in desk.said
    assert [record["text"] for record in desk.records()] == ["Up", "Down"]


def test_a_folder_is_read_once_without_its_litter_or_the_output(desk):
    for name in ("a.txt", ".hidden.txt", "~$a.csv", "report.pdf"):
        desk.put(f"in/{name}", TEXT)
    (desk.folder / "in/loop").symlink_to(desk.folder / "in")
    for _ in range(2):
        assert desk.annotate("in", "in/a.txt", output="in/out").problems == 0
    assert list(desk.files("in/out")) == ["a.jsonl"]
    assert desk.said.count("Skipped") == 1
    assert "in/report.pdf" in desk.said


@pytest.mark.parametrize(("name", "line", "expected"), NAMES.values(), ids=list(NAMES))
def test_output_names(name, line, expected):
    assert next(candidate_names(name, line, ".xmi")) == expected


def test_names_never_collide_even_where_case_does_not_count(desk):
    sources = ["in/A.md", "in/a/b.txt", "in/a-b.txt", "in/a.txt"]
    for name in sources:
        desk.put(name, TEXT)
    desk.annotate("in")
    desk.put("other/a.txt", TEXT)
    desk.annotate("other")
    assert list(desk.files()) == ["A.jsonl", "a-2.jsonl", "a-3.jsonl", "a-b-2.jsonl", "a-b.jsonl"]
    assert {record["source"] for record in desk.records()} == {*sources, "other/a.txt"}


def test_neither_an_input_nor_another_file_of_the_user_is_overwritten(desk):
    mine = {"a.jsonl": b'{"text": "Up"}\n', "a-2.jsonl": b"notes"}
    for name, content in mine.items():
        desk.put(name, content)
    desk.annotate("a.jsonl", output=".")
    assert list(desk.files(".")) == ["a-2.jsonl", "a-3.jsonl", "a.jsonl"]
    assert desk.files(".").items() > mine.items()


REFUSED = {
    "missing": (["nothing"], {}, "no file or folder nothing"),
    "in place": (["in"], {"output": "in"}, "both input and output"),
    "output is a file": (["in"], {"output": "in/a.txt"}, "Cannot write to"),
    "scheme": (["in"], {"scheme": "opinions"}, "no scheme 'opinions'; choose opinion"),
    "recommender": (["in"], {"without": ["names"]}, "no recommender 'names'"),
}


@pytest.mark.parametrize(("paths", "options", "message"), REFUSED.values(), ids=list(REFUSED))
def test_refusals(desk, paths, options, message):
    desk.put("in/a.txt", TEXT)
    with pytest.raises(InputError, match=message):
        desk.annotate(*paths, **options)
