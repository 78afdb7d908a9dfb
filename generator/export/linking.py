"""Gives every flat table that an export needs a name and a home, and keeps their calls within a program's depth."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache

from msgspec import Struct

from generator.export.flat import DUPLICATES, TOO_DEEP, AnyCall, FlatTable
from generator.export.flatten import Flattener
from generator.export.tables import ExportedTable, exported_tables, footnotes, introduce
from generator.model.dice import Dice
from generator.model.kit import Kit
from generator.words.language import worded

_DEPTH = 5  # Foundry throws an error past this.
_NAMED_IN_A_WARNING = 5

_Wanted = tuple[AnyCall, int | None]  # A table, and how much deeper its calls may go, if that cuts any off.


class TableLink(Struct, frozen=True):
    home: str  # The stem of the exported table that it is kept with.
    number: int  # 0 for that table itself, and from 1 for the parts that are kept with it.
    name: str
    rolls: bool = True  # False past the depth limit, where it is only named.


class TablePart(Struct, frozen=True):
    link: TableLink
    table: FlatTable
    links: dict[AnyCall, TableLink]  # Where each of its calls leads.


class LinkedTable(Struct):
    """An exported table, then the parts that only other tables call."""

    source: ExportedTable
    parts: list[TablePart] = []
    above: list[str] = []  # Paragraphs.
    below: list[str] = []
    left_out: list[str] = []


def link_tables(kit: Kit, can_roll: Callable[[Dice], object], loops: bool) -> list[LinkedTable]:
    """With `loops`, the program has no limit on depth, so only calls that might never end are cut off."""
    return _Linker(kit, Flattener(kit, can_roll, loops), loops).link()


def describe_left_out(kit: Kit, tables: list[LinkedTable]) -> Iterator[str]:
    """For the terminal."""
    for what in dict.fromkeys(what for table in tables for what in table.left_out):
        yield f"{what} In: {_some([table.source.table.name for table in tables if what in table.left_out])}."
    if kit.procedures:
        yield f"Left out as procedures, though their tables are there: {_some([p.name for p in kit.procedures])}."
    if kit.usage_dice:
        yield f"Left out, as usage dice are not tables: {_some([die.name for die in kit.usage_dice])}."


def _some(names: list[str]) -> str:
    names = list(dict.fromkeys(names))
    more = len(names) - _NAMED_IN_A_WARNING
    return ", ".join(names[:_NAMED_IN_A_WARNING]) + (f" and {more} more" if more > 0 else "")


class _Linker:
    def __init__(self, kit: Kit, flattener: Flattener, loops: bool) -> None:
        self._kit, self._flattener, self._loops = kit, flattener, loops
        self._links: dict[_Wanted, TableLink] = {}
        self._whole: dict[AnyCall, TableLink] = {}  # The tables that are exported in their own right.
        self._fits = cache(self._fits_within)
        self._endless: set[AnyCall] = set()

    def link(self) -> list[LinkedTable]:
        sources = exported_tables(self._kit)
        calls = [
            self._flattener.whole_table(
                each.table.ref, each.column.id if each.column else "", each.region.id if each.region else ""
            )
            for each in sources
        ]
        if self._loops:
            self._endless = self._find_endless(calls)
        for source, call in zip(sources, calls, strict=True):
            link = self._whole.setdefault(call, TableLink(source.stem, 0, call.name))
            self._links.setdefault(self._wanted(call, _DEPTH), link)
        return [self._link_one(source, call) for source, call in zip(sources, calls, strict=True)]

    def _link_one(self, source: ExportedTable, whole: AnyCall) -> LinkedTable:
        linked, left_out = LinkedTable(source), set[str]()
        queue = [(self._wanted(whole, _DEPTH), TableLink(source.stem, 0, source.name))]
        for (call, depth), link in queue:
            table, links = self._flattener.table(call), dict[AnyCall, TableLink]()
            left_out |= table.left_out
            for written, inner in self._calls(call).items():
                if depth == 0:
                    left_out.add(TOO_DEEP)
                    links[written] = TableLink(
                        self._whole[inner].home if inner in self._whole else "", 0, inner.name, False
                    )
                    continue
                wanted = (inner, None) if depth is None else self._wanted(inner, depth - 1)
                if wanted not in self._links:
                    self._links[wanted] = TableLink(source.stem, len(queue), inner.name)
                    queue.append((wanted, self._links[wanted]))
                links[written] = self._links[wanted]
            linked.parts.append(TablePart(link, table, links))
        if self._wanted(whole, _DEPTH)[1] is not None:  # The cut may be in a part that is kept with another table.
            left_out.add(TOO_DEEP)
        if source.table.several and source.table.several.distinct:
            left_out.add(DUPLICATES)
        linked.left_out = sorted(left_out)
        linked.above = introduce(self._kit, source.table)
        linked.below = [*map(worded, linked.left_out), *footnotes(self._kit, source.table)]
        return linked

    def _calls(self, call: AnyCall) -> dict[AnyCall, AnyCall]:
        """Each call in its rows, and the table that serves for it."""
        written = dict.fromkeys(inner for _, row in self._flattener.table(call).rows for inner in row.calls)
        return {inner: self._flattener.simplest(inner) for inner in written}

    def _wanted(self, call: AnyCall, depth: int) -> _Wanted:
        is_safe = call not in self._endless if self._loops else self._fits(call, depth)
        return call, None if is_safe else depth

    def _fits_within(self, call: AnyCall, depth: int) -> bool:
        return all(depth and self._fits(inner, depth - 1) for inner in self._calls(call).values())

    def _find_endless(self, roots: Sequence[AnyCall]) -> set[AnyCall]:
        """The tables whose calls do not die away: after many levels, one roll is still expected to be making more."""
        expected: dict[AnyCall, list[tuple[AnyCall, float]]] = {}
        queue = list(roots)
        for call in queue:
            if call not in expected:
                expected[call] = list(self._chances_of_calls(call))
                queue += self._calls(call).values()
        still_rolling = {call: 1.0 for call, inner in expected.items() if inner}
        for _ in range(200):
            level = {
                call: sum(chance * still_rolling.get(inner, 0) for inner, chance in expected[call])
                for call in still_rolling
            }
            still_rolling = {call: min(count, 1e9) for call, count in level.items() if count}
        return {call for call, count in still_rolling.items() if count > 0.01}

    def _chances_of_calls(self, call: AnyCall) -> Iterator[tuple[AnyCall, float]]:
        table, served_by = self._flattener.table(call), self._calls(call)
        dice = table.dice
        ways = sum(dice.weights.values()) if served_by else 0
        for span, row in table.rows:
            for inner in row.calls:
                yield served_by[inner], sum(dice.weights[dice.totals[place]] for place in dice.places(*span)) / ways
