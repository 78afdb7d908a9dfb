"""A table that may be for rolling, before its die is settled."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal

from generator.model.dice import Dice
from generator.model.tables import Range
from generator.model.text import Text
from generator.parse.dice import find_dice, parse_dice, without_dice
from generator.parse.tables.keys import Key, bounds, merged, parse_key, resolve

_ROLL_WORDS = {"roll", "rolls", "rolled", "die", "dice", "wurf", "würfel", "бросок", "tirada", "jet", "dé", "dés",
               "dado", "dados", "rzut", "tiro", "rolagem", "percentile"}  # fmt: skip
_FILLER_WORDS = {"a", "d", "n", "no", "nr", "on", "the", "result", "results", "total", "number", "range", "adjusted",
                 "modified", "natural", "final", "value"}  # fmt: skip
_LOOK_ALIKE = re.compile(
    r"\b(levels?|lvl|lv|scores?|dc|cr|hd|hp|ac|xp|hit (?:dice|die)|ranks?|tiers?|steps?|days?|hours?|rounds?|turns?|age"
    r"|cost|price|damage|modifier|bonus|charges?|pages?|rooms?|hex|stufe|уровень|niveau|nivel)\b",
    re.I,
)
_USUAL_DICE = "d2 d3 d4 d5 d6 d8 d10 d12 d20 d24 d30 d100 d1000 2d4 2d6 2d8 2d10 2d12 3d6 d66 d666 4dF"

HeadingKind = Literal["die", "named die", "roll", "blank", "look-alike", "other"]


def heading_kind(heading: str) -> HeadingKind:
    words = set(re.findall(r"[^\W\d_]+", without_dice(heading).lower()))
    own_words = words - _ROLL_WORDS - _FILLER_WORDS
    if next(find_dice(heading), None):
        return "named die" if own_words else "die"
    if names_a_statistic(heading):
        return "look-alike"
    if words & _ROLL_WORDS:
        return "other" if own_words else "roll"
    return "other" if own_words else "blank"


def names_a_statistic(heading: str) -> bool:
    return bool(_LOOK_ALIKE.search(heading))


@dataclass
class DraftRow:
    line: int
    key_text: Text
    cells: list[Text]

    @property
    def key(self) -> Key:
        return parse_key(self.key_text.plain)


@dataclass
class Draft:
    line: int
    key_heading: Text
    headings: list[Text]
    rows: list[DraftRow]
    shares_results: bool = False  # One of several key columns.
    sources: list[int] = field(default_factory=list)  # The lines of the blocks that it came from.

    @cached_property
    def keys(self) -> list[Key]:
        return [row.key for row in self.rows if row.key]

    @cached_property
    def kind(self) -> HeadingKind:
        return heading_kind(self.key_heading.plain)

    @cached_property
    def stated(self) -> Dice | None:
        return next((dice for _, dice in find_dice(self.key_heading.plain)), None)

    @property
    def in_order(self) -> bool:
        """Ascending or descending, give or take one slip in a long table."""
        starts = [bounds([key])[0] for key in self.keys]
        steps = [b - a for a, b in pairwise(starts)]
        slips = min(sum(step < 0 for step in steps), sum(step > 0 for step in steps))
        return slips <= (len(steps) >= 4) + len(steps) // 20 and len(set(starts)) * 2 > len(starts)

    def covered(self, dice: Dice) -> tuple[Range, ...]:
        return merged(span for ranges in resolve(self.keys, dice) for span in ranges)

    def spans(self, dice: Dice) -> bool:
        """Whether the rows run from the die's lowest total to its highest."""
        covered = self.covered(dice)
        return (covered[0][0], covered[-1][1]) == (dice.low, dice.high)

    def share(self, dice: Dice) -> float:
        """How many of the die's totals the rows cover."""
        covered = self.covered(dice)
        return sum(any(low <= n <= high for low, high in covered) for n in dice.weights) / len(dice.weights)

    def implied_dice(self) -> Dice | None:
        """The usual dice that the rows span. Open ends fit several; the nearest wins."""
        fitting = [dice for dice in map(parse_dice, _USUAL_DICE.split()) if self.spans(dice)]
        least, most = bounds(self.keys)
        return min(fitting, key=lambda dice: abs(dice.low - least) + abs(dice.high - most), default=None)
