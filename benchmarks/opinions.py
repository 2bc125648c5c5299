"""Untrained polarity, arcs and sentences of interest: `python -m benchmarks.opinions`."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import typer

from benchmarks.corpora import Record, bare_document, f1, load, locate
from benchmarks.untrained import ask, shipped_toolkit
from recommenders.analysis.segmentation import segment
from recommenders.base import ArcRecommender, SpanRecommender
from recommenders.catalog import Catalog
from recommenders.document import Bounds, Document, Span
from recommenders.opinion.reading import read_opinions

SIDES = ("positive", "negative")
BANDS = (0, 0.6, 0.7, 0.8, 0.9, 1.01)
# File name prefixes, and the paper's share of sentences of interest.
KINDS = {
    "central banks": (("ecb", "fed", "fomc"), 26),
    "earnings calls": (("earnings",), 63),
    "MD&A": (("10k",), 27),
}


class Answer(NamedTuple):
    gold: str
    label: str | None
    score: float


def bounds_of(span: Record) -> Bounds:
    return span["begin"], span["end"]


def gold_polarities(record: Record) -> dict[Bounds, str]:
    """A target's own label, or that of its arcs; conflicting ones are left out."""
    labels = defaultdict(set)
    for arc in record["relations"]:
        labels[bounds_of(record["spans"][arc["target"]])].add(arc["label"])
    for span in record["spans"]:
        if span["layer"] == "target" and span["label"] != "TARGET":
            labels[bounds_of(span)].add(span["label"])
    return {bounds: next(iter(found)) for bounds, found in labels.items() if len(found) == 1}


def polarity_answers(recommender: SpanRecommender, records: Sequence[Record]) -> list[Answer]:
    answers = []
    for record in records:
        gold = gold_polarities(record)
        given = {
            each.bounds: (each.label, each.score)
            for each in ask(
                recommender.label, bare_document(record), [Span(*bounds) for bounds in gold], recommender.toolkit
            )
        }
        answers += [Answer(label, *given.get(bounds, (None, 0))) for bounds, label in gold.items()]
    return answers


def percent(hits: Sequence[bool]) -> float:
    return 100 * sum(hits) / max(1, len(hits))


def by_band(outcomes: Sequence[tuple[float, bool]]) -> str:
    bands = {low: [hit for score, hit in outcomes if low <= score < high] for low, high in pairwise(BANDS)}
    return ", ".join(f"from {low}: {percent(hits):.0f} ({len(hits)})" for low, hits in bands.items() if hits)


def polarity(recommender: SpanRecommender, corpus: str, split: str) -> None:
    everything = polarity_answers(recommender, load(corpus, split))
    answers = [answer for answer in everything if answer.gold in SIDES]
    macro = sum(
        f1(
            [index for index, answer in enumerate(answers) if answer.gold == side],
            [index for index, answer in enumerate(answers) if answer.label == side],
        )
        for side in SIDES
    ) / len(SIDES)
    majority = 100 * max(Counter(answer.gold for answer in answers).values()) / len(answers)
    print(
        f"{corpus} {split}, polarity of {len(answers)} positive or negative targets: "
        f"accuracy {percent([answer.gold == answer.label for answer in answers]):.1f}, "
        f"macro-F1 {macro:.1f}, majority {majority:.1f}"
    )
    print(f"  accuracy by score, {by_band([(answer.score, answer.gold == answer.label) for answer in answers])}")
    neutral = [answer.label == "non-committal" for answer in everything if answer.gold == "neutral"]
    print(f"  of {len(neutral)} neutral targets, {percent(neutral):.1f}% are called non-committal")


def arcs(recommender: ArcRecommender, split: str) -> None:
    gold, found, all_pairs = set(), {}, set()
    for record in load("sentivent", split):
        spans = record["spans"]
        gold |= {
            (record["id"], bounds_of(spans[arc["source"]]), bounds_of(spans[arc["target"]]))
            for arc in record["relations"]
        }
        # Targets go in as "unknown", so that their polarity gives nothing away.
        ends = dict.fromkeys(
            Span(*bounds_of(span), "OEE" if span["layer"] == "opinion" else "unknown") for span in spans
        )
        for arc in ask(recommender.link, bare_document(record), ends, recommender.toolkit):
            found[record["id"], arc.source.bounds, arc.target.bounds] = arc.score
        for begin, end in record["sentences"]:
            own = [span for span in ends if begin <= span.begin < end]
            all_pairs |= {
                (record["id"], source.bounds, target.bounds)
                for source in own
                for target in own
                if (source.label, target.label) == ("OEE", "unknown")
            }
    print(
        f"sentivent {split}, {len(gold)} arcs between given ends: "
        f"F1 {f1(gold, found):.1f}, all pairs {f1(gold, all_pairs):.1f}"
    )
    print(f"  precision by score, {by_band([(score, arc in gold) for arc, score in found.items()])}")


def interest(recommender: SpanRecommender, split: str) -> None:
    files = sorted(locate("data/texts").glob("*.txt"))
    kinds = {
        kind: ([file.read_text(encoding="utf-8") for file in files if file.name.startswith(prefixes)], published)
        for kind, (prefixes, published) in KINDS.items()
    }
    kinds["tweets on any subject"] = [record["text"] for record in load("semeval13_twitter", split)], 15
    toolkit = recommender.toolkit
    for kind, (texts, published) in kinds.items():
        sentences = [
            toolkit.analyzer.sentence(text[begin:end]) for text in texts for begin, end in segment(Document(text=text))
        ]
        chosen = [each for each, found in zip(sentences, recommender.find(sentences), strict=True) if found]
        with_target = [bool(read_opinions(sentence, toolkit.lexicons).opinions) for sentence in chosen]
        print(
            f"{kind}: {100 * len(chosen) / len(sentences):.0f}% of {len(sentences)} sentences are of interest "
            f"(the paper: {published}%); {percent(with_target):.0f}% of those have a target"
        )


def main(split: str = "dev", with_texts: bool = True) -> None:
    catalog = Catalog(shipped_toolkit())
    opinion, linker, sentences = (catalog.get(name) for name in ("opinion", "opinion-arcs", "sentences"))
    assert isinstance(opinion, SpanRecommender) and isinstance(sentences, SpanRecommender)
    assert isinstance(linker, ArcRecommender)
    for corpus in ("sentivent", "sentfin", "finentity"):
        polarity(opinion, corpus, split)
    arcs(linker, split)
    if with_texts:
        interest(sentences, split)


if __name__ == "__main__":
    typer.run(main)
