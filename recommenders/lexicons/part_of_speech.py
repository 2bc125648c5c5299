"""The `pos` column, which keeps an entry to some parts of speech."""

from collections.abc import Sequence

from recommenders.analysis.sentence import Token
from recommenders.lexicons.lexicon import Match


def fits_pos(match: Match, tokens: Sequence[Token]) -> bool:
    """Whether the first word has one of the parts of speech in the entry's `pos` column, if that is filled."""
    allowed = match.entry.get("pos").upper().split()
    return not allowed or tokens[match.start].pos in allowed
