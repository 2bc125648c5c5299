import json
import subprocess
import zipfile
from pathlib import Path

import pytest
from cassis import load_cas_from_xmi

from recommenders.errors import InputError
from service.batch.as_xmi import batch_types
from service.cli.project import project
from tests.batch.desk import covered
from tests.server import FINNOTATE, environment
from typesystems.dkpro import TOKEN
from typesystems.guide import GUIDE_NAME
from typesystems.opinion import SCHEME
from typesystems.schemes import SCHEMES

TEXT = "📉 In Germany, inflation didn't fall.\r\nOPEC cut output."
FILLED = {"ner", "toi", "appraisal", "negation"}


def test_a_bad_file_ends_the_command_with_status_1(desk):
    desk.put("in/a.txt", b"\xff")
    command = [*FINNOTATE, "annotate", "in", "-o", "out"]
    result = subprocess.run(command, env=environment(desk.folder / "data"), capture_output=True, text=True)
    assert result.returncode == 1
    assert result.stderr.startswith("Error: in/a.txt is not UTF-8")


@pytest.mark.parametrize("pre_annotate", [False, True])
def test_a_project_holds_the_documents_in_place_of_the_sample(desk, monkeypatch, pre_annotate):
    monkeypatch.setenv("FINNOTATE_DATA_DIR", str(desk.folder / "data"))
    monkeypatch.setattr("recommenders.toolkit.Toolkit", lambda _: desk.catalog.toolkit)
    desk.put("in/finnotate-guide.txt", TEXT)
    desk.put("in/bad.txt", b"\xff")
    with pytest.raises(InputError, match="Left out 1 bad input"):
        project("opinion", Path("p.zip"), documents=[Path("in")], pre_annotate=pre_annotate)

    with zipfile.ZipFile("p.zip") as archive:
        settings = json.loads(archive.read("exportedproject.json"))
        cas = load_cas_from_xmi(archive.read("source/finnotate-guide-2.xmi").decode(), batch_types("opinion"))
    assert [document["name"] for document in settings["source_documents"]] == ["finnotate-guide-2.xmi", GUIDE_NAME]
    assert cas.sofa_string == TEXT
    assert "n't" in covered(cas, TOKEN)
    filled = {wire.recommender for wire in SCHEME.wiring if covered(cas, wire.layer.name)}
    untrained = {each["name"] for each in settings["recommenders"] if "training-not-supported" in each["traits"]}
    assert filled == untrained == (FILLED if pre_annotate else set())


REFUSED = {
    "nothing to fill": ("opinion", "p.zip", {"pre_annotate": True}, "name them with --documents"),
    "events": ("events", "p.zip", {"pre_annotate": True, "documents": [Path("in")]}, "stays a suggestion"),
    "over an input": ("opinion", "in/a.txt", {"documents": [Path("in")]}, "FILE.zip"),
    "only blank texts": ("opinion", "p.zip", {"documents": [Path("in")]}, "No text could be read"),
}


@pytest.mark.parametrize(("scheme", "output", "options", "message"), REFUSED.values(), ids=list(REFUSED))
def test_refused_projects(desk, scheme, output, options, message):
    desk.put("in/a.txt", " ")
    with pytest.raises(InputError, match=message):
        project(scheme, Path(output), **options)
    assert not Path("p.zip").exists()


@pytest.mark.parametrize("scheme", SCHEMES)
def test_http_gives_the_record_that_the_command_writes(desk, service, scheme):
    desk.put("a.txt", TEXT)
    desk.annotate("a.txt", scheme=scheme, without=())
    reply = service.client.post("/annotate", params={"scheme": scheme}, content=f"\ufeff{TEXT}".encode())
    assert reply.json()["spans"]
    assert reply.json() == desk.records()[0] | {"source": None}


HTTP_REFUSED = {
    "scheme": ({"content": "Up.", "params": {"scheme": "x"}}, 404, "choose opinion"),
    "not UTF-8": ({"content": b"Caf\xe9"}, 400, "not UTF-8"),
    "JSON": ({"json": {"text": "Up."}}, 400, "the text itself"),
    "too long": ({"content": "a" * (256 * 1024 + 1)}, 413, "larger than 256 KB"),
    "too long, in chunks": ({"content": [b"a" * 1024] * 257}, 413, "larger than 256 KB"),
}


@pytest.mark.parametrize(("request_", "status", "message"), HTTP_REFUSED.values(), ids=list(HTTP_REFUSED))
def test_http_refusals(service, request_, status, message):
    reply = service.client.post("/annotate", **request_)
    assert reply.status_code == status
    assert message in reply.text
