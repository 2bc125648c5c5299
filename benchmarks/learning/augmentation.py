"""Whether the crude-oil paper's augmentation helps at 200 sentences: `python -m benchmarks.learning.augmentation`.

Each training sentence gets a copy in which every trigger is swapped for another of its type, and every argument for
another of its type and role. Swaps are drawn from the training sentences alone, and dev is left as it is.
"""

import random
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import typer

from benchmarks.crudeoil import ARCS, MENTIONS, load_documents
from benchmarks.events import score_arcs, score_mentions
from benchmarks.untrained import shipped_toolkit
from recommenders.catalog import Catalog
from recommenders.document import Arc, Span
from recommenders.learning.encoder import Encoders
from recommenders.learning.examples import Example, examples_of, snapped
from recommenders.learning.fitting import Schedule, descend, prepare
from recommenders.learning.learned import Learned
from recommenders.learning.shape import infer_shape
from recommenders.toolkit import Toolkit
from typesystems.events import EVENT_TYPES, ROLES


def swapped(examples: Sequence[Example], toolkit: Toolkit, chance: random.Random) -> list[Example]:
    def kind(example: Example, span: Span) -> tuple[str | None, ...]:
        return span.label, *sorted(str(arc.label) for arc in example.arcs if arc.target == span and arc.label in ROLES)

    pool = defaultdict(list)
    for example in examples:
        for span in example.spans:
            pool[kind(example, span)].append(example.sentence.text[span.begin : span.end])
    copies = []
    for example in examples:
        original, text, position, moved = example.sentence.text, "", 0, {}
        for span in example.spans:
            if span.begin >= position:
                text += original[position : span.begin]
                other = chance.choice(pool[kind(example, span)])
                moved[span] = replace(span, begin=len(text), end=len(text) + len(other))
                text, position = text + other, span.end
        arcs = [
            Arc(moved[a.source], moved[a.target], a.label) for a in example.arcs if {a.source, a.target} <= set(moved)
        ]
        sentence = toolkit.analyzer.sentence(text + original[position:])
        copies.append(Example(sentence, tuple(moved.values()), tuple(arcs), example.source))
    return copies


def main(seeds: int = 2) -> None:
    toolkit = shipped_toolkit()
    catalog, encoders, encoder = Catalog(toolkit), Encoders(toolkit), toolkit.options.encoder
    train, dev = load_documents("train"), load_documents("dev")
    everything = [each for document in train for each in examples_of(document, ARCS, toolkit.analyzer, finished=True)]

    def trained(examples: list[Example], name: str) -> Learned:
        task, prior = (MENTIONS, catalog.get("events")) if name == "events" else (ARCS, catalog.get("event-arcs"))
        examples = [snapped(example) for example in examples] if task == MENTIONS else examples
        model, samples = prepare(examples, infer_shape(examples, task, False), prior, encoder, encoders, "train")
        descend([(model.head, samples)], partial(encoders.states, encoder), Schedule(steps=400))
        return Learned(toolkit, model, prior, None)

    for seed in range(seeds):
        chance = random.Random(seed)
        plain = chance.sample(everything, 200)
        for title, examples in (("plain", plain), ("augmented", plain + swapped(plain, toolkit, chance))):
            triggers = score_mentions(trained(examples, "events"), dev).only(*EVENT_TYPES)
            roles = score_arcs(trained(examples, "event-arcs"), dev).only(*ROLES)
            print(f"sample {seed}, {title}: triggers F1 {triggers.f1:.1f}, roles F1 {roles.f1:.1f}", flush=True)


if __name__ == "__main__":
    typer.run(main)
