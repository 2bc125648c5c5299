"""`finnotate evaluate`, and `annotate` with a project's models."""

import json

import pytest

from recommenders.errors import InputError, NotFoundError
from recommenders.evaluation.wording import as_text
from recommenders.learning.course import Course
from recommenders.learning.encoder import Encoders
from recommenders.learning.learned import NoPrior
from recommenders.learning.live import train_live
from service.batch import workers
from service.batch.fingerprint import fingerprint
from service.cli.annotate import Format, annotate
from service.cli.evaluate import evaluate
from service.exports.gold import read_gold
from service.learning import files
from service.learning.curated import Choice
from service.learning.scopes import PROJECT, Scope
from service.learning.store import Store
from service.settings import Settings
from tests.batch.desk import SLOW
from tests.double import Project, layers_of
from tests.exports.builders import curated_zip
from tests.learning.corpus import GOODS
from typesystems.opinion import SCHEME

[TERMS] = [wire for wire in SCHEME.wiring if wire.recommender == "toi"]
TRAINED = 4242
UNSEEN = "On day 99 a load of gravel came in."


def export(path, days):
    """A document a day. The untrained recommender knows inflation, and no load for a term."""
    project = Project(layers_of(SCHEME))
    for day in days:
        goods = [f"{each}ine" for each in GOODS[day % 3 :: 3]]
        text = project.add(
            " ".join(f"On day {day} a load of {each} came in." for each in goods) + " So inflation rose."
        )
        text.annotate(TERMS.layer.name, "inflation", label="macro")
        for each in goods:
            text.annotate(TERMS.layer.name, each, label="market")
    return curated_zip(project.documents, path)


@pytest.fixture(scope="module")
def publish(toolkit, tmp_path_factory):
    """Puts a quick model, trained on days 0 to 5, where a project's curated one would be."""
    gold = read_gold([export(tmp_path_factory.mktemp("gold") / "gold.zip", range(6))])
    [task], encoder = gold.tasks, toolkit.options.encoder
    outcome = train_live(gold.documents, Course(task, NoPrior(toolkit)), encoder, Encoders(toolkit), finished=True)
    manifest = files.Manifest(blueprint=outcome.model.blueprint, prior="learn", encoder=encoder, seen=outcome.seen)

    def into(data_dir):
        store = Store(Settings(data_dir=data_dir))
        model = store.models.id_of(Scope(store.scopes.topic(store.scopes.project(TRAINED), task).key, PROJECT))
        with store.jobs.turn():
            files.write_version(folder := store.models.new_folder(), manifest, outcome.model.head, None)
            store.models.publish(model, folder, None, None, {"used": outcome.used, "scores": outcome.verdict.scores})
        return store

    return into


@pytest.fixture
def data(tmp_path, monkeypatch, toolkit):
    """The commands' data folder, which does not exist yet."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("FINNOTATE_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setattr(toolkit, "options", toolkit.options.model_copy(update={"data_dir": tmp_path / "data"}))
    monkeypatch.setattr("recommenders.toolkit.Toolkit", lambda _: toolkit)
    return tmp_path / "data"


def strict(comparison):
    [result] = comparison["results"]
    return {name: (own["strict"]["right"], own["strict"]["annotations"]) for name, own in result["scores"].items()}


def test_a_quick_model_beside_the_untrained_one_with_a_curve(data, tmp_path, capsys):
    evaluate([export(tmp_path / "gold.zip", range(10))], curve=True, as_json=True)
    report = json.loads(capsys.readouterr().out)
    assert strict(report["all"]) == {"untrained": (10, 50)}
    assert strict(report["trained"]) == {"untrained": (2, 10), "quick": (10, 10)}
    assert as_text(report).splitlines()[-1].split()[-5:] == ["33.3", "33.3", "33.3", "33.3", "100.0"]
    curve = [(point["training_documents"], point["models"][0]["serves"]) for point in report["trained"]["curve"]]
    assert curve == [(1, False), (2, False), (4, False), (8, True)]
    assert not data.exists()


def test_too_few_documents_to_train(data, tmp_path, capsys):
    gold = export(tmp_path / "gold.zip", range(2))
    evaluate([gold])
    lines = [" ".join(line.split()) for line in capsys.readouterr().out.splitlines()]
    assert f"All labels 10 {' '.join(['100.0 20.0 33.3'] * 3)}" in lines
    assert f"market 8 {' '.join(['- 0.0 0.0'] * 3)}" in lines
    assert lines[-1].startswith("No model was trained.") and "only 2" in lines[-1]
    with pytest.raises(InputError, match="5 different documents"):
        evaluate([gold], curve=True)
    with pytest.raises(InputError, match="trains none"):
        evaluate([gold], project="1", fine_tune=True)


def test_a_projects_models_with_what_they_were_trained_on(data, tmp_path, capsys, publish):
    publish(data)
    evaluate([export(tmp_path / "new.zip", [20])], project=str(TRAINED), as_json=True)
    report = json.loads(capsys.readouterr().out)
    assert strict(report["all"]) == {"untrained": (1, 5), "project": (5, 5)}
    assert (report["models"][0]["trained_on"], report["models"][0]["sentences"]) == (1, 5)  # So inflation rose.


def annotated(tmp_path, **options):
    (tmp_path / "a.txt").write_text(UNSEEN)
    annotate([tmp_path / "a.txt"], tmp_path / "out", format=Format.JSONL, without=SLOW, **options)
    return terms(json.loads((tmp_path / "out" / "a.jsonl").read_text()))


def terms(record):
    return [(span["text"], span["label"]) for span in record["spans"] if TERMS.layer.name.endswith(span["layer"])]


def test_annotate_with_a_projects_models_reuses_no_untrained_run(data, tmp_path, publish):
    publish(data)
    assert annotated(tmp_path) == []
    assert annotated(tmp_path, project=str(TRAINED)) == [("gravel", "market")]
    with pytest.raises(NotFoundError, match="No curated model of project 4242"):
        annotate([tmp_path / "a.txt"], tmp_path / "out", scheme="events", project=str(TRAINED))


@pytest.mark.parametrize("project", ["7", "all"])
def test_an_unknown_project_is_an_error_and_creates_nothing(data, tmp_path, project):
    with pytest.raises(NotFoundError, match="Nothing has been trained"):
        annotated(tmp_path, project=project)
    with pytest.raises(NotFoundError, match="Nothing has been trained"):
        evaluate([export(tmp_path / "gold.zip", [0])], project=project)
    assert not data.exists() and not (tmp_path / "out").exists()


def test_a_worker_needs_the_versions_that_the_run_began_with(data, publish):
    [version] = publish(data).models.usable(Scope(1, PROJECT))
    setup, choice = fingerprint(Settings()), Choice(TRAINED, (TERMS,))
    assert workers._catalog(setup, (choice, (version.folder.name,))).get("toi", "label").labels == ("macro", "market")
    for other in ((choice, ("older",)), (Choice(7, (TERMS,)), ())):
        with pytest.raises(InputError, match="copy of the data folder"):
            workers._catalog(setup, other)


def test_annotate_over_http(service, publish):
    store = publish(service.data_dir)

    def ask(**params):
        return service.client.post("/annotate", params=params, content=UNSEEN)

    assert terms(ask(project=TRAINED).json()) == [("gravel", "market")]
    assert terms(ask().json()) == []
    assert (ask(project=TRAINED + 1).status_code, ask(project="mine").status_code) == (404, 400)
    assert store.scopes.find(TRAINED + 1) is None
