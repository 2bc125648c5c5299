"""Small questions about the parse that several rules ask."""

from collections.abc import Sequence

from recommenders.analysis.sentence import Token, head_of
from recommenders.lexicons.lexicon import Match

SUBJECTS = ("nsubj", "nsubjpass", "csubj")
VERBS = ("VERB", "AUX")


def word_at(tokens: Sequence[Token], index: int) -> str:
    return tokens[index].lower if 0 <= index < len(tokens) else ""


def fits_pos(match: Match, tokens: Sequence[Token]) -> bool:
    """Whether the first word has one of the parts of speech in the entry's `pos` column, if that is filled."""
    allowed = match.entry.get("pos").upper().split()
    return not allowed or tokens[match.start].pos in allowed


def with_conjuncts(token: Token) -> list[Token]:
    """The token and those coordinated after it."""
    found = [token]
    for member in found:
        found.extend(member.dependents("conj"))
    return found


def predicate_over(token: Token) -> Token:
    """The nearest verb at or above a token, or else the root."""
    chain = [token, *token.ancestors()]
    return next((word for word in chain if word.pos in VERBS and word.dep not in ("amod", "prep")), chain[-1])


def top_of(words: Sequence[Token]) -> Token:
    """The same as `head_of`, but quick on a long stretch, where few words hang on something outside it."""
    inside = {word for word in words if word.pos != "PUNCT"}
    return head_of([word for word in words if word.head is word or word.head not in inside])
