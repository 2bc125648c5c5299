"""What curated training takes from gold, short of fitting."""

from recommenders.catalog import Catalog
from service.exports.gold import read_gold
from service.learning.documents import copy_of
from service.learning.scopes import Scope, owner_of
from service.learning.store import Store
from service.learning.trainer import Trainer
from service.learning.uploads import queue_export
from service.settings import Settings
from tests.exports.builders import curated_zip
from tests.learning.corpus import SPAN, new_project, shipments


def test_gold_that_only_feeds_memory_does_not_blank_an_annotators_copy(tmp_path, toolkit, monkeypatch):
    monkeypatch.setattr("service.learning.trainer.Toolkit", lambda _: toolkit)
    text = new_project().add("Stocks of flimflam rose.")
    text.annotate(SPAN, "flimflam", label="GOODS")
    export, store = curated_zip([text], tmp_path / "gold.zip"), Store(Settings(data_dir=tmp_path / "data"))
    job = store.jobs.start(queue_export(store, [export], 1, unfinished=False))
    Trainer(store).run(job)
    assert store.jobs.describe(job.id)["state"] == "done"

    gold = read_gold([export])
    [document], [task] = gold.documents, gold.tasks
    scope = Scope(store.scopes.topic(store.scopes.project(1), task).key, owner_of("ann"))
    store.documents.put(scope, copy_of(document, task, 0, 1))
    assert [each.text for each in store.documents.newest_first(scope)] == [text.text]


def test_a_link_feature_with_roles_of_its_own_gets_no_shipped_prior(tmp_path, toolkit):
    gold = read_gold([curated_zip([shipments(new_project(), 4)], tmp_path / "gold.zip")])
    [links] = [task for task in gold.tasks if task.kind == "link"]
    assert links.labels(gold.documents).total() == 4
    assert Catalog(toolkit).likely_prior(links, links.labels(gold.documents)) == "learn"
