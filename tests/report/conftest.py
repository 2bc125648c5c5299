import pytest


@pytest.fixture(autouse=True)
def own_folders(toolkit, tmp_path, monkeypatch):
    """Commands get a data folder of their own, and the spaCy pipeline that is already loaded."""
    monkeypatch.setenv("FINNOTATE_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.delenv("FINNOTATE_LEXICON_DIR", raising=False)
    monkeypatch.setattr("recommenders.toolkit.Analyzer", lambda _: toolkit.analyzer)
