import pytest

from recommenders.errors import InputError
from recommenders.tables import read_table

SAVED = {
    "commas": 'id,text\n1,"Oil fell, again."\n2,Gold rose.\n',
    "tabs": "id\ttext\n1\tOil fell, again.\n2\tGold rose.",
    "semicolons": "id;text\n1;Oil fell, again.\n2;Gold rose.\n",
    "bars": "id|text\n1|Oil fell, again.\n2|Gold rose.\n",
    "Excel on Windows": "\ufeffsep=;\r\nID;Text;;\r\n1;Oil fell, again.;;\r\n;;;\r\n2;Gold rose.;;\r\n",
    "carriage returns": "id;text\r1;Oil fell, again.\r2;Gold rose.\r",
    "title and gaps": "Text\n\nExported:,today,by us\nid;text\n\n1;Oil fell, again.\n \n2;Gold rose.\n",
    "padding": ' id , text \n 1 , "Oil fell, again." \n 2 ,Gold rose.\u00a0\n',
    "all quoted": '"id","text"\n"1","Oil fell, again."\n"2","Gold rose."\n',
    "header repeated": "id;text\n1;Oil fell, again.\nid;text\n2;Gold rose.\n",
}
TEXTS = {
    "one column keeps its commas": ("text\nOil fell, again; gold rose.\n", ["Oil fell, again; gold rose."]),
    "line break in a cell": ('text,id\n"Oil\r\nfell.",1\n', ["Oil\r\nfell."]),
    "quotation opens a cell": ('id\ttext\n1\t"Sell," he said.\n', ['"Sell," he said.']),
    "doubled quotes": ('id,text\n1,"A ""soft"" landing"\n', ['A "soft" landing']),
    "hashtag is no comment": ("text\n#oil fell\n", ["#oil fell"]),
    "short row": ("id,text\n1\n", [""]),
    "long cell": ("id,text\n1," + "a" * 200_000, ["a" * 200_000]),
}
COLUMNS = {
    "unnamed": ("id,text,\n1,x,late\n", {"id": "1", "text": "x", "column_3": "late"}),
    "an index, as pandas saves it": (",text\n0,x\n", {"column_1": "0", "text": "x"}),
    "unnamed and empty": ("id,text,,\n1,x,,\n", {"id": "1", "text": "x"}),
    "same name": ("name,text,Name,name\na,x,b,\n", {"name": "a", "text": "x", "name_2": "b", "name_3": ""}),
    "the new name is taken": ("n,n,n_2,text\na,b,c,x\n", {"n": "a", "n_3": "b", "n_2": "c", "text": "x"}),
    "the position is taken": (",column 1,text\na,b,x\n", {"column_1_2": "a", "column_1": "b", "text": "x"}),
    "such a header repeated": ("n,n,text\nn,n,text\na,b,x\n", {"n": "a", "n_2": "b", "text": "x"}),
}
REFUSED = {
    "no such column": (b"id,body\n1,x\n", "no column named text"),
    "column twice": (b"text,Text\nx,y\n", "two columns are named 'text'"),
    "unquoted separator": (b"id,text\n1,Oil fell, again.\n", "line 2: 'again.' is beyond the last column"),
    "open quote": (b'id,text\n1,x\n2,"Oil\n3,Gold\n', "line 3: a quote is never closed"),
    "Windows-1252": ("text\ncafé\n".encode("cp1252"), "not UTF-8"),
    "UTF-16": ("text\nOil\n".encode("utf-16"), "not UTF-8"),
}


def read(tmp_path, content):
    path = tmp_path / "news.csv"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_table(path, ["text"])


@pytest.mark.parametrize("content", SAVED.values(), ids=list(SAVED))
def test_same_rows_however_saved(tmp_path, content):
    assert [row.cells for row in read(tmp_path, content)] == [
        {"id": "1", "text": "Oil fell, again."},
        {"id": "2", "text": "Gold rose."},
    ]


@pytest.mark.parametrize(("content", "texts"), TEXTS.values(), ids=list(TEXTS))
def test_text_is_kept(tmp_path, content, texts):
    assert [row.cells["text"] for row in read(tmp_path, content)] == texts


@pytest.mark.parametrize(("content", "cells"), COLUMNS.values(), ids=list(COLUMNS))
def test_no_cell_is_lost(tmp_path, content, cells):
    assert [row.cells for row in read(tmp_path, content)] == [cells]


@pytest.mark.parametrize(("content", "message"), REFUSED.values(), ids=list(REFUSED))
def test_refused(tmp_path, content, message):
    with pytest.raises(InputError, match=f"news.csv.*{message}"):
        list(read(tmp_path, content))


def test_lines_are_those_of_the_file(tmp_path):
    assert [row.line for row in read(tmp_path, 'Title\nid,text\n1,"a\nb"\n\n2,c\n')] == [3, 6]


def test_rows_arrive_before_the_file_is_read(tmp_path):
    rows = read(tmp_path, b"text\n" + b"Oil fell.\n" * 10_000 + b"\xff")
    assert next(rows).cells == {"text": "Oil fell."}
    with pytest.raises(InputError):
        list(rows)
