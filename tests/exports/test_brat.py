import pytest

from recommenders.errors import InputError
from service.exports.gold import read_gold
from tests.exports.builders import zipped
from typesystems.events import MENTION, MENTION_ARC

TEXT = "Markets\nOPEC will not cut oil and gas, so prices fell.\n"
EVENTS = """\
T1\tOrganization 8 12\tOPEC
T2\tPolarity 18 21\tnot
T3\tCause-movement-down-loss 22 25\tcut
T4\tCommodity 26 29\toil
T5\tCommodity 34 37\tgas
T6\tMovement-down-loss 49 53\tfell
E1\tCause-movement-down-loss:T3 Supplier_consumer:T1 Item:T4 Item2:T5 Polarity:T2
E2\tMovement-down-loss:T6
A1\tPolarity E1 Negative
R1\tCause Arg1:E1 Arg2:E2
"""


def read(tmp_path, annotations, text=TEXT):
    gold = read_gold([zipped({"c/a.txt": text, "c/a.ann": annotations}, tmp_path / "brat.zip")])
    [document] = gold.documents

    def words(each):
        return document.text[each.begin : each.end]

    spans, *arcs = document.layers.values()
    return (
        gold,
        {words(each): " ".join(values[0] for values in each.values.values()) for each in spans},
        {(words(arc.ends[0]), arc.values["label"][0], words(arc.ends[1])) for layer in arcs for arc in layer},
    )


SAVED = {
    "as brat wrote it": (EVENTS, TEXT),
    "CR LF added since": (EVENTS.replace("\n", "\r\n"), TEXT.replace("\n", "\r\n")),
    "byte-order marks": ("\ufeff" + EVENTS, "\ufeff" + TEXT),
    "blank lines, any order": ("\n\n".join(reversed(EVENTS.splitlines())), TEXT),
    "spaces for tabs": (EVENTS.replace("\t", "  "), TEXT),
}


@pytest.mark.parametrize(("annotations", "text"), SAVED.values(), ids=list(SAVED))
def test_event_labels_go_on_the_events_scheme(annotations, text, tmp_path):
    gold, spans, arcs = read(tmp_path, annotations, text)
    assert [(task.layer, task.feature) for task in gold.tasks] == [
        *((MENTION.name, feature.name) for feature in MENTION.features),
        (MENTION_ARC.name, "label"),
    ]
    assert spans == {
        "OPEC": "ORGANIZATION",
        "not": "POLARITY_CUE",
        "cut": "CAUSE_MOVEMENT_DOWN_LOSS NEGATIVE ASSERTED NEUTRAL",
        "oil": "COMMODITY",
        "gas": "COMMODITY",
        "fell": "MOVEMENT_DOWN_LOSS POSITIVE ASSERTED NEUTRAL",
    }
    roles = [("SUPPLIER_CONSUMER", "OPEC"), ("ITEM", "oil"), ("ITEM", "gas"), ("CUE", "not"), ("CAUSE", "fell")]
    assert (arcs, gold.skipped) == ({("cut", *role) for role in roles}, [])


def test_other_labels_go_on_the_generic_layers(tmp_path):
    lines = "T1\tCommodity 26 29\toil\nT2\tCommodity 34 37\tgas\nR1\tand Arg1:T1 Arg2:T2\nA1\tLiquid T1\n"
    gold, spans, arcs = read(tmp_path, lines)
    features = [(task.layer, task.feature) for task in gold.tasks]
    assert features == [("custom.Span", "label"), ("custom.Span", "Liquid"), ("custom.Relation", "label")]
    assert (spans, arcs) == ({"oil": "true Commodity", "gas": "false Commodity"}, {("oil", "and", "gas")})


LOST = {
    "T7\tCommodity 8 12;26 29\tOPEC oil": "discontinuous spans (1)",
    "T7\tCommodity 0 3\tcoal": "spans whose words are not at their offsets (1)",
    "T7\tHeading 0 7\tMarkets": "Heading spans, a label outside the events scheme (1)",
    "R2\tCause Arg1:E1 Arg2:E9": "arcs without both ends (1)",
    "R2\tLikes Arg1:E1 Arg2:T1": "Likes arcs, a label outside the events scheme (1)",
    "A2\tTense E1 Future": "Tense attributes outside the events scheme (1)",
    "#1\tAnnotatorNotes T1\tcartel": "notes (1)",
}


@pytest.mark.parametrize(("line", "why"), LOST.items())
def test_what_is_not_kept_is_reported(line, why, tmp_path):
    gold, spans, arcs = read(tmp_path, EVENTS + line)
    assert ([each.why for each in gold.skipped], len(spans), len(arcs)) == ([why], 6, 5)


REFUSED = {
    "Line 11 of": {"a.ann": EVENTS + "T9 oops", "a.txt": TEXT},
    "no a.txt beside it": {"a.ann": EVENTS},
    "Most offsets": {"a.ann": EVENTS, "a.txt": "Edited. " + TEXT},
    "not UTF-8": {"a.ann": EVENTS, "a.txt": TEXT.encode("utf-16")},
}


@pytest.mark.parametrize(("message", "files"), REFUSED.items())
def test_refusals_name_the_cause(message, files, tmp_path):
    with pytest.raises(InputError, match=message):
        read_gold([zipped(files, tmp_path / "brat.zip")])


def test_a_text_with_an_empty_file_is_no_evidence(tmp_path):
    gold = read_gold([zipped({"a.txt": TEXT, "a.ann": EVENTS, "b.txt": "Oil fell.", "b.ann": ""}, tmp_path / "x.zip")])
    assert [each.name for each in gold.documents] == ["a.txt"]
    assert list(map(str, gold.skipped)) == ["b.txt: nobody has annotated it"]
