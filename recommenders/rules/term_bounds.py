"""Widen a thesaurus match to the whole term.

Neighbouring words and their tags decide, since the parser often misreads the inside of a noun phrase.
"""

import re

from recommenders.analysis.sentence import Token
from recommenders.rules.term_context import TermContext
from recommenders.rules.term_senses import is_pricing_in

# Adjectives that say what kind: fiscal, economic, monetary, regulatory.
_RELATIONAL_ENDINGS = ("al", "ic", "ary", "ory")
_NATIONALITY_ENDINGS = ("an", "ese", "ish", "ch", "ss", "ek", "i")
_TENOR = re.compile(r"(\d+|one|two|three|five|six|seven|ten|thirty)-(year|month|yr)")
_QUARTER = re.compile("q[1-4]")
_KIND_SUFFIXES = frozenset(
    "based backed linked denominated weighted adjusted bearing exempt sponsored term implied rated".split()
)


def widen_left(context: TermContext, start: int, stop: int) -> int:
    """The start of the term, with the modifiers that say what kind it is."""
    if stop - start > 2 and _QUARTER.fullmatch(context.word(start)):
        return start + 1  # "Q2 net" is a term, but in "Q2 net profit" the quarter only dates one.
    start = context.word_start(start) if _is_kind(context, context.word_start(start), start + 1) else start
    while True:
        if (wider := _modifier_start(context, start)) is None:
            wider = _conjunct_start(context, start, stop)
        if wider is None:
            return start
        start = wider


def widen_right(context: TermContext, stop: int, match_starts: set[int]) -> int:
    """The end of the compound whose modifier ends at `stop`; one step, which stops short of the next match."""
    if context.is_hyphen(stop):  # "dollar-denominated debt"
        end = context.word_stop(stop - 1)
        if context.word(end - 1) not in _KIND_SUFFIXES:
            return stop
        if end in match_starts:
            return end
        return end + 1 if _is_head(context, end) else stop
    if stop in match_starts or not takes_head(context, stop - 1):
        return stop
    return stop + 1 if _is_head(context, stop) and not context.is_hyphen(stop + 1) else stop


def takes_head(context: TermContext, index: int) -> bool:
    """Whether this noun can modify the next; a plural seldom does ("sales growth", but "stocks rally")."""
    token, after = context.tokens[index], context.at(index + 1)
    if after is None:
        return False
    if token.tag in ("NNS", "NNPS") or (token.lower.endswith("s") and context.thesaurus.lookup(token.lower[:-1])):
        if context.has("measure", after.i):
            return after.pos == "NOUN" and token.dep in ("compound", "nmod", "conj")
        return token.dep == "compound" and bool(context.thesaurus.lookup(token.lower))
    # In "the price customers pay", the next noun starts a clause.
    return not (after.dep == "nsubj" and after.head.dep == "relcl" and after.head.head is token)


def _is_head(context: TermContext, index: int) -> bool:
    token = context.at(index)
    if token is None or token.pos not in ("NOUN", "PROPN") or not token.text.isalpha():
        return False
    if context.has("measure", index):
        return not is_pricing_in(context, index)
    if context.has("not-head", index) or context.appraises(token) or token.lower.endswith("ing"):
        return False
    modifier, after = context.tokens[index - 1], context.at(index + 1)
    # The verb of a headline passes for a plural noun: "Sensex reclaims 26,000".
    if token.tag == "NNS" and after and (token.dep == "ROOT" or after.pos in ("NUM", "DET", "PROPN")):
        return False
    return token.pos == "NOUN" and modifier.dep in ("compound", "amod", "nmod")


def _modifier_start(context: TermContext, start: int) -> int | None:
    token = context.at(start - 1)
    if token is None:
        return None
    first = context.word_start(token.i)
    if listed := [match.start for match in context.phrases("classifier", token.i) if match.stop == start]:
        is_verb = token.pos in ("VERB", "PRON") and token.dep not in ("amod", "compound") and first == token.i
        first = min(first, *listed)
        before = context.at(first - 1)
        ends_name = token.text.istitle() and before is not None and before.pos == "PROPN"  # "Air India bonds"
        return None if is_verb or ends_name else first
    if first < token.i:
        return first if _is_kind(context, first, start) else None
    return first if _is_modifier(context, token) else None


def _is_kind(context: TermContext, start: int, stop: int) -> bool:
    """Whether a hyphenated word classifies ("10-year", "interest-bearing") and does not date or evaluate."""
    words = context.tokens[start:stop:2]
    if _TENOR.fullmatch("-".join(word.lower for word in words)):
        return not context.has("not-head", stop)
    if words[-1].lower in _KIND_SUFFIXES or words[0].lower in ("non", "pre", "cross", "inter"):
        return True
    return all(
        word.pos in ("NOUN", "PROPN", "ADJ")
        and word.text.isalpha()
        and not (context.has("not-modifier", word.i) or (word is words[0] and context.appraises(word)))
        for word in words
    )


def _is_modifier(context: TermContext, token: Token) -> bool:
    if not token.text.isalpha() or context.has("not-modifier", token.i) or context.appraises(token):
        return False
    if token.tag == "JJ":
        is_nationality = token.text.istitle() and token.lower.endswith(_NATIONALITY_ENDINGS)
        return is_nationality or token.lower.endswith(_RELATIONAL_ENDINGS)
    if token.text[0].isupper() and not (context.is_headline or context.starts_clause(token.i)):
        return False  # A company, which owns the thing as a possessive would: "Apple shares".
    return token.tag == "NN" and token.dep in ("compound", "nmod", "amod")


def _conjunct_start(context: TermContext, start: int, stop: int) -> int | None:
    """The start of a modifier that shares the term's head: "food and energy prices"."""
    if stop - start < 2 or start < 2 or context.word(start - 1) not in ("and", "or", "&"):
        return None
    if context.word(start - 2) == "-" and start > 2:
        return start - 3  # "short- and long-term rates"
    if context.word(start - 2).endswith("-"):
        return start - 2
    other, head = context.tokens[start - 2], context.tokens[stop - 1]
    if context.thesaurus.lookup(f"{other.lower} {head.lemma}") and other.tag != "NNS":
        return context.word_start(other.i)
    shares_head = other.dep in ("nmod", "amod", "compound") and start < other.head.i < stop and other.tag != "NNS"
    if not shares_head or (context.thesaurus.lookup(other.lower) and not context.has("measure", head.i)):
        return None
    return _modifier_start(context, start - 1)
