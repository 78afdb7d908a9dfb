"""The first cell of a row: `1-2`, `96-00`, `10+`, `2 or less`, `1, 2`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from generator.model.dice import Dice
from generator.model.tables import Range

_NUMBER = r"([-−–+]?[0-9]{1,9})"
_SPAN = re.compile(rf"{_NUMBER}(?: ?(--|[-–—‒‑‐−~〜…]|\.\.\.?|to|bis|à|a) ?{_NUMBER})?")
_AT_LEAST = re.compile(
    rf"{_NUMBER} ?(?:\+|(?:or|and) (?:more|higher|greater|above|over|up|better))|(?:≥|>=) ?{_NUMBER}"
)
_AT_MOST = re.compile(
    rf"{_NUMBER} ?(?:[-−–]|(?:or|and) (?:less|lower|fewer|below|under|worse))|(?:≤|<=|up to) ?{_NUMBER}"
)
_BEYOND = re.compile(rf"([<>]|under|below|less than|over|above|more than) ?{_NUMBER}")
_ZEROS = {"00": 100, "000": 1000}


class Span(NamedTuple):
    low: int | None  # None for an open end.
    high: int | None


Key = tuple[Span, ...]


@lru_cache(maxsize=4096)
def parse_key(text: str) -> Key:
    """Empty if the text is not a key."""
    text = text.lower().strip("*†‡:%()[] ").removesuffix(".").replace("%", "").replace(",000", "000")
    if span := _span(text):
        return (span,)
    spans = (
        [_span(part.strip()) for part in re.split(r",(?: or| and)?|[;/&]| or | and ", text)] if len(text) < 200 else []
    )
    return tuple(span for span in spans if span) if all(spans) else ()


def _span(text: str) -> Span | None:
    if match := _SPAN.fullmatch(text):
        low, high = _number(match[1]), _number(match[3] or match[1])
        if match[1] in _ZEROS and high != low:
            return Span(0, high)
        if match[2] == "--" and low < 0 <= high and -high >= low:
            high = -high
        if high == 0 < low:
            high = 10 ** len(str(low))
        return Span(min(low, high), max(low, high))
    if match := _AT_LEAST.fullmatch(text):
        return Span(_number(match[1] or match[2]), None)
    if match := _AT_MOST.fullmatch(text):
        return Span(None, _number(match[1] or match[2]))
    if match := _BEYOND.fullmatch(text):
        above = match[1] in (">", "over", "above", "more than")
        return Span(_number(match[2]) + 1, None) if above else Span(None, _number(match[2]) - 1)
    return None


def _number(text: str) -> int:
    return _ZEROS.get(text) or int(text.replace("−", "-").replace("–", "-"))


def bounds(keys: Iterable[Key]) -> Range:
    """The least and greatest number written."""
    numbers = [n for key in keys for span in key for n in span if n is not None]
    return min(numbers), max(numbers)


def resolve(keys: list[Key], dice: Dice) -> list[tuple[Range, ...]]:
    """Each key's ranges on these dice: open ends stop at the die's ends, and 0 is the top face of a d10 or d100."""
    least, most = dice.low, dice.high
    written = [span for key in keys for span in key]
    zero_is_top = (
        dice in (Dice.single(10), Dice.single(100), Dice.single(1000))
        and all(None not in span for span in written)
        and bounds(keys)[0] == 0
        and bounds(keys)[1] < most
    )
    resolved = []
    for key in keys:
        ranges: list[Range] = []
        for span in key:
            low = span.low if span.low is not None else min(least, span.high or 0)
            high = span.high if span.high is not None else max(most, low)
            if zero_is_top and low == 0:
                ranges += [(most, most), (1, high)] if high else [(most, most)]
            else:
                ranges.append((low, high))
        resolved.append(merged(ranges))
    return resolved


def merged(ranges: Iterable[Range]) -> tuple[Range, ...]:
    joined: list[Range] = []
    for low, high in sorted(ranges):
        if joined and low <= joined[-1][1] + 1:
            joined[-1] = (joined[-1][0], max(high, joined[-1][1]))
        else:
            joined.append((low, high))
    return tuple(joined)
