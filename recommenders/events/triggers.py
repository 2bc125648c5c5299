"""Trigger words, and the type of event that each names in its context."""

from collections.abc import Sequence

from recommenders.analysis.sentence import Sentence, Token, per_sentence
from recommenders.events.attachment import distance
from recommenders.events.entities import find_entities
from recommenders.events.mention import AMOUNTS, THEMES, TIMES, Mention
from recommenders.lexicons.lexicon import Entry, Match, longest
from recommenders.lexicons.store import Lexicons
from recommenders.rules.syntax import fits_pos, word_at

_NEAR = 1.6
_OF_A_POSITION = frozenset({"POSITION_HIGH", "POSITION_LOW"})
_COPULAS = frozenset("be close settle end finish trade open edge inch tick go move head push drive send creep".split())


@per_sentence
def find_triggers(sentence: Sentence, lexicons: Lexicons) -> list[Mention]:
    """In text order, with the words that only qualify another event, as "eased" does in "fears eased"."""
    tokens, entities = sentence.tokens, find_entities(sentence, lexicons)
    matches = longest(match for match in lexicons["event_triggers"].matches(tokens) if _fits(match, sentence, entities))
    found = []
    for match in matches:
        if match.entry.label != "none":
            candidate = Mention(tokens[match.start : match.stop], match.entry.label)
            if trigger := _in_context(candidate, match.entry, entities, tokens):
                found.append(trigger)
    return found


def _fits(match: Match, sentence: Sentence, entities: Sequence[Mention]) -> bool:
    tokens = sentence.tokens
    word = tokens[match.start]
    if match.entry.label == "none":
        return True
    if any(entity.start <= match.start and match.stop <= entity.stop for entity in entities):
        return False
    if word.i and word.text.istitle() and tokens[word.i - 1].text.istitle() and not sentence.is_headline:
        return False  # Part of a name.
    if match.entry.label in _OF_A_POSITION and match.entry.phrase in ("high", "low"):
        return _is_level(word, entities, tokens)
    if match.entry.phrase in ("up", "down"):
        return _is_direction(word, entities, tokens)
    if match.entry.phrase in ("more", "less"):
        return any(entity.start == match.stop and entity.label in THEMES for entity in entities)
    return fits_pos(match, tokens)


def _is_level(word: Token, entities: Sequence[Mention], tokens: Sequence[Token]) -> bool:
    """As in "a two-year high" and "as low as $40", unlike "high costs"."""
    if word.lower not in ("high", "low", "highs", "lows"):
        return False
    dated = any(entity.stop == word.i and entity.label in TIMES for entity in entities)
    return word.pos == "NOUN" or dated or word_at(tokens, word.i + 1) in ("of", "as", "since")


def _is_direction(word: Token, entities: Sequence[Mention], tokens: Sequence[Token]) -> bool:
    """As in "up 2%" and "prices are down", unlike "set up" and "down the road"."""
    if any(entity.label in AMOUNTS and entity.start - word.i in (1, 2) for entity in entities):
        return word_at(tokens, word.i + 1) != "to" or word.head.lemma in _COPULAS
    if word_at(tokens, word.i + 1) in ("to", "the", "for"):
        return False
    return word.head.lemma in _COPULAS or word_at(tokens, word.i + 1) == "from"


def _in_context(
    candidate: Mention, entry: Entry, entities: Sequence[Mention], tokens: Sequence[Token]
) -> Mention | None:
    wanted = AMOUNTS if entry.get("needs") == "amount" else (*THEMES, *AMOUNTS)
    costs = {entity: distance(candidate, entity, (), tokens) for entity in entities if entity.label in wanted}
    near = sorted((entity for entity in costs if costs[entity] < _NEAR), key=costs.__getitem__)
    if entry.get("needs") and not near:
        return None
    theme = next((entity for entity in near if entity.label in THEMES), None)
    label, reason = entry.label, f"“{entry.phrase}” is listed as such an event"
    if entry.get("caused") and _is_caused(candidate.head, entities):
        label, reason = entry.get("caused"), f"Something makes it “{entry.phrase}”"
    elif theme and (special := entry.get(_column_for(theme))):
        label = special
    if label == "none":
        return None
    if theme:
        reason += f", here of “{theme.text}”"
    score = (0.9 if near else 0.65) - 0.2 * bool(entry.get("needs"))
    return Mention(candidate.tokens, label, score, reason)


def _is_caused(word: Token, entities: Sequence[Mention]) -> bool:
    """With an object that is no amount: "shrank the crop", unlike "shrank 3%"."""
    measures = {token for entity in entities if entity.label in (*AMOUNTS, *TIMES) for token in entity.tokens}
    return word.pos == "VERB" and any(child not in measures for child in word.dependents("dobj", "auxpass"))


def _column_for(theme: Mention) -> str:
    word = theme.tokens[-1].lemma
    if theme.label == "COMMODITY" or word in ("price", "future"):
        return "of_price"
    return "of_economy" if theme.label == "ECONOMIC_ITEM" or word == "demand" else ""
