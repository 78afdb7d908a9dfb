"""Which tables and effects a roll can lead to."""

from collections.abc import Iterable
from typing import NamedTuple

from generator.model.effects import Effect, GoTo
from generator.model.kit import Kit
from generator.model.names import loose
from generator.model.tables import Column, RollTable, Row


def leads_to(row: Row) -> list[str]:
    return [draw.table for draw in row.recipe.draws]


def tables_behind(kit: Kit, refs: Iterable[str]) -> list[RollTable]:
    """These tables, and every one that their rows roll on or jump to."""
    queue = list(dict.fromkeys(refs))
    seen = set(queue)
    for ref in queue:
        table = kit.tables[ref]
        jumps = (effect.table for effect in table.all_effects if isinstance(effect, GoTo))
        for other in (*(other for row in table.rows for other in leads_to(row)), *jumps):
            if other not in seen:
                seen.add(other)
                queue.append(other)
    return [kit.tables[ref] for ref in queue]


def effects_behind(kit: Kit, refs: Iterable[str]) -> list[Effect]:
    return [effect for table in tables_behind(kit, refs) for effect in table.all_effects]


def steps_in_loops(kit: Kit, steps: tuple[str, ...]) -> set[str]:
    """Those that a jump back can lead through again."""
    found = set[str]()
    for place, ref in enumerate(steps):
        targets = (effect.table for effect in effects_behind(kit, [ref]) if isinstance(effect, GoTo))
        found.update(each for target in targets if target in steps for each in steps[steps.index(target) : place + 1])
    return found


def columns_to_choose(kit: Kit, refs: Iterable[str]) -> tuple[Column, ...]:
    """Those of each choice of column that is among these tables, or that a row rolls on and names no column of."""
    refs = list(refs)
    draws = (draw for table in tables_behind(kit, refs) for row in table.rows for draw in row.recipe.draws)
    tables = (kit.tables[ref] for ref in (*refs, *(draw.table for draw in draws if not draw.column)))
    return tuple({each.id: each for table in tables if table.kind == "choice" for each in table.columns}.values())


class ColumnPick(NamedTuple):
    """A column of one step, whose cells name the columns of a later table."""

    named_in: str
    table: str
    columns: dict[int, str]  # By the step's row.


def columns_picked_by(kit: Kit, step: RollTable) -> list[ColumnPick]:
    """It must name two or more of a table's columns."""
    procedures = (each for each in kit.procedures if step.ref in each.steps) if step.ref in kit.steps else ()
    later = [ref for each in procedures for ref in each.steps[each.steps.index(step.ref) + 1 :]]
    picks = []
    for table in (table for table in tables_behind(kit, later) if table.kind == "choice" and table.ref != step.ref):
        ids = {loose(column.name).removesuffix("s"): column.id for column in table.columns}
        found = []
        for place, column in enumerate(step.columns):
            names = {row.number: loose(row.cells[place].plain).removesuffix("s") for row in step.rows}
            by_row = {number: ids[name] for number, name in names.items() if name in ids}
            found += [ColumnPick(column.id, table.ref, by_row)] if len(set(by_row.values())) > 1 else []
        picks += found if step.kind == "choice" else found[:1]
    return picks
