"""What there is to roll in a row, once its cells are read."""

from msgspec import Struct

from generator.model.dice import Dice
from generator.model.text import Text

ANY_COLUMN = "*"  # One column, picked evenly.


class CellDice(Struct, frozen=True):
    label: str  # As written.
    dice: Dice


class Pick(Struct, frozen=True):
    """An even choice from a range of numbers or grades, or a single fixed one."""

    label: str
    options: tuple[int | str, ...]


class Draw(Struct, frozen=True):
    """Rolls on a table, which may be the row's own."""

    table: str
    column: str = ""  # The id of the only column that is read.
    times: int | Dice = 1
    dice: Dice | None = None  # In place of the table's own.
    modifier: int = 0
    distinct: bool = False  # No row comes twice.
    ignoring: tuple[int, ...] = ()  # Rows that are rolled again.


class Filler(Struct, frozen=True):
    """What fills one `Blank` in a row."""

    source: CellDice | Pick | Draw
    article: str = ""  # The "a" or "an" that stood before it and must agree with it, and any quotation mark between.
    differs: bool = False  # From the other such fillers of its cell that have the same draw.


class Excerpt(Struct, frozen=True):
    """The first lines of a section that a cell links to."""

    name: str
    text: Text


class Cell(Struct, frozen=True):
    text: Text  # With a `Blank` for each filler.
    lead: int | None = None  # The blank that the cell stands for, where it is a number or a grade.
    follow_ups: tuple[Draw, ...] = ()  # Rolled and shown beneath the row.
    offers: tuple[Draw, ...] = ()  # Under a condition, so the referee decides.
    excerpts: tuple[Excerpt, ...] = ()
    result: Text | None = None  # Its text as one line, without any "roll again", where that differs.
    passes_on: bool = False  # It says nothing but where to roll.


class Recipe(Struct, frozen=True):
    """How a row becomes a result."""

    cells: tuple[Cell, ...] = ()
    fillers: tuple[Filler, ...] = ()  # Of all its cells.

    @property
    def follow_ups(self) -> list[Draw]:
        return [draw for cell in self.cells for draw in cell.follow_ups]

    @property
    def slots(self) -> list[Draw]:
        return [filler.source for filler in self.fillers if isinstance(filler.source, Draw)]

    @property
    def draws(self) -> list[Draw]:
        """Every roll on a table that the row makes by itself."""
        return [*self.follow_ups, *self.slots]

    @property
    def leads_on(self) -> bool:
        """Whether it brings in anything from outside the row: a roll, the offer of one, or a section's first lines."""
        return any(cell.follow_ups or cell.offers or cell.excerpts for cell in self.cells) or bool(self.slots)

    @property
    def passes_on(self) -> bool:
        return all(cell.passes_on or not cell.text for cell in self.cells)
