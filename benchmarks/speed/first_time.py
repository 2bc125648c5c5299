"""Text that the service has not seen."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import mean
from typing import Any

from benchmarks.corpora import locate
from benchmarks.speed.bench import (
    ALL_WIRES,
    LONG,
    SHIPPED,
    TWEET,
    USUAL,
    WIRES,
    Bench,
    UnmeasuredError,
    all_texts,
    long_text,
    predict_body,
    resident_megabytes,
    running_bench,
    text_of,
    train_body,
    unseen,
)
from benchmarks.usual_way import cassis_round_trip, ner_pipeline, timed
from recommenders.options import Options
from tests.standin import running_standin
from typesystems.scheme import Wiring

_TIME_LIMIT = 110  # Seconds, so that a slow answer is a figure and is not cut short.
_TAUGHT_WORDS = 1_500


def names() -> Iterator[str]:
    tag = ner_pipeline(Options().ner_model)
    wikigold = locate("fixtures/requests/predict_wikigold_ner.json").read_bytes()
    with running_bench() as bench:
        project, minutes = bench.project(), text_of("20220615", USUAL)
        bench.predict(project.add(TWEET), WIRES["ner"])
        bodies = {"wikigold request": wikigold, "FOMC minutes": predict_body(project.add(minutes), WIRES["ner"])}
        for title, body in bodies.items():
            ours, usual = bench.seconds("/ner/predict", body), timed(cassis_round_trip, body, tag)
            yield f"NER, {title}: {ours:.2f} s, the usual way {usual:.1f} s, {usual / ours:.1f} times as fast"
        # Several documents, since the two are close and a single second can be off by a third.
        pairs = [_names_and_rules(bench, project, file.name) for file in sorted(locate("data/texts").glob("fomc*"))]
        ner, rules = map(mean, zip(*pairs, strict=True))
        yield (
            f"toi, appraisal and negation, mean of {len(pairs)} unseen minutes: {rules:.2f} s, NER {ner:.2f} s, "
            f"{rules / ner:.2f} of its time; one by one {', '.join(f'{own / other:.2f}' for other, own in pairs)}"
        )


def _names_and_rules(bench: Bench, project: Any, name: str) -> tuple[float, float]:
    first, second = (project.add(unseen(text_of(name, USUAL), number)) for number in range(2))
    rules = (WIRES[name] for name in ("toi", "appraisal", "negation"))
    return bench.predict(first, WIRES["ner"]), sum(bench.predict(second, wire) for wire in rules)


def sizes() -> Iterator[str]:
    """Each recommender alone, on text that no other has analysed. Arcs get all spans that their layer was offered."""
    plain = TWEET, text_of("dal", LONG // 10), long_text()

    def line(title: str, texts: Sequence[Any], wire: Wiring) -> str:
        tweet, small, large = (bench.predict(text, wire) for text in texts)
        return f"{title}: a tweet {1000 * tweet:.0f} ms, {LONG // 10:,} words {small:.2f} s, {LONG:,} {large:.1f} s"

    with running_bench(time_limit=_TIME_LIMIT) as bench:
        project, asked = bench.project(), dict[str, tuple[Wiring, list[Any]]]()
        bench.predict(project.add(TWEET), WIRES["ner"])
        for number, wire in enumerate(wire for wire in ALL_WIRES if wire.name == wire.recommender):
            texts = [project.add(unseen(text, number)) for text in plain]
            if wire.layer.joins:
                span_wire, originals = asked[wire.layer.joins.name]
                for original, text in zip(originals, texts, strict=True):
                    _carry_over(bench.shown(original, span_wire), original, text)
            yield line(wire.name, texts, wire)
            asked[wire.layer.name] = wire, texts
        yield f"memory with both schemes loaded: {resident_megabytes(bench.service.process.pid):.0f} MB"

        learn = replace(WIRES["toi"], recommender="learn")
        taught = bench.worked(project.add(text_of("20180131", _TAUGHT_WORDS)), [WIRES["toi"]])
        bench.seconds("/learn/train", train_body(project, learn, [taught.sent()]))
        bench.settle()
        if not bench.is_trained(project, learn):
            raise UnmeasuredError("`learn` kept no model of the terms that it was taught.")
        bench.predict(project.add(TWEET), learn)
        yield line("learn, trained", [project.add(unseen(text, len(ALL_WIRES))) for text in plain], learn)


def _carry_over(spans: Sequence[Any], original: Any, text: Any) -> None:
    """Annotate them in a text that differs only in spaces."""
    old, new = ([match.start() for match in re.finditer(r"\S", each.text)] for each in (original, text))
    for span in spans:
        bounds = new[bisect_left(old, span.begin)], new[bisect_left(old, span.end) - 1] + 1
        text.annotate(span.layer, bounds, **{span.feature: span.label})


def scaling() -> Iterator[str]:
    """Against the mean of the same text's ten parts, since one table can double the time of a single part."""
    words = re.findall(r"\S+\s*", all_texts())
    parts = ["".join(words[2 * USUAL * n : (2 * n + 1) * USUAL]) for n in range(10)]
    with running_bench(time_limit=_TIME_LIMIT) as bench:
        project = bench.project()
        for number, name in enumerate(("ner", "opinion")):
            bench.predict(project.add(TWEET), WIRES[name])
            once = mean(bench.predict(project.add(unseen(part, 2 * number)), WIRES[name]) for part in parts)
            tenfold = bench.predict(project.add(unseen("\n\n".join(parts), 2 * number + 1)), WIRES[name])
            yield (
                f"{name}: {USUAL:,} words {once:.2f} s, ten times the input {tenfold:.1f} s, "
                f"{tenfold / once:.1f} times the time"
            )


def next_document() -> Iterator[str]:
    """Nothing can be read ahead of a session's first document, so that is the one to compare with."""

    def opening(text: Any) -> float:
        calls = [(f"/{wire.recommender}/incremental/predict", predict_body(text, wire)) for wire in SHIPPED]
        return sum(bench.seconds(path, body) for path, body in calls)

    with running_standin() as standin, running_bench(**standin.settings) as bench:
        project = bench.project()
        hosted = standin.host(project)
        first, following = (hosted.add(project.add(text_of(name, USUAL))) for name in ("20130918", "20180131"))
        hosted.save(first, "IN-PROGRESS")
        unread = opening(first)
        waited = timed(bench.settle)
        if ("GET", f"/projects/{project.id}/documents/{following.id}") not in standin.calls:
            raise UnmeasuredError("The service did not fetch the next document.")
        read = opening(following)
        yield (
            f"six calls on opening {USUAL:,} words: read ahead {read:.2f} s, not read ahead {unread:.2f} s, "
            f"{unread / read:.0f} times as fast; reading ahead took {waited:.0f} s"
        )
