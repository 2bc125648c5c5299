"""INCEpTION's external recommender protocol. Keys that older versions lack are optional, and unknown ones ignored."""

from collections.abc import Iterator
from typing import Annotated, Literal, TypeVar

import msgspec
from pydantic import BaseModel, ConfigDict, Field, ValidationError
from pydantic.alias_generators import to_camel

from recommenders.errors import InputError

Anchoring = Literal["characters", "singleToken", "tokens", "sentences"]
Id = Annotated[int, Field(ge=-(2**63), lt=2**63)]


class _Message(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, cache_strings="keys")


class Metadata(_Message):
    layer: str
    feature: str
    project_id: Id
    anchoring_mode: Anchoring = "tokens"
    cross_sentence: bool = False


class SentDocument(_Message):
    xmi: bytes
    document_id: Id | None = None
    user_id: str | None = None


class Tag(_Message):
    tag: str


class Target(_Message):
    type: str
    feature: str


class Tagset(_Message):
    tags: list[Tag] | None = None
    targets: list[Target] | None = None


class PredictRequest(_Message):
    type_system: bytes
    document: SentDocument
    metadata: Metadata
    tagsets: list[Tagset] | None = None

    @property
    def tags(self) -> list[str]:
        """Those of the feature that is asked for; empty if it has none."""
        wanted = Target(type=self.metadata.layer, feature=self.metadata.feature)
        return [
            tag.tag for tagset in self.tagsets or () if wanted in (tagset.targets or ()) for tag in tagset.tags or ()
        ]

    @property
    def is_bulk(self) -> bool:
        """A bulk run accepts whatever it gets and finishes the document. Its only sign is an empty list here."""
        return self.tagsets == []


class TrainRequest(_Message):
    type_system: bytes
    documents: list[SentDocument]
    metadata: Metadata


class PredictReply(BaseModel):
    document: str


class JobReply(BaseModel):
    job: str


Message = TypeVar("Message", bound=BaseModel)


def read_message(model: type[Message], body: bytes | bytearray, within: tuple[str | int, ...] = ()) -> Message:
    """The error never repeats the input, since the annotator is shown all of it."""
    try:
        return model.model_validate_json(body)
    except ValidationError as error:
        problem = error.errors(include_input=False)[0]
        if problem["type"] == "json_invalid":
            cause = problem["msg"].removeprefix("Invalid JSON: ")
            raise InputError(f"The request is not valid JSON ({cause}); send it as INCEpTION does.") from None
        place = ".".join(map(str, (*within, *problem["loc"]))) or "body"
        raise InputError(f"The request's {place} is wrong ({problem['msg']}); /docs shows what to send.") from None


def read_training(body: bytes | bytearray) -> tuple[Metadata, bytes, Iterator[SentDocument]]:
    """The metadata, the type system, and one document at a time, since reading all at once triples the memory."""
    try:
        parts = msgspec.json.decode(body, type=dict[str, msgspec.Raw])
        documents = msgspec.json.decode(parts.get("documents", b""), type=list[msgspec.Raw])
    except (msgspec.DecodeError, ValueError, RecursionError):
        whole = read_message(TrainRequest, body)  # To name what is wrong.
        return whole.metadata, whole.type_system, iter(whole.documents)
    rest = read_message(TrainRequest, msgspec.json.encode({**parts, "documents": []}))
    each = (read_message(SentDocument, bytes(raw), ("documents", index)) for index, raw in enumerate(documents))
    return rest.metadata, rest.type_system, each
