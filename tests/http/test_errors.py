import pytest

TERM = "webanno.custom.Term"


def with_xmi(change):
    return lambda body: {**body, "document": {**body["document"], "xmi": change(body["document"]["xmi"])}}


def with_metadata(**changes):
    return lambda body: {**body, "metadata": {**body["metadata"], **changes}}


BOMB = '<!DOCTYPE x [<!ENTITY a "aaaa"><!ENTITY b "&a;&a;">]><x y="&b;"/>'
REFUSED = {
    "broken JSON": (lambda body: b'{"typeSystem": ', "not valid JSON"),
    "no body": (lambda body: b"", "not valid JSON"),
    "a list": (lambda body: [], "body is wrong"),
    "missing key": (lambda body: {**body, "metadata": {}}, "metadata.layer"),
    "broken XMI": (with_xmi(lambda xmi: xmi[:-20]), "not well-formed"),
    "XMI without text": (with_xmi(lambda xmi: "<a/>"), "no text"),
    "DTD in the XMI": (with_xmi(lambda xmi: BOMB), "DTD"),
    "DTD in the type system": (lambda body: {**body, "typeSystem": BOMB}, "DTD"),
    "no type system": (lambda body: {**body, "typeSystem": "<a/>"}, "no valid UIMA type system"),
    "offset past the text": (with_xmi(lambda xmi: xmi.replace('end="6"', 'end="600"')), "outside the text"),
    "offset that is a word": (with_xmi(lambda xmi: xmi.replace('end="6"', 'end="six"')), "no number"),
    "unknown layer": (with_metadata(layer="custom.Nope"), "no layer 'custom.Nope'"),
    "unknown feature": (with_metadata(feature="nope"), "(it has label)"),
    "helper feature": (with_metadata(feature="label_score_explanation"), "(it has label)"),
    "unknown anchoring": (with_metadata(anchoringMode="words"), "anchoringMode"),
    "spans on a relation layer": (with_metadata(layer="webanno.custom.OpinionArc"), "suggests spans"),
}


@pytest.mark.parametrize(("change", "cause"), REFUSED.values(), ids=REFUSED)
def test_bad_request_gets_one_short_sentence(service, project, change, cause):
    response = service.post("/toi/predict", change(project.add("Secret revenue rose.").predict_request(TERM)))
    assert response.status_code == 400
    assert cause in response.text
    assert len(response.text) < 260 and "\n" not in response.text
    assert "Secret" not in response.text + service.log


@pytest.mark.parametrize("call", ["predict", "train", "incremental/predict", "incremental/train"])
def test_unknown_recommender_lists_the_known(service, call):
    response = service.post(f"/nope/{call}", {})
    assert response.status_code == 404
    assert "ner, toi" in response.text


def test_never_redirects(service):
    assert service.post("/toi/predict/", {}).status_code == 404


@pytest.mark.parametrize("path", ["/toi/train", "/toi/incremental/train"])
def test_train_does_not_fail_the_round(service, project, path):
    project.add("Revenue rose.").annotate(TERM, "Revenue", label="accounting")
    assert service.post(path, project.train_request(TERM, "label")).status_code == 202


def test_status_routes(service):
    assert service.client.get("/health").json()["status"] == "ok"
    offered = {each["name"]: each for each in service.client.get("/recommenders").json()}
    assert offered["toi"]["layers"][0]["layer"] == TERM
    assert "/{recommender}/incremental/predict" in service.client.get("/docs").text
    assert "/{recommender}/train" in service.client.get("/openapi.json").json()["paths"]


OTHER_SITES = {
    "a rebound host name": {"Host": "rebound.example"},
    "another origin": {"Origin": "https://other.example"},
    "another port": {"Origin": "http://127.0.0.1:1"},
    "a sandboxed page": {"Origin": "null"},
    "an embedded request": {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "script"},
}


@pytest.mark.parametrize("headers", OTHER_SITES.values(), ids=OTHER_SITES)
def test_pages_of_other_sites_can_neither_read_nor_train(service, headers):
    assert service.client.get("/recommenders", headers=headers).status_code == 403
    assert service.client.post("/toi/train", headers=headers, content="{}").status_code == 403


def test_own_page_may_call(service):
    assert service.client.get("/recommenders", headers={"Origin": service.url}).status_code == 200
