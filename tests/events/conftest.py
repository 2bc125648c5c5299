import pytest

from recommenders.base import Passage
from recommenders.catalog import Catalog
from recommenders.document import Span
from tests.markup import mark, unmark


class Reader:
    """The shipped recommenders, asked about sentences in inline markup."""

    def __init__(self, toolkit):
        self.catalog = Catalog(toolkit)
        self.sentence = toolkit.analyzer.sentence

    def mentions(self, marked, labels):
        """The sentence marked anew, with the suggestions that have one of the labels."""
        text, _ = unmark(marked)
        [found] = self.catalog.get("events").find([self.sentence(text)])
        return mark(text, [each for each in found if each.label in labels])

    def feature(self, marked, name):
        """The suggestions for one feature, with the marked spans as the existing mentions."""
        text, spans = unmark(marked)
        bare = tuple(Span(span.begin, span.end, None, (("label", span.label),)) for span in spans)
        [found] = self.catalog.get("events", name).label([Passage(self.sentence(text), bare)])
        return found

    def arcs(self, marked):
        """The suggested arcs between the marked spans, each as "source LABEL target"."""
        text, spans = unmark(marked)
        [found] = self.catalog.get("event-arcs").link([Passage(self.sentence(text), tuple(spans))])
        return {f"{text[slice(*arc.source.bounds)]} {arc.label} {text[slice(*arc.target.bounds)]}" for arc in found}


@pytest.fixture(scope="session")
def reader(toolkit):
    return Reader(toolkit)
