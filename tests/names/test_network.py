import numpy as np
import pytest

from recommenders.analysis.sentence import Word
from recommenders.errors import UnavailableError
from recommenders.names.decoding import TagSet
from recommenders.names.excerpts import excerpts
from recommenders.names.recommender import find_names
from recommenders.neural.network import Network, run_windows, torch_forward
from recommenders.options import Options
from tests.markup import unmark

WORDS = "Angela Merkel met Siemens in Paris .".split()


def test_int8_agrees_with_the_torch_path_that_a_gpu_takes(toolkit):
    model = toolkit.options.ner_model
    network = toolkit.network(model, "labels")
    [full] = run_windows(network.splitter, torch_forward(model, "labels", "cpu"), [WORDS], 512)
    assert [network.labels[index] for index in full.argmax(1)] == "B-PER I-PER O B-ORG O B-LOC O".split()
    assert network.run([WORDS])[0].argmax(1).tolist() == full.argmax(1).tolist()


@pytest.mark.parametrize("words", [["word"] * 254, ["word"] * 255, ["x1y2z3"] * 900, ["a", "\u200d", "-" * 999, "b"]])
def test_windows_answer_for_every_word_once(toolkit, words):
    windows = toolkit.network(toolkit.options.ner_model, "labels").splitter.windows([words])
    covered = [window.first_word + n for window in windows for n in range(len(window.positions))]
    assert covered == list(range(len(words)))
    assert all(0 < position < len(window.ids) - 1 < 256 for window in windows for position in window.positions)


SCHEMES = {
    "BIO": ("B-PER I-PER B-PER O B-ORG", [(0, 2, "PER"), (2, 3, "PER"), (4, 5, "ORG")]),
    "IOB": ("I-PER I-PER B-PER O I-ORG", [(0, 2, "PER"), (2, 3, "PER"), (4, 5, "ORG")]),
    "BILOU": ("B-PER L-PER U-PER O U-ORG", [(0, 2, "PER"), (2, 3, "PER"), (4, 5, "ORG")]),
    "bare labels": ("PER PER O ORG ORG", [(0, 2, "PER"), (3, 5, "ORG")]),
    "two kinds side by side": ("I-PER I-PER I-ORG O O", [(0, 2, "PER"), (2, 3, "ORG")]),
}


@pytest.mark.parametrize(("tags", "expected"), SCHEMES.values(), ids=SCHEMES)
def test_tag_schemes(tags, expected):
    known = sorted(set(tags.split()))
    logits = 20 * np.eye(len(known), dtype=np.float32)[[known.index(tag) for tag in tags.split()]]
    assert [name[:3] for name in TagSet(known).decode([Word("w", 0, 1)] * 5, logits)] == expected


def test_folder_without_a_model_is_named(tmp_path):
    with pytest.raises(UnavailableError, match="could not be prepared"):
        Network(str(tmp_path), "labels", Options(cache_dir=tmp_path / "cache"))


SKIMMED = {
    "a name far into a sentence": "Several participants said that demand for loans at [Wells Fargo] had eased a bit.",
    "an ordinary word opens it": "[Apple] said that sales of its phones had grown by a tenth in the last three months.",
    "after a quote mark": '"[Shell] is doing well," one trader said of the results that came out late last night.',
    "a capital inside the word": "Shares in the online auction firm [eBay] rose by a tenth after the results came out.",
    "no name": "The outlook for growth had improved a little since March, as most participants saw it.",
    "no capital at the start": "just bought more shares of [Microsoft] lol",
    "a tweet": "wow $TSLA up again 📈 [Elon Musk] says nothing #stocks",
}


@pytest.mark.parametrize("marked", SKIMMED.values(), ids=SKIMMED)
def test_skimming_finds_what_reading_all_finds(toolkit, marked):
    text, spans = unmark(marked)
    sentence, network = toolkit.analyzer.sentence(text), toolkit.network(toolkit.options.ner_model, "labels")
    [logits] = network.run([[word.text for word in sentence.words]])
    in_full = [name[:3] for name in TagSet(network.labels).decode(sentence.words, logits)]
    assert [name[:3] for name in find_names([sentence], toolkit)[0]] == in_full
    read = [sentence.words[start:stop] for start, stop in excerpts(sentence.words)]
    assert bool(read) == bool(spans)
    assert all(any(words[0].begin <= span.begin and span.end <= words[-1].end for words in read) for span in spans)
