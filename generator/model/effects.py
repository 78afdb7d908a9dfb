"""What a row of a table does: the vocabulary of the `Then` column."""

from msgspec import Struct

from generator.model.text import Text


class _Effect(Struct, frozen=True, kw_only=True, tag_field="kind", tag=str.lower):
    sentence: Text = Text()  # How it prints.


class Stop(_Effect, frozen=True):
    """The procedure ends here."""


class Check(_Effect, frozen=True):
    """A player's check. Failure ends the procedure."""

    label: str


class Modify(_Effect, frozen=True):
    """Add to the roll on a later table."""

    table: str
    amount: int


class Again(_Effect, frozen=True):
    """Roll on the same table again; the new row is the result."""


class AddMark(_Effect, frozen=True):
    mark: str


class Replace(_Effect, frozen=True):
    """On a later table, these rows read as something else."""

    table: str
    rows: tuple[int, ...]
    result: str


class Shift(_Effect, frozen=True):
    """Move a column's grade along its ladder, stopping at the ends."""

    column: str
    amount: int
    ladder: tuple[str, ...]


class SetValue(_Effect, frozen=True):
    column: str
    value: int | str


class Advance(_Effect, frozen=True):
    """Move a counter on by one."""

    counter: str


class NextTry(_Effect, frozen=True):
    """Add to the next roll for an entry's chance."""

    amount: int


Effect = Stop | Check | Modify | Again | AddMark | Replace | Shift | SetValue | Advance | NextTry
