"""Notice a text that is not English, on which the shipped rules and models give nonsense.

It takes evidence of another language, since tables, tweets and headlines have few English small words either.
"""

import re
from functools import cache, lru_cache
from pathlib import Path

from recommenders.tables import read_table

NOT_ENGLISH = "This text does not look like English, and the shipped rules and models know no other language."

_WINDOWS, _WINDOW_CHARACTERS = 8, 200
_FEWEST_FOREIGN_WORDS, _FEWEST_FOREIGN_LETTERS = 3, 12
_LINK = re.compile(r"https?://\S+|[@#]\w+")
_WORD = re.compile(r"[^\W\d_]+(?:['’.-][^\W\d_]+)*")
# Without the letters that stand in for Latin ones: ligatures from a PDF, full-width and mathematical forms.
_OTHER_SCRIPT = re.compile(
    r"[^\W\d_\0-\u036f\u1d00-\u1eff\u2000-\u2bff\ufb00-\ufb06\uff00-\uff5e\U0001d400-\U0001d7ff]"
)


def is_foreign(text: str) -> bool:
    """It reads a few places spread over the text, so the cost does not grow with the length."""
    step = len(text) // _WINDOWS
    if step > _WINDOW_CHARACTERS:
        pieces = (text[number * step : number * step + _WINDOW_CHARACTERS] for number in range(_WINDOWS))
        text = " ".join(pieces)
    return _is_foreign(text)


@lru_cache(maxsize=256)  # Each click asks again, once for every recommender.
def _is_foreign(sample: str) -> bool:
    words = _WORD.findall(_LINK.sub(" ", sample))
    letters = "".join(words)
    if not letters.isascii() and len(_OTHER_SCRIPT.findall(letters)) >= max(_FEWEST_FOREIGN_LETTERS, len(letters) / 2):
        return True
    english, others = _common_words()
    lower = [word for word in words if word.islower()]
    foreign = [word for word in lower if word in others or _has_accent(word)]
    # A list of names such as "Banco de la Nación" has small words, but no others in lower case.
    is_prose = sum(word not in others for word in lower) >= 0.15 * len(words)
    return (
        is_prose
        and len(set(foreign)) >= _FEWEST_FOREIGN_WORDS
        and len(foreign) >= 0.12 * len(words)
        and len(foreign) > 3 * sum(word.lower() in english for word in words)
    )


def _has_accent(word: str) -> bool:
    # Where UTF-8 was read as another encoding, "â" stands for quotes and dashes.
    return not word.isascii() and any("ß" <= each <= "ɏ" or "Ḁ" <= each <= "ỿ" for each in word.replace("â", ""))


@cache
def _common_words() -> tuple[frozenset[str], frozenset[str]]:
    """Those of English, and those of all other languages."""
    rows = read_table(Path(__file__).parent / "data" / "common_words.tsv", ("language", "words"), comments=True)
    words = {row.cells["language"]: frozenset(row.cells["words"].split()) for row in rows}
    english = words.pop("English")
    return english, frozenset[str]().union(*words.values())
