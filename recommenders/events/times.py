"""Dates and durations."""

import re
from collections.abc import Iterator

from recommenders.analysis.sentence import Sentence
from recommenders.events.amounts import GAP, NUMBER_WORD
from recommenders.events.mention import Mention

_MONTH = (
    r"(?-i:(?:January|February|March|April|May|June|July|August|September|October|November|December)\b"
    r"|(?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\b(?:\.(?=\s))?)"
)
_WEEKDAY = r"(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day"
_YEAR = r"(?:19|20)\d\d(?:s|[-/](?:19|20)?\d\d)?\b(?![.,]\d)"
_DAY = r"\d\d?(?:st|nd|rd|th)?\b(?![.,]\d|\s?%)"
_CALENDAR = rf"(?:(?:{_DAY} )?{_MONTH}(?: {_DAY})?(?:(?: ?,)? {_YEAR}| (?:of )?(?:last|this|next) year)?|{_YEAR})"
_UNIT = r"(?:day|session|week|month|quarter|year|decade)"
_PERIOD = rf"(?:{_UNIT}|season|spring|summer|autumn|fall|winter|night|morning|weekend)"
_COUNT = rf"(?:\d{{1,3}}(?:\.\d|[- ]\d/\d)?|{NUMBER_WORD}(?:[- ]and[- ]a[- ]half)?|several|a few)"
_ORDINAL = r"(?:first|second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth|eleventh|twelfth|\d\d?(?:st|nd|rd|th))"
_IN_A_ROW = r"(?:straight|consecutive|successive|running)"
_ANCHOR = rf"(?:{_CALENDAR}|(?:last|this|next|the) {_PERIOD})"

_DATES = (
    rf"(?:the )?(?:week|month|quarter|year)[ -](?:ended|ending|to|through|of) (?:on )?{_CALENDAR}",
    rf"(?:the )?(?:first|second|third|fourth|last|final)[ -](?:quarter|half)(?: (?:of )?{_ANCHOR})?",
    rf"(?:the )?(?:end|start|beginning|middle|rest|(?:first|last) week) of {_ANCHOR}",
    rf"(?:an?|{_COUNT}) {_UNIT}s? (?:ago|earlier|before|later)",
    rf"(?:the (?=(?:mid-)?\d{{4}}s))?(?:(?:early|late|mid|last|next|this){GAP})?{_CALENDAR}",
    rf"(?:last )?{_WEEKDAY}",
    rf"(?<!the )(?:last|this|next) {_PERIOD}",
    rf"(?:the )?(?:previous|prior|coming|recent|past) {_PERIOD}s?",
    rf"(?:[QH][1-4]|[1-4]Q)(?: {_YEAR})?|yesterday|today|tomorrow|year-end",
)
_DURATIONS = (
    rf"(?:an? (?=second))?{_ORDINAL}{GAP}(?:{_IN_A_ROW} {_UNIT}(?:ly)?|(?:day|session|week|month|year)(?:ly)?)",
    rf"(?:(?:more than|nearly|almost|about|at least|another|(?:the )?(?:past|last|next)) )?"
    rf"(?:{_COUNT}|multi){GAP}(?:{_IN_A_ROW} )?{_UNIT}s?(?!-old)",
    rf"(?:more than|nearly|almost|over|(?<=\bin )|(?<=\bfor )) ?an? {_UNIT}",
    rf"intraday|{_UNIT}s?-long",
)


def _compiled(patterns: tuple[str, ...]) -> re.Pattern[str]:
    """A space in a pattern stands for any white space, except in a character class or a look-behind."""
    spaced = re.sub(r"(\[[^\]]*\]|\(\?<[=!][^)]*\))| ", lambda match: match[1] or r"(?:\s{1,3})", "|".join(patterns))
    return re.compile(rf"(?<![\w.,/$])(?:{spaced})(?!\w)", re.IGNORECASE)


_KINDS = (
    ("DATE", _compiled(_DATES), 0.7, "A time in the calendar"),
    ("DURATION", _compiled(_DURATIONS), 0.55, "A length of time"),
)


def find_times(sentence: Sentence) -> Iterator[Mention]:
    for label, pattern, score, reason in _KINDS:
        for match in pattern.finditer(sentence.text):
            tokens = sentence.tokens_in(*match.span())
            if tokens and not (match[0] == "May" and tokens[0].tag == "MD"):
                yield Mention(tokens, label, score, reason)
