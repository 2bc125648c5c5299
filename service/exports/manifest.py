"""`exportedproject.json`: what a whole-project export says about its documents and suggestions."""

import re
from functools import cached_property

from pydantic import BaseModel, Field, ValidationError

from recommenders.errors import InputError
from service.exports.files import File

MANIFEST_NAME = re.compile(r"exportedproject\d*\.json")


class DocumentState(BaseModel):
    name: str
    state: str | None = None
    user: str | None = None


class LearningRecord(BaseModel):
    """What an annotator did with one suggestion. Offsets are UTF-16 units; the second pair is an arc's target."""

    action: str | None = None
    user: str | None = None
    document_name: str | None = None
    layer_name: str | None = None
    feature: str | None = None
    label: str | None = None
    begin: int = -1
    end: int = -1
    begin2: int = -1
    end2: int = -1


class Wiring(BaseModel):
    layer: str | None = Field(default=None, alias="layerName")
    feature: str | None = None
    enabled: bool = False


class Manifest(BaseModel):
    name: str | None = None
    source_documents: list[DocumentState] | None = None
    annotation_documents: list[DocumentState] | None = None
    recommenders: list[Wiring] | None = None
    learning_records: list[LearningRecord] | None = None

    @cached_property
    def states(self) -> dict[tuple[str, str | None], str | None]:
        """By document and annotator; without an annotator, the state of the document as a whole."""
        listed = [*(self.source_documents or ()), *(self.annotation_documents or ())]
        return {(each.name, each.user): each.state for each in listed}


def read_manifest(file: File) -> Manifest:
    try:
        return Manifest.model_validate_json(file.text())
    except ValidationError:
        raise InputError(f"{file.shown} is not as INCEpTION writes it; export the project again.") from None
