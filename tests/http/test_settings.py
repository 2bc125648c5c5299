"""A second service, with settings that the first lacks."""

import stat
import time

import pytest

from recommenders.errors import InputError
from service.settings import load_settings
from service.token import required_token, token_file
from tests.double import Layer, Project, pairs
from tests.server import running_service

TOKEN = "s3cret-token"
SPAN = "custom.Span"
NER = f"k/{TOKEN}/ner"


@pytest.fixture(scope="module")
def guarded(tmp_path_factory):
    settings = {"token": TOKEN, "time_limit": 0.5, "max_request_mb": 8, "label_map": '{"ORG": "Company"}'}
    with running_service(tmp_path_factory.mktemp("guarded"), **settings) as running:
        yield running


CALLS = {
    "no token": ("/recommenders", {}, 401),
    "docs": ("/docs", {}, 401),
    "health": ("/health", {}, 200),
    "prefix": (f"/k/{TOKEN}/recommenders", {}, 200),
    "wrong prefix": (f"/k/{TOKEN}x/recommenders", {}, 401),
    "empty prefix": ("/k//recommenders", {}, 401),
    "prefix that is not ASCII": ("/k/é/recommenders", {}, 401),
    "header": ("/recommenders", {"Authorization": f"Bearer {TOKEN}"}, 200),
    "wrong header": ("/recommenders", {"Authorization": "Bearer nope"}, 401),
    "any host name with the token": (f"/k/{TOKEN}/recommenders", {"Host": "recommender:5000"}, 200),
}


@pytest.mark.parametrize(("path", "headers", "status"), CALLS.values(), ids=CALLS)
def test_token_guard(guarded, path, headers, status):
    assert guarded.client.get(path, headers=headers).status_code == status
    assert TOKEN not in guarded.log


def test_token_is_made_and_kept_off_loopback(tmp_path):
    assert required_token(load_settings(data_dir=tmp_path)) is None
    settings = load_settings(data_dir=tmp_path, host="0.0.0.0")
    token = required_token(settings)
    assert len(token) >= 32 and required_token(settings) == token
    assert stat.S_IMODE(token_file(settings).stat().st_mode) == 0o600


def test_bad_setting_is_named_without_its_value():
    with pytest.raises(InputError, match="FINNOTATE_TOKEN") as raised:
        load_settings(token="top/secret")
    assert "top/secret" not in str(raised.value)


def test_label_map(guarded):
    document = Project([Layer(SPAN, tags={"label": ["Company"]})]).add("Shares of Siemens fell in Paris.")
    guarded.post(f"/{NER}/predict", document.predict_request(SPAN))  # A busy machine may need a second call.
    assert pairs(document.ask(guarded, NER, SPAN)) == [("Siemens", "Company")]


def test_request_past_the_limit(guarded):
    response = guarded.client.post(f"/{NER}/predict", content=iter([b" " * 2**20] * 9))
    assert (response.status_code, "FINNOTATE_MAX_REQUEST_MB" in response.text) == (413, True)


def long_document(tag):
    return Project([Layer(SPAN)]).add(" ".join(f"On day {n} of {tag}, Siemens hired staff." for n in range(700)))


def test_long_document_is_answered_in_part_and_finished_later(guarded):
    document = long_document("spring")
    position = document.annotate(SPAN, "day 600", label="DATE").begin
    first = document.ask(guarded, NER, SPAN)
    assert 0 < len(first) < 700
    assert any(position < each.begin < position + 60 for each in first)
    assert all(each.explanation.startswith("Read ") and "retrain button" in each.explanation for each in first)
    for _ in range(100):
        later = document.ask(guarded, NER, SPAN)
        if not later[0].explanation.startswith("Read "):
            break
        time.sleep(0.2)
    assert [each.text for each in later] == ["Siemens"] * 700


def test_bulk_run_gets_no_partial_answer(guarded):
    response = guarded.post(f"/{NER}/predict", {**long_document("autumn").predict_request(SPAN), "tagsets": []})
    assert response.status_code == 503
    assert response.text.startswith("Read ")
