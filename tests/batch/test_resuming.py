import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, suppress
from pathlib import Path

import psutil
import pytest

from recommenders.catalog import Catalog
from recommenders.errors import InputError
from recommenders.options import Options
from recommenders.toolkit import Toolkit
from service.batch.folder import output_folder
from tests.batch.desk import QUICK_FLAGS, spans, table
from tests.server import FINNOTATE, environment

ROWS = 800
BUSY_BYTES = 160 * 2**20  # An idle worker holds about half of that.


def start(desk, *flags):
    command = [*FINNOTATE, "annotate", "a.csv", "-o", "out", "--format", "jsonl", *QUICK_FLAGS, *flags]
    variables = environment(desk.folder / "data")
    return subprocess.Popen(command, env=variables, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def wait_for_a_finished_job(process):
    while process.poll() is None:
        with (
            suppress(sqlite3.Error),
            closing(sqlite3.connect("file:out/.finnotate/progress.sqlite?mode=ro", uri=True)) as progress,
        ):
            if progress.execute("SELECT 1 FROM jobs").fetchone():
                return
        time.sleep(0.01)
    raise AssertionError(f"It ended too early: {process.communicate()}")


def is_worker(member):
    return "spawn_main" in " ".join(member.cmdline())


def wait_for_a_busy_worker(process):
    """A worker loads torch at the start of its first job, which then lasts far longer than the others."""
    while process.poll() is None:
        for child in psutil.Process(process.pid).children(recursive=True):
            with suppress(psutil.Error):
                if is_worker(child) and child.memory_info().rss > BUSY_BYTES:
                    return child
        time.sleep(0.01)
    raise AssertionError(f"It ended too early: {process.communicate()}")


@pytest.fixture(scope="module")
def undisturbed():
    return {}


@pytest.fixture
def expected(desk, undisturbed):
    """What one plain run makes of a long table."""
    desk.put("a.csv", table(ROWS))
    if not undisturbed:
        desk.annotate("a.csv", output="plain")
        assert [record["line"] for record in desk.records("plain")] == list(range(2, ROWS + 2))
        undisturbed.update(desk.files("plain"))
    return undisturbed


def test_a_killed_run_goes_on_within_one_table(desk, expected):
    with start(desk) as process:
        wait_for_a_finished_job(process)
        process.kill()
    assert desk.files() == {}
    assert 0 < desk.annotate("a.csv").reused < ROWS
    assert desk.files() == expected


def test_a_cluster_gives_the_same_file_though_a_worker_is_killed(desk, expected):
    with start(desk, "--workers", "2") as process:
        busy = wait_for_a_busy_worker(process)
        busy.suspend()  # The run cannot end while this one holds a job.
        family = [psutil.Process(process.pid), *psutil.Process(process.pid).children(recursive=True)]
        listening = {each.laddr.ip for member in family for each in member.net_connections() if each.status == "LISTEN"}
        workers = [member for member in family[1:] if is_worker(member)]
        written = desk.files()
        busy.kill()
        said, complaints = process.communicate()
    assert (process.returncode, len(workers), listening, written) == (0, 2, {"127.0.0.1"}, {}), complaints
    assert said.startswith(f"Wrote 1 file to out, with {ROWS} sentences")
    assert desk.files() == expected


def test_a_scheduler_is_used_if_its_workers_are_set_up_alike(desk, monkeypatch):
    from distributed import LocalCluster

    desk.put("a.csv", table(3))
    desk.annotate("a.csv", output="plain")
    quiet = {"dashboard_address": None, "scheduler_kwargs": {"dashboard": False, "dashboard_address": "127.0.0.1:0"}}
    with LocalCluster(n_workers=1, processes=False, host="127.0.0.1", protocol="tcp", **quiet) as cluster:
        monkeypatch.setenv("FINNOTATE_LEXICON_DIR", str(desk.put("lexicons/terms.txt", "district").parent))
        with pytest.raises(InputError, match="A worker has another version of finnotate, other lexicons"):
            desk.annotate("a.csv", scheduler=cluster.scheduler_address)
        Path("lexicons/terms.txt").unlink()
        desk.annotate("a.csv", scheduler=cluster.scheduler_address)
    assert desk.files() == desk.files("plain")


def test_without_dask_the_install_command_is_given(desk, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    desk.put("a.txt", "Up.")
    with pytest.raises(InputError, match=re.escape("pip install -e '.[cluster]'")):
        desk.annotate("a.txt", workers=2)


def test_changed_inputs_options_and_lexicons_are_noticed(desk, monkeypatch):
    toolkit = Toolkit(Options(data_dir=desk.folder / "data", lexicon_dir=None))
    monkeypatch.setattr(toolkit, "analyzer", desk.catalog.toolkit.analyzer)
    desk.catalog = Catalog(toolkit)
    desk.put("in/a.txt", "Zorbs rose.")
    desk.put("in/b.txt", "Exports rose.")
    assert [desk.annotate("in").reused for _ in range(2)] == [0, 2]

    desk.put("in/b.txt", "Exports fell.")
    assert desk.annotate("in").reused == 1
    assert spans(desk.records()[1])[1] == ("Appraisal", "fell", "variation.down")

    desk.put("data/lexicons/terms.txt", "zorb\n")
    assert desk.annotate("in").reused == 0
    assert spans(desk.records()[0])[0] == ("Term", "Zorbs", "other-term")

    assert desk.annotate("in", drop_boilerplate=True).reused == 0


def test_a_second_run_mends_the_folder_and_loses_nothing(desk):
    desk.put("in/a.csv", table(4))
    desk.put("in/gone.txt", "Up.")
    desk.annotate("in", format="xmi")
    Path("out/a-000002.xmi").unlink()
    desk.put("out/a-000004.xmi", "edited")
    desk.put("in/a.csv", table(2))
    Path("in/gone.txt").unlink()
    desk.annotate("in", format="xmi")
    kept = ["TypeSystem.xml", "a-000002.xmi", "a-000003.xmi", "a-000004.xmi", "gone.xmi"]
    assert list(desk.files()) == kept
    assert "input is gone: gone.xmi" in desk.said

    assert desk.annotate("in", format="xmi", text_column="mistyped").problems == 1
    assert list(desk.files()) == kept


def test_two_runs_do_not_share_a_folder(desk):
    desk.put("a.txt", "Up.")
    with output_folder(Path("out"), []), pytest.raises(InputError, match="Another run is writing"):
        desk.annotate("a.txt")
