"""Live learning from 200 sentences: `python -m benchmarks.learning.live`.

The sentences are drawn at random from train. In the second run of each corpus, every document goes on with three
times as many sentences that the annotator has not reached.
"""

import itertools
import random
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

import typer

from benchmarks.learning import material
from benchmarks.learning.baselines import crf_f1
from benchmarks.learning.client import Client
from benchmarks.learning.material import SPAN, bundled, joined
from tests.server import running_service

CORPORA = {"aste_14res": material.targets_with_polarity, "finentity": material.labelled_spans}


def main(seed: int = 0, sentences: int = 200) -> None:
    ids = itertools.count()
    with tempfile.TemporaryDirectory() as folder, running_service(Path(folder) / "data") as service:
        for corpus, layers in CORPORA.items():
            parts, dev = (
                material.documents(corpus, "train", layers),
                bundled(material.documents(corpus, "dev", layers), 50),
            )
            random.Random(seed).shuffle(parts)
            read = bundled(parts[:sentences], 10)
            bare = itertools.cycle(replace(part, layers={}) for part in parts[sentences:])
            half_done = [joined([document, *itertools.islice(bare, 30)]) for document in read]
            print(f"{corpus}, CRF: F1 {crf_f1(read, dev, SPAN):.1f}")
            for title, train in (("all read", read), ("three quarters unread", half_done)):
                client = Client(service, next(ids))
                request = client.project.train_request(SPAN, "label", [client.text(document) for document in train])
                seconds, _ = client.timed_job(partial(service.post, "/learn/train", request))
                print(f"{corpus}, {title}: {client.found(dev, 'learn', SPAN)}, fitted in {seconds:.1f} s", flush=True)


if __name__ == "__main__":
    typer.run(main)
