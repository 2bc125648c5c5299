"""The entities of a sentence: amounts, times, listed phrases, and the names that no list holds."""

from collections.abc import Iterator, Sequence

from recommenders.analysis.sentence import Sentence, Token, per_sentence
from recommenders.analysis.syntax import word_at
from recommenders.events.amounts import find_amounts
from recommenders.events.mention import Mention, without_overlaps
from recommenders.events.times import find_times
from recommenders.lexicons.lexicon import Match, longest
from recommenders.lexicons.part_of_speech import fits_pos
from recommenders.lexicons.store import Lexicons
from recommenders.names.decoding import Name

_LISTED = {
    "COMMODITY": (0.85, "a commodity"),
    "FINANCIAL_ATTRIBUTE": (0.8, "an attribute"),
    "ECONOMIC_ITEM": (0.6, "an economic item"),
    "FORECAST_TARGET": (0.55, "a forecast"),
    "COUNTRY": (0.65, "a country"),
    "LOCATION": (0.55, "a region"),
    "ORGANIZATION": (0.5, "an organisation"),
    "NATIONALITY": (0.45, "a nationality"),
    "STATE_OR_PROVINCE": (0.4, "a state, province or city"),
    "PHENOMENON": (0.4, "a natural phenomenon"),
    "GROUP": (0.3, "a group"),
}
_NAMED = {
    "PER": ("PERSON", "a person"),
    "ORG": ("ORGANIZATION", "an organisation"),
    "LOC": ("STATE_OR_PROVINCE", "a place"),
}
_NAME_WEIGHT = 0.4  # A name that no list holds is seldom an event's argument.


@per_sentence
def find_entities(sentence: Sentence, lexicons: Lexicons) -> list[Mention]:
    """Those that need no name model, in text order."""
    found = [*find_times(sentence), *find_amounts(sentence, lexicons), *_listed(sentence, lexicons)]
    # A bare number is what remains when nothing else fits.
    found.sort(key=lambda mention: (mention.label == "NUMBER", mention.start - mention.stop))
    return without_overlaps(mention for mention in found if not _in_address(mention))


def may_hold_names(sentence: Sentence, entities: Sequence[Mention]) -> bool:
    """Whether a capitalised word is unexplained; if none is, the costly name model is spared."""
    known = {token for entity in entities for token in entity.tokens}
    return any(
        not token.text.islower() and token.text[0].isalpha() and (token.i or token.pos in ("PROPN", "NOUN"))
        for token in sentence.tokens
        if token not in known
    )


def with_names(sentence: Sentence, entities: Sequence[Mention], names: Sequence[Name]) -> list[Mention]:
    """A name replaces the entities inside it, as "Northern Copper Corp" does "Copper"."""
    named = []
    for name in names:
        if name.label not in _NAMED:
            continue
        label, kind = _NAMED[name.label]
        tokens = sentence.tokens[name.start : name.stop]
        touched = [entity for entity in entities if entity.start < name.stop and name.start < entity.stop]
        inside = all(name.start <= entity.start and entity.stop <= name.stop for entity in touched)
        if inside and sum(len(entity.tokens) for entity in touched) < len(tokens):
            named.append(Mention(tokens, label, _NAME_WEIGHT * name.score, f"The name model reads this as {kind}"))
    return without_overlaps([*(name for name in named if not _in_address(name)), *entities])


def _listed(sentence: Sentence, lexicons: Lexicons) -> Iterator[Mention]:
    tokens = sentence.tokens
    matches = longest(match for match in lexicons["event_entities"].matches(tokens) if _fits(match, tokens))
    matches = [match for match in matches if not match.entry.get("needs") or _has_neighbour(match, matches, tokens)]
    start = None
    for match, following in zip(matches, [*matches[1:], None], strict=False):
        label = match.entry.label
        start = match.start if start is None else start
        if label == "COMMODITY" and following and (following.start, following.entry.label) == (match.stop, label):
            continue
        if label != "none":
            stop = _name_stop(match.stop, tokens) if label == "ORGANIZATION" else match.stop
            score, kind = _LISTED.get(label, (0.5, "an entity"))
            yield Mention(tokens[start:stop], label, score, f"Listed as {kind}")
        start = None


def _fits(match: Match, tokens: Sequence[Token]) -> bool:
    words = tokens[match.start : match.stop]
    if match.entry.phrase[0].isupper() and words[0].text.islower():
        return False
    # "Fuelled" and "priced" are no forms of the nouns, whereas the tagger often takes "exports" for a verb.
    is_verb = words[-1].pos == "VERB" and words[-1].lower.endswith(("ed", "ing")) and words[-1].lemma != words[-1].lower
    if is_verb and not match.entry.phrase.endswith(words[-1].lower) and match.entry.label != "FORECAST_TARGET":
        return False
    if match.entry.label == "COMMODITY" and words[-1].pos == "VERB" and words[-1].dependents("dobj"):
        return words[-1].lemma not in ("fuel", "iron", "milk", "hog")
    return fits_pos(match, tokens)


def _has_neighbour(match: Match, matches: Sequence[Match], tokens: Sequence[Token]) -> bool:
    """As in "lead prices" and "zinc and lead", unlike "lead to a glut"."""
    for other in matches:
        between = [token.lower for token in tokens[min(match.stop, other.stop) : max(match.start, other.start)][:3]]
        if other.entry.label == "COMMODITY" and between in (["and"], [","], ["or"], [",", "and"]):
            return word_at(tokens, match.stop) != "to" and not tokens[match.start].dependents("dobj")
        if other.entry.label == "FINANCIAL_ATTRIBUTE" and other.start == match.stop:
            return not tokens[match.start].dependents("nsubj", "aux")
    return False


def _name_stop(stop: int, tokens: Sequence[Token]) -> int:
    """A name takes in the plus of "OPEC +" and an abbreviation in brackets."""
    if word_at(tokens, stop) == "+":
        return stop + 1
    if (word_at(tokens, stop), word_at(tokens, stop + 2)) == ("(", ")") and tokens[stop + 1].text.isupper():
        return stop + 3
    return stop


def _in_address(mention: Mention) -> bool:
    return any("://" in token.text or token.lower.startswith("www.") for token in mention.tokens)
