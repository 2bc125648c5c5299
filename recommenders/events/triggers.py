"""Trigger words, and the type of event that each names in its context."""

from collections.abc import Sequence
from itertools import takewhile

from recommenders.analysis.sentence import Sentence, Token, head_of, per_sentence
from recommenders.analysis.syntax import VERBS, phrase_after, word_at
from recommenders.errors import InputError
from recommenders.events.attachment import distance
from recommenders.events.entities import find_entities
from recommenders.events.mention import Mention
from recommenders.events.type_groups import AMOUNTS, POSITIONS, THEMES, TIMES
from recommenders.lexicons.lexicon import Entry, Match, longest
from recommenders.lexicons.part_of_speech import fits_pos
from recommenders.lexicons.store import Lexicons
from typesystems.events import EVENT_TYPES

_NEAR = 1.6
_LONGEST_ACTIVITY = 14
_OFTEN_UNMARKED = frozenset({"GROW_STRONG", "NEGATIVE_SENTIMENT", "CIVIL_UNREST", "CAUSE_MOVEMENT_UP_GAIN"})
_DIRECTIONS = frozenset({"up", "down", "higher", "lower"})
_MOVERS = frozenset(
    "be close settle end finish trade open edge inch tick go move head push pull drag drive send creep revise".split()
)


@per_sentence
def find_triggers(sentence: Sentence, lexicons: Lexicons) -> list[Mention]:
    """In text order, with the words that only qualify another event, as "eased" does in "fears eased"."""
    tokens, entities = sentence.tokens, find_entities(sentence, lexicons)
    listed = lexicons["event_triggers"].matches(tokens, participles=True)
    matches = longest(match for match in listed if _fits(match, sentence, entities))
    found: list[Mention] = []
    for match in matches:
        # In "slipped lower" the adverb only repeats the verb.
        repeats = found and found[-1].stop == match.start and tokens[match.start].lower in _DIRECTIONS
        if match.entry.label != "none" and not (repeats and found[-1].label == match.entry.label):
            candidate = Mention(tokens[match.start : match.stop], match.entry.label)
            if trigger := _in_context(candidate, match.entry, entities, tokens):
                found.append(trigger)
    return found


def banned_activities(
    triggers: Sequence[Mention], entities: Sequence[Mention], tokens: Sequence[Token]
) -> list[Mention]:
    """What a ban is on, unless that is an entity of another type, as in "a ban on exports"."""
    found = []
    for ban in (trigger for trigger in triggers if trigger.label == "PROHIBITING"):
        word = ban.head
        words = phrase_after(tokens[ban.stop], tokens) if word_at(tokens, ban.stop) == "on" else []
        if word.pos == "VERB" and (objects := word.dependents("dobj", "xcomp")):
            doing = [link for link in word.dependents("prep") if link.lower == "from" and link.dependents("pcomp")]
            words = list(tokens[ban.stop : [*objects, *doing][-1].subtree()[-1].i + 1])
        words = list(takewhile(lambda token: token.text not in ",;.", words))
        is_entity = words and any(head_of(words) in entity.tokens for entity in entities if entity.label in THEMES)
        if 0 < len(words) <= _LONGEST_ACTIVITY and not is_entity:
            found.append(Mention(words, "OTHER_ACTIVITIES", 0.4, f"What “{ban.text}” forbids"))
    return found


