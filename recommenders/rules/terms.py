"""Terms of interest: noun phrases that hold an entry of the thesaurus."""

from dataclasses import dataclass

from recommenders.analysis.sentence import Sentence, Token, per_sentence, quote
from recommenders.analysis.token_run import TokenRun
from recommenders.base import RuleRecommender
from recommenders.document import Suggestion
from recommenders.lexicons.lexicon import Entry, Match, longest
from recommenders.lexicons.store import Lexicons
from recommenders.rules.term_bounds import takes_head, widen_left, widen_right
from recommenders.rules.term_context import TermContext
from recommenders.rules.term_senses import is_term

# No corpus marks terms of interest, so the scores rank kinds of evidence and are not measured rates.
_PHRASE_SCORE = 0.92  # Several words, or an abbreviation.
_WORD_SCORE = 0.82
_AMBIGUOUS_SCORE = 0.62
_WIDENED_PENALTY = 0.07  # The rules chose a boundary.
_UNLISTED_HEAD_PENALTY = 0.15  # The entry only modifies another noun.
_TAG_PENALTY = 0.1  # The tagger saw no noun.

_LINKING_WORDS = frozenset("of on per for from to under before after at provided used held given".split())


@dataclass(frozen=True, slots=True, kw_only=True)
class Term(TokenRun):
    tokens: tuple[Token, ...]
    head: Token  # The noun that links the term to the rest of the sentence.
    entry: Entry  # The entry that gives the label.
    more_is: str  # "good", "bad" or "neutral", for the health of business and the economy.
    score: float

    @property
    def label(self) -> str:
        return self.entry.label


@dataclass(slots=True)
class _Phrase:
    start: int
    stop: int
    head: int
    matches: list[Match]  # Those up to the head, in text order.


class TermRecommender(RuleRecommender):
    def suggest(self, sentence: Sentence) -> list[Suggestion]:
        return [
            Suggestion(begin=term.begin, end=term.end, label=term.label, score=term.score, explanation=_reason(term))
            for term in find_terms(sentence, self.toolkit.lexicons)
        ]


@per_sentence
def find_terms(sentence: Sentence, lexicons: Lexicons) -> list[Term]:
    """The sentence's terms in text order; they never overlap."""
    candidates = lexicons["terms"].matches(sentence.tokens)
    if not candidates:
        return []
    context = TermContext(sentence, lexicons)
    matches = longest(match for match in candidates if is_term(context, match))
    phrases = _join(context, _compounds(context, matches))
    return [_term(context, phrase) for phrase in phrases if not _is_too_bare(context, phrase)]


def _compounds(context: TermContext, matches: list[Match]) -> list[_Phrase]:
    """Run each match on to the end of its compound noun, through any further matches."""
    starting_at = {match.start: match for match in matches}
    starts = set(starting_at)
    phrases: list[_Phrase] = []
    for match in matches:
        if phrases and match.start < phrases[-1].stop:
            continue
        held, stop = [match], match.stop
        while True:
            following = starting_at.get(stop + context.is_hyphen(stop))
            if following and (takes_head(context, stop - 1) or stop > held[-1].stop or context.is_hyphen(stop)):
                held.append(following)
                stop = following.stop
            elif (wider := widen_right(context, stop, starts)) > stop:
                stop = wider
            else:
                break
        head = stop - 1 if stop > held[-1].stop else _head_index(context, held[-1])
        phrases.append(_Phrase(match.start, stop, head, held))
    return phrases


def _head_index(context: TermContext, match: Match) -> int:
    """The last word, or the one before a preposition: "cost of sales"."""
    for index in range(match.start + 1, match.stop - 1):
        if context.word(index) in _LINKING_WORDS and not context.is_hyphen(index - 1):
            return index - 1
    return match.stop - 1


def _join(context: TermContext, phrases: list[_Phrase]) -> list[_Phrase]:
    """Add the modifiers, and merge a phrase into the next where those reach it."""
    joined: list[_Phrase] = []
    for phrase in phrases:
        phrase.start = widen_left(context, phrase.start, phrase.stop)
        while joined and phrase.start < joined[-1].stop:
            earlier = joined.pop()
            phrase.start = min(phrase.start, earlier.start)
            phrase.matches[:0] = earlier.matches
        if joined and _is_of_term(context, joined[-1], phrase):
            joined[-1].stop = phrase.stop
            joined[-1].matches[:0] = phrase.matches  # "The price of oil" reads as "oil price".
        else:
            joined.append(phrase)
    return joined


def _is_of_term(context: TermContext, first: _Phrase, second: _Phrase) -> bool:
    return second.start == first.stop + 1 and context.word(first.stop) == "of" and context.has("of-head", first.head)


def _is_too_bare(context: TermContext, phrase: _Phrase) -> bool:
    """True of half a hyphenated word ("market-leading"), and of a vague word on its own ("a job")."""
    if context.is_hyphen(phrase.stop):
        return True
    if phrase.stop - phrase.start > 1:
        return False
    is_vague = any(
        match.entry.phrase == context.word(phrase.start) for match in context.phrases("needs-modifier", phrase.start)
    )
    return is_vague or context.is_hyphen(phrase.start - 1)


def _term(context: TermContext, phrase: _Phrase) -> Term:
    # In "cost growth" and "debt levels" the head only measures, and the word before it says what and how welcome.
    telling = [match for match in phrase.matches if not context.is_exactly("measure", match.start, match.stop)]
    main = (telling or phrase.matches)[-1]
    head_is_known = all(context.has("measure", index) for index in range(main.stop, phrase.head + 1))
    return Term(
        tokens=tuple(context.tokens[phrase.start : phrase.stop]),
        head=context.tokens[phrase.head],
        entry=main.entry,
        more_is=(head_is_known and main.entry.get("more_is")) or "neutral",
        score=_score(context, phrase, main, head_is_known=head_is_known),
    )


def _score(context: TermContext, phrase: _Phrase, main: Match, *, head_is_known: bool) -> float:
    if main.stop - main.start > 1 or not main.entry.phrase.islower():
        score = _PHRASE_SCORE
    elif len(phrase.matches) == 1 and context.has("ambiguous", main.start):
        score = _AMBIGUOUS_SCORE
    else:
        score = _WORD_SCORE
    if (phrase.start, phrase.stop) != (main.start, main.stop):
        score -= _WIDENED_PENALTY
    if not head_is_known:
        score -= _UNLISTED_HEAD_PENALTY
    if context.tokens[phrase.head].pos not in ("NOUN", "PROPN", "NUM"):
        score -= _TAG_PENALTY
    return round(score, 2)


def _reason(term: Term) -> str:
    written = quote(term.tokens)
    if written.lower().removesuffix("s") == term.entry.phrase.lower().removesuffix("s"):
        return f"“{term.entry.phrase}” is in the thesaurus."
    return f"Holds the thesaurus term “{term.entry.phrase}”."
