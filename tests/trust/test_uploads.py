import io

import pytest

from recommenders.errors import UnavailableError
from service.learning.store import Store
from service.learning.uploads import MOST_WAITING, queue_upload
from service.settings import load_settings
from tests.exports.builders import curated_zip
from tests.learning.corpus import new_project, shipments

EXPORT = curated_zip([shipments(new_project(), 1)])


@pytest.fixture
def store(tmp_path):
    return Store(load_settings(data_dir=tmp_path / "data"))


def upload(store, name="export.zip"):
    return queue_upload(store, [(name, io.BytesIO(EXPORT))], 1, unfinished=False)


def test_queue_has_a_limit_and_loses_nothing(store):
    jobs = [upload(store) for _ in range(MOST_WAITING)]
    with pytest.raises(UnavailableError, match="already waiting"):
        upload(store)
    assert [job.id for job in store.jobs.unfinished()] == jobs
    assert len(list(store.database.folder.rglob("*.zip"))) == MOST_WAITING


@pytest.mark.parametrize(
    "name", ["../../up.zip", "C:\\Users\\me\\a.zip", "📈" * 100 + ".zip"], ids=["up", "Windows", "long"]
)
def test_file_name_stays_in_its_folder(store, tmp_path, name):
    upload(store, name)
    [file] = tmp_path.rglob("*.zip")
    assert file.parent.parent == store.uploads


def test_upload_that_is_arriving_is_not_swept(store):
    arriving = store.database.folder / "arriving-now"
    arriving.mkdir(parents=True)
    with store.door():
        store.sweep()
        assert arriving.exists()
    store.sweep()
    assert not arriving.exists()
