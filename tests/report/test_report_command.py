import json

import pytest
from lxml import html

from recommenders.errors import InputError
from service.cli.report import report
from tests.double import Project, layers_of
from tests.exports.builders import curated_zip, project_zip, record
from typesystems.events import MENTION
from typesystems.guide import GUIDE_NAME
from typesystems.opinion import OPINION, OPINION_ARC
from typesystems.schemes import SCHEMES

TEXT = "📈 Net sales rose sharply. The board met. If it rains, crops and prices suffer."
SPANS = {"Net sales": "positive", "rose sharply": "OEE", "If it rains": "CONDITIONAL"}
SPANS |= {"crops": "negative", "prices": "negative", "suffer": "OEE"}


def annotated(project, name="fed_1.txt", user="ann", spans=SPANS):
    text = project.add(TEXT, name=name, user=user)
    made = {words: text.annotate(OPINION.name, words, label=label) for words, label in spans.items()}
    text.join(OPINION_ARC.name, made["rose sharply"], made["Net sales"], label="opinion")
    return text


@pytest.fixture
def run(tmp_path):
    def run(*paths, **options):
        report(list(paths), tmp_path / "out/report.html", **options)
        page = html.fromstring((tmp_path / "out/report.html").read_bytes())
        return json.loads((tmp_path / "out/report.json").read_text()), page

    return run


def test_opinion_tables_by_group_without_the_guide(project, run, tmp_path):
    texts = [annotated(project, name) for name in ("fed_1.txt", "fed_2.txt", "ecb_1.txt", "memo.txt", GUIDE_NAME)]
    figures, _ = run(curated_zip(texts, tmp_path / "x.zip"), group=r"^(\w+)_")
    assert {name: each["documents"] for name, each in figures["groups"].items()} == {"(other)": 1, "ecb": 1, "fed": 2}
    assert (figures["corpus"]["sentences"], figures["corpus"]["tokens"]) == (12, 76)
    opinions = figures["groups"]["ecb"]["opinions"]
    assert opinions.pop("oee_dependencies") == {"ROOT": 2}
    assert opinions == {
        "sentences_with_targets": 2,
        "sentences_without_targets": 1,
        "polarities": {"positive": 1, "negative": 2, "non-committal": 0, "unknown": 0},
        "modes": {"RESULT": 0, "GUESS": 0, "PREMISE": 0, "CONDITIONAL": 1},
        "targets_per_sentence": {"mean": 1, "max": 2, "counts": {"0": 1, "1": 1, "2": 1}},
        "tokens_per_target": {"mean": 4 / 3, "max": 2, "counts": {"1": 2, "2": 1}},
        "tokens_per_oee": {"mean": 1.5, "max": 2, "counts": {"1": 1, "2": 1}},
        "oee_parts_of_speech": {"VERB": 2},
    }
    assert figures["skipped"] == [{"what": GUIDE_NAME, "why": "it is the guide"}]


def test_event_polarity_is_no_opinion(run, tmp_path):
    text = Project(layers_of(SCHEMES["events"])).add("Oil did not fall.")
    text.annotate(MENTION.name, "Oil", label="COMMODITY")
    text.annotate(MENTION.name, "fall", label="MOVEMENT_DOWN_LOSS", polarity="NEGATIVE")
    figures, page = run(curated_zip([text], tmp_path / "x.zip"))
    assert figures["corpus"]["opinions"] is None
    assert figures["corpus"]["events"] == {
        "MOVEMENT_DOWN_LOSS": {"count": 1, "metadata": {"polarity": {"NEGATIVE": 1}}}
    }
    assert page.xpath("//h3[.='Events']/..//tr[th='MOVEMENT_DOWN_LOSS']/td/text()")[:2] == ["1", "100%"]


