"""The words of a sentence that speak for or against something."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from recommenders.analysis.sentence import Token, head_of, quote
from recommenders.analysis.syntax import word_at
from recommenders.analysis.token_run import TokenRun
from recommenders.lexicons.lexicon import Match, longest
from recommenders.lexicons.part_of_speech import fits_pos
from recommenders.opinion.context import Context
from recommenders.rules.appraisal import Appraisal, find_appraisals
from recommenders.rules.negation import find_negations

_DIRECTIONS = {"variation.up": 1, "variation.down": -1}
_SIGNS = {"positive": 1, "negative": -1}
_NEUTRAL_GROUPS = ("variation.stable", "attitude.non-surprise")
_SIDES = {"above": 1, "ahead": 1, "beyond": 1, "below": -1, "behind": -1, "short": -1, "shy": -1, "under": -1}
# Tight credit is bad, whereas tight policy and a tight labour market take no side.
_TIGHTNESS = {"tight": -1, "tighter": -1, "tighten": -1, "tightening": -1, "loosen": 1, "looser": 1}
_TIGHTENED = frozenset({"condition", "credit", "standard", "liquidity"})
_FIGURE = re.compile(r"\d[\d,]*(?:\.\d+)?")
_YEAR = re.compile(r"(19|20)\d\d")
_SCALES = {"thousand": 1e3, "million": 1e6, "mn": 1e6, "m": 1e6, "billion": 1e9, "bn": 1e9, "trillion": 1e12}
_FIGURE_REACH = 8  # Tokens between a word of comparison and either figure.


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Signal(TokenRun):
    tokens: tuple[Token, ...]
    head: Token
    kind: Literal["change", "attitude", "comparison", "implicit"]
    direction: int = 0  # More (1) or less (-1) of something, which is as good as the thing.
    valence: int = 0  # Good (1) or bad (-1) in itself. With a direction, it holds unless the thing is bad.
    phrase: str = ""  # The lexicon's entry.
    score: float


def find_signals(context: Context) -> list[Signal]:
    """In text order. Implicit ones take only the words that no appraisal holds."""
    cues = {token for cue in find_negations(context.sentence, context.lexicons) for token in cue.tokens}
    appraisals = find_appraisals(context.sentence, context.lexicons)
    signals = [
        signal
        for appraisal in appraisals
        if not _only_negates(appraisal, cues, context) and (signal := _from_appraisal(appraisal, context))
    ]
    signals += _excesses(context)
    signals += _against_benchmarks(context)
    signals += _comparisons(context, signals)
    signals += _implicit(context, signals, cues)
    return sorted(signals, key=lambda signal: signal.head.i)


def is_listed(label: str, signal: Signal, context: Context) -> bool:
    return _is_listed(label, signal.phrase, context)


def _is_listed(label: str, phrase: str, context: Context) -> bool:
    return any(entry.label == label for entry in context.lexicons["opinion_context"].lookup(phrase))


def _only_negates(appraisal: Appraisal, cues: set[Token], context: Context) -> bool:
    """In "failed to curb inflation" the failing is counted once, as the negation of "curb"."""
    if appraisal.head not in cues:
        return False
    # Nothing falls in "declined to comment".
    return appraisal.group in _DIRECTIONS or any(
        word in context.appraisals for word in appraisal.head.subtree() if word.i > appraisal.tokens[-1].i
    )


def _from_appraisal(appraisal: Appraisal, context: Context) -> Signal | None:
    phrase, group = appraisal.entry.phrase, appraisal.group
    direction, valence = _DIRECTIONS.get(group, 0), _SIGNS.get(appraisal.valence or "", 0)
    if _is_listed("absolute", phrase, context):
        direction = 0
    elif _is_listed("more", phrase, context) or _is_listed("lasting", phrase, context):
        direction = 1
    elif _is_listed("less", phrase, context):
        direction = -1
    if phrase in _TIGHTNESS and any(word.lemma in _TIGHTENED for word in context.tokens):
        valence = _TIGHTNESS[phrase]
    if not (direction or valence or group in _NEUTRAL_GROUPS or phrase == "mixed"):
        return None
    return Signal(
        tokens=appraisal.tokens,
        head=appraisal.head,
        kind="change" if group.startswith("variation") else "attitude",
        direction=direction,
        valence=valence,
        phrase=phrase,
        score=appraisal.score,
    )


def _excesses(context: Context) -> Iterator[Signal]:
    """Whatever is "too" anything is bad."""
    for too, word in zip(context.tokens, context.tokens[1:], strict=False):
        is_quality = word.pos == "ADJ" and word.lower not in ("much", "many", "early", "soon")
        if too.lower == "too" and is_quality and word not in context.appraisals:
            yield Signal(tokens=(too, word), head=word, kind="attitude", valence=-1, score=0.6)


def _against_benchmarks(context: Context) -> Iterator[Signal]:
    """As in "above our own expectations", whose middle words no lexicon can list."""
    for side in context.tokens:
        if side.lower in _SIDES and side not in context.appraisals:
            for word in context.tokens[side.i + 1 : side.i + _FIGURE_REACH]:
                if context.has("benchmark", word):
                    words = tuple(context.tokens[side.i : word.i + 1])
                    yield Signal(tokens=words, head=side, kind="attitude", direction=_SIDES[side.lower], score=0.8)
                if context.has("benchmark", word) or word.pos in ("VERB", "PUNCT", "NUM", "CCONJ"):
                    break


def _comparisons(context: Context, signals: Sequence[Signal]) -> Iterator[Signal]:
    """As in "profit was 5 million, compared with 9 million", where no word gives the direction."""
    tokens = context.tokens
    for match in longest(context.matches["compares"]):
        if any(signal.direction and signal.head.i < match.start for signal in signals):
            return
        before = [word for word in tokens[: match.start] if _figure(word, tokens) is not None]
        after = [word for word in tokens[match.stop : match.stop + _FIGURE_REACH] if _figure(word, tokens) is not None]
        if not before or not after or (match.entry.phrase == "from" and not _is_new_level(before[-1], tokens)):
            continue
        # "5 million, or 10 cents a share, against 9 million" compares like with like.
        new = next((word for word in reversed(before) if _unit(word, tokens) == _unit(after[0], tokens)), None)
        if new is None or match.start - new.i > 2 * _FIGURE_REACH:
            continue
        difference = (_figure(new, tokens) or 0) - (_figure(after[0], tokens) or 0)
        if difference:
            words = tuple(tokens[match.start : match.stop])
            yield Signal(tokens=words, head=new, kind="comparison", direction=1 if difference > 0 else -1, score=0.65)


def _is_new_level(figure: Token, tokens: Sequence[Token]) -> bool:
    return any(word.lower == "to" for word in tokens[max(0, figure.i - 3) : figure.i])


def _figure(token: Token, tokens: Sequence[Token]) -> float | None:
    if not _FIGURE.fullmatch(token.text) or _YEAR.fullmatch(token.text):
        return None
    if token.i and tokens[token.i - 1].text.istitle() and tokens[token.i - 1].pos == "PROPN" and len(token.text) < 3:
        return None  # A day of the month.
    return float(token.text.replace(",", "")) * _SCALES.get(word_at(tokens, token.i + 1), 1)


def _unit(figure: Token, tokens: Sequence[Token]) -> str:
    following = word_at(tokens, figure.i + 1)
    return "%" if following in ("%", "percent", "per") else "large" if following in _SCALES else ""


def _implicit(context: Context, signals: Sequence[Signal], cues: set[Token]) -> Iterator[Signal]:
    tokens = context.tokens
    taken = cues | {token for signal in signals for token in signal.tokens}
    for match in longest(match for match in context.lexicons["implicit"].matches(tokens) if _fits(match, tokens)):
        words = tuple(tokens[match.start : match.stop])
        if match.entry.label in _SIGNS and not taken.issuperset(words):
            valence = _SIGNS[match.entry.label]
            yield Signal(
                tokens=words,
                head=head_of(words),
                kind="implicit",
                valence=valence,
                phrase=match.entry.phrase,
                score=0.5,
            )


def _fits(match: Match, tokens: Sequence[Token]) -> bool:
    is_exact = quote(tokens[match.start : match.stop]).lower() == match.entry.phrase
    return fits_pos(match, tokens) and (is_exact or match.entry.get("form") != "exact")
