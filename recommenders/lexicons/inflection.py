"""Guess what a listed word is a form of, to find the entry that already covers it. Wrong guesses find nothing."""

_PLURALS = (("s", ""), ("es", ""), ("ies", "y"))
_VERB_FORMS = (("ed", ""), ("ed", "e"), ("ied", "y"), ("ing", ""), ("ing", "e"))
_COMPARISONS = (("er", ""), ("er", "e"), ("ier", "y"), ("est", ""), ("est", "e"), ("iest", "y"))


def singulars(phrase: str) -> list[str]:
    return _without(phrase, _PLURALS)


def base_forms(word: str) -> list[str]:
    return [*singulars(word), *_stems(word, (*_VERB_FORMS, *_COMPARISONS))]


def infinitives(word: str) -> list[str]:
    return _stems(word, _VERB_FORMS)


def _stems(word: str, endings: tuple[tuple[str, str], ...]) -> list[str]:
    stems = _without(word, endings)
    return [*stems, *(stem[:-1] for stem in stems if stem[-1] == stem[-2])]


def _without(word: str, endings: tuple[tuple[str, str], ...]) -> list[str]:
    return [word.removesuffix(old) + new for old, new in endings if word.endswith(old) and len(word) > len(old) + 2]
