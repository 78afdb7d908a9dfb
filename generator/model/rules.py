"""Rules that span tables: procedures, marks, regions and usage dice."""

from fractions import Fraction

from msgspec import Struct

from generator.model.dice import Dice
from generator.model.effects import Effect
from generator.model.tables import Range
from generator.model.text import Text


class Named(Struct, frozen=True):
    id: str
    name: str
    file: str
    line: int

    @property
    def ref(self) -> str:
        return f"{self.file}#{self.id}"


class Entry(Struct, frozen=True):
    """A way into a procedure. With dice, it begins only on the given totals."""

    id: str
    name: str
    line: int
    start: int  # An index into the steps.
    dice: Dice | None = None
    succeeds: tuple[Range, ...] = ()


class Procedure(Named, frozen=True):
    steps: tuple[str, ...]  # Keys of `Kit.tables`.
    entries: tuple[Entry, ...]

    @property
    def starts(self) -> list[int]:
        return sorted({0, *(entry.start for entry in self.entries)})


class Mark(Named, frozen=True):
    """A state that a result can carry. Its section says what it means."""

    anchor: str
    text: Text  # The section's first paragraph.
    effects: tuple[Effect, ...]
    effects_line: int = 0


class RegionalOdds(Struct, frozen=True):
    """How one region bends one table's odds. Rows are given by number."""

    table: str
    file: str
    line: int
    favoured: tuple[int, ...]
    exact: dict[int, Fraction]
    held: tuple[int, ...]
    keep: Fraction


class Region(Named, frozen=True):
    axis: str  # What its table calls it: Region, Season.
    note: Text
    odds: dict[str, RegionalOdds]  # By table.


class UsageDie(Named, frozen=True):
    sizes: tuple[int, ...]  # Largest first.
    shrinks_on: tuple[int, ...]
    empty: str  # The word for having run out.
