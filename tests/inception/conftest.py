import os
import secrets
import shutil
import warnings

import pytest
from playwright.sync_api import sync_playwright

from recommenders.errors import UnavailableError
from service.inception.client import InceptionClient
from service.inception.project import ready_project
from service.inception.service_url import with_token
from tests.inception.editor import Editor
from tests.inception.workspace import Workspace
from tests.server import running_service
from typesystems.project import spacer_zip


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
        client.delete_project(client.import_project(spacer_zip()).id)
        yield client


@pytest.fixture(scope="session")
def service_url(tmp_path_factory):
    token = secrets.token_urlsafe()
    with running_service(tmp_path_factory.mktemp("service"), FINNOTATE_TOKEN=token) as service:
        yield with_token(service.url, token)


@pytest.fixture
def new_project(client, account, service_url, toolkit):
    imported = []

    def create(scheme, url=service_url):
        imported.append(client.import_project(ready_project(scheme, url, toolkit.analyzer)))
        return Workspace(client, imported[-1], account[1])

    yield create
    for project in imported:
        try:
            client.delete_project(project.id)
        except UnavailableError as error:
            # INCEpTION now and then fails to delete a project that was worked in.
            warnings.warn(f"Delete the project {project.slug} by hand: {error}", stacklevel=1)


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
