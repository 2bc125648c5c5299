import httpx
import pytest

from recommenders.errors import InputError, NotFoundError, UnavailableError
from service.inception.client import InceptionClient, RemoteProject


def client(handler):
    return InceptionClient("http://inception.test/base/", "ann", "hush", transport=httpx.MockTransport(handler))


def api_error(status, message):
    return httpx.Response(status, json={"messages": [{"level": "ERROR", "message": message}]})


def test_projects_are_read_under_the_base_path():
    def answer(request):
        assert request.url.path == "/base/api/aero/v1/projects"
        return httpx.Response(200, json={"messages": [], "body": [{"id": 0, "name": "news", "title": "News"}]})

    assert client(answer).projects() == [RemoteProject(0, "news", "News")]


FAILURES = {
    "wrong password": (httpx.Response(401), InputError, "name or password"),
    "no role": (httpx.Response(403), InputError, "ROLE_REMOTE"),
    "login page": (httpx.Response(302, headers={"Location": "/login.html"}), InputError, "remote-api.enabled"),
    "another site": (httpx.Response(200, text="<html>"), InputError, "remote-api.enabled"),
    "API off": (httpx.Response(404, text="<html>"), InputError, "remote-api.enabled"),
    "no such project": (api_error(404, "Project [7] not found."), NotFoundError, r"Project \[7\] not found"),
    "its own fault": (api_error(500, "Disk full"), UnavailableError, "500 .Disk full"),
}


@pytest.mark.parametrize(("response", "error", "message"), FAILURES.values(), ids=list(FAILURES))
def test_failures_name_their_cause(response, error, message):
    with pytest.raises(error, match=message):
        client(lambda _: response).documents(7)


def test_an_inception_that_is_down():
    def refuse(_):
        raise httpx.ConnectError("Connection refused")

    with pytest.raises(UnavailableError, match="start it, or correct its URL"):
        client(refuse).projects()
