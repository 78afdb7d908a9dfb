"""A count beside a slot. `Two [Gems]` is two draws, but `2d6 [Monsters]` and `1d4 [Animal]s` are many of one kind."""

import re

from generator.model.dice import Dice
from generator.model.tables import RollTable
from generator.model.text import DiceText, Text
from generator.parse.patterns import regex
from generator.parse.rules.cell_dice import Span
from generator.parse.rules.orders import Times
from generator.parse.rules.phrases import NUMBERS

_MOST_LISTED = 6
_A_PLURAL = regex(r"[^,(]*?(?:[^su\W]s|men)(?:\W?$|,| \(| (?:of|with|in|on) )")
_A_NUMBER_BEFORE = regex(  # Not so in "level 2", "+2" or "one of the two".
    r"(?:^|[,.:;(] ?|\b(?!level|tier|rank|the )[a-z]+ )([2-9]|(?i:two|three|four|five|six|a (?:pair|couple) of)) $"
)
_A_RANGE_BEFORE = regex(r"(?<![\w+-])(\{)?(?P<low>[0-9])[-–](?P<high>[0-9])(?(1)\}) $")
_OF_KEYS_OR_LEVELS = regex(r"d[0-9]+\)?:|[,;] [0-9]+[-–][0-9]|\b(?:levels?|tier|rank) [0-9]", re.I)
_TIMES_AFTER = regex(r" ?(?P<bracket>\()?[x×] ?(?P<count>[0-9dD+]+)\b(?(bracket)\))")


def is_plural(name: str) -> bool:
    return bool(_A_PLURAL.match(name))


def count_beside(cell: Text, slot: Span, table: RollTable) -> tuple[Span, Times] | None:
    """The span of a slot with its count, and the count, if the slot is in the plural and its rows are not."""
    if not is_plural(cell.flat[slot[0] : slot[1]]) or not (found := _written_count(cell, *slot)):
        return None
    count = found[1]
    most = count.high if isinstance(count, Dice) else count
    names_kinds = any(is_plural(row.title) for row in table.rows)
    return found if 0 < most <= _MOST_LISTED and not names_kinds else None


def _written_count(cell: Text, start: int, end: int) -> tuple[Span, Times] | None:
    times = _TIMES_AFTER.match(cell.flat, end)
    opening = start - len("random ") if cell.flat.endswith(" random ", 0, start) else start
    for low, high, node in cell.spans():
        if isinstance(node, DiceText) and high == opening - 1:
            return (low, end), node.dice
        if isinstance(node, DiceText) and times and times.span("count") == (low, high):
            return (start, times.end()), node.dice
    if times and re.fullmatch("[0-9]", times["count"]):
        return (start, times.end()), int(times["count"])
    ends = _A_RANGE_BEFORE.search(cell.flat, max(0, opening - 8), opening)
    if ends and ends["low"] < ends["high"] and (ends[1] or not _OF_KEYS_OR_LEVELS.search(cell.flat)):
        return (ends.start(), end), Dice.between(int(ends["low"]), int(ends["high"]))
    number = _A_NUMBER_BEFORE.search(cell.flat, max(0, opening - 40), opening)
    return ((number.start(1), end), NUMBERS.get(number[1].lower()) or int(number[1])) if number else None
