"""Polarity, modality and intensity: the cue word, if any, that moves each from its plain value."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from recommenders.analysis.sentence import Sentence, Token, per_sentence
from recommenders.analysis.syntax import SUBJECTS, VERBS
from recommenders.events.mention import Mention
from recommenders.lexicons.lexicon import longest
from recommenders.lexicons.part_of_speech import fits_pos
from recommenders.lexicons.store import Lexicons
from recommenders.rules.causation import find_causations
from recommenders.rules.denial import negators
from recommenders.rules.negation import Cue
from recommenders.rules.speculation import speculation_over

_FEATURES = {"NEGATIVE": "polarity", "OTHER": "modality", "EASED": "intensity", "INTENSIFIED": "intensity"}
_MODIFIERS = ("aux", "mark", "advmod", "amod", "acl", "compound")
_COMPLEMENTS = ("dobj", "xcomp", "pcomp", "ccomp", "acl", "acomp", "attr", "oprd", "advmod", "prt")
_LINKING_WORDS = frozenset({"of", "for", "to", "in", "into"})
_LOOSE_WORDS = frozenset({"on", "about", "over", "at", "from"})  # These link only to a cue itself.
_SCORES = {"NEGATIVE": 0.6, "OTHER": 0.85, "EASED": 0.9, "INTENSIFIED": 0.5}
# How many governing words a cue reaches through: "will agree to extend the cuts" is two from "will".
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
    if feature == "polarity" and (cues := _negators(trigger, sentence, lexicons)):
        # "Did not fail to rise" affirms.
        return _qualifier(feature, "NEGATIVE", cues[-1].tokens, 0.9, trigger) if len(cues) % 2 else None
    listed = _cue_words(sentence, lexicons)[feature]
    for cue, steps in _cues_over(word, listed, feature):
        if not set(cue.tokens) & set(trigger.tokens):
            return _qualifier(feature, cue.value, cue.tokens, _SCORES[cue.value] - 0.1 * steps, trigger)
    guess = speculation_over(word, sentence, lexicons) if feature == "modality" else None
    if guess and guess.tokens[-1].i < word.i < guess.tokens[-1].i + 8:
        # In "may climb because of a shortage", the shortage is a fact.
        causes = (link.cause_words for link in find_causations(sentence, lexicons) if link.begin > guess.begin)
        if not any(word in cause for cause in causes):
            return _qualifier(feature, "OTHER", guess.tokens, 0.5, trigger)
    return None


def _negators(trigger: Mention, sentence: Sentence, lexicons: Lexicons) -> list[Cue]:
    """Without the trigger's own words: "no change" is a flat movement that did happen."""
    word = trigger.head
    denied = word.head if word.dep in ("advmod", "prt") else word
    return [cue for cue in negators(denied, sentence, lexicons) if cue.tokens[0] not in trigger.tokens]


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


def _cues_over(word: Token, cues: Mapping[Token, _CueWord], feature: str) -> Iterator[tuple[_CueWord, int]]:
    """The cues that bear on a word, nearest first, each with the number of steps to it."""

    def cue_at(token: Token, reach: str, steps: int) -> list[tuple[_CueWord, int]]:
        return [(cues[token], steps)] if token in cues and reach in cues[token].reaches else []

    limit = _STEPS[feature]
    if word.dep == "compound" and word.head.pos not in VERBS:
        yield from cue_at(word.head, "complement", 1)  # "Recovery hopes".
    if word.dep in ("amod", "compound") and word.head.pos not in VERBS:
        if feature == "intensity" and word.dep == "amod":
            return
        word, limit = word.head, min(limit, 2)
    steps = 0
    while True:
        for child in word.dependents(*_MODIFIERS):
            if steps < limit or child.dep in ("aux", "mark"):
                yield from cue_at(child, "modified", steps)
        if steps == 0 and word.dep in SUBJECTS:
            for predicate, reach in _predicates(word):
                yield from cue_at(predicate, reach, 1)
        # Only an event that is named as a thing can be eased or deepened: "pared losses", not "pared to rise".
        governor = _governor(word, cues)
        if governor is None or steps == limit or (feature == "intensity" and word.pos in (*VERBS, "ADV", "ADP")):
            return
        if word.dep != "conj" and not _is_portion(governor):
            if feature != "intensity" or _is_direct(word, cues):
                yield from cue_at(governor, "complement", steps)
            if word.dep == "ccomp" and word.dependents(*SUBJECTS):
                return
            steps += 1
        word = governor


def _predicates(subject: Token) -> Iterator[tuple[Token, str]]:
    """The words that say something of the subject itself, as in "fears eased" and "the cuts will be extended"."""
    verb = subject.head
    if verb.dependents("dobj"):
        return
    yield verb, "complement" if subject.dep == "nsubjpass" else "subject"
    for word in verb.dependents("xcomp", "acomp", "prep"):
        if not word.dependents("dobj"):
            yield word, "subject"
    yield from ((word, "modified") for word in verb.dependents("aux", "mark"))


def _is_portion(word: Token) -> bool:
    return word.lower in ("some", "all", "most", "half", "part", "much")


def _is_direct(word: Token, cues: Mapping[Token, _CueWord]) -> bool:
    """As in "eased the cuts" and "an easing of cuts", unlike "eased on the cuts"."""
    follows_noun = word.head.head.pos == "NOUN" and word.head.lower != "to"  # "A climb to a high" is two events.
    return word.dep == "dobj" or word.head in cues or word.head.lower == "of" or follows_noun


def _governor(word: Token, cues: Mapping[Token, _CueWord]) -> Token | None:
    """The word that this one completes, seen through a preposition."""
    if word.dep == "conj":
        return None if word.dependents(*SUBJECTS) or word.tag in ("VBD", "VBZ") else word.head
    if word.dep in ("pobj", "pcomp"):
        link, governor = word.head, word.head.head
        is_bound = link.lower in _LINKING_WORDS or (link.lower in _LOOSE_WORDS and governor in cues)
        # The "of" in "because of" is no "prep".
        return governor if is_bound and link.dep == "prep" and governor.pos != "SCONJ" and governor.i < word.i else None
    is_infinitive = any(child.tag == "TO" for child in word.children)
    if word.head.i < word.i and (word.dep in _COMPLEMENTS or is_infinitive):
        return word.head
    return None
