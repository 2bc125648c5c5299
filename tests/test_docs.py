import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from recommenders.catalog import OFFERS, Catalog
from service.settings import Settings
from tests.markup import suggested
from tests.server import environment

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def blocks(name, language):
    return re.findall(rf"```{language}\n(.*?)```", page(name), re.DOTALL)


def test_getting_started_runs(service, tmp_path):
    script = "".join(blocks("getting-started.md", "sh")).replace("http://127.0.0.1:5000", service.url)
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    variables = environment(tmp_path / "data", PATH=path, NO_PROXY="127.0.0.1")
    result = subprocess.run(["sh", "-ec", script], cwd=tmp_path, env=variables, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    assert '"narrowed"' in result.stdout
    assert (tmp_path / "opinion.zip").exists() and (tmp_path / "report.html").exists()
    assert "Revenue rose" in next((tmp_path / "screened").glob("*.jsonl")).read_text()


def test_example_recommender_is_found_by_its_entry_point(toolkit, tmp_path, monkeypatch):
    [source], [project] = (blocks("writing-a-recommender.md", language) for language in ("python", "toml"))
    [(group, points)] = tomllib.loads(project)["project"]["entry-points"].items()
    (tmp_path / "tickers.py").write_text(source)
    installed = tmp_path / "tickers-1.dist-info"
    installed.mkdir()
    (installed / "METADATA").write_text("Name: tickers\nVersion: 1\n")
    (installed / "entry_points.txt").write_text(f"[{group}]\ntickers = {points['tickers']}\n")
    monkeypatch.syspath_prepend(tmp_path)
    marked = "Shares of [$XOM|TICKER] fell by $5."
    assert suggested(Catalog(toolkit).get("tickers"), marked) == marked


def test_every_setting_and_recommender_is_documented():
    documented = set(re.findall(r"^\| `FINNOTATE_(\w+)`", page("configuration.md"), re.MULTILINE))
    assert documented == {name.upper() for name in Settings.model_fields}
    assert [name for name in OFFERS if f"`{name}`" not in page("http.md")] == []


@pytest.mark.parametrize("file", PAGES, ids=lambda file: file.name)
def test_links_lead_somewhere(file):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)(?:#([^)]*))?\)", file.read_text(encoding="utf-8")):
        linked = file.parent / target if target else file
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", linked.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
