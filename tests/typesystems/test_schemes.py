import json
import re

import pytest
from cassis import load_typesystem

from typesystems.downloads import FOLDER, downloads
from typesystems.guide import GUIDE_NAME, SAMPLE_NAME
from typesystems.layers import layer_json
from typesystems.opinion import OPINION, OPINION_ARC, SCHEME
from typesystems.schemes import SCHEMES

each_scheme = pytest.mark.parametrize("scheme", SCHEMES.values(), ids=list(SCHEMES))


def test_downloads_are_current():
    kept = {path.name: path.read_text("utf-8") for path in FOLDER.iterdir() if path.suffix in (".json", ".xml")}
    assert kept == downloads(), "Run python -m typesystems.downloads."


def test_the_opinion_scheme_has_its_public_names():
    assert {
        layer.name.rpartition(".")[2]: (layer.feature.name, len(layer.feature.labels), layer.overlap)
        for layer in SCHEME.layers
    } == {
        "NamedEntity": ("value", 4, "NO_OVERLAP"),
        "Term": ("label", 5, "NO_OVERLAP"),
        "Appraisal": ("label", 16, "NO_OVERLAP"),
        "Negation": ("label", 1, "NO_OVERLAP"),
        "NegationScope": ("label", 1, "NO_OVERLAP"),
        "SentenceOfInterest": ("label", 1, "NO_OVERLAP"),
        "Opinion": ("label", 9, "ANY_OVERLAP"),
        "OpinionArc": ("label", 3, "OVERLAP_ONLY"),
    }


@each_scheme
def test_names_that_inception_needs_unique_are(scheme):
    features = [feature for layer in scheme.layers for feature in layer.features]
    for names in ([f.tagset for f in features], [w.name for w in scheme.wiring], *(f.labels for f in features)):
        assert len(set(names)) == len(names)


@each_scheme
def test_wiring_and_arcs_stay_within_the_scheme(scheme):
    assert all(wiring.layer in scheme.layers and wiring.feature in wiring.layer.features for wiring in scheme.wiring)
    assert all(layer.joins in (None, *scheme.layers) for layer in scheme.layers)


@each_scheme
def test_every_tag_is_described_and_every_kind_coloured(scheme):
    for layer in scheme.layers:
        assert all(tag.description for feature in layer.features for tag in feature.tags)
        assert all(re.fullmatch("#[0-9a-f]{6}", tag.colour) for tag in layer.feature.tags)


def test_a_colour_rule_quotes_its_label():
    rules = json.loads(layer_json(OPINION)["traits"])["coloringRules"]["rules"]
    assert rules[1] == {"pattern": r"\Qpositive\E( ?\|.*)?", "color": OPINION.feature.tags[1].colour}


def test_the_type_system_file_has_arcs_between_opinions():
    arc = load_typesystem(FOLDER / "opinion-typesystem.xml").get_type(OPINION_ARC.name)
    assert {feature.name: feature.rangeType.name for feature in arc.features} == {
        "label": "uima.cas.String",
        "Governor": OPINION.name,
        "Dependent": OPINION.name,
    }


def test_the_layer_file_spares_a_projects_entity_layer_and_attaches_its_arcs():
    layers = json.loads(downloads()["opinion-layers.json"])
    assert all(layer["name"].startswith("webanno.custom.") for layer in layers)
    assert layers[-1]["attach_type"]["name"] in [layer["name"] for layer in layers]


def test_the_sample_sorts_before_the_guide():
    assert SAMPLE_NAME < GUIDE_NAME
