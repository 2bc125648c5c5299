"""Whether a number or a percentage starts at a token."""

from collections.abc import Sequence

from recommenders.analysis.sentence import Token

_APPROXIMATORS = frozenset("about almost approximately around another just more nearly only over roughly some".split())
_PERCENT = frozenset("% per percent pc pct points pts bps".split())
_CURRENCIES = frozenset("$ € £ ¥ us$ rs rs. eur usd gbp".split())


def amount_at(tokens: Sequence[Token], index: int) -> bool:
    """Whether a number starts here: "5%", "nearly $3 million", "more than two"."""
    for token in tokens[index : index + 4]:
        if token.pos == "NUM" or token.lower in _CURRENCIES or token.lower[0].isdigit():
            return True
        if token.lower not in _APPROXIMATORS and token.lower not in ("than", "a", "an"):
            break
    return False


def percentage_at(tokens: Sequence[Token], index: int) -> bool:
    return amount_at(tokens, index) and any(token.lower in _PERCENT for token in tokens[index + 1 : index + 4])
