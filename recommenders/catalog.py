"""The recommenders on offer, by the name in their URL."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib.metadata import entry_points
from pkgutil import resolve_name

from recommenders.base import ArcRecommender, Recommender, SpanRecommender
from recommenders.errors import InputError, NotFoundError
from recommenders.labels import LabelMap
from recommenders.task import Task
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
    "learn": Offer(
        "Whatever is annotated on any span, sentence or relation layer, or link feature",
        "recommenders.learning.learned:NoPrior",
        remembers=True,
    ),
}


def wirings(name: str) -> list[Wiring]:
    """Where the shipped projects use a recommender."""
    return [wire for scheme in SCHEMES.values() for wire in scheme.wiring if wire.recommender == name]


class Catalog:
    def __init__(self, toolkit: Toolkit) -> None:
        self.toolkit = toolkit
        # Other packages add recommenders by an entry point whose name is the one in the URL.
        plugins = entry_points(group="finnotate.recommenders")
        self.offers = OFFERS | {each.name: Offer(f"From {each.module}", each.value) for each in plugins}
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

    def check_suits(self, name: str, task: Task) -> None:
        kind, wanted, other = (
            (SpanRecommender, "spans", "arcs") if task.kind == "span" else (ArcRecommender, "arcs", "spans")
        )
        if not isinstance(self.get(name, task.feature), kind):
            raise InputError(
                f"The recommender {name!r} suggests {other}, but {task.feature!r} of {task.layer!r} needs {wanted}; "
                "choose another layer in INCEpTION under Settings > Recommenders."
            )

    def remembers(self, name: str, task: Task) -> bool:
        """Whether phrase memory applies: on a shipped layer, `learn` does as that layer's own recommender does."""
        names = [name, *(wire.recommender for wire in _wired_to(task) if name == "learn")]
        return task.kind == "span" and all(self.offers[each].remembers for each in names)

    def likely_prior(self, task: Task, labels: Mapping[str, int]) -> str:
        """For gold of a layer that no recommender has asked about: the one whose labels most annotations have."""
        known = LabelMap(self.toolkit.options.label_map, labels)

        def coverage(wire: Wiring) -> int:
            return sum(labels[theirs] for theirs in {known.theirs(label) for label in wire.feature.labels} if theirs)

        candidates = _wired_to(task) or [
            wire
            for name in OFFERS
            for wire in wirings(name)
            if wire.feature == wire.layer.feature and (wire.layer.joins is None) == (task.kind == "span")
            # Many schemes say "positive", and mean other spans by it.
            if name != "opinion" or known.theirs("OEE")
        ]
        best = max(candidates, key=coverage)
        return best.recommender if 2 * coverage(best) >= sum(labels.values()) else "learn"


def _wired_to(task: Task) -> list[Wiring]:
    wires = (wire for scheme in SCHEMES.values() for wire in scheme.wiring)
    return [wire for wire in wires if (wire.layer.name, wire.feature.name) == (task.layer, task.feature)]
