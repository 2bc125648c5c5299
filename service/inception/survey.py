"""One look at a project in the configured INCEpTION, on behalf of one annotator."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from cachetools import LRUCache, TTLCache

from recommenders.document import Document
from recommenders.errors import FinnotateError, InputError, NotFoundError
from service.cas.reader import Xmi
from service.cas.schema import Schema
from service.inception.client import InceptionClient, RemoteDocument, RemoteWork, bare_xmi
from service.inception.lull import Lull
from service.learning.documents import digest
from service.learning.scopes import Topic
from service.prediction.tutor import Asker
from typesystems.guide import GUIDE_NAME

_MOST_CALLS = 25  # In one survey, so that other annotators get their turn.
_NOT_THE_CALLER = "The configured INCEpTION has no such project or document as the caller's; check its address."


@dataclass(frozen=True, slots=True, kw_only=True)
class Opening:
    """The document that an annotator has open, as the predict calls for it tell."""

    project: int  # Our key.
    project_id: int
    project_name: str
    user: str
    document_id: int
    document_name: str
    text: str  # Its digest.
    schema: Schema
    askers: dict[Asker, Topic | None]  # With a topic if it learns under `/incremental`.


@dataclass(slots=True)
class Recollection:
    """What earlier surveys for the same annotator found, which spares INCEpTION the same questions."""

    # By the document with its state, so that a change of that is looked into at once.
    work: TTLCache[RemoteDocument, RemoteWork | None] = field(default_factory=lambda: TTLCache(100_000, ttl=3600))
    sources: LRUCache[tuple[int, str], Document] = field(default_factory=lambda: LRUCache(4))

    def doubt(self, document_id: int) -> None:
        for document in [each for each in self.work if each.id == document_id]:
            self.work.pop(document, None)


class SpentError(Exception):
    """The survey has made its share of calls, and the next one goes on from here."""


class Survey:
    def __init__(self, client: InceptionClient, opening: Opening, known: Recollection, lull: Lull) -> None:
        """Raises unless the listing is whole, and is that of the calling project."""
        self.opening = opening
        self._client, self._known, self._lull = client, known, lull
        self._calls = 0
        self.failure: FinnotateError | None = None
        self.started = time.time()
        try:
            title = self._call().project(opening.project_id).title
        except NotFoundError:
            title = None
        if title != opening.project_name:
            raise InputError(_NOT_THE_CALLER)
        self.listed = self._call().documents(opening.project_id)
        # Two installations may well have the same project under the same id, so the open document must match too.
        own = (opening.document_id, opening.document_name)
        place = next((index for index, each in enumerate(self.listed) if (each.id, each.name) == own), None)
        if place is None or digest(self.source(self.listed[place]).text) != opening.text:
            raise InputError(_NOT_THE_CALLER)
        # In the order in which Next opens them.
        self.others = [each for each in self.listed[place + 1 :] + self.listed[:place] if each.name != GUIDE_NAME]

    @contextmanager
    def passing_over_failure(self) -> Iterator[None]:
        """One document that INCEpTION cannot export must not hold up the others."""
        try:
            yield
        except NotFoundError:
            pass  # Deleted since the listing.
        except FinnotateError as error:
            self.failure = error

    def unopened(self) -> Iterator[Document]:
        for document in self.others:
            source = None
            with self.passing_over_failure():
                if document.state in ("NEW", "ANNOTATION-IN-PROGRESS") and self.work(document) is None:
                    source = self.source(document)
            if source:
                yield source

    def work(self, document: RemoteDocument) -> RemoteWork | None:
        """None if the annotator has not opened it."""
        if document.state == "NEW":
            return None
        try:
            return self._known.work[document]
        except KeyError:
            listed = self._call().work(self.opening.project_id, document.id)
        own = next((each for each in listed if each.user == self.opening.user and each.state != "NEW"), None)
        self._known.work[document] = own
        return own

    def source(self, document: RemoteDocument) -> Document:
        key = document.id, document.name
        if key not in self._known.sources:
            layers = {layer for asker in self.opening.askers for layer in asker.task.layers}
            xmi = self._read(self._call().source(self.opening.project_id, document.id))
            self._known.sources[key] = xmi.document(layers, tokens=False)
        return self._known.sources[key]

    def annotations(self, document: RemoteDocument) -> Xmi:
        return self._read(self._call().annotations(self.opening.project_id, document.id, self.opening.user))

    def _read(self, download: bytes) -> Xmi:
        self._lull.wait()
        return Xmi(bare_xmi(download), self.opening.schema)

    def _call(self) -> InceptionClient:
        """INCEpTION is busy with a click whenever we are, so each call waits for a lull."""
        self._calls += 1
        if self._calls > _MOST_CALLS:
            raise SpentError
        self._lull.wait()
        return self._client
