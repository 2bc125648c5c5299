"""Where a negation cue stands in the parse, from which both its scope and what it denies are read."""

from collections.abc import Sequence

from recommenders.analysis.sentence import Token
from recommenders.analysis.syntax import SUBJECTS, VERBS
from recommenders.rules.negation import NOT, Cue

ALL_SUBJECTS = (*SUBJECTS, "csubjpass", "expl")
_CLAUSES = ("ROOT", "ccomp", "advcl", "relcl", "acl", "parataxis", "csubj", "pcomp")
_PREPOSITIONS = frozenset({"without", "w/o", "sans", "than", "of", "but"})
_PRONOUNS = frozenset({"none", "nothing", "nobody", "noone", "zilch", "nada", "naught", "nought", "nil", "zero"})


def is_preposition(cue: Cue) -> bool:
    word = cue.tokens[-1]
    return word.lower in _PREPOSITIONS or (word.lower == "absent" and word.dep not in ("acomp", "attr", "conj"))


def is_noun(cue: Cue) -> bool:
    word = cue.head
    return len(cue.tokens) == 1 and word.pos == "NOUN" and word.lower not in _PRONOUNS | NOT


def top_after(word: Token, tokens: Sequence[Token]) -> Token:
    """The top of the phrase that follows."""
    if word is tokens[-1] or any(child.i > word.i and child.dep != "punct" for child in word.children):
        return word
    top = tokens[word.i + 1]
    while top.head.i > top.i:
        top = top.head
    return top


def negated_predicate(cue: Cue, tokens: Sequence[Token]) -> Token:
    """The word that heads the negated proposition."""
    word = cue.head
    if word.lower == "nor" and not _pairs_with_neither(word, tokens):
        return top_after(word, tokens)
    if word.pos == "VERB":
        return word
    if word.lower in NOT and word.i and tokens[word.i - 1].pos == "AUX":
        word = tokens[word.i - 1]
    while word.head is not word and not _heads_clause(word):
        paired = word.dep == "conj" and cue.head.lower == "nor"
        if (word.dep in ("conj", "appos") and not paired) or (word.dep == "prep" and _follows_comma(word, tokens)):
            break
        word = word.head
    return word


def _pairs_with_neither(nor: Token, tokens: Sequence[Token]) -> bool:
    return any(token.lower == "neither" for token in tokens[: nor.i])


def _heads_clause(word: Token) -> bool:
    if word.dep in ("aux", "auxpass", "amod"):
        return False
    return word.pos in VERBS or word.dep in _CLAUSES or bool(word.dependents(*ALL_SUBJECTS))


def _follows_comma(word: Token, tokens: Sequence[Token]) -> bool:
    start = word.subtree()[0].i
    return start > 0 and tokens[start - 1].text == ","
