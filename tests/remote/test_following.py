import threading
import time

import pytest

from recommenders.learning.learned import NoPrior
from service.calls import Call
from service.core import Core
from service.inception.lull import Lull
from service.protocol import PredictRequest
from service.settings import Settings
from tests.double import pairs
from tests.learning.corpus import SPAN, finished, train
from tests.remote.steps import curated, introduce, notify, warnings
from tests.standin import failure, starting
from typesystems.guide import GUIDE_NAME, SAMPLE_NAME

INCREMENTAL = "learn/incremental"
SHOPPING = "We buy flimflam, gewgaw and doodad."


def labelled(hosted, project, word, state="COMPLETE", **settings):
    text = hosted.add(project.add(f"Stocks of {word} rose.", **settings))
    text.annotate(SPAN, word, label="GOODS")
    hosted.save(text, state)
    return text


def start_training(service, project):
    """As the shipped projects' first round does."""
    guide = project.add("A guide.", name=GUIDE_NAME, opened=False)
    guide.annotate(SPAN, "guide", label="GOODS")
    train(service, project, path=INCREMENTAL, documents=[guide])


def suggested_after_a_pause(service, text, path=INCREMENTAL):
    text.ask(service, path, SPAN)
    deadline = time.monotonic() + 120
    while service.client.get("/health").json()["backlog"]:
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return [word for word, _ in pairs(text.ask(service, path, SPAN))]


def test_only_the_users_own_finished_documents_are_fetched_and_only_once(linked, standin, hosted, project):
    labelled(hosted, project, "flimflam")
    labelled(hosted, project, "gewgaw", "IN-PROGRESS")
    labelled(hosted, project, "doodad", user="another")
    start_training(linked, project)
    for _ in range(2):
        assert suggested_after_a_pause(linked, hosted.add(project.add(SHOPPING))) == ["flimflam"]
    downloads = [path for _, path in standin.calls if path.startswith(f"/projects/{project.id}/") and "ns/" in path]
    assert downloads == [f"/projects/{project.id}/documents/0/annotations/annotator"]


def test_a_last_click_that_reached_no_train_call_counts(linked, hosted, project):
    text = hosted.add(project.add("Stocks of flimflam and gewgaw rose."))
    mistake = text.annotate(SPAN, "flimflam", label="GOODS")
    train(linked, project, path=INCREMENTAL)
    text.delete(mistake)
    text.annotate(SPAN, "gewgaw", label="GOODS")
    hosted.save(text, "COMPLETE")
    assert suggested_after_a_pause(linked, hosted.add(project.add(SHOPPING))) == ["gewgaw"]


def test_a_forgotten_document_is_not_fetched_again(linked, hosted, project):
    forgotten = labelled(hosted, project, "flimflam")
    train(linked, project, path=INCREMENTAL)
    linked.client.post("/models/forget", params={"project": project.id, "document": forgotten.name})
    labelled(hosted, project, "gewgaw")
    assert suggested_after_a_pause(linked, hosted.add(project.add(SHOPPING))) == ["gewgaw"]


def test_a_layer_without_train_calls_does_not_learn_from_its_own_output(linked, hosted, project):
    labelled(hosted, project, "flimflam")
    text = hosted.add(project.add(SHOPPING))
    assert suggested_after_a_pause(linked, text) == []
    start_training(linked, project)  # On opening, INCEpTION predicts before it trains.
    assert suggested_after_a_pause(linked, text) == ["flimflam"]


def test_a_deleted_document_is_set_aside_until_it_is_back(linked, hosted, project):
    deleted = labelled(hosted, project, "flimflam", "IN-PROGRESS")
    labelled(hosted, project, "gewgaw")
    train(linked, project, path=INCREMENTAL)
    stored = hosted.documents.pop(deleted.id)
    assert suggested_after_a_pause(linked, hosted.add(project.add(SHOPPING))) == ["gewgaw"]
    hosted.documents[deleted.id] = stored
    assert suggested_after_a_pause(linked, hosted.add(project.add(SHOPPING))) == ["flimflam", "gewgaw"]


def failing(answer):
    return lambda standin, hosted, text: setattr(
        standin, "instead", lambda path: answer if path.endswith("/documents") else None
    )


