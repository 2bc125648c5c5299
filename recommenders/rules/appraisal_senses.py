"""Words that appraise in one sense and not in another, each with the test that tells its senses apart.

A fixed expression ("shares outstanding") needs no test: it is a `none` entry in the lexicon.
"""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from recommenders.analysis.sentence import Token
from recommenders.analysis.syntax import word_at
from recommenders.lexicons.lexicon import Entry
from recommenders.rules.numbers import amount_at, percentage_at


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_STATE_VERBS = _words("be end close open trade finish settle stay remain head point")
_TAKING_VERBS = _words("buy snap use eat put free soak tie lock chew swallow round add pay turn shut")
_COMPARING = _words("above below ahead short beyond under over behind off outside past within more less")
_SEASON_BEFORE = _words("last this next early late every each")
_SEASONS = _words("spring summer winter")
_PERFORMANCE = _words(
    "result performance quarter year job work execution growth return service progress achievement success team "
    "value quality record effort leadership contribution start month opportunity product experience"
)
_EFFECTS = _words(
    "impact effect change increase decrease decline drop fall rise gain loss cut hike jump move swing shift risk "
    "concern problem challenge setback blow boost improvement disruption shock surprise miss beat win success rally "
    "recession downturn slowdown correction reduction contraction discount threat headwind tailwind difference "
    "uncertainty weakness adjustment revision benefit opportunity uptick dip growth upside downside deterioration "
    "dent volume selling buying pressure trouble"
)
_PACE = _words("speed pace steam momentum")
_FUNDS = _words("capital fund funding money cash equity debt crore cr million billion mn bn loan financing proceeds")
_BANS = _words("ban restriction measure sanction embargo lockdown suspension moratorium curb")
_TOPICS = _words("question issue point concern doubt objection awareness possibility")


class Use(NamedTuple):
    """One occurrence of an entry."""

    first: Token
    last: Token
    tokens: Sequence[Token]

    @property
    def before(self) -> str:
        return word_at(self.tokens, self.first.i - 1)

    @property
    def after(self) -> str:
        return word_at(self.tokens, self.last.i + 1)

    @property
    def previous(self) -> Token | None:
        return self.tokens[self.first.i - 1] if self.first.i else None

    @property
    def next_tag(self) -> str:
        return self.tokens[self.last.i + 1].tag if self.after else ""

    @property
    def before_amount(self) -> bool:
        return amount_at(self.tokens, self.last.i + 1)

    @property
    def before_percentage(self) -> bool:
        return percentage_at(self.tokens, self.last.i + 1)

    @property
    def objects(self) -> set[str]:
        return {token.lemma for token in self.first.dependents("dobj", "nsubjpass")}


def has_sense(entry: Entry, words: Sequence[Token], tokens: Sequence[Token]) -> bool:
    test = _TESTS.get(entry.phrase)
    return test is None or test(Use(words[0], words[-1], tokens))


def is_ambiguous(entry: Entry) -> bool:
    return entry.phrase in _TESTS


def _direction(use: Use) -> bool:
    """As in "sales were up" and "up 5%"; not as in "up to 5", "set up" or "down the street"."""
    word, previous = use.first, use.previous
    if word.lower not in ("up", "down") or (previous and previous.lemma in _TAKING_VERBS):
        return False
    if use.after in ("to", "for", "until", "against", "with", "there", "here"):
        return use.after == "to" and previous is not None and previous.lemma == "be" and word.lower == "down"
    if use.before_percentage:
        return True
    if previous and previous.pos == "VERB" and previous.lemma not in _STATE_VERBS and previous.lower != "net":
        return False
    if use.before_amount or use.after in ("from", "by"):
        return True
    if use.next_tag in ("DT", "PRP$", "NN", "NNS", "VBG") and word.dep in ("prep", "prt"):
        return False
    if word.head.lemma in _STATE_VERBS:
        return word.dep != "prt" or use.after in ("", ".", ",", ";", "on", "after", "as")
    after_noun = previous is not None and previous.pos in ("NOUN", "PROPN")
    return after_noun and (word.dep != "prt" or word.head.pos != "VERB")


def _not_the_season(use: Use) -> bool:
    if use.first.lower != "fall" or (use.first.pos == "VERB" and use.before not in _SEASON_BEFORE):
        return True
    nearby = {word_at(use.tokens, use.first.i + step) for step in (-3, -2, 2, 3)}
    if nearby & _SEASONS or use.after in ("season", "semester", "meeting", "meetings", "collection"):
        return False
    if use.after == "in" and use.before != "the":
        return True
    year = word_at(use.tokens, use.first.i + (2 if use.after == "of" else 1))
    if use.before in _SEASON_BEFORE or (len(year) == 4 and year.startswith(("19", "20"))):
        return False
    in_time = word_at(use.tokens, use.first.i - 2) in ("in", "during", "until", "through", "since", "by", "over")
    return not (use.before == "the" and in_time and use.after not in ("in", "of"))


