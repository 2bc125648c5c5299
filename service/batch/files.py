"""Find the input files, and give what is made from them a name."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from recommenders.errors import InputError, NotFoundError

TYPE_SYSTEM = "TypeSystem.xml"
KINDS = {
    **dict.fromkeys(("", ".txt", ".text", ".md"), "text"),
    **dict.fromkeys((".csv", ".tsv"), "table"),
    **dict.fromkeys((".jsonl", ".ndjson"), "jsonl"),
    ".xmi": "xmi",
}
READABLE = f"only {', '.join(filter(None, KINDS))} files are read"

# Hidden files, editors' locks and backups, and what file managers leave.
_LITTER = re.compile(r"\..*|~\$.*|.*~|thumbs\.db|desktop\.ini|__macosx|typesystem\.xml", re.IGNORECASE)
_DEVICES = re.compile(r"(con|prn|aux|nul|com\d|lpt\d)(\..*)?", re.IGNORECASE)  # No file on Windows has these names.
_LONGEST_STEM = 180  # Bytes; file systems allow 255.


@dataclass(frozen=True, slots=True)
class InputFile:
    path: Path
    name: str  # Its path below the folder that was named, which is the same wherever the command runs.
    size: int

    @property
    def kind(self) -> str | None:
        return KINDS.get(self.path.suffix.lower())


def find_files(
    paths: Sequence[Path], *, skipped: Callable[[str], None], failed: Callable[[str], None], outside: Path | None = None
) -> list[InputFile]:
    """Each file once, in a fixed order, leaving out the folder `outside`."""
    found: dict[Path, InputFile] = {}
    excluded = outside and outside.resolve()
    for given in paths:
        if not given.exists():
            raise NotFoundError(f"There is no file or folder {given}; correct the path.")
        if given.resolve() == excluded:
            raise InputError(f"{given} is both input and output; name another folder with -o.")
        for path in _walk(given, {excluded}, failed) if given.is_dir() else [given]:
            if not path.is_file():
                failed(f"{path} is no ordinary file; save its text to one.")
                continue
            name = path.name if path == given else path.relative_to(given).as_posix()
            file = InputFile(path, name, path.stat().st_size)
            if file.kind:
                found.setdefault(path.resolve(), file)
            elif path != given:
                skipped(f"Skipped {path}: {READABLE}.")
            elif path.name.lower() != TYPE_SYSTEM.lower():
                failed(f"{path}: {READABLE}; convert or rename it.")
    return list(found.values())


def _walk(folder: Path, seen: set[Path | None], failed: Callable[[str], None]) -> Iterator[Path]:
    if folder.resolve() in seen:  # Links may lead in a circle.
        return
    seen.add(folder.resolve())
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        failed(f"{folder} cannot be read ({error.strerror}); check its rights.")
        return
    for entry in entries:
        if not _LITTER.fullmatch(entry.name):
            yield from _walk(entry, seen, failed) if entry.is_dir() else [entry]


def candidate_names(name: str, line: int | None, suffix: str) -> Iterator[str]:
    """Names without a folder that both INCEpTION and any file system take, the plainest first."""
    stem = unicodedata.normalize("NFC", name.removesuffix(Path(name).suffix)).replace("/", "-")
    stem = re.sub(r"[^\w.,() -]", "_", stem).encode()[-_LONGEST_STEM:].decode(errors="ignore").strip("-. ")
    if not stem or _DEVICES.fullmatch(stem):
        stem = f"_{stem}"
    if line:
        stem += f"-{line:06}"
    yield stem + suffix
    yield from (f"{stem}-{number}{suffix}" for number in count(2))
