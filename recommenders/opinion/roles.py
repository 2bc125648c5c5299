"""Tell what an unlabelled span is: an expression, a mode, or else a target."""

from collections.abc import Sequence
from typing import NamedTuple

from recommenders.analysis.sentence import Sentence, Token, head_of
from recommenders.analysis.syntax import NOUNS
from recommenders.lexicons.store import Lexicons
from recommenders.opinion.context import context_of
from recommenders.opinion.modes import Mode, find_modes

EXPRESSION = "OEE"
_FILLERS = ("AUX", "PART", "ADP", "ADV", "DET", "PUNCT", "CCONJ")


class Role(NamedTuple):
    label: str
    score: float
    reason: str


def plain_role(words: Sequence[Token], sentence: Sentence, lexicons: Lexicons) -> Role | None:
    """None for anything that may be a target."""
    for mode in find_modes(sentence, lexicons):
        if mode.label and _is_mode(words, mode):
            return Role(mode.label, mode.score, mode.reason)
    context, head = context_of(sentence, lexicons), head_of(words)
    content = [word for word in words if word.pos not in _FILLERS or word in context.appraisals]
    if any(word in context.terms or word.pos == "PROPN" for word in words):
        return None
    if content and all(word in context.appraisals for word in content):
        return Role(EXPRESSION, 0.6 if head.pos in NOUNS else 0.85, "It holds nothing but appraisal words")
    if head.pos in ("VERB", "ADJ") and head in context.appraisals and not head.dependents("det"):
        return Role(EXPRESSION, 0.65, f"It is built on the appraisal word “{head.text}”")
    return None


def _is_mode(words: Sequence[Token], mode: Mode) -> bool:
    if mode.label in ("PREMISE", "CONDITIONAL"):
        has_verb = any(word.pos in ("VERB", "AUX") and word.dep != "amod" for word in words)
        is_most = set(words) <= set(mode.tokens) and len(words) >= len(mode.tokens) - 2 and has_verb
        return words[0] is mode.tokens[0] or is_most
    rest = [word for word in words if word not in mode.tokens]
    return len(rest) < len(words) and all(word.pos in (*_FILLERS, "PRON") for word in rest)
