import gc
import weakref

import pytest
import torch

from recommenders.errors import UnavailableError
from recommenders.learning.deference import deference_from
from recommenders.learning.model import Blueprint
from recommenders.learning.shape import Shape
from recommenders.task import Task
from service.learning.files import Manifest, write_version
from service.learning.scopes import Scope, owner_of
from service.learning.shelf import HEADS_IN_MEMORY, Shelf
from service.learning.store import Store
from service.settings import load_settings

BLUEPRINT = Blueprint(
    shape=Shape(mode="spans", labels=("GOODS",), reach=2),
    vocabulary=("word=maize",),
    state_width=8,
    hint_labels={},
    deference=deference_from([], finished=True),
    origin="a test",
)


@pytest.fixture
def store(tmp_path):
    return Store(load_settings(data_dir=tmp_path))


@pytest.fixture
def shelf(store, toolkit):
    return Shelf(store.models, toolkit)


def publish(store, user):
    scope = Scope(store.scopes.topic(store.scopes.project(1), Task("custom.Span", "label")).key, owner_of(user))
    folder, manifest = store.models.new_folder(), Manifest(blueprint=BLUEPRINT, prior="learn", encoder="", seen=())
    write_version(folder, manifest, BLUEPRINT.new_head(), None)
    store.models.publish(store.models.id_of(scope), folder, None, None, {})
    return store.models.usable(scope)[0]


def model_of(shelf, version):
    return shelf.load(version, probe=False)[1]


def crowd_out(store, shelf):
    for number in range(HEADS_IN_MEMORY):
        model_of(shelf, publish(store, f"user{number}"))


def test_new_version_frees_the_last(store, shelf):
    old = model_of(shelf, publish(store, "ann"))
    traces = [weakref.ref(old), weakref.ref(old.head)]
    del old
    model_of(shelf, publish(store, "ann"))
    gc.collect()
    assert [trace() for trace in traces] == [None, None]


def test_weights_leave_memory_and_come_back_the_same(store, shelf):
    model = model_of(shelf, publish(store, "ann"))
    trace, weights = weakref.ref(model.head), model.head.state_dict()
    crowd_out(store, shelf)
    gc.collect()
    assert trace() is None
    torch.testing.assert_close(model.head.state_dict(), weights)


def test_damage_that_shows_on_a_second_reading_withdraws_the_version(store, shelf):
    model = model_of(shelf, version := publish(store, "ann"))
    crowd_out(store, shelf)
    (version.folder / "head.safetensors").write_bytes(b"oops")
    with pytest.raises(UnavailableError, match="does not load"):
        model.weights()
    assert shelf.load(version, probe=False) is None and len(shelf.problems()) == 1


def test_model_that_was_deleted_is_not_called_damaged(store, shelf, caplog):
    model = model_of(shelf, version := publish(store, "ann"))
    crowd_out(store, shelf)
    store.models.delete(version.model)
    store.sweep()
    with pytest.raises(UnavailableError, match="deleted"):
        model.weights()
    assert not caplog.records
