"""Curated training on a whole train split, scored on dev: `python -m benchmarks.learning.curated CORPUS...`."""

import tempfile
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import typer

from benchmarks.corpora import Record, f1
from benchmarks.learning import material
from benchmarks.learning.baselines import crf_f1, word_classifier_accuracy
from benchmarks.learning.client import Client
from benchmarks.learning.material import ARC, SENTENCE_LABEL, SPAN, Layers, bundled
from benchmarks.learning.results import Result
from recommenders.document import Document
from tests.exports.builders import curated_zip
from tests.server import running_service
from typesystems import events
from typesystems.opinion import NEGATION, NEGATION_SCOPE

Documents = Sequence[Document]


def _spans(client: Client, train: Documents, dev: Documents) -> Iterator[str]:
    yield f"spans: {client.found(dev, 'learn', SPAN)}; CRF {crf_f1(train, dev, SPAN):.1f}"


def _triplets(client: Client, train: Documents, dev: Documents) -> Iterator[str]:
    spans = client.found(dev, "learn", SPAN)
    yield f"spans: {spans}; CRF {crf_f1(train, dev, SPAN):.1f}"
    yield f"arcs with polarity between given ends: {client.on_given(dev, 'learn', SPAN, ARC, 'label')}"
    yield f"triplets: F1 {client.triplets(dev, spans).f1:.1f}"


def _aspects(client: Client, train: Documents, dev: Documents) -> Iterator[str]:
    yield from _spans(client, train, dev)
    polarity = client.on_given(dev, "learn", SPAN, SPAN, "polarity")
    yield f"polarity of given terms: accuracy {polarity.accuracy:.1f}; {polarity}"
    if train[0].layers[SENTENCE_LABEL]:
        yield f"categories: {client.found(dev, 'learn', SENTENCE_LABEL, 'labels')}"


def _sentiment(client: Client, train: Documents, dev: Documents) -> Iterator[str]:
    result = client.found(dev, "learn", SENTENCE_LABEL)
    mean = (result.only(["positive"]).f1 + result.only(["negative"]).f1) / 2
    yield f"accuracy {result.accuracy:.1f}, word features {word_classifier_accuracy(train, dev):.1f}; {result}"
    yield f"mean F1 of positive and negative: {mean:.1f}"


def _negation(client: Client, train: Documents, dev: Documents) -> Iterator[str]:
    def words(items: Sequence[tuple[int, int, int, str]]) -> set[tuple[int, int]]:
        return {
            (number, offset)
            for number, begin, end, _ in items
            for offset in range(begin, end)
            if dev[number].text[offset].isalnum() and (offset == 0 or dev[number].text[offset - 1].isspace())
        }

    yield f"cues: {client.found(dev, 'negation', NEGATION.name)}; CRF {crf_f1(train, dev, NEGATION.name):.1f}"
    scopes = client.found(dev, "negation-scope", NEGATION_SCOPE.name)
    yield f"exact scope pieces: {scopes}; CRF {crf_f1(train, dev, NEGATION_SCOPE.name):.1f}"
    yield f"scope tokens: F1 {f1(words(list(scopes.gold)), words(list(scopes.found))):.1f}"


def _events(client: Client, train: Documents, dev: Documents) -> Iterator[str]:
    def each(result: Result, labels: Sequence[str]) -> str:
        return ", ".join(f"{label} {result.only([label]).f1:.1f}" for label in labels)

    layer = events.MENTION.name
    mentions = client.found(dev, "events", layer)
    yield f"triggers: {mentions.only(events.EVENT_TYPES)}; CRF {crf_f1(train, dev, layer, events.EVENT_TYPES):.1f}"
    yield f"entities: {mentions.only(events.ENTITY_TYPES)}"
    yield f"cue words: {mentions.only(events.CUE_TYPES)}"
    arcs = client.on_given(dev, "event-arcs", layer, events.MENTION_ARC.name, "label")
    yield f"roles: {arcs.only(events.ROLES)}; {each(arcs, ['CUE', 'CAUSE'])}"
    for feature in events.MENTION.features[1:]:
        yield f"{feature.name}: {each(client.on_given(dev, 'events', layer, layer, feature.name), feature.labels)}"


CORPORA: dict[str, tuple[Callable[[Record], Layers], Callable[[Client, Documents, Documents], Iterator[str]]]] = {
    "aste_14res": (material.triplets, _triplets),
    "aste_14lap": (material.triplets, _triplets),
    "sentivent": (material.triplets, _triplets),
    "finentity": (material.labelled_spans, _spans),
    "finer_ord": (material.labelled_spans, _spans),
    "conandoyle_neg": (material.negation, _negation),
    "semeval14_restaurants": (material.aspects, _aspects),
    "semeval14_laptops": (material.aspects, _aspects),
    "semeval13_twitter": (material.sentiment, _sentiment),
    "phrasebank": (material.sentiment, _sentiment),
    "crudeoil": (material.events, _events),
}


def main(corpora: list[str], minutes: str = "", encoder: str = "") -> None:
    """The options set FINNOTATE_TRAINING_MINUTES and FINNOTATE_CURATED_ENCODER."""
    settings = {"time_limit": 300, "training_minutes": minutes, "curated_encoder": encoder}
    with tempfile.TemporaryDirectory() as folder, running_service(Path(folder) / "data", **settings) as service:
        for number, corpus in enumerate(corpora):
            layers, score = CORPORA[corpus]
            train, dev = (bundled(material.documents(corpus, split, layers), 20) for split in ("train", "dev"))
            client = Client(service, number)
            files = {"file": ("curated.zip", curated_zip([client.text(document) for document in train]))}
            send = partial(service.client.post, "/train", files=files, data={"project": str(number)})
            seconds, models = client.timed_job(send)
            print(f"{corpus}: trained in {seconds / 60:.1f} minutes")
            for model in models:
                print(f"  ({model['layer']}, {model['feature']}: {model['reason']})")
            for line in score(client, train, dev):
                print(f"  {line}", flush=True)
            # Its encoder would otherwise stay in the cache folder.
            service.client.post("/models/forget", params={"project": number})


if __name__ == "__main__":
    typer.run(main)
