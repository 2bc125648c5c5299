"""Entity F1 against full precision, and how far the names reach: `python -m benchmarks.names`."""

import json
import re
import tempfile
from collections.abc import Iterable, Sequence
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

Item = tuple[int, int, int, str]  # The sentence's number, offsets in it, and the label.
_TWEETS = 500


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


def _items(sentences: Sequence[Sentence], found: Sequence[Sequence[Name]]) -> set[Item]:
    return {
        (number, sentence.words[name.start].begin, sentence.words[name.stop - 1].end, name.label)
        for number, (sentence, names) in enumerate(zip(sentences, found, strict=True))
        for name in names
        if name.label != "MISC"  # The corpus has no such label.
    }


def _both_ways(texts: Iterable[str], toolkit: Toolkit) -> tuple[set[Item], set[Item]]:
    """What full precision finds, and what we do."""
    sentences = [toolkit.analyzer.sentence(text) for text in texts]
    return _items(sentences, full_precision(sentences, toolkit)), _items(sentences, find_names(sentences, toolkit))


def accuracy(split: str) -> None:
    def recall(title: str, wanted: set[Item], full: set[Item], ours: set[Item]) -> None:
        print(f"{title}: of {len(wanted)} names, full precision finds {len(wanted & full)}, ours {len(wanted & ours)}")

    toolkit = shipped_toolkit()
    places = [(record, begin, end) for record in load("finer_ord", split) for begin, end in record["sentences"]]
    texts = [record["text"][begin:end] for record, begin, end in places]
    gold = {
        (number, span["begin"] - begin, span["end"] - begin, span["label"])
        for number, (record, begin, end) in enumerate(places)
        for span in record["spans"]
        if begin <= span["begin"] < end
    }
    full, ours = _both_ways(texts, toolkit)
    print(f"finer_ord {split}: entity F1 {f1(gold, ours):.1f}, in full precision {f1(gold, full):.1f}")
    recall("opening a sentence", {item for item in gold if item[1] == 0}, full, ours)
    recall("in lower case", gold, *_both_ways(map(str.lower, texts), toolkit))
    recall("in capitals", gold, *_both_ways(map(str.upper, texts), toolkit))
    full, ours = _both_ways((record["text"] for record in load("semeval13_twitter", split)[:_TWEETS]), toolkit)
    print(f"tweets, which have no gold names: ours finds {len(full & ours)} of the {len(full)} of full precision")


def main(split: str = "dev") -> None:
    reach()
    accuracy(split)


if __name__ == "__main__":
    typer.run(main)
