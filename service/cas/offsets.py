"""UIMA counts UTF-16 units, in which an emoji is two; Python counts code points."""

import re
from bisect import bisect_left

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class Offsets:
    def __init__(self, text: str) -> None:
        self._points = [] if text.isascii() else [match.start() for match in _ASTRAL.finditer(text)]
        self._units = [point + count for count, point in enumerate(self._points)]
        self.units = len(text) + len(self._points)
        self.same = not self._points

    def to_points(self, unit: int) -> int:
        return unit - bisect_left(self._units, unit)

    def to_units(self, point: int) -> int:
        return point + bisect_left(self._points, point)
