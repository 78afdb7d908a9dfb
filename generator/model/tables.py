"""Roll tables, whatever shape they were written in."""

import re
from fractions import Fraction
from typing import Literal

from msgspec import Struct

from generator.model.dice import Dice
from generator.model.effects import Again, Effect, Shift
from generator.model.rolls import Draw, Recipe
from generator.model.text import Text

_PERCENTILE = (Dice.single(100), Dice.single(1000))

Range = tuple[int, int]
# One roll gives a whole row; each column takes a roll of its own; or the referee chooses a column, such as a season.
# A generator is a `Result:` line, kept as a table of one row.
TableKind = Literal["record", "separate", "choice", "generator"]
# In one style for every table; the same, with each row's weight or chance; or with the author's own grid.
Printed = Literal["tidied", "with shares", "as written"]


class Reason(Struct, frozen=True):
    """A named rule of reading, and what it found in this table."""

    rule: str
    because: str


class NearMiss(Struct, frozen=True):
    """A table or list of numbers that is not rolled."""

    name: str
    line: int
    reasons: tuple[Reason, ...]


class Column(Struct, frozen=True):
    id: str
    name: str
    heading: Text
    unit: str = ""  # From a heading such as `Depth (fathoms)`.
    rolled: bool = False  # Its cells start with a value, and bare ranges are picked from.


class Row(Struct, frozen=True):
    number: int  # From 1.
    line: int
    key: Text  # As written.
    ranges: tuple[Range, ...]  # Empty for a row that is listed but cannot be rolled.
    cells: tuple[Text, ...]
    effects: tuple[Effect, ...] = ()
    recipe: Recipe = Recipe()

    @property
    def title(self) -> str:
        return next((cell.plain for cell in self.cells if cell.plain), "")

    @property
    def is_open_ended(self) -> bool:
        """Whether its key is such as `13+`, or is in words."""
        return bool(re.search(r"[^\W\d]|[+<>≤≥]|[-−–]$", self.key.plain))


class RollTable(Struct, frozen=True):
    id: str
    name: str
    file: str
    line: int
    anchor: str
    dice: Dice
    key_heading: Text
    columns: tuple[Column, ...]
    rows: tuple[Row, ...]
    modified: bool = False  # Rolled with a modifier, so rows may lie beyond the die.
    broken: bool = False
    kind: TableKind = "record"
    joiner: str = " "  # Between separate columns, where they fill one slot.
    chosen: bool = False  # The referee picks its row. Its rows are numbered from 1, on a die that nobody rolls.
    reasons: tuple[Reason, ...] = ()  # Why it is read this way.
    doubt: str = ""  # Words beside it that seem to change its roll and cannot be read. They make it broken.
    printed: Printed = "tidied"
    outer: str = ""  # The table that has it as the second roll inside one row.
    effects: tuple[Effect, ...] = ()  # Of every row, from a `Then:` line in its section.
    effects_line: int = 0
    several: Draw | None = None  # The rolls that the words above it ask for at once. A link to it is still one roll.
    english_name: str = ""  # Where the kit's language changes `name`. Editions hash this.

    @property
    def ref(self) -> str:
        """Unique in the kit."""
        return f"{self.file}#{self.id}"

    @property
    def roll_label(self) -> str:
        """`d6`, or for several rolls, `3 × d6`."""
        if not self.several:
            return self.dice.label
        times = self.several.times
        return f"{f'({times})' if isinstance(times, Dice) and times.constant else times} × {self.dice.label}"

    @property
    def ranges(self) -> list[Range]:
        return sorted(span for row in self.rows for span in row.ranges)

    def row_for(self, total: int) -> Row:
        return next(row for row in self.rows for low, high in row.ranges if low <= total <= high)

    @property
    def all_effects(self) -> list[Effect]:
        return [*(effect for row in self.rows for effect in row.effects), *self.effects]

    def effects_of(self, row: Row) -> tuple[Effect, ...]:
        """A row that is rolled past has only its own."""
        if not self.effects or any(isinstance(effect, Again) for effect in row.effects):
            return row.effects
        return row.effects + self.effects

    @property
    def counted_rows(self) -> list[Row]:
        """Those that keep a count of their earlier tries."""
        return [row for row in self.rows if any(isinstance(e, Shift) and e.per_try for e in self.effects_of(row))]

    @property
    def reach(self) -> Range:
        """The totals at which a modified roll stops: the die's ends, or those of the rows that run on from them."""
        low, high = self.dice.low, self.dice.high
        for start, end in self.ranges:
            high = max(high, end) if start <= high + 1 else high
        for start, end in reversed(self.ranges):
            low = min(low, start) if end >= low - 1 else low
        return low, high

    def faces(self, row: Row) -> list[int]:
        return [self.dice.totals[place] for span in row.ranges for place in self.dice.places(*span)]

    def odds(self) -> list[Fraction]:
        """The chance of each row on one unmodified roll."""
        weights = self.dice.weights
        ways = sum(weights.values())
        return [Fraction(sum(weights[face] for face in self.faces(row)), ways) for row in self.rows]


def range_label(ranges: tuple[Range, ...], dice: Dice) -> str:
    """`01–05` and `96–00` on percentile dice; `2–3` on others."""
    width = len(str(dice.high)) - 1 if dice in _PERCENTILE else 0

    def number(n: int) -> str:
        return f"{n % dice.high:0{width}d}" if width and 0 < n <= dice.high else str(n).replace("-", "−")

    return ", ".join(number(low) if low == high else f"{number(low)}–{number(high)}" for low, high in ranges)
