import json
import shlex
from pathlib import Path

import bcrypt
import pytest
import yaml
from typer.testing import CliRunner

from recommenders.errors import FinnotateError
from service.cli.main import app
from service.inception import connecting
from tests.server import free_port
from tests.standin import PASSWORD, Hosted, Stored, Work, running_standin, starting
from typesystems import project as projects
from typesystems.guide import GUIDE_NAME, SAMPLE_NAME

COMPOSE = yaml.safe_load((Path(__file__).parents[2] / "docker-compose.yml").read_text())["services"]


@pytest.fixture
def fresh():
    with running_standin() as standin:
        yield standin


@pytest.fixture
def run(tmp_path, monkeypatch, toolkit):
    monkeypatch.setattr("recommenders.toolkit.Toolkit", lambda _: toolkit)
    monkeypatch.setattr(projects, "SPACER_DOCUMENTS", 50)
    monkeypatch.setattr(connecting, "_PAUSE_SECONDS", 0.01)

    def command(*arguments, **settings):
        unset = dict.fromkeys(["token", "inception_url", "inception_user", "inception_password"])
        settings = unset | {"inception_password_file": None, "data_dir": tmp_path / "data"} | settings
        variables = {f"FINNOTATE_{name.upper()}": value and str(value) for name, value in settings.items()}
        result = CliRunner().invoke(app, list(map(str, arguments)), env=variables, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.output

    return command


@pytest.fixture
def connect(run, fresh, service):
    return lambda *arguments, **settings: run(
        "connect", "--service-url", service.url, *arguments, **fresh.settings | settings
    )


def guide_of(standin):
    [project] = standin.projects.values()
    return next(each for each in project.documents.values() if each.name == GUIDE_NAME)


def test_a_fresh_inception_gets_the_spacer_and_a_project_and_a_second_run_changes_nothing(connect, fresh, service):
    assert "FINNOTATE_INCEPTION_URL" in connect(token="hush")  # That service does not know the address.
    [project] = fresh.projects.values()
    assert {id_: each.name for id_, each in project.documents.items()} == {51: SAMPLE_NAME, 52: GUIDE_NAME}
    assert json.loads(project.recommenders[0]["traits"])["remoteUrl"].startswith(f"{service.url}/k/hush/")
    before = fresh.changes
    output = connect(token="hush")
    assert (fresh.changes, "is wired" in output, "hush" in output) == (before, True, False)


def test_an_inception_in_use_gets_no_spacer_and_each_scheme_its_project(connect, fresh):
    fresh.projects[0] = Hosted("Theirs", documents={20_000: Stored("theirs.txt", b"")})
    connect("Events")
    connect("opinion")
    assert fresh.changes == [("POST", "/projects/import")] * 2


def test_a_spacer_that_was_left_over_is_deleted(connect, fresh):
    fresh.projects[0] = Hosted("finnotate spacer (delete me)", "finnotate-spacer")
    connect()
    assert [project.slug[:17] for project in fresh.projects.values()] == ["finnotate-opinion"]


def test_a_guide_that_was_reset_and_finished_is_repaired(connect, fresh):
    connect()
    guide = guide_of(fresh)
    guide.state, guide.work = "ANNOTATION-COMPLETE", {"ann": Work("COMPLETE"), "bob": Work("LOCKED")}
    assert "Repaired" in connect()
    assert (guide.state, guide.curation) == ("CURATION-IN-PROGRESS", guide.source)
    assert [work.state for work in guide.work.values()] == ["NEW", "LOCKED"]


def test_a_guide_that_was_deleted_is_put_back(connect, fresh):
    connect()
    source = guide_of(fresh).source
    del fresh.projects[2].documents[52]
    connect()
    assert (guide_of(fresh).state, guide_of(fresh).source) == ("CURATION-IN-PROGRESS", source)


def test_a_token_that_has_changed_is_found(connect):
    connect(token="old")
    with pytest.raises(FinnotateError, match="another address or token"):
        connect(token="new")


def test_it_waits_while_inception_starts(connect, fresh):
    fresh.instead = lambda path: starting(path) if len(fresh.calls) < 4 else None
    assert "Imported" in connect("--wait", 60)


def test_a_service_that_does_not_answer_is_reported_as_unchecked(connect):
    assert "Not checked" in connect("--service-url", f"http://127.0.0.1:{free_port()}")


def test_another_program_at_the_service_url_is_refused(connect, fresh, service):
    with pytest.raises(FinnotateError, match="not finnotate"):
        connect("--service-url", f"{service.url}/elsewhere/too")
    assert fresh.changes == []


REFUSED = {
    "wrong password": ({"inception_password": "mistyped"}, "name or password"),
    "no password": ({"inception_password": None}, "password is missing"),
    "no address": ({"inception_url": None}, "--inception-url"),
    "no scheme in the address": ({"inception_url": "127.0.0.1:1"}, "FINNOTATE_INCEPTION_URL is not valid"),
    "a password in the address": ({"inception_url": "http://a:b@127.0.0.1:1"}, "without user, password"),
}


@pytest.mark.parametrize(("settings", "message"), REFUSED.values(), ids=list(REFUSED))
def test_mistakes_name_their_cause_and_change_nothing(connect, fresh, settings, message):
    with pytest.raises(FinnotateError, match=message):
        connect(**settings)
    assert fresh.changes == []


def test_a_bad_flag_is_named_as_a_flag(connect):
    with pytest.raises(FinnotateError, match="--inception-url is not valid"):
        connect("--inception-url", "127.0.0.1:1")


def test_a_password_file_may_be_saved_by_notepad(connect, tmp_path):
    (tmp_path / "password").write_bytes(f"\ufeff{PASSWORD}\r\n".encode())
    assert "Imported" in connect(inception_password=None, inception_password_file=tmp_path / "password")


def test_composes_first_step_makes_secrets_of_its_own_and_keeps_them(run, tmp_path):
    def prepare(root):
        _, command, file, *options = shlex.split(COMPOSE["prepare"]["command"])
        assert COMPOSE["inception"]["environment"]["JAVA_OPTS"] == f"-Dspring.config.import=file:{file}"
        data, file = root / "data", root / file.lstrip("/")
        output = run(command, file, *options, data_dir=data, inception_password_file=data / "password")
        properties = dict(line.split("=", 1) for line in file.read_text().splitlines()[1:])
        password, token = ((data / name).read_text().strip() for name in ("password", "token"))
        hashed = properties["security.default-admin-password"].removeprefix("{bcrypt}")
        assert bcrypt.checkpw(password.encode(), hashed.encode())
        assert properties["webhooks.globalHooks[0].auth-header-value"] == f"Bearer {token}"
        assert properties["webhooks.globalHooks[0].url"] == "http://recommender:5000/hooks/inception"
        assert password not in output + file.read_text()
        assert [each.stat().st_mode & 0o777 for each in (data / "password", file)] == [0o600, 0o644]
        return {password, token}

    first = prepare(tmp_path / "one")
    assert prepare(tmp_path / "one") == first
    assert prepare(tmp_path / "two").isdisjoint(first)


def test_other_settings_are_not_overwritten(run, tmp_path):
    (file := tmp_path / "settings.properties").write_text("server.port=80\n")
    with pytest.raises(FinnotateError, match="would be lost"):
        run("prepare-inception", file, inception_password="hush")
    assert file.read_text() == "server.port=80\n"


def test_compose_publishes_on_loopback_and_keeps_our_data_from_inception():
    assert {port.partition(":")[0] for each in COMPOSE.values() for port in each.get("ports", ())} == {"127.0.0.1"}
    assert COMPOSE["inception"]["volumes"] == ["inception-data:/export", "inception-settings:/inception:ro"]
