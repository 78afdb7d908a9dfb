"""Gaps, overlaps and rows that the die cannot reach."""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from generator.model.problems import Problem
from generator.model.tables import Range, RollTable, Row, range_label
from generator.parse.patterns import regex
from generator.parse.tables.keys import parse_key, resolve

_MOST_FAULTS = 20  # Of one kind in one table.
_KEY_IN_TEXT = regex(
    r"(?:^|(?<=[^\d\s] )|(?<=[.!?]))([0-9]{1,4}(?: ?[-–‒—]{1,2} ?[0-9]{1,4})?)(?=\.? ?[·|]| [^\W\d_a-z]| ?\(|[.:] )"
)


class _Fault(NamedTuple):
    row: Row
    code: str
    message: str
    hint: str


class _Stretch(NamedTuple):
    """Totals that one row holds, by their places among the die's totals."""

    start: int
    stop: int
    row: Row


def table_faults(table: RollTable) -> list[Problem]:
    if table.doubt:
        hint = 'Say how it is rolled on a line above it, as in "<!-- roll: 2d6kh1 -->" or "<!-- roll: each column -->".'
        return [Problem(table.file, table.line, "ambiguous", f"{table.name}: {table.doubt}", hint, table=table.line)]
    spans = ((table.dice.places(*span), row) for row in table.rows for span in row.ranges)
    stretches = sorted((_Stretch(p.start, p.stop, row) for p, row in spans if p), key=lambda s: (s.start, s.row.number))
    kinds = (_overlaps(table, stretches), _unreachable(table), _gaps(table, stretches))
    return [
        Problem(table.file, fault.row.line, fault.code, f"{table.name}: {fault.message}", fault.hint, table=table.line)
        for faults in kinds
        for fault in islice(faults, _MOST_FAULTS)
    ]


def modifier_faults(table: RollTable) -> list[Problem]:
    """Without its modifier, a table that nothing in the kit modifies may only ever give one of its rows."""
    if not table.modified or len(table.rows) <= 3:  # Three rows are below, within and above.
        return []
    reached = [row for row in table.rows if any(table.dice.places(*span) for span in row.ranges)]
    is_its_outcome_at_nought = reached == [table.rows[0]] and "+" in table.key_heading.plain  # As in `d6 + Stress`.
    if len(reached) != 1 or is_its_outcome_at_nought:
        return []
    message = f"{table.name}: its rows need a modifier, since {table.dice.label} alone always gives one of them"
    hint = 'Mark it "<!-- roll: no -->", or renumber its rows.'
    return [Problem(table.file, reached[0].line, "ambiguous", message, hint, table=table.line)]


def _totals(table: RollTable, start: int, stop: int) -> Range:
    return table.dice.totals[start], table.dice.totals[stop - 1]


def _overlaps(table: RollTable, stretches: list[_Stretch]) -> Iterator[_Fault]:
    furthest = None
    for stretch in stretches:
        if furthest and stretch.start < furthest.stop:
            shared = range_label((_totals(table, stretch.start, min(stretch.stop, furthest.stop)),), table.dice)
            first, second = sorted((furthest.row, stretch.row), key=lambda row: row.number)
            where = f"on line {first.line}" if first.line != second.line else f"for {first.key.plain}"
            yield _Fault(second, "overlap", f"{shared} is also in the row {where}", "Give each roll to one row only.")
        if not furthest or stretch.stop > furthest.stop:
            furthest = stretch


def _unreachable(table: RollTable) -> Iterator[_Fault]:
    dice = table.dice
    rows = [row for row in table.rows if not table.modified and any(_is_off(table, span) for span in row.ranges)]
    if rows:
        some = "all of " if any(dice.places(*span) for span in rows[0].ranges) else ""
        more = f" (and {len(rows) - 1} more row{'s' * (len(rows) > 2)})" if len(rows) > 1 else ""
        hint = (
            f"It rolls {dice.low} to {dice.high}. Change the die or the rows, or write {dice.label}+mod as the header."
        )
        yield _Fault(rows[0], "out-of-range", f"{dice.label} cannot roll {some}{rows[0].key.plain}{more}", hint)


def _is_off(table: RollTable, span: Range) -> bool:
    """On dice that go up in steps, such as 1d4x10, a range may have its ends between two totals."""
    dice = table.dice.without_rerolls
    if abs(dice.terms[0].times) > 1:
        return not dice.places(*span)
    return not dice.places(*span) or span[0] < dice.low or span[1] > dice.high


def _gaps(table: RollTable, stretches: list[_Stretch]) -> Iterator[_Fault]:
    end = len(table.dice.totals)
    reached, before = 0, None
    for stretch in [*stretches, _Stretch(end, end, table.rows[-1])]:
        if stretch.start > reached:
            yield _gap(table, _totals(table, reached, stretch.start), before, stretch.row)
        if stretch.stop > reached:
            reached, before = stretch.stop, stretch.row


def _gap(table: RollTable, gap: Range, before: Row | None, after: Row) -> _Fault:
    dice = table.dice
    label = range_label((gap,), dice)
    message = f"no row has {label}"
    if table.modified and not before and table.ranges[-1][1] > dice.high:
        hint = f'To roll it here, give {label} a row, or write the first row as "{after.ranges[0][1]} or less".'
        return _Fault(after, "ambiguous", f"its rows need a modifier, since {dice.label} alone can roll {label}", hint)
    if before and (host := _run_in(table, gap, before)):
        hint = f"The row for {label} seems to have run into this one. Give it a line of its own."
        return _Fault(host, "gap", message, hint)
    unread = table.rows[before.number if before else 0 :][:1]
    if unread and not unread[0].ranges and unread[0].key.plain:
        return _Fault(unread[0], "gap", message, f'"{unread[0].key.plain[:40]}" is not a roll. Write it as {label}.')
    hint = "Add a row, or widen a neighbour." if gap[1] < dice.high else "Add rows, or use a smaller die."
    return _Fault(after, "gap", message, hint)


def _run_in(table: RollTable, gap: Range, before: Row) -> Row | None:
    """The row before a gap, or one on the same line, if its text holds the missing row's key."""
    for row in (row for row in table.rows if row.line == before.line):
        for written in _KEY_IN_TEXT.findall(" | ".join(cell.plain for cell in row.cells)[1:]):
            if (key := parse_key(written)) and resolve([key], table.dice)[0][0][0] == gap[0]:
                return row
    return None
