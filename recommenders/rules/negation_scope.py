"""What a cue negates, as in *SEM 2012: the whole proposition with its subject, less the cue."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from recommenders.analysis.sentence import Sentence, Token
from recommenders.analysis.syntax import VERBS
from recommenders.base import RuleRecommender
from recommenders.document import Suggestion
from recommenders.rules.negation import Cue, find_negations, is_reply
from recommenders.rules.negation_syntax import ALL_SUBJECTS, is_noun, is_preposition, negated_predicate, top_after

_ARGUMENTS = ("dobj", "attr", "acomp", "xcomp", "ccomp", "prep", "oprd", "dative")
# These open a clause that holds whether or not the main one does.
_CONNECTIVES = frozenset(
    "because since although though unless if while whereas whilst for but so except lest yet however".split()
)
_STOPS = frozenset({";", ":", "--", "—", "–", "?", "!"})


class NegationScopeRecommender(RuleRecommender):
    def suggest(self, sentence: Sentence) -> list[Suggestion]:
        tokens = sentence.tokens
        scopes = [(cue, scope_of(cue, tokens)) for cue in find_negations(sentence, self.toolkit.lexicons)]
        # The layer admits no overlap, so a word in two scopes goes to the wider one.
        owners = {token: cue for cue, scope in sorted(scopes, key=lambda pair: len(pair[1])) for token in scope}
        suggestions = []
        for cue, run in groupby(tokens, key=owners.get):
            if cue and (words := _without_outer_punctuation(list(run))):
                suggestions.append(
                    Suggestion(
                        begin=words[0].begin,
                        end=words[-1].end,
                        label="negated",
                        # The longer a span, the likelier that the parse has put one of its ends wrong.
                        score=round(cue.score * max(0.5, 0.9 - 0.015 * len(words)), 2),
                        explanation=f"Negated by “{cue.text}”",
                    )
                )
        return suggestions


def scope_of(cue: Cue, tokens: Sequence[Token]) -> list[Token]:
    """The words of one cue's scope, in text order."""
    first, last = cue.tokens[0], cue.tokens[-1]
    if is_reply(last, tokens):
        return []
    if is_preposition(cue):
        found = _rightwards(last, top_after(last, tokens), tokens)
    elif is_noun(cue):
        found = _rightwards(last, first, tokens)
        found += [token for owner in first.dependents("poss") for token in owner.subtree()]
    else:
        predicate = negated_predicate(cue, tokens)
        found = [*_leftwards(first, predicate, tokens), *_rightwards(last, predicate, tokens)]
    return sorted(set(found) - set(cue.tokens), key=lambda token: token.i)


def _leftwards(cue: Token, predicate: Token, tokens: Sequence[Token]) -> Iterator[Token]:
    """The part of the proposition before the cue."""
    subjects = [child for child in predicate.dependents(*ALL_SUBJECTS) if child.i < max(cue.i, predicate.i)]
    start = min(cue.i, predicate.i)
    if not subjects:
        yield from _shared_subject(predicate)
    for child in predicate.children:
        if child.i > cue.i and cue not in child.subtree():
            continue
        if child in subjects[-1:] or child.dep in ("aux", "auxpass", "expl") or child.tag in ("WDT", "WP"):
            start = min(start, child.subtree()[0].i)
    if predicate.dep == "relcl" and not any(token.tag in ("WDT", "WP", "WP$", "WRB") for token in predicate.subtree()):
        yield from (token for token in predicate.head.subtree() if token.i <= predicate.head.i)
    for token in reversed(tokens[start : cue.i]):
        if token.text in _STOPS:
            return
        if token.lower != "neither":
            yield token


def _shared_subject(predicate: Token) -> list[Token]:
    """In "sales rose but did not double", the subject of the earlier verb."""
    verb = predicate
    if verb.dep == "conj" and verb.pos not in VERBS:
        # In "the rise was small and not lasting" the verb is shared too.
        verb = next((word for word in verb.ancestors() if word.pos in VERBS), verb)
        shared = verb.dependents(*ALL_SUBJECTS, "aux", "auxpass")
        return [verb, *(token for child in shared for token in child.subtree())] if shared else []
    while verb.dep in ("conj", "xcomp") and verb.pos in VERBS:
        verb = verb.head
        if subjects := verb.dependents(*ALL_SUBJECTS):
            return subjects[-1].subtree()
    return []


def _rightwards(cue: Token, predicate: Token, tokens: Sequence[Token]) -> list[Token]:
    """The part of the proposition after the cue."""
    end = predicate.subtree()[-1].i
    for token in tokens[cue.i + 1 : end + 1]:
        if token.text in _STOPS or (token.i > predicate.i and _ends_scope(token, cue, predicate, tokens)):
            end = token.i - 1
            break
    return list(tokens[cue.i + 1 : end + 1])


def _ends_scope(token: Token, cue: Token, predicate: Token, tokens: Sequence[Token]) -> bool:
    if token.text == ".":
        return True
    if token.dep == "cc":
        if token.lower == "nor" and cue.lower == "neither":
            return False
        if token.lower in ("but", "nor", "yet"):
            return token.head.i < cue.i or token.head is predicate or token.head.head is predicate
        if token.head is predicate:
            second = next((child for child in predicate.dependents("conj") if child.i > token.i), None)
            return token.lower != "or" or second is None or bool(second.dependents(*ALL_SUBJECTS))
    if token.dep == "mark" and token.head.dep == "advcl" and token.lower in _CONNECTIVES:
        # These belong to the proposition: "not as if", "not since prices fell", "not enough for rates to rise".
        inside = (
            tokens[token.i - 1].lower == "as"
            or (token.lower == "since" and predicate.tag == "VBN")
            or (token.lower == "for" and token.head.tag == "VB")
        )
        return token.head.head is predicate and not inside
    return token.text == "," and _comma_ends_scope(token, predicate, tokens)


def _comma_ends_scope(comma: Token, predicate: Token, tokens: Sequence[Token]) -> bool:
    """A comma ends the scope, unless it is in a list or the predicate still waits for its complement."""
    if comma is tokens[-1]:
        return True
    # An aside between a word and its complement: "no sign, however, of a recovery".
    for other in tokens[max(0, comma.i - 3) : min(comma.i + 4, len(tokens) - 1)]:
        if other.text == "," and other is not comma and tokens[max(other.i, comma.i) + 1].lower in ("that", "of"):
            return False
    following = top_after(comma, tokens)
    if following.dep in ("conj", "amod", "nummod") and following.pos not in VERBS:
        return following.head is predicate and predicate.pos in VERBS
    arguments = [child for child in predicate.dependents(*_ARGUMENTS) if child.i > predicate.i]
    if arguments and arguments[0].subtree()[0].i > comma.i:
        return False
    return not (tokens[comma.i - 1].pos == "ADJ" and tokens[comma.i - 1].head.i > comma.i)


def _without_outer_punctuation(run: list[Token]) -> list[Token]:
    inner = [index for index, token in enumerate(run) if token.text in "%$€£" or any(map(str.isalnum, token.text))]
    return run[inner[0] : inner[-1] + 1] if inner else []
