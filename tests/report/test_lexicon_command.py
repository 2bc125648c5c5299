import csv

import pytest

from recommenders.lexicons.store import LexiconStore
from service.cli.lexicon import lexicon
from tests.exports.builders import curated_zip
from tests.markup import unmark
from typesystems.opinion import APPRAISAL, OPINION, OPINION_ARC, TERM

CORPUS = [
    *[(TERM, "The [zorbit spreads|market] widened.")] * 2,
    *[(TERM, "=1+1 is what [=ZQX|valuation] gives.")] * 2,
    *[(TERM, "They watch [inflation|macro].")] * 2,  # Known.
    (TERM, "It has a [flimflam index|market]."),  # Too rare.
    *[(TERM, "The [desk|market] is near a desk, a desk and another desk.")] * 2,  # Mostly no term.
    *[(APPRAISAL, "The mood is [wibbly|attitude.uncertainty].")] * 2,
    *[(OPINION, "The [revenue|positive] is [shiny|OEE].")] * 8,
    *[(OPINION, "The [revenue|negative] is [gloopy|OEE].")] * 8,
    *[(OPINION, "The [revenue|negative] is not [shiny|OEE].")] * 3,
    *[(OPINION, f"The [revenue|{polarity}] is [purple|OEE].") for polarity in ("positive", "negative") * 3],
    *[(OPINION, "The [gremlins|negative] [increased|OEE].")] * 2,
]


@pytest.fixture
def export(project, tmp_path):
    for layer, marked in CORPUS:
        plain, spans = unmark(marked)
        text = project.add(plain)
        made = [text.annotate(layer.name, span.bounds, label=span.label) for span in spans]
        if layer is OPINION:
            text.join(OPINION_ARC.name, made[1], made[0], label="opinion")
    return curated_zip(project.documents, tmp_path / "x.zip")


def rows(path):
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines(), delimiter="\t"))


def test_proposals_load_as_they_are(export, toolkit, tmp_path):
    lexicon([export], tmp_path / "new")
    lexicons = LexiconStore(tmp_path / "new").current()

    def added(name):
        shipped = {entry.phrase for entry in toolkit.lexicons[name].entries}
        return {
            each.phrase: (each.label, each.columns) for each in lexicons[name].entries if each.phrase not in shipped
        }

    assert lexicons.problems() == []
    assert added("terms") == {
        "zorbit spread": ("market", {}),
        "ZQX": ("valuation", {}),
        "gremlin": ("other-term", {"more_is": "bad"}),
    }
    assert added("appraisal") == {
        "wibbly": ("attitude.uncertainty", {}),
        "shiny": ("attitude.appreciate", {"pos": "ADJ", "valence": "positive"}),
        "gloopy": ("attitude.no-appreciate", {"pos": "ADJ", "valence": "negative"}),
    }


def test_scores_are_given_inside_and_outside_negation(export, tmp_path):
    lexicon([export], tmp_path / "new", scores=tmp_path / "scores.tsv")
    shiny = next(row for row in rows(tmp_path / "scores.tsv") if row["word"] == "shiny")
    assert (shiny["in_positive"], shiny["in_negative"], shiny["negated_in_negative"]) == ("8", "0", "3")
    assert float(shiny["negated_score"]) < 0 < float(shiny["score"])


def test_no_file_is_overwritten_and_no_cell_is_a_formula(export, tmp_path):
    (tmp_path / "terms-proposed.tsv").write_text("mine")
    lexicon([export], tmp_path)
    assert (tmp_path / "terms-proposed.tsv").read_text() == "mine"
    cells = [cell for row in rows(tmp_path / "terms-proposed-2.tsv") for cell in row.values()]
    assert "“=1+1 is what =ZQX gives.”" in cells
    assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []


def test_what_was_taken_up_is_not_proposed_again(export, tmp_path):
    lexicon([export], tmp_path / "data/lexicons")
    lexicon([export], tmp_path / "again")
    assert not (tmp_path / "again").exists()
