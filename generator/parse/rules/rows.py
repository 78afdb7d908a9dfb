"""Gives each row of each roll table its effects, rollable parts and links."""

import re

from msgspec import structs

from generator.model.effects import Again, Modify
from generator.model.problems import Problem
from generator.model.rules import Procedure
from generator.model.tables import Draw, Part, RollTable, Row
from generator.model.text import Slot, Text
from generator.parse.dice import past_limits
from generator.parse.rules.cells import cut_cell
from generator.parse.rules.effects import EffectReader
from generator.parse.rules.repeats import repeat_in
from generator.parse.rules.scope import Scope

_SAYS_ROLL = re.compile(r"\broll", re.I)


def finish_tables(scope: Scope, procedures: tuple[Procedure, ...], effects: EffectReader) -> dict[str, RollTable]:
    steps = {ref for procedure in procedures for ref in procedure.steps}
    tables = {ref: _finish(scope, table, effects, ref in steps) for ref, table in scope.kit.tables.items()}
    modified = {e.table for t in tables.values() for row in t.rows for e in row.effects if isinstance(e, Modify)}
    return {ref: structs.replace(table, modified=True) if ref in modified else table for ref, table in tables.items()}


def _finish(scope: Scope, table: RollTable, effects: EffectReader, is_step: bool) -> RollTable:
    then = next((index for index, column in enumerate(table.columns) if column.id == "then" and index), None)
    if then is not None and not is_step and not _as_effects(table, then, effects):
        then = None  # Outside a procedure, a column of that name may be plain prose.
    if then is None and is_step:
        _find_lost_effects(scope, table, effects)
    rolled = scope.kit.roles_of(table).rolled
    columns = tuple(structs.replace(c, rolled=c.id in rolled) for index, c in enumerate(table.columns) if index != then)
    bare = structs.replace(table, columns=columns)
    rows = []
    for row in table.rows:
        cells = tuple(cell for index, cell in enumerate(row.cells) if index != then)
        own = effects.read(row.cells[then], table, table.file, row.line) if then is not None else ()
        rows.append(_finish_row(scope, bare, structs.replace(row, cells=cells, effects=own)))
    return structs.replace(bare, rows=tuple(rows))


def _as_effects(table: RollTable, column: int, effects: EffectReader) -> list[Text]:
    """A column's cells that are not empty, if they all read as effects."""
    written = [row.cells[column] for row in table.rows if row.cells[column]]
    return written if effects.is_sound(written, table) else []


def _find_lost_effects(scope: Scope, table: RollTable, effects: EffectReader) -> None:
    for index, column in list(enumerate(table.columns))[1:]:
        if not all(repeat_in((cell,)).times for cell in _as_effects(table, index, effects)):
            scope.misnamed(table.file, table.line, column.name, "Then")


def _finish_row(scope: Scope, table: RollTable, row: Row) -> Row:
    linked = [
        other.ref
        for cell in row.cells
        for other in scope.linked_tables(cell, whole_pages=bool(_SAYS_ROLL.search(cell.plain) or cell.find(Slot)))
    ]
    parts: list[tuple[Part, ...]] = []
    for column, cell in zip(table.columns, row.cells, strict=True):
        parts.append((cell,))
        with scope.at(table.file, row.line):
            parts[-1] = cut_cell(scope, table, column, cell, bool(linked))
        if too_big := past_limits(cell.plain):
            scope.problems.append(Problem(table.file, row.line, "limit", too_big, "Use fewer or smaller dice."))
    drawn = {part.table for cell_parts in parts for part in cell_parts if isinstance(part, Draw)}
    links = tuple(ref for ref in dict.fromkeys(linked) if ref not in drawn and ref != table.ref)

    repeat, effects = repeat_in(row.cells), row.effects
    times = repeat.times
    if repeat.on_link and table.ref not in linked:  # "Roll twice on [another table]".
        links, times = links[:1] * times + links[1:], 0
    if times == 1 and any(isinstance(effect, Again) for effect in effects):
        times = 0
    elif times == 1 and not repeat.adds:
        effects, times = (*effects, Again()), 0
    return structs.replace(
        row,
        parts=tuple(parts),
        effects=effects,
        links=links,
        repeats=times,
        repeats_skip_self=repeat.skips_itself,
    )
