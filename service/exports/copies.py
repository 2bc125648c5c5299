"""Every copy of every document in some exports: each annotator's, the curator's, and the one that was imported."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property, partial
from pathlib import Path, PurePosixPath
from typing import Literal

from recommenders.errors import InputError
from service.exports.brat import BratCorpus
from service.exports.content import Content, Skipped, some
from service.exports.files import File, on_disk, open_files
from service.exports.manifest import MANIFEST_NAME, Manifest, read_manifest
from service.exports.uima import read_json, read_xmi

Role = Literal["curation", "annotator", "initial", "file"]
_Kind = Literal["xmi", "json", "types", "brat", "other"]

_XML_ROOT = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<[?!][^>]*>\s*)*<(?:\w+:)?(XMI|typeSystemDescription)\b")
_IN_PROJECT = re.compile(r"(annotation|curation)/([^/]+)/([^/]+)\.\w+(?:/[^/]+)?")
_CURATED = re.compile(r"/curation(?:_ser)?/([^/]+)/(?:CURATION_USER|inception-document\d+)\.\w+(?:/[^/]+)?$")


@dataclass(frozen=True, slots=True, kw_only=True)
class Copy:
    name: str  # The document's; for a lone file the file's, since the document's is known only once it is read.
    role: Role
    read: Callable[[], Content]
    user: str | None = None  # The annotator.
    finished: bool = True
    project: int | None = None  # Its index in `Export.projects`.


@dataclass(slots=True)
class Export:
    copies: list[Copy] = field(default_factory=list)
    projects: list[Manifest] = field(default_factory=list)
    others: list[File] = field(default_factory=list)  # Files outside INCEpTION's folders that hold no annotations.
    skipped: list[Skipped] = field(default_factory=list)


@contextmanager
def open_export(paths: Sequence[Path]) -> Iterator[Export]:
    """Lists the copies at once; each can be read until the block ends."""
    with open_files(paths) as files:
        yield _Sorter(files).export()


class _Sorter:
    def __init__(self, files: list[File]) -> None:
        self._files = {file.path: file for file in files}
        self._export = Export()
        self._roots: dict[PurePosixPath, int] = {}
        self._curated: dict[PurePosixPath, bool] = {}  # By document folder, whether it has a readable copy.
        self._brat = BratCorpus()

    def export(self) -> Export:
        for file in self._files.values():
            if MANIFEST_NAME.fullmatch(file.path.name):
                self._roots[file.path.parent] = len(self._export.projects)
                self._export.projects.append(read_manifest(file))
        for file in self._files.values():
            if root := next((parent for parent in file.path.parents if parent in self._roots), None):
                self._in_project(file, root)
            elif match := _CURATED.search(str(file.path)):
                self._in_curated(file, match)
            else:
                self._lone(file)
        self._require_readable_projects()
        self._export.others = [file for file in self._export.others if file.path not in self._brat.texts]
        return self._export

    def _in_project(self, file: File, root: PurePosixPath) -> None:
        match = _IN_PROJECT.fullmatch(str(file.path.relative_to(root)))
        if not match or not (read := self._reader(file, match[2])):
            return
        folder, name, user = match.groups()
        project = self._roots[root]
        states = self._export.projects[project].states
        copy = partial(Copy, name=name, read=read, project=project)
        if folder == "curation":
            self._export.copies.append(copy(role="curation", finished=states.get((name, None)) == "CURATION_FINISHED"))
        elif user == "INITIAL_CAS":
            self._export.copies.append(copy(role="initial"))
        elif (state := states.get((name, user))) == "IGNORE":
            self._export.skipped.append(Skipped(f"{user}'s copy of {name}", "it is locked for that annotator"))
        else:
            self._export.copies.append(copy(role="annotator", user=user, finished=state == "FINISHED"))

    def _in_curated(self, file: File, match: re.Match[str]) -> None:
        folder = PurePosixPath(match.string[: match.end(1)])
        self._curated.setdefault(folder, False)
        if read := self._reader(file, match[1]):
            self._curated[folder] = True
            self._export.copies.append(Copy(name=match[1], role="curation", read=read))

    def _lone(self, file: File) -> None:
        kind = _kind(file)
        if kind == "brat":
            text = self._beside(file, f"{file.path.stem}.txt") or self._beside(file, f"{file.path.stem}.TXT")
            if text is None:
                raise InputError(f"{file.shown} has no {file.path.stem}.txt beside it; add the text that it annotates.")
            role: Role = "file" if file.size else "initial"  # brat wants an empty file beside each new text.
            self._export.copies.append(Copy(name=text.path.name, role=role, read=self._brat.add(file, text)))
        elif read := self._reader(file, None):
            self._export.copies.append(Copy(name=file.path.name, role="file", read=read))
        elif kind == "other":
            self._export.others.append(file)

    def _reader(self, file: File, name: str | None) -> Callable[[], Content] | None:
        kind = _kind(file)
        if kind == "xmi":
            return partial(read_xmi, file, self._type_system(file), name)
        return partial(read_json, file, name) if kind == "json" else None

    def _beside(self, file: File, name: str) -> File | None:
        path = file.path.with_name(name)
        if path not in self._files and file.given and Path(path).is_file():
            return on_disk(Path(path), name)
        return self._files.get(path)

    def _type_system(self, file: File) -> File:
        """The nearest: in its own folder, among the given files, or in a folder above."""
        found = self._type_systems.get(file.path.parent) or self._given_type_systems
        if not found and file.given:
            beside = (on_disk(path, path.name) for path in sorted(Path(file.path).parent.glob("*.[xX][mM][lL]")))
            found = [each for each in beside if _kind(each) == "types"]
        found = found or next((self._type_systems[up] for up in file.path.parents if up in self._type_systems), [])
        if not found:
            raise InputError(f"{file.shown} has no type system; put its TypeSystem.xml beside it, or give that too.")
        usual = [each for each in found if each.path.name.lower() == "typesystem.xml"]
        if len(usual) != 1 and len({each.read() for each in found}) > 1:
            names = some([each.shown for each in found])
            raise InputError(f"{file.shown} has several type systems ({names}); keep only its own beside it.")
        return (usual or found)[0]

    @cached_property
    def _type_systems(self) -> dict[PurePosixPath, list[File]]:
        by_folder: dict[PurePosixPath, list[File]] = {}
        for file in self._files.values():
            if _kind(file) == "types":
                by_folder.setdefault(file.path.parent, []).append(file)
        return by_folder

    @cached_property
    def _given_type_systems(self) -> list[File]:
        return [file for files in self._type_systems.values() for file in files if file.given]

    def _require_readable_projects(self) -> None:
        readable = {copy.project for copy in self._export.copies}
        for root, project in self._roots.items():
            if project not in readable:
                raise InputError(
                    f"The project export in {root.name} holds no annotations as XMI or JSON; export it again under "
                    "Settings > Export, with 'UIMA CAS XMI (XML 1.0)' as the secondary format."
                )
        for folder, has_copy in self._curated.items():
            if not has_copy:
                raise InputError(
                    f"The export holds {folder.name} neither as XMI nor as JSON; export the curated documents again "
                    "under Settings > Export, with 'UIMA CAS XMI (XML 1.0)' as the format."
                )


def _kind(file: File) -> _Kind:
    if file.suffix in (".xmi", ".ann"):
        return "xmi" if file.suffix == ".xmi" else "brat"
    if file.path.name.lower() == "typesystem.xml":
        return "types"
    if file.suffix == ".txt" or not (file.given or file.suffix in (".xml", ".json")):
        return "other"
    head = file.head(4096)
    if root := _XML_ROOT.match(head):
        return "xmi" if root[1] == b"XMI" else "types"
    return "json" if re.search(rb'"%(?:HEADER|TYPES|FEATURE_STRUCTURES|VIEWS)"', head) else "other"
