"""The CrudeOilNews corpus (Lee, Soon, Siew and Sugianto) in the events scheme."""

from dataclasses import replace

from benchmarks.corpora import Record, bare_document, load
from recommenders.document import Annotation, Document
from recommenders.task import Task
from typesystems.events import MENTION, MENTION_ARC

MENTIONS = Task(MENTION.name, "label")
ARCS = Task(MENTION_ARC.name, "label", "relation", (MENTION.name,))


def load_documents(split: str) -> list[Document]:
    return [as_document(record) for record in load("crudeoil", split)]


def as_document(record: Record) -> Document:
    mentions = [_mention(span) for span in record["spans"]]
    arcs = []
    for relation in record["relations"]:
        source, target = mentions[relation["source"]], mentions[relation["target"]]
        label = "CUE" if relation["layer"] == "cue" else relation["label"]
        arcs.append(
            Annotation(target.begin, target.end, {"label": (label,)}, ends=(source, target), layer=MENTION_ARC.name)
        )
    return replace(bare_document(record), name=record["id"], layers={MENTION.name: mentions, MENTION_ARC.name: arcs})


def _mention(span: Record) -> Annotation:
    label = span["label"]
    if span["layer"] == "cue":
        label += "_CUE"
    elif label == "PLACE":  # A role's name, slipped onto an exchange.
        label = "ORGANIZATION"
    given = {**span.get("features", {}), "label": label}
    values = {feature.name: (given[feature.name],) for feature in MENTION.features if feature.name in given}
    return Annotation(span["begin"], span["end"], values, layer=MENTION.name)
