"""One XMI or CAS JSON file, with every layer that people annotate."""

import json
import warnings
from dataclasses import replace
from typing import Any

from cassis import load_cas_from_json

from recommenders.errors import InputError
from service.cas import xml
from service.cas.reader import Xmi
from service.cas.schema import Schema, read_schema
from service.exports.content import Content, Skipped
from service.exports.files import File
from typesystems import dkpro

_API = dkpro.TOKEN.partition(".segmentation.")[0]
# Segmentation, metadata, and the structure of HTML and PDF files.
_MACHINERY = (
    "uima.",
    f"{_API}.segmentation.",
    f"{_API}.metadata.",
    f"{_API}.structure.",
    "de.tudarmstadt.ukp.clarin.",
    "de.tudarmstadt.ukp.inception.",
    "org.dkpro.core.api.pdf.",
    "org.dkpro.core.api.xml.",
)
_LEMMA = f"{_API}.segmentation.type.Lemma"


def read_xmi(file: File, type_system: File, name: str | None = None) -> Content:
    types, data = type_system.read(), file.read()
    try:
        schema = read_schema(types)
        return _content(Xmi(data, schema), schema, file, name)
    except InputError as error:
        raise InputError(f"{file.shown}: {error}") from None


def read_json(file: File, name: str | None = None) -> Content:
    text = file.text()
    try:
        with warnings.catch_warnings(action="ignore"):
            cas = load_cas_from_json(json.dumps(json.loads(text, object_hook=_fit_for_xml)))
            data = cas.to_xmi().encode()
    except Exception:  # cassis reports a malformed CAS by whatever error it runs into.
        raise InputError(
            f"{file.shown} is no valid CAS JSON with its types; export it as UIMA CAS JSON 0.4.0 or as XMI."
        ) from None
    try:
        schema = Schema(cas.typesystem)
        return _content(Xmi(data, schema), schema, file, name)
    except InputError as error:
        raise InputError(f"{file.shown}: {error}") from None


def _fit_for_xml(structure: dict[str, Any]) -> dict[str, Any]:
    return {key: xml.safe(value) if isinstance(value, str) else value for key, value in structure.items()}


def _content(xmi: Xmi, schema: Schema, file: File, name: str | None) -> Content:
    layers = sorted(filter(_is_annotated_by_people, xmi.used_layers()))
    tasks = [task for layer in layers for task in schema.tasks(layer).values()]
    document = xmi.document(dict.fromkeys(layer for task in tasks for layer in task.layers), tokens=False)
    annotated = {layer: annotations for layer, annotations in document.layers.items() if annotations}

    skipped = [
        Skipped(f"Feature {feature} of {layer}", "INCEpTION takes no suggestions for numbers or references")
        for layer in layers
        for feature in xmi.unread_features(layer)
    ]
    covered = {member for layer in layers for member in schema.family(layer)}
    for each in sorted(set(filter(_is_annotated_by_people, xmi.used_types())) - covered):
        if not schema.knows(each):
            skipped.append(Skipped(f"Layer {each}", "the type system does not describe it"))
        elif each in schema.layers:
            skipped.append(Skipped(f"Layer {each}", "it has no feature to suggest a label for"))
        elif schema.has_feature(each, "sofa"):
            skipped.append(Skipped(f"Layer {each}", "it describes whole documents"))
    document = replace(document, name=name or document.name or file.path.name, layers=annotated)
    tasks = [task for task in tasks if task.layer in annotated]
    return Content(document, tasks, skipped, xmi.provenance.project_name, xmi.user)


def _is_annotated_by_people(name: str) -> bool:
    return name == _LEMMA or not name.startswith(_MACHINERY)
