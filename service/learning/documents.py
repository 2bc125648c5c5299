"""Our copies of annotators' documents. INCEpTION stops sending a finished one, so these must last."""

import hashlib
import json
import time
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from recommenders.document import Annotation, Arc, Document, Link, Span
from recommenders.learning.memory import Phrase, phrases_of
from recommenders.task import NAMING_FEATURES, Task
from service.learning.database import Database
from service.learning.scopes import Scope

_IN_SCOPE = "topic = ? AND owner BETWEEN ? AND ? AND NOT aside"


def digest(data: bytes | str) -> str:
    return hashlib.sha256(data.encode(errors="replace") if isinstance(data, str) else data).hexdigest()[:32]


@dataclass(frozen=True, slots=True)
class Copy:
    """One owner's copy of a document, as one task sees it."""

    document: Document
    spans: list[Span]
    arcs: list[Arc]
    id: int | None
    changed: int | None
    sent: str | None
    text: str  # Digests of the text, and of what can be learned.
    content: str
    labelled: int
    phrases: list[Phrase]


def copy_of(document: Document, task: Task, id_: int | None, changed: int | None, sent: str | None = None) -> Copy:
    spans, arcs = task.spans(document), task.arcs(document) if task.kind != "span" else []
    # Setting a span's polarity is no news for the model of its label.
    further = task.kind == "span" and task.feature not in NAMING_FEATURES
    learnable = (
        [(span.begin, span.end, span.label, further and span.features) for span in spans],
        [(arc.source.bounds, arc.target.bounds, arc.label) for arc in arcs],
    )
    labelled = sum(each.label is not None for each in (spans if task.kind == "span" else arcs))
    text, phrases = digest(document.text), phrases_of(document, task, spans)
    return Copy(document, spans, arcs, id_, changed, sent, text, digest(text + repr(learnable)), labelled, phrases)


