"""The first cell of a row: `1-2`, `96-00`, `10+`, `2 or less`, `1, 2`."""

import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from generator.model.dice import Dice
from generator.model.tables import Range
from generator.model.text import Code, Text, has_style
from generator.parse.languages.english import other_words
from generator.parse.patterns import regex
from generator.parse.vocabulary import OR, OR_LESS, OR_MORE

_LONGEST = 200
_NUMBER = r"([-−–+]?[0-9]{1,9})"
_TO = rf"--|[-–—‒‑‐―−~〜]|\.\.\.?|to|through|thru|{other_words('to')}"
_SPAN = regex(rf"(?:(?:{other_words('from')}) (?=.*[0-9] ))?{_NUMBER}(?: ?({_TO}) ?{_NUMBER})?")
_AT_LEAST = regex(
    rf"{_NUMBER} ?(?:\+|以上|{OR} {OR_MORE}|{other_words('or more')})|(?:≥|>=|{other_words('at least')}) ?{_NUMBER}"
)
_AT_MOST = regex(
    rf"{_NUMBER} ?(?:[-−–]|以下|{OR} {OR_LESS}|{other_words('or less')})"
    rf"|(?:≤|<=|up to|{other_words('up to')}) ?{_NUMBER}"
)
_BEYOND = regex(
    rf"(?:(>|over|above|more than|{other_words('over')})"
    rf"|<|under|below|less than|{other_words('under')}) ?{_NUMBER}"
)
_BETWEEN_SPANS = regex(rf",(?: or| and)?|[;/&]| (?:{OR}|{other_words('and')}) ")
_DECORATION = regex(r"^nat(?:ural)? | only$|(?<=[^ (]) ?\([^\d()]*\)$|%|,(?=000)|(?<=[0-9])\.0$")
_ODD_OR_EVEN = regex(r"(?:odds?|evens?|(?:un)?gerade|(?:im)?pa[i]?r|(?:dis)?pari|(?:не)?ч[её]т\w*) ?\((.+)\)")
_BETWEEN_PIPS = regex(r"(?<=[⚀-⚅]) (?=[⚀-⚅])")
_DIGIT = regex("[0-9]")
_ZEROS = {"00": 100, "000": 1000}
_PLAIN_FIGURES = str.maketrans("⚀⚁⚂⚃⚄⚅、", "123456,", "⁰¹²³⁴⁵⁶⁷⁸⁹\u200e\u200f\ufe0f\u20e3")
_LEADING_KEY = regex(
    r"(?P<open>[(\[])?(?P<key>[0-9]{1,4}(?: ?[-–‒—] ?[0-9]{1,4}|\+|-(?=[:\s]))?)"
    r"(?P<stop>(?(open)[)\]]|(?:::|[.:)]| [-–—]| ?(?:=>?|->|→))?))"
    r"(?:[^\S\u2028]+|(?<=::)|(?<=:)(?=[A-Z][a-z]))(?!in [0-9])"
)
_WORDY_KEY = regex(r"([0-9][^:\u2028\ufffc]{1,30}):\s+")
_AFTER_BOLD_KEY = regex(r":?\s+")


class KeySpan(NamedTuple):
    low: int | None  # None for an open end.
    high: int | None


Key = tuple[KeySpan, ...]


def parse_key(text: str) -> Key:
    """Empty if the text is not a key."""
    return _parse_key(text) if len(text) < _LONGEST else ()


@lru_cache(maxsize=4096)
def _parse_key(text: str) -> Key:
    if not text.isascii():
        text = _BETWEEN_PIPS.sub(",", text)
        text = unicodedata.normalize("NFKC", text.translate(_PLAIN_FIGURES))
    if not _DIGIT.search(text):
        return ()
    text = spelt_out[1] if (spelt_out := _ODD_OR_EVEN.match(text.lower())) else text
    text = _DECORATION.sub("", text.lower()).strip("*†‡:()[]$ ").removesuffix(".")
    if span := _span(text):
        return (span,)
    spans = [_span(part.strip()) for part in _BETWEEN_SPANS.split(text)]
    return tuple(span for span in spans if span) if all(spans) else ()


