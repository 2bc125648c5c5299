"""The texts in an input file."""

import json
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from recommenders.document import Document
from recommenders.errors import InputError
from recommenders.tables import heading, open_text, read_table
from service.batch.as_xmi import batch_types
from service.batch.files import TYPE_SYSTEM, InputFile
from service.batch.texts import Origin, Text, XmiFile
from service.cas.extending import ExtensibleXmi
from service.cas.merging import merged_types
from service.cas.schema import read_schema
from typesystems.schemes import SCHEMES

_TEXT_COLUMNS = ("text", "sentence", "body", "content", "tweet", "headline", "title", "paragraph", "article", "message")


class Reader:
    def __init__(self, scheme: str, text_column: str | None, failed: Callable[[str], None]) -> None:
        self._layers = [layer.name for layer in SCHEMES[scheme].layers]
        self.type_system: bytes = batch_types(scheme).to_xml().encode()
        self._columns = (heading(text_column),) if text_column else _TEXT_COLUMNS
        self._failed = failed

    def open(self, file: InputFile) -> tuple[int, Iterator[Text]]:
        """How many texts the file holds, and the texts. A bad file raises InputError here, before any work is done."""
        path = file.path
        if file.kind == "table":
            return sum(1 for _ in self._table(path)), self._table(path)
        if file.kind == "jsonl":
            problems: list[str] = []
            rows = sum(
                1 for _ in self._json_lines(path, lambda problem: None if problems else problems.append(problem))
            )
            if problems and not rows:
                raise InputError(problems[0])
            return rows, self._json_lines(path, self._failed)
        return 1, iter([self._xmi(path) if file.kind == "xmi" else _plain(path)])

    def _table(self, path: Path) -> Iterator[Text]:
        column = None
        try:
            for row in read_table(path, self._columns):
                column = column or self._text_column(row.cells, path.name)
                yield _row(path, row.line, row.cells, column)
        except InputError as error:
            if " has no column named " in str(error):
                raise self._no_column(path.name) from None
            raise

    def _json_lines(self, path: Path, failed: Callable[[str], None]) -> Iterator[Text]:
        """Lines stand alone, so a bad one costs no other."""
        column = None
        with open_text(path) as file:
            for number, line in enumerate(file, 1):
                if not line.strip():
                    continue
                place = f"{path}, line {number}"
                try:
                    cells = _json_object(line, place)
                    column = column or heading(self._text_column(cells, place))
                    key = next((key for key in cells if heading(key) == column), None)
                    if key is None or not isinstance(cells[key], str | None):
                        raise InputError(f"{place} has no string under {column!r}; correct or remove the line.")
                    yield _row(path, number, cells, key)
                except InputError as error:
                    failed(str(error))

    def _text_column(self, names: Collection[str], place: str) -> str:
        likely = [name for name in names if heading(name) in self._columns]
        likely = [name for name in likely if heading(name) == "text"] or likely
        if not likely:
            raise self._no_column(place)
        if len(likely) > 1:
            raise InputError(f"{place} may have its text in {' or '.join(likely)}; choose one with --text-column.")
        return likely[0]

    def _no_column(self, place: str) -> InputError:
        return InputError(f"{place} has no column named {self._columns[0]!r}; name the right one with --text-column.")

    def _xmi(self, path: Path) -> Text:
        beside = _type_system_in(path.parent, path.parent.stat().st_mtime_ns)
        types = self.type_system
        if beside:
            read_schema(own := beside.read_bytes())  # Raises the error that explains a broken one.
            types = merged_types(own, types)
        content = path.read_bytes()
        xmi = ExtensibleXmi(content, read_schema(types))
        if unknown := xmi.undeclared_types():
            raise InputError(
                f"{path.name} uses the type {unknown[0]}; put the {TYPE_SYSTEM} that declares it beside it."
            )
        return Text(replace(xmi.document(self._layers), name=""), Origin(path.as_posix()), xmi=XmiFile(content, types))


@lru_cache(maxsize=16)
def _type_system_in(folder: Path, _changed: int) -> Path | None:
    return next((each for each in sorted(folder.iterdir()) if each.name.lower() == TYPE_SYSTEM.lower()), None)


def _plain(path: Path) -> Text:
    with open_text(path) as file:
        text = file.read()
    if "\0" in text:
        raise InputError(f"{path.name} is not UTF-8 text (it holds a null); save it as UTF-8.")
    return Text(Document(text=text), Origin(path.as_posix()))


def _row(path: Path, line: int, cells: dict[str, Any], column: str) -> Text:
    others = {name: cell for name, cell in cells.items() if name != column}
    return Text(Document(text=cells[column] or ""), Origin(path.as_posix(), line, others))


def _json_object(line: str, place: str) -> dict[str, Any]:
    try:
        # Python writes a missing number as NaN, which no other reader of our output would take.
        value = json.loads(line, parse_constant=lambda _: None)
    except (ValueError, RecursionError):
        value = None
    if not isinstance(value, dict):
        raise InputError(f"{place} is no JSON object; write one whole object on each line, as UTF-8.")
    return value