@pytest.mark.parametrize(("unfinished", "pairs"), [(False, 1), (True, 3)])
def test_agreement_is_between_finished_copies(unfinished, pairs, project, run, tmp_path):
    finished = [annotated(project), annotated(project, user="bob", spans=SPANS | {"prices": "positive"})]
    others = {"annotating": [annotated(project, user="cy")], "curated": [annotated(project)]}
    figures, page = run(project_zip(tmp_path / "x.zip", finished=finished, **others), unfinished=unfinished)
    spans, arcs = figures["agreement"]
    assert (len(spans["pairs"]), spans["pairs"][0]["f1"], arcs["f1"]) == (pairs, 5 / 6, 1)
    [dispute] = spans["disagreements"]
    assert (dispute["annotators"]["bob"][0]["label"], dispute["curation"][0]["label"]) == ("positive", "negative")
    assert page.xpath("//mark/text()") == ["prices"]


def test_suggestions_accepted_rejected_and_missed(project, run, tmp_path):
    text, imported = annotated(project), project.add(TEXT, name="fed_1.txt")
    imported.annotate(OPINION.name, "If it rains", label="CONDITIONAL")
    records = [
        record(text, "ACCEPTED", OPINION.name, "Net sales", "positive"),
        record(text, "ACCEPTED", OPINION.name, "crops", "positive"),  # Relabelled since.
        record(text, "REJECTED", OPINION.name, "board", "positive"),
        record(text, "ACCEPTED", OPINION_ARC.name, "rose sharply", "opinion", target="Net sales"),
    ]
    figures, _ = run(project_zip(tmp_path / "x.zip", annotating=[text], initial=[imported], records=records))
    counts = [[row[key] for key in ("accepted", "kept", "rejected", "missed")] for row in figures["suggestions"]]
    assert counts == [[2, 1, 1, 4], [1, 1, 0, 0]]


def test_inceptions_own_learning_records(captured, run):
    figures, _ = run(captured / "inception-41.4/project-xmi.zip")
    totals = [sum(row[key] for row in figures["suggestions"]) for key in ("accepted", "kept", "rejected", "missed")]
    assert totals == [17, 17, 2, 0]


def test_text_files_get_tone_fog_and_duplicates(run, tmp_path):
    story = "Revenue rose in the north and in the south, and the board will meet again in May to review it."
    for name, text in {
        "a.txt": story,
        "b.TXT": story.replace("it.", "that."),
        "c.txt": "Sales fell.",
        "d.txt": "",
    }.items():
        (tmp_path / name).write_text(text)
    figures, _ = run(*sorted(tmp_path.iterdir()))
    assert [(each["tone"]["score"], each["words"]) for each in figures["documents"]] == [
        (1, 20),
        (1, 20),
        (-1, 2),
        (None, 0),
    ]
    assert [pair["documents"] for pair in figures["near_duplicates"]] == [["a.txt", "b.TXT"]]


def test_users_text_stays_text_and_nothing_is_loaded(project, run, tmp_path):
    markup = '"><img src=x onerror=alert(1)>{{7*7}}'
    project.name = markup
    copies = [project.add(f"See {markup} here.", name=f"{markup}.txt", user=user) for user in (markup, "bob")]
    copies[0].annotate(OPINION.name, markup, label=markup)
    records = [record(copies[0], "ACCEPTED", OPINION.name, markup, markup)]
    _, page = run(project_zip(tmp_path / "x.zip", finished=copies, records=records), group=".+")
    assert page.xpath("//h1/text() | //mark/text()") == [markup, markup]
    assert page.xpath("//img | //script | //link | //*[@src] | //*[@href][not(starts-with(@href, '#'))]") == []


@pytest.mark.parametrize(("group", "message"), [("*.txt", "not valid"), ("^ecb", "matches no document name")])
def test_a_useless_pattern_is_refused(group, message, project, run, tmp_path):
    with pytest.raises(InputError, match=message):
        run(curated_zip([annotated(project)], tmp_path / "x.zip"), group=group)


def test_it_replaces_its_own_report_and_no_other_file(run, tmp_path):
    (tmp_path / "a.txt").write_text("Sales fell.")
    assert run(tmp_path / "a.txt")[0] == run(tmp_path / "a.txt")[0]
    (tmp_path / "out/report.json").write_text('{"mine": 1}')
    with pytest.raises(InputError, match=r"report\.json exists"):
        run(tmp_path / "a.txt")
    assert (tmp_path / "out/report.json").read_text() == '{"mine": 1}'