def _fits(match: Match, sentence: Sentence, entities: Sequence[Mention]) -> bool:
    tokens = sentence.tokens
    word = tokens[match.start]
    if match.entry.label == "none":
        # "Ended up 2%" is a movement after all.
        is_measured = tokens[match.stop - 1].lower in _DIRECTIONS and _precedes_amount(match.stop - 1, entities, 1)
        return fits_pos(match, tokens) and not is_measured
    if any(entity.start <= match.start and match.stop <= entity.stop for entity in entities):
        return False
    if word.i and word.text.istitle() and tokens[word.i - 1].text.istitle() and not sentence.is_headline:
        return False  # Part of a name.
    if match.entry.label in POSITIONS and match.entry.phrase in ("high", "low"):
        return _is_level(word, entities, tokens)
    if match.entry.phrase in ("up", "down"):
        return _is_direction(word, entities, tokens)
    if match.entry.phrase in ("more", "less"):
        return any(entity.start == match.stop and entity.label in THEMES for entity in entities)
    if match.entry.phrase == "off":
        return word.head.lemma in _MOVERS and _precedes_amount(word.i, entities)
    if match.entry.phrase == "decline" and word.pos == "VERB" and word_at(tokens, word.i + 1) == "to":
        return not any(token.pos in VERBS for token in tokens[word.i + 2 : word.i + 3])  # "Declined to comment".
    if match.entry.phrase == "fighting":
        return not word.dependents("dobj", "aux")
    return fits_pos(match, tokens)


def _is_level(word: Token, entities: Sequence[Mention], tokens: Sequence[Token]) -> bool:
    """As in "a two-year high", "as low as $40" and "stocks are high", unlike "high costs"."""
    if word.lower not in ("high", "low", "highs", "lows"):
        return False
    dated = any(entity.stop == word.i and entity.label in TIMES for entity in entities)
    is_noun = word.pos == "NOUN" or (word.dep != "amod" and bool(word.dependents("det", "poss")))
    before, after = word_at(tokens, word.i - 1), word_at(tokens, word.i + 1)
    subjects = word.head.dependents("nsubj") if word.dep == "acomp" else ()
    said_of_theme = any(entity.label in THEMES and entity.head in subjects for entity in entities)
    return (
        is_noun
        or dated
        or said_of_theme
        or before in ("time", "session", "year")
        or after in ("of", "as", "since", "from")
    )


def _is_direction(word: Token, entities: Sequence[Mention], tokens: Sequence[Token]) -> bool:
    """As in "up 2%" and "prices are down", unlike "set up" and "down the road"."""
    if _precedes_amount(word.i, entities):
        return word_at(tokens, word.i + 1) != "to" or word.head.lemma in _MOVERS
    if any(entity.stop == word.i and entity.label in (*THEMES, *AMOUNTS) for entity in entities):
        return word.head.lemma in _MOVERS or word.dep != "prt"
    if word_at(tokens, word.i + 1) in ("to", "the"):
        return False
    return word.head.lemma in _MOVERS or word_at(tokens, word.i + 1) == "from"


def _precedes_amount(index: int, entities: Sequence[Mention], within: int = 2) -> bool:
    return any(entity.label in AMOUNTS and 0 < entity.start - index <= within for entity in entities)


def _in_context(
    candidate: Mention, entry: Entry, entities: Sequence[Mention], tokens: Sequence[Token]
) -> Mention | None:
    wanted = AMOUNTS if entry.get("needs") == "amount" else (*THEMES, *AMOUNTS)
    costs = {entity: distance(candidate, entity, (), tokens) for entity in entities if entity.label in wanted}
    near = sorted((entity for entity in costs if costs[entity] < _NEAR), key=costs.__getitem__)
    if entry.get("needs") and not near:
        return None
    themes = [entity for entity in near if entity.label in THEMES]
    theme = min(themes, key=lambda entity: entity.stop != candidate.start, default=None)
    if theme:  # In "steel demand weakens" it is the demand that weakens.
        theme = next((other for other in entities if other.start == theme.stop and other.label in THEMES), theme)
    label, reason = entry.label, f"The trigger list has “{entry.phrase}”"
    if entry.get("caused") and _is_caused(candidate.head, entities):
        label, reason = entry.get("caused").upper(), f"“{candidate.text}” has an object, so it is caused"
    elif theme and (special := entry.get(_column_for(theme))):
        label = special.upper()
    if label not in EVENT_TYPES:
        raise InputError(f"The event_triggers row {entry.phrase!r} names {label!r}; use an event type of the scheme.")
    if theme:
        reason += f"; here it is said of “{theme.text}”"
    score = (0.93 if near else 0.75) - 0.2 * bool(entry.get("needs")) - 0.15 * (label in _OFTEN_UNMARKED)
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
