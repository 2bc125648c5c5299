"""Undo typesetting before tokenising, and keep the way back to the original offsets."""

import re
from collections.abc import Callable, Sequence

_SAME_LENGTH = str.maketrans("’‘ʼ“”„‐‑", "'''\"\"\"--")
_INVISIBLE = "\u00ad\u200b\ufeff"
_TYPESETTING = re.compile(
    r"(?<![^\W\d_])(?P<left>[^\W\d_]{1,40})[-\u00ad][ \t]*(?:\r\n?|\n)[ \t]*(?=(?P<right>[a-z]+))"
    rf"|(?P<gap>\s[\s{_INVISIBLE}]+|[^\S ])"
    rf"|[{_INVISIBLE}]+"
)
_NEEDS_WORK = re.compile(rf"[^\S ]|  |[{_INVISIBLE}]")
# Lone surrogates cannot be encoded, and so cannot be hashed by spaCy or read by a subword tokenizer.
_SURROGATE = re.compile("[\ud800-\udfff]")


def normalize(text: str, is_word: Callable[[str], bool]) -> tuple[str, Sequence[int]]:
    """Return the text on one line with plain punctuation, and the original offset of each of its characters."""
    if not text.isascii():
        text = _SURROGATE.sub("\ufffd", text.translate(_SAME_LENGTH))
    if not _NEEDS_WORK.search(text):
        return text, range(len(text))
    pieces: list[str] = []
    origins: list[int] = []
    position = 0
    for match in _TYPESETTING.finditer(text):
        kept, filler = match.start(), " " if match["gap"] else ""
        if left := match["left"]:
            kept, right = match.end("left"), match["right"]
            # "infla-tion" was hyphenated by the typesetter, "long-term" by the author.
            if text[kept] == "-" and is_word(left) and is_word(right) and not is_word(left + right):
                filler = "-"
        pieces.append(text[position:kept] + filler)
        origins.extend(range(position, kept + len(filler)))
        position = match.end()
    origins.extend(range(position, len(text)))
    return "".join(pieces) + text[position:], origins
