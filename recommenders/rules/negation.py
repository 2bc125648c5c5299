"""Negation cues: the lexicon's phrases, less the uses that negate nothing."""

from collections.abc import Sequence
from dataclasses import dataclass

from recommenders.analysis.sentence import Sentence, Token, head_of, per_sentence, quote
from recommenders.analysis.syntax import is_hyphen, word_at
from recommenders.analysis.token_run import TokenRun
from recommenders.base import RuleRecommender
from recommenders.document import Suggestion
from recommenders.lexicons.lexicon import Entry, Match, longest
from recommenders.lexicons.part_of_speech import fits_pos
from recommenders.lexicons.store import Lexicons

NOT = frozenset({"not", "n't", "nt"})
_QUANTIFIERS = frozenset({"few", "little"})
_ZEROS = frozenset({"zero", "nil", "null", "naught", "nought", "cipher", "cypher"})
_NEAR_NEGATIONS = _QUANTIFIERS | {"barely", "hardly", "rarely", "scarce", "scarcely", "seldom"}
_DEGREES = frozenset({"very", "so", "too", "relatively", "comparatively", "precious", "how", "but"})
_DETERMINERS = frozenset({"a", "an", "the", "every", "these", "those", "some", "another", "what"})
_ORDINALS = frozenset({"past", "last", "next", "first", "coming", "previous", "prior", "final", "following"})


@dataclass(frozen=True, slots=True)
class Cue(TokenRun):
    tokens: tuple[Token, ...]
    score: float
    reason: str

    @property
    def head(self) -> Token:
        return head_of(self.tokens)


class NegationRecommender(RuleRecommender):
    def suggest(self, sentence: Sentence) -> list[Suggestion]:
        return [
            Suggestion(begin=cue.begin, end=cue.end, label="negation", score=cue.score, explanation=cue.reason)
            for cue in find_negations(sentence, self.toolkit.lexicons)
        ]


@per_sentence
def find_negations(sentence: Sentence, lexicons: Lexicons) -> list[Cue]:
    """The cues of a sentence, in text order."""
    tokens = sentence.tokens
    fitting = (match for match in lexicons["negation"].matches(tokens) if _fits(match, tokens))
    return [
        _cue(tokens[match.start : match.stop], tokens)
        for match in longest(fitting)
        if match.entry.label != "none" and not _negates_nothing(match, sentence)
    ]


def is_reply(token: Token, tokens: Sequence[Token]) -> bool:
    """A "no" that answers a question, and so negates nothing in its own sentence."""
    following = word_at(tokens, token.i + 1)
    return token.lower == "nope" or (token.lower == "no" and (not following or following[0] in ",.;:!?-–—"))


def _cue(words: Sequence[Token], tokens: Sequence[Token]) -> Cue:
    first = words[0]
    if is_reply(words[-1], tokens):
        score, kind = 0.7, "is a negative reply"
    elif first.lower in _NEAR_NEGATIONS:
        score, kind = 0.65, "all but negates"
    elif first.lower in _ZEROS:
        score, kind = 0.55, "says that there is none"
    elif first.pos in ("VERB", "NOUN", "ADJ") or words[-1].lower in ("than", "of", "but"):
        score, kind = 0.7, "negates by its meaning"
    else:
        score, kind = 0.95, "is a negation word"
    return Cue(tuple(words), score, f"“{quote(words)}” {kind}")


def _fits(match: Match, tokens: Sequence[Token]) -> bool:
    if not fits_pos(match, tokens):
        return False
    # In "no more than" and "no more volatile", the comparative is not part of the cue.
    if match.stop - match.start == 2 and word_at(tokens, match.start + 1) in ("more", "longer"):
        following = tokens[match.stop : match.stop + 1]
        more = tokens[match.start + 1].lower == "more"
        if any(token.lower in ("than", "of") or (more and token.pos == "ADJ") for token in following):
            return False
    return _has_complement(match.entry, tokens[match.start], tokens[match.stop : match.stop + 8])


def _has_complement(entry: Entry, word: Token, following: Sequence[Token]) -> bool:
    needed = entry.get("takes").lower().split()
    if not needed or (following and following[0].lower in needed):
        return True
    if "object" in needed and word.dependents("dobj", "ccomp", "xcomp", "nsubjpass"):
        return True
    if "infinitive" not in needed:
        return False
    for index, token in enumerate(following[:-1]):
        if token.lower == "to":
            verb = following[index + 1] if token.tag != "TO" else token.head
            # "The failure of banks to lend", but not "declined sharply to reach a low".
            attached = index == 0 or (word.lemma != "decline" and verb.head is word and verb.dep in ("xcomp", "acl"))
            return attached and verb.pos in ("VERB", "AUX") and verb.tag == "VB"
    return False