def with_another_text(standin, hosted, text):
    hosted.documents[text.id].source = text.project.add("Another installation.").cas.to_xmi()


DOUBTFUL = {
    "the listing fails": (failing(failure(500, "Lock on [secret plan.txt]")), "status 500"),
    "INCEpTION is starting": (failing(starting("")), "has started"),
    "another project has the id": (lambda _, hosted, text: setattr(hosted, "title", "other"), "no such project"),
    "another text has the id and name": (with_another_text, "no such project"),
}


@pytest.mark.parametrize(("spoil", "warning"), DOUBTFUL.values(), ids=list(DOUBTFUL))
def test_a_doubtful_listing_sets_nothing_aside_and_is_a_warning(linked, standin, hosted, project, spoil, warning):
    del hosted.documents[labelled(hosted, project, "flimflam").id]
    train(linked, project, path=INCREMENTAL)
    text = hosted.add(project.add(SHOPPING))
    spoil(standin, hosted, text)
    assert suggested_after_a_pause(linked, text) == ["flimflam"]
    [shown] = [each for each in linked.client.get("/health").json()["warnings"] if f"project {project.id} " in each]
    assert warning in shown
    assert "secret" not in shown


def test_a_document_that_cannot_be_exported_holds_up_no_other(linked, standin, hosted, project):
    labelled(hosted, project, "flimflam")
    labelled(hosted, project, "gewgaw")
    start_training(linked, project)
    standin.instead = lambda path: failure(500, "Damaged") if "/0/annotations/" in path else None
    assert suggested_after_a_pause(linked, hosted.add(project.add(SHOPPING))) == ["gewgaw"]
    assert "Damaged" in warnings(linked)


def test_the_sample_does_not_show_whose_listing_it_is(linked, hosted, project):
    del hosted.documents[labelled(hosted, project, "flimflam").id]
    train(linked, project, path=INCREMENTAL)
    assert suggested_after_a_pause(linked, hosted.add(project.add(SHOPPING, name=SAMPLE_NAME))) == ["flimflam"]


def test_curations_that_could_not_be_fetched_are_fetched_once_inception_is_back(linked, standin, hosted, project):
    curated(hosted, project, "flimflam")
    introduce(linked, project)
    standin.instead = starting
    job = finished(linked, notify(linked, project))["job"]
    standin.instead = lambda path: None
    assert suggested_after_a_pause(linked, hosted.add(project.add(SHOPPING))) == ["flimflam"]
    assert job not in warnings(linked)


def test_the_next_two_unopened_documents_are_answered_ahead(standin, hosted, project, tmp_path, monkeypatch):
    names = ["a.txt", "b-open.txt", "c-opened.txt", "d.xmi", "e-opened-by-another.txt", "f.txt"]
    texts = [hosted.add(project.add(f"This is {name}", name=name)) for name in names]
    hosted.save(texts[2], "IN-PROGRESS")
    texts[4].user = "another"
    hosted.save(texts[4], "IN-PROGRESS")
    read = []
    monkeypatch.setattr(NoPrior, "find", lambda _, sentences: [read.append(each.text) or [] for each in sentences])
    core = Core(Settings(data_dir=tmp_path, **standin.settings))
    monkeypatch.setattr(core.readiness, "wait", lambda *_: None)
    core.follower.start()

    def ask(text):
        request = PredictRequest.model_validate(text.predict_request(SPAN))
        core.predictor.predict(Call("learn", "predict"), request, incremental=True)

    with core.follower.lull.broken():
        ask(texts[1])
        time.sleep(0.2)
        assert not [path for _, path in standin.calls if path == f"/projects/{project.id}"]
    while core.health().backlog:
        time.sleep(0.05)
    assert read == [texts[index].text for index in (1, 3, 4)]
    with core.follower.lull.broken():
        ask(texts[3])
        assert len(read) == 3


def test_a_lull_begins_only_when_the_last_call_has_ended():
    lull = Lull()
    waiter = threading.Thread(target=lull.wait)
    with lull.broken():
        with lull.broken():
            waiter.start()
        waiter.join(0.8)
        assert waiter.is_alive()
    waiter.join(30)
    assert not waiter.is_alive()
