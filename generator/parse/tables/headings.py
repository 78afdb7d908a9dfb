"""What the heading of a column of numbers says about them."""

import re
from functools import lru_cache
from typing import Literal

from generator.model.dice import Dice
from generator.parse.dice import dice_in_prose, find_dice, without_dice

_ROLL_WORDS = {"roll", "rolls", "rolled", "die", "dice", "throw", "percentile", "wurf", "würfel", "бросок", "кость",
               "кубик", "tirada", "jet", "dé", "dés", "dado", "dados", "rzut", "tiro", "rolagem", "slag", "heitto",
               "worp", "出目", "ダイス", "骰子", "掷骰"}  # fmt: skip
_FILLER_WORDS = {"a", "d", "n", "no", "nr", "on", "or", "of", "de", "the", "your", "result", "results", "total",
                 "number", "range", "adjusted", "modified", "natural", "final", "value", "face", "faces", "side",
                 "outcome", "sum", "ergebnis", "résultat", "resultado", "risultato", "результат", "du", "del",
                 "do"}  # fmt: skip
_STATISTIC = re.compile(
    r"\b(levels?|lvl|lv|scores?|dc|cr|hd|hp|ac|xp|hit (?:dice|die)|ranks?|tiers?|steps?|days?|hours?|rounds?|turns?|age"
    r"|cost|price|damage|modifier|bonus|charges?|pages?|rooms?|hex|(?:number|no\.?|#) of dice|(?:dice )?pool"
    r"|str|dex|con$|int|wis|cha|wil|strength|dexterity|constitution|intelligence|wisdom|charisma|ability|attribute"
    r"|stat|rating|difficulty|stufe|уровень|niveau|nivel)\b",
    re.I,
)
# Too easily something else to be read anywhere but in a heading: k6, T20 and n8 in other languages, and 2D for 2d6.
_LOCAL_DIE = re.compile(r"\(?([1-9]?)(?:[kKtTnN](4|6|8|10|12|20|66|100)|(?<=[1-9])D)\)?")

HeadingKind = Literal["die", "named die", "roll", "blank", "look-alike", "other"]


@lru_cache(maxsize=1024)
def dice_named(heading: str) -> tuple[Dice, ...]:
    local = _LOCAL_DIE.fullmatch(heading)
    if local and (dice := dice_in_prose(f"{local[1]}d{local[2] or 6}")):
        return (dice,)
    return tuple(dice for _, dice in find_dice(heading))


@lru_cache(maxsize=1024)
def heading_kind(heading: str) -> HeadingKind:
    words = set(re.findall(r"[^\W\d_]+", without_dice(heading).lower()))
    own_words = words - _ROLL_WORDS - _FILLER_WORDS
    if dice_named(heading):
        return "named die" if own_words and not _LOCAL_DIE.fullmatch(heading) else "die"
    if own_words == {"score"} and words & _ROLL_WORDS:
        return "roll"
    if names_a_statistic(heading):
        return "look-alike"
    if own_words:
        return "other"
    return "roll" if words & _ROLL_WORDS or "🎲" in heading or heading.strip("()") in ("%", "d") else "blank"


def names_a_statistic(heading: str) -> bool:
    return bool(_STATISTIC.search(heading))
