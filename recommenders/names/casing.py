"""Guess the capitals of text that is all in one case, as wire headlines and chat are. A cased model is lost in it."""

from collections.abc import Callable, Sequence

from recommenders.analysis.sentence import Sentence, Word
from recommenders.lexicons.inflection import base_forms

Rank = Callable[[str], int | None]  # A spelling's place in the model's vocabulary, where frequent words come first.

_LONGEST_ABBREVIATION = 3
_FEWEST_WORDS = 3  # Fewer are a heading, a table cell or a ticker, which are best read as they stand.
# Ordinary words that, after a name, are mostly a part of it.
_NAME_ENDINGS = frozenset(
    "airlines airways bank capital chemicals co corp corporation electric energy financial group holdings inc "
    "industries international labs ltd management motors networks partners plc resources securities services "
    "solutions systems technologies".split()
)
# In economic text these are names far more often than the vocabulary's order says.
_SPELLINGS = {
    tuple(name.lower().split()): name.split()
    for name in (
        "the US, the Fed, Federal Reserve, the Treasury, White House, Wall Street, World Bank, European Central Bank, "
        "International Monetary Fund, United States, United Kingdom, OPEC, Bank of England, Bank of Japan"
    ).split(", ")
}


def lacks_case(sentence: Sentence) -> bool:
    in_one_case = sentence.text.isupper() or sentence.text.islower()
    return in_one_case and sum(word.text.isalpha() for word in sentence.words) >= _FEWEST_WORDS


def recased(words: Sequence[Word], rank: Rank) -> list[Word]:
    lower = [word.text.lower() for word in words]
    texts: list[str] = []
    for text in lower:
        follows_name = text in _NAME_ENDINGS and texts and texts[-1][0].isupper()
        texts.append(text.capitalize() if follows_name else _usual_spelling(text, rank))
    if opening := _SPELLINGS.get(("the", lower[0])):  # Headlines leave out the article.
        texts[0] = opening[1]
    for phrase, spelling in _SPELLINGS.items():
        for start, text in enumerate(lower):
            if text == phrase[0] and tuple(lower[start : start + len(phrase)]) == phrase:
                texts[start : start + len(phrase)] = spelling
    texts[0] = texts[0][0].upper() + texts[0][1:]
    return [word._replace(text=text) for word, text in zip(words, texts, strict=True)]


def _usual_spelling(lower: str, rank: Rank) -> str:
    if not lower[0].isalpha() or len(lower) == 1 or lower == "n't":
        return lower
    if lower[1] in ".&":
        return lower.upper()
    ranks = {each: place for each in (lower, lower.capitalize(), lower.upper()) if (place := rank(each)) is not None}
    if ranks:
        return min(ranks, key=ranks.__getitem__)
    if len(lower) <= _LONGEST_ABBREVIATION:
        return lower.upper()
    is_inflected = any(rank(base) is not None for form in base_forms(lower) for base in (form, *base_forms(form)))
    return lower if is_inflected else lower.capitalize()