def _span(text: str) -> KeySpan | None:
    if match := _SPAN.fullmatch(text):
        low, high = _number(match[1]), _number(match[3] or match[1])
        if match[1] in _ZEROS and high != low:
            return KeySpan(0, high)
        if match[2] == "--" and low < 0 <= high and -high >= low:
            high = -high
        if high == 0 < low:
            high = 10 ** len(str(low))
        return KeySpan(min(low, high), max(low, high))
    if match := _AT_LEAST.fullmatch(text):
        return KeySpan(_number(match[1] or match[2]), None)
    if match := _AT_MOST.fullmatch(text):
        return KeySpan(None, _number(match[1] or match[2]))
    if match := _BEYOND.fullmatch(text):
        return KeySpan(_number(match[2]) + 1, None) if match[1] else KeySpan(None, _number(match[2]) - 1)
    return None


def _number(text: str) -> int:
    return _ZEROS.get(text) or int(text.replace("−", "-").replace("–", "-"))


def split_key(text: Text, marked: bool = False) -> tuple[Text, Text] | None:
    """`3-4: Rain` as its key and the rest. A `marked` key must be set off by bold type or punctuation."""
    opening = text.nodes[0] if text else ""
    bold = Text((opening,)).flat if has_style(opening, "strong") or isinstance(opening, Code) else ""
    if not (bold or has_style(opening, "whole") or (isinstance(opening, str) and opening.lstrip("([")[:1].isdigit())):
        return None
    flat = text.flat
    match = _LEADING_KEY.match(flat)
    is_set_off = match and (match["stop"] or len(bold) == match.end("key"))
    if not is_set_off:  # `**4 or less:**`, `4, 5:`
        gap = _AFTER_BOLD_KEY.match(flat, len(bold)) if bold else _WORDY_KEY.match(flat)
        key = gap and (bold.removesuffix(":") or gap[1])
        if gap and key and parse_key(key):
            return Text.of(key), text.slice(gap.end())
    if not match or (marked and not is_set_off):
        return None
    return Text.of(match["key"]), text.slice(match.end())


def bounds(keys: Iterable[Key]) -> Range:
    """The least and greatest number written."""
    numbers = [n for key in keys for span in key for n in span if n is not None]
    return min(numbers), max(numbers)


def resolve(keys: list[Key], dice: Dice) -> list[tuple[Range, ...]]:
    """Each key's ranges on these dice. 0 is the top face of a d10 or d100.

    An open end stops at the die's end, or at the next open end: `10+` stops short of `12+`.
    """
    dice = dice.without_rerolls
    least, most = dice.low, dice.high
    written = [span for key in keys for span in key]
    floors = sorted(low for low, high in written if high is None and low is not None)
    ceilings = sorted(high for low, high in written if low is None and high is not None)
    is_decimal = dice in (Dice.single(10), Dice.single(100), Dice.single(1000))
    zero_is_top = is_decimal and not floors and not ceilings and bounds(keys)[0] == 0 and bounds(keys)[1] < most

    def ranges(low: int | None, high: int | None) -> list[Range]:
        if low is None:
            below = bisect_left(ceilings, high := high or 0)
            return [(ceilings[below - 1] + 1 if below else min(least, high), high)]
        if high is None:
            above = bisect_right(floors, low)
            return [(low, floors[above] - 1 if above < len(floors) else max(most, low))]
        if zero_is_top and low == 0:
            return [(most, most), (1, high)] if high else [(most, most)]
        return [(low, high)]

    return [merged(part for span in key for part in ranges(*span)) for key in keys]


def merged(ranges: Iterable[Range]) -> tuple[Range, ...]:
    joined: list[Range] = []
    for low, high in sorted(ranges):
        if joined and low <= joined[-1][1] + 1:
            joined[-1] = (joined[-1][0], max(high, joined[-1][1]))
        else:
            joined.append((low, high))
    return tuple(joined)
