"""Words to subword pieces, in windows that fit the model and batches of similar length."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

Ids = NDArray[np.int64]

_LONGEST_WINDOW = 256  # Attention grows with the square of this, and more context adds nothing to a word's label.


@dataclass(frozen=True, slots=True)
class Window:
    sentence: int
    ids: list[int]  # With the model's special tokens.
    first_word: int
    positions: list[int]  # In `ids`, of the first piece of each word that this window answers for.


class Splitter:
    """Reads the `tokenizer.json` and `model.json` that `export.describe` wrote."""

    def __init__(self, folder: Path) -> None:
        description = json.loads((folder / "model.json").read_text(encoding="utf-8"))
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_truncation()
        self._tokenizer.no_padding()
        self._padding: int = description["padding"]
        self._unknown: int = description["unknown"]
        probe = self._tokenizer.encode("a")
        inner = [index for index, special in enumerate(probe.special_tokens_mask) if not special]
        self._opening, self._closing = probe.ids[: inner[0]], probe.ids[inner[-1] + 1 :]
        self._room = min(description["longest"], _LONGEST_WINDOW) - len(self._opening) - len(self._closing)

    def rank(self, word: str) -> int | None:
        """The word's place in the vocabulary, if it is one piece."""
        place: int | None = self._tokenizer.token_to_id(word)
        return place

    def windows(self, sentences: Sequence[Sequence[str]]) -> list[Window]:
        """Windows that between them answer for every word once."""
        vocabulary = list({word for words in sentences for word in words})
        # Each word by itself, so that a user's "[SEP]" or a word that the tokenizer drops cannot shift the others.
        pieces = {
            word: self._tokenizer.encode([word], is_pretokenized=True, add_special_tokens=False).ids or [self._unknown]
            for word in vocabulary
        }
        return [
            window
            for index, words in enumerate(sentences)
            for window in self._sentence_windows(index, [pieces[word] for word in words])
        ]

    def _sentence_windows(self, sentence: int, words: list[list[int]]) -> Iterator[Window]:
        ids: list[int] = []
        starts = []
        for word in words:
            starts.append(len(ids))
            ids.extend(word)
        margin = self._room // 8  # Context on either side of the words that a window answers for.
        first = 0
        while first < len(words):
            begin = max(0, starts[first] - margin)
            end = begin + self._room
            last = len(words) if end >= len(ids) else int(np.searchsorted(starts, end - margin))
            shift = len(self._opening) - begin
            positions = [start + shift for start in starts[first:last]]
            yield Window(sentence, [*self._opening, *ids[begin:end], *self._closing], first, positions)
            first = last

    def padded(self, windows: Sequence[Window]) -> tuple[Ids, Ids]:
        """Piece ids and attention mask, both (windows, pieces)."""
        ids = np.full((len(windows), max(len(window.ids) for window in windows)), self._padding, dtype=np.int64)
        mask = np.zeros_like(ids)
        for row, window in enumerate(windows):
            ids[row, : len(window.ids)] = window.ids
            mask[row, : len(window.ids)] = 1
        return ids, mask


def by_length(windows: Sequence[Window], pieces_per_batch: int) -> Iterator[list[Window]]:
    """Batches in which little is padding."""
    batch: list[Window] = []
    used = 0
    for window in sorted(windows, key=lambda window: len(window.ids)):
        padded = len(window.ids) * (len(batch) + 1)
        if batch and (padded > pieces_per_batch or padded - used - len(window.ids) > pieces_per_batch // 16):
            yield batch
            batch, used = [], 0
        batch.append(window)
        used += len(window.ids)
    if batch:
        yield batch
