"""Which of the user's files belongs to which lexicon."""

import re
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from pathlib import Path
from typing import NamedTuple

from recommenders.lexicons.formats import SUFFIXES

# Hidden files, editors' locks and backups, what file managers leave, and notes.
_IGNORED = re.compile(
    r"[.#~].*|.*~|.*\.(bak|tmp|swp|orig|lock|part|crdownload|md|pdf)|(readme|licen[cs]e)\b.*"
    r"|thumbs\.db|desktop\.ini|__macosx|lost\+found|.*:zone\.identifier",
    re.IGNORECASE,
)


class Found(NamedTuple):
    path: Path
    stamp: tuple[int, ...]  # Changes with the content or the rights.
    error: str = ""


class UserFile(NamedTuple):
    path: Path
    stamp: tuple[int, ...]
    lexicons: tuple[str, ...]  # One; or, for a misnamed file, all that it may be meant for.
    replaces: bool
    problem: str


def scan(folder: Path) -> tuple[Found, ...]:
    """The files in and below the folder, without opening any."""
    return tuple(_walk(folder))


def _walk(path: Path) -> Iterator[Found]:
    try:
        if path.is_dir():
            for child in sorted(path.iterdir(), key=lambda child: (child.name.lower(), child.name)):
                if not _IGNORED.fullmatch(child.name):
                    yield from _walk(child)
        else:
            status = path.stat()
            yield Found(path, (status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino))
    except OSError as error:
        # A folder that nobody made, or a file deleted just now, is no fault; a link to nowhere is.
        if not isinstance(error, FileNotFoundError) or path.is_symlink():
            yield Found(path, (), error.strerror or "no access")


def assign(folder: Path, found: Sequence[Found], names: Sequence[str]) -> list[UserFile]:
    exported = {file.path.with_suffix("") for file in found if file.path.suffix.lower() in SUFFIXES}
    files = []
    for path, stamp, error in found:
        readable = path.suffix.lower() in SUFFIXES
        if not readable and not error and path.with_suffix("") in exported:
            continue  # The workbook that a CSV file beside it was saved from.
        relative = path.relative_to(folder)
        words = re.findall(r"[^\W_]+", str(relative).lower().removesuffix(path.suffix.lower()))
        name = _lexicon_named(words, names)
        if path == folder:
            problem = f"{folder} is not a readable folder; correct its rights or FINNOTATE_LEXICON_DIR."
        elif error:
            problem = f"{relative} cannot be read ({error}); check the file and its rights."
        elif name is None:
            problem = f"{relative} names no lexicon; start its name with one of {', '.join(names)}."
        elif not readable:
            problem = f"{relative} is not a lexicon format; save it as one of {', '.join(SUFFIXES)}."
        else:
            problem = ""
        meant = [name] if name else get_close_matches("".join(words[:1]), names, n=1, cutoff=0.75) or names
        files.append(UserFile(path, stamp, tuple(meant), words[-1:] == ["replace"], problem))
    return files


def _lexicon_named(words: list[str], names: Sequence[str]) -> str | None:
    if "".join(words).startswith("loughranmcdonald"):
        return "appraisal"
    for name in sorted(names, key=len, reverse=True):
        parts = re.split("[-_]", name)
        if words[: len(parts)] == parts:
            return name
    return None
