"""What a walk gives: which rows came up, and with which dice. `view.py` puts it into words."""

from collections.abc import Hashable, Iterable, Iterator

from msgspec import Struct

from generator.model.dice import Dice
from generator.play.chance import Faces
from generator.play.graph import Memory, Value
from generator.play.layouts import Layout
from generator.play.memory import ENDED


class Throw(Struct, frozen=True):
    """One roll on a table."""

    dice: Dice
    natural: int
    modifier: int
    total: int  # After the modifier, and stopped at the table's ends.
    faces: Faces | None = None  # Term by term. A card's balanced roll has none.


class Line(Struct):
    """One row, mark or entry that came up."""

    layout: Layout
    throw: Throw | None
    step: int | None
    fills: dict[int, Value] = {}  # By blank.
    slots: dict[int, list[list["Line"]]] = {}  # By blank, the lines of each draw.
    beneath: list[list["Line"]] = []
    checks: list[bool] = []
    cut_short: bool = False  # Further rolls were left out at a limit.

    @property
    def identity(self) -> Hashable:
        """The same for two lines that read the same, as long as their program lasts."""
        draws = [tuple([line.identity for line in lines]) for lines in self.draws] if self.slots or self.beneath else ()
        sizes = len(self.beneath), *map(len, self.slots.values())
        return id(self.layout), self.throw, *self.fills.values(), *self.checks, self.cut_short, sizes, *draws

    @property
    def draws(self) -> list[list["Line"]]:
        return [*(lines for draws in self.slots.values() for lines in draws), *self.beneath]


class RollResult(Struct, frozen=True):
    lines: list[Line]
    memory: Memory
    carried: Memory  # What the following run starts with.
    answers: list[int]  # Every roll and pick in order, from which the site's walker gets the same result.

    @property
    def ended(self) -> str:
        """How it ended early, or nothing if it finished."""
        return str(self.memory.get(ENDED, ""))


def every_line(lines: Iterable[Line]) -> Iterator[Line]:
    """Each line, followed by all that it drew."""
    for line in lines:
        yield line
        if line.slots or line.beneath:
            for drawn in line.draws:
                yield from every_line(drawn)
