from collections import Counter

import pytest
from prometheus_client.parser import text_string_to_metric_families

from recommenders.analysis.language import NOT_ENGLISH

TERM = "webanno.custom.Term"
FRENCH = "La banque prévoit une baisse de ses marges."


def figures(service):
    families = text_string_to_metric_families(service.client.get("/metrics").text)
    samples = (sample for family in families for sample in family.samples)
    return Counter({(each.name, *sorted(each.labels.values())): each.value for each in samples})


@pytest.mark.parametrize(("path", "kind"), [("/", "text/html"), ("/k/any/page/main.js", "text/javascript")])
def test_files_come_with_a_strict_policy(service, path, kind):
    headers = service.client.get(path).headers
    assert headers["content-type"] == f"{kind}; charset=utf-8"
    assert headers["content-security-policy"].startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in headers["content-security-policy"]
    assert headers["referrer-policy"] == "no-referrer"


@pytest.mark.parametrize("path", ["/page/missing.js", "/page/..%2Fsettings.py"])
def test_only_the_pages_files_are_served(service, path):
    assert service.client.get(path).status_code == 404


def test_a_prefix_gains_its_final_slash(service):
    assert service.client.get("/k/a+b=").headers["location"] == "./a+b=/"


@pytest.mark.parametrize(
    ("recommender", "text", "noted"),
    [("toi", FRENCH, True), ("learn", FRENCH, False), ("toi", "Inflation rose.", False)],
    ids=["foreign", "learn knows no language", "English"],
)
def test_calls_say_when_a_document_is_not_english(service, project, recommender, text, noted):
    project.add(text).ask(service, recommender, TERM)
    latest = service.client.get("/calls").json()[0]
    assert (latest["recommender"], latest["project"], latest["error"]) == (recommender, project.id, None)
    assert any(NOT_ENGLISH in note for note in latest["notes"]) is noted


def test_metrics_count_calls_and_hold_nothing_that_a_caller_chose(service, project):
    before = figures(service)
    project.layers[TERM].tags["label"] = ["macro"]
    text = project.add("Inflation rose, and EBITDA fell at Private Corp.", name="private.txt", user="private-user")
    text.ask(service, "k/private-token/toi", TERM)
    service.post("/private-name/predict", b"{}")
    after = figures(service)
    assert {key: value for key, value in (after - before).items() if key[0].endswith("_total") and key[1:]} == {
        ("finnotate_calls_total", "ok", "predict", "toi"): 1,
        ("finnotate_calls_total", "error", "predict", "unknown"): 1,
        ("finnotate_suggestions_total", "toi"): 1,
        ("finnotate_left_out_total", "tagset", "toi"): 1,
    }
    assert after[("finnotate_ready",)] == 1
    assert "private" not in service.client.get("/metrics").text.lower()
    assert "EBITDA" not in service.client.get("/calls").text