def _negates_nothing(match: Match, sentence: Sentence) -> bool:
    tokens = sentence.tokens
    word = tokens[match.start]
    if _in_compound(match, tokens) or _in_name(match, sentence):
        return True
    if match.stop - match.start > 1:
        return False
    if word.lower == "no":
        return _means_number(word, tokens) or _is_assurance(word, tokens)
    if word.lower in NOT:
        return _is_idle_not(word, tokens)
    if word.lower in _QUANTIFIERS:
        return _means_some_or_small(word, tokens)
    if word.lemma in _ZEROS:
        return not _means_none(word, tokens)
    return word.text == "NADA" and not sentence.text.isupper()


def _in_compound(match: Match, tokens: Sequence[Token]) -> bool:
    """As in "no-frills" and "near-zero"."""
    opens_compound = is_hyphen(tokens, match.stop) and word_at(tokens, match.stop + 1) not in ("one", "changed")
    return opens_compound or is_hyphen(tokens, match.start - 1)


def _in_name(match: Match, sentence: Sentence) -> bool:
    tokens = sentence.tokens
    word = tokens[match.start]
    if not word.text.istitle() or sentence.is_headline:
        return False
    before_name = match.stop < len(tokens) and tokens[match.stop].text.istitle() and tokens[match.stop].pos == "PROPN"
    if word.i and tokens[word.i - 1].text.isalpha():
        return before_name or (word.pos == "PROPN" and tokens[word.i - 1].text.istitle())
    return before_name and word.pos in ("PROPN", "ADJ", "NUM")


def _means_number(no: Token, tokens: Sequence[Token]) -> bool:
    following = word_at(tokens, no.i + 1)
    if following == ".":
        following = word_at(tokens, no.i + 2)
        # The number may be cut off, on a line of its own.
        after_word = no.text == "No" and (word_at(tokens, no.i - 1).isalpha() or word_at(tokens, no.i - 1) == ")")
        return following[:1].isdigit() or following == "of" or after_word
    return following == "of" or (following.isdigit() and (len(following) < 3 or (no.i > 0 and no.text == "No")))


def _is_assurance(no: Token, tokens: Sequence[Token]) -> bool:
    """In "rates will no doubt rise" the phrase means "surely"; in "there is no doubt" it denies the doubt."""
    if word_at(tokens, no.i + 1) != "doubt":
        return False
    if no.i + 2 < len(tokens) and tokens[no.i + 2].tag in ("VBN", "VBD"):
        return True
    before = tokens[max(0, no.i - 3) : no.i]
    return not any(token.lower == "there" for token in before) and not (
        before and (before[-1].lemma in ("have", "leave") or before[-1].pos == "ADP")
    )


def _is_idle_not(word: Token, tokens: Sequence[Token]) -> bool:
    if word.text == "NT" and not (word.i and tokens[word.i - 1].end == word.begin):
        return True  # As in NT$, the Taiwan dollar.
    if word_at(tokens, word.i - 1) == "or" and any(token.lower == "whether" for token in tokens[: word.i]):
        return word.i + 1 == len(tokens) or tokens[word.i + 1].pos == "PUNCT"
    # A question tag: "…, isn't it?" or "…, is it not?"
    for start in (word.i - 1, word.i - 2):
        if word_at(tokens, start - 1) == "," and word_at(tokens, start + 3) in ("?", ","):
            verb, *rest = tokens[start : start + 3]
            return verb.pos in ("AUX", "VERB") and any(token.tag in ("PRP", "EX") for token in rest)
    return False


def _means_some_or_small(word: Token, tokens: Sequence[Token]) -> bool:
    """As in "a few", "the past few months" and "its little brother"."""
    before = word.i - 1
    while word_at(tokens, before) in _DEGREES:
        before -= 1
    if before >= 0 and (tokens[before].lower in _DETERMINERS | _ORDINALS or tokens[before].tag in ("PRP$", "POS")):
        return True
    if word_at(tokens, before) == "as" and word_at(tokens, word.i + 1) == "as":
        return True
    if word.lower == "little" and word_at(tokens, word.i + 1) == "bit":
        return True
    noun = word.head
    if word.dep != "amod":
        return False
    if word.lower == "few":
        return bool(noun.dependents("det", "poss")) or any(
            child.lower == "ago" for child in (noun.head, *noun.children)
        )
    return (
        bool(noun.dependents("det", "poss", "nummod"))
        or (word.i > 0 and tokens[word.i - 1].dep == "amod")
        or noun.tag in ("NNS", "NNP", "NNPS")
    )


def _means_none(word: Token, tokens: Sequence[Token]) -> bool:
    """As in "zero growth" and "growth was nil", unlike a level on a scale: "rates near zero"."""
    if word.lower in ("naught", "nought"):
        return True
    if word.pos == "VERB" or word_at(tokens, word.i + 1) in ("to", "%"):
        return False
    if word.dep in ("attr", "acomp", "dobj"):
        return not any(child.lower in ("near", "above", "below", "around") for child in word.children)
    return word.dep in ("nummod", "amod", "compound") and word.head.pos == "NOUN" and not word.head.dependents("det")
