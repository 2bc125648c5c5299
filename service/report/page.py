"""The report's figures as one HTML file that needs nothing else."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from service.cas import xml
from typesystems.scheme import short_name


def render(figures: Mapping[str, Any]) -> str:
    return xml.safe(_template().render(figures))


@cache
def _template() -> Template:
    environment = Environment(
        loader=PackageLoader("service.report"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(number=_number, percent=_percent, binned=_binned, title_of=_title_of, zip=_zip)
    return environment.get_template("report.html")


def _number(value: float | None, digits: int = 0, sign: str = "") -> str:
    return "–" if value is None else f"{value:{sign},.{digits}f}".replace("-", "−")


def _percent(part: float | None, whole: float = 1) -> str:
    if part is None or not whole:
        return "–"
    return "<1%" if 0 < part / whole < 0.005 else f"{part / whole:.0%}"


def _binned(counts: Mapping[int, int], first: int, width: int, bins: int) -> dict[str, int]:
    """Ranges from `first` on, of which the last is open."""
    totals: Counter[int] = Counter()
    for value, count in counts.items():
        totals[min(bins - 1, max(0, value - first) // width)] += count
    starts = [first + index * width for index in range(bins)]
    names = [f"{start}–{start + width - 1}" if width > 1 else str(start) for start in starts[:-1]]
    return {name: totals[index] for index, name in enumerate([*names, f"{starts[-1]} or more"])}


def _title_of(row: Mapping[str, Any]) -> str:
    layer = short_name(row["layer"])
    return layer if row["feature"] in ("label", "value") else f"{layer}: {row['feature']}"


def _zip(first: Iterable[Any], second: Iterable[Any]) -> list[tuple[Any, Any]]:
    return list(zip(first, second, strict=True))
