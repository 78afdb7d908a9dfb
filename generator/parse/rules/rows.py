"""Gives each row of each roll table its effects, and its recipe for a result."""

from collections.abc import Iterable

from msgspec import structs

from generator import limits
from generator.model.effects import Again, Effect, Modify
from generator.model.problems import Problem
from generator.model.rolls import Cell, Draw, Filler, Recipe
from generator.model.tables import RollTable, Row
from generator.model.text import DASHES, Link, Slot, Text
from generator.parse.dice import past_limits
from generator.parse.rules.cells import CellReader
from generator.parse.rules.clauses import speaks_of_the_roll
from generator.parse.rules.effect_forms import EVERYDAY_WORDS
from generator.parse.rules.effects import EffectReader
from generator.parse.rules.mentions import CellMentions, MentionFinder
from generator.parse.rules.order_reader import OrderReader
from generator.parse.rules.scope import RuleError, Scope, is_for_effects
from generator.parse.rules.several_rolls import several_rolls


def finish_tables(scope: Scope, effects: EffectReader) -> dict[str, RollTable]:
    finder, tables = MentionFinder(scope), dict[str, RollTable]()
    while waiting := [table for ref, table in scope.kit.tables.items() if ref not in tables]:  # A slot may add one.
        tables |= {table.ref: _finish(scope, table, effects, finder) for table in waiting}
    modified = {effect.table for table in tables.values() for effect in table.all_effects if isinstance(effect, Modify)}
    return {ref: structs.replace(table, modified=True) if ref in modified else table for ref, table in tables.items()}


def _finish(scope: Scope, table: RollTable, effects: EffectReader, finder: MentionFinder) -> RollTable:
    is_step = table.ref in scope.steps
    then = next((index for index, column in enumerate(table.columns) if index and is_for_effects(column)), None)
    if then is not None and not is_step and not _as_effects(table, then, effects):
        then = None  # Outside a procedure, a column of that name may be plain prose.
    if then is None and is_step:
        _find_lost_effects(scope, table, effects, finder)
    rolled = scope.kit.roles_of(table).rolled
    columns = tuple(structs.replace(c, rolled=c.id in rolled) for index, c in enumerate(table.columns) if index != then)
    kind = "record" if then is not None and table.kind == "separate" else table.kind
    bare = structs.replace(table, columns=columns, kind=kind)
    rows = []
    for row in table.rows:
        cells = tuple(cell for index, cell in enumerate(row.cells) if index != then)
        written = effects.read(row.cells[then], table, table.file, row.line) if then is not None else ()
        rows.append(_finish_row(scope, bare, structs.replace(row, cells=cells, effects=written), finder))
    if then is not None and is_step:
        _find_jumps_in_words(scope, bare, [row for row in rows if not row.effects], effects)
    shared, line = _shared_effects(scope, table, effects) if is_step else ((), 0)
    several = several_rolls(scope, bare, finder)
    return structs.replace(bare, rows=tuple(rows), effects=shared, effects_line=line, several=several)


def _shared_effects(scope: Scope, table: RollTable, effects: EffectReader) -> tuple[tuple[Effect, ...], int]:
    """A `Then:` line in a step's section applies to every row, unless it is only prose."""
    field = scope.section_of(table).fields().get("then")
    if not field or not effects.has_the_form(field.value):
        return (), 0
    return effects.read(field.value, table, table.file, field.line), field.line


def _as_effects(table: RollTable, column: int, effects: EffectReader) -> list[Text]:
    """A column's cells that are not empty, if they all read as effects."""
    written = [row.cells[column] for row in table.rows if row.cells[column]]
    return written if effects.is_sound(written, table) else []


def _find_lost_effects(scope: Scope, table: RollTable, effects: EffectReader, finder: MentionFinder) -> None:
    unlinked, faults = CellMentions(finder, table, []), len(scope.problems)
    for index, column in list(enumerate(table.columns))[1:]:
        written = (cell for cell in _as_effects(table, index, effects) if not EVERYDAY_WORDS.search(cell.plain))
        if not all(OrderReader(cell, unlinked).orders() for cell in written):
            scope.misnamed(table.file, table.line, column.name, "Then")
        elif column.id in ("next", "go-to", "goto"):
            jumps = [Text.of("go to ", *row.cells[index].nodes) for row in table.rows if row.cells[index]]
            if any(effects.is_sound([jump], table) for jump in jumps):
                scope.misnamed(table.file, table.line, column.name, "Then")
    if len(scope.problems) == faults:
        _find_jumps_in_words(scope, table, table.rows, effects)


def _find_jumps_in_words(scope: Scope, table: RollTable, rows: Iterable[Row], effects: EffectReader) -> None:
    for row in rows:
        if jump := effects.jump_in(row.cells[-1], table):
            message, hint = f'"{jump}" is read as plain text, not as an effect', 'Move it to a column headed "Then".'
            scope.problems.append(Problem(table.file, row.line, "effect", message, hint, "warning"))


def _finish_row(scope: Scope, table: RollTable, row: Row, finder: MentionFinder) -> Row:
    cells: list[Cell] = []
    fillers: list[Filler] = []
    readers = [CellReader(scope, table, row, column, fillers) for column in table.columns]
    for reader, cell in zip(readers, row.cells, strict=True):
        cells.append(Cell(cell))
        with scope.at(table.file, row.line):
            _refuse_too_many_slots(cell)
            cells[-1] = reader.read(cell, finder)
        if too_big := past_limits(cell.plain):
            scope.problems.append(Problem(table.file, row.line, "limit", too_big, "Use fewer or smaller dice."))
    if table.kind == "record":
        _keep_one_re_roll(table, row, readers, cells)
    if any(reader.repeats and cell.passes_on for reader, cell in zip(readers, cells, strict=True)):
        cells = [Cell(Text()) if cell.text.flat in DASHES else cell for cell in cells]  # `Roll twice | —`
    effects = row.effects
    if any(reader.again for reader in readers) and not any(isinstance(effect, Again) for effect in effects):
        effects = (*effects, Again())
    return structs.replace(row, effects=effects, recipe=Recipe(tuple(cells), tuple(fillers)))


def _refuse_too_many_slots(cell: Text) -> None:
    """Before its words are read, which would be slow."""
    if len(cell.plain) <= limits.SLOTS:
        return
    if cell.flat.count("[") + cell.flat.count("{") + len(cell.find(Link)) + len(cell.find(Slot)) > limits.SLOTS:
        raise RuleError("limit", f"this cell has more than {limits.SLOTS:,} slots and links", "Split it up.")


def _keep_one_re_roll(table: RollTable, row: Row, readers: list[CellReader], cells: list[Cell]) -> None:
    """A record may say "Roll twice" as its name, and again in full as its description. The last one counts.

    If some other cell has more to say of that roll, it is left to the referee.
    """
    repeating = [place for place, reader in enumerate(readers) if reader.repeats]
    others = (cell.plain for place, cell in enumerate(row.cells) if place not in repeating)
    is_held_back = bool(repeating) and any(map(speaks_of_the_roll, others))
    for place in repeating if is_held_back else repeating[:-1]:
        cell = cells[place]
        kept = tuple(draw for draw in cell.follow_ups if draw.table != table.ref)
        dropped = [draw for draw in cell.follow_ups if draw.table == table.ref] or [Draw(table.ref)]
        cells[place] = structs.replace(cell, follow_ups=kept)
        readers[place].again = False
        if is_held_back:
            offers = tuple(dict.fromkeys((*cell.offers, *dropped)))
            cells[place] = structs.replace(cells[place], offers=offers, result=None, passes_on=False)
