"""Where a target begins and ends."""

from collections.abc import Collection

from recommenders.analysis.sentence import Token
from recommenders.analysis.syntax import ATTRIBUTIVE, NOUNS
from recommenders.opinion.context import Context, is_address

_MODIFIERS = (*ATTRIBUTIVE, "poss", "case")
_COMPLETING = ("of", "for", "in", "on")
_QUANTIFIERS = frozenset("many several few more most much further such same own various certain continued".split())
_LONGEST = 12


def target_words(head: Token, context: Context, barred: Collection[Token]) -> tuple[Token, ...]:
    """The whole noun phrase, without determiners, amounts, dates and the `barred` words."""
    tokens = context.tokens
    start, stop = _core(head, context, barred)
    while stop + 1 < len(tokens) and (noun := _completion(tokens[stop], start, context)):
        inner_start, inner_stop = _core(noun, context, barred)
        between = tokens[stop:inner_stop]
        skipped = tokens[stop + 1 : inner_start]
        if inner_stop - start > _LONGEST or any(word in barred for word in between):
            break
        if inner_stop <= stop or any(word.pos not in ("DET", "PRON", "ADJ") for word in skipped):
            break
        stop = inner_stop
    return tuple(tokens[start:stop])


def _core(head: Token, context: Context, barred: Collection[Token]) -> tuple[int, int]:
    tokens, term = context.tokens, context.terms.get(head)
    start, stop = head.i, head.i + 1
    if term:
        while start > term.tokens[0].i and tokens[start - 1] not in barred:
            start -= 1
        while stop <= term.tokens[-1].i and tokens[stop] not in barred:
            stop += 1
    while start and tokens[start - 1] not in barred and _modifies(tokens[start - 1], start, stop, context):
        start -= 1
    while start < head.i and not _can_begin(tokens[start], context):
        start += 1
    return start, stop


def _modifies(word: Token, start: int, stop: int, context: Context) -> bool:
    tokens = context.tokens
    if is_attached_hyphen(word, context) or is_attached_hyphen(tokens[start], context):
        return True
    if word.text == "&" or word.tag == "POS":
        return True
    if is_address(word) or word.pos == "PRON" or (word.pos == "NUM" and word.dep != "compound"):
        return False
    if tokens[start].text == "&" or tokens[start].tag == "POS":
        return not context.is_amount(word)
    return (
        word.dep in _MODIFIERS and word.pos != "PUNCT" and start <= word.head.i < stop and not _is_vague(word, context)
    )


def _is_vague(word: Token, context: Context) -> bool:
    appraisal = context.appraisals.get(word)
    if word in context.terms:
        return False
    return bool(appraisal and appraisal.group.startswith("graduation")) or word.lower in _QUANTIFIERS


def is_attached_hyphen(word: Token, context: Context) -> bool:
    """It touches the word before it, and perhaps no other, as in "short- and long-term"."""
    return word.text == "-" and word.i > 0 and context.tokens[word.i - 1].end == word.begin


def _can_begin(word: Token, context: Context) -> bool:
    is_figure = word.pos == "SYM" or word.text == "%"
    return word.pos not in ("PUNCT", "CCONJ") and word.tag != "POS" and word.text != "-" and not is_figure


def _completion(preposition: Token, start: int, context: Context) -> Token | None:
    """The noun that a preposition adds to the phrase before it: "demand for loans"."""
    if preposition.lower not in _COMPLETING or not start <= preposition.head.i < preposition.i:
        return None
    nouns = [word for word in preposition.dependents("pobj") if word.pos in NOUNS and context.is_thing(word)]
    return nouns[0] if nouns else None
