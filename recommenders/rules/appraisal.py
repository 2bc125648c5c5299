"""Appraisal terms: the lexicon's words and phrases, where part of speech and context give them that sense."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from recommenders.analysis.sentence import Sentence, Token, head_of, per_sentence, quote
from recommenders.base import RuleRecommender
from recommenders.document import Suggestion
from recommenders.lexicons.lexicon import Entry, Lexicon, Match, longest
from recommenders.lexicons.store import Lexicons
from recommenders.rules.appraisal_exclusions import in_compound, in_name, part_of_speech_fit
from recommenders.rules.appraisal_senses import has_sense, is_ambiguous

FALSE_FRIEND = "none"

# For entries without a valence of their own, as in a user's file of phrases and labels.
_GROUP_VALENCE = {
    "attitude.appreciate": "positive",
    "attitude.no-appreciate": "negative",
    "attitude.alarm": "negative",
    "emotion.fear": "negative",
}
_PARTICLES = frozenset({"up", "down", "back", "off", "out", "higher", "lower"})
_LONGEST_OBJECT = 6  # Tokens between a verb and its particle.


@dataclass(frozen=True, slots=True)
class Appraisal:
    tokens: tuple[Token, ...]  # In text order. Those of a split verb ("pushed prices up") are not adjacent.
    head: Token
    entry: Entry
    score: float

    @property
    def group(self) -> str:
        return self.entry.label

    @property
    def valence(self) -> str | None:
        """`positive` or `negative` if the words are good or bad in themselves; None if their target decides."""
        return self.entry.get("valence").lower() or _GROUP_VALENCE.get(self.group)

    @property
    def is_split(self) -> bool:
        return self.tokens[-1].i - self.tokens[0].i >= len(self.tokens)


@per_sentence
def find_appraisals(sentence: Sentence, lexicons: Lexicons) -> list[Appraisal]:
    """In text order; no token belongs to two. Negation is left to the caller."""
    tokens, lexicon = sentence.tokens, lexicons["appraisal"]
    matches = lexicon.matches(tokens)
    matches += _unlemmatised(tokens, lexicon, {match.start for match in matches})
    matches = longest(match for match in matches if _applies(match, tokens))
    # Many phrases hold a word that is an entry too, and only a single word may give way to a split verb.
    in_phrases = {i for match in matches if match.stop - match.start > 1 for i in range(match.start, match.stop)}
    found = _split_verbs(tokens, lexicon, in_phrases)
    taken = {token.i for appraisal in found for token in appraisal.tokens}
    matches = [match for match in matches if match.entry.label != FALSE_FRIEND and match.start not in taken]
    terms = [term for term in lexicons["terms"].matches(tokens) if term.stop - term.start > 1] if matches else []
    for match in matches:
        words = tuple(tokens[match.start : match.stop])
        around = [term for term in terms if _is_inside(match, term)]
        if in_name(words, tokens) or any(_only_classifies(match, term) for term in around):
            continue
        head = head_of(words)
        found.append(Appraisal(words, head, match.entry, _score(match, head, tokens, in_term=bool(around))))
    return sorted(found, key=lambda appraisal: appraisal.tokens[0].i)


class AppraisalRecommender(RuleRecommender):
    def suggest(self, sentence: Sentence) -> list[Suggestion]:
        found = find_appraisals(sentence, self.toolkit.lexicons)
        return sorted(map(self._suggestion, found), key=lambda suggestion: suggestion.begin)

    def _suggestion(self, appraisal: Appraisal) -> Suggestion:
        shown = appraisal.tokens
        reason = f'"{appraisal.entry.phrase}" is in the appraisal lexicon'
        if appraisal.is_split:
            # One span over both would swallow the object, so mark the word that carries the meaning.
            verb, particle = shown
            groups = [entry.label for entry in self.toolkit.lexicons["appraisal"].lookup(particle.lower)]
            shown = (particle,) if appraisal.group in groups else (verb,)
            reason += f', here as "{quote([verb])} … {quote([particle])}"'
        return Suggestion(
            begin=shown[0].begin,
            end=shown[-1].end,
            label=appraisal.group,
            score=appraisal.score,
            explanation=f"{reason}; {appraisal.valence} in itself." if appraisal.valence else f"{reason}.",
        )


def _applies(match: Match, tokens: Sequence[Token]) -> bool:
    words = tokens[match.start : match.stop]
    if not part_of_speech_fit(match.entry.get("pos"), words, tokens):
        return False
    if match.entry.label == FALSE_FRIEND:
        return True
    return not in_compound(words, tokens) and has_sense(match.entry, words, tokens)


def _unlemmatised(tokens: Sequence[Token], lexicon: Lexicon, matched: set[int]) -> Iterator[Match]:
    """A verb that the tagger takes for an adjective or a name keeps its ending: "reduced hours", "Sensex plunged"."""
    for token in tokens:
        if token.lower.endswith(("ed", "ing", "es")) and token.i not in matched:
            entries = next(filter(None, map(lexicon.lookup, _stems(token.lower))), [])
            yield from (Match(entry, token.i, token.i + 1) for entry in entries if entry.phrase.islower())


@lru_cache(maxsize=20_000)
def _stems(word: str) -> tuple[str, ...]:
    stem = word[:-3] if word.endswith("ing") else word[:-2]
    if len(stem) < 3:
        return ()
    if stem.endswith("i"):
        return (stem[:-1] + "y",)
    if word.endswith("es") and not stem.endswith(("s", "sh", "ch", "x")):
        return (stem + "e",)
    if stem[-1] == stem[-2]:
        return stem, stem[:-1]
    # A short stem would have doubled its consonant: "wined" is no form of "win".
    return (stem + "e", stem) if len(stem) > 3 else (stem + "e",)


def _split_verbs(tokens: Sequence[Token], lexicon: Lexicon, in_phrases: set[int]) -> list[Appraisal]:
    """Phrasal verbs with their object in the middle."""
    found: dict[Token, Appraisal] = {}
    for particle in tokens:
        if particle.lower not in _PARTICLES or particle.i in in_phrases or particle.dep == "amod":
            continue
        before = tokens[max(0, particle.i - 1 - _LONGEST_OBJECT) : particle.i]
        verb = next((token for token in reversed(before) if token.pos == "VERB" and token.dep != "amod"), None)
        if verb is None or verb.i in in_phrases or before[-1].pos not in ("NOUN", "PROPN", "PRON"):
            continue
        if particle.dependents("pobj") or particle.dep == "quantmod" or in_compound([particle], tokens):
            continue
        if any(token.pos in ("PUNCT", "SCONJ", "AUX") and token.text != "-" for token in tokens[verb.i : particle.i]):
            continue
        for entry in lexicon.lookup(f"{verb.lemma} {particle.lower}")[:1]:
            if entry.label != FALSE_FRIEND and has_sense(entry, (verb, particle), tokens):
                found.setdefault(verb, Appraisal((verb, particle), verb, entry, 0.75))
    return list(found.values())


def _is_inside(match: Match, term: Match) -> bool:
    return term.start <= match.start and match.stop <= term.stop and term.stop - term.start > match.stop - match.start


def _only_classifies(match: Match, term: Match) -> bool:
    """The last word of a term still says something ("wage growth"); the others name a kind ("risk management")."""
    return match.stop < term.stop


def _score(match: Match, head: Token, tokens: Sequence[Token], *, in_term: bool) -> float:
    """A ranking by the strength of the evidence; no labelled corpus of appraisal groups exists to calibrate it on."""
    entry, words = match.entry, tokens[match.start : match.stop]
    score = 0.85
    if entry.label.startswith("graduation"):
        score -= 0.1
    if entry.label.endswith(".other"):
        score -= 0.12
    if len(words) > 1:
        score += 0.07
    elif entry.get("pos") or is_ambiguous(entry):
        score -= 0.08
    if head.dep == "compound":
        score -= 0.15
    if in_term:
        score -= 0.2
    return round(score * part_of_speech_fit(entry.get("pos"), words, tokens), 2)
