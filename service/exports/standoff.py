"""The lines of one brat `.ann` file, in brat's own terms."""

import re
from collections import Counter
from dataclasses import dataclass, field

from recommenders.errors import InputError

_SPAN = re.compile(r"(T\S*)\s+(\S+) +(\d{1,10}) +(\d{1,10})((?:;\d+ +\d+)*)(?:\s(.*))?")
_EVENT = re.compile(r"(E\S*)\s+[^\s:]+:(\S+)((?:\s+[^\s:]+:\S+)*)\s*")
_RELATION = re.compile(r"R\S*\s+(\S+) +[^\s:]+:(\S+) +[^\s:]+:(\S+)\s*")
_ATTRIBUTE = re.compile(r"[AM]\S*\s+(\S+) +(\S+)(?: +(\S.*?))?\s*")
_UNUSED = {"#": "notes", "N": "normalizations", "*": "equivalences"}
_REPEAT = re.compile(r"(?<=\D)\d$")


@dataclass(slots=True)
class TextBound:
    label: str
    begin: int
    end: int
    quote: str | None
    attributes: dict[str, str | None] = field(default_factory=dict)  # None for one that is merely present.


@dataclass(slots=True)
class Standoff:
    """An event is folded into its trigger, and its arguments become arcs."""

    spans: dict[str, TextBound] = field(default_factory=dict)
    arcs: list[tuple[str, str, str]] = field(default_factory=list)  # Label, and the ids of source and target.
    lost: Counter[str] = field(default_factory=Counter)


def parse_standoff(content: str, shown: str) -> Standoff:
    standoff = Standoff()
    triggers: dict[str, str] = {}
    arcs: list[tuple[str, str, str]] = []
    attributes: list[tuple[str, str, str | None]] = []
    for number, raw in enumerate(re.split(r"\r\n|\r|\n", content), 1):
        if not (line := raw.strip()):
            continue
        if match := _SPAN.fullmatch(line):
            if match[5]:
                standoff.lost["discontinuous spans"] += 1
            else:
                standoff.spans[match[1]] = TextBound(match[2], int(match[3]), int(match[4]), match[6])
        elif match := _EVENT.fullmatch(line):
            triggers[match[1]] = match[2]
            arguments = [argument.split(":", 1) for argument in match[3].split()]
            roles = {role for role, _ in arguments}
            for role, target in arguments:
                # brat numbers a role that repeats: Theme, Theme2.
                plain = _REPEAT.sub("", role)
                arcs.append((plain if plain in roles else role, match[1], target))
        elif match := _RELATION.fullmatch(line):
            arcs.append((match[1], match[2], match[3]))
        elif match := _ATTRIBUTE.fullmatch(line):
            attributes.append((match[1], match[2], match[3]))
        elif line[0] in _UNUSED:
            standoff.lost[_UNUSED[line[0]]] += 1
        else:
            raise InputError(f"Line {number} of {shown} is no brat annotation; correct or remove it.")

    for label, *ends in arcs:
        source, target = (triggers.get(end, end) for end in ends)
        if source in standoff.spans and target in standoff.spans:
            standoff.arcs.append((label, source, target))
        else:
            standoff.lost["arcs without both ends"] += 1
    for name, owner, value in attributes:
        span = standoff.spans.get(triggers.get(owner, owner))
        if span is None:
            standoff.lost["attributes without a span"] += 1
        elif span.attributes.setdefault(name, value) != value:
            standoff.lost["second values of an attribute"] += 1
    return standoff
