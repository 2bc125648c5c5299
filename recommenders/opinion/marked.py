"""The polarity of a target that an annotator marked, whatever its boundaries."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from recommenders.analysis.sentence import Sentence, Token, head_of
from recommenders.lexicons.store import Lexicons
from recommenders.opinion.attachment import subject_of
from recommenders.opinion.context import Context, context_of
from recommenders.opinion.modes import find_modes
from recommenders.opinion.polarity import Judgement, find_judgements
from recommenders.rules.negation import find_negations

W = dict(
    prior=0.15,
    topic=2.5,
    inside=1.2,
    subject=1.5,
    decay=0.04,
    barrier=0.5,
    absorbed=0.15,
    aside=0.5,
    implicit=0.5,
    neg=1.2,
    attr=0.7,
    concede=0.5,
    cue=0.2,
    neutral=0.5,
    change=1.0,
)
_BARRIERS = frozenset({";", "but", "while", "whereas", "although", "though", "despite", "however", "yet", "unlike"})
_CONCESSIONS = frozenset({"despite", "although", "though", "notwithstanding", "spite"})


class Verdict(NamedTuple):
    sign: int
    score: float
    reason: str


def judge_marked(words: Sequence[Token], sentence: Sentence, lexicons: Lexicons) -> Verdict:
    """Every signal of the sentence votes, by how closely it bears on the words."""
    context = context_of(sentence, lexicons)
    aside = {word for mode in find_modes(sentence, lexicons) for word in mode.aside}
    votes = {each: _weight(each, words, aside, context) for each in find_judgements(sentence, lexicons)}
    total = W["prior"] + sum(weight * each.sign * (W["neg"] if each.sign < 0 else 1) for each, weight in votes.items())
    cues = find_negations(sentence, lexicons)
    if cues and not any(each.negated for each in votes):
        total -= W["cue"]
    neutral = {each: weight for each, weight in votes.items() if not each.sign and each.topic in words}
    if neutral and W["neutral"] * max(neutral.values()) > abs(total):
        return Verdict(0, 0.5, max(neutral, key=neutral.__getitem__).reason)
    sign = 1 if total >= 0 else -1
    agreeing = [each for each in votes if each.sign == sign]
    if agreeing:
        reason = max(agreeing, key=votes.__getitem__).reason
    elif sign < 0:
        reason = f"A guess from “{cues[0].text}”: no other word takes a side"
    else:
        reason = "A guess: no word takes a side, and most targets are positive"
    return Verdict(sign, round(0.5 + 0.45 * math.tanh(abs(total)), 2), reason)


def _weight(judgement: Judgement, words: Sequence[Token], aside: set[Token], context: Context) -> float:
    signal = judgement.signal
    head = signal.head
    weight = judgement.certainty * (
        W["implicit"] if signal.kind == "implicit" else W["change"] if signal.kind == "change" else 1
    )
    if judgement.absorbed:
        weight *= W["absorbed"]
    if judgement.topic and _is_part_of(judgement.topic, words):
        return weight * W["topic"] * (W["attr"] if head.dep in ("amod", "compound") else 1)
    if head in words:
        return weight * W["inside"]
    if subject_of(head) in words:
        weight *= W["subject"]
    between = context.tokens[words[-1].i + 1 : head.i] or context.tokens[head.i + 1 : words[0].i]
    weight *= W["barrier"] ** sum(word.lower in _BARRIERS for word in between) / (1 + W["decay"] * len(between))
    if (head in aside) != (head_of(words) in aside):
        weight *= W["aside"]
    if _is_conceded(head) and not _is_conceded(head_of(words)):
        weight *= W["concede"]
    return weight


def _is_part_of(topic: Token, words: Sequence[Token]) -> bool:
    """Whether the words are the topic or belong to it, as "Acme" does to "Acme's profit" and "shares of Acme"."""
    word = head_of(words)
    while word is not topic and word.dep in ("compound", "poss", "nmod", "conj", "appos", "pobj", "prep", "amod"):
        word = word.head
    return word is topic or topic in words


def _is_conceded(word: Token) -> bool:
    return any(
        above.lower in _CONCESSIONS or any(mark.lower in _CONCESSIONS for mark in above.dependents("mark"))
        for above in (word, *word.ancestors())
    )
