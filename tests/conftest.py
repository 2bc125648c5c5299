import pytest

from recommenders.options import Options
from recommenders.toolkit import Toolkit


@pytest.fixture(scope="session")
def toolkit(tmp_path_factory):
    """The real spaCy pipeline and shipped lexicons, without the data of whoever runs the tests."""
    return Toolkit(Options(data_dir=tmp_path_factory.mktemp("data"), lexicon_dir=None))
