"""XML in and out, safely."""

import re
from functools import lru_cache

from lxml import etree

from recommenders.errors import InputError

ID = "{http://www.omg.org/XMI}id"
# XML 1.1 allows these as references. They become spaces, as INCEpTION makes them in requests, so that offsets hold.
_CONTROL_REFERENCE = re.compile(rb"&#(?:0*(?:[1-8]|1[124-9]|2\d|3[01])|x0*(?:[1-8bcef]|1[\da-f]));", re.IGNORECASE)
_VERSION_1_1 = re.compile(rb"""(?:\xef\xbb\xbf)?\s*<\?xml\s+version\s*=\s*["']1\.1""")
_ILLEGAL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ESCAPES = [("&", "&amp;"), ("<", "&lt;"), ('"', "&quot;"), ("\n", "&#10;"), ("\r", "&#13;"), ("\t", "&#9;")]


def parse(data: bytes, what: str) -> etree._Element:
    if b"<!DOCTYPE" in data:
        raise InputError(f"The {what} has a DTD, which is refused because entities can be abused; remove it.")
    if _VERSION_1_1.match(data):
        data = _CONTROL_REFERENCE.sub(b" ", data)
    # A fixed encoding keeps a DTD from slipping past the check above in another one.
    parser = etree.XMLParser(
        encoding="utf-8", huge_tree=True, resolve_entities=False, remove_blank_text=True, collect_ids=False
    )
    try:
        return etree.fromstring(data, parser)
    except etree.XMLSyntaxError as error:
        raise InputError(
            f"The {what} is not well-formed UTF-8 XML at line {error.lineno}; send it as INCEpTION wrote it."
        ) from None


def safe(text: str) -> str:
    """One space for each character that XML 1.0 cannot hold, as in INCEpTION, so that offsets stay."""
    return _ILLEGAL.sub(" ", text)


def attribute(value: str) -> str:
    """Quoted, with line ends as references, since a parser turns raw ones into spaces."""
    for character, reference in _ESCAPES:
        value = value.replace(character, reference)
    return f'"{value}"'


def namespace(type_name: str) -> tuple[str, str]:
    """The XML namespace and element name of a UIMA type."""
    package, _, name = type_name.rpartition(".")
    return f"http:///{package.replace('.', '/') or 'uima/noNamespace'}.ecore", name


@lru_cache(maxsize=4096)
def tag(type_name: str) -> str:
    """What lxml calls the elements of a UIMA type."""
    return "{{{}}}{}".format(*namespace(type_name))


def type_name(namespace: str, name: str) -> str:
    """The reverse of `namespace`."""
    package = namespace.removeprefix("http:///").removesuffix(".ecore").replace("/", ".")
    return name if package in ("", "uima.noNamespace") else f"{package}.{name}"
