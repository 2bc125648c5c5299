"""Which documents count, seen through phrase memory, which needs no model."""

import pytest

from tests.double import pairs
from tests.learning.corpus import SPAN, new_project, train
from tests.server import running_service
from typesystems.dkpro import NAMED_ENTITY
from typesystems.guide import GUIDE_NAME

LATER = "We sold more zorblat today."
KNOWN = [("zorblat", "GOODS")]
INCREMENTAL = "learn/incremental"


def taught(project, word="zorblat", label="GOODS", **document):
    text = project.add(f"📈 Stocks of {word} rose.", **document)
    text.annotate(SPAN, word, label=label)
    return text


def recalled(service, project, text=LATER, **document):
    return pairs(project.add(text, **document).ask(service, INCREMENTAL, SPAN))


def test_request_teaches_itself(service):
    text = new_project().add("Zorblat is scarce. We want zorblat and more\r\nzorblat.")
    text.annotate(SPAN, "Zorblat", label="GOODS")
    assert pairs(text.ask(service, "learn", SPAN)) == KNOWN * 2


def test_works_on_the_very_next_predict(service):
    project = new_project()
    taught(project)
    assert service.post("/learn/train", project.train_request(SPAN, "label")).status_code == 202
    assert recalled(service, project) == KNOWN


def test_memory_corrects_the_prior(service, project):
    first = project.add("We like Siemens's trains.")
    first.annotate(NAMED_ENTITY, "Siemens's", value="MISC")
    train(service, project, NAMED_ENTITY, "value", path="ner")
    shown = project.add("Shares of Siemens fell in Paris.").ask(service, "ner", NAMED_ENTITY, "value")
    assert pairs(shown) == [("Siemens", "MISC"), ("Paris", "LOC")]


NOT_RECALLED = {
    "two labels": lambda project: (taught(project), taught(project, label="PORT")),
    "polarity": lambda project: taught(project, label="positive"),
    "a name in lower case": lambda project: taught(project, "Zorblat"),
    "an unopened document": lambda project: setattr(taught(project)._metadata, "lastChangedOnDisk", -2),
    "the guide": lambda project: taught(project, name=GUIDE_NAME),
    "another user": lambda project: taught(project, user="other"),
}


@pytest.mark.parametrize("arrange", NOT_RECALLED.values(), ids=NOT_RECALLED)
def test_not_recalled(service, arrange):
    project = new_project()
    arrange(project)
    train(service, project)
    assert recalled(service, project) == []


def test_projects_and_features_do_not_mix(service):
    project = new_project(project_id=0, name="first")
    taught(project)
    train(service, project)
    assert recalled(service, new_project(name="first")) == []
    assert recalled(service, new_project(project_id=0, name="reinstalled")) == []
    assert project.add(LATER).ask(service, "learn", SPAN, "direction") == []
    assert recalled(service, project) == KNOWN


@pytest.mark.parametrize(("path", "expected"), [("learn", []), (INCREMENTAL, KNOWN)])
def test_only_the_plain_url_removes_documents(service, path, expected):
    project = new_project()
    first, second = taught(project), taught(project, "quux")
    train(service, project, path=path, documents=[first, second])
    train(service, project, path=path, documents=[second])
    assert recalled(service, project) == expected


def test_call_with_nothing_to_learn_changes_nothing(service):
    project = new_project()
    train(service, project, documents=[taught(project)])
    train(service, project, documents=[taught(project, "quux", name=GUIDE_NAME)])
    assert recalled(service, project) == KNOWN


def test_same_id_with_another_text_is_another_document(service):
    project = new_project()
    for word in ("zorblat", "quux"):
        train(service, project, path=INCREMENTAL, documents=[taught(project, word, document_id=7)])
    assert recalled(service, project) == KNOWN


def test_deleting_the_last_annotation_counts_and_a_late_call_does_not_undo_it(service):
    project = new_project()
    text = taught(project)
    early = project.train_request(SPAN, "label")
    train(service, project, path=INCREMENTAL)
    text.delete(text.cas.select(SPAN)[0])
    assert text.ask(service, INCREMENTAL, SPAN) == []
    assert service.post(f"/{INCREMENTAL}/train", early).status_code == 202
    assert recalled(service, project) == []


def test_no_new_job_unless_the_layer_changed(service):
    project = new_project()
    text = taught(project)
    first = train(service, project)["job"]
    text.annotate("custom.Mood", text.sentences[0], label=["calm"])
    assert train(service, project)["job"] == first
    text.annotate(SPAN, "Stocks", label="GOODS")
    assert train(service, project)["job"] != first


@pytest.mark.parametrize("only", [{}, {"user": "../a b"}, {"document": "secret.txt"}])
def test_forgetting(service, only):
    project = new_project()
    taught(project, name="secret.txt", user="../a b")
    train(service, project)
    assert recalled(service, project, user="../a b") == KNOWN
    response = service.client.post("/models/forget", params={"project": project.id, **only})
    assert response.json() == {"documents": 1, "models": 1}
    assert recalled(service, project, user="../a b") == []


def test_outlives_kill_and_can_be_pooled(tmp_path):
    project = new_project()
    taught(project, user="first")
    with running_service(tmp_path / "data") as service:
        train(service, project, path=INCREMENTAL)
        service.process.kill()
    with running_service(tmp_path / "data", pool_annotators=True) as service:
        assert recalled(service, project, user="second") == KNOWN
