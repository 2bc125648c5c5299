"""Polarity, modality and intensity: the cue word, if any, that moves each from its plain value."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from recommenders.analysis.sentence import Sentence, Token, per_sentence
from recommenders.events.mention import Mention
from recommenders.lexicons.lexicon import longest
from recommenders.lexicons.store import Lexicons
from recommenders.rules.negation_scope import negators
from recommenders.rules.speculation import speculation_over
from recommenders.rules.syntax import SUBJECTS, VERBS, fits_pos

_FEATURES = {"NEGATIVE": "polarity", "OTHER": "modality", "EASED": "intensity", "INTENSIFIED": "intensity"}
_MODIFIERS = ("aux", "mark", "advmod", "amod", "acl", "compound")
_COMPLEMENTS = ("dobj", "xcomp", "pcomp", "ccomp", "acl", "acomp", "attr", "oprd", "advmod", "prt")
_LINKING_WORDS = frozenset("of for to in on about over at into with from by".split())
# How many governing words a cue reaches through: "will agree to extend the cuts" is three from "will".
_STEPS = {"polarity": 1, "modality": 3, "intensity": 1}


@dataclass(frozen=True, slots=True)
class Qualifier:
    value: str
    cue: Mention
    score: float


@dataclass(frozen=True, slots=True)
class _CueWord:
    tokens: Sequence[Token]
    value: str
    reaches: Sequence[str]


def qualifier_of(trigger: Mention, feature: str, sentence: Sentence, lexicons: Lexicons) -> Qualifier | None:
    """None where the feature has its plain value."""
    word = trigger.head
    if feature == "polarity" and (cues := negators(word, sentence, lexicons)):
        # "Did not fail to rise" affirms.
        return _qualifier(feature, "NEGATIVE", cues[-1].tokens, 0.7, trigger) if len(cues) % 2 else None
    listed = _cue_words(sentence, lexicons)[feature]
    for cue, steps in _cues_over(word, listed, _STEPS[feature]):
        if not set(cue.tokens) & set(trigger.tokens):
            return _qualifier(feature, cue.value, cue.tokens, 0.85 - 0.1 * steps, trigger)
    guess = speculation_over(word, sentence, lexicons) if feature == "modality" else None
    if guess and guess.tokens[-1].i < word.i < guess.tokens[-1].i + 8:
        return _qualifier(feature, "OTHER", guess.tokens, 0.5, trigger)
    return None


def _qualifier(feature: str, value: str, words: Sequence[Token], score: float, trigger: Mention) -> Qualifier:
    reason = f"Makes the {feature} of “{trigger.text}” {value}"
    return Qualifier(value, Mention(words, f"{feature.upper()}_CUE", 0.8 * score, reason), score)


@per_sentence
def _cue_words(sentence: Sentence, lexicons: Lexicons) -> dict[str, dict[Token, _CueWord]]:
    tokens = sentence.tokens
    matches = [match for match in lexicons["event_cues"].matches(tokens) if fits_pos(match, tokens)]
    found: dict[str, dict[Token, _CueWord]] = {}
    for feature in _STEPS:
        found[feature] = {}
        for match in longest(match for match in matches if _FEATURES.get(match.entry.label, feature) == feature):
            words = tokens[match.start : match.stop]
            if match.entry.label != "none":
                cue = _CueWord(words, match.entry.label, match.entry.get("reaches").split() or ["complement"])
                found[feature].update(dict.fromkeys(words, cue))
    return found


def _cues_over(word: Token, cues: Mapping[Token, _CueWord], limit: int) -> Iterator[tuple[_CueWord, int]]:
    """The cues that bear on a word, nearest first, each with the number of steps to it."""

    def cue_at(token: Token, reach: str) -> list[_CueWord]:
        return [cues[token]] if token in cues and reach in cues[token].reaches else []

    if word.dep in ("amod", "compound") and word.head.pos not in VERBS:
        word = word.head
    for steps in range(limit + 1):
        for child in word.dependents(*_MODIFIERS):
            if steps < limit or child.dep in ("aux", "mark"):
                yield from ((cue, steps) for cue in cue_at(child, "modified"))
        if steps == 0 and word.dep in SUBJECTS:
            verb = word.head
            for predicate in (verb, *verb.dependents("xcomp", "acomp")):
                reach = "complement" if word.dep == "nsubjpass" and predicate is verb else "subject"
                if not predicate.dependents("dobj"):
                    yield from ((cue, 1) for cue in cue_at(predicate, reach))
        governor = _governor(word)
        if governor is None or steps == limit:
            return
        if word.dep != "conj":
            yield from ((cue, steps) for cue in cue_at(governor, "complement"))
            if word.dep == "ccomp" and word.dependents(*SUBJECTS):
                return
        word = governor


def _governor(word: Token) -> Token | None:
    """The word that this one completes, seen through a preposition."""
    if word.dep == "conj":
        return None if word.dependents(*SUBJECTS) or word.tag in ("VBD", "VBZ") else word.head
    if word.dep in ("pobj", "pcomp"):
        return word.head.head if word.head.lower in _LINKING_WORDS and word.head.head.i < word.i else None
    is_infinitive = any(child.tag == "TO" for child in word.children)
    if word.head.i < word.i and (word.dep in _COMPLEMENTS or is_infinitive):
        return word.head
    return None
