import pytest

from recommenders.errors import InputError
from recommenders.task import Task
from service.exports.copies import open_export
from service.exports.gold import check_export, read_gold
from tests.double import Layer, Project
from tests.exports.builders import curated_zip, document_zip, project_zip, zipped
from typesystems.guide import GUIDE_NAME

SPAN, ARC, OTHER = "custom.Thing", "custom.Tie", "custom.Other"
TEXT = "📈 Acme rose.\r\nOil fell."


@pytest.fixture(scope="module")
def project():
    features = {"label": "string", "unused": "string", "flag": "boolean"}
    return Project([Layer(SPAN, features), Layer(ARC, joins=SPAN), Layer(OTHER)], name="Markets")


def worked(project, name="a.txt", label="ORG", user="ann"):
    text = project.add(TEXT, name=name, user=user)
    text.join(ARC, text.annotate(SPAN, "Acme", label=label), text.annotate(SPAN, "Oil", label="GOOD"), label="buys")
    return text


def labels(gold):
    return {document.name: document.layers[SPAN][0].values["label"][0] for document in gold.documents}


def written(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return [folder / name for name in files]


def pair(text, prefix=""):
    return {f"{prefix}a.xmi": text.sent()["xmi"], f"{prefix}TypeSystem.xml": text.project.train_types}


FORMS = {
    "curated documents": lambda text, to: [curated_zip([text], to / "x.zip")],
    "project as XMI": lambda text, to: [project_zip(to / "x.zip", curated=[text])],
    "project as JSON": lambda text, to: [project_zip(to / "x.zip", curated=[text], form="json")],
    "project in a ZIP": lambda text, to: [zipped({"x.zip": project_zip(curated=[text])}, to / "all.ZIP")],
    "upload without an ending": lambda text, to: [curated_zip([text], to / "upload")],
    "single document": lambda text, to: [document_zip(text, to / "x.zip")],
    "XMI with types beside it": lambda text, to: written(to, pair(text))[:1],
    "XMI with types given": lambda text, to: written(
        to, {"one/a.xmi": text.sent()["xmi"], "two/types.xml": text.project.train_types}
    ),
    "CAS JSON": lambda text, to: written(to, {"a.json": text.cas.to_json()}),
    "folder": lambda text, to: [written(to, pair(text))[0].parent],
    "folder zipped on a Mac": lambda text, to: [
        zipped(pair(text, "x/") | {"__MACOSX/x/._a.xmi": b"\0\5", "x/.DS_Store": b"\0"}, to / "x.zip")
    ],
    "folder zipped with backslashes": lambda text, to: [zipped(pair(text, "x\\"), to / "x.zip")],
}


@pytest.mark.parametrize("make", FORMS.values(), ids=list(FORMS))
def test_every_form_gives_the_same_gold(make, project, tmp_path):
    paths = make(worked(project), tmp_path)
    check_export(paths)
    gold = read_gold(paths)
    [document] = gold.documents
    assert (document.name, document.text, list(document.sentences)) == ("a.txt", TEXT, [(0, 12), (14, 23)])
    assert gold.tasks == [Task(SPAN, "label"), Task(ARC, "label", "relation", (SPAN,))]
    [arc] = gold.tasks[1].arcs(document)
    assert (arc.source.bounds, arc.source.label, arc.target.bounds, arc.label) == ((2, 6), "ORG", (14, 17), "buys")
    assert (gold.skipped, gold.project_name) == ([], "Markets")


def test_xml_1_1_keeps_offsets_past_control_characters(project, tmp_path):
    text = project.add("~ Acme rose.")
    text.annotate(SPAN, "Acme", label="ORG")
    xmi = '<?xml version="1.1"?>' + text.sent()["xmi"].split("?>")[-1].replace("~", "&#12;")
    [document] = read_gold(written(tmp_path, pair(text) | {"a.xmi": xmi})).documents
    assert (document.text, document.layers[SPAN][0].begin) == ("  Acme rose.", 2)


@pytest.fixture
def busy(project, tmp_path):
    return project_zip(
        tmp_path / "busy.zip",
        curated=[worked(project, "done.txt", "curated"), worked(project, GUIDE_NAME)],
        curating=[worked(project, "half.txt", "curating")],
        finished=[worked(project, name, "zoe", "zoe") for name in ("done.txt", "half.txt", "raw.txt")],
        annotating=[worked(project, name, "abe", "abe") for name in ("raw.txt", "begun.txt")],
        initial=[project.add(TEXT, name="new.txt")],
    )


def test_a_project_gives_finished_curation_only(busy):
    gold = read_gold([busy])
    assert labels(gold) == {"done.txt": "curated"}
    assert {each.what: each.why for each in gold.skipped} == {
        GUIDE_NAME: "it is the guide",
        "half.txt": "its curation is unfinished",
        "raw.txt": "it is uncurated",
        "begun.txt": "it is uncurated",
        "new.txt": "nobody has annotated it",
    }


def test_unfinished_prefers_curation_then_a_finished_annotator(busy):
    expected = {"done.txt": "curated", "half.txt": "curating", "raw.txt": "zoe", "begun.txt": "abe"}
    assert labels(read_gold([busy], unfinished=True)) == expected


def test_all_copies_can_be_listed(busy):
    with open_export([busy]) as export:
        copies = {(copy.role, copy.user, copy.finished) for copy in export.copies if copy.name == "half.txt"}
    assert copies == {("curation", None, False), ("annotator", "zoe", True)}


@pytest.mark.parametrize(("label", "learned"), [("as imported", False), ("corrected", True)])
def test_a_layer_that_nobody_changed_is_skipped(label, learned, project, tmp_path):
    initial, curated = project.add(TEXT, name="a.txt"), worked(project)
    initial.annotate(OTHER, "rose", label="as imported")
    curated.annotate(OTHER, "rose", label=label)
    gold = read_gold([project_zip(tmp_path / "x.zip", curated=[curated], initial=[initial])])
    assert (Task(OTHER, "label") in gold.tasks) is learned
    assert [each.what for each in gold.skipped] == ([] if learned else [f"Layer {OTHER}"])


def test_numbers_and_stray_files_are_reported(project, tmp_path):
    files = pair(worked(project))
    files["a.xmi"] = files["a.xmi"].replace('label="ORG"', 'label="ORG" unused="3"')
    before, _, after = files["TypeSystem.xml"].partition("<name>unused</name>")
    files["TypeSystem.xml"] = f"{before}<name>unused</name>{after.replace('cas.String', 'cas.Integer', 1)}"
    gold = read_gold([zipped(files | {"notes.pdf": "%PDF"}, tmp_path / "x.zip")])
    assert [each.what for each in gold.skipped] == ["x.zip/notes.pdf", f"Feature unused of {SPAN}"]


def test_a_document_given_twice_counts_once_as_curated(project, tmp_path):
    paths = [curated_zip([worked(project, label="curated")], tmp_path / "x.zip")]
    gold = read_gold([*paths, document_zip(worked(project), tmp_path / "y.zip")])
    assert (len(gold.documents), labels(gold)) == (1, {"a.txt": "curated"})
    assert [each.what for each in gold.skipped] == ["Another copy of a.txt"]


def nested(depth):
    return zipped({"inner.zip": nested(depth - 1)}) if depth else zipped({})


REFUSED = {
    "no secondary format": (lambda text: project_zip(curated=[text], form=None), "XMI .XML 1.0.' as the secondary"),
    "curated as TSV": (lambda _: zipped({"curation/a.txt/inception-document1.tsv": ""}), "XML 1.0.' as the format"),
    "nothing curated": (lambda text: project_zip(finished=[text]), "finished curation.*'unfinished'"),
    "nothing begun": (lambda text: project_zip(initial=[text]), "Nobody has annotated"),
    "empty ZIP": (lambda _: zipped({}), "no XMI, CAS JSON or brat"),
    "cut short": (lambda text: curated_zip([text])[:-30], "not a complete ZIP"),
    "no type system": (lambda text: zipped({"a.xmi": text.sent()["xmi"]}), "no type system"),
    "broken XMI": (lambda text: zipped(pair(text) | {"a.xmi": "<a"}), "x.zip/a.xmi: The XMI is not well-formed"),
    "DTD": (lambda text: zipped(pair(text) | {"a.xmi": "<!DOCTYPE a []><a/>"}), "DTD"),
    "broken JSON": (lambda _: zipped({"a.json": '{"%TYPES": '}), "no valid CAS JSON"),
    "broken manifest": (lambda _: zipped({"exportedproject.json": "[]"}), "not as INCEpTION writes"),
    "parent folder": (lambda text: zipped(pair(text, "../")), r"'\.\.'"),
    "deep nesting": (lambda _: nested(4), "more than 4 deep"),
    "huge expansion": (lambda _: zipped({"a.zip": zipped({"a.xmi": bytes(3 << 20)})}), "200 times"),
}


@pytest.mark.parametrize(("make", "message"), REFUSED.values(), ids=list(REFUSED))
def test_refusals_name_the_cause(make, message, project, tmp_path, monkeypatch):
    monkeypatch.setattr("service.exports.files.ANY_EXPANSION_BYTES", 1 << 20)
    paths = written(tmp_path, {"x.zip": make(worked(project))})
    for read in (check_export, read_gold):
        with pytest.raises(InputError, match=message):
            read(paths)


def test_documents_without_annotations_are_refused(project, tmp_path):
    with pytest.raises(InputError, match="no annotations to learn from"):
        read_gold([curated_zip([project.add(TEXT)], tmp_path / "x.zip")])


def test_inceptions_own_exports_agree(captured):
    names = ("curated-xmi.zip", "project-xmi.zip", "project-jsoncas.zip", "document-xmi.zip", "document-jsoncas.json")
    first, *others = [read_gold([captured / "inception-41.4" / name]) for name in names]
    assert (len(first.tasks), sum(map(len, first.documents[0].layers.values()))) == (6, 10)
    assert all((other.documents, other.tasks) == (first.documents, first.tasks) for other in others)


@pytest.mark.parametrize("name", ["inception-41.4/project-default.zip", "exports/old-project-without-xmi.zip"])
def test_inceptions_default_export_is_refused(name, captured):
    with pytest.raises(InputError, match="secondary format"):
        check_export([captured / name])