def _grades_next_word(use: Use) -> bool:
    return use.next_tag.startswith(("JJ", "RB")) or (use.next_tag == "VBN" and use.first.head.i == use.last.i + 1)


def _grades_comparison(use: Use) -> bool:
    return use.first.lower in ("well", "far", "much") and (use.next_tag in ("JJR", "RBR") or use.after in _COMPARING)


def _grades_effect(use: Use) -> bool:
    """A major setback is a large one, but major banks are a kind of bank."""
    return use.first.dep == "acomp" or use.first.head.lemma in _EFFECTS


def _is_record_level(use: Use) -> bool:
    is_verb = use.before in ("to", "we", "they", "will", "would", "not", "and")
    return use.first.lower == "record" and use.next_tag.startswith(("NN", "JJ")) and not is_verb


def _praises(use: Use) -> bool:
    """Whatever else is outstanding in finance is unpaid or issued."""
    word = use.first
    described = word.head.dependents("nsubj") if word.dep == "acomp" else [word.head] if word.head.i > word.i else []
    return any(token.lemma in _PERFORMANCE for token in described)


def _raises_level(use: Use) -> bool:
    if use.objects & _TOPICS or use.objects & _FUNDS or use.first.pos == "NOUN":
        return False
    return use.before_percentage or not (use.before_amount or use.after in ("up", "upto"))


def _advances_in_level(use: Use) -> bool:
    """Not a loan, nor an advanced technology."""
    if _is_noun(use):
        return use.after == "in" or use.before_percentage or use.before in ("further", "solid", "strong")
    describes = use.first.dep in ("amod", "compound") or use.first.pos == "ADJ"
    return use.before_percentage or not (use.objects or describes or use.next_tag == "NNP")


def _is_noun(use: Use) -> bool:
    return use.first.pos in ("NOUN", "PROPN")


def _stands_alone(use: Use) -> bool:
    return use.first.dep not in ("amod", "compound")


_SENSES: dict[str, Callable[[Use], bool]] = {
    "up, down": _direction,
    "fall": _not_the_season,
    "outstanding": _praises,
    "raise": _raises_level,
    "record": _is_record_level,
    "well, far, much": _grades_comparison,
    "pretty, rather, quite, too, super, particularly, especially": _grades_next_word,
    "notably": lambda use: _grades_next_word(use) or (use.previous is not None and use.previous.pos == "VERB"),
    "limited": lambda use: use.after != "to" and use.first.tag in ("JJ", "VBN"),
    "change": lambda use: not _is_noun(use) or use.after == "in",
    "effective": lambda use: use.next_tag not in ("NNP", "CD") and use.after not in ("as", "on", "from", "for"),
    "so": lambda use: use.next_tag in ("JJ", "RB") and use.first.head.i == use.last.i + 1 and use.first.i > 0,
    "very": lambda use: use.first.pos != "ADJ",
    "major, big, small, minor, material, deep, marginal, heavy": _grades_effect,
    "nearly, almost, roughly": lambda use: not use.before_amount,
    "a little, a touch, a shade": lambda use: not use.next_tag.startswith("NN") and use.after != "of",
    "pick up": lambda use: _is_noun(use) or use.objects <= _PACE,
    "take off, sell off, hold up, pay off, go under, come down": lambda use: _is_noun(use) or not use.objects,
    "run up": lambda use: use.after != "to",
    "in line": lambda use: use.after != "for",
    "in question": lambda use: use.previous is None or use.previous.pos != "NOUN",
    "appreciate": lambda use: not use.objects and use.before not in ("i", "we") and use.after not in ("it", "that"),
    "concern": lambda use: use.first.pos != "VERB" or use.first.lower == "concerned",
    "concerning": lambda use: use.first.dep == "acomp" or use.before in ("very", "more", "is", "a"),
    "concerned": lambda use: use.first.dep != "acl" and (use.after != "," or use.before not in ("is", "are")),
    "firm": lambda use: use.first.lower in ("firmed", "firming") or not use.first.dependents("det", "amod", "poss"),
    "contract": lambda use: not use.objects and use.after not in ("with", "for", "to") and use.first.dep != "amod",
    "lift": lambda use: not use.objects & _BANS,
    "shed": lambda use: "light" not in use.objects,
    "double, triple, peak": _stands_alone,
    "mount": lambda use: not use.first.dependents("dobj"),
    "advance": _advances_in_level,
    "welcome": lambda use: use.after not in ("to", "back", "everyone", ","),
    "great, perfect": lambda use: use.first.i > 0 or use.after not in (",", "."),
}
_TESTS = {phrase: test for phrases, test in _SENSES.items() for phrase in phrases.split(", ")}
