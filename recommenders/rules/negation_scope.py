"""What a cue negates, as in *SEM 2012: the whole proposition with its subject, less the cue."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from recommenders.analysis.sentence import Sentence, Token, per_sentence
from recommenders.base import RuleRecommender
from recommenders.document import Suggestion
from recommenders.lexicons.store import Lexicons
from recommenders.rules.negation import NOT, Cue, find_negations, is_reply

_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
_CLAUSES = ("ROOT", "ccomp", "advcl", "relcl", "acl", "parataxis", "csubj", "pcomp")
_ARGUMENTS = ("dobj", "attr", "acomp", "xcomp", "ccomp", "prep", "oprd", "dative")
# These open a clause that holds whether or not the main one does.
_CONNECTIVES = frozenset(
    "because since although though unless if while whereas whilst for but so except lest yet however".split()
)
_STOPS = frozenset({";", ":", "--", "—", "–", "?", "!"})
_PREPOSITIONS = frozenset({"without", "w/o", "sans", "than", "of", "but"})
_PRONOUNS = frozenset({"none", "nothing", "nobody", "noone", "zilch", "nada", "naught", "nought", "nil", "zero"})
_VERBS = ("VERB", "AUX")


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
    if _is_preposition(cue):
        found = _rightwards(last, _object_of(last, tokens), tokens)
    elif _is_noun(cue):
        found = _rightwards(last, first, tokens)
        found += [token for owner in first.dependents("poss") for token in owner.subtree()]
    else:
        predicate = _predicate(cue, tokens)
        found = [*_leftwards(first, predicate, tokens), *_rightwards(last, predicate, tokens)]
    return sorted(set(found) - set(cue.tokens), key=lambda token: token.i)


def negators(token: Token, sentence: Sentence, lexicons: Lexicons) -> list[Cue]:
    """The cues that deny what this word says, in text order; two of them may cancel out ("did not fail to rise").

    This is narrower than a scope: in "rates did not rise when inflation jumped", only "rise" is denied.
    """
    return [cue for cue, denied in _denials(sentence, lexicons) if token in denied]


@per_sentence
def _denials(sentence: Sentence, lexicons: Lexicons) -> list[tuple[Cue, set[Token]]]:
    tokens = sentence.tokens
    cues = find_negations(sentence, lexicons)
    carriers = {(tokens[match.start], match.entry.label) for match in lexicons["negation_carriers"].matches(tokens)}
    carriers.update((cue.tokens[0], "complement") for cue in cues if _governs(cue))
    denials = []
    for cue in cues:
        denied = _focus(cue, tokens)
        for word in denied:
            denied.extend(other for other in _passed_on(word, cue, carriers) if other not in denied)
        denials.append((cue, set(denied) - set(cue.tokens)))
    return denials


def _governs(cue: Cue) -> bool:
    """Whether the cue is a content word that denies its own complement, as "fail", "lack" and "unable" do."""
    word = cue.tokens[0]
    modifies = word.dep in ("amod", "advmod", "neg", "det", "nummod") or word.lower in NOT | {"few", "little"}
    return not modifies and not _is_preposition(cue) and (word.pos in ("VERB", "ADJ") or _is_noun(cue))


def _focus(cue: Cue, tokens: Sequence[Token]) -> list[Token]:
    """The words that the cue denies directly."""
    word, last = cue.head, cue.tokens[-1]
    following = [token.lower for token in tokens[last.i + 1 : last.i + 3]]
    if is_reply(last, tokens) or following[1:] == ["than"]:  # "No more than 2%" sets a limit.
        return []
    if _is_preposition(cue):
        top = _object_of(last, tokens)
        return top.dependents("pobj", "pcomp", "dobj") if top is last else [top]
    if _governs(cue):
        word = cue.tokens[0]
        return _complements(word) or _subjects(word)
    predicate = _predicate(cue, tokens)
    if word.lower == "nor":
        return [_object_of(word, tokens)]
    if word.lower == "never" and any(child.tag in ("JJR", "RBR") for child in predicate.dependents("acomp")):
        return []  # "Has never been higher" affirms.
    if word.lower in NOT and word.i and tokens[word.i - 1].pos == "AUX":
        return [predicate]
    focus = word if word.dep in (*_SUBJECTS, "dobj", "attr", "pobj", "acomp") else word.head
    # "No bank failed" denies the failing, but "banks with no debt grew" does not deny the growing.
    return [focus, focus.head] if focus.dep in (*_SUBJECTS, "dobj", "acomp") else [focus]


def _passed_on(word: Token, cue: Cue, carriers: set[tuple[Token, str]]) -> list[Token]:
    """The further words that are denied along with this one."""
    found = [child for child in word.dependents("amod", "advmod") if child.i > cue.head.i]
    if any(child.lower in ("or", "nor") for child in word.dependents("cc")):
        found += [child for child in word.dependents("conj") if not child.dependents(*_SUBJECTS)]
    if (word, "complement") in carriers:
        found += _complements(word)
    if (word, "subject") in carriers and not _complements(word):
        found += _subjects(word)
    return found


def _complements(word: Token) -> list[Token]:
    """What a word is about: its clause if it has one, else its object."""
    prepositions = [child for child in word.dependents("prep") if child.i > word.i]
    if word.pos == "NOUN":  # The parser loses the "of" behind an adverb: "no sign yet of a recovery".
        prepositions += [other for other in word.head.subtree() if other.i == word.i + 2 and other.lower == "of"]
    clauses = [child for child in word.dependents("xcomp", "ccomp", "acl", "acomp", "attr", "oprd") if child.i > word.i]
    clauses += [child for child in word.dependents("relcl") if any(aux.tag == "TO" for aux in child.children)]
    clauses += [verb for prep in prepositions if prep.lower in ("from", "of") for verb in prep.dependents("pcomp")]
    if direct := clauses or word.dependents("dobj", "nsubjpass"):
        return direct
    bound = [prep for prep in prepositions if prep.i == word.i + 1 or prep.lower == "of" or word.lemma == "be"]
    return [noun for prep in bound[:1] for noun in prep.dependents("pobj", "pcomp")]


def _subjects(word: Token) -> list[Token]:
    return (word.head if word.dep == "acomp" else word).dependents("nsubj", "nsubjpass")


def _is_preposition(cue: Cue) -> bool:
    word = cue.tokens[-1]
    return word.lower in _PREPOSITIONS or (word.lower == "absent" and word.dep not in ("acomp", "attr", "conj"))


def _is_noun(cue: Cue) -> bool:
    word = cue.head
    return len(cue.tokens) == 1 and word.pos == "NOUN" and word.lower not in _PRONOUNS | NOT


def _object_of(preposition: Token, tokens: Sequence[Token]) -> Token:
    """The top of the phrase that follows."""
    if preposition is tokens[-1] or any(
        child.i > preposition.i and child.dep != "punct" for child in preposition.children
    ):
        return preposition
    top = tokens[preposition.i + 1]
    while top.head.i > top.i:
        top = top.head
    return top


def _predicate(cue: Cue, tokens: Sequence[Token]) -> Token:
    """The word that heads the negated proposition."""
    word = cue.head
    if word.lower == "nor" and not _pairs_with_neither(word, tokens):
        return _object_of(word, tokens)
    if word.pos == "VERB":
        return word
    if word.lower in NOT and word.i and tokens[word.i - 1].pos == "AUX":
        word = tokens[word.i - 1]
    while word.head is not word and not _heads_clause(word):
        paired = word.dep == "conj" and cue.head.lower == "nor"
        if (word.dep in ("conj", "appos") and not paired) or (word.dep == "prep" and _follows_comma(word, tokens)):
            break
        word = word.head
    return word


def _pairs_with_neither(nor: Token, tokens: Sequence[Token]) -> bool:
    return any(token.lower == "neither" for token in tokens[: nor.i])


def _heads_clause(word: Token) -> bool:
    if word.dep in ("aux", "auxpass", "amod"):
        return False
    return word.pos in _VERBS or word.dep in _CLAUSES or bool(word.dependents(*_SUBJECTS))


def _follows_comma(word: Token, tokens: Sequence[Token]) -> bool:
    start = word.subtree()[0].i
    return start > 0 and tokens[start - 1].text == ","


def _leftwards(cue: Token, predicate: Token, tokens: Sequence[Token]) -> Iterator[Token]:
    """The part of the proposition before the cue."""
    subjects = [child for child in predicate.dependents(*_SUBJECTS) if child.i < max(cue.i, predicate.i)]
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
    if verb.dep == "conj" and verb.pos not in _VERBS:
        # In "the rise was small and not lasting" the verb is shared too.
        verb = next((word for word in verb.ancestors() if word.pos in _VERBS), verb)
        shared = verb.dependents(*_SUBJECTS, "aux", "auxpass")
        return [verb, *(token for child in shared for token in child.subtree())] if shared else []
    while verb.dep in ("conj", "xcomp") and verb.pos in _VERBS:
        verb = verb.head
        if subjects := verb.dependents(*_SUBJECTS):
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
            return token.lower != "or" or second is None or bool(second.dependents(*_SUBJECTS))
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
    following = _object_of(comma, tokens)
    if following.dep in ("conj", "amod", "nummod") and following.pos not in _VERBS:
        return following.head is predicate and predicate.pos in _VERBS
    arguments = [child for child in predicate.dependents(*_ARGUMENTS) if child.i > predicate.i]
    if arguments and arguments[0].subtree()[0].i > comma.i:
        return False
    return not (tokens[comma.i - 1].pos == "ADJ" and tokens[comma.i - 1].head.i > comma.i)


def _without_outer_punctuation(run: list[Token]) -> list[Token]:
    inner = [index for index, token in enumerate(run) if token.text in "%$€£" or any(map(str.isalnum, token.text))]
    return run[inner[0] : inner[-1] + 1] if inner else []
