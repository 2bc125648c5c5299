"""What the word lists say about the words around a thesaurus match."""

from collections import defaultdict

from recommenders.analysis.sentence import Sentence, Token
from recommenders.analysis.syntax import is_hyphen, word_at
from recommenders.lexicons.lexicon import Match
from recommenders.lexicons.store import Lexicons
from recommenders.rules.appraisal import FALSE_FRIEND

_SHORT_HEADING = 6  # In tokens.


class TermContext:
    """One sentence, with the roles that term_context.tsv gives its words."""

    def __init__(self, sentence: Sentence, lexicons: Lexicons) -> None:
        self.tokens = sentence.tokens
        self.thesaurus = lexicons["terms"]
        self.is_headline = sentence.is_headline or _is_heading(self.tokens)
        self._appraisal = lexicons["appraisal"]
        self._phrases: defaultdict[tuple[str, int], list[Match]] = defaultdict(list)
        for match in lexicons["term_context"].matches(self.tokens):
            for index in range(match.start, match.stop):
                self._phrases[match.entry.label, index].append(match)

    def at(self, index: int) -> Token | None:
        return self.tokens[index] if 0 <= index < len(self.tokens) else None

    def word(self, index: int) -> str:
        return word_at(self.tokens, index)

    def phrases(self, role: str, index: int) -> list[Match]:
        """The listed phrases with this role that cover the token, longest first among those that start together."""
        return self._phrases.get((role, index), [])

    def has(self, role: str, index: int) -> bool:
        return (role, index) in self._phrases

    def is_exactly(self, role: str, start: int, stop: int) -> bool:
        return any(match.start == start and match.stop == stop for match in self.phrases(role, start))

    def appraises(self, token: Token) -> bool:
        """Whether the word evaluates or tells of a change, and so is said about a term and not part of it."""
        forms = {token.lower, token.lemma, token.lower.removesuffix("s")}
        return any(entry.label != FALSE_FRIEND for form in forms for entry in self._appraisal.lookup(form))

    def is_hyphen(self, index: int) -> bool:
        return is_hyphen(self.tokens, index)

    def word_start(self, index: int) -> int:
        """Where the hyphenated word that holds this token starts."""
        while self.is_hyphen(index - 1):
            index -= 2
        return index

    def word_stop(self, index: int) -> int:
        while self.is_hyphen(index + 1):
            index += 2
        return index + 1

    def starts_clause(self, index: int) -> bool:
        """Whether any word would have a capital here."""
        return not self.word(index - 1)[-1:].isalnum() and self.word(index - 1) not in (",", "&", "-", "'s")


def _is_heading(tokens: list[Token]) -> bool:
    """A title such as "Fuel Expense", which has too few words to count as a headline."""
    return len(tokens) <= _SHORT_HEADING and not any(token.text.islower() and len(token.text) > 3 for token in tokens)
