"""The opinions of a sentence's central message, as an annotator would draw them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from recommenders.analysis.sentence import Sentence, Token, per_sentence
from recommenders.lexicons.store import Lexicons
from recommenders.opinion.attachment import object_of, subject_of
from recommenders.opinion.context import NOUNS, Context, context_of
from recommenders.opinion.modes import Mode, find_modes
from recommenders.opinion.polarity import Judgement, find_judgements
from recommenders.opinion.signals import is_listed
from recommenders.opinion.targets import target_words
from recommenders.rules.syntax import VERBS, with_conjuncts

_ATTRIBUTIVE = ("amod", "compound", "nmod")


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Opinion:
    expression: tuple[Token, ...]
    head: Token  # Of the target.
    target: tuple[Token, ...] = ()
    judgement: Judgement
    score: float


@dataclass(frozen=True, slots=True)
class Reading:
    opinions: list[Opinion]  # The first of those that share a target decides its polarity.
    modes: list[Mode]


@per_sentence
def read_opinions(sentence: Sentence, lexicons: Lexicons) -> Reading:
    context, modes = context_of(sentence, lexicons), find_modes(sentence, lexicons)
    judgements = [each for each in find_judgements(sentence, lexicons) if _is_stated(each, context)]
    aside = {word for mode in modes for word in mode.aside}
    connectives = {word for mode in modes if mode.label for word in mode.tokens}
    drafts = [
        draft
        for judgement in judgements
        if judgement.signal.head not in aside and connectives.isdisjoint(judgement.signal.tokens)
        for draft in _drafts(judgement, context)
        if draft.head not in aside
    ]
    causes = {word for draft in drafts for word in _cause_of(draft, context)}
    drafts = _without_overruled([draft for draft in drafts if draft.head not in causes])
    barred = connectives | {word for draft in drafts for word in draft.expression}
    opinions = [
        replace(draft, target=target_words(draft.head, context, barred)) for draft in drafts if draft.head not in barred
    ]
    opinions = _without_overlaps([opinion for opinion in opinions if _is_of_interest(opinion, context)])
    return Reading(opinions, [mode for mode in modes if _is_wanted(mode, opinions, aside, context)])


def targets_of(mode: Mode, opinions: Sequence[Opinion]) -> list[Opinion]:
    """The opinions whose targets a RESULT or GUESS points to."""
    return [opinion for opinion in opinions if opinion.judgement.signal.head in mode.about]


def _is_stated(judgement: Judgement, context: Context) -> bool:
    signal = judgement.signal
    if signal.kind == "implicit" or judgement.absorbed or is_listed("idle", signal, context):
        return False
    # A word inside a term or compound names a kind of thing: "growth stocks", "net loss".
    term = context.terms.get(signal.head)
    return not (term and signal.head is not term.head) and not (
        signal.head.dep == "compound" and signal.head.pos in NOUNS
    )


def _drafts(judgement: Judgement, context: Context) -> Iterator[Opinion]:
    signal, topic = judgement.signal, judgement.topic
    if topic is None:
        return
    expression = signal.tokens
    if expression[-1].i - expression[0].i >= len(expression):  # Of "pushed prices up", the word with the meaning.
        expression = expression[-1:]
    score = signal.score * (0.8 if signal.head.dep in _ATTRIBUTIVE or signal.head.pos in NOUNS else 1)
    if subject := _evaluated_subject(judgement, context):
        yield Opinion(expression=(signal.head, topic), head=subject, judgement=judgement, score=score)
        return
    shares = signal.head.dep not in _ATTRIBUTIVE and topic.dep != "compound"
    for head in with_conjuncts(topic) if shares else [topic]:
        has_own = head is not topic and any(word in context.appraisals for word in (head, *head.children))
        if context.is_thing(head) and not context.has("holder", head) and not has_own:
            yield Opinion(expression=expression, head=head, judgement=judgement, score=score)


def _evaluated_subject(judgement: Judgement, context: Context) -> Token | None:
    """In "this fragmentation increases costs", verb and bare object together judge the subject."""
    verb, topic = judgement.signal.head, judgement.topic
    if (
        topic is None
        or topic.dep != "dobj"
        or topic.i != verb.i + 1
        or topic.children
        or verb.tag not in ("VBZ", "VBP")
    ):
        return None
    subject = next(iter(verb.dependents("nsubj")), None)
    if subject is None or subject.pos != "NOUN" or not context.is_thing(subject) or context.has("holder", subject):
        return None
    return None if any(word in context.appraisals for word in subject.children) else subject


def _cause_of(draft: Opinion, context: Context) -> list[Token]:
    """What acts on a target: "higher yields" in "higher yields drive down prices" and "hit by higher yields"."""
    signal = draft.judgement.signal
    verb = signal.head
    if verb.pos not in VERBS or verb.dep in _ATTRIBUTIVE:
        return []
    sources = [word for word in verb.dependents("agent", "prep") if word.lower in ("by", "on", "from")]
    if draft.head is object_of(signal, context) and (subject := subject_of(verb)) and subject.pos == "NOUN":
        sources.append(subject)
    words = [word for source in sources for word in source.subtree()]
    return [] if verb in words or draft.head in words else words


def _without_overruled(drafts: list[Opinion]) -> list[Opinion]:
    """What is said of a thing outranks its adjective ("high inflation eased"), and a later verb an earlier one."""

    def rank(draft: Opinion) -> tuple[bool, bool, int]:
        head = draft.judgement.signal.head
        return head.dep not in _ATTRIBUTIVE, bool(draft.judgement.sign), head.i

    deciding: dict[Token, Opinion] = {}
    kept = []
    for draft in sorted(drafts, key=rank, reverse=True):
        first = deciding.setdefault(draft.head, draft)
        if rank(draft)[0] or first.judgement.sign == draft.judgement.sign:
            kept.append(draft)
    return kept


def _is_of_interest(opinion: Opinion, context: Context) -> bool:
    """Terms and names are targets; another thing only where it is judged outright, in a sentence on business."""
    if any(word in context.terms for word in opinion.target):
        return True
    head = opinion.judgement.signal.head
    is_predicate = head.dep not in _ATTRIBUTIVE and head.pos not in NOUNS
    if opinion.head.pos == "PROPN":
        return head.dep not in _ATTRIBUTIVE and bool(opinion.judgement.sign)
    return is_predicate and bool(opinion.judgement.sign) and (bool(context.terms) or opinion.judgement.certainty > 0.8)


def _without_overlaps(opinions: list[Opinion]) -> list[Opinion]:
    """Targets are the same or apart; of two that overlap, the one that is ranked first stays."""
    owners: dict[Token, tuple[Token, ...]] = {}
    kept = []
    for opinion in opinions:
        if all(owners.get(word, opinion.target) == opinion.target for word in opinion.target):
            owners.update(dict.fromkeys(opinion.target, opinion.target))
            kept.append(opinion)
    return kept


def _is_wanted(mode: Mode, opinions: Sequence[Opinion], aside: set[Token], context: Context) -> bool:
    if mode.label == "CONDITIONAL":
        return bool(opinions or context.terms)
    if mode.label == "PREMISE":
        return bool(opinions)
    return mode.label is not None and mode.tokens[0] not in aside and bool(targets_of(mode, opinions))
