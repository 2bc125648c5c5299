import pytest

from recommenders.catalog import Catalog
from tests.batch.desk import Desk


@pytest.fixture
def desk(tmp_path, toolkit, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    return Desk(tmp_path, Catalog(toolkit), capsys)
