"""Project ZIPs that INCEpTION imports."""

import io
import json
import secrets
import zipfile
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from typesystems.dkpro import TOKEN
from typesystems.layers import Json, layer_json, tagset_json
from typesystems.scheme import Scheme, Wiring

SPACER = "spacer"
SPACER_DOCUMENTS = 10_000

_EXTERNAL_RECOMMENDER = "de.tudarmstadt.ukp.inception.recommendation.imls.external.ExternalClassificationTool"
_TOKEN_LAYER = {
    "name": TOKEN,
    "uiName": "Token",
    "type": "span",
    "built_in": True,
    "readonly": True,
    "enabled": False,
    "anchoring_mode": "CHARACTERS",
    "overlap_mode": "NO_OVERLAP",
    "features": [],
}


@dataclass(frozen=True, slots=True)
class SourceDocument:
    name: str
    content: bytes
    format: str = "xmi"
    read_only: bool = False


def project_zip(
    scheme: Scheme, service_url: str, documents: Iterable[SourceDocument], untrained: Collection[str] = ()
) -> bytes:
    """`service_url` is the service as INCEpTION reaches it, without a final slash.

    INCEpTION never sends annotations to the recommenders named in `untrained`.
    """
    settings = {
        "name": scheme.title,
        # INCEpTION caches features by slug, so a project that takes a deleted one's slug shows empty tagsets.
        "slug": f"finnotate-{scheme.name}-{secrets.token_hex(3)}",
        "description": scheme.description,
        "tag_sets": [tagset_json(feature) for layer in scheme.layers for feature in layer.features],
        "layers": [*map(layer_json, scheme.layers), _TOKEN_LAYER],
        "recommenders": [
            _recommender(wiring, service_url, trains=wiring.recommender not in untrained) for wiring in scheme.wiring
        ],
        # Otherwise a document opens without suggestions, and stays so until the first click.
        "default-preferences": [
            {"name": "recommendation/general", "traits": json.dumps({"waitForRecommendersOnOpenDocument": True})}
        ],
    }
    return _zip(settings, documents)


def spacer_zip() -> bytes:
    """A project to import and delete, which uses up document ids.

    INCEpTION asks for no new suggestions after an edit if a document and its annotations happen to have the same id,
    and on a fresh install both ids start from the same number.
    """
    settings = {
        "name": "finnotate spacer (delete me)",
        "slug": "finnotate-spacer",
        "description": "Importing this project was all that it is for. Delete it under Settings.",
        "layers": [_TOKEN_LAYER],
    }
    return _zip(settings, [SourceDocument(f"{number}.txt", b"x", "text") for number in range(SPACER_DOCUMENTS)])


def _recommender(wiring: Wiring, service_url: str, *, trains: bool) -> Json:
    traits = {
        "remoteUrl": f"{service_url}/{wiring.recommender}/incremental",
        # With any other capability, INCEpTION asks only once, or not before the first annotation.
        "trainingCapability": "training-supported" if trains else "training-not-supported",
    }
    return {
        "name": wiring.name,
        "layerName": wiring.layer.name,
        "feature": wiring.feature.name,
        "enabled": wiring.enabled,
        "tool": _EXTERNAL_RECOMMENDER,
        "alwaysSelected": True,
        "skipEvaluation": True,
        "threshold": 0.0,
        "maxRecommendations": 3,
        # Resending finished documents costs seconds a click. Locked ones stay, since the guide may be one.
        "statesIgnoredForTraining": ["FINISHED"],
        "traits": json.dumps(traits),
    }


def _zip(settings: Json, documents: Iterable[SourceDocument]) -> bytes:
    listed = []
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for document in documents:
            archive.writestr(f"source/{document.name}", document.content)
            # Annotators can neither edit nor finish a document that is in curation.
            state = "CURATION_IN_PROGRESS" if document.read_only else "NEW"
            listed.append({"name": document.name, "format": document.format, "state": state})
        # Any version but 1 takes an old import path, which drops the tagsets.
        exported = settings | {"mode": "ANNOTATION", "version": 1, "source_documents": listed}
        archive.writestr("exportedproject.json", json.dumps(exported, indent=1))
    return buffer.getvalue()
