"""Words of explicit speculation, and what each of them is about."""

from collections.abc import Sequence
from dataclasses import dataclass

from recommenders.analysis.sentence import Sentence, Token, head_of, per_sentence
from recommenders.analysis.syntax import SUBJECTS, VERBS, word_at
from recommenders.analysis.token_run import TokenRun
from recommenders.lexicons.lexicon import Match, longest
from recommenders.lexicons.part_of_speech import fits_pos
from recommenders.lexicons.store import Lexicons

# What these hang on a word holds whether or not the guess comes true.
_OUTSIDE = ("advcl", "relcl", "parataxis", "appos")
_NEEDS_INFINITIVE = frozenset({"set", "bound", "apt", "look", "threaten", "slated", "poised"})
_INSIDE_CUE = frozenset({"not", "n't", "also", "still", "now", "widely", "very", "more", "most", "highly", "generally"})


@dataclass(frozen=True, slots=True, eq=False)
class Speculation(TokenRun):
    tokens: tuple[Token, ...]  # The whole cue: "are expected to".
    governed: frozenset[Token]  # The words of what is guessed, with their subject.
    score: float


@per_sentence
def find_speculations(sentence: Sentence, lexicons: Lexicons) -> list[Speculation]:
    """The cues of a sentence, in text order; neighbours such as "could possibly" are one cue."""
    tokens = sentence.tokens
    matches = [match for match in lexicons["speculation"].matches(tokens) if fits_pos(match, tokens)]
    readings = {match: _read(match, tokens) for match in matches if match.entry.label != "none"}
    found: list[Speculation] = []
    for match in longest(match for match in matches if readings.get(match, True)):
        if cue := readings.get(match):
            if found and found[-1].tokens[-1].i + 1 >= cue.tokens[0].i:
                last = found.pop()
                words = tuple(tokens[min(last.tokens[0].i, cue.tokens[0].i) : cue.tokens[-1].i + 1])
                cue = Speculation(words, last.governed | cue.governed, max(last.score, cue.score))
            found.append(cue)
    return found


def speculation_over(token: Token, sentence: Sentence, lexicons: Lexicons) -> Speculation | None:
    """The nearest cue that makes a guess of what this word says."""
    cues = [cue for cue in find_speculations(sentence, lexicons) if token in cue.governed]
    return min(cues, key=lambda cue: len(cue.governed), default=None)


def _read(match: Match, tokens: Sequence[Token]) -> Speculation | None:
    words, kind = tokens[match.start : match.stop], match.entry.label
    head = head_of(words)
    if kind == "modal":
        # A modal that opens its sentence asks, wishes or sets a condition.
        opens = not word_at(tokens, head.i - 1)[-1:].isalnum() and any(
            subject.i > head.i for subject in head.head.dependents(*SUBJECTS)
        )
        if head.dep != "aux" or opens or (head.lower == "should" and not _is_prediction(head)):
            return None
        return Speculation(tuple(words), _proposition(head.head), 0.55 if head.lower == "should" else 0.75)
    if kind == "adverb":
        if head.pos == "ADJ" and head.dep != "advmod":
            return None
        return Speculation(tuple(words), _proposition(head.head), 0.7)
    complements = _complements(head, words[-1], kind, tokens)
    if not complements:
        return None
    start, stop = match.start, match.stop
    if word_at(tokens, stop) == "to" and tokens[stop].tag == "TO":
        stop += 1
        start = _with_copula(start, tokens)
    governed = frozenset(word for complement in complements for word in _proposition(complement))
    if head.pos != "NOUN" and (stop > match.stop or head.dependents("auxpass")):
        clause = head if head.pos in VERBS and head.dep != "acomp" else head.head
        governed |= {word for subject in clause.dependents(*SUBJECTS) for word in subject.subtree()}
    score = 0.85 if stop > match.stop else 0.75 if kind == "forecast" and head.pos == "VERB" else 0.55
    return Speculation(tuple(tokens[start:stop]), governed, score)


def _is_prediction(should: Token) -> bool:
    """As in "margins should improve", unlike the duty in "we should act" and "rates should be raised"."""
    verb = should.head
    subjects = verb.dependents("nsubj")
    return any(subject.i < should.i and subject.lower not in ("i", "we", "you", "they") for subject in subjects)


def _complements(head: Token, last: Token, kind: str, tokens: Sequence[Token]) -> list[Token]:
    if head.dep in ("amod", "compound"):
        return []
    if word_at(tokens, last.i + 1) == "to" and tokens[last.i + 1].tag == "TO":
        return [tokens[last.i + 1].head]
    if head.lemma in _NEEDS_INFINITIVE:
        return []
    clauses = head.dependents("ccomp", "xcomp", "acl")
    if head.lemma == "see":  # "Gold seen rising" is a forecast; "we saw gold rising" is none.
        is_headline_passive = head.lower == "seen" and not head.dependents("aux")
        return [word for word in head.children if word.i > head.i] if is_headline_passive else []
    if head.dep == "acomp":
        clauses += [clause for clause in head.head.dependents("ccomp") if clause.i > head.i]
    if kind == "forecast":
        clauses += head.dependents("dobj", "nsubjpass")
        if head.pos == "NOUN":
            clauses += [word for word in head.dependents("prep") if word.lower == "of"]
    return clauses


def _with_copula(start: int, tokens: Sequence[Token]) -> int:
    before = start - 1
    while word_at(tokens, before) in _INSIDE_CUE:
        before -= 1
    return before if before >= 0 and tokens[before].lemma == "be" else start


def _proposition(head: Token) -> frozenset[Token]:
    found = [head]
    for word in found:
        found.extend(child for child in word.children if _belongs(child))
    return frozenset(found)


def _belongs(word: Token) -> bool:
    if word.dep == "conj" and word.pos in VERBS:
        return not word.dependents(*SUBJECTS) and word.tag not in ("VBD", "VBZ")
    return word.dep not in _OUTSIDE and not (word.dep == "ccomp" and word.i < word.head.i)
