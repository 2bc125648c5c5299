import threading

import pytest

from recommenders.errors import InputError
from recommenders.lexicons import store as store_module
from recommenders.lexicons.shipped import SHIPPED, read_shipped, shipped_names
from recommenders.lexicons.store import LexiconStore
from typesystems import opinion

IGNORED = [".~lock.terms.csv#", "~$terms.xlsx", "terms.csv~", "terms.csv.bak", "#terms.csv#", "README.txt", "Thumbs.db"]


@pytest.mark.parametrize("file", ["terms.txt", "Terms (2).TXT", "terms_desk.tsv", "terms/desk.csv"])
def test_names(changes, file):
    assert changes("terms", {file: "slack"}) == {"+slack|other-term"}


@pytest.mark.parametrize("file", IGNORED)
def test_ignored(folder, file):
    store = LexiconStore(folder)
    before = store.current()
    (folder / file).write_bytes(b"\xff")
    assert store.current() is before


def test_workbook_beside_its_export(changes):
    assert changes("terms", {"terms.xlsx": b"PK", "terms.csv": "slack"}) == {"+slack|other-term"}


def test_edits_count_without_a_restart(folder):
    file = folder / "made later" / "terms.txt"
    store = LexiconStore(file.parent)
    first = store.current()
    assert first.problems() == []
    file.parent.mkdir()
    file.write_text("slack")
    second = store.current()
    assert second["terms"].lookup("slack")
    assert second["appraisal"] is first["appraisal"]
    file.write_text("haircut")
    third = store.current()
    assert third["terms"].lookup("haircut") and not third["terms"].lookup("slack")
    assert len({first.revision, second.revision, third.revision}) == 3
    file.unlink()
    assert not store.current()["terms"].lookup("haircut")


def test_broken_file_fails_its_lexicon_until_mended(folder):
    (folder / "terms.csv").write_text("slack,makro")
    store = LexiconStore(folder)
    [problem] = store.current().problems()
    with pytest.raises(InputError) as raised:
        store.current()["terms"]
    assert str(raised.value) == problem
    assert store.current()["negation"].lookup("not")
    (folder / "terms.csv").write_text("slack,macro\n")
    assert store.current().problems() == []
    assert store.current()["terms"].lookup("slack")


@pytest.mark.parametrize(("file", "spared"), [("term.csv", ["negation"]), ("my words.csv", [])])
def test_misnamed_file_fails_what_it_may_be_meant_for(folder, file, spared):
    (folder / file).write_text("slack")
    lexicons = LexiconStore(folder).current()
    assert lexicons.problems() == [
        f"{file} names no lexicon; start its name with one of "
        "appraisal, event_cues, event_entities, event_triggers, negation, term_context, terms."
    ]
    with pytest.raises(InputError, match="names no lexicon"):
        lexicons["terms"]
    assert all(lexicons[name].entries for name in spared)


def test_link_to_nowhere(folder):
    (folder / "terms.csv").symlink_to(folder / "gone")
    assert "terms.csv cannot be read" in LexiconStore(folder).current().problems()[0]


def test_file_in_place_of_the_folder(folder):
    (folder / "terms.csv").write_text("slack")
    assert "is not a readable folder" in LexiconStore(folder / "terms.csv").current().problems()[0]


def test_problems_do_not_wait_for_a_slow_file(folder, monkeypatch):
    (folder / "terms.txt").write_text("slack")
    go_on = threading.Event()
    monkeypatch.setattr(store_module, "_PATIENCE", 0.01)
    monkeypatch.setattr(store_module, "read_shipped", lambda name: go_on.wait(30) and read_shipped(name))
    lexicons = LexiconStore(folder).current()
    assert "still being read" in lexicons.problems()[0]
    go_on.set()
    assert lexicons["terms"].lookup("slack")
    assert lexicons.problems() == []


@pytest.mark.parametrize(
    ("name", "layer"), [("terms", opinion.TERM), ("appraisal", opinion.APPRAISAL), ("negation", opinion.NEGATION)]
)
def test_users_may_give_every_label_of_the_layer(name, layer):
    assert set(read_shipped(name).labels) == {tag.name for tag in layer.features[0].tags}


@pytest.mark.parametrize("name", shipped_names())
def test_a_shipped_file_serves_as_a_users_copy(tmp_path, name):
    def rows(lexicon):
        return {(entry.phrase, entry.label, *sorted(entry.columns.items())) for entry in lexicon.entries}

    (tmp_path / f"{name}.replace.tsv").write_bytes((SHIPPED / f"{name}.tsv").read_bytes())
    assert rows(LexiconStore(tmp_path).current()[name]) == rows(read_shipped(name).lexicon)
