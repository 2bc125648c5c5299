"""Put annotated passages to a recommender without giving their answers away."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from recommenders.base import ArcRecommender, Passage, Recommender, SpanRecommender

if TYPE_CHECKING:
    from recommenders.learning.shape import Mode


def ask(recommender: Recommender, passages: Sequence[Passage], mode: "Mode") -> list[list[Any]]:
    """What a recommender makes of passages whose own answers it must not see."""
    if mode == "arcs":
        assert isinstance(recommender, ArcRecommender)
        return recommender.link(passages)
    assert isinstance(recommender, SpanRecommender)
    if mode == "feature":
        return recommender.label([blanked(passage) for passage in passages])
    return recommender.find([passage.sentence for passage in passages])


def blanked(passage: Passage) -> Passage:
    return Passage(passage.sentence, tuple(dict.fromkeys(replace(span, label=None) for span in passage.spans)))
