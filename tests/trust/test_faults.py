"""Whatever happens to the machine, the last good model keeps serving and the cause is told.

Starting the service takes seconds, so the tests that take `services` share two processes and run in order.
"""

import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import httpx
import numpy as np
import pytest

from recommenders.neural import network
from service.faults import describe_fault
from service.learning.database import Database
from service.learning.jobs import Jobs
from tests.double import pairs
from tests.exports.builders import curated_zip
from tests.learning.corpus import SPAN, finished, new_project, shipments, train
from tests.server import FINNOTATE, environment, free_port, running_service

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs /proc and prlimit")

TOKEN = "t0ken-of-the-test"
UNSEEN = "On day 99 a load of maize reached Lisbon."


def until(condition, seconds=120, pause=0.02):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(pause)
    return result


def children(service):
    files = Path(f"/proc/{service.process.pid}/task").glob("*/children")
    return [int(pid) for file in files for pid in file.read_text().split()]


def ends_cleanly(service):
    started = children(service)
    service.process.terminate()
    status = service.process.wait(30)
    return status == 0 and "Traceback" not in service.log and not any(Path(f"/proc/{pid}").exists() for pid in started)


@contextmanager
def unable_to_write(service):
    import resource

    limits = {pid: resource.prlimit(pid, resource.RLIMIT_FSIZE) for pid in (service.process.pid, *children(service))}
    try:
        for pid, (_, hard) in limits.items():
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (0, hard))
        yield
    finally:
        for pid, limit in limits.items():
            resource.prlimit(pid, resource.RLIMIT_FSIZE, limit)


@pytest.fixture(scope="module")
def services(tmp_path_factory):
    """The second is paused unless a test needs it, so that it is known which one trains."""
    data = tmp_path_factory.mktemp("faults") / "data"
    data.mkdir(mode=0o755)
    settings = {"token": TOKEN, "time_limit": 3, "max_request_mb": 8, "wait": False}
    with running_service(data, **settings) as first, running_service(data, **settings) as second:
        for each in (first, second):
            each.client.base_url = f"{each.url}/k/{TOKEN}"
            each.wait_until_ready()
        second.process.send_signal(signal.SIGSTOP)
        yield first, second
        second.process.send_signal(signal.SIGCONT)


@pytest.fixture(scope="module")
def project(services):
    project = new_project()
    shipments(project, 24, goods_label="OLD", document_id=0)
    assert train(services[0], project)["result"]["models"][0]["serves"]
    return project


def label_of(service, project):
    return project.add(UNSEEN, document_id=99).ask(service, "learn", SPAN)[0].label


def retrain(service, project, label):
    text = shipments(project, 24, goods_label=label, document_id=0)
    return service.post("/learn/train", project.train_request(SPAN, "label", [text]))


def test_trainer_gives_way_to_other_programs(services, project):
    [trainer] = children(services[0])
    assert os.getpriority(os.PRIO_PROCESS, trainer) > os.getpriority(os.PRIO_PROCESS, services[0].process.pid)
    if not (group := Path(f"/proc/{trainer}/autogroup")).exists():
        pytest.skip("this kernel does not group processes by session")
    assert group.read_text().split()[-2:] == ["nice", "10"]


def test_predictions_go_on_when_nothing_can_be_written(services, project):
    service, export = services[0], curated_zip([shipments(new_project(), 2)])
    with unable_to_write(service):
        assert pairs(new_project().add("Inflation rose.").ask(service, "toi", SPAN)) == [("Inflation", "macro")]
        edited = shipments(project, 24, goods_label="EDITED", document_id=0)
        edited.ask(service, "learn/incremental", SPAN)
        refused = retrain(service, project, "LOST")
        assert (refused.status_code, "has room" in refused.text) == (503, True)
        for content in (export, export + bytes(2**21)):  # A large one is spooled to the disk on its way in.
            refused = service.client.post("/train", files={"file": content}, data={"project": "1"})
            assert refused.status_code == 503, refused.text
        assert label_of(service, project) == "OLD"
        assert "has room" in service.client.get("/health").json()["warnings"][0]
    new_project().add("Inflation rose.").ask(service, "toi", SPAN)
    assert service.client.get("/health").json()["warnings"] == []


def test_client_that_hangs_up_and_sends_again(services):
    service, project = services[0], new_project()
    project.add("Flimsel rose.").annotate(SPAN, "Flimsel", label="GOODS")
    body = json.dumps(project.train_request(SPAN, "label")).encode()
    head = f"POST /k/{TOKEN}/learn/train HTTP/1.1\r\nHost: localhost\r\nContent-Length: {len(body)}\r\n\r\n"
    for sent in (body[:100], body):
        with socket.create_connection(("127.0.0.1", httpx.URL(service.url).port)) as connection:
            connection.sendall(head.encode() + sent)
    assert train(service, project) == train(service, project)
    assert [each["documents"] for each in service.client.get("/models").json() if each["project"] == project.id] == [1]
    assert "ERROR" not in service.log


def test_upload_of_unknown_length_stops_at_the_limit(services):
    opening = b'--x\r\nContent-Disposition: form-data; name="file"; filename="a.zip"\r\n\r\n'
    response = services[0].client.post(
        "/train",
        content=iter([opening, *[bytes(2**20)] * 9]),
        headers={"Content-Type": "multipart/form-data; boundary=x"},
    )
    assert (response.status_code, "FINNOTATE_MAX_REQUEST_MB" in response.text) == (413, True)


