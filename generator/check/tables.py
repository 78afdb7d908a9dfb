"""Gaps, overlaps and rows that the die cannot reach."""

import re

from generator.model.problems import Problem
from generator.model.tables import Range, RollTable, Row, range_label
from generator.parse.tables.keys import parse_key, resolve

_KEY_IN_TEXT = re.compile(
    r"(?:^|(?<=[.!?)|·] )|(?<=[.!?]))([0-9]{1,4}(?: ?[-–‒—]{1,2} ?[0-9]{1,4})?)(?=\.? ?[·|]| ?[A-Z(]|\. )"
)


def table_faults(table: RollTable) -> list[Problem]:
    def fault(line: int, code: str, message: str, hint: str) -> Problem:
        return Problem(table.file, line, code, f"{table.name}: {message}", hint, table=table.line)

    dice, owners = table.dice, dict[int, Row]()
    faults, beyond = [], []
    for row in table.rows:
        faces = table.faces(row)
        if shared := [face for face in faces if face in owners]:
            other = owners[shared[0]]
            message = f"{_label(table, shared)} is also in the row on line {other.line}"
            faults.append(fault(row.line, "overlap", message, "Give each roll to one row only."))
        owners.update({face: row for face in faces if face not in owners})
        if not table.modified and any(end not in dice.weights for span in row.ranges for end in span):
            on_stepped_dice = faces and len(dice.weights) <= dice.high - dice.low and dice.terms[0].kind != "digits"
            beyond += [] if on_stepped_dice else [row]
    if beyond:
        more = f" (and {len(beyond) - 1} more rows)" if len(beyond) > 1 else ""
        message = f"{dice.label} cannot roll {'all of ' * bool(table.faces(beyond[0]))}{beyond[0].key.plain}{more}"
        hint = f"It rolls {dice.low} to {dice.high}. Change the die or the rows, or name a modifier in the header."
        faults.append(fault(beyond[0].line, "out-of-range", message, hint))

    for gap in _runs(table, [total for total in dice.weights if total not in owners]):
        label = range_label((gap,), dice)
        after = next((owners[total] for total in sorted(owners) if total > gap[1]), table.rows[-1])
        if host := _run_in(table, gap):
            hint = f"The row for {label} seems to have run into this one. Give it a line of its own."
            faults.append(fault(host.line, "gap", f"no row has {label}", hint))
        else:
            hint = "Add a row, or widen a neighbour." if gap[1] < dice.high else "Add rows, or use a smaller die."
            faults.append(fault(after.line, "gap", f"no row has {label}", hint))
    return faults


def _runs(table: RollTable, totals: list[int]) -> list[Range]:
    """Totals that follow each other on the die, as ranges."""
    place = {total: index for index, total in enumerate(table.dice.weights)}
    runs: list[Range] = []
    for total in totals:
        follows = runs and place[runs[-1][1]] + 1 == place[total]
        runs.append((runs.pop()[0] if follows else total, total))
    return runs


def _label(table: RollTable, totals: list[int]) -> str:
    return range_label(tuple(_runs(table, totals)), table.dice)


def _run_in(table: RollTable, gap: Range) -> Row | None:
    """The row before a gap, if its text holds the missing row's key."""
    before = [row for row in table.rows if row.ranges and gap[0] - 5 <= row.ranges[-1][1] < gap[0]][-1:]
    same_line = [row for row in table.rows if before and row.line == before[0].line]
    for row in same_line:
        for written in _KEY_IN_TEXT.findall(" | ".join(cell.plain for cell in row.cells)[1:]):
            if (key := parse_key(written)) and resolve([key], table.dice)[0][0][0] == gap[0]:
                return row
    return None
