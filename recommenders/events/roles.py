"""Which entities are a trigger's arguments, and in which role."""

from collections.abc import Sequence
from typing import NamedTuple

from recommenders.analysis.sentence import Token
from recommenders.analysis.syntax import word_at
from recommenders.events.attachment import distance
from recommenders.events.mention import Mention, Tie
from recommenders.events.type_groups import AMOUNTS, POSITIONS

_MOVEMENTS = frozenset({"MOVEMENT_UP_GAIN", "MOVEMENT_DOWN_LOSS", "MOVEMENT_FLAT", "GROW_STRONG", "SLOW_WEAK"})
_CAUSED = frozenset({"CAUSE_MOVEMENT_UP_GAIN", "CAUSE_MOVEMENT_DOWN_LOSS"})
_CHANGES = _MOVEMENTS | _CAUSED | POSITIONS
_IMBALANCES = frozenset({"OVERSUPPLY", "SHORTAGE"})
_BANS = frozenset({"EMBARGO", "PROHIBITING"})
_QUARRELS = {"GEOPOLITICAL_TENSION": "IMPACTED_COUNTRIES", "TRADE_FINANCIAL_TENSION": "PARTICIPATING_COUNTRIES"}
_WITHOUT_ITEM = frozenset({"CIVIL_UNREST", "GEOPOLITICAL_TENSION"})
_ACTORS = frozenset({"COUNTRY", "STATE_OR_PROVINCE", "ORGANIZATION", "GROUP", "PERSON", "LOCATION", "NATIONALITY"})
_EXCHANGES = frozenset({"exchange", "board", "nymex", "comex", "ice", "lme", "cbot", "cme", "euronext"})
_CONTRACT_WORDS = frozenset({"delivery", "contract", "contracts", "futures", "settlement", "expiry"})
_VAGUE = frozenset("a an the about around almost nearly roughly just some only over near record of high low".split())

_LIMIT = 2.6  # The greatest distance at which an entity is still an argument.
_ACTOR_LIMIT = 2.3  # Names stand all over a sentence, so they must be nearer.
_SHARED = 0.3  # How much further than the nearest a second trigger may be, and still share the entity.
_RIVAL = 0.7  # The same for a second entity in one role.


class _Candidate(NamedTuple):
    trigger: Mention
    entity: Mention
    role: str
    cost: float


def find_roles(triggers: Sequence[Mention], entities: Sequence[Mention], tokens: Sequence[Token]) -> list[Tie]:
    nearest: list[_Candidate] = []
    story = _story_start(tokens)
    for entity in (entity for entity in entities if entity.start >= story):
        limit = _ACTOR_LIMIT if entity.label in _ACTORS else _LIMIT
        candidates = [
            _Candidate(trigger, entity, role, cost)
            for trigger in triggers
            if (cost := distance(trigger, entity, triggers, tokens)) < limit
            and (role := _role(trigger, entity, entities, tokens))
        ]
        least = min((candidate.cost for candidate in candidates), default=0)
        nearest += [candidate for candidate in candidates if candidate.cost <= least + _SHARED]
    best: dict[tuple[Mention, str], float] = {}
    for trigger, _, role, cost in nearest:
        best[trigger, role] = min(cost, best.get((trigger, role), cost))
    return [
        Tie(trigger, entity, role, _score(cost), f"“{entity.text}” ({entity.label}) belongs to “{trigger.text}”")
        for trigger, entity, role, cost in nearest
        if cost <= best[trigger, role] + _RIVAL
    ]


def _story_start(tokens: Sequence[Token]) -> int:
    """The first token after a byline or dateline, as in "LONDON (Agency) - Oil fell"."""
    for token in tokens[:12]:
        if token.text in ("-", "--", "–", "—") and token.i and tokens[token.i - 1].end < token.begin:
            return token.i
        if token.text.isalpha() and token.text.islower():
            break
    return 0


def _score(cost: float) -> float:
    return min(0.95, 1.08 - 0.26 * cost)


def _role(trigger: Mention, entity: Mention, entities: Sequence[Mention], tokens: Sequence[Token]) -> str | None:
    """None if this type of event takes no such entity."""
    event, kind = trigger.label, entity.label
    if kind in ("COMMODITY", "ECONOMIC_ITEM"):
        return None if event in _WITHOUT_ITEM else "ITEM"
    if kind == "FINANCIAL_ATTRIBUTE":
        return None if event in _WITHOUT_ITEM else "ATTRIBUTE"
    if kind == "FORECAST_TARGET":
        return "FORECAST" if event in _CHANGES | _IMBALANCES else None
    if kind == "OTHER_ACTIVITIES":
        return "ACTIVITY" if event in _BANS else None
    if kind == "DURATION":
        return "DURATION" if event in _CHANGES else None
    if kind == "DATE":
        return _time_role(trigger, entity, entities, tokens)
    if kind in AMOUNTS:
        return _amount_role(trigger, entity, tokens) if event in _CHANGES | _IMBALANCES else None
    return _actor_role(trigger, entity, entities, tokens) if kind in _ACTORS else None


