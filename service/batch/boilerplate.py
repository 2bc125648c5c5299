"""Recognise sentences that an earlier input already had, exactly or nearly."""

import hashlib
import sqlite3
from dataclasses import replace
from functools import lru_cache

from recommenders.lexicons.inflection import base_forms
from recommenders.lexicons.store import Lexicons
from recommenders.similarity import buckets, jaccard, shingles, words_of
from service.batch.texts import Text

# One changed word in a sentence of 13, or two in one of 24.
_NEARLY_THE_SAME = 0.7


class Boilerplate:
    """A bucket remembers only its first sentence, so each sentence costs a bounded number of comparisons."""

    def __init__(self, lexicons: Lexicons) -> None:
        self.skipped = 0
        self._index = sqlite3.connect("")  # A temporary file, which goes with the process.
        self._index.executescript(
            "CREATE TABLE sentences (id INTEGER PRIMARY KEY, words TEXT);"
            "CREATE TABLE buckets (key INTEGER PRIMARY KEY, sentence INTEGER);"
        )
        lists = lexicons["appraisal"], lexicons["negation"]
        self._judges = lru_cache(50_000)(
            # "t" is what remains of "n't".
            lambda word: word == "t" or any(each.lookup(form) for each in lists for form in (word, *base_forms(word)))
        )

    def without_repeats(self, text: Text) -> Text:
        sentences = text.sentences()
        chosen = [(begin, end) for begin, end in sentences if self._is_new(text.document.text[begin:end])]
        self.skipped += len(sentences) - len(chosen)
        return replace(text, chosen=chosen)

    def close(self) -> None:
        self._index.close()

    def _is_new(self, sentence: str) -> bool:
        words = words_of(sentence) or [ascii(sentence)]
        pieces, plain = shingles(words), " ".join(words)
        # "Sales rose" and "sales fell" say different things, however long the rest of the sentence is.
        keys = buckets(pieces, kind=" ".join(filter(self._judges, words)))
        keys.append(int.from_bytes(hashlib.blake2b(plain.encode(), digest_size=8).digest(), signed=True))
        candidates = self._index.execute(
            "SELECT words FROM sentences WHERE id IN "
            f"(SELECT sentence FROM buckets WHERE key IN ({', '.join('?' * len(keys))}))",
            keys,
        ).fetchall()
        if any(jaccard(pieces, shingles(earlier.split(" "))) >= _NEARLY_THE_SAME for (earlier,) in candidates):
            return False
        number = self._index.execute("INSERT INTO sentences (words) VALUES (?)", [plain]).lastrowid
        self._index.executemany("INSERT OR IGNORE INTO buckets VALUES (?, ?)", [(key, number) for key in keys])
        return True
