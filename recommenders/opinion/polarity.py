"""Compose a signal with what it is about: direction, attitude, negation and graduation."""

from dataclasses import dataclass
from typing import NamedTuple

from recommenders.analysis.sentence import Sentence, Token, per_sentence, quote
from recommenders.analysis.syntax import NOUNS, word_at
from recommenders.lexicons.store import Lexicons
from recommenders.opinion.attachment import neighbour_of, topic_of
from recommenders.opinion.context import Context, context_of
from recommenders.opinion.signals import Signal, find_signals, is_listed
from recommenders.rules.denial import negators

POLARITIES = {1: "positive", -1: "negative", 0: "non-committal"}
_MORE_IS = {"good": 1, "bad": -1}
# "Downward pressure on prices" is less of the prices, not less of the pressure.
_LEANINGS = ("upward", "downward", "upside", "downside")
_DEEPEST = 4  # "A slowdown in the growth of costs" is three deep.


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Judgement:
    signal: Signal
    topic: Token | None
    sign: int  # A key of POLARITIES.
    certainty: float  # Of the sign, from 0 to 1.
    reason: str
    negated: bool
    absorbed: bool  # Whether another signal is about this one, as "narrowed" is about "losses".


class _Worth(NamedTuple):
    sign: int  # Whether more of a thing is good or bad.
    known: bool
    name: str = ""


@per_sentence
def find_judgements(sentence: Sentence, lexicons: Lexicons) -> list[Judgement]:
    """One for each signal, in text order."""
    return _Composer(context_of(sentence, lexicons)).judgements()


class _Composer:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._signals = find_signals(context)
        self._topics = {signal: self._topic(signal) for signal in self._signals}
        self._nouns = {
            signal.head: signal
            for signal in self._signals
            if signal.kind != "comparison" and (signal.head.pos in NOUNS or signal.head in context.terms)
        }

    def judgements(self) -> list[Judgement]:
        spoken_of = {
            word
            for signal, topic in self._topics.items()
            if topic and (signal.direction or signal.valence) and signal.kind != "implicit"
            for word in (topic, self._whole(topic))
            if word is not signal.head
        }
        return [self._judge(signal, absorbed=signal.head in spoken_of) for signal in self._signals]

    def _topic(self, signal: Signal) -> Token | None:
        topic = topic_of(signal, self._context)
        if signal.kind == "change" and not (topic and (self._context.is_thing(topic) or topic.pos == "PRON")):
            return neighbour_of(signal, self._context) or topic
        return topic

    def _whole(self, word: Token) -> Token:
        """In "the pace of hiring", the hiring."""
        if self._context.has("part", word):
            for preposition in word.dependents("prep"):
                if preposition.lower == "of" and (objects := preposition.dependents("pobj")):
                    return objects[0]
        return word

    def _judge(self, signal: Signal, *, absorbed: bool) -> Judgement:
        context, head = self._context, signal.head
        sign, certainty, reason = self._plain(signal, _DEEPEST)
        before = word_at(context.tokens, signal.tokens[0].i - 1)
        if before in ("too", "overly", "excessively") and head.pos == "ADJ":
            sign, certainty, reason = -1, 0.9, f"“{before} {signal.text}” is bad"
        elif before == "less" and head.pos in ("ADJ", "ADV") and sign:
            sign, reason = -sign, f"{reason}, reversed by “less”"
        cues = [cue for cue in negators(head, context.sentence, context.lexicons) if cue.head not in signal.tokens]
        deniers = [cue.text for cue in cues]
        if head.dep == "dobj" and context.has("averts", head.head):
            deniers.append(head.head.text)
        negated = len(deniers) % 2 == 1
        if negated:
            if not sign or self._is_intensified(signal):
                sign, reason = 0, f"{reason}, but “{deniers[0]}” leaves it open"
            else:
                # That something bad did not happen is fainter praise than the reverse is blame.
                certainty *= 0.9 if sign > 0 else 0.7
                sign, reason = -sign, f"{reason}, reversed by “{deniers[0]}”"
        return Judgement(
            signal=signal,
            topic=self._topics[signal],
            sign=sign,
            certainty=certainty,
            reason=reason,
            negated=negated,
            absorbed=absorbed,
        )

    def _is_intensified(self, signal: Signal) -> bool:
        """What "did not fall sharply" denies is only the degree."""
        degrees = (self._context.appraisals.get(word) for word in signal.head.dependents("advmod"))
        return signal.kind == "change" and any(each and each.group == "graduation.strong" for each in degrees)

    def _plain(self, signal: Signal, depth: int) -> tuple[int, float, str]:
        """Sign, certainty and reason, before negation."""
        worth = self._worth(self._topics[signal], depth - 1, signal)
        if signal.valence and not (signal.direction and worth.sign < 0):
            return signal.valence, 0.9, f"“{signal.text}” is {'good' if signal.valence > 0 else 'bad'} in itself"
        if not signal.direction or (is_listed("lasting", signal, self._context) and not worth.known):
            return 0, 0.6, f"“{signal.text}” takes no side"
        moves = f"“{signal.text}” means {'more' if signal.direction > 0 else 'less'}"
        if signal.kind == "comparison":
            moves = f"The figure is {'higher' if signal.direction > 0 else 'lower'} than the one after “{signal.text}”"
        if not worth.sign:
            return 0, 0.6, f"{moves}, and more “{worth.name}” is neither good nor bad"
        if not worth.known:
            return signal.direction, 0.7, f"{moves}, and more is usually good"
        verdict = "good" if worth.sign > 0 else "bad"
        return signal.direction * worth.sign, 0.9, f"{moves}, and more “{worth.name}” is {verdict}"

    def _worth(self, topic: Token | None, depth: int, asking: Signal) -> _Worth:
        if topic is None or depth < 0:
            return _Worth(1, False)
        context = self._context
        if (whole := self._whole(topic)) is not topic and (inner := self._worth(whole, depth - 1, asking)).known:
            return inner
        term = context.terms.get(topic)
        name = quote([word for word in term.tokens if word not in asking.tokens]) if term else topic.text
        signal = self._nouns.get(topic)
        if signal and signal.phrase in ("pressure", "risk") and asking.phrase in _LEANINGS:
            return self._worth(self._topics[signal], depth - 1, asking)
        if signal and signal is not asking and signal.kind != "implicit":
            sign, certainty, _ = self._plain(signal, depth)
            if certainty > 0.8 or not (term and term.more_is in _MORE_IS):
                return _Worth(sign, bool(sign), name)
        if term and asking.head in term.tokens:  # The thesaurus judges "cost reduction" whole; here we need "cost".
            entries = context.lexicons["terms"].lookup(topic.lower) or context.lexicons["terms"].lookup(topic.lemma)
            more_is = entries[0].get("more_is") if entries else ""
        else:
            more_is = term.more_is if term else ""
        if more_is in _MORE_IS:
            return _Worth(_MORE_IS[more_is], True, name)
        if context.has("bad-thing", topic) or context.has("good-thing", topic):
            return _Worth(-1 if context.has("bad-thing", topic) else 1, True, name)
        is_bare_rate = topic.lemma == "rate" and not any(word.pos == "NOUN" for word in topic.dependents("compound"))
        if context.has("no-side", topic) or is_bare_rate:
            return _Worth(0, True, name)
        return _Worth(1, False, name)
