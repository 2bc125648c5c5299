"""Entries that curated documents suggest for the lexicons."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import dropwhile

from recommenders.analysis.sentence import Sentence, Token, head_of
from recommenders.corpus.association import Associations, MarkedOpinion, opinions_in
from recommenders.corpus.opinions import POLARITIES, OpinionLayer
from recommenders.corpus.reading import Reading
from recommenders.document import Bounds, Document
from recommenders.labels import our_label
from recommenders.lexicons.lexicon import Entry, Lexicon, atoms
from recommenders.opinion.polarity import find_judgements
from recommenders.rules.terms import find_terms
from recommenders.task import Task
from recommenders.toolkit import Toolkit
from typesystems.opinion import APPRAISAL, TERM
from typesystems.scheme import Layer

_LEAST_SCORE = 1.0  # Bits: twice as frequent on one side.
_LEAST_CERTAINTY = 1.64  # One-sided, 5%.
_LEAST_SHARE = 0.4  # Of a phrase's occurrences that must be annotated; otherwise its suggestions would mostly be wrong.
_LONGEST_PHRASE = 6
_UNTYPED_TERM = "other-term"

Row = dict[str, str | int | float | None]


@dataclass(frozen=True, slots=True)
class Proposals:
    terms: list[Row]
    appraisal: list[Row]
    scores: list[Row]  # Of every word in an opinion.


@dataclass(slots=True)
class _Candidate:
    phrase: str
    example: str
    places: set[tuple[Reading, int, Token]] = field(default_factory=set)
    labels: Counter[str] = field(default_factory=Counter)
    more_is: Counter[int] = field(default_factory=Counter)


class _Candidates:
    """Annotated phrases that a lexicon lacks."""

    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._found: dict[tuple[str, ...], _Candidate] = {}

    def add(self, reading: Reading, bounds: Bounds, tokens: Sequence[Token], label: str | None) -> _Candidate | None:
        # Starting with a letter or digit also keeps a spreadsheet from reading the phrase as a formula.
        words = list(dropwhile(lambda token: token.pos == "DET" or not token.text[0].isalnum(), tokens))
        if not 0 < len(words) <= _LONGEST_PHRASE or not any(word.text[0].isalpha() for word in words):
            return None
        phrase = _base_form(words)
        if self._lexicon.lookup(phrase) or any(
            each.stop - each.start == len(words) for each in self._lexicon.matches(words)
        ):
            return None
        candidate = self._found.setdefault(atoms(phrase), _Candidate(phrase, "".join(reading.excerpt(bounds))))
        candidate.places.add((reading, reading.index(bounds[0]), words[-1]))
        candidate.labels.update([label] if label else [])
        return candidate

    def frequent(self, sentences: Sequence[Sentence], least: int) -> Iterator[tuple[_Candidate, Row]]:
        kept = {each.phrase: each for each in self._found.values() if len(each.places) >= least}
        lexicon = Lexicon(Entry(phrase, "") for phrase in kept)
        seen = Counter(match.entry.phrase for sentence in sentences for match in lexicon.matches(sentence.tokens))
        for phrase, candidate in sorted(kept.items(), key=lambda item: (-len(item[1].places), item[0])):
            annotated = len(candidate.places)
            if annotated >= _LEAST_SHARE * seen[phrase]:
                yield candidate, {"annotated": annotated, "occurrences": max(annotated, seen[phrase])}


def propose(documents: Sequence[Document], tasks: Sequence[Task], toolkit: Toolkit, *, least: int) -> Proposals:
    """`least` is how often a phrase must have been annotated."""
    induction = _Induction(documents, tasks, toolkit, least)
    return Proposals(list(induction.terms()), induction.appraisal(), induction.scores())


class _Induction:
    def __init__(self, documents: Sequence[Document], tasks: Sequence[Task], toolkit: Toolkit, least: int) -> None:
        self._tasks, self._least, self._lexicons = tasks, least, toolkit.lexicons
        self._renamed = toolkit.options.label_map
        self._layer = OpinionLayer(tasks, documents, self._renamed)
        readings = [Reading(document, toolkit.analyzer) for document in documents]
        self._opinions = {reading: list(opinions_in(reading, self._layer, tasks)) for reading in readings}
        self._sentences = [sentence for reading in readings for sentence in reading.parsed()]
        self._associations = Associations(self._lexicons)
        for reading, opinions in self._opinions.items():
            self._associations.add(reading, opinions)

    def terms(self) -> Iterator[Row]:
        candidates = self._annotated(TERM, "terms")
        for reading, opinions in self._opinions.items():
            about: defaultdict[Bounds | None, list[MarkedOpinion]] = defaultdict(list)
            for opinion in opinions:
                about[opinion.target].append(opinion)
            for span in self._layer.spans(reading.document):
                noun = self._unknown_noun(reading, span.bounds) if span.label in POLARITIES else []
                if candidate := candidates.add(reading, span.bounds, noun, None):
                    candidate.more_is.update(
                        filter(None, (self._more_is(reading, each) for each in about[span.bounds]))
                    )
        for candidate, counts in candidates.frequent(self._sentences, self._least):
            good, bad = candidate.more_is[1], candidate.more_is[-1]
            more_is = None if max(good, bad) < 2 + 2 * min(good, bad) else "good" if good > bad else "bad"
            label = _commonest(candidate.labels) or _UNTYPED_TERM
            yield {
                "phrase": candidate.phrase,
                "label": label,
                "more_is": more_is,
                **counts,
                "example": candidate.example,
            }

    def appraisal(self) -> list[Row]:
        rows = {}
        for candidate, counts in self._annotated(APPRAISAL, "appraisal").frequent(self._sentences, self._least):
            label = _commonest(candidate.labels)
            # Whether a rise is good depends on what rises.
            valence = None if str(label).startswith(("variation", "graduation")) else self._valence(candidate.phrase)
            entry: Row = {"label": label, "pos": None, "valence": valence}
            rows[candidate.phrase] = self._appraisal_row(candidate.phrase, entry | counts, candidate.example)
        words = self._associations
        for lemma, count in words.in_opinions.most_common():
            known = lemma in rows or self._lexicons["appraisal"].lookup(lemma) or self._lexicons["terms"].lookup(lemma)
            if known or count < max(self._least, _LEAST_SHARE * words.occurrences[lemma]):
                continue
            if valence := self._valence(lemma):
                found: Row = {
                    "label": "attitude.appreciate" if valence == "positive" else "attitude.no-appreciate",
                    "pos": _commonest(words.parts_of_speech[lemma]),
                    "valence": valence,
                    "annotated": count,
                    "occurrences": words.occurrences[lemma],
                }
                rows[lemma] = self._appraisal_row(
                    lemma, found, words.examples[lemma, 1 if valence == "positive" else -1]
                )
        return list(rows.values())

    def scores(self) -> list[Row]:
        return [{"word": lemma} | self._scores(lemma) for lemma, _ in self._associations.in_opinions.most_common()]

    def _annotated(self, layer: Layer, lexicon: str) -> _Candidates:
        candidates = _Candidates(self._lexicons[lexicon])
        for task in (task for task in self._tasks if task.kind == "span"):
            for reading in self._opinions:
                for span in task.spans(reading.document):
                    if label := our_label(span.label, layer.feature.labels, self._renamed):
                        candidates.add(reading, span.bounds, reading.tokens(span.bounds), label)
        return candidates

    def _unknown_noun(self, reading: Reading, bounds: Bounds) -> list[Token]:
        """A target's compound noun, unless it is a name or already holds a term."""
        for index, inner in reading.touched(bounds):
            sentence = reading.sentences[index]
            if (tokens := sentence.tokens_in(*inner)) and (head := head_of(tokens)).pos == "NOUN":
                noun = [head]
                for token in reversed(tokens[: tokens.index(head)]):
                    if token.dep != "compound" or token.pos != "NOUN" or len(token.text) < 2:
                        break
                    noun.insert(0, token)
                known = {token for term in find_terms(sentence, self._lexicons) for token in term.tokens}
                return noun if known.isdisjoint(noun) else []
        return []

    def _more_is(self, reading: Reading, opinion: MarkedOpinion) -> int:
        """1 if a rise was judged good or a fall bad, -1 for the reverse, 0 if the words tell no direction."""
        for index, inner in reading.touched(opinion.bounds):
            sentence = reading.sentences[index]
            for judgement in find_judgements(sentence, self._lexicons):
                if judgement.signal.direction and judgement.signal.head in sentence.tokens_in(*inner):
                    return 0 if judgement.negated else judgement.signal.direction * opinion.sign
        return 0

    def _valence(self, lemma: str) -> str | None:
        score = self._associations.score(lemma, negated=False)
        if score is None or abs(score.value) < _LEAST_SCORE or score.certainty < _LEAST_CERTAINTY:
            return None
        return "positive" if score.value > 0 else "negative"

    def _appraisal_row(self, phrase: str, entry: Row, example: str) -> Row:
        return {"phrase": phrase} | entry | self._scores(phrase) | {"example": example}

    def _scores(self, lemma: str) -> Row:
        row: Row = {}
        for prefix, negated in (("", False), ("negated_", True)):
            score = self._associations.score(lemma, negated=negated)
            row[f"{prefix}score"] = round(score.value, 2) if score else None
            row[f"{prefix}in_positive"] = score.positive if score else None
            row[f"{prefix}in_negative"] = score.negative if score else None
        return row


def _base_form(tokens: Sequence[Token]) -> str:
    """With the head's lemma, and in lower case apart from abbreviations."""
    head, pieces = head_of(tokens), []
    for index, token in enumerate(tokens):
        is_abbreviation = sum(map(str.isupper, token.text)) > 1 and len(token.text) <= 6
        word = token.text.removesuffix("s") if is_abbreviation else token.lemma if token is head else token.lower
        pieces.append(f" {word}" if index and token.begin != tokens[index - 1].end else word)
    return "".join(pieces)


def _commonest(counts: Counter[str]) -> str | None:
    return counts.most_common(1)[0][0] if counts else None
