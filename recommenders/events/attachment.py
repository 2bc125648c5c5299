"""How closely a phrase belongs to a trigger, by the way between them in the parse and in the text.

Up to about 1, the phrase is the trigger's own subject, object or modifier; from about 3, it is in another clause.
"""

from collections.abc import Sequence

from recommenders.analysis.sentence import Token
from recommenders.analysis.syntax import SUBJECTS, VERBS, path_between
from recommenders.events.mention import Mention

REACH = 45  # In tokens. Nothing further apart is compared, which keeps a very long sentence quick.

# The cost of a step, by the dependency of its lower word: up from the trigger, then down to the phrase.
_UP = {
    **dict.fromkeys(("amod", "compound", "nmod", "prt", "quantmod", "acomp", "advmod", "oprd"), 0.2),
    **dict.fromkeys(("xcomp", "attr", "npadvmod", "pcomp", "pobj", "prep"), 0.5),
    **dict.fromkeys(("acl", "relcl", "appos", "dobj", "conj", "advcl"), 0.9),
}
_DOWN = {
    **dict.fromkeys(("pobj", "compound", "nmod", "amod", "poss", "nummod", "quantmod"), 0.1),
    **dict.fromkeys(("nsubj", "nsubjpass", "dobj", "npadvmod", "prep", "agent", "advmod", "conj"), 0.3),
    **dict.fromkeys(("appos", "attr", "acomp", "pcomp"), 0.5),
    **dict.fromkeys(("advcl", "relcl", "ccomp"), 1.2),
}
_OTHER_STEP = 1.0
_OTHER_CLAUSE = 1.5
_OTHER_TRIGGER = 0.8
_WORD = 0.04
# What follows these is a circumstance, not a part of the event.
_ASIDES = frozenset("despite amid after following because due as before without like than against given".split())


def distance(trigger: Mention, phrase: Mention, triggers: Sequence[Mention], tokens: Sequence[Token]) -> float:
    if abs(trigger.start - phrase.start) > REACH:
        return float("inf")
    between = tokens[min(trigger.stop, phrase.stop) : max(trigger.start, phrase.start)]
    others = {other.head for other in triggers if other is not trigger}
    up, top, down = path_between(trigger.head, phrase.head)
    cost = sum(_UP.get(word.dep, _OTHER_STEP) + _OTHER_CLAUSE * _has_subject(word) for word in up)
    cost += sum(_DOWN.get(word.dep, _OTHER_STEP) + _OTHER_CLAUSE * _opens_aside(word) for word in down)
    cost += _OTHER_CLAUSE * sum(word.lower in _ASIDES for word in up)
    cost += _OTHER_TRIGGER * len(others.intersection([*up, top, *down]))
    # The parser often misreads a run of nouns, as in "oil output cuts".
    if all(word.pos in ("NOUN", "PROPN", "ADJ") for word in between) and len(between) < 4:
        cost = min(cost, 0.7 + 0.2 * len(between))
    return cost + _WORD * len(between) + _OTHER_TRIGGER / 2 * len(others.intersection(between))


def _has_subject(word: Token) -> bool:
    return any(subject.tag not in ("WDT", "WP", "PRP") for subject in word.dependents(*SUBJECTS))


def _opens_aside(word: Token) -> bool:
    if word.dep == "conj" and word.pos in VERBS:
        return True
    return word.lower in _ASIDES or _has_subject(word)
