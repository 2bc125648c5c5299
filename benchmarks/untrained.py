"""Call the shipped recommenders directly, without a service."""

from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from recommenders.analysis.segmentation import segment
from recommenders.base import Passage
from recommenders.document import Document, Span
from recommenders.options import Options
from recommenders.task import group_by_sentence
from recommenders.toolkit import Toolkit


def shipped_toolkit() -> Toolkit:
    """Without the user's own lexicons, which would change the figures."""
    return Toolkit(Options(lexicon_dir=Path(__file__).with_name("no-lexicons")))


def ask(
    method: Callable[[list[Passage]], list[list[Any]]], document: Document, spans: Iterable[Span], toolkit: Toolkit
) -> list[Any]:
    """Put the spans to a recommender's `label` or `link` as the service does, in our own sentences."""
    groups = group_by_sentence(segment(document), spans)
    sentence = toolkit.analyzer.sentence
    answers = method([Passage(sentence(document.text[begin:end]), own) for (begin, end), own in groups])
    return [each.shifted(begin) for ((begin, _), _), found in zip(groups, answers, strict=True) for each in found]