class Documents:
    def __init__(self, database: Database) -> None:
        self._db = database

    def sent(self, scope: Scope) -> dict[str, tuple[int, int]]:
        """By the digest of each XMI that is held as it came: its key, and how many labels it has."""
        rows = self._db.rows(f"SELECT sent, key, labelled FROM documents WHERE {_IN_SCOPE}", scope.topic, *scope.owners)
        return {sent: (key, labelled) for sent, key, labelled in rows}

    def held(self, scope: Scope, copy: Copy) -> Any:
        """The row of the same document. One with another text is another document, since ids are reused."""
        return self._db.row(
            "SELECT key, content, changed FROM documents INDEXED BY documents_by_text "
            "WHERE text = ? AND topic = ? AND owner = ? AND id IS ?",
            *(copy.text, scope.topic, scope.owner, copy.id),
        )

    def put(self, scope: Scope, copy: Copy) -> int:
        """Return its key. Train and predict calls can overtake each other, so an older copy never replaces a newer."""
        document = copy.document
        with self._db.transaction():
            held = self.held(scope, copy)
            if held and None not in (held["changed"], copy.changed) and copy.changed < held["changed"]:
                return int(held["key"])
            if held and held["content"] == copy.content:
                query = "UPDATE documents SET sent = ?, changed = ?, aside = 0 WHERE key = ? RETURNING key"
                return int(self._db.value(query, copy.sent, copy.changed, held["key"]))
            if not self._db.row("SELECT 1 FROM texts WHERE digest = ?", copy.text):
                self._db.rows("INSERT INTO texts VALUES (?, ?)", copy.text, json.dumps(document.text))
            layers = {layer: [_packed(each) for each in annotations] for layer, annotations in document.layers.items()}
            return int(
                self._db.value(
                    "REPLACE INTO documents VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?, ?) RETURNING key",
                    *(held and held["key"], scope.topic, scope.owner, copy.id, copy.text, document.name, copy.sent),
                    *(copy.content, copy.changed, time.time(), copy.labelled),
                    *(json.dumps(copy.phrases), json.dumps([document.sentences, document.blocks, layers])),
                )
            )

    def keep_only(self, scope: Scope, keys: Collection[int]) -> None:
        query = "DELETE FROM documents WHERE topic = ? AND owner = ? AND key NOT IN (SELECT value FROM json_each(?))"
        self.drop_unused_texts(
            self._db.rows(f"{query} RETURNING text", scope.topic, scope.owner, json.dumps(list(keys)))
        )

    def set_aside(self, scope: Scope, listed: Mapping[int, str], as_of: float) -> bool:
        """Those that a listing of ids and names lacks; one that is back counts again. Return whether any changed."""
        query = "SELECT key, id, name, aside FROM documents WHERE topic = ? AND owner BETWEEN ? AND ? AND updated < ?"
        turned = [
            key
            for key, id_, name, aside in self._db.rows(query, scope.topic, *scope.owners, as_of)
            if (listed.get(id_) == name if aside else id_ is not None and id_ not in listed)
        ]
        for key in turned:
            self._db.rows("UPDATE documents SET aside = NOT aside WHERE key = ?", key)
        return bool(turned)

    def is_fetched(self, scope: Scope, version: str) -> bool:
        query = "SELECT 1 FROM fetched WHERE topic = ? AND digest = ?"
        return bool(self._db.row(query, scope.topic, digest(f"{scope.owner} {version}")))

    def note_fetched(self, scope: Scope, version: str) -> None:
        self._db.rows("REPLACE INTO fetched VALUES (?, ?)", scope.topic, digest(f"{scope.owner} {version}"))

    def is_forgotten(self, project: int, owner: str, copy: Copy) -> bool:
        trace = digest(f"{project} {owner} {copy.id} {copy.text}")
        return bool(self._db.row("SELECT 1 FROM forgotten WHERE digest = ?", trace))

    def note_forgotten(self, project: int | None, owner: str, id_: int | None, text: str) -> None:
        """By INCEpTION's id for the project, since our key may go with it. Only a digest stays."""
        self._db.rows("REPLACE INTO forgotten VALUES (?)", digest(f"{project} {owner} {id_} {text}"))

    def drop_unused_texts(self, candidates: Iterable[Any]) -> None:
        for (text,) in candidates:
            self._db.rows(
                "DELETE FROM texts WHERE digest = ?1 AND NOT EXISTS (SELECT 1 FROM documents WHERE text = ?1)", text
            )

    def contents(self, scope: Scope) -> dict[int, tuple[str, int]]:
        """By key: the digest of what each document teaches, and how many labels it has."""
        rows = self._db.rows(
            f"SELECT key, content, labelled FROM documents WHERE {_IN_SCOPE}", scope.topic, *scope.owners
        )
        return {key: (content, labelled) for key, content, labelled in rows}

    def phrases(self, key: int) -> list[Phrase]:
        packed = self._db.value("SELECT phrases FROM documents WHERE key = ?", key)
        return [Phrase(*phrase) for phrase in json.loads(packed or "[]")]

    def newest_first(self, scope: Scope) -> Iterator[Document]:
        query = f"SELECT key FROM documents WHERE {_IN_SCOPE} AND labelled ORDER BY updated DESC"
        for (key,) in self._db.rows(query, scope.topic, *scope.owners):
            if row := self._db.row(
                "SELECT name, layers, body FROM documents JOIN texts ON text = digest WHERE key = ?", key
            ):
                sentences, blocks, layers = json.loads(row["layers"])
                yield Document(
                    text=json.loads(row["body"]),
                    name=row["name"],
                    sentences=[(begin, end) for begin, end in sentences],
                    blocks=[(begin, end) for begin, end in blocks],
                    layers={layer: list(map(_unpacked, each)) for layer, each in layers.items()},
                )


def _packed(annotation: Annotation, deep: bool = True) -> list[Any]:
    own = [annotation.layer, annotation.begin, annotation.end, annotation.values]
    if not deep or not (annotation.ends or annotation.links):
        return own
    ends = [_packed(end, deep=False) for end in annotation.ends or ()]
    links = {
        name: [[link.role, _packed(link.target, deep=False)] for link in each]
        for name, each in annotation.links.items()
    }
    return [*own, ends, links]


def _unpacked(packed: list[Any]) -> Annotation:
    layer, begin, end, values, *rest = packed
    ends, links = rest or ((), {})
    return Annotation(
        begin,
        end,
        {name: tuple(each) for name, each in values.items()},
        (_unpacked(ends[0]), _unpacked(ends[1])) if ends else None,
        {name: tuple(Link(role, _unpacked(target)) for role, target in each) for name, each in links.items()},
        layer,
    )