def test_token_and_text_reach_no_log_or_figure(services, project):
    service = services[0]
    request = project.add(UNSEEN).predict_request(SPAN)
    for path in ("/predict", f"/k/{TOKEN}/learn/predict", "/learn/predict", "/nope/predict"):
        service.post(path, request)
        service.post(path, json.dumps(request).replace("Lisbon", "Lisbon<"))
    service.client.post("/train", files={"file": ("a.xmi", UNSEEN)}, data={"project": "1"})
    told = service.log + "".join(service.client.get(path).text for path in ("/metrics", "/calls", "/health"))
    assert "not well-formed" in told
    assert [secret for secret in (TOKEN, "maize", "Lisbon", "load of") if secret in told] == []


def test_other_users_can_read_nothing(services, project):
    paths = list(services[0].data_dir.rglob("*"))
    assert any(path.suffix == ".safetensors" for path in paths)
    assert [path.name for path in paths if path.stat().st_mode & 0o077] == []


def test_second_process_takes_over_from_one_killed_while_saving(services, project):
    first, second = services
    models, doomed = first.data_dir / "models", [*children(first), first.process.pid]
    before = set(models.iterdir())
    accepted = retrain(first, project, "NEW")
    until(lambda: set(models.iterdir()) - before, pause=0)
    for pid in doomed:
        os.kill(pid, signal.SIGKILL)
    (first.data_dir / "arriving-left").mkdir()
    second.process.send_signal(signal.SIGCONT)
    assert label_of(second, project) in ("OLD", "NEW")
    assert finished(second, accepted)["state"] == "done"
    assert label_of(second, project) == "NEW"
    until(lambda: len(list(models.iterdir())) == 2)
    assert second.client.get("/health").json()["warnings"] == []


def test_sigterm_while_training_and_reading_ahead(services, project):
    service = services[1]
    long = project.add(" ".join(f"On day {n}, Siemens hired staff in Paris." for n in range(4000)), tokens=[])
    assert "Read " in service.post("/ner/predict", long.predict_request(SPAN)).text
    job = retrain(service, project, "LAST").json()["job"]
    until(lambda: service.client.get(f"/jobs/{job}").json()["state"] == "running")
    assert ends_cleanly(service), service.log
    assert Database(service.data_dir).value("SELECT attempts FROM jobs WHERE id = ?", job) == 0
    assert [each.id for each in Jobs(Database(service.data_dir)).unfinished()] == [job]


def test_damaged_database_and_failed_download_stop_only_what_needs_them(tmp_path):
    data, garbage = tmp_path / "data", b"no database" * 1000
    (data / "arriving-left").mkdir(parents=True)
    (data / "finnotate.sqlite").write_bytes(garbage)
    hub = {"HF_ENDPOINT": f"http://127.0.0.1:{free_port()}", "ner_model": "nobody/missing"}
    with running_service(data, **hub) as service:
        document = new_project().add("Inflation rose.")
        assert pairs(document.ask(service, "toi", SPAN)) == [("Inflation", "macro")]
        assert "may be missing" in service.client.get("/calls").json()[0]["notes"][0]
        assert service.post("/toi/predict", {**document.predict_request(SPAN), "tagsets": []}).status_code == 503
        names = service.post("/ner/predict", document.predict_request(SPAN))
        assert (names.status_code, "could not be downloaded" in names.text) == (503, True)
        health = service.client.get("/health")
        assert (health.status_code, "backup" in health.text, "downloaded" in health.text) == (503, True, True)
    assert (data / "finnotate.sqlite").read_bytes() == garbage
    assert not (data / "arriving-left").exists()


def test_sigterm_while_loading(tmp_path):
    def answers():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", httpx.URL(service.url).port)) == 0 and "Uvicorn" in service.log

    with running_service(tmp_path / "data", wait=False) as service:
        until(answers)
        assert ends_cleanly(service), service.log


def test_port_that_is_taken(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        command = [*FINNOTATE, "serve", "--port", str(port)]
        result = subprocess.run(command, env=environment(tmp_path), capture_output=True, text=True, check=False)
    sentence = f"Cannot listen on 127.0.0.1:{port} (Address already in use); choose another --port or --host."
    assert (result.returncode, result.stderr) == (1, f"Error: {sentence}\n")


def test_cached_model_with_wrong_bytes_is_made_again(toolkit, tmp_path, monkeypatch):
    options, words = toolkit.options, [["Oil", "fell"]]
    [expected] = toolkit.network(options.encoder, "states").run(words)
    monkeypatch.setattr(
        network, "_prepare", lambda *given: shutil.copytree(options.cache_dir / "models" / given[-1].name, given[-1])
    )
    own = options.model_copy(update={"cache_dir": tmp_path})
    network.Network(options.encoder, "states", own)
    [file] = tmp_path.glob("models/*/model.json")
    file = next(file.parent.glob("*.onnx"), file)  # A GPU needs no ONNX file.
    whole = file.read_bytes()
    file.write_bytes(whole[: len(whole) // 2] + b"oops" + whole[len(whole) // 2 + 4 :])
    assert np.array_equal(network.Network(options.encoder, "states", own).run(words)[0], expected)
    assert file.read_bytes() == whole


def test_unforeseen_fault_tells_its_cause_and_no_text(caplog):
    assert "(ValueError)" in describe_fault("Training", ValueError("Secret revenue"))
    assert "No space left" in describe_fault("Training", RuntimeError("Secret: I/O error (os error 28)"))
    assert "Secret" not in caplog.text
