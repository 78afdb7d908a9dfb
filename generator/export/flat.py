"""Tables as other programs can roll them: one roll gives one row, of words, dice and calls on other tables.

All else that a roll can do (a column, a modifier, rows to ignore, a rolled count, "a" or "an") becomes a call on a
further table, which has that built into its rows.
"""

from collections.abc import Iterator
from math import gcd

from msgspec import Struct

from generator import limits
from generator.model.dice import Dice
from generator.model.tables import Range
from generator.words.language import message

# What a table cannot do in another program. Each is said beside the table, and in the terminal.
EFFECTS = message("Effects are written out, and you apply them.")
DUPLICATES = message("A result may come up twice where it should not. Roll it again.")
CHOSEN = message("The referee chooses a row here, and does not roll.")
ROUNDED = message("These dice have no formula here, so their odds are rounded.")
TOO_DEEP = message("Rolls that nest more than five deep are left for you to make.")


class TableCall(Struct, frozen=True, kw_only=True):
    """One roll on a compiled table."""

    name: str
    routine: str
    at: int | None  # The node to start from.
    region: str = ""
    dice: Dice | None = None
    modifier: int = 0
    ignoring: tuple[int, ...] = ()
    in_slot: bool = False
    articles: tuple[str, ...] = ()


class ValueCall(Struct, frozen=True):
    """A number or a grade, already worded."""

    name: str
    weights: tuple[tuple[str, int], ...]


class CountCall(Struct, frozen=True):
    """A rolled number of rolls."""

    name: str
    dice: Dice
    most: int
    each: TableCall


AnyCall = TableCall | ValueCall | CountCall
FlatPiece = str | Dice | AnyCall


class FlatRow(Struct, frozen=True):
    pieces: tuple[FlatPiece, ...]  # Calls here are slots, and are replaced by their results.
    follow_ups: tuple[AnyCall, ...] = ()

    @property
    def calls(self) -> Iterator[AnyCall]:
        yield from (piece for piece in self.pieces if isinstance(piece, AnyCall))
        yield from self.follow_ups


class FlatTable(Struct, frozen=True):
    dice: Dice
    rows: tuple[tuple[Range, FlatRow], ...]  # In ascending order.
    left_out: frozenset[str] = frozenset()


def weighted_table(weights: list[tuple[FlatRow, int]], left_out: frozenset[str] = frozenset()) -> FlatTable:
    """On one die, with as few sides as give those odds. If it would need too many, each row keeps at least one."""
    common, total = gcd(*(weight for _, weight in weights)), sum(weight for _, weight in weights)
    faces = [weight // common for _, weight in weights]
    if total // common > limits.DICE_SPREAD:
        faces = [max(1, round(weight * limits.DICE_SPREAD / total)) for _, weight in weights]
        left_out |= {ROUNDED}
    rows, high = [], 0
    for (row, _), count in zip(weights, faces, strict=True):
        rows.append(((high + 1, high + count), row))
        high += count
    return FlatTable(Dice.single(high), tuple(rows), left_out)
