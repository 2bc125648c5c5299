"""What rules out any appraisal word: the wrong part of speech, a name, a hyphenated compound."""

from collections.abc import Sequence
from itertools import takewhile

from recommenders.analysis.sentence import Token, head_of
from recommenders.analysis.syntax import is_hyphen, word_at
from recommenders.rules.numbers import amount_at, percentage_at

_TAGGER_SLIP = 0.8
_COMPANY_WORDS = frozenset("inc corp corporation co ltd llc plc lp holdings group bancorp industries".split())
_OPENERS = frozenset(": ; \" ' - -- – — | • * ! ? . #".split())
_CANCELLING_PREFIXES = frozenset("non anti pre post pro de ex".split())
_AFTER_HEADLINE_VERB = frozenset("as on after amid despite over nearly by from ahead up further".split())
_MOSTLY_NOUNS = frozenset("firm contract reward support cloud lag mar rocket balloon vault cushion".split())
_RATINGS = frozenset("outperform underperform overweight underweight neutral weight perform buy sell".split())


def part_of_speech_fit(allowed: str, words: Sequence[Token], tokens: Sequence[Token]) -> float:
    """1 if the phrase's head has an allowed part of speech, less if the tagger probably slipped, else 0."""
    if not allowed:
        return 1
    wanted, head = allowed.upper().split(), head_of(words)
    pos = "NOUN" if head.pos == "PROPN" else head.pos
    if pos in wanted:
        return 1
    participle = head.lower.endswith(("ed", "ing"))
    slipped = (
        ("VERB" in wanted and pos in ("NOUN", "ADJ") and _is_mistagged_verb(head, tokens))
        or ("ADJ" in wanted and (pos == "ADV" or head.dep in ("amod", "acomp")) and (pos != "VERB" or participle))
        or ("ADV" in wanted and head.dep == "advmod")
    )
    return _TAGGER_SLIP if slipped else 0


def _is_mistagged_verb(token: Token, tokens: Sequence[Token]) -> bool:
    """In "Steel maker tanks 8%" and "Gold eases on weak cues" the tagger sees only nouns."""
    if token.lower.endswith("ed"):
        return True
    if not token.i or tokens[token.i - 1].pos not in ("NOUN", "PROPN", "NUM"):
        return False
    if amount_at(tokens, token.i + 1):
        return percentage_at(tokens, token.i + 1) or token.lower.endswith("s")
    if _clause_has_verb(token, tokens):
        return False
    if token.lower.endswith("s") and token.lemma not in _MOSTLY_NOUNS:
        return True
    return token.dep == "ROOT" and word_at(tokens, token.i + 1) in _AFTER_HEADLINE_VERB


def _clause_has_verb(token: Token, tokens: Sequence[Token]) -> bool:
    for side in (reversed(tokens[: token.i]), tokens[token.i + 1 :]):
        clause = takewhile(lambda other: other.lower not in (";", ":", "as"), side)
        if any(other.tag in ("VBZ", "VBD", "VBP", "MD") for other in clause):
            return True
    return False


def in_name(words: Sequence[Token], tokens: Sequence[Token]) -> bool:
    """As in "Advance Auto Parts" and "the Great Recession"."""
    first, last = words[0], words[-1]
    if not first.text[0].isupper() or last.text.islower() or last.lower in _RATINGS:
        return False
    for token in tokens[last.i + 1 : last.i + 3]:
        if token.lower.rstrip(".") in _COMPANY_WORDS and token.text[0].isupper():
            return True
        if token.pos not in ("NOUN", "PROPN"):
            break
    if first.text.isupper() or not _capitals_mark_names(tokens):
        return False
    if first.i and word_at(tokens, first.i - 1) not in _OPENERS and tokens[first.i - 1].text[-1].isalnum():
        return True
    following = tokens[last.i + 1 : last.i + 2]
    is_noun = last.pos == "PROPN" and not last.lower.endswith(("ing", "ed", "er"))
    return is_noun and any(token.text.istitle() and token.text.isalpha() for token in following)


def _capitals_mark_names(tokens: Sequence[Token]) -> bool:
    """Not in title case, which short headings and tweets use too loosely for `Sentence.is_headline`."""
    initials = [token.text[0] for token in tokens if len(token.text) > 3 and token.text.isalpha()]
    lower = sum(map(str.islower, initials))
    return lower > 0.2 * len(initials)


def in_compound(words: Sequence[Token], tokens: Sequence[Token]) -> bool:
    """As in "low-cost", "growth-oriented" and "non-critical"; not as in "fast-growing", whose last word decides."""
    first, last = words[0].i, words[-1].i
    if is_hyphen(tokens, last + 1):
        return word_at(tokens, last + 2) != "than"
    return is_hyphen(tokens, first - 1) and (
        word_at(tokens, first - 2) in _CANCELLING_PREFIXES or words[0].lower in ("up", "down")
    )
