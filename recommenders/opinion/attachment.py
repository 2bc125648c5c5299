"""What a signal is about, read from the parse."""

from collections.abc import Sequence

from recommenders.analysis.sentence import Token
from recommenders.analysis.syntax import ATTRIBUTIVE, NOUNS, SUBJECTS, VERBS, predicate_over
from recommenders.opinion.context import Context
from recommenders.opinion.signals import Signal, is_listed

_RELATIVES = ("WDT", "WP")
_CHANGE_PREPOSITIONS = ("of", "in", "for")
_TOPIC_PREPOSITIONS = (*_CHANGE_PREPOSITIONS, "about", "over", "on", "to", "regarding", "surrounding", "around")
_FEELING_PREPOSITIONS = ("about", "with", "on", "by", "of", "over", "in", "at", "for")
_NEIGHBOUR_REACH = 6


def topic_of(signal: Signal, context: Context) -> Token | None:
    """The head of the phrase that the signal speaks of."""
    head = signal.head
    if signal.kind == "comparison":
        topic = _measured(head, context)
    elif head.dep in ATTRIBUTIVE and head.head.i > head.i and context.is_thing(head.head):
        topic = head.head
    elif head.pos in VERBS:
        topic = _of_verb(signal, context)
    elif head.pos in NOUNS:
        topic = _of_noun(signal, context)
    else:
        topic = _of_modifier(signal, context)
    if topic is None or topic in signal.tokens:
        return None
    # The parser joins the parts of a headline at random.
    between = context.tokens[min(topic.i, head.i) : max(topic.i, head.i)]
    return None if any(word.text in (";", ":") for word in between) else topic


def neighbour_of(signal: Signal, context: Context) -> Token | None:
    """The term or appraisal noun just before the signal, for headlines and other text that parses badly."""
    first = signal.tokens[0].i
    for token in reversed(context.tokens[max(0, first - _NEIGHBOUR_REACH) : first]):
        if token.text in (",", ";", ":") or token.pos in ("CCONJ", "SCONJ") or token.tag in ("IN", "VBD"):
            break
        is_noun_signal = token in context.appraisals and token.pos in NOUNS
        if token in context.terms or is_noun_signal or context.has("stands-for-company", token):
            return token
    return None


def subject_of(word: Token) -> Token | None:
    """The subject of a verb, which may stand with the verb that controls it or before a relative pronoun."""
    for verb in (word, *word.ancestors()):
        subjects = verb.dependents(*SUBJECTS)
        if verb.dependents("expl"):
            subjects = verb.dependents("attr")
        if subjects:
            subject = subjects[-1]
            return verb.head if subject.tag in _RELATIVES and verb.dep == "relcl" else subject
        if verb.dep in ("acl", "relcl"):
            return verb.head
        if verb.dep == "xcomp" and (objects := [each for each in verb.head.dependents("dobj") if each.i < verb.i]):
            return objects[0]
    return None


def object_of(signal: Signal, context: Context) -> Token | None:
    """What a verb acts on, unless that is a figure."""
    objects = [
        word for token in signal.tokens for word in token.dependents("dobj", "pobj") if word not in signal.tokens
    ]
    return next((inner for word in objects if (inner := _thing_in(word, context))), None)


def _thing_in(word: Token, context: Context) -> Token | None:
    """The word, or in "10% of its staff" what it is a part of."""
    return word if context.is_thing(word) else _after(word, ("of",), context)


def _after(word: Token, prepositions: Sequence[str], context: Context) -> Token | None:
    found = (
        thing
        for preposition in word.dependents("prep", "agent")
        if preposition.lower in prepositions
        for thing in preposition.dependents("pobj")
    )
    return next((thing for thing in found if context.is_thing(thing)), None)


def _of_verb(signal: Signal, context: Context) -> Token | None:
    verb = signal.head
    if _is_feeling(signal, context):
        return object_of(signal, context) or _after(verb, _FEELING_PREPOSITIONS, context) or _passive_subject(verb)
    if passive := _passive_subject(verb):
        return passive
    acted_on = object_of(signal, context)
    is_yardstick = bool(
        acted_on and acted_on.tag == "NNS" and context.has("benchmark", acted_on) and not signal.direction
    )
    if acted_on and not is_yardstick and not is_listed("judges-subject", signal, context):
        return acted_on
    return subject_of(verb)


def _passive_subject(verb: Token) -> Token | None:
    return subject_of(verb) if verb.dependents("nsubjpass") else None


def _is_feeling(signal: Signal, context: Context) -> bool:
    appraisal = context.appraisals.get(signal.head)
    if is_listed("judges-object", signal, context):
        return True
    return bool(appraisal and appraisal.group.startswith("emotion") and signal.head.dependents("auxpass"))


def _of_noun(signal: Signal, context: Context) -> Token | None:
    noun = signal.head
    modifiers = [word for word in noun.dependents(*ATTRIBUTIVE) if word.i < signal.tokens[0].i]
    inner = next((word for word in reversed(modifiers) if word.pos in NOUNS and context.is_thing(word)), None)
    if inner in context.terms:
        return inner
    prepositions = _CHANGE_PREPOSITIONS if signal.kind == "change" else _TOPIC_PREPOSITIONS
    if topic := _after(noun, prepositions, context) or _after(signal.tokens[-1], ("of", "in"), context) or inner:
        return topic
    if owners := [word for word in noun.dependents("poss") if context.is_thing(word)]:
        return owners[0]
    while noun.dep in ("conj", "appos") and noun.head.pos in NOUNS:
        noun = noun.head
    if noun.dep == "appos" or (noun.dep == "npadvmod" and noun.head.pos not in VERBS):
        return _measured(noun, context)
    if noun.dep in ("attr", "dobj", "oprd", "npadvmod"):
        return subject_of(noun.head)
    if noun.dep == "pobj" and noun.head.head.pos in VERBS and noun.head.lower in ("under", "at", "in", "to", "into"):
        return subject_of(noun.head.head)
    return None


def _of_modifier(signal: Signal, context: Context) -> Token | None:
    word = signal.head
    if word.pos == "ADJ" and (about := _after(word, _FEELING_PREPOSITIONS, context)):
        holder = subject_of(word)
        if word.lemma in ("bullish", "bearish") or not holder or holder.pos == "PRON" or context.has("holder", holder):
            return about
    while word.dep == "conj" and word.head.pos == word.pos:
        word = word.head
    owner = word.head
    if word.dep in ("amod", "advmod", "prep", "appos") and owner.pos not in VERBS:
        if context.is_thing(owner):
            return owner
        if owner.dep == "amod":  # "Rapidly rising costs".
            return owner.head
        if context.is_amount(owner):
            return _after(owner, ("of",), context) or _measured(owner, context)
    verb = predicate_over(word)
    # "Kept prices low" and "negatively affected sales" are about the object.
    objects = [
        each for each in verb.dependents("dobj") if context.is_thing(each) and (each.i < word.i or word.i < verb.i)
    ]
    return objects[0] if objects and not word.dependents(*SUBJECTS) else subject_of(word)


def _measured(figure: Token, context: Context) -> Token | None:
    """What a figure measures: "profit of 5 million", "profit was 5 million"."""
    for above in figure.ancestors():
        if above.pos in VERBS:
            return subject_of(above)
        if context.is_thing(above) and above.i < figure.i:
            return above
    return None
