"""Text that the service has not seen."""

import random
import re
import subprocess
import tempfile
from collections.abc import Iterator
from pathlib import Path

from benchmarks.corpora import locate
from benchmarks.speed.bench import ALL_WIRES, Bench, all_texts, first_words, predict_body, resident_megabytes, text_of
from benchmarks.usual_way import cassis_round_trip, ner_pipeline, timed
from recommenders.options import Options
from tests.server import FINNOTATE, environment

_WIRES = {wire.name: wire for wire in ALL_WIRES}
_TWEET = "Oil falls 3% as OPEC fails to agree on cuts, and $XOM's margins don't look good 📉"


def unseen(text: str, number: int) -> str:
    """With further spaces in every sentence, since the caches go by a sentence's exact text."""
    return re.sub(r"(?:^|(?<=[.\n]))(\s*[^\s.]+) ", lambda match: match[0] + " " * (number + 1), text)


def names(bench: Bench) -> Iterator[str]:
    tag = ner_pipeline(Options().ner_model)
    wikigold = locate("fixtures/requests/predict_wikigold_ner.json").read_bytes()
    minutes = bench.project().add(text_of("20220615"))
    for title, body in (("wikigold request", wikigold), ("FOMC minutes", predict_body(minutes, _WIRES["ner"]))):
        usual, ours = timed(cassis_round_trip, body, tag), bench.seconds("/ner/predict", body)
        yield f"NER, {title}: {ours:.2f} s, the usual way {usual:.1f} s, {usual / ours:.1f} times as fast"
    rules = sum(bench.predict(minutes, _WIRES[name]) for name in ("toi", "appraisal", "negation"))
    yield f"toi, appraisal and negation on those minutes: {rules:.2f} s, {rules / ours:.2f} of NER's time"


def sizes(bench: Bench) -> Iterator[str]:
    """Each recommender alone, on text that no other has analysed."""
    project, long = bench.project(), first_words(text_of("tfc") + text_of("nflx"), 25_000)
    for number, wire in enumerate(wire for wire in ALL_WIRES if not wire.layer.joins and wire.name == wire.recommender):
        texts = (unseen(text, number) for text in (_TWEET, first_words(text_of("dal"), 2_500), long))
        tweet, small, large = (bench.predict(project.add(text), wire) for text in texts)
        yield f"{wire.name}: a tweet {1000 * tweet:.0f} ms, 2,500 words {small:.2f} s, 25,000 words {large:.1f} s"
    yield f"memory with both schemes loaded: {resident_megabytes(bench.service.process.pid):.0f} MB"


def scaling(bench: Bench) -> Iterator[str]:
    """Both sizes are drawn from one shuffled pool of sentences, so that they are equally hard."""
    sentences = re.split(r"(?<=[a-z]\.) (?=[A-Z])", all_texts())
    random.Random(0).shuffle(sentences)
    pool, project = " ".join(sentences), bench.project()
    for number, name in enumerate(("ner", "opinion"), 10):
        small, large = (
            first_words(unseen(part, number), words) for part, words in ((pool[-90_000:], 7_000), (pool, 70_000))
        )
        once, tenfold = (bench.predict(project.add(text), _WIRES[name]) for text in (small, large))
        yield f"{name}: 7,000 words {once:.2f} s, 70,000 words {tenfold:.1f} s, {tenfold / once:.1f} times the time"


def interfaces(bench: Bench) -> Iterator[str]:
    """The whole opinion scheme on plain text: the route that the page uses, and the command."""
    for title, text in (
        ("a tweet", _TWEET),
        ("7,000 words", text_of("20180131", 7_000)),
        ("25,000 words", text_of("tfc")),
    ):
        over_http = bench.seconds("/annotate", unseen(text, 12).encode())
        with tempfile.TemporaryDirectory() as name:
            folder = Path(name)
            (folder / "text.txt").write_text(text, encoding="utf-8")
            command = timed(_run, folder, "annotate", str(folder / "text.txt"), "-o", str(folder / "out"))
        yield f"annotate, {title}: POST /annotate {over_http:.2f} s, the command {command:.1f} s"
    yield f"finnotate --help: {min(timed(_run, Path(), '--help') for _ in range(3)):.2f} s"


def _run(folder: Path, *arguments: str) -> None:
    subprocess.run([*FINNOTATE, *arguments], env=environment(folder / "data"), capture_output=True, check=True)
