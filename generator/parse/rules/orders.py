"""An order to roll that a cell gives in words, and the draws that it comes to."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct, structs

from generator import limits
from generator.model.dice import Dice, Term
from generator.model.rolls import Draw
from generator.model.tables import Range, RollTable
from generator.parse.rules import order_forms as forms
from generator.parse.rules import phrases as p
from generator.parse.rules.mentions import Mention
from generator.parse.tables.keys import parse_key, resolve

Times = int | Dice


class OrderedTable(Struct):
    mention: Mention | None  # None for the cell's own table.
    times: Times | None = None


class Order(Struct):
    start: int
    end: int
    targets: list[OrderedTable] = []  # With none, it is for the cell's own table.
    times: Times | None = None  # For the next table that is named, or else for all.
    dice: Dice | None = None
    modifier: int = 0
    keeps: int = 0  # The highest of so many throws, or if negative, the lowest.
    throws: int = 0
    distinct: bool = False
    ignores_own_row: bool = False
    ignored_keys: list[str] = []
    says_again: bool = False  # In so many words, and not only by "twice".
    only_points: bool = False  # It opens with "see" or "go to", so a "roll twice" after it is for the same table.
    held_back: bool = False  # By a condition, a denial, or words that cannot be read.
    combines: bool = False  # "Keep both".
    as_well: bool = False  # "A key, and roll again."
    dice_spans: list[tuple[int, int]] = []  # Dice that it uses, which are not the cell's.
    parts: list[str] = []  # The names of those that it has.

    @property
    def mentions(self) -> list[Mention]:
        return [target.mention for target in self.targets if target.mention]

    def spans(self, words: str) -> list[tuple[int, int]]:
        """The words for each of its mentions, which are parted at an "and" or a comma."""
        edges = [self.start]
        for first, second in pairwise(self.mentions):
            joins = list(forms.BETWEEN_TABLES.finditer(words, first.end, second.start))
            edges += joins[-1].span() if joins else (first.end, first.end)
        return list(zip(edges[::2], [*edges[1::2], self.end], strict=True))

    def draws(self, own: Draw, row: int, tables: dict[str, RollTable]) -> Iterator[Draw]:
        """`own` is a plain draw on the cell's table. A draw that cannot be made as it is asked holds the order back."""
        for target in self.targets or [OrderedTable(None)]:
            draw = target.mention.draw if target.mention else own
            table = tables[draw.table]
            ignoring = self._ignored_rows(table, row if draw.table == own.table else 0)
            if draw.table == own.table and (self.ignores_own_row or self.distinct):
                ignoring.add(row)
            dice = self.dice or table.dice
            if self.keeps and dice == Dice.single(dice.sides) and 1 < self.throws <= limits.KEEP_COUNT:
                dice = Dice((Term(self.throws, dice.sides, keep=self.keeps),))
            elif self.keeps:
                self.held_back = True  # The better of two sums is no dice expression.
            elif dice.low > table.dice.low and dice.high >= 2 * table.reach[1]:
                self.held_back = True  # "Roll 3d20" on a d20 table is likely three rolls.
            if self.distinct and not can_differ(draw, table):
                self.held_back = True
            yield structs.replace(
                draw,
                times=target.times or self.times or draw.times,
                dice=dice if dice != table.dice else draw.dice,
                modifier=self.modifier,
                distinct=self.distinct,
                ignoring=tuple(sorted(ignoring)),
            )

    def _ignored_rows(self, table: RollTable, own_row: int) -> set[int]:
        """Only whole rows can be rolled again, so to ignore part of one, unless it is its own, holds the order back."""
        ranges = _ranges(self.ignored_keys, table)
        ignored = set()
        for row in table.rows if ranges else ():
            are_ignored = [any(low <= face <= high for low, high in ranges) for face in table.faces(row)]
            if any(are_ignored):
                ignored.add(row.number)
                self.held_back = self.held_back or not (all(are_ignored) or row.number == own_row)
        return ignored


def can_differ(draw: Draw, table: RollTable) -> bool:
    """Whether its results have one row each, to be told apart by."""
    return table.kind != "generator" and (table.kind != "separate" or bool(draw.column))


def _ranges(written: list[str], table: RollTable) -> tuple[Range, ...]:
    keys = (parse_key(re.sub(rf"^(?:{p.ABOVE}) ", ">", key.rstrip("s'’"), flags=re.I)) for key in written)
    return tuple(span for key in keys if key for span in resolve([key], table.dice)[0])
