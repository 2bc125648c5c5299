import json
import subprocess
import time

import pytest

from tests.double import pairs
from tests.exports.builders import curated_zip, project_zip
from tests.learning.corpus import ARC, SPAN, finished, new_project, shipments, train
from tests.server import FINNOTATE, environment, running_service

UNSEEN = "On day 99 a load of maize reached Lisbon."


def upload(service, export, project):
    return service.client.post("/train", files={"file": ("export.zip", export)}, data={"project": str(project)})


def test_job_survives_kill_and_its_models_serve_the_whole_project(tmp_path):
    project, data = new_project(), tmp_path / "data"
    export = curated_zip([shipments(project, 6, seed=seed) for seed in range(6)])
    with running_service(data) as service:
        accepted = upload(service, export, project.id)
        while service.client.get(f"/jobs/{accepted.json()['job']}").json()["state"] == "queued":
            time.sleep(0.1)
        service.process.kill()
    with running_service(data) as service:
        result = finished(service, accepted)["result"]
        assert len(result["documents"]) == 6
        assert [model["serves"] for model in result["models"]] == [True] * 5, result
        text = project.add(UNSEEN, user="anyone")
        for shown in text.ask(service, "toi", SPAN):  # It serves whichever recommender is asked.
            text.accept(shown)
        assert pairs(text.ask(service, "learn", ARC)) == [("maize", "to")]
        assert new_project().add(UNSEEN).ask(service, "learn", SPAN) == []

        own = shipments(project, 24, seed=9, goods_label="CARGO", user="odd")
        assert train(service, project, documents=[own])["result"]["models"][0]["serves"]
        assert pairs(project.add(UNSEEN, user="odd").ask(service, "learn", SPAN))[0] == ("maize", "CARGO")
        assert pairs(project.add(UNSEEN, user="anyone").ask(service, "learn", SPAN))[0] == ("maize", "GOODS")

        service.client.post("/models/forget", params={"project": project.id})
        assert service.client.get("/models").json() == []
    assert not list(data.glob("uploads/*"))


def test_command_beside_a_running_service_feeds_memory_of_all_projects(service, tmp_path):
    text = new_project().add("Stocks of flimflam rose.")
    text.annotate(SPAN, "flimflam", label="GOODS")

    def run(*arguments):
        command = [*FINNOTATE, *map(str, arguments)]
        return subprocess.run(
            command, env=environment(service.data_dir), capture_output=True, text=True, check=True
        ).stdout

    assert "too few" in run("train", curated_zip([text], tmp_path / "curated.zip"), "--project", "all")
    later = new_project().add("We buy flimflam.")
    assert pairs(later.ask(service, "learn", SPAN)) == [("flimflam", "GOODS")]
    [model] = [each for each in json.loads(run("models", "--json")) if each["project"] == "all"]
    run("models", "delete", model["id"])
    assert later.ask(service, "learn", SPAN) == []


def curated():
    return [shipments(new_project(), 1)]


REFUSED = {
    "no secondary format": (lambda: project_zip(curated=curated(), form=None), 1, "XMI"),
    "unfinished curation": (lambda: project_zip(curating=curated()), 1, "finished curation"),
    "no ZIP": (lambda: b"hello", 1, "export.zip"),
    "a project's name": (lambda: curated_zip(curated()), "opinions", "number"),
}


@pytest.mark.parametrize(("export", "project", "cause"), REFUSED.values(), ids=REFUSED)
def test_refused_with_the_cause(service, export, project, cause):
    response = upload(service, export(), project)
    assert (response.status_code, cause in response.text) == (400, True), response.text


@pytest.mark.parametrize(
    ("file", "status"),
    [
        *((name, 202) for name in ("curated-xmi.zip", "project-xmi.zip", "project-jsoncas.zip", "document-xmi.zip")),
        ("document-jsoncas.json", 202),
        ("project-default.zip", 400),
        ("ready-project.zip", 400),
    ],
)
def test_exports_that_inception_wrote(service, captured, file, status):
    content = (captured / "inception-41.4" / file).read_bytes()
    response = service.client.post("/train", files={"file": (file, content)}, data={"project": "77"})
    assert response.status_code == status, response.text
    if status == 202:
        assert "webanno.custom.Opinion" in {model["layer"] for model in finished(service, response)["result"]["models"]}
