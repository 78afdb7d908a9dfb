"""What a row of a table does: the vocabulary of the `Then` column."""

from msgspec import Struct

from generator.model.dice import Dice
from generator.model.text import Text


class _Effect(Struct, frozen=True, kw_only=True, tag_field="kind", tag=str.lower):
    sentence: Text = Text()  # How it prints.


class Stop(_Effect, frozen=True):
    """The procedure ends after this step."""


class Check(_Effect, frozen=True):
    """A player's check. Failure ends the procedure."""

    label: str


class GoTo(_Effect, frozen=True):
    """This table is the next step."""

    table: str


class Modify(_Effect, frozen=True):
    """Add to the roll on a later table."""

    table: str
    amount: int
    next_run: bool = False


class Again(_Effect, frozen=True):
    """Roll on the same table again; the new row is the result."""


class AddMark(_Effect, frozen=True):
    mark: str


class Replace(_Effect, frozen=True):
    """On a later table, these rows read as something else."""

    table: str
    rows: tuple[int, ...]
    result: str
    next_run: bool = False


class Shift(_Effect, frozen=True):
    """Move a column's grade along its ladder, stopping at the ends. With no ladder, add to its number."""

    column: str
    amount: int
    ladder: tuple[str, ...]
    per_try: bool = False  # The amount counts once for each earlier run in which its row came up.


class Reset(_Effect, frozen=True):
    """This table's rows have had no earlier tries."""

    table: str


class SetValue(_Effect, frozen=True):
    column: str
    value: int | str


class Advance(_Effect, frozen=True):
    """Add to a counter: `amount` times what the dice roll or the column holds, if either is given."""

    counter: str
    amount: int = 1
    dice: Dice | None = None
    column: str = ""


class StepDie(_Effect, frozen=True):
    """Make a usage die larger, or with a negative amount smaller, by so many sizes."""

    die: str
    amount: int
    holders: int = 1  # How many characters' dice; 0 for everyone's.


class NextTry(_Effect, frozen=True):
    """Add to the next roll for an entry's chance."""

    amount: int


Effect = (
    Stop | Check | GoTo | Modify | Again | AddMark | Replace | Shift | Reset | SetValue | Advance | StepDie | NextTry
)
