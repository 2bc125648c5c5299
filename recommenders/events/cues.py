"""Cue words as mentions of their own, and the arcs to them."""

from collections.abc import Sequence

from recommenders.analysis.sentence import Sentence
from recommenders.events.attachment import distance
from recommenders.events.mention import Mention, Tie
from recommenders.events.qualifiers import qualifier_of
from recommenders.events.triggers import find_triggers
from recommenders.lexicons.store import Lexicons
from typesystems.events import CUE_TYPES, MENTION

_FEATURES = [feature.name for feature in MENTION.features[1:]]
_LIMIT = 4.0


def triggers_and_cues(sentence: Sentence, lexicons: Lexicons) -> list[Mention]:
    """A word that could be either is the cue: "eased" in "fears eased" is no event of its own."""
    triggers = find_triggers(sentence, lexicons)
    cues = {
        trigger: [found.cue for name in _FEATURES if (found := qualifier_of(trigger, name, sentence, lexicons))]
        for trigger in triggers
    }
    cue_words = {token for own in cues.values() for cue in own if cue.label != "MODALITY_CUE" for token in cue.tokens}
    kept = [trigger for trigger in triggers if trigger.head not in cue_words]
    return [*kept, *(cue for trigger in kept for cue in cues[trigger])]


def cue_ties(mentions: Sequence[Mention], sentence: Sentence, lexicons: Lexicons) -> list[Tie]:
    """Join each marked cue to the triggers that the rules give it to, or else to the nearest."""
    triggers = [mention for mention in mentions if mention.is_trigger]
    ties = []
    for cue in (mention for mention in mentions if mention.label in CUE_TYPES):
        feature = cue.label.removesuffix("_CUE").lower()
        costs = {trigger: distance(trigger, cue, (), sentence.tokens) for trigger in triggers}
        near = [trigger for trigger in triggers if costs[trigger] < _LIMIT]
        owners = {
            trigger: 0.9
            for trigger in near
            if (found := qualifier_of(trigger, feature, sentence, lexicons)) and set(found.cue.tokens) & set(cue.tokens)
        }
        if near and not owners:
            owners = {min(near, key=costs.__getitem__): 0.7}
        ties += [
            Tie(trigger, cue, "CUE", score, f"“{cue.text}” sets the {feature} of “{trigger.text}”")
            for trigger, score in owners.items()
        ]
    return ties
