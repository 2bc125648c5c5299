"""Which event causes which: by a connective ("due to", "as", "amid"), or by the grammar alone."""

from collections.abc import Iterator, Sequence

from recommenders.analysis.sentence import Sentence, Token
from recommenders.analysis.syntax import SUBJECTS, path_between, phrase_after
from recommenders.events.attachment import REACH, distance
from recommenders.events.mention import Mention, Tie
from recommenders.events.type_groups import POSITIONS
from recommenders.lexicons.store import Lexicons
from recommenders.rules.causation import find_causations

_PRICE_MOVES = frozenset({"MOVEMENT_UP_GAIN", "MOVEMENT_DOWN_LOSS", "MOVEMENT_FLAT"}) | POSITIONS
_QUARRELS = frozenset({"GEOPOLITICAL_TENSION", "TRADE_FINANCIAL_TENSION"})
_DRIVERS = _QUARRELS | {"NEGATIVE_SENTIMENT", "OVERSUPPLY", "SLOW_WEAK", "CAUSE_MOVEMENT_DOWN_LOSS"}
_NO_EFFECTS = _QUARRELS | {"EMBARGO"}  # Market reports give these as causes, and seldom explain them.
_CONTRASTS = frozenset({"despite", "but", "although", "though", "while", "even", "than", "whilst", "whereas"})


def find_causes(triggers: Sequence[Mention], sentence: Sentence, lexicons: Lexicons) -> list[Tie]:
    if len(triggers) < 2:
        return []
    ties = [*_by_connective(triggers, sentence, lexicons), *_by_grammar(triggers, sentence.tokens)]
    best: dict[frozenset[Mention], Tie] = {}
    for tie in sorted(ties, key=lambda tie: -tie.score):
        if tie.target.label not in _NO_EFFECTS and tie.source.label not in POSITIONS:
            best.setdefault(frozenset((tie.source, tie.target)), tie)
    return [*best.values(), *_by_backdrop(triggers, {tie.source for tie in best.values()}, sentence.tokens)]


def _by_connective(triggers: Sequence[Mention], sentence: Sentence, lexicons: Lexicons) -> Iterator[Tie]:
    tokens = sentence.tokens
    for link in find_causations(sentence, lexicons):
        if link.text.lower() == "after" and link.cause_words[0].tag == "VBG":
            continue  # "Rose after falling on Monday" only tells what came before.
        score = 0.45 if link.text.lower() in ("as", "after", "following") else 0.7
        yield from _across(link.tokens, link.cause_words, link.effect_words, score, triggers, tokens)


def _across(
    connective: Sequence[Token],
    cause_words: Sequence[Token],
    effect_words: Sequence[Token],
    score: float,
    triggers: Sequence[Mention],
    tokens: Sequence[Token],
) -> Iterator[Tie]:
    """Tie each main event of the cause to the main event of the effect."""
    link = Mention(connective, "")
    near = [trigger for trigger in triggers if abs(trigger.start - link.start) < REACH]
    causes = _outermost([trigger for trigger in near if trigger.head in cause_words])
    effects = _outermost([trigger for trigger in near if trigger.head in effect_words])
    if effects:
        effect = min(effects, key=lambda one: distance(one, link, (), tokens) + 2 * (one.label in POSITIONS))
        for cause in causes:
            if cause is not effect and not _contrasts(cause, effect, tokens):
                yield Tie(cause, effect, "CAUSE", score, f"“{link.text}” gives “{cause.text}” as the cause")


def _by_grammar(triggers: Sequence[Mention], tokens: Sequence[Token]) -> Iterator[Tie]:
    for word in tokens:
        before = [trigger for trigger in triggers if trigger.stop <= word.i]
        is_ground = word.lower == "on" and any(trigger.label in _PRICE_MOVES for trigger in before)
        if is_ground or word.dep == "agent":  # "Rose on supply fears", "lifted by strong demand".
            yield from _across([word], phrase_after(word, tokens), tokens[: word.i], 0.62, triggers, tokens)
        elif word.dep in SUBJECTS and word.head.dependents("dobj", "ccomp") and word.dep != "nsubjpass":
            # "Sanctions cut exports", "weak demand sent prices lower".
            verb = word.head
            done = [verb, *(token for part in verb.dependents("dobj", "ccomp", "advmod") for token in part.subtree())]
            yield from _across([verb], word.subtree(), done, 0.6, triggers, tokens)


def _by_backdrop(triggers: Sequence[Mention], explained: set[Mention], tokens: Sequence[Token]) -> Iterator[Tie]:
    """A report that opens with a price move goes on to name what moves prices, with or without a connective."""
    move, *others = triggers
    if move.label in _PRICE_MOVES - POSITIONS:
        near = [other for other in others if other.label in _DRIVERS and other.start - move.stop < REACH]
        for driver in _outermost(near):
            if driver not in explained and not _contrasts(driver, move, tokens):
                yield Tie(driver, move, "CAUSE", 0.35, f"“{driver.text}” is named as the backdrop to “{move.text}”")


def _outermost(triggers: Sequence[Mention]) -> list[Mention]:
    """Without those that lie inside another, as "weak" does in "fears of weak demand"."""

    def is_inside(inner: Mention, outer: Mention) -> bool:
        up, _, down = path_between(outer.head, inner.head)
        return not up and bool(down) and all(word.dep != "conj" for word in down)

    return [inner for inner in triggers if not any(is_inside(inner, outer) for outer in triggers)]


def _contrasts(first: Mention, second: Mention, tokens: Sequence[Token]) -> bool:
    between = tokens[min(first.stop, second.stop) : max(first.start, second.start)]
    return any(word.lower in _CONTRASTS for word in between)
