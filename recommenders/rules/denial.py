"""Which words a negation cue denies, for the rules that reverse an opinion or an event."""

from collections.abc import Sequence

from recommenders.analysis.sentence import Sentence, Token, per_sentence
from recommenders.lexicons.store import Lexicons
from recommenders.rules.negation import NOT, Cue, find_negations, is_reply
from recommenders.rules.negation_syntax import ALL_SUBJECTS, is_noun, is_preposition, negated_predicate, top_after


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
    return not modifies and not is_preposition(cue) and (word.pos in ("VERB", "ADJ") or is_noun(cue))


def _focus(cue: Cue, tokens: Sequence[Token]) -> list[Token]:
    """The words that the cue denies directly."""
    word, last = cue.head, cue.tokens[-1]
    following = [token.lower for token in tokens[last.i + 1 : last.i + 3]]
    if is_reply(last, tokens) or following[1:] == ["than"]:  # "No more than 2%" sets a limit.
        return []
    if is_preposition(cue):
        top = top_after(last, tokens)
        return top.dependents("pobj", "pcomp", "dobj") if top is last else [top]
    if _governs(cue):
        word = cue.tokens[0]
        return _complements(word) or _subjects(word)
    predicate = negated_predicate(cue, tokens)
    if word.lower == "nor":
        return [top_after(word, tokens)]
    if word.lower == "never" and any(child.tag in ("JJR", "RBR") for child in predicate.dependents("acomp")):
        return []  # "Has never been higher" affirms.
    if word.lower in NOT and word.i and tokens[word.i - 1].pos == "AUX":
        return [predicate]
    focus = word if word.dep in (*ALL_SUBJECTS, "dobj", "attr", "pobj", "acomp") else word.head
    # "No bank failed" denies the failing, but "banks with no debt grew" does not deny the growing.
    return [focus, focus.head] if focus.dep in (*ALL_SUBJECTS, "dobj", "acomp") else [focus]


def _passed_on(word: Token, cue: Cue, carriers: set[tuple[Token, str]]) -> list[Token]:
    """The further words that are denied along with this one."""
    found = [child for child in word.dependents("amod", "advmod") if child.i > cue.head.i]
    if any(child.lower in ("or", "nor") for child in word.dependents("cc")):
        found += [child for child in word.dependents("conj") if not child.dependents(*ALL_SUBJECTS)]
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
