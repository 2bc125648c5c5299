import io
import json
import re
import zipfile

import pytest
from cassis import load_cas_from_xmi

from service.inception.project import ready_project
from typesystems.dkpro import SENTENCE, TOKEN
from typesystems.guide import GUIDE_NAME, SAMPLE_NAME
from typesystems.project import spacer_zip
from typesystems.schemes import SCHEMES
from typesystems.uima import type_system


class Project:
    def __init__(self, scheme, analyzer):
        self.scheme = scheme
        self.archive = zipfile.ZipFile(io.BytesIO(ready_project(scheme, "http://recommender:5000/", analyzer)))
        self.settings = json.loads(self.archive.read("exportedproject.json"))

    def document(self, name):
        return load_cas_from_xmi(self.archive.read(f"source/{name}").decode(), type_system(self.scheme))


@pytest.fixture(scope="module", params=list(SCHEMES))
def project(request, toolkit):
    return Project(SCHEMES[request.param], toolkit.analyzer)


def test_the_opinion_project_wires_its_recommenders(toolkit):
    recommenders = Project(SCHEMES["opinion"], toolkit.analyzer).settings["recommenders"]
    assert [(r["name"], r["layerName"].rpartition(".")[2], r["feature"], r["enabled"]) for r in recommenders] == [
        ("ner", "NamedEntity", "value", True),
        ("toi", "Term", "label", True),
        ("appraisal", "Appraisal", "label", True),
        ("negation", "Negation", "label", True),
        ("negation-scope", "NegationScope", "label", False),
        ("sentences", "SentenceOfInterest", "label", False),
        ("opinion", "Opinion", "label", True),
        ("opinion-arcs", "OpinionArc", "label", True),
    ]


def test_recommenders_are_asked_again_after_every_click_without_finished_documents(project):
    for wiring, recommender in zip(project.scheme.wiring, project.settings["recommenders"], strict=True):
        assert recommender["statesIgnoredForTraining"] == ["FINISHED"]
        assert json.loads(recommender["traits"]) == {
            "remoteUrl": f"http://recommender:5000/{wiring.recommender}/incremental",
            "trainingCapability": "training-supported",
        }


def test_a_document_waits_for_its_suggestions(project):
    preferences = {item["name"]: json.loads(item["traits"]) for item in project.settings["default-preferences"]}
    assert preferences["recommendation/general"] == {"waitForRecommendersOnOpenDocument": True}


def test_layers_cross_sentences_and_their_tagsets_are_imported(project):
    layers = [layer for layer in project.settings["layers"] if layer["name"] != TOKEN]
    used = [feature["tag_set"] for layer in layers for feature in layer["features"] if "tag_set" in feature]
    assert [layer["cross_sentence"] for layer in layers] == [True] * len(project.scheme.layers)
    assert (project.settings["version"], project.settings["tag_sets"]) == (1, used)


def test_each_file_has_a_slug_of_its_own_that_inception_accepts(project, toolkit):
    assert re.fullmatch("[a-z][a-z0-9-]{2,39}", project.settings["slug"])
    assert project.settings["slug"] != Project(project.scheme, toolkit.analyzer).settings["slug"]


def test_only_the_guide_is_read_only(project):
    states = {document["name"]: document["state"] for document in project.settings["source_documents"]}
    assert states == {SAMPLE_NAME: "NEW", GUIDE_NAME: "CURATION_IN_PROGRESS"}


def test_the_guide_has_a_valid_label_on_every_feature_and_whole_tokens(project):
    guide = project.document(GUIDE_NAME)
    for layer in project.scheme.layers:
        annotations = guide.select(layer.name)
        for feature in layer.features:
            labels = {annotation[feature.name] for annotation in annotations} - {None}
            assert labels and labels <= set(feature.labels), f"{layer.name}.{feature.name}"
        anchors = guide.select(SENTENCE if layer.anchoring == "SENTENCES" else TOKEN)
        assert {annotation.begin for annotation in annotations} <= {anchor.begin for anchor in anchors}
        assert {annotation.end for annotation in annotations} <= {anchor.end for anchor in anchors}


def test_the_guide_fits_the_editors_page_and_mentions_refresh(project):
    guide = project.document(GUIDE_NAME)
    assert len(guide.select(SENTENCE)) <= 10
    assert "press refresh" in guide.sofa_string


def test_the_sample_is_segmented_and_unannotated(project):
    sample = project.document(SAMPLE_NAME)
    assert {annotation.type.name for annotation in sample.select_all_annotations()} == {SENTENCE, TOKEN}
    assert [sentence.get_covered_text() for sentence in sample.select(SENTENCE)] == project.scheme.sample.splitlines()


def test_the_spacer_lists_ten_thousand_documents_that_it_holds():
    archive = zipfile.ZipFile(io.BytesIO(spacer_zip()))
    listed = {f"source/{item['name']}" for item in json.loads(archive.read("exportedproject.json"))["source_documents"]}
    assert len(listed) == 10_000
    assert set(archive.namelist()) == {"exportedproject.json", *listed}
