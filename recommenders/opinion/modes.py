"""The rhetorical modes: conditions, premises, results and guesses."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from recommenders.analysis.sentence import Sentence, Token, per_sentence, quote
from recommenders.analysis.syntax import SUBJECTS, VERBS, phrase_after
from recommenders.lexicons.lexicon import Match, longest
from recommenders.lexicons.store import Lexicons
from recommenders.opinion.context import Context, context_of
from recommenders.rules.causation import find_causations
from recommenders.rules.speculation import find_speculations

_CLAUSE_REACH = 8  # Tokens between a conjunction and its verb.


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Mode:
    label: str | None  # None for a circumstance, which gets no span but is not the central message either.
    tokens: tuple[Token, ...]
    aside: frozenset[Token] = frozenset()  # The words that it puts outside the central message.
    about: frozenset[Token] = frozenset()  # Where the targets of its arcs lie.
    score: float
    reason: str


@per_sentence
def find_modes(sentence: Sentence, lexicons: Lexicons) -> list[Mode]:
    """In text order, whether or not the sentence holds an opinion."""
    modes = [*_conditions(context_of(sentence, lexicons)), *_causes(sentence, lexicons)]
    modes += [
        Mode(label="GUESS", tokens=cue.tokens, about=cue.governed, score=cue.score, reason=f"“{cue.text}” speculates")
        for cue in find_speculations(sentence, lexicons)
    ]
    return sorted(modes, key=lambda mode: mode.tokens[0].i)


def _causes(sentence: Sentence, lexicons: Lexicons) -> Iterator[Mode]:
    for found in find_causations(sentence, lexicons):
        cause = frozenset(found.cause_words)
        if found.kind == "reason":
            words = (*found.tokens, *found.cause_words)
            reason = f"“{found.text}” opens the argument for the statement"
            yield Mode(label="PREMISE", tokens=words, aside=frozenset(words), score=found.score - 0.1, reason=reason)
        elif found.kind == "circumstance":
            yield Mode(label=None, tokens=found.tokens, aside=cause, score=found.score, reason="")
        else:
            yield Mode(
                label="RESULT",
                tokens=found.tokens,
                aside=cause,
                about=frozenset(found.effect_words),
                score=found.score,
                reason=f"“{found.text}” says that one thing produces another",
            )


def _conditions(context: Context) -> Iterator[Mode]:
    tokens = context.tokens
    found = [
        (tokens[match.start : match.stop], phrase_after(tokens[match.stop - 1], tokens))
        for match in longest(context.lexicons["condition"].matches(tokens))
        if match.entry.label != "none" and _states_condition(match, context)
    ]
    for opener, clause in (*found, *_inverted(tokens)):
        if clause:
            words = (*opener, *clause)
            reason = f"“{quote(opener)}” opens a condition"
            score = round(max(0.5, 0.85 - 0.01 * len(words)), 2)
            yield Mode(label="CONDITIONAL", tokens=words, aside=frozenset(words), score=score, reason=reason)


def _states_condition(match: Match, context: Context) -> bool:
    tokens = context.tokens
    first = tokens[match.start]
    if match.entry.get("takes") == "clause":
        following = tokens[match.stop : match.stop + _CLAUSE_REACH]
        has_clause = any(word.dep in SUBJECTS and word.head.i > word.i for word in following)
        return has_clause and not first.dependents(*SUBJECTS, "aux", "auxpass", "dobj") and first.dep != "acl"
    if first.lower != "if":
        return True
    before = [word for word in tokens[max(0, first.i - 3) : first.i] if word.pos not in ("PRON", "DET", "ADV")]
    asked = bool(before) and context.has("asks", before[-1])
    asked_someone = first.head.head.lemma in ("ask", "wonder") and first.head.head.i < first.i
    # "A modest, if uneven, recovery" concedes.
    concedes = first.head.pos not in VERBS and first.head.dep in ("amod", "conj", "appos")
    return not (asked or asked_someone or concedes)


def _inverted(tokens: Sequence[Token]) -> Iterator[tuple[list[Token], list[Token]]]:
    """As in "should demand fall, …" and "…, had we known"."""
    if not tokens or tokens[-1].text == "?":
        return
    for word in tokens:
        if word.lower not in ("should", "had", "were"):
            continue
        subjects = word.head.dependents(*SUBJECTS)
        if word.i == 0:  # The parser often takes the subject for a verb here, so the comma ends the clause.
            comma = next((token.i for token in tokens if token.text == ","), 0)
            yield [word], list(tokens[1:comma])
        elif word.dep in ("aux", "auxpass") and word.head.dep == "advcl" and subjects and subjects[0].i > word.i:
            yield [word], phrase_after(word, tokens)
