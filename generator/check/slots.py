"""Tables whose slots go past a limit in every result. One that only may do so is rolled, and cut short when it does."""

from typing import NamedTuple

from generator import limits
from generator.model.problems import Problem
from generator.model.tables import RollTable, Row


class _Least(NamedTuple):
    """What a result needs, however the dice fall."""

    slots: int = 0
    depth: int = 0


def overfull_tables(sound: list[RollTable]) -> list[tuple[RollTable, Problem]]:
    read_whole = (table for table in sound if table.kind in ("record", "generator"))
    with_slots = [table for table in read_whole if all(row.recipe.slots for row in table.rows)]
    least: dict[str, _Least] = {}
    for _ in range(limits.SLOT_DEPTH + 1):  # Each round looks one slot deeper.
        earlier, least = least, {table.ref: _least_of_table(table, least) for table in with_slots}
        if least == earlier:
            break
    return [(table, problem) for table in with_slots if (problem := _past_a_limit(table, least[table.ref]))]


def _least_of_table(table: RollTable, known: dict[str, _Least]) -> _Least:
    rows = [_least_of_row(row, known) for row in table.rows]
    return _Least(min((row.slots for row in rows), default=0), min((row.depth for row in rows), default=0))


def _least_of_row(row: Row, known: dict[str, _Least]) -> _Least:
    slots = depth = 0
    for draw in row.recipe.slots:
        times = draw.times if isinstance(draw.times, int) else draw.times.low
        inside = _Least() if draw.column else known.get(draw.table, _Least())
        if times > 0:
            slots, depth = slots + times * (1 + inside.slots), max(depth, 1 + inside.depth)
    return _Least(slots, depth)


def _past_a_limit(table: RollTable, least: _Least) -> Problem | None:
    if least.depth > limits.SLOT_DEPTH:
        message, hint = f"has slots more than {limits.SLOT_DEPTH} deep", "Join some of the tables that it leads to."
    elif least.slots > limits.SLOTS:
        message, hint = f"fills more than {limits.SLOTS:,} slots", "Give its rows, or those that they lead to, fewer."
    else:
        return None
    return Problem(table.file, table.line, "limit", f"every result of {table.name} {message}", hint, table=table.line)
