"""The graph that all rolling compiles to. It knows nothing of effects: they are made of these seven nodes.

`walker.py` and the site's `walk.js` follow it with dice, and `odds.py` with fractions. In every node, `to` is the place
of the next node in the same routine, or None to return.
"""

from bisect import bisect_left
from collections import Counter
from collections.abc import Container
from operator import attrgetter

from msgspec import Struct

from generator.model.dice import Dice
from generator.play.layouts import Layout

Value = int | str
Memory = dict[str, Value]  # What a run knows: its region, pending modifiers, marks, and how it ended.
CARRIED = "next "  # A key that starts so is handed to the following run, without this word.
ENTRY_STEP = -1  # An entry's roll comes before the first step.


class _Node(Struct, frozen=True, kw_only=True, tag_field="node", tag=str.lower):
    to: int | None = None


class Branch(Struct, frozen=True, array_like=True):
    high: int  # It takes every total up to this that no earlier branch takes.
    row: int
    again: bool  # The row leads back to this roll, so it is never a duplicate.
    to: int


class Roll(_Node, frozen=True):
    """Rolls on a table, and goes to the row. With `choices`, the referee picks the number."""

    name: str
    dice: Dice
    low: int  # The least that a modified roll can come to.
    branches: tuple[Branch, ...]
    scale: tuple[int, ...] = ()  # On dice that skip numbers, the totals that a modifier moves along.
    choices: tuple[str, ...] = ()
    if_changed: int | None = None  # The roll to make with other dice or a modifier, where this one takes neither.

    def total(self, natural: int, modifier: int) -> int:
        if self.scale:
            place = bisect_left(self.scale, natural) + modifier
            return self.scale[clamp(place, 0, len(self.scale) - 1)]
        return clamp(natural + modifier, self.low, self.branches[-1].high)

    def branch(self, total: int) -> Branch:
        return self.branches[bisect_left(self.branches, total, key=attrgetter("high"))]

    def ways(self, dice: Dice, modifier: int = 0, excluded: Container[int] = ()) -> dict[Branch, int]:
        """The ways to roll each row, under its first branch. Exclusions lapse if they would leave no result."""
        firsts: dict[int, Branch] = {}
        ways = Counter[Branch]()
        for natural, count in dice.weights.items():
            branch = self.branch(self.total(natural, modifier))
            ways[firsts.setdefault(branch.row, branch)] += count
        left = {branch: count for branch, count in ways.items() if branch.row not in excluded}
        return left if any(not branch.again for branch in left) else ways


class Show(_Node, frozen=True):
    """Adds a line to the result. The nodes that follow fill it in."""

    layout: Layout


class Fill(_Node, frozen=True):
    """Fills a blank in the line: with a roll of the dice, an even pick from the options, or what memory holds."""

    blank: int
    name: str
    dice: Dice | None = None
    options: tuple[Value, ...] = ()
    recalls: str = ""  # A key in memory. One that is not there gives 0.


class Call(_Node, frozen=True):
    """Follows another routine. Its lines fill a blank, go beneath the line, or as a step, come next in the result."""

    routine: str
    blank: int | None = None
    more_blanks: tuple[int, ...] = ()  # With these, each draw after the first has a blank of its own.
    step: int | None = None
    times: int = 1
    times_dice: Dice | None = None  # Rolled for the number of times, which is then at most `times`.
    dice: Dice | None = None  # In place of the table's own.
    modifier: int = 0
    modified_by: str = ""  # A key whose value each roll takes out of memory, and adds to its modifier.
    as_caller: bool = False  # It rolls with its caller's dice and modifier.
    distinct: bool = False
    on_own_table: bool = False  # If its caller allows no duplicates, its draws count among the caller's.
    ignoring: tuple[int, ...] = ()


class Ask(_Node, frozen=True):
    """Asks for a player's check. `to` is for a pass."""

    label: str
    failed: int | None = None


class Test(_Node, frozen=True):
    """Goes by what memory holds under a key. `to` is for any other value, or none."""

    key: str
    cases: tuple[tuple[Value, int | None], ...]

    def next_node(self, memory: Memory) -> int | None:
        held = memory.get(self.key)
        return dict(self.cases).get(held, self.to) if held else self.to


class Store(_Node, frozen=True):
    """Writes to memory. An empty or zero value forgets the key."""

    key: str
    value: Value = ""
    copies: str = ""  # A key whose value is written in place of `value`.
    adds: bool = False  # To the number that is there.
    followed_to: int = 0  # How far from zero the odds follow that sum. A loop could raise it for ever.

    def write(self, memory: Memory) -> None:
        value = memory.get(self.copies, "") if self.copies else self.value
        if self.adds:
            value = int(memory.get(self.key, 0)) + int(value)
        memory[self.key] = value
        if not value:
            del memory[self.key]


GraphNode = Roll | Show | Fill | Call | Ask | Test | Store


class Routine(Struct, frozen=True):
    start: int | None
    nodes: tuple[GraphNode, ...]


def clamp(number: int, low: int, high: int) -> int:
    return max(low, min(high, number))
