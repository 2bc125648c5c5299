"""Connectives of cause and effect, and the two sides that each of them joins."""

from collections.abc import Sequence
from dataclasses import dataclass

from recommenders.analysis.sentence import Sentence, Token, per_sentence
from recommenders.analysis.syntax import SUBJECTS, VERBS, phrase_after, predicate_over, top_of, word_at
from recommenders.analysis.token_run import TokenRun
from recommenders.lexicons.lexicon import Match, longest
from recommenders.lexicons.part_of_speech import fits_pos
from recommenders.lexicons.store import Lexicons

_SCORES = {"cause-follows": 0.8, "effect-follows": 0.8, "consequence": 0.75, "reason": 0.7, "circumstance": 0.45}


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Causation(TokenRun):
    tokens: tuple[Token, ...]  # The connective.
    kind: str  # The lexicon's label.
    cause: Token | None  # The head of each side; None where it lies in another sentence.
    effect: Token | None
    cause_words: tuple[Token, ...]  # In text order, without the connective.
    effect_words: tuple[Token, ...]
    score: float


@per_sentence
def find_causations(sentence: Sentence, lexicons: Lexicons) -> list[Causation]:
    """The connectives of a sentence, in text order."""
    tokens = sentence.tokens
    matches = longest(match for match in lexicons["causation"].matches(tokens) if _fits(match, tokens))
    return [found for match in matches if match.entry.label != "none" and (found := _read(match, tokens))]


def _opens_clause(last: Token) -> bool:
    """Whether a subject and its verb follow, as after "since demand fell" and not after "since 2019"."""
    verb = last.head
    subjects = verb.dependents(*SUBJECTS, "expl")
    return last.dep == "mark" and verb.pos in VERBS and any(subject.i > last.i for subject in subjects)


def _fits(match: Match, tokens: Sequence[Token]) -> bool:
    first, last = tokens[match.start], tokens[match.stop - 1]
    if not fits_pos(match, tokens):
        return False
    if match.entry.get("takes") == "clause":
        return _opens_clause(last) and not (first.lower == "since" and _is_temporal(first, tokens))
    if match.entry.get("takes") == "noun" and first is last:
        return first.dep in ("prep", "advcl") and not first.dependents("aux", "auxpass", *SUBJECTS)
    if last.lower == "to" and first.lower == "due":  # Not "is due to report".
        return not (last.tag == "TO" and last.head.tag == "VB" and last.head.i == last.i + 1)
    if first.lower == "thanks":
        return word_at(tokens, match.stop) not in ("you", "everyone", "everybody", "all")
    return first.dep != "amod"


def _is_temporal(since: Token, tokens: Sequence[Token]) -> bool:
    """As in "has doubled since the war began" and "the highest since records began"."""
    verb = since.head
    main = verb.head
    is_perfect = any(aux.lemma == "have" for aux in predicate_over(main).dependents("aux"))
    after_superlative = any(word.tag in ("JJS", "RBS") or word.lower == "first" for word in main.subtree())
    begins = verb.lemma in ("begin", "start", "take", "join", "launch")
    follows_event = since.i > 0 and tokens[since.i - 1].tag == "VBN"  # "Data received since we met".
    return verb.tag in ("VBD", "VBN") and (is_perfect or after_superlative or begins or follows_event)


def _read(match: Match, tokens: Sequence[Token]) -> Causation | None:
    words, kind = tokens[match.start : match.stop], match.entry.label
    if kind == "effect-follows":
        cause, effect = _subject_side(words[0], tokens), phrase_after(words[-1], tokens)
    elif kind == "consequence":
        clause = predicate_over(words[0].head)
        if words[0].lower == "accordingly" and clause.i < words[0].i:  # "We acted accordingly."
            return None
        start = min([words[0].i, *(subject.subtree()[0].i for subject in clause.dependents(*SUBJECTS))])
        cause, effect = list(tokens[:start]), [word for word in tokens[start:] if word not in words]
    else:
        cause = phrase_after(words[-1], tokens)
        if not cause:
            return None
        effect = _main_side(words, cause, tokens)
    if not effect:
        return None
    return Causation(
        tokens=tuple(words),
        kind=kind,
        cause=_side_head(cause),
        effect=_side_head(effect),
        cause_words=tuple(cause),
        effect_words=tuple(effect),
        score=_SCORES[kind],
    )


def _subject_side(verb: Token, tokens: Sequence[Token]) -> list[Token]:
    """What leads to something: the subject, or for "which led to" and "leading to" all that comes before."""
    while not verb.dependents("nsubj", "csubj") and verb.dep in ("xcomp", "conj"):
        verb = verb.head
    subjects = verb.dependents(*SUBJECTS)
    if subjects and subjects[0].tag != "WDT":
        return subjects[0].subtree()
    return [token for token in tokens[: verb.i] if token not in subjects]


def _main_side(words: Sequence[Token], cause: Sequence[Token], tokens: Sequence[Token]) -> list[Token]:
    """The clause on which the connective and its phrase hang."""
    inside = {*words, *cause}
    top = top_of([*words, *cause])
    clause = predicate_over(top.head if top.dep != "ROOT" else top)
    side = [token for token in clause.subtree() if token not in inside]
    # The parser may take the connective or its phrase for the main clause.
    return side if side and clause not in inside else list(tokens[: words[0].i]) or side


def _side_head(words: Sequence[Token]) -> Token | None:
    content = [word for word in words if word.pos not in ("PUNCT", "ADP", "CCONJ", "SCONJ", "PART")]
    if not content:
        return None
    head = top_of(content)
    # In "the fall was due to", the copula says nothing.
    if head.lemma == "be" and not any(word in words for word in head.dependents("acomp", "attr", "advmod")):
        return next(iter(head.dependents(*SUBJECTS)), head)
    return head
