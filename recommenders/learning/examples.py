"""The sentences that count as evidence, with their annotations."""

import zlib
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from recommenders.analysis.analyzer import Analyzer
from recommenders.analysis.segmentation import segment, units
from recommenders.analysis.sentence import Sentence
from recommenders.base import Passage
from recommenders.document import Arc, Bounds, Document, Span
from recommenders.task import Task, group_by_sentence

# Bare sentences between two worked ones were read too, unless there are more of them than this.
LONGEST_WORKED_GAP = 3

_POSSESSIVES = ("'s", "'S", "'")


@dataclass(frozen=True, slots=True)
class Example:
    sentence: Sentence
    spans: tuple[Span, ...]  # For an arc task, the possible ends.
    arcs: tuple[Arc, ...]
    source: int  # Stands for the document's text.

    @property
    def fingerprint(self) -> int:
        return fingerprint(self.sentence.text)

    @property
    def passage(self) -> Passage:
        return Passage(self.sentence, self.spans)

    def items(self, task: Task) -> set[tuple[object, ...]]:
        """What a recommender should suggest here, as `metrics` compares it."""
        if task.kind == "span":
            return {(span.bounds, span.label) for span in self.spans if span.label is not None}
        return {(arc.source.bounds, arc.target.bounds, arc.label) for arc in self.arcs if arc.label is not None}


def fingerprint(text: str) -> int:
    return zlib.crc32(text.encode(errors="replace"))


def labels_sentences(documents: Iterable[Document], task: Task) -> bool:
    """Whether the layer's annotations are whole sentences. Train calls tell that, but exports do not."""
    whole = total = 0
    for document in documents if task.kind == "span" else ():
        begins, ends = ({bounds[side] for bounds in document.sentences or segment(document)} for side in (0, 1))
        annotations = document.layers.get(task.layer, ())
        whole += sum(annotation.begin in begins and annotation.end in ends for annotation in annotations)
        total += len(annotations)
    return whole > 0.9 * total


def examples_of(
    document: Document,
    task: Task,
    analyzer: Analyzer,
    *,
    finished: bool,
    whole_sentences: bool = False,
    longest_gap: int = LONGEST_WORKED_GAP,
) -> list[Example]:
    """All sentences of a finished document; of another, those that the annotator has worked through on this layer."""
    sentences, arcs = units(document, whole_sentences), task.arcs(document) if task.kind != "span" else []
    groups = group_by_sentence(sentences, task.spans(document))
    groups = sorted([*groups, *((bounds, ()) for bounds in _uncovered(sentences, [bounds for bounds, _ in groups]))])
    begins = [begin for (begin, _), _ in groups]
    arcs_at: dict[int, list[Arc]] = defaultdict(list)
    for arc in arcs:
        index = bisect_right(begins, arc.source.begin) - 1
        if index >= 0 and index == bisect_right(begins, arc.target.begin) - 1:
            arcs_at[index].append(arc.shifted(-begins[index]))

    chosen: Iterable[int] = range(len(groups))
    if not finished:
        marked = [index for index, (_, spans) in enumerate(groups) if spans] if task.kind == "span" else sorted(arcs_at)
        gaps = (range(first + 1, second) for first, second in pairwise(marked) if second - first - 1 <= longest_gap)
        chosen = sorted([*marked, *(index for gap in gaps for index in gap)])
    source = fingerprint(document.text)
    examples = []
    for index in chosen:
        (begin, end), spans = groups[index]
        sentence = analyzer.sentence(document.text[begin:end])
        if (task.kind == "span" or len(spans) > 1) and sentence.words:
            examples.append(Example(sentence, spans, tuple(arcs_at[index]), source))
    return examples


def _uncovered(sentences: Sequence[Bounds], covered: Sequence[Bounds]) -> Iterable[Bounds]:
    begins = [begin for begin, _ in covered]
    for begin, end in sentences:
        before = bisect_left(begins, end)
        if not before or covered[before - 1][1] <= begin:
            yield begin, end


def word_range(sentence: Sentence, bounds: Bounds) -> tuple[int, int]:
    """The words that the offsets touch, as in a slice; the nearest one if they touch none."""
    words = sentence.words
    start = min(bisect_right(words, bounds[0], key=lambda word: word.end), len(words) - 1)
    return start, max(start + 1, bisect_left(words, bounds[1], key=lambda word: word.begin))


def snapped(example: Example) -> Example:
    """With spans on our tokens, less a possessive that INCEpTION's token forced in."""
    words, spans = example.sentence.words, []
    for span in example.spans:
        start, stop = word_range(example.sentence, span.bounds)
        if stop - start > 1 and words[stop - 1].text in _POSSESSIVES and words[stop - 2].end == words[stop - 1].begin:
            stop -= 1
        spans.append(replace(span, begin=words[start].begin, end=words[stop - 1].end))
    return replace(example, spans=tuple(spans))
