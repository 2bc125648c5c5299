"""Entity F1 against full precision, and how far the names reach: `python -m benchmarks.names`."""

import json
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path

import typer

from benchmarks.corpora import f1, load, locate
from benchmarks.untrained import shipped_toolkit
from recommenders.analysis.sentence import Sentence
from recommenders.names.decoding import Name, TagSet
from recommenders.names.recommender import find_names
from recommenders.neural.network import run_windows, torch_forward
from recommenders.toolkit import Toolkit
from tests.server import running_service


def reach() -> None:
    """The request's own annotations would withhold most suggestions, so they are taken out."""
    request = json.loads(locate("fixtures/requests/predict_wikigold_ner.json").read_bytes())
    request["document"]["xmi"] = re.sub(r"<\w+:NamedEntity [^>]*>", "", request["document"]["xmi"])
    with tempfile.TemporaryDirectory() as folder, running_service(Path(folder) / "data") as service:
        reply = service.post("/ner/predict", request).raise_for_status().json()["document"]
    ends, sent = ([int(end) for end in re.findall(r' end="(\d+)"', xmi)] for xmi in (reply, request["document"]["xmi"]))
    print(f"wikigold request: {len(ends)} names, the last ending at {max(ends)} of {max(sent)}")


def full_precision(sentences: Sequence[Sentence], toolkit: Toolkit) -> list[list[Name]]:
    """The default model on every sentence, in torch, with no shortcut."""
    model = toolkit.options.ner_model
    network = toolkit.network(model, "labels")
    words = [[word.text for word in sentence.words] for sentence in sentences]
    outputs = run_windows(network.splitter, torch_forward(model, "labels", "cpu"), words, 1024)
    tags = TagSet(network.labels)
    return [tags.decode(sentence.words, logits) for sentence, logits in zip(sentences, outputs, strict=True)]


def accuracy(split: str) -> None:
    toolkit, records = shipped_toolkit(), load("finer_ord", split)
    gold = {(record["id"], span["begin"], span["end"], span["label"]) for record in records for span in record["spans"]}
    places = [(record, begin, end) for record in records for begin, end in record["sentences"]]
    sentences = [toolkit.analyzer.sentence(record["text"][begin:end]) for record, begin, end in places]
    for title, find in (("full precision", full_precision), ("ours", find_names)):
        found = {
            (record["id"], begin + each.words[name.start].begin, begin + each.words[name.stop - 1].end, name.label)
            for (record, begin, _), each, names in zip(places, sentences, find(sentences, toolkit), strict=True)
            for name in names
            if name.label != "MISC"  # The corpus has no such label.
        }
        print(f"finer_ord {split}, {title}: entity F1 {f1(gold, found):.1f}")


def main(split: str = "dev") -> None:
    reach()
    accuracy(split)


if __name__ == "__main__":
    typer.run(main)
