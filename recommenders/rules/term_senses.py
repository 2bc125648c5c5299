"""Tell a thesaurus match that is a term from a verb, an idiom, an amount, a name or a job title."""

from recommenders.analysis.sentence import quote
from recommenders.lexicons.lexicon import Match, atoms
from recommenders.rules.term_context import TermContext

_BEFORE_NOUN = frozenset("DT PRP$ POS JJ JJR JJS".split())
_SUBJECT_PRONOUNS = frozenset("i we they he she".split())
_MULTIPLIERS = frozenset("million billion trillion thousand crore lakh mn mln bn m".split())


def is_term(context: TermContext, match: Match) -> bool:
    return not any(test(context, match) for test in _OTHER_USES)


def _is_idiom(context: TermContext, match: Match) -> bool:
    """Also true of a part of a longer modifier, such as "euro" in "euro area"."""
    return any(
        other.stop >= match.stop
        and other.stop - other.start > match.stop - match.start
        # Word forms count here: "in stock" is an idiom and "in stocks" is not.
        and atoms(quote(context.tokens[other.start : other.stop])) == atoms(other.entry.phrase)
        for role in ("idiom", "classifier")
        for other in context.phrases(role, match.start)
    )


def _is_verb(context: TermContext, match: Match) -> bool:
    first, last = context.tokens[match.start], context.tokens[match.stop - 1]
    listed = atoms(match.entry.phrase)[-1]
    if last.lower.endswith(("ed", "ing", "er", "est")) and not last.lower.endswith(listed):
        return True  # Only the lemma matched: "priced", "funding", "cruder".
    if context.word(match.start - 1) in _SUBJECT_PRONOUNS and context.has("verb", first.i):
        return True
    if is_pricing_in(context, last.i):
        return True
    before = context.at(match.start - 1)
    if before and before.tag in _BEFORE_NOUN and before.lower not in ("that", "this", "all", "both", "each"):
        return False
    if first is not last:
        takes_object = last.pos == "VERB" and context.has("verb", last.i) and _object_follows(context, last.i)
        return takes_object or (first.tag == "VB" and context.has("verb", first.i) and bool(first.dependents("aux")))
    if last.pos not in ("VERB", "AUX"):
        return False
    if last.tag == "VBG":
        return bool(last.dependents("dobj", "aux", "prt", "ccomp", "xcomp")) or last.dep in ("acl", "advcl", "xcomp")
    if not context.has("verb", last.i):
        # The tagger guesses at words it does not know ("Sensex"), but an auxiliary is good evidence.
        return bool(last.dependents("aux")) and _object_follows(context, last.i)
    if last.tag == "VBZ" and context.word(last.i + 1) in ("up", "down") and not _object_follows(context, last.i + 1):
        return False  # A headline without a verb: "Acme shares up".
    opens_headline = before is None and not _object_follows(context, last.i)
    after_preposition = before is not None and before.tag == "IN" and before.lower not in ("to", "that")
    return not (opens_headline or after_preposition)


def is_pricing_in(context: TermContext, index: int) -> bool:
    """The tagger reads "the market prices in a cut" as one long noun phrase."""
    if context.word(index + 1) != "in":
        return False
    words = context.word(index - 1), context.word(index)
    return words == ("markets", "price") or (words == ("market", "prices") and context.word(index + 2) in ("a", "an"))


def _is_adjective(context: TermContext, match: Match) -> bool:
    token = context.tokens[match.start]
    return match.stop - match.start == 1 and token.dep == "acomp" and token.pos == "ADJ"  # "The fee is payable."


def _object_follows(context: TermContext, index: int) -> bool:
    after = context.at(index + 1)
    return after is not None and after.tag in ("DT", "PRP$", "PRP")


def _is_amount(context: TermContext, match: Match) -> bool:
    if not context.is_exactly("unit", match.start, match.stop):
        return False
    before = context.word(match.start - 1 - context.is_hyphen(match.start - 1))
    is_code = match.entry.phrase.isupper()
    after = context.word(match.stop).lstrip("-+")
    return before[-1:].isdigit() or before.removeprefix("multi") in _MULTIPLIERS or (is_code and after[:1].isdigit())


def _is_name(context: TermContext, match: Match) -> bool:
    tokens, start, stop = context.tokens, match.start, match.stop
    if not tokens[stop - 1].text[0].isupper():
        return False
    before, after = context.at(start - 1), context.at(stop)
    if after and after.text[0].isupper() and context.has("name-ending", stop):
        return True
    if context.word(start - 1) in ("mr", "mr.", "ms", "ms.", "mrs", "mrs.", "dr", "dr."):
        return True
    follows_capital = before is not None and before.text[0].isupper()
    if before and follows_capital and context.is_exactly("name-part", start, stop):
        is_known = context.has("classifier", before.i) or context.thesaurus.lookup(before.text)
        if not context.is_headline or (before.pos == "PROPN" and not is_known):
            return True
    if context.is_exactly("name-part", start, stop) and context.word(stop) == "of" and stop - start > 1:
        return True  # "Central Bank of Chile"
    if context.is_headline or not match.entry.phrase.islower():
        return False
    # A word that is usually in lower case has a capital here: a name, unless the capitals cover just the term.
    if after and after.text.istitle() and not (context.has("measure", stop) or context.thesaurus.lookup(after.lemma)):
        return True
    if stop - start > 1:
        return False
    if before and follows_capital:
        return not (context.starts_clause(before.i) and before.pos not in ("PROPN", "NOUN", "ADJ"))
    if context.word(start - 1) in ("of", "&", "and", "for") and start > 2 and tokens[start - 2].text.istitle():
        return True  # "Bureau of Labor"
    return not context.starts_clause(start) and context.has("ambiguous", start)


def _is_job_title(context: TermContext, match: Match) -> bool:
    if context.word(match.start - 1) in ("of", "for") and context.has("job-title", match.start - 2):
        return context.tokens[match.start - 2].pos != "VERB" and context.word(match.start - 2) != "heads"
    for token in context.tokens[match.stop : match.stop + 2]:
        if token.pos not in ("NOUN", "PROPN") or context.tokens[token.i - 1].tag == "NNS":
            break
        if context.has("job-title", token.i):
            return token.lemma != "head" or token.lower == "head"  # "Gold heads for a loss"
    return False


_OTHER_USES = (_is_idiom, _is_verb, _is_adjective, _is_amount, _is_name, _is_job_title)
