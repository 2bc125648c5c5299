import httpx
import pytest

from typesystems.guide import GUIDE_NAME, SAMPLE_NAME

pytestmark = pytest.mark.inception


def test_the_project_is_ready_and_a_second_run_changes_nothing(connected, connect, client, editor):
    before = client.projects(), client.documents(connected.project.id)
    assert "is wired" in connect()
    assert (client.projects(), client.documents(connected.project.id)) == before

    editor.open(connected.project, connected.document(SAMPLE_NAME))
    rounds = editor.rounds
    editor.accept("Federal Reserve", "ORG")
    assert editor.rounds > rounds, "The click started no round, as on a fresh INCEpTION without the spacer."
    assert editor.errors == []


def test_a_guide_that_was_reset_or_deleted_is_repaired(connected, connect, client, account, editor):
    project, guide = connected.project, connected.document(GUIDE_NAME)
    url, user, password = account
    path = f"{url}/api/aero/v1/projects/{project.id}/documents/{guide.id}"
    httpx.delete(f"{path}/curation", auth=(user, password)).raise_for_status()
    editor.open(project, guide)
    editor.finish()
    assert [work.state for work in client.work(project.id, guide.id)] == ["COMPLETE"]

    assert "Repaired" in connect()
    assert connected.document(GUIDE_NAME).state == "CURATION-IN-PROGRESS"
    assert [work.state for work in client.work(project.id, guide.id) if work.user == user] == ["NEW"]

    editor.page.goto("about:blank")
    httpx.delete(path, auth=(user, password)).raise_for_status()
    assert "Repaired" in connect()
    editor.open(project, connected.document(GUIDE_NAME))
    assert (editor.read_only, bool(editor.annotations()), editor.errors) == (True, True, [])
