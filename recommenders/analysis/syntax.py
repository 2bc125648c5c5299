"""Small questions about a sentence's tokens and parse that several recommenders ask."""

from collections.abc import Sequence

from recommenders.analysis.sentence import Token, head_of

SUBJECTS = ("nsubj", "nsubjpass", "csubj")
VERBS = ("VERB", "AUX")
NOUNS = ("NOUN", "PROPN")
ATTRIBUTIVE = ("amod", "compound", "nmod")

_PHRASE_ENDS = frozenset({";", ":", "--", "—", "–", "but", "while", "whereas", "although", "though", "despite"})


def word_at(tokens: Sequence[Token], index: int) -> str:
    """In lower case; empty beyond either end of the sentence."""
    return tokens[index].lower if 0 <= index < len(tokens) else ""


def is_hyphen(tokens: Sequence[Token], index: int) -> bool:
    """Whether the token joins two words, unlike a dash."""
    if not 0 < index < len(tokens) - 1 or tokens[index].text != "-":
        return False
    return tokens[index - 1].end == tokens[index].begin and tokens[index].end == tokens[index + 1].begin


def with_conjuncts(token: Token) -> list[Token]:
    """The token and those coordinated after it."""
    found = [token]
    for member in found:
        found.extend(member.dependents("conj"))
    return found


def predicate_over(token: Token) -> Token:
    """The nearest verb at or above a token, or else the root."""
    chain = [token, *token.ancestors()]
    return next((word for word in chain if word.pos in VERBS and word.dep not in ("amod", "prep")), chain[-1])


def top_of(words: Sequence[Token]) -> Token:
    """The same as `head_of`, but quick on a long stretch, where few words hang on something outside it."""
    inside = {word for word in words if word.pos != "PUNCT"}
    return head_of([word for word in words if word.head is word or word.head not in inside])


def path_between(source: Token, target: Token) -> tuple[list[Token], Token, list[Token]]:
    """The words from the source upwards, the lowest word above both, and the words from there down to the target."""
    above_source, above_target = [source, *source.ancestors()], [target, *target.ancestors()]
    top = above_source[-1]
    while above_source and above_target and above_source[-1] is above_target[-1]:
        top = above_source.pop()
        above_target.pop()
    return above_source, top, above_target[::-1]


def phrase_after(last: Token, tokens: Sequence[Token]) -> list[Token]:
    """The clause or noun phrase that a conjunction or preposition opens."""
    is_conjunction = last.dep in ("mark", "advmod", "aux") and last.head.i > last.i
    owner = last.head if is_conjunction or (last.dep == "pcomp" and not last.children) else last
    stop = owner.subtree()[-1].i + 1
    if stop <= last.i + 1:  # The parser hung the phrase elsewhere.
        stop = next((token.i for token in tokens[last.i + 2 :] if token.text == ","), len(tokens))
    words = list(tokens[last.i + 1 : stop])
    words = words[: next((index for index, word in enumerate(words) if word.lower in _PHRASE_ENDS), len(words))]
    while words and words[-1].pos in ("PUNCT", "CCONJ") and words[-1].text != ")":
        words.pop()
    return words
