import os
import shutil
import subprocess
import warnings
from dataclasses import replace

import pytest
from playwright.sync_api import sync_playwright

from recommenders.errors import UnavailableError
from service.inception.client import InceptionClient
from service.inception.project import ready_project
from service.inception.service_url import with_token
from tests.inception.editor import Editor
from tests.inception.workspace import Workspace
from tests.server import FINNOTATE, environment, running_service

# Fixed, since INCEpTION reads its webhook's address and token as it starts. docs/testing.md has the steps.
PORT, TOKEN = 5055, "browser-tests"


@pytest.fixture(scope="session")
def account():
    """INCEpTION's URL, and the name and password of a user who may import projects through the remote API."""
    names = [f"FINNOTATE_INCEPTION_{name}" for name in ("URL", "USER", "PASSWORD")]
    if missing := [name for name in names if not os.environ.get(name)]:
        pytest.exit(f"These tests need an INCEpTION on this machine; set {', '.join(missing)}.", returncode=2)
    return [os.environ[name] for name in names]


@pytest.fixture(scope="session")
def client(account):
    with InceptionClient(*account) as client:
        yield client


@pytest.fixture(scope="session")
def connect(settings, service):
    """Runs `finnotate connect`, and returns what it printed."""

    def run():
        command = [*FINNOTATE, "connect", "--service-url", service.url, "--wait", "300"]
        done = subprocess.run(command, env=environment(service.data_dir, **settings), capture_output=True, text=True)
        assert done.returncode == 0, done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="session")
def connected(client, account, connect):
    """The project that `connect` makes. On a fresh INCEpTION every test relies on its spacer."""

    def own():
        return [project for project in client.projects() if project.slug.startswith("finnotate-opinion-")]

    left_over = own()
    connect()  # It fails on one that is wired to another service, so those are from an earlier run of these tests.
    if left_over:
        for project in left_over:
            client.delete_project(project.id)
        connect()
    [project] = own()
    yield Workspace(client, project, account[1])
    delete(client, project)


def delete(client, project):
    try:
        client.delete_project(project.id)
    except UnavailableError as error:
        # INCEpTION now and then fails to delete a project that was worked in.
        warnings.warn(f"Delete the project {project.slug} by hand: {error}", stacklevel=1)


@pytest.fixture(scope="session")
def settings(account):
    return dict(zip(("inception_url", "inception_user", "inception_password"), account, strict=True), token=TOKEN)


@pytest.fixture(scope="session")
def service(settings, tmp_path_factory):
    with running_service(tmp_path_factory.mktemp("service"), port=PORT, **settings) as service:
        service.client.headers["Authorization"] = f"Bearer {TOKEN}"
        yield service


@pytest.fixture(scope="session")
def service_url(service):
    return with_token(service.url, TOKEN)


@pytest.fixture
def new_project(client, account, service_url, toolkit, connected):
    imported = []

    def create(scheme, url=service_url):
        # Under another slug, so that `connect` does not take it for its own.
        renamed = replace(scheme, name=f"test-{scheme.name}")
        imported.append(client.import_project(ready_project(renamed, url, toolkit.analyzer)))
        return Workspace(client, imported[-1], account[1])

    yield create
    for project in imported:
        delete(client, project)


@pytest.fixture(scope="session")
def browser():
    chromium = os.environ.get("FINNOTATE_TEST_CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.exit("These tests need Chromium; put it on PATH, or set FINNOTATE_TEST_CHROMIUM.", returncode=2)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def editor(browser, account, new_project, request):
    """Depends on `new_project` so that the page closes before its project is deleted."""
    url, user, password = account
    with browser.new_context(viewport={"width": 1500, "height": 800}) as context:
        editor = Editor(context.new_page(), url)
        editor.log_in(user, password)
        yield editor
        editor.screenshot(request.node.name)
