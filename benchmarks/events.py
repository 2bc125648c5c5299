"""The events scheme on CrudeOilNews (Lee, Soon, Siew and Sugianto), with no training.

A mention is right with exactly its offsets and type. Features are asked for on the corpus's triggers, with nothing
else marked. Arcs are asked for between all the corpus's mentions, so the recommender has to choose the pairs as well
as their labels. The corpus mostly marks entities near an event: that lowers the precision of entities, and makes
roles easier, so roles are also scored with every other entity that `events` suggests as a further, wrong, choice.
"""

import argparse
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, cast

from benchmarks.corpora import f1
from benchmarks.crudeoil import ARCS, MENTIONS, load_documents
from benchmarks.untrained import ask, shipped_toolkit
from recommenders.analysis.segmentation import segment
from recommenders.base import ArcRecommender, SpanRecommender
from recommenders.catalog import Catalog
from recommenders.document import Annotation, Bounds, Document, overlaps
from recommenders.evaluation.metrics import compare
from recommenders.task import Task
from typesystems.events import CUE_TYPES, ENTITY_TYPES, EVENT_TYPES, MENTION, ROLES

TRIGGER_FLOOR, ROLE_FLOOR, MODALITY_FLOOR = 75, 70, 62


class Item(NamedTuple):
    document: int
    place: tuple[Bounds, ...]  # One span, or the two ends of an arc.
    label: str | None


@dataclass(frozen=True)
class Outcome:
    gold: set[Item]
    found: dict[Item, float]  # With the score.

    def only(self, *labels: str) -> "Outcome":
        return Outcome(
            {item for item in self.gold if item.label in labels},
            {item: score for item, score in self.found.items() if item.label in labels},
        )

    @property
    def f1(self) -> float:
        return f1(self.gold, self.found)

    def __str__(self) -> str:
        return str(compare(self.gold, self.found))

    def by_score(self) -> str:
        """Precision in each fifth of the scale, with the number of suggestions."""
        bands: list[list[bool]] = [[] for _ in range(5)]
        for item, score in self.found.items():
            bands[min(4, int(5 * score))].append(item in self.gold)
        return "  ".join(
            f"from {index / 5:.1f}: {100 * sum(band) / len(band):3.0f}% of {len(band)}"
            for index, band in enumerate(bands)
            if band
        )


def score_mentions(recommender: SpanRecommender, documents: Sequence[Document]) -> Outcome:
    outcome = Outcome(set(), {})
    for number, document in enumerate(documents):
        outcome.gold.update(Item(number, (span.bounds,), span.label) for span in MENTIONS.spans(document))
        bounds = segment(document)
        sentences = [recommender.toolkit.analyzer.sentence(document.text[begin:end]) for begin, end in bounds]
        for (begin, _), suggestions in zip(bounds, recommender.find(sentences), strict=True):
            for each in suggestions:
                outcome.found[Item(number, (each.shifted(begin).bounds,), each.label)] = each.score
    return outcome


def score_feature(recommender: SpanRecommender, feature: str, documents: Sequence[Document]) -> Outcome:
    outcome = Outcome(set(), {})
    for number, document in enumerate(documents):
        triggers = [span for span in Task(MENTION.name, feature).spans(document) if span.label]
        outcome.gold.update(Item(number, (span.bounds,), span.label) for span in triggers)
        bare = [replace(span, label=None, features=(("label", span.feature("label") or ""),)) for span in triggers]
        for each in ask(recommender.label, document, bare, recommender.toolkit):
            outcome.found[Item(number, (each.bounds,), each.label)] = each.score
    return outcome


def score_arcs(recommender: ArcRecommender, documents: Sequence[Document]) -> Outcome:
    outcome = Outcome(set(), {})
    for number, document in enumerate(documents):
        outcome.gold.update(
            Item(number, (arc.source.bounds, arc.target.bounds), arc.label) for arc in ARCS.arcs(document)
        )
        ends = [replace(span, features=()) for span in ARCS.spans(document)]
        for arc in ask(recommender.link, document, ends, recommender.toolkit):
            outcome.found[Item(number, (arc.source.bounds, arc.target.bounds), arc.label)] = arc.score
    return outcome


def with_entities(documents: Sequence[Document], suggested: Collection[Item]) -> list[Document]:
    """The documents with each suggested entity added that touches no mention of theirs."""
    denser = []
    for number, document in enumerate(documents):
        own = document.layers[MENTION.name]
        added = [
            Annotation(*item.place[0], {"label": (item.label,)}, layer=MENTION.name)
            for item in suggested
            if item.document == number
            and item.label in ENTITY_TYPES
            and not any(overlaps(item.place[0], (mention.begin, mention.end)) for mention in own)
        ]
        denser.append(replace(document, layers={**document.layers, MENTION.name: [*own, *added]}))
    return denser


def measure(catalog: Catalog, documents: Sequence[Document]) -> list[tuple[str, Outcome, int]]:
    """Each row's name, outcome and floor."""
    linker = cast(ArcRecommender, catalog.get("event-arcs"))
    mentions = score_mentions(cast(SpanRecommender, catalog.get("events")), documents)
    arcs = score_arcs(linker, documents)
    rows = [
        ("Triggers with type", mentions.only(*EVENT_TYPES), TRIGGER_FLOOR),
        ("Entities with type", mentions.only(*ENTITY_TYPES), 0),
        ("Cue words with type", mentions.only(*CUE_TYPES), 0),
        ("Roles between given ends", arcs.only(*ROLES), ROLE_FLOOR),
        ("Roles, among all entities", score_arcs(linker, with_entities(documents, mentions.found)).only(*ROLES), 0),
        ("Cue arcs between given ends", arcs.only("CUE"), 0),
        ("Causes between given triggers", arcs.only("CAUSE"), 0),
    ]
    for feature in MENTION.features[1:]:
        values = score_feature(cast(SpanRecommender, catalog.get("events", feature.name)), feature.name, documents)
        rows += [
            (f"{feature.title} {label}", values.only(label), MODALITY_FLOOR if label == "OTHER" else 0)
            for label in feature.labels
        ]
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--split", choices=["train", "dev"], default="dev")
    parser.add_argument("--detail", action="store_true", help="also show each label, and precision by score")
    arguments = parser.parse_args()
    rows = measure(Catalog(shipped_toolkit()), load_documents(arguments.split))
    for name, outcome, floor in rows:
        print(f"{name:<32}{outcome}" + (f"  floor {floor}" if floor else ""))
        if arguments.detail:
            print(f"  {outcome.by_score()}")
            labels = sorted({item.label or "" for item in (*outcome.gold, *outcome.found)})
            for label in labels if len(labels) > 1 else ():
                print(f"  {label:<30}{outcome.only(label)}")
    if any(outcome.f1 < floor for _, outcome, floor in rows):
        raise SystemExit("A figure is below its floor.")


if __name__ == "__main__":
    main()
