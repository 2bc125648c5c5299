"""Tell a feature that says what a span is from one that only adds to that."""

from collections import Counter
from collections.abc import Sequence

from recommenders.document import Span
from recommenders.task import NAMING_FEATURES

_BOOLEANS = ("true", "false")


def primary_feature(spans: Sequence[Span], feature: str) -> str | None:
    """The feature that this one only adds to, if there is one: it is set first, and on more spans."""
    if feature in NAMING_FEATURES:
        return None
    labelled = [span for span in spans if span.label is not None]
    is_boolean = all(span.label in _BOOLEANS for span in labelled)
    everywhere = Counter(name for span in spans for name, value in span.features if value not in _BOOLEANS)
    beside = Counter(name for span in labelled for name, _ in span.features)
    for name in sorted(everywhere, key=lambda name: (name not in NAMING_FEATURES, -everywhere[name], name)):
        comes_first = name in NAMING_FEATURES or is_boolean or everywhere[name] > len(labelled)
        if comes_first and beside[name] >= 0.8 * len(labelled):
            return name
    return None
