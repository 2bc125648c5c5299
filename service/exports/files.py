"""The files in the given paths, folders and ZIPs, as one flat list. Nothing is extracted to disk."""

import io
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path, PurePosixPath

from recommenders.errors import InputError, NotFoundError, TooLargeError

_MB = 1 << 20
MAX_FILE_BYTES = 1024 * _MB  # The XMI of 11 MB of text has about 250 MB.
MAX_NESTED_BYTES = 2048 * _MB  # ZIPs inside a ZIP stay in memory, compressed.
MAX_EXPANSION = 200  # INCEpTION's exports expand up to 30 times.
ANY_EXPANSION_BYTES = 100 * _MB  # Below this, the ratio does not matter.
MAX_DEPTH = 4  # A ZIP of project exports has three levels.
MAX_FILES = 1_000_000

_JUNK = re.compile(r"__MACOSX|\._.*|\.DS_Store|\.git|\.finnotate|Thumbs\.db|desktop\.ini")
_BROKEN = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OSError)


@dataclass(frozen=True, slots=True)
class File:
    path: PurePosixPath  # A ZIP counts as a folder.
    shown: str  # The path from the user's own file or folder on, for messages.
    size: int
    head: Callable[[int], bytes]  # The first so many bytes.
    given: bool = False  # Named by the user, rather than found.

    @property
    def suffix(self) -> str:
        return self.path.suffix.lower()

    def read(self) -> bytes:
        if self.size > MAX_FILE_BYTES:
            raise TooLargeError(f"{self.shown} is over the limit of {MAX_FILE_BYTES // _MB} MB a file; split it.")
        return self.head(self.size)

    def text(self) -> str:
        try:
            return self.read().decode("utf-8-sig")
        except UnicodeDecodeError:
            raise InputError(f"{self.shown} is not UTF-8 text; save it as UTF-8.") from None


@contextmanager
def open_files(paths: Sequence[Path]) -> Iterator[list[File]]:
    with ExitStack() as stack:
        files: dict[PurePosixPath, File] = {}
        for given in paths:
            if not given.exists():
                raise NotFoundError(f"There is no file or folder {given}; check the path.")
            root = given.resolve()
            for path in sorted(root.rglob("*")) if root.is_dir() else [root]:
                if not path.is_file() or _is_junk(path.relative_to(root).parts):
                    continue
                file = on_disk(path, path.relative_to(root.parent).as_posix(), given=path == root)
                if file.suffix == ".zip" or (file.given and file.head(4) == b"PK\x03\x04"):
                    # Small ones are read at once, since a folder may hold more of them than a process can keep open.
                    stream = io.BytesIO(file.read()) if file.size < _MB else stack.enter_context(path.open("rb"))
                    files.update((each.path, each) for each in _Unpacker(file).members(file, stream, 1))
                else:
                    files[file.path] = file
        yield list(files.values())


def on_disk(path: Path, shown: str, *, given: bool = False) -> File:
    def head(size: int) -> bytes:
        with path.open("rb") as stream:
            return stream.read(size)

    return File(PurePosixPath(path.as_posix()), shown, path.stat().st_size, head, given)


class _Unpacker:
    """Lists one ZIP and those inside it, against limits that they share."""

    def __init__(self, outermost: File) -> None:
        self._name = outermost.shown
        self._bytes_left = max(ANY_EXPANSION_BYTES, MAX_EXPANSION * outermost.size)
        self._nested_left = MAX_NESTED_BYTES
        self._files_left = MAX_FILES

    def members(self, file: File, stream: io.BufferedIOBase, depth: int) -> Iterator[File]:
        if depth > MAX_DEPTH:
            raise TooLargeError(f"{self._name} nests ZIPs more than {MAX_DEPTH} deep; give the export itself.")
        try:
            archive = zipfile.ZipFile(stream)
        except _BROKEN:
            raise InputError(f"{file.shown} is not a complete ZIP file; export or download it again.") from None
        entries = archive.infolist()
        self._count(entries)
        for entry in entries:
            # Old exports begin names with a slash, and some Windows tools write backslashes.
            parts = [part for part in re.split(r"[/\\]", entry.filename) if part]
            if ".." in parts:
                raise InputError(f"{file.shown} holds a name with '..', which no export has; export it again.")
            if not parts or entry.filename.endswith(("/", "\\")) or _is_junk(parts):
                continue
            shown = "/".join((file.shown, *parts))
            member = File(file.path.joinpath(*parts), shown, entry.file_size, partial(_head, archive, entry, shown))
            if member.suffix == ".zip":
                yield from self.members(member, io.BytesIO(member.read()), depth + 1)
            else:
                yield member

    def _count(self, entries: list[zipfile.ZipInfo]) -> None:
        self._files_left -= len(entries)
        self._bytes_left -= sum(entry.file_size for entry in entries)
        self._nested_left -= sum(entry.file_size for entry in entries if entry.filename.lower().endswith(".zip"))
        if self._bytes_left < 0:
            raise TooLargeError(
                f"{self._name} expands to over {MAX_EXPANSION} times its size, which is the limit; "
                "give the export as INCEpTION wrote it."
            )
        if self._files_left < 0 or self._nested_left < 0:
            raise TooLargeError(
                f"{self._name} is over the limit of {MAX_FILES:,} files or {MAX_NESTED_BYTES // _MB} MB of inner ZIPs; "
                "export the curated documents alone."
            )


def _head(archive: zipfile.ZipFile, entry: zipfile.ZipInfo, shown: str, size: int) -> bytes:
    # With other methods, Python expands without bound before it looks at the declared size.
    if entry.flag_bits & 1 or entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{shown} is encrypted or unusually compressed; make a plain ZIP.")
    try:
        with archive.open(entry) as stream:
            return stream.read(size)
    except _BROKEN:
        raise InputError(f"{shown} is damaged; export or download it again.") from None


def _is_junk(parts: Sequence[str]) -> bool:
    return any(_JUNK.fullmatch(part) for part in parts)
