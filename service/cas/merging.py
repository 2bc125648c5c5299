"""Join UIMA type systems. Working on the XML keeps every detail of a user's own, which cassis would write anew."""

from functools import lru_cache

from lxml import etree

from recommenders.errors import InputError
from service.cas import xml

_ANY_ANNOTATION = "uima.tcas.Annotation"


@lru_cache(maxsize=16)
def merged_types(first: bytes, second: bytes) -> bytes:
    """The first type system, with the types and features that only the second has."""
    root, other = xml.parse(first, "type system"), xml.parse(second, "type system")
    types = _child(root, "types")
    known = _by_name(types)
    for name, description in _by_name(_child(other, "types")).items():
        if name not in known:
            types.append(description)
            continue
        _settle(known[name], description, "supertypeName", name, keep_general=False)
        features = _by_name(_child(known[name], "features", create=False))
        for feature, declared in _by_name(_child(description, "features", create=False)).items():
            if feature in features:
                _settle(features[feature], declared, "rangeTypeName", f"{name}.{feature}", keep_general=True)
            else:
                _child(known[name], "features").append(declared)
    return etree.tostring(root, encoding="UTF-8", xml_declaration=True, pretty_print=True)


def _settle(kept: etree._Element, other: etree._Element, key: str, name: str, *, keep_general: bool) -> None:
    """A range widens and a supertype narrows, so that documents of both type systems stay valid."""
    one, another = (each.findtext(f"{{*}}{key}", "").strip() for each in (kept, other))
    if one == another:
        return
    specific = another if one == _ANY_ANNOTATION else one
    if _ANY_ANNOTATION not in (one, another) or specific.startswith("uima.cas."):
        raise InputError(
            f"{name} is declared both as {one} and as {another}; rename one, or annotate these files apart."
        )
    _child(kept, key).text = _ANY_ANNOTATION if keep_general else specific


def _child(parent: etree._Element, name: str, *, create: bool = True) -> etree._Element:
    found = parent.find(f"{{*}}{name}")
    if found is None:
        found = etree.Element(etree.QName(etree.QName(parent).namespace, name))
        if create:
            parent.append(found)
    return found


def _by_name(parent: etree._Element) -> dict[str, etree._Element]:
    return {each.findtext("{*}name", "").strip(): each for each in parent.iterchildren("*")}
