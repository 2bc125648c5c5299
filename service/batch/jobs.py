"""Units of work whose result depends on their content alone, so that any process may do them, at any time."""

import hashlib
import json
import traceback
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal, NamedTuple

from recommenders.catalog import Catalog
from recommenders.errors import FinnotateError
from service.batch.annotator import BATCH_CHARACTERS, OF_INTEREST, Annotator, Mark
from service.batch.as_json import json_line
from service.batch.as_xmi import excerpt_xmi, whole_xmi
from service.batch.texts import Text, cut_out
from service.cas.writer import with_segmentation
from typesystems.scheme import Wiring
from typesystems.schemes import SCHEMES

_USUAL_CHARACTERS = BATCH_CHARACTERS // 3
_ROW_OVERHEAD = 40  # In characters, so that a job of empty rows ends too.


@dataclass(frozen=True, slots=True, kw_only=True)
class Plan:
    scheme: str
    # `places` only says where the sentences of interest are; `one-xmi` makes one document of all a job's sentences.
    output: Literal["jsonl", "xmi", "places", "one-xmi"]
    without: tuple[str, ...] = ()  # Recommenders that are left out.
    only_of_interest: bool = False

    @property
    def wirings(self) -> list[Wiring]:
        wiring = () if self.output == "places" else SCHEMES[self.scheme].wiring
        return [wire for wire in wiring if wire.recommender not in self.without]

    @property
    def needed(self) -> list[Wiring]:
        return [*self.wirings, OF_INTEREST] if self.only_of_interest else self.wirings


class Outcome(NamedTuple):
    """What became of one text."""

    content: str = ""
    sentences: int = 0
    annotations: int = 0
    problem: str | None = None


@dataclass(frozen=True, slots=True)
class Job:
    plan: Plan
    texts: Sequence[Text]

    def key(self, fingerprint: str) -> bytes:
        digest = hashlib.sha256(f"{fingerprint} {self.plan}".encode())
        for text in self.texts:
            digest.update(ascii((text.origin, text.chosen, text.document)).encode())
            for content in text.xmi or ():
                digest.update(content)
        return digest.digest()


def in_jobs(plan: Plan, texts: Iterable[Text]) -> Iterator[Job]:
    """A text's own words decide whether a job ends after it, so an edited row disturbs few other jobs."""
    batch: list[Text] = []
    size = 0
    for text in texts:
        batch.append(text)
        weight = len(text.document.text) + _ROW_OVERHEAD
        size += weight + len(json.dumps(text.origin.columns)) // 100
        draw = zlib.crc32(text.document.text.encode(errors="surrogatepass")) % _USUAL_CHARACTERS
        if size >= BATCH_CHARACTERS or (draw < weight and size >= _USUAL_CHARACTERS // 4):
            yield Job(plan, batch)
            batch, size = [], 0
    if batch:
        yield Job(plan, batch)


def do(job: Job, catalog: Catalog) -> list[Outcome]:
    """One outcome for each text. A text that trips a recommender costs no other."""
    try:
        return outcomes_of(job, catalog)
    except FinnotateError:
        raise  # A broken lexicon or model, which every text would meet.
    except Exception as error:
        if len(job.texts) > 1 and job.plan.output != "one-xmi":
            return [outcome for text in job.texts for outcome in do(Job(job.plan, [text]), catalog)]
        frame = traceback.extract_tb(error.__traceback__)[-1]
        cause = f"{type(error).__name__} in {Path(frame.filename).name}, line {frame.lineno}"
        return [Outcome(problem=f"finnotate failed on it ({cause}); please report this.")]


def outcomes_of(job: Job, catalog: Catalog) -> list[Outcome]:
    plan, texts = job.plan, job.texts
    annotator = Annotator(catalog, plan.wirings)
    if plan.only_of_interest:
        texts = [replace(text, chosen=kept) for text, kept in zip(texts, annotator.of_interest(texts), strict=True)]
    if plan.output == "places":
        return [Outcome(json.dumps(text.chosen)) for text in texts]

    groups = [[text] if text.chosen is None else cut_out(text, text.chosen) for text in texts]
    if plan.output == "one-xmi":
        groups = [[piece for group in groups for piece in group]]
    if plan.output != "jsonl":
        groups = [[_segmented(piece, annotator) for piece in group] for group in groups]
    marks = iter(annotator.annotate([piece for group in groups for piece in group]))
    return [_outcome(plan, group, [next(marks) for _ in group]) for group in groups]


def _segmented(text: Text, annotator: Annotator) -> Text:
    return replace(text, document=with_segmentation(text.document, annotator))


def _outcome(plan: Plan, pieces: Sequence[Text], marks: Sequence[Sequence[Mark]]) -> Outcome:
    sentences = sum(len(piece.document.sentences or piece.sentences()) for piece in pieces)
    if plan.output == "jsonl":
        content = "".join(json_line(*each, SCHEMES[plan.scheme]) for each in zip(pieces, marks, strict=True))
    elif not sentences:
        content = ""  # INCEpTION refuses a document without tokens.
    elif pieces[0].chosen is None:
        content = whole_xmi(pieces[0], marks[0], plan.scheme).decode()
    else:
        content = excerpt_xmi(pieces, marks, plan.scheme).decode()
    return Outcome(content, sentences, sum(map(len, marks)))
