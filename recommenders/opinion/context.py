"""What the opinion rules know about the words of one sentence."""

from collections import defaultdict

from recommenders.analysis.sentence import Sentence, Token, per_sentence
from recommenders.analysis.syntax import NOUNS, word_at
from recommenders.lexicons.lexicon import Match
from recommenders.lexicons.store import Lexicons
from recommenders.rules.appraisal import find_appraisals
from recommenders.rules.terms import find_terms


class Context:
    def __init__(self, sentence: Sentence, lexicons: Lexicons) -> None:
        self.sentence = sentence
        self.lexicons = lexicons
        self.tokens = sentence.tokens
        self.terms = {token: term for term in find_terms(sentence, lexicons) for token in term.tokens}
        self.appraisals = {token: each for each in find_appraisals(sentence, lexicons) for token in each.tokens}
        self.matches: dict[str, list[Match]] = defaultdict(list)
        self._ends: set[tuple[str, int]] = set()
        for match in lexicons["opinion_context"].matches(self.tokens):
            self.matches[match.entry.label].append(match)
            self._ends.add((match.entry.label, match.stop - 1))

    def has(self, label: str, token: Token) -> bool:
        """Whether a phrase with this label in `opinion_context` ends at the token."""
        return (label, token.i) in self._ends

    def is_amount(self, token: Token) -> bool:
        """A figure, unit or date."""
        if self.has("currency", token) and word_at(self.tokens, token.i + 1)[:1].isdigit():
            return True
        if token in self.terms and not self.has("amount", token):
            return False
        return token.pos in ("NUM", "SYM") or token.text[0].isdigit() or self.has("amount", token)

    def is_thing(self, token: Token) -> bool:
        """Something that an opinion can be about."""
        return (token.pos in NOUNS or token in self.terms) and not self.is_amount(token) and not is_address(token)


def is_address(token: Token) -> bool:
    return token.text.startswith(("http", "www.", "@", "#"))


@per_sentence
def context_of(sentence: Sentence, lexicons: Lexicons) -> Context:
    return Context(sentence, lexicons)