def _word_before(entity: Mention, tokens: Sequence[Token]) -> str:
    index = entity.start - 1
    while word_at(tokens, index) in _VAGUE:
        index -= 1
    return word_at(tokens, index)


def _time_role(trigger: Mention, date: Mention, entities: Sequence[Mention], tokens: Sequence[Token]) -> str | None:
    if trigger.label == "NEGATIVE_SENTIMENT":
        return None
    if trigger.label not in _CHANGES:
        return "REFERENCE_POINT_TIME"
    before = _word_before(date, tokens)
    is_month = len(date.tokens) == 1 and date.text.istitle() and not date.text.endswith("day")
    follows_goods = any(other.stop == date.start - 1 and other.label != "DATE" for other in entities)
    names_goods = any(other.start == date.stop and other.label == "COMMODITY" for other in entities)
    if word_at(tokens, date.stop) in _CONTRACT_WORDS or word_at(tokens, date.start - 2) == "delivery":
        return "CONTRACT_DATE"
    if is_month and (names_goods or (before == "for" and follows_goods and date.start < trigger.start)):
        return "CONTRACT_DATE"
    if before in ("since", "from", "than", "with", "between") or date.tokens[-1].lower in ("earlier", "ago"):
        return "INITIAL_REFERENCE_POINT"
    # In "from 9 million tonnes in May", the date goes with the earlier value.
    amount = next((other for other in entities if other.label in AMOUNTS and 0 <= date.start - other.stop < 2), None)
    if amount and _word_before(amount, tokens) in ("from", "with"):
        return "INITIAL_REFERENCE_POINT"
    return "REFERENCE_POINT_TIME"


def _amount_role(trigger: Mention, amount: Mention, tokens: Sequence[Token]) -> str:
    before = _word_before(amount, tokens)
    if trigger.label in POSITIONS:
        return "FINAL_VALUE"
    if before == "from":
        return "INITIAL_VALUE"
    if before in ("to", "at", "below", "above", "past", "towards", "toward"):
        return "FINAL_VALUE"
    if amount.tokens[0].lower in ("below", "above", "under", "beneath") or trigger.label == "MOVEMENT_FLAT":
        return "FINAL_VALUE"
    if amount.label == "PRICE_UNIT" and before != "by" and amount.start != trigger.stop:
        return "FINAL_VALUE"
    return "DIFFERENCE"


def _actor_role(trigger: Mention, actor: Mention, entities: Sequence[Mention], tokens: Sequence[Token]) -> str | None:
    event, kind = trigger.label, actor.label
    if event in _BANS and (kind != "LOCATION" or not actor.text.islower()):  # "Global" imposes nothing.
        return "IMPOSEE" if _is_banned(trigger, actor, tokens) else "IMPOSER"
    if kind == "PERSON" or event in _BANS:
        return None
    if event in _QUARRELS:
        return "TYPE" if actor.head.lower == "global" else _QUARRELS[event]
    if event == "NEGATIVE_SENTIMENT":
        return "TYPE" if kind in ("LOCATION", "NATIONALITY", "COUNTRY") else None
    if event not in _CHANGES:
        return None if kind == "ORGANIZATION" else "PLACE"
    if kind in ("LOCATION", "NATIONALITY"):
        return "TYPE"
    if kind == "ORGANIZATION":
        if any(token.lower in _EXCHANGES for token in actor.tokens):
            return "PLACE"
        forecasts = (other for other in entities if other.label == "FORECAST_TARGET")
        if actor.head.dep not in ("compound", "nmod") and any(
            distance(trigger, one, (), tokens) < 1.5 for one in forecasts
        ):
            return "FORECASTER"
    return "SUPPLIER_CONSUMER"


def _is_banned(trigger: Mention, actor: Mention, tokens: Sequence[Token]) -> bool:
    if actor.start < trigger.start:
        return actor.head.dep == "nsubjpass"
    words = [token.lower for token in tokens[trigger.stop : actor.start] if token.lower in ("on", "against", "by")]
    return words[-1:] != ["by"]
