import pytest
from fastapi.responses import RedirectResponse

from service.learning.store import Store
from service.settings import Settings
from tests.double import pairs
from tests.learning.corpus import MOOD, SPAN, finished
from tests.remote.steps import curated, introduce, notify, warnings
from tests.standin import starting
from typesystems.guide import GUIDE_NAME


def test_a_burst_is_one_job_that_learns_only_from_finished_curation(linked, hosted, project):
    imported = project.add("Stocks of flimflam rose.")
    imported.annotate(MOOD, imported.sentences[0], label=["calm"])
    hosted.add(imported).annotate(SPAN, "flimflam", label="GOODS")
    hosted.curate(imported)
    curated(hosted, project, "gewgaw", "CURATION-IN-PROGRESS")
    curated(hosted, project, "doodad", name=GUIDE_NAME)
    introduce(linked, project)

    with Store(Settings(data_dir=linked.data_dir)).jobs.turn():  # As if another job were running.
        replies = [notify(linked, project) for _ in range(3)]
    assert len({reply.json()["job"] for reply in replies}) == 1
    result = finished(linked, replies[0])["result"]
    assert result["documents"] == [imported.name]
    assert [(model["layer"], model["feature"]) for model in result["models"]] == [(SPAN, "label")]
    later = project.add("We buy flimflam, gewgaw and doodad.", user="anyone")
    assert pairs(later.ask(linked, "learn", SPAN)) == [("flimflam", "GOODS")]


IGNORED = {
    "another state": ({"documentState": "ANNOTATION-COMPLETE"}, "Only a finished curation"),
    "another topic": ({"topic": "PROJECT_STATE", "documentState": None}, "Only a finished curation"),
    "the guide": ({"documentName": GUIDE_NAME}, "guide"),
    "a project that never called": ({"projectId": 2**40}, "No project"),
    "a new project with an old id": ({"projectName": "reinstalled"}, "No project"),
}


@pytest.mark.parametrize(("changes", "reason"), IGNORED.values(), ids=list(IGNORED))
def test_other_events_are_ignored_with_a_reason(linked, project, changes, reason):
    introduce(linked, project)
    reply = notify(linked, project, **changes)
    assert reply.status_code == 200
    assert reason in reply.json()["ignored"]


def test_without_an_address_it_says_so_and_takes_none_from_the_event(service, standin, project):
    introduce(service, project)
    assert "FINNOTATE_INCEPTION_URL" in notify(service, project, url=standin.url).json()["ignored"]


def test_a_malformed_event_is_refused(linked, project):
    reply = notify(linked, project, projectId="seven")
    assert (reply.status_code, "projectId" in reply.text) == (400, True)


def test_curation_that_changed_nothing_is_no_failure(linked, hosted, project):
    text = project.add("Stocks of flimflam rose.")
    text.annotate(SPAN, "flimflam", label="GOODS")
    hosted.curate(hosted.add(text))
    introduce(linked, project)
    assert "as it was imported" in finished(linked, notify(linked, project))["result"]["reason"]


FAILURES = {
    "INCEpTION is starting": (starting, "has started"),
    "it restarts before the export": (lambda path: starting(path) if "export" in path else None, "has started"),
    "a redirect": (lambda path: None if path == "/moved" else RedirectResponse("/moved"), "not at that URL"),
}


@pytest.mark.parametrize(("instead", "cause"), FAILURES.values(), ids=list(FAILURES))
def test_a_failure_is_a_warning_until_a_job_succeeds(linked, standin, hosted, project, instead, cause):
    curated(hosted, project, "flimflam")
    introduce(linked, project)
    standin.instead = instead
    job = finished(linked, notify(linked, project))
    assert cause in job["cause"]
    assert job["job"] in warnings(linked)
    assert ("GET", "/moved") not in standin.calls

    standin.instead = lambda path: None
    assert finished(linked, notify(linked, project))["state"] == "done"
    assert job["job"] not in warnings(linked)


def test_another_project_under_the_same_id_is_not_learned_from(linked, hosted, project):
    curated(hosted, project, "flimflam")
    introduce(linked, project)
    hosted.title = "someone else's"
    assert "another name" in finished(linked, notify(linked, project))["cause"]
