"""The XMI of a request. Nine tenths of it are tokens, which are the same after every click, so they are read once."""

import hashlib
import re
import threading
from collections.abc import Iterator

from cachetools import LRUCache
from lxml import etree

from recommenders.document import Bounds
from recommenders.task import Task
from service.cas import xml
from service.cas.reader import Xmi
from service.cas.schema import Schema
from typesystems.dkpro import TOKEN

_PREFIX = re.compile(rb'xmlns:(\w+)="%s"' % re.escape(xml.namespace(TOKEN)[0]).encode())
_ROOT_ELEMENT = 20_000  # Bytes within which the namespaces are declared.
_PIECE = 2**19  # Bytes.

_known_tokens: LRUCache[tuple[bytes, int], list[Bounds]] = LRUCache(400_000, getsizeof=len)  # About 50 MB.
_lock = threading.Lock()


class SentXmi(Xmi):
    def __init__(self, data: bytes, schema: Schema, task: Task) -> None:
        joins_tokens = any(TOKEN in schema.family(layer) for layer in task.layers)
        self._data, self._run = data, None if joins_tokens else _token_run(data)
        super().__init__(data[: self._run.start] + data[self._run.stop :] if self._run else data, schema)

    def tokens(self) -> list[Bounds]:
        if self._run is None:
            return super().tokens()
        key = hashlib.sha256(memoryview(self._data)[self._run]).digest(), hash(self.text)
        with _lock:
            tokens = _known_tokens.get(key)
        if tokens is None:
            tokens = sorted(bounds for piece in self._pieces(self._run) for bounds in self._all_bounds(TOKEN, piece))
            with _lock:
                if len(tokens) <= _known_tokens.maxsize:
                    _known_tokens[key] = tokens
        return tokens

    def _pieces(self, run: slice) -> Iterator[etree._Element]:
        """A few thousand tokens at a time, since a parsed token takes over a kilobyte."""
        names = "".join(f" xmlns:{name}={xml.attribute(uri)}" for name, uri in self._root.nsmap.items() if name)
        opening = f'<?xml version="{self._root.getroottree().docinfo.xml_version}"?><run{names}>'.encode()
        start = run.start
        while start < run.stop:
            stop = max(self._data.find(b"<", start + _PIECE, run.stop), 0) or run.stop
            yield xml.parse(opening + self._data[start:stop] + b"</run>", "XMI")
            start = stop


def _token_run(data: bytes) -> slice | None:
    """Where all the tokens stand, if nothing else stands among them."""
    prefix = _PREFIX.search(data, 0, _ROOT_ELEMENT)
    if prefix is None:
        return None
    opening = b"<%s:Token " % prefix[1]
    start, last = data.find(opening), data.rfind(opening)
    stop = data.find(b">", last) + 1
    is_closed = start >= 0 and data.endswith(b"/>", last, stop)
    return (
        slice(start, stop) if is_closed and data.count(b"<", start, stop) == data.count(opening, start, stop) else None
    )
