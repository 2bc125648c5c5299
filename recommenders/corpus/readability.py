"""Gunning's Fog index. In finance it overstates difficulty, since every reader knows "inflation" and "liquidity"."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from recommenders.analysis.sentence import Sentence, Token
from recommenders.lexicons.store import Lexicons

_VOWELS = re.compile(r"[aeiouy]+")
_HIATUS = re.compile(r"(?<![cgstx])i[aou](?!n\b)|(?<=[ct])iat|(?<![gq])u[ao]|eo(?!pl|us)|iet|ea$|(?<=[aeiou])ing$|sm$")
_SILENT_E = re.compile(r"(?<=[^aeiouy])(?<![^aeiouyl]l)e$|(?<=[aeiouy][^aeiouy])e(?=(?:ly|ments?|ful|less|ness)$)")
_ENDING = re.compile(r"(?<=.{3})(?:es|ed|ing)$")


@dataclass(frozen=True, slots=True)
class Readability:
    sentences: int
    words: int
    fog: float | None
    fog_without_terms: float | None  # The thesaurus's words do not count as complex.


def readability(sentences: Sequence[Sentence], lexicons: Lexicons) -> Readability:
    lengths, complex_words, unfamiliar = [], 0, 0
    for sentence in sentences:
        words = [token for token in sentence.tokens if _is_word(token)]
        matches = lexicons["terms"].matches(sentence.tokens)
        familiar = {index for match in matches for index in range(match.start, match.stop)}
        hard = [word for word in words if word.pos != "PROPN" and is_complex(word.lower)]
        lengths += [len(words)] if words else []
        complex_words += len(hard)
        unfamiliar += sum(word.i not in familiar for word in hard)
    total = sum(lengths)
    if not total:
        return Readability(0, 0, None, None)
    fog, plain = (0.4 * (total / len(lengths) + 100 * hard / total) for hard in (complex_words, unfamiliar))
    return Readability(len(lengths), total, fog, plain)


def is_complex(word: str) -> bool:
    """Three syllables or more, not counting -es, -ed and -ing. They are estimated from the spelling."""
    stem = re.sub(r"(?<=[^aeiou])ie[sd]$", "y", word)
    stem = _SILENT_E.sub("", stem) if (bare := _ENDING.sub("", stem)) == stem else bare
    return word.isalpha() and len(_VOWELS.findall(stem)) + len(_HIATUS.findall(stem)) >= 3


def _is_word(token: Token) -> bool:
    """Numbers are left out, or a table would read as easy prose."""
    return token.text[0].isalpha() and token.lower != "n't"
