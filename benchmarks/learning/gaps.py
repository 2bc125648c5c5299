"""Whether bare sentences between worked ones should count as read: `python -m benchmarks.learning.gaps`.

One simulated annotator reads twelve articles in order. Another skips every other stretch of six sentences.
"""

from dataclasses import replace
from functools import partial

from benchmarks.corpora import f1
from benchmarks.learning.material import SPAN, documents, labelled_spans
from benchmarks.untrained import shipped_toolkit
from recommenders.document import Document
from recommenders.learning.encoder import Encoders
from recommenders.learning.examples import examples_of, snapped
from recommenders.learning.fitting import Schedule, descend, prepare
from recommenders.learning.held_out import gold_items
from recommenders.learning.learned import Learned, NoPrior
from recommenders.learning.shape import infer_shape
from recommenders.task import Task

TASK = Task(SPAN, "label")


def skipping(document: Document) -> Document:
    read = [bounds for number, bounds in enumerate(document.sentences) if number // 6 % 2 == 0]
    kept = [each for each in document.layers[SPAN] if any(begin <= each.begin < end for begin, end in read)]
    return replace(document, layers={SPAN: kept})


def main() -> None:
    toolkit = shipped_toolkit()
    analyzer, encoders, encoder, prior = toolkit.analyzer, Encoders(toolkit), toolkit.options.encoder, NoPrior(toolkit)
    train, dev = documents("finer_ord", "train", labelled_spans)[:12], documents("finer_ord", "dev", labelled_spans)
    tests = [snapped(each) for document in dev for each in examples_of(document, TASK, analyzer, finished=True)]
    for title, worked in (("in order", train), ("skipping", list(map(skipping, train)))):
        for gap in (0, 3, 1000):
            read = (examples_of(each, TASK, analyzer, finished=False, longest_gap=gap) for each in worked)
            examples = [snapped(example) for own in read for example in own]
            model, samples = prepare(examples, infer_shape(examples, TASK, False), prior, encoder, encoders, "train")
            descend([(model.head, samples)], partial(encoders.states, encoder), Schedule(steps=300))
            answers = Learned(toolkit, model, prior, None).find([example.sentence for example in tests])
            found = {(number, each.bounds, each.label) for number, own in enumerate(answers) for each in own}
            print(f"{title}, gaps of up to {gap} sentences: F1 {f1(gold_items(tests, TASK), found):.1f}", flush=True)


if __name__ == "__main__":
    main()
