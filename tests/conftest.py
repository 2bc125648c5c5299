import zlib

import pytest

from benchmarks.corpora import ROOT
from recommenders.options import Options
from recommenders.toolkit import Toolkit
from tests.double import Project, layers_of
from tests.server import running_service
from typesystems.schemes import SCHEMES


@pytest.fixture(scope="session")
def toolkit(tmp_path_factory):
    """The real spaCy pipeline and shipped lexicons, without the data of whoever runs the tests."""
    return Toolkit(Options(data_dir=tmp_path_factory.mktemp("data"), lexicon_dir=None))


@pytest.fixture(scope="session")
def service(tmp_path_factory):
    with running_service(tmp_path_factory.mktemp("service")) as running:
        yield running


@pytest.fixture
def project(request):
    """The shipped opinion project, under an id of its own so that no test learns from another."""
    return Project(layers_of(SCHEMES["opinion"]), project_id=zlib.crc32(request.node.nodeid.encode()))


@pytest.fixture(scope="session")
def captured():
    """Files that INCEpTION wrote, where the measurement data is at hand."""
    folder = ROOT / "fixtures"
    if not folder.exists():
        pytest.skip("needs the measurement data")
    return folder
