"""Negation cues and scopes on ConanDoyle-neg (Morante and Blanco, *SEM 2012), with no training.

The corpus's own sentences and tokens are the units, and tokens without a letter or digit do not count, as in *SEM.

Cues: a suggestion is right if it has exactly the offsets of a gold cue; each part of "neither ... nor" is one cue.
Gold cues that are part of a word ("un" in "unable") are left out. A suggestion on such a word counts as neither right
nor wrong in the first figure, and as wrong in the second.

Scopes: suggestions do not name their cue, so a token is right if it lies in any gold scope. All suggestions count in
both figures. The last figure is *SEM's own, which pairs each token with its cue; it calls the rule directly.
"""

import argparse
import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from benchmarks.corpora import Record, bare_document, f1, load
from benchmarks.untrained import shipped_toolkit
from recommenders.analysis.segmentation import segment
from recommenders.document import Bounds, overlaps
from recommenders.evaluation.metrics import compare
from recommenders.rules.negation import NegationRecommender, find_negations
from recommenders.rules.negation_scope import NegationScopeRecommender, scope_of
from recommenders.toolkit import Toolkit

CUE_FLOOR = 88
SCOPE_FLOOR = 78


@dataclass
class Tally:
    name: str
    floor: int | None = None
    gold: set[object] = field(default_factory=set)
    found: set[object] = field(default_factory=set)

    def add(self, record: Record, gold: Iterable[object], found: Iterable[object]) -> None:
        self.gold.update((record["id"], item) for item in gold)
        self.found.update((record["id"], item) for item in found)

    @property
    def passes(self) -> bool:
        return f1(self.gold, self.found) >= (self.floor or 0)

    def __str__(self) -> str:
        return f"{self.name:<48} {compare(self.gold, self.found)}" + (f"  floor {self.floor}" if self.floor else "")


def measure(records: Iterable[Record], toolkit: Toolkit) -> list[Tally]:
    tallies = cues, strict_cues, all_scopes, word_scopes, paired = [
        Tally("Whole-word cues", CUE_FLOOR),
        Tally("Whole-word cues, affixed words counted as wrong"),
        Tally("Scope tokens, all gold scopes", SCOPE_FLOOR),
        Tally("Scope tokens, gold scopes of whole-word cues", SCOPE_FLOOR),
        Tally("Scope tokens paired with their cue, all cues"),
    ]
    for record in records:
        text = record["text"]
        bounds = segment(bare_document(record))
        sentences = [toolkit.analyzer.sentence(text[begin:end]) for begin, end in bounds]
        found_cues, found_scopes = (
            [
                suggestion.shifted(begin).bounds
                for (begin, _), suggestions in zip(bounds, recommender.find(sentences), strict=True)
                for suggestion in suggestions
            ]
            for recommender in (NegationRecommender(toolkit), NegationScopeRecommender(toolkit))
        )
        token_at = {
            offset: match.start()
            for match in re.finditer(r"\S+", text)
            if any(map(str.isalnum, match[0]))
            for offset in range(*match.span())
        }
        gold: dict[str, dict[int, list[Bounds]]] = defaultdict(lambda: defaultdict(list))
        for span in record["spans"]:
            layer = "affix" if span["features"].get("affix") else span["layer"]
            gold[layer][span["features"]["instance"]].append((span["begin"], span["end"]))
        words, affixes = ([part for parts in gold[layer].values() for part in parts] for layer in ("cue", "affix"))
        cues.add(record, words, (cue for cue in found_cues if not any(overlaps(cue, affix) for affix in affixes)))
        strict_cues.add(record, words, found_cues)

        scopes = {instance: _tokens(parts, token_at) for instance, parts in gold["scope"].items()}
        found = _tokens(found_scopes, token_at)
        all_scopes.add(record, set().union(*scopes.values()), found)
        word_scopes.add(record, set().union(*(scopes.get(instance, ()) for instance in gold["cue"])), found)
        cue_at = {instance: token_at[min(parts)[0]] for instance, parts in (gold["cue"] | gold["affix"]).items()}
        paired.add(
            record,
            ((cue_at[instance], token) for instance, tokens in scopes.items() for token in tokens),
            (
                (token_at[begin + cue.begin], token_at[begin + token.begin])
                for (begin, _), sentence in zip(bounds, sentences, strict=True)
                for cue in find_negations(sentence, toolkit.lexicons)
                for token in scope_of(cue, sentence.tokens)
                if begin + token.begin in token_at
            ),
        )
    return tallies


def _tokens(spans: Iterable[Bounds], token_at: dict[int, int]) -> set[int]:
    return {token_at[offset] for span in spans for offset in range(*span) if offset in token_at}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--split", choices=["train", "dev"], default="dev")
    records = load("conandoyle_neg", parser.parse_args().split)
    tallies = measure(records, shipped_toolkit())
    print(*tallies, sep="\n")
    if not all(tally.passes for tally in tallies):
        raise SystemExit("A figure is below its floor.")


if __name__ == "__main__":
    main()
