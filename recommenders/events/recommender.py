"""The `events` recommender, once for each feature of a mention, and `event-arcs`."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar

from recommenders.analysis.sentence import Sentence
from recommenders.base import ArcRecommender, Passage, SpanRecommender
from recommenders.document import ArcSuggestion, Span, Suggestion
from recommenders.events.causes import find_causes
from recommenders.events.cues import cue_ties, triggers_and_cues
from recommenders.events.entities import find_entities, may_hold_names, with_names
from recommenders.events.mention import Mention, without_overlaps
from recommenders.events.qualifiers import qualifier_of
from recommenders.events.roles import find_roles
from recommenders.events.triggers import banned_activities
from recommenders.labels import our_label
from recommenders.names.decoding import Name
from recommenders.names.recommender import find_names
from recommenders.toolkit import Toolkit
from typesystems.events import ENTITY_TYPES, INTENSITY, MENTION, MODALITY, POLARITY
from typesystems.scheme import Feature


class MentionRecommender(SpanRecommender):
    def find(self, sentences: Sequence[Sentence]) -> list[list[Suggestion]]:
        self.toolkit.analyzer.parse(sentences)
        lexicons = self.toolkit.lexicons
        unexplained = [each for each in sentences if may_hold_names(each, find_entities(each, lexicons))]
        names = dict(zip(unexplained, find_names(unexplained, self.toolkit), strict=True))
        return [self._suggest(sentence, names.get(sentence, ())) for sentence in sentences]

    def _suggest(self, sentence: Sentence, names: Sequence[Name]) -> list[Suggestion]:
        lexicons, tokens = self.toolkit.lexicons, sentence.tokens
        events = triggers_and_cues(sentence, lexicons)
        triggers = [mention for mention in events if mention.is_trigger]
        entities = with_names(sentence, find_entities(sentence, lexicons), names)
        activities = banned_activities(triggers, entities, tokens)
        # Annotators mark an event's arguments before any other entity.
        arguments = {tie.target for tie in find_roles(triggers, entities, tokens)}
        ranked = [
            replace(entity, score=0.55 + 0.45 * entity.score if entity in arguments else 0.7 * entity.score)
            for entity in entities
        ]
        return [mention.suggestion() for mention in without_overlaps([*events, *activities, *ranked])]


class _FeatureRecommender(SpanRecommender):
    """Fills one further feature of the triggers that exist."""

    feature: ClassVar[Feature]
    plain: ClassVar[tuple[float, str]]  # The score of the feature's first value, and the reason for it.

    def find(self, sentences: Sequence[Sentence]) -> list[list[Suggestion]]:
        return [[] for _ in sentences]

    def label(self, passages: Sequence[Passage]) -> list[list[Suggestion]]:
        self.toolkit.analyzer.parse([passage.sentence for passage in passages])
        return [list(self._values(passage)) for passage in passages]

    def _values(self, passage: Passage) -> Iterator[Suggestion]:
        sentence, name = passage.sentence, self.feature.name
        spans = _mentions(passage, [span.feature(MENTION.feature.name) for span in passage.spans], self.toolkit)
        ties = cue_ties(list(spans), sentence, self.toolkit.lexicons)
        marked = {tie.source: tie for tie in ties if tie.target.label == f"{name.upper()}_CUE"}
        for trigger, span in spans.items():
            if span.label is not None or not trigger.is_trigger:
                continue
            value, (score, reason) = self.feature.labels[0], self.plain
            if found := qualifier_of(trigger, name, sentence, self.toolkit.lexicons):
                value, score, reason = found.value, found.score, f"The cue is “{found.cue.text}”"
            elif trigger in marked and len(self.feature.labels) == 2:  # With three, a cue does not tell which.
                tie = marked[trigger]
                value, score, reason = self.feature.labels[1], tie.score, f"The marked cue is “{tie.target.text}”"
            yield Suggestion(begin=span.begin, end=span.end, label=value, score=round(score, 2), explanation=reason)


class PolarityRecommender(_FeatureRecommender):
    feature = POLARITY
    plain = (0.97, "No word denies the event")


class ModalityRecommender(_FeatureRecommender):
    feature = MODALITY
    plain = (0.93, "No word makes the event a plan, forecast or possibility")


class IntensityRecommender(_FeatureRecommender):
    feature = INTENSITY
    plain = (0.96, "No word strengthens or eases the event")


class MentionArcRecommender(ArcRecommender):
    def link(self, passages: Sequence[Passage]) -> list[list[ArcSuggestion]]:
        self.toolkit.analyzer.parse([passage.sentence for passage in passages])
        return [self._arcs(passage) for passage in passages]

    def _arcs(self, passage: Passage) -> list[ArcSuggestion]:
        sentence, lexicons = passage.sentence, self.toolkit.lexicons
        spans = _mentions(passage, [span.label for span in passage.spans], self.toolkit)
        triggers = [mention for mention in spans if mention.is_trigger]
        entities = [mention for mention in spans if mention.label in ENTITY_TYPES]
        return [
            ArcSuggestion(
                source=spans[tie.source],
                target=spans[tie.target],
                label=tie.label,
                score=round(tie.score, 2),
                explanation=tie.reason,
            )
            for tie in (
                *find_roles(triggers, entities, sentence.tokens),
                *cue_ties(list(spans), sentence, lexicons),
                *find_causes(triggers, sentence, lexicons),
            )
            if spans[tie.source].bounds != spans[tie.target].bounds
        ]


def _mentions(passage: Passage, labels: Sequence[str | None], toolkit: Toolkit) -> dict[Mention, Span]:
    """The spans whose label, in the project's spelling, is one of the scheme's."""
    found = {}
    for span, theirs in zip(passage.spans, labels, strict=True):
        label = our_label(theirs, MENTION.feature.labels, toolkit.options.label_map)
        if label and (tokens := passage.sentence.tokens_in(*span.bounds)):
            found[Mention(tokens, label)] = span
    return found
