"""Read a table as people save it: any common separator, a title above the header, empty rows, padded cells."""

import csv
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, count, islice
from pathlib import Path
from typing import NamedTuple, TextIO

from recommenders.errors import InputError

_HEAD_LINES = 100  # The header is looked for this far down.
_ONE_COLUMN = "\x1f"  # A separator that no text holds.
_SEPARATORS = (_ONE_COLUMN, "\t", ";", ",", "|")
_COMMENT = re.compile(r'\s*"?#(?![\t;,|]\s*\w)')  # A lone "#" heads a column of row numbers.

# The default of 131,072 characters is less than one annual report.
csv.field_size_limit(2**31 - 1)


class Row(NamedTuple):
    line: int  # Where it starts in the file, from 1.
    cells: dict[str, str]  # By `heading`, without surrounding whitespace. An unnamed column only where it is filled.


class _Header(NamedTuple):
    line: int
    separator: str
    names: Sequence[str]


def heading(cell: str) -> str:
    """A column's name as rows are keyed: "More is" gives `more_is`."""
    return re.sub(r"[\s_-]+", "_", cell.strip().lower())


@contextmanager
def open_text(path: Path) -> Iterator[TextIO]:
    """Open a user's file, with errors that say what to do."""
    try:
        with path.open(encoding="utf-8-sig", newline="") as file:
            yield file
    except UnicodeDecodeError as error:
        raise InputError(f'{path.name} is not UTF-8 text; save it as UTF-8 ("CSV UTF-8" in Excel).') from error
    except OSError as error:
        raise InputError(f"{path.name} cannot be read ({error.strerror}); check the file and its rights.") from error


def read_table(
    path: Path, headings: Collection[str], *, default_header: Sequence[str] = (), comments: bool = False
) -> Iterator[Row]:
    """Stream the filled rows below the header, which is the line that holds the most of `headings`.

    A file without such a line has the columns of `default_header`, or is an error when there is none.
    With `comments`, lines that start with "#" are skipped.
    """
    with open_text(path) as file:
        lines = ("\n" if comments and _COMMENT.match(line) else line for line in file)
        head = list(islice(lines, _HEAD_LINES))
        header = _find_header(head, headings, default_header)
        if header is None:
            if not default_header:
                raise InputError(f"{path.name} has no column named {' or '.join(headings)}; add a header row with one.")
            header = _Header(0, _likely_separator(head), default_header)
        names = list(header.names)
        if twice := [name for name in headings if names.count(name) > 1]:
            raise InputError(f"{path.name}, line {header.line}: two columns are named {twice[0]!r}; rename one.")
        keys = _distinct(names)
        for line, cells in _records(path, chain(head[header.line :], lines), header):
            if surplus := next(filter(None, cells[len(names) :]), None):
                raise InputError(
                    f"{path.name}, line {line}: {surplus[:40]!r} is beyond the last column; "
                    f"put quotes around a cell that holds {header.separator!r}, or name the column in the header."
                )
            repeats_header = len(names) > 1 and heading(cells[0][:100]) == names[0] and [*map(heading, cells)] == names
            if not repeats_header:
                cells += [""] * (len(names) - len(cells))
                yield Row(
                    line, {key: cell for key, name, cell in zip(keys, names, cells, strict=False) if name or cell}
                )


def _distinct(names: Sequence[str]) -> list[str]:
    """A key for every column: `column_3` for an unnamed third one, and `name_2` for the second of a name."""
    keys: dict[str, None] = {}
    given, numbers = set(names), dict[str, Iterator[int]]()
    for position, name in enumerate(names, 1):
        key = stem = name or f"column_{position}"
        while key in keys or (key != name and key in given):
            key = f"{stem}_{next(numbers.setdefault(stem, count(2)))}"
        keys[key] = None
    return list(keys)


def _find_header(head: Sequence[str], headings: Collection[str], default_header: Sequence[str]) -> _Header | None:
    best, best_rank = None, (0, False)
    for separator in _SEPARATORS:
        widest_above, after_gap = 0, True
        for number, line in enumerate(head, 1):
            names = [heading(cell) for cell in _split(line[:10_000], separator)]
            known, width = len(set(names).intersection(headings)), sum(map(bool, names))
            # Where a header is optional, a lone "term" among the words of a list is one of them.
            stands_out = width > widest_above or (width == 1 and (after_gap or names[0] in default_header))
            rank = known, len(names) > 1
            better = rank > best_rank or (best is not None and rank == best_rank and number < best.line)
            if known and better and (known > 1 or stands_out or not default_header):
                best, best_rank = _Header(number, separator, names), rank
            after_gap = not width and sum(bool(above.strip()) for above in head[:number]) <= 1
            widest_above = max(widest_above, width)
    return best


def _likely_separator(head: Sequence[str]) -> str:
    """Without a header to go by: a mark that most lines hold, or that stands where prose would not put it."""
    filled = [line for line in head if line.strip()]
    for separator in _SEPARATORS[1:]:
        holding = [line for line in filled if len(_split(line, separator)) > 1]
        unlike_prose = re.compile(re.escape(separator) + r"(?![ \d])")
        if len(holding) > len(filled) / 2 or any(map(unlike_prose.search, holding)):
            return separator
    return _ONE_COLUMN


def _split(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _records(path: Path, lines: Iterable[str], header: _Header) -> Iterator[tuple[int, list[str]]]:
    taken: list[str] = []

    def remembered() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line

    # Strictly, or a quote that is never closed would swallow the rest of the file.
    reader = csv.reader(remembered(), delimiter=header.separator, skipinitialspace=True, strict=True)
    while True:
        number = header.line + reader.line_num + 1
        taken.clear()
        try:
            cells = next(reader)
        except StopIteration:
            return
        except csv.Error as error:
            if len(taken) > 1 or taken[0].count('"') % 2:
                raise InputError(f"{path.name}, line {number}: a quote is never closed; close or remove it.") from error
            cells = _split_loosely(taken[0], header.separator)
        if any("\0" in line for line in taken):
            raise InputError(f"{path.name} is not UTF-8 text (line {number} holds a null); save it as UTF-8.")
        cells = [cell.strip() for cell in cells]
        if any(cells):
            yield number, cells


def _split_loosely(line: str, separator: str) -> list[str]:
    """For a line with something after a closing quote: padding, or else the quotes belong to the text."""
    mark = re.escape(separator)
    cells = re.findall(rf'(?:^|{mark})(?: *"((?:[^"]|"")*)" *(?={mark}|$)|([^{mark}]*))', line.rstrip("\r\n"))
    return [quoted.replace('""', '"') or plain for quoted, plain in cells]
