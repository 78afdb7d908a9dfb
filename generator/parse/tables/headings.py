"""What the heading of a column of numbers says about them."""

import re
from contextlib import suppress
from functools import lru_cache
from typing import Literal

from generator.model.dice import Dice
from generator.parse import vocabulary
from generator.parse.dice import DiceError, dice_in_prose, find_dice, parse_dice, without_dice
from generator.parse.patterns import regex
from generator.parse.tables.notation import in_notation

# Too easily something else to be read anywhere but in a heading: k6, T20 and n8 in other languages, and 2D for 2d6.
_LOCAL_DIE = regex(r"\(?([1-9]?)(?:[kKtTnN](4|6|8|10|12|20|66|100)|(?<=[1-9])D)( ?[-+−–] ?[0-9]{1,2})?\)?")
_OTHER_SIDES = regex(r"(?<=[0-9])/(?=(?:[68]|1[02]|20|100)\b)")  # `d12/20`

HeadingKind = Literal["die", "named die", "roll", "blank", "look-alike", "other"]


@lru_cache(maxsize=1024)
def dice_named(heading: str) -> tuple[Dice, ...]:
    local = _LOCAL_DIE.fullmatch(heading)
    if local and (dice := dice_in_prose(f"{local[1]}d{local[2] or 6}{(local[3] or '').replace(' ', '')}")):
        return (dice,)
    named = tuple(dice for _, dice in find_dice(in_notation(_OTHER_SIDES.sub("/d", heading))))
    if named:
        with suppress(DiceError):
            return (parse_dice(heading),)  # Some notation is safe to read only where it stands alone: `10-d6`.
    return named


@lru_cache(maxsize=1024)
def heading_kind(heading: str) -> HeadingKind:
    words = set(re.findall(r"[^\W\d_]+", without_dice(in_notation(heading)).lower()))
    own_words = words - vocabulary.ROLL_WORDS - vocabulary.FILLER_WORDS
    if dice_named(heading):
        return "named die" if own_words and not _LOCAL_DIE.fullmatch(heading) else "die"
    if own_words == {"score"} and words & vocabulary.ROLL_WORDS:
        return "roll"
    if names_a_statistic(heading):
        return "look-alike"
    if own_words:
        return "other"
    return "roll" if words & vocabulary.ROLL_WORDS or "🎲" in heading or heading.strip("()") in ("%", "d") else "blank"


def has_two_ends(header: list[str]) -> bool:
    """`Min | Max | Result` keeps a spreadsheet from taking ranges for dates."""
    if len(header) < 3 or not vocabulary.LOWEST_ROLL.fullmatch(header[0]):
        return False
    return bool(vocabulary.HIGHEST_ROLL.fullmatch(header[1])) and not names_a_statistic(header[2])


def names_a_statistic(heading: str) -> bool:
    return bool(vocabulary.STATISTIC.search(heading))
