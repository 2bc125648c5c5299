"""A scheme's layers and tagsets as INCEpTION's JSON, alike in a layer file and in a project."""

import json
from typing import Any

from typesystems.dkpro import ARC_SOURCE, ARC_TARGET
from typesystems.scheme import Feature, Layer

Json = dict[str, Any]


def layer_json(layer: Layer) -> Json:
    features = [
        _feature(feature.name, feature.title, "uima.cas.String")
        | {"description": feature.description, "rank": rank, "tag_set": tagset_json(feature)}
        for rank, feature in enumerate(layer.features)
    ]
    exported: Json = {
        "name": layer.name,
        "uiName": layer.title,
        "description": layer.description,
        "type": "relation" if layer.joins else "span",
        "enabled": True,
        "built_in": layer.built_in,
        # INCEpTION ends a sentence after "U.S.", and would refuse the click on "U.S. Treasury".
        "cross_sentence": True,
        "anchoring_mode": layer.anchoring,
        "overlap_mode": layer.overlap,
        "validation_mode": "ALWAYS",
        "traits": json.dumps({"coloringRules": {"rules": _colouring_rules(layer.feature)}}),
        "features": features,
    }
    if layer.joins:
        exported["attach_type"] = {"name": layer.joins.name}
        features.append(_feature(ARC_SOURCE, "Source", f"rel-source:{layer.joins.name}"))
        features.append(_feature(ARC_TARGET, "Target", f"rel-target:{layer.joins.name}"))
    return exported


def tagset_json(feature: Feature) -> Json:
    return {
        "name": feature.tagset,
        "language": "en",
        "create_tag": False,
        "tags": [{"tag_name": tag.name, "tag_description": tag.description} for tag in feature.tags],
    }


def _feature(name: str, title: str, range_name: str) -> Json:
    return {
        "name": name,
        "uiName": title,
        "type": range_name,
        "visible": True,
        "multi_value_mode": "NONE",
        "link_mode": "NONE",
    }


def _colouring_rules(feature: Feature) -> list[Json]:
    # A Java pattern has to match the whole text of a box, where further features follow a bar.
    return [{"pattern": rf"\Q{tag.name}\E( ?\|.*)?", "color": tag.colour} for tag in feature.tags if tag.colour]
