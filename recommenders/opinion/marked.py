"""The polarity of a target that an annotator marked, whatever its boundaries."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from recommenders.analysis.sentence import Sentence, Token
from recommenders.analysis.syntax import ATTRIBUTIVE, top_of
from recommenders.lexicons.store import Lexicons
from recommenders.opinion.attachment import subject_of
from recommenders.opinion.context import Context, context_of
from recommenders.opinion.modes import find_modes
from recommenders.opinion.polarity import Judgement, find_judgements
from recommenders.rules.negation import find_negations

# Factors on a vote. On training splits, halving or doubling most of them moves accuracy by less than a point.
_ABOUT_THE_TARGET = 2.5
_ABOUT_ITS_COMPANY = 1.8
_DONE_BY_THE_TARGET = 1.5
_INSIDE_THE_TARGET = 1.2
_NEGATIVE = 1.2  # Bad news is rarer in business writing, and so says more.
_ABOUT_ANOTHER_NAME = 0.7
_INDIRECT = 0.5  # For each of: implicit, attributive, beyond a contrast, in an aside, conceded.
_ABSORBED = 0.15
_DECAY_PER_WORD = 0.03

_POSITIVE_PRIOR = 0.25
_IDLE_NEGATION = 0.2  # A negation that reverses no signal still hints at bad news.

CONTRASTS = frozenset({";", "but", "while", "whereas", "although", "though", "despite", "however", "yet", "unlike"})
_CONCESSIONS = frozenset({"despite", "although", "though", "notwithstanding", "spite"})
_NOUN_PARTS = (*ATTRIBUTIVE, "poss", "conj", "appos", "pobj", "prep")


class Verdict(NamedTuple):
    sign: int
    score: float
    reason: str


def judge_marked(words: Sequence[Token], sentence: Sentence, lexicons: Lexicons) -> Verdict:
    """Every signal of the sentence votes, by how closely it bears on the words."""
    context = context_of(sentence, lexicons)
    aside = {word for mode in find_modes(sentence, lexicons) for word in mode.aside}
    target = top_of(words)
    votes = {
        each: _strength(each) * _bearing(each, words, target, aside, context)
        for each in find_judgements(sentence, lexicons)
    }
    total = _POSITIVE_PRIOR + sum(weight * each.sign for each, weight in votes.items())
    if find_negations(sentence, lexicons) and not any(each.negated for each in votes):
        total -= _IDLE_NEGATION
    neutral = [each for each in votes if not each.sign and each.topic in words and votes[each] > 2 * abs(total)]
    if neutral:
        return Verdict(0, 0.5, neutral[0].reason)
    sign = 1 if total >= 0 else -1
    agreeing = [each for each in votes if each.sign == sign]
    if not agreeing:
        return Verdict(sign, 0.5, "A guess: nothing speaks clearly for or against it")
    score = round(0.5 + 0.45 * math.tanh(abs(total) / 1.5), 2)
    return Verdict(sign, score, max(agreeing, key=votes.__getitem__).reason)


def _strength(judgement: Judgement) -> float:
    return (
        judgement.certainty
        * (_NEGATIVE if judgement.sign < 0 else 1)
        * (_INDIRECT if judgement.signal.kind == "implicit" else 1)
        * (_ABSORBED if judgement.absorbed else 1)
    )


def _bearing(judgement: Judgement, words: Sequence[Token], target: Token, aside: set[Token], context: Context) -> float:
    head, topic = judgement.signal.head, judgement.topic
    if topic and (topic in words or _belongs_to(target, topic)):
        return _ABOUT_THE_TARGET * (_INDIRECT if head.dep in ATTRIBUTIVE else 1)
    if head in words:
        return _INSIDE_THE_TARGET
    if topic and _is_bare_company(topic, context):
        return _ABOUT_ITS_COMPANY
    weight = 1.0
    if subject_of(head) in words:
        weight = _DONE_BY_THE_TARGET
    elif topic and topic.pos == "PROPN":
        weight = _ABOUT_ANOTHER_NAME
    between = context.tokens[words[-1].i + 1 : head.i] or context.tokens[head.i + 1 : words[0].i]
    detours = sum(word.lower in CONTRASTS for word in between)
    detours += (head in aside) != (target in aside)
    detours += _is_conceded(head) and not _is_conceded(target)
    return weight * _INDIRECT**detours / (1 + _DECAY_PER_WORD * len(between))


def _belongs_to(word: Token, topic: Token) -> bool:
    """As "Acme" does in "Acme's profit" and "shares of Acme"."""
    while word is not topic and word.dep in _NOUN_PARTS:
        word = word.head
    return word is topic


def _is_bare_company(topic: Token, context: Context) -> bool:
    """In "Acme wins order; stock up", the stock is Acme's."""
    return context.has("stands-for-company", topic) and not topic.dependents("poss", "prep", "amod")


def _is_conceded(word: Token) -> bool:
    return any(
        above.lower in _CONCESSIONS or any(mark.lower in _CONCESSIONS for mark in above.dependents("mark"))
        for above in (word, *word.ancestors())
    )
