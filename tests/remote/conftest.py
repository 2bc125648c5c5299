import pytest

from tests.learning.corpus import new_project
from tests.server import running_service
from tests.standin import running_standin


@pytest.fixture(scope="session")
def shared_standin():
    with running_standin() as running:
        yield running


@pytest.fixture
def standin(shared_standin):
    yield shared_standin
    shared_standin.instead = lambda path: None


@pytest.fixture(scope="session")
def linked(shared_standin, tmp_path_factory):
    """A service that knows the stand-in's address."""
    with running_service(tmp_path_factory.mktemp("linked"), **shared_standin.settings) as running:
        yield running


@pytest.fixture
def project():
    return new_project()


@pytest.fixture
def hosted(standin, project):
    return standin.host(project)
