"""The documents of some exports or text files, each with the copies that count."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from recommenders.document import Document
from recommenders.errors import InputError
from recommenders.task import Task
from service.exports.content import CURATOR, Content, Skipped, some
from service.exports.copies import Copy, open_export
from service.exports.gold import GUIDE, annotated_tasks, project_name
from service.exports.manifest import Manifest
from typesystems.guide import GUIDE_NAME


@dataclass(slots=True)
class Versions:
    """One document."""

    plain: Document
    project: Manifest | None = None
    initial: Document | None = None
    copies: dict[str, Document] = field(default_factory=dict)  # By annotator, or CURATOR; finished or not.
    counted: dict[str, Document] = field(default_factory=dict)  # Those of them that the statistics use.

    @property
    def owner(self) -> str | None:
        """Whose copy stands for the document."""
        return CURATOR if CURATOR in self.counted else min(self.counted, default=None)

    @property
    def annotators(self) -> dict[str, Document]:
        return {user: document for user, document in self.counted.items() if user != CURATOR}


@dataclass(frozen=True, slots=True)
class Corpus:
    name: str
    documents: list[Versions]
    tasks: list[Task]
    skipped: list[Skipped]


def read_corpus(paths: Sequence[Path], *, unfinished: bool = False) -> Corpus:
    documents: dict[tuple[str, str], Versions] = {}
    contents: list[Content] = []
    waiting: list[str] = []
    with open_export(paths) as export:
        skipped = list(export.skipped)
        for copy in export.copies:
            content = None if copy.name == GUIDE_NAME else copy.read()
            if content is None or content.document.name == GUIDE_NAME:
                skipped.append(GUIDE)
                continue
            document = content.document
            versions = documents.setdefault((document.name, document.text), Versions(replace(document, layers={})))
            versions.project = versions.project if copy.project is None else export.projects[copy.project]
            if copy.role == "initial":
                versions.initial = document
                continue
            user = _user(copy, content)
            if user in versions.copies:
                skipped.append(Skipped(f"Another copy of {document.name}", "only the last one given is used"))
            versions.copies[user] = document
            contents.append(content)
            skipped += content.skipped
            if copy.finished or unfinished:
                versions.counted[user] = document
            else:
                waiting.append(f"{document.name} ({'curation' if user == CURATOR else user})")
        for file in export.others:
            if file.suffix == ".txt":
                documents[file.shown, ""] = Versions(Document(text=file.text(), name=_inner_name(file.shown)))
        if others := [file.shown for file in export.others if file.suffix != ".txt"]:
            skipped.append(Skipped(some(others), "not XMI, CAS JSON, brat or .txt"))
    given = some([path.resolve().name for path in paths])
    if not documents:
        raise InputError(f"There are no documents in {given}; give an export as XMI or JSON, brat files or .txt files.")
    if waiting:
        skipped.append(Skipped(some(waiting), "unfinished; add --unfinished to count such copies"))
    ordered = sorted(documents.values(), key=lambda versions: versions.plain.name)
    name = project_name(export, contents) or given
    return Corpus(name, ordered, annotated_tasks(contents), list(dict.fromkeys(skipped)))


def _user(copy: Copy, content: Content) -> str:
    return CURATOR if copy.role == "curation" else copy.user or content.user or "annotator"


def _inner_name(shown: str) -> str:
    """Without the given folder, but with those below it, which tell like-named files apart."""
    return shown.partition("/")[2] or shown
