"""Money, prices, quantities, rates, percentages and bare numbers.

These are matched on the text, since tokenisers disagree about "$5/bbl" and "2.4-million-barrel".
"""

import re
from collections.abc import Iterator
from functools import lru_cache

from recommenders.analysis.sentence import Sentence
from recommenders.events.mention import Mention
from recommenders.lexicons.lexicon import Lexicon
from recommenders.lexicons.store import Lexicons

NUMBER_WORD = (
    r"(?:(?:twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety)(?:-(?:one|two|three|four|five|six|seven|eight|nine))?"
    r"|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|(?:thir|four|fif|six|seven|eigh|nine)teen)\b"
)
GAP = r"\s{0,3}-?\s{0,3}"
_FIGURE = rf"(?:\d{{1,15}}(?:,\d{{2,3}}){{0,5}}(?: ?\.\d{{1,6}})?(?:-\d/\d)?(?!\d)|{NUMBER_WORD}|half a\b)"
_KINDS = {
    "PERCENTAGE": (0.9, "A percentage"),
    "PRICE_UNIT": (0.9, "A sum of money for a unit of goods"),
    "MONEY": (0.8, "A sum of money"),
    "PRODUCTION_UNIT": (0.85, "An amount of goods in a unit of time"),
    "QUANTITY": (0.7, "An amount of goods"),
    "NUMBER": (0.35, "A number without a unit"),
}


def find_amounts(sentence: Sentence, lexicons: Lexicons) -> Iterator[Mention]:
    for match in _pattern(lexicons["event_units"]).finditer(sentence.text):
        label, tokens = _label(match), sentence.tokens_in(*match.span())
        if not tokens or (label == "NUMBER" and not _stands_alone(match, sentence)):
            continue
        yield Mention(tokens, label, *_KINDS[label])


def _label(match: re.Match[str]) -> str:
    if match["percent"]:
        return "PERCENTAGE"
    if match["sign"] or match["currency"]:
        return "PRICE_UNIT" if match["each"] else "MONEY"
    if match["rate"] or match["period"]:
        return "PRODUCTION_UNIT"
    return "QUANTITY" if match["goods"] else "PRICE_UNIT" if match["each"] else "NUMBER"


def _stands_alone(match: re.Match[str], sentence: Sentence) -> bool:
    """Unlike the numbers in "three analysts", "10:30" and "CL1"."""
    tokens = sentence.tokens_in(*match.span())
    if (tokens[0].begin, tokens[-1].end) != match.span() or tokens[-1].lower == "one":
        return False
    before = sentence.tokens[tokens[0].i - 1].lower if tokens[0].i else ""
    counts = tokens[-1].dep in ("nummod", "compound") and tokens[-1].head not in tokens
    return before in ("by", "to", "from", "at") if match[0].isalpha() else before in ("by", "to", "from") or not counts


@lru_cache(maxsize=2)
def _pattern(units: Lexicon) -> re.Pattern[str]:
    def any_of(label: str) -> str:
        phrases = sorted((entry.phrase for entry in units.entries if entry.label == label), key=len, reverse=True)
        spelt = (r"[\s-]{1,3}".join(map(re.escape, phrase.split())) for phrase in phrases)
        return f"(?:{'|'.join(spelt) or '(?!)'})"

    end = r"(?![^\W\d])"
    currency, scale = any_of("currency"), f"(?:{GAP}{any_of('scale')}{end})?"
    goods, rate = f"{any_of('goods')}s?{end}", f"{any_of('rate')}{end}"
    per = rf"(?:{GAP}(?:per|an?)\b{GAP}|\s?/\s?)"
    return re.compile(
        rf"(?<![\w.,:/])(?:{any_of('about')}\s{{1,3}})?(?P<between>between\s{{1,3}})?"
        rf"(?P<sign>{currency}\.?\s?)?{_FIGURE}{scale}"
        rf"(?:(?(between)\s(?:and|to)\s|\s?[-–]\s?)(?:{currency}\s?)?{_FIGURE}{scale})?"
        rf"(?:{GAP}(?P<percent>%|per\s?cent\b|pct\b|percentage points?\b|basis points?\b)"
        rf"|(?(sign)(?!))(?:{GAP}(?P<rate>{rate})|{GAP}(?P<goods>{goods})(?P<period>{per}{any_of('period')}\b"
        rf"(?!\s(?:ago|earlier|before|later)))?)(?:\s?\(\s?(?:{rate}|{goods})\s?\))?"
        rf"|(?:{GAP}(?P<currency>{currency}s?{end}))?(?P<each>{per}(?:{any_of('scale')}\s)?{goods})?)",
        re.IGNORECASE,
    )
