"""The opinions of a sentence's central message, as an annotator would draw them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from recommenders.analysis.sentence import Sentence, Token, per_sentence
from recommenders.analysis.syntax import ATTRIBUTIVE, NOUNS, SUBJECTS, VERBS, predicate_over, with_conjuncts, word_at
from recommenders.lexicons.store import Lexicons
from recommenders.opinion.attachment import object_of, subject_of
from recommenders.opinion.context import Context, context_of
from recommenders.opinion.modes import Mode, find_modes
from recommenders.opinion.polarity import Judgement, find_judgements
from recommenders.opinion.signals import is_listed
from recommenders.opinion.targets import is_attached_hyphen, target_words

_CLEAR_CUE = 0.8


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Opinion:
    expression: tuple[Token, ...]
    head: Token  # Of the target.
    target: tuple[Token, ...] = ()
    judgement: Judgement
    score: float


@dataclass(frozen=True, slots=True)
class CentralMessage:
    opinions: list[Opinion]  # The first of those that share a target decides its polarity.
    modes: list[Mode]


@per_sentence
def read_opinions(sentence: Sentence, lexicons: Lexicons) -> CentralMessage:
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
    opinions = [replace(opinion, score=opinion.score * _interest(opinion, context)) for opinion in opinions]
    opinions = _without_overlaps([opinion for opinion in opinions if opinion.score])
    modes = [_weighed(mode, opinions, aside, context) for mode in modes]
    return CentralMessage(opinions, [mode for mode in modes if mode.score])


def _is_stated(judgement: Judgement, context: Context) -> bool:
    signal, head = judgement.signal, judgement.signal.head
    if signal.kind == "implicit" or judgement.absorbed or _is_goal(head, context):
        return False
    if is_listed("idle", signal, context) and not (signal.direction and head.dependents("agent")):
        return False
    if head.pos in NOUNS:
        return _is_event(head, context)
    if not (signal.direction or signal.valence):  # "In line with" mostly just links two things.
        return head.dep not in ("prep", "advmod") or head.head.lemma in ("be", "remain", "stay", "come")
    term = context.terms.get(head)
    return not (term and head is not term.head)


def _is_event(noun: Token, context: Context) -> bool:
    """Whether a noun reports something ("a rise in costs", "9% revenue growth") or only names it ("credit losses")."""
    term = context.terms.get(noun)
    is_gloss = (word_at(context.tokens, noun.i - 1), word_at(context.tokens, noun.i + 1)) == ("(", ")")
    if is_gloss or noun.dep == "compound" or (term and noun is not term.head):
        return False
    if not noun.dependents(*ATTRIBUTIVE) or noun.dep in ("ROOT", "attr", "dobj"):
        return True
    return bool(noun.dependents("det")) or not term or _has_figure(noun, context)


def _has_figure(noun: Token, context: Context) -> bool:
    return any(word.pos == "NUM" for word in context.tokens[max(0, noun.i - 5) : noun.i + 4])


def _is_goal(word: Token, context: Context) -> bool:
    """What someone acts or is obliged to bring about is no opinion on how things are: "to strengthen our capital"."""
    verb = predicate_over(word)
    while verb.dep == "conj" and not verb.dependents(*SUBJECTS) and verb.tag == "VB":
        verb = verb.head
    helpers = verb.dependents("aux")
    if any(context.has("obliges", helper) for helper in helpers):
        return True
    if not any(helper.tag == "TO" for helper in helpers):
        return False
    if verb.dep == "xcomp":
        return context.has("obliges", verb.head) or _is_goal(verb.head, context)
    is_headline_future = verb.head.dep == "ROOT" and verb.head.pos not in VERBS  # "Exports to rise".
    return verb.dep in ("advcl", "acl", "relcl") and not is_headline_future


def _drafts(judgement: Judgement, context: Context) -> Iterator[Opinion]:
    signal, topic = judgement.signal, judgement.topic
    if topic is None:
        return
    score = signal.score * _prominence(signal.head)
    if subject := _evaluated_subject(judgement, context):
        yield Opinion(expression=(signal.head, topic), head=subject, judgement=judgement, score=score)
        return
    shares = signal.head.dep not in ATTRIBUTIVE and topic.dep != "compound"
    for head in with_conjuncts(topic) if shares else [topic]:
        has_own = head is not topic and any(word in context.appraisals for word in (head, *head.children))
        if context.is_thing(head) and not context.has("holder", head) and not has_own:
            yield Opinion(expression=_expression(judgement, context), head=head, judgement=judgement, score=score)


def _prominence(word: Token) -> float:
    """What a main clause says is likelier to be the central message than what a modifier or an aside does."""
    in_passing = word.dep in ATTRIBUTIVE or word.pos in NOUNS
    is_subordinate = predicate_over(word).dep in ("relcl", "acl", "advcl", "pcomp")
    return (0.8 if in_passing else 1) * (0.85 if is_subordinate else 1)


def _expression(judgement: Judgement, context: Context) -> tuple[Token, ...]:
    words, tokens = judgement.signal.tokens, context.tokens
    start, stop = words[0].i, words[-1].i + 1
    if stop - start > len(words):  # Of "pushed prices up", the word with the meaning.
        return words[-1:]
    if start > 1 and is_attached_hyphen(tokens[start - 1], context):
        start -= 2
    elif word_at(tokens, start - 1) in ("too", "less"):  # They decide the polarity.
        start -= 1
    return tuple(tokens[start:stop])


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
    if verb.pos not in VERBS or verb.dep in ATTRIBUTIVE:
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
        return head.dep not in ATTRIBUTIVE, bool(draft.judgement.sign), head.i

    signs: dict[Token, int] = {}
    kept, disputed = [], set()
    for draft in sorted(drafts, key=rank, reverse=True):
        if signs.setdefault(draft.head, draft.judgement.sign) == draft.judgement.sign:
            kept.append(draft)
        elif rank(draft)[0]:
            kept.append(draft)
            disputed.add(draft.head)
    return [replace(draft, score=draft.score * 0.7) if draft.head in disputed else draft for draft in kept]


def _interest(opinion: Opinion, context: Context) -> float:
    """Terms are targets; names and other things only where they are judged outright, and mostly in talk of business."""
    if any(word in context.terms for word in opinion.target):
        return 1
    head, judgement = opinion.judgement.signal.head, opinion.judgement
    if not judgement.sign or (len(opinion.target) == 1 and context.has("part", opinion.head)):
        return 0
    if context.has("good-thing", opinion.head) or context.has("bad-thing", opinion.head):
        return 0.9
    if opinion.head in context.appraisals and judgement.signal.kind == "change":  # "Uncertainty has increased."
        return 0.85
    if head.dep in ATTRIBUTIVE or (head.pos in NOUNS and opinion.head.dep not in SUBJECTS):
        return 0
    if context.terms or any(word.text == "%" for word in predicate_over(head).subtree()):
        return 0.85
    is_actor = opinion.head.pos == "PROPN" or context.has("stands-for-company", opinion.head)
    return 0.6 if is_actor and (opinion.head.dep == "nsubj" or judgement.signal.valence) else 0


def _without_overlaps(opinions: list[Opinion]) -> list[Opinion]:
    """Targets are the same or apart; of two that overlap, the one that is ranked first stays."""
    owners: dict[Token, tuple[Token, ...]] = {}
    kept = []
    for opinion in opinions:
        if all(owners.get(word, opinion.target) == opinion.target for word in opinion.target):
            owners.update(dict.fromkeys(opinion.target, opinion.target))
            kept.append(opinion)
    return kept


def _weighed(mode: Mode, opinions: Sequence[Opinion], aside: set[Token], context: Context) -> Mode:
    """A mode belongs to an opinion. Without one, only a clear cue about a term stays, at a lower score."""
    if mode.label in ("CONDITIONAL", "PREMISE"):
        has_opinion, has_term = bool(opinions), bool(context.terms) and mode.label == "CONDITIONAL"
    elif mode.label is None or mode.tokens[0] in aside:
        has_opinion = has_term = False
    else:
        has_opinion = any(opinion.judgement.signal.head in mode.about for opinion in opinions)
        is_judged = mode.label == "GUESS" or not mode.about.isdisjoint(context.appraisals)
        has_term = mode.score >= _CLEAR_CUE and is_judged and bool(context.terms)
    return replace(mode, score=mode.score * (1 if has_opinion else 0.6 if has_term else 0))
