"""The one spaCy analysis, cached by sentence."""

import sys
import threading
from collections.abc import Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from cachetools import LRUCache

from recommenders.analysis.normalize import normalize
from recommenders.analysis.sentence import Sentence, Token, Word
from recommenders.analysis.spacy_model import locate_pipeline
from recommenders.errors import UnavailableError
from recommenders.options import Options

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_BATCH_SENTENCES = 64
_LONGEST_CHUNK = 400  # No word or run of words is this long, and spaCy's time grows with the square of it.
_SENTENCE_OVERHEAD = 20  # In characters, so that a flood of tiny sentences is bounded too.


class Analyzer:
    def __init__(self, options: Options) -> None:
        self._options = options
        self._sentences: LRUCache[str, Sentence] = LRUCache(
            options.cached_characters,
            getsizeof=lambda sentence: min(len(sentence.text) + _SENTENCE_OVERHEAD, options.cached_characters),
        )
        self._cache_lock = threading.Lock()
        # A memory zone, which stops the vocabulary from growing with every new word, admits one thread at a time.
        self._spacy_lock = threading.RLock()
        # A memory zone also turns off the tokenizer's own cache.
        self._pieces = lru_cache(maxsize=50_000)(self._split)

    def sentence(self, text: str) -> Sentence:
        """The shared object for this text. No analysis happens until it is asked for."""
        with self._cache_lock:
            sentence = self._sentences.get(text)
            if sentence is None:
                sentence = self._sentences[text] = Sentence(text, self)
        return sentence

    def tokenize(self, text: str) -> list[Word]:
        plain, origins = normalize(text, self._is_word)
        words, start = [], 0
        for chunk in plain.split(" "):
            for piece in self._pieces(chunk):
                words.append(Word(piece, origins[start], origins[start + len(piece) - 1] + 1))
                start += len(piece)
            start += 1
        return words

    def _is_word(self, word: str) -> bool:
        with self._spacy_lock:
            return word.lower() in self._nlp.vocab.strings

    def _split(self, chunk: str) -> tuple[str, ...]:
        """spaCy splits what lies between two spaces without regard to the rest."""
        if len(chunk) > _LONGEST_CHUNK:
            return (chunk,)
        with self._spacy_lock, self._nlp.memory_zone():
            return tuple(sys.intern(token.text) for token in self._nlp.tokenizer(chunk))

    def parse(self, sentences: Sequence[Sentence]) -> None:
        """Give each sentence its `tokens`, unless it has them."""
        waiting = list(dict.fromkeys(sentence for sentence in sentences if sentence.parsed is None))
        for start in range(0, len(waiting), _BATCH_SENTENCES):
            batch = waiting[start : start + _BATCH_SENTENCES]
            inputs = [_parser_words(sentence) for sentence in batch]
            with self._spacy_lock, self._nlp.memory_zone():
                docs = self._nlp.pipe(map(self._one_sentence_doc, inputs), batch_size=_BATCH_SENTENCES)
                for sentence, doc in zip(batch, docs, strict=True):
                    # Rules compare tokens by identity, so a parse that another thread finished first must stay.
                    if sentence.parsed is None:
                        sentence.parsed = _tokens(sentence.words, doc)

    def _one_sentence_doc(self, words: list[str]) -> "Doc":
        from spacy.tokens import Doc

        return Doc(self._nlp.vocab, words=words, sent_starts=[index == 0 for index in range(len(words))])

    @cached_property
    def _nlp(self) -> "Language":
        import spacy
        from thinc.api import use_ops
        from threadpoolctl import ThreadpoolController

        location = locate_pipeline(self._options)
        # With NumPy's BLAS a parse takes 30% less than with spaCy's own. More threads would only spin.
        ThreadpoolController().select(prefix="libscipy_openblas").limit(limits=1)
        try:
            with use_ops("numpy", use_blis=False):
                return spacy.load(location, exclude=["ner", "senter"])
        except (OSError, ValueError) as error:
            raise UnavailableError(
                f"The spaCy pipeline {location} does not load; install it again, or correct FINNOTATE_SPACY_MODEL."
            ) from error


def _parser_words(sentence: Sentence) -> list[str]:
    """The tagger takes every word of a capitalised headline for a name, so it reads those in lower case."""
    words = [word.text for word in sentence.words]
    if not sentence.is_headline:
        return words
    shouting = sentence.text.isupper()
    return [word.lower() if shouting or (index and word.istitle()) else word for index, word in enumerate(words)]


def _tokens(words: Sequence[Word], doc: "Doc") -> list[Token]:
    intern = sys.intern
    tokens = [
        Token(
            index,
            *word,
            intern(word.text.lower()),
            intern(parsed.lemma_.lower()),
            intern(parsed.pos_),
            intern(parsed.tag_),
            intern(parsed.dep_),
        )
        for index, (word, parsed) in enumerate(zip(words, doc, strict=True))
    ]
    for token, parsed in zip(tokens, doc, strict=True):
        token.head = tokens[parsed.head.i]
        if token.head is not token:
            token.head.children += (token,)
    return tokens
