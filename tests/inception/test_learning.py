import random
import time

import httpx
import pytest

from recommenders.document import Annotation, Document
from service.cas.writer import with_segmentation, write_xmi
from typesystems.opinion import SCHEME, TERM
from typesystems.uima import type_system

pytestmark = pytest.mark.inception

# Made up, so that no lexicon has them.
GOODS = "flimflam gewgaw doodad thingum whatsit dingus gizmo frippery".split()
PORTS = "Oslo Lima Dakar Perth Genoa Busan".split()


def shipments(seed, toolkit):
    """Eight sentences as XMI: bare, and with the goods labelled."""
    chance, text, terms = random.Random(seed), "", []
    for day in range(8):
        text += f"On day {seed}{day} a load of "
        goods = chance.choice(GOODS)
        terms.append(Annotation(len(text), len(text) + len(goods), {"label": ("other-term",)}))
        text += f"{goods} {chance.choice(['left', 'reached'])} {chance.choice(PORTS)}.\n"
    documents = (Document(text=text), Document(text=text, layers={TERM.name: terms}))
    return [write_xmi(with_segmentation(each, toolkit.analyzer), type_system(SCHEME)) for each in documents]


def when_idle(service):
    deadline = time.monotonic() + 900
    while (health := service.client.get("/health").json())["backlog"]:
        assert time.monotonic() < deadline
        time.sleep(0.5)
    return health


def test_a_word_from_a_finished_document_is_suggested_in_the_next_until_that_is_deleted(
    new_project, editor, service, account
):
    workspace = new_project(SCHEME)
    first = workspace.upload("a.txt", "Traders bought flimflam on Monday.")
    second, third = (workspace.upload(name, "📉 Nobody wanted flimflam\x0c today.\r\n") for name in ("b.txt", "c.txt"))
    editor.open(workspace.project, first)
    assert "flimflam" not in dict(editor.suggestions())
    editor.annotate(TERM, "flimflam", "other-term")
    editor.finish()
    assert [work.state for work in workspace.client.work(workspace.project.id, first.id)] == ["COMPLETE"]

    editor.open(workspace.project, second)
    editor.refresh()
    assert ("flimflam", "other-term") in editor.suggestions()
    assert not [each for each in when_idle(service)["warnings"] if f"roject {workspace.project.id} " in each]

    url, *credentials = account
    path = f"{url}/api/aero/v1/projects/{workspace.project.id}/documents/{first.id}"
    httpx.delete(path, auth=tuple(credentials)).raise_for_status()
    editor.open(workspace.project, third)
    when_idle(service)
    editor.accept("Nobody", "negation")
    editor.refresh()
    assert "flimflam" not in dict(editor.suggestions())
    assert editor.errors == []


def test_a_finished_document_that_no_train_call_brought_is_fetched(new_project, editor, service, account, toolkit):
    workspace = new_project(SCHEME)
    (bare, labelled), (url, *credentials) = shipments(1, toolkit), account

    def upload(path, xmi, **fields):
        address = f"{url}/api/aero/v1/projects/{workspace.project.id}/{path}"
        files, data = {"content": ("content.xmi", xmi)}, {"format": "xmi", **fields}
        return httpx.post(address, auth=tuple(credentials), files=files, data=data).raise_for_status().json()["body"]

    missed = upload("documents", bare, name="missed.xmi", state="ANNOTATION-COMPLETE")
    upload(f"documents/{missed['id']}/annotations/{workspace.user}", labelled, state="COMPLETE")
    goods = next(word for word in GOODS if word.encode() in bare)

    editor.open(workspace.project, workspace.upload("next.txt", f"Nobody wanted {goods} today."))
    when_idle(service)
    editor.accept("Nobody", "negation")
    editor.refresh()
    assert (goods, "other-term") in editor.suggestions()
    assert editor.errors == []


def test_finishing_a_curation_trains_a_model(new_project, editor, service, toolkit):
    workspace = new_project(SCHEME)
    client, project = workspace.client, workspace.project
    unseen = workspace.upload("unseen.txt", "On day 99 a load of knickknack reached Lisbon.")
    editor.open(project, unseen)
    assert "knickknack" not in dict(editor.suggestions())
    for seed in range(1, 7):
        bare, labelled = shipments(seed, toolkit)
        last = client.upload_document(project.id, f"loads-{seed}.xmi", bare, format="xmi")
        client.upload_curation(
            project.id, last.id, labelled, "CURATION-COMPLETE" if seed < 6 else "CURATION-IN-PROGRESS"
        )
    before = service.client.get("/jobs").json()

    editor.finish_curation(project, last)
    assert workspace.document(last.name).state == "CURATION-COMPLETE"
    when_idle(service)
    jobs = [job for job in service.client.get("/jobs").json() if job not in before]
    assert [(job["kind"], job["state"]) for job in jobs] == [("webhook", "done")], "Is INCEpTION's webhook set?"
    result = jobs[0]["result"]
    assert len(result["documents"]) == 6
    assert [(model["layer"], model["serves"]) for model in result["models"]] == [(TERM.name, True)], result

    # Only a model can suggest a word that nobody has labelled.
    editor.open(project, workspace.upload("later.txt", "On day 98 a load of knickknack reached Lisbon."))
    editor.refresh()
    assert ("knickknack", "other-term") in editor.suggestions()
    assert editor.errors == []
