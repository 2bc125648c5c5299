import pytest
from cassis import load_cas_from_xmi
from lxml import etree

from recommenders.document import Annotation, Document, Link
from service.cas.writer import with_segmentation, write_xmi
from typesystems.dkpro import SENTENCE, TOKEN
from typesystems.opinion import OPINION, OPINION_ARC, SCHEME, TERM
from typesystems.uima import type_system

TYPES = type_system(SCHEME)


def written(document, types=TYPES):
    return load_cas_from_xmi(write_xmi(document, types).decode(), types)


def labelled(begin, end, label):
    return Annotation(begin, end, {"label": (label,)})


TEXTS = {
    "line ends and tabs": ("Oil\r\nfell\t3%\r", "Oil\r\nfell\t3%\r"),
    "emoji": ("📉 Oil 👨‍👩‍👧", "📉 Oil 👨‍👩‍👧"),
    "markup": ('S&P <b>"500"</b> ]]>', 'S&P <b>"500"</b> ]]>'),
    "controls": ("a\x00b\x0cc\x1fd", "a b c d"),
    "lone surrogate and non-characters": ("a\ud83db\ufffec\uffff", "a b c "),
    "legal controls": ("a\x7fb\x85c", "a\x7fb\x85c"),
}


@pytest.mark.parametrize(("text", "expected"), TEXTS.values(), ids=list(TEXTS))
def test_text_keeps_its_length_and_every_legal_character(text, expected):
    assert written(Document(text=text)).sofa_string == expected


def test_offsets_are_utf16_and_segments_come_first():
    document = Document(
        text="📉\r\nOil", layers={TERM.name: [labelled(3, 6, "market")]}, sentences=[(0, 6)], tokens=[(0, 1), (3, 6)]
    )
    elements = [element for element in etree.fromstring(write_xmi(document, TYPES)) if element.get("end")]
    assert [(etree.QName(element).localname, element.get("begin"), element.get("end")) for element in elements] == [
        ("Sentence", "0", "7"),
        ("Token", "0", "2"),
        ("Token", "4", "7"),
        ("Term", "4", "7"),
    ]


def test_an_arc_joins_its_own_ends_among_stacked_spans_and_other_layers():
    first, second, source = labelled(0, 5, "negative"), labelled(0, 5, "negative"), labelled(6, 10, "OEE")
    arcs = [
        Annotation(0, 5, {"label": ("opinion",)}, ends=(labelled(6, 10, "OEE"), first)),
        Annotation(0, 5, ends=(source, second)),
    ]
    layers = {OPINION_ARC.name: arcs, TERM.name: [labelled(6, 10, "OEE")], OPINION.name: [first, second, source]}
    found = written(Document(text="Costs rose", layers=layers)).select(OPINION_ARC.name)
    assert {(arc.label, arc.Governor.type.name, arc.Governor.label, arc.Dependent.label) for arc in found} == {
        ("opinion", OPINION.name, "OEE", "negative"),
        (None, OPINION.name, "OEE", "negative"),
    }
    assert len({arc.Dependent.xmiID for arc in found}) == 2


def test_links_and_lists_of_strings():
    types = type_system(SCHEME)
    link = types.create_type("webanno.custom.TermPartsLink", "uima.cas.TOP")
    types.create_feature(link, "role", "uima.cas.String")
    types.create_feature(link, "target", TERM.name)
    types.create_feature(TERM.name, "parts", "uima.cas.FSArray", elementType=link)
    types.create_feature(TERM.name, "topics", "uima.cas.StringArray")
    oil = labelled(0, 3, "market")
    price = Annotation(4, 9, {"topics": ("raw goods", "a\x00b")}, links={"parts": (Link("of", oil),)})
    _, found = written(Document(text="Oil price", layers={TERM.name: [oil, price]}), types).select(TERM.name)
    assert found.topics.elements == ["raw goods", "a b"]
    assert [(part.role, part.target.get_covered_text()) for part in found.parts.elements] == [("of", "Oil")]


FAULTS = {
    "unknown feature": ({TERM.name: [Annotation(0, 3, {"kind": ("x",)})]}, "no feature 'kind'"),
    "missing end": ({OPINION_ARC.name: [Annotation(0, 3, ends=(Annotation(0, 3),) * 2)]}, "no such annotation"),
}


@pytest.mark.parametrize(("layers", "message"), FAULTS.values(), ids=list(FAULTS))
def test_nothing_is_dropped_in_silence(layers, message):
    with pytest.raises(ValueError, match=message):
        write_xmi(Document(text="Oil", layers=layers), TYPES)


SEGMENTATIONS = {
    "abbreviation": ("The U.S. Treasury can’t. Oil fell.", ["The|U.S.|Treasury|ca|n’t|.", "Oil|fell|."]),
    "heading": ("📉 Outlook\r\n\r\nThe Fed's view", ["📉|Outlook", "The|Fed|'s|view"]),
    "controls make no tokens": ("\x00Oil\x01fell\x0c\x02\x0cGold rose", ["Oil|fell", "Gold|rose"]),
    "blank": (" \n", []),
}


@pytest.mark.parametrize(("text", "expected"), SEGMENTATIONS.values(), ids=list(SEGMENTATIONS))
def test_documents_carry_our_segmentation(toolkit, text, expected):
    cas = written(with_segmentation(Document(text=text), toolkit.analyzer))
    assert [
        "|".join(token.get_covered_text() for token in cas.select_covered(TOKEN, sentence))
        for sentence in cas.select(SENTENCE)
    ] == expected


def test_a_segmentation_that_came_with_the_document_stays(toolkit):
    document = Document(text="Fed's view", sentences=[(0, 5), (6, 10)], tokens=[(0, 5), (6, 10)])
    assert with_segmentation(document, toolkit.analyzer) == document
