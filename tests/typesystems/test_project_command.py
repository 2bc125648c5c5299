import json
import zipfile

import pytest

from recommenders.errors import InputError
from service.cli.project import project
from service.inception.service_url import checked_service_url, with_token

ACCEPTED = {
    "compose service": ("http://recommender:5000", "http://recommender:5000"),
    "as pasted": (" HTTPS://nlp.example.org/ ", "https://nlp.example.org"),
    "behind a proxy": ("https://example.org/my_tools/finnotate/", "https://example.org/my_tools/finnotate"),
}
REFUSED = {
    "underscore": ("http://fin_notate:5000", "underscore"),
    "query": ("http://host:5000/?token=hush", "query"),
    "empty query": ("http://host:5000?", "query"),
    "fragment": ("http://host:5000/#hush", "fragment"),
    "credentials": ("http://me:hush@host:5000", "user or password"),
    "no scheme": ("localhost:5000", "does not start with http"),
    "other scheme": ("ftp://host", "does not start with http"),
    "port in words": ("http://host:hush", "invalid host or port"),
    "port zero": ("http://host:0", "port 0"),
    "IPv6": ("http://[::1]:5000", "IPv4"),
    "double slash": ("http://host//k/hush", "//"),
    "space in the path": ("http://host/my tools", "percent-encode"),
}
TOKENS = {
    "none": ("http://host", None, "http://host"),
    "added": ("http://host/tools", "abc", "http://host/tools/k/abc"),
    "already there": ("http://host/k/other", "abc", "http://host/k/other"),
    "a host named k": ("http://k/tools", "abc", "http://k/tools/k/abc"),
    "escaped": ("http://host", "a?b c", "http://host/k/a%3Fb%20c"),
}


@pytest.mark.parametrize(("url", "expected"), ACCEPTED.values(), ids=list(ACCEPTED))
def test_accepted_urls(url, expected):
    assert checked_service_url(url) == expected


@pytest.mark.parametrize(("url", "cause"), REFUSED.values(), ids=list(REFUSED))
def test_refused_urls_name_the_cause_and_no_secret(url, cause):
    with pytest.raises(InputError, match=cause) as refusal:
        checked_service_url(url)
    assert "hush" not in str(refusal.value)


@pytest.mark.parametrize(("url", "token", "expected"), TOKENS.values(), ids=list(TOKENS))
def test_token_prefix(url, token, expected):
    assert with_token(url, token) == expected


@pytest.mark.parametrize("token", ["", "a-long-enough-secret-token"], ids=["open", "guarded"])
def test_the_command_wires_the_token_without_printing_it(token, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("FINNOTATE_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("FINNOTATE_TOKEN", token)
    project("opinion", tmp_path / "new" / "opinion.zip")
    settings = json.loads(zipfile.ZipFile(tmp_path / "new" / "opinion.zip").read("exportedproject.json"))
    prefix = token and f"/k/{token}"
    url = json.loads(settings["recommenders"][0]["traits"])["remoteUrl"]
    assert url == f"http://127.0.0.1:5000{prefix}/ner/incremental"
    said = capsys.readouterr().out
    assert ("hold the service's token" in said) is bool(token)
    assert "secret-token" not in said
    if token:
        assert (tmp_path / "new" / "opinion.zip").stat().st_mode & 0o077 == 0


def test_an_unknown_scheme_lists_the_choices(tmp_path):
    with pytest.raises(InputError, match=r"no scheme 'opinions'; choose opinion.* or spacer"):
        project("opinions", tmp_path / "project.zip")


def test_a_folder_is_no_output_file(tmp_path):
    with pytest.raises(InputError, match="name another file with -o"):
        project("spacer", tmp_path)


def test_it_replaces_an_earlier_zip_and_no_other_file(tmp_path):
    zipfile.ZipFile(tmp_path / "spacer.zip", "w").close()
    project("spacer", tmp_path / "spacer.zip")
    assert "exportedproject.json" in zipfile.ZipFile(tmp_path / "spacer.zip").namelist()
    (tmp_path / "notes.txt").write_text("Revenue rose.")
    with pytest.raises(InputError, match="is no ZIP"):
        project("spacer", tmp_path / "notes.txt")
    assert (tmp_path / "notes.txt").read_text() == "Revenue rose."
