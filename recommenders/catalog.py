"""The recommenders on offer, by the name in their URL."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pkgutil import resolve_name

from recommenders.base import Recommender
from recommenders.errors import NotFoundError
from recommenders.toolkit import Toolkit
from typesystems.scheme import Wiring
from typesystems.schemes import SCHEMES


@dataclass(frozen=True, slots=True)
class Offer:
    description: str
    factory: str  # As "module:Class", imported on first use.
    by_feature: Mapping[str, str] = field(default_factory=dict)  # Other factories, for a layer's further features.
    remembers: bool = False  # Whether a phrase mostly keeps its label wherever it stands.


OFFERS = {
    "ner": Offer(
        "Names of people, organisations and places", "recommenders.names.recommender:NameRecommender", remembers=True
    ),
    "toi": Offer("Terms of interest", "recommenders.rules.terms:TermRecommender", remembers=True),
    "appraisal": Offer(
        "Words of change, attitude and emotion", "recommenders.rules.appraisal:AppraisalRecommender", remembers=True
    ),
    "negation": Offer("Negation cues", "recommenders.rules.negation:NegationRecommender"),
    "negation-scope": Offer("What each cue negates", "recommenders.rules.negation_scope:NegationScopeRecommender"),
    "sentences": Offer("Sentences of interest", "recommenders.opinion.sentences:SentenceRecommender"),
    "opinion": Offer(
        "Opinion expressions, targets with polarity, and rhetorical modes",
        "recommenders.opinion.recommender:OpinionRecommender",
    ),
    "opinion-arcs": Offer("Arcs from expressions to their targets", "recommenders.opinion.arcs:OpinionArcRecommender"),
    "events": Offer(
        "Entities, event triggers and cues; the polarity, modality and intensity of triggers",
        "recommenders.events.recommender:MentionRecommender",
        by_feature={
            "polarity": "recommenders.events.recommender:PolarityRecommender",
            "modality": "recommenders.events.recommender:ModalityRecommender",
            "intensity": "recommenders.events.recommender:IntensityRecommender",
        },
        remembers=True,
    ),
    "event-arcs": Offer(
        "Arguments, cues and causes of events", "recommenders.events.recommender:MentionArcRecommender"
    ),
}


def wirings(name: str) -> list[Wiring]:
    """Where the shipped projects use a recommender."""
    return [wire for scheme in SCHEMES.values() for wire in scheme.wiring if wire.recommender == name]


class Catalog:
    def __init__(self, toolkit: Toolkit) -> None:
        self.toolkit = toolkit
        self.offers = OFFERS
        self._made: dict[str, Recommender] = {}

    def offer(self, name: str) -> Offer:
        if name not in self.offers:
            raise NotFoundError(
                f"There is no recommender {name[:60]!r}; end the remote URL in one of {', '.join(self.offers)}."
            )
        return self.offers[name]

    def get(self, name: str, feature: str = "") -> Recommender:
        """The untrained recommender."""
        offer = self.offer(name)
        factory = offer.by_feature.get(feature.lower(), offer.factory)
        if factory not in self._made:
            self._made.setdefault(factory, resolve_name(factory)(self.toolkit))
        return self._made[factory]
