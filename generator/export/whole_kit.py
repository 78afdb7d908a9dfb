"""The whole kit as plain JSON."""

from collections.abc import Iterable
from fractions import Fraction

import msgspec
from msgspec import structs

from generator.export import schema
from generator.export.tables import ExportedTable, exported_tables
from generator.model import pages
from generator.model.effects import Advance, Effect
from generator.model.kit import Kit
from generator.model.rolls import CellDice, Draw, Filler, Pick
from generator.model.rules import Named, Procedure, Region
from generator.model.tables import Column, RollTable, Row
from generator.model.text import Blank
from generator.play.layouts import pieces_of
from generator.play.odds import entry_chance
from generator.render.job import Rendered


def export_json(kit: Kit) -> Rendered:
    settings = kit.settings
    whole = schema.Kit(
        schema.VERSION,
        settings.title,
        settings.subtitle,
        settings.language,
        [credit.plain for credit in kit.credits(page.file for page in kit.pages)],
        [_table(kit, each) for each in exported_tables(kit) if not each.column],
        [_procedure(procedure) for procedure in kit.procedures],
        [schema.Mark(*_place(mark), mark.text.plain, _effects(mark.effects)) for mark in kit.marks.values()],
        [_region(region) for region in kit.regions.values()],
        [schema.UsageDie(*_place(die), [*die.sizes], [*die.shrinks_on], die.empty) for die in kit.usage_dice],
        [_page(kit, page) for page in kit.pages],
    )
    return Rendered({"kit.json": msgspec.json.format(msgspec.json.encode(whole)) + b"\n"})


def _place(thing: Named | RollTable | pages.Section) -> tuple[str, str, str, str, int]:
    return thing.ref, thing.id, thing.name, thing.file, thing.line


def _sound(kit: Kit, refs: Iterable[str]) -> list[str]:
    return [ref for ref in refs if ref in kit.tables and not kit.tables[ref].broken]


def _table(kit: Kit, exported: ExportedTable) -> schema.Table:
    table = exported.table
    return schema.Table(
        *_place(table),
        region=exported.region.id if exported.region else None,
        dice=str(table.dice),
        columns=[_column(table, column) for column in table.columns],
        rows=[_row(kit, table, row, odds) for row, odds in zip(table.rows, table.odds(), strict=True)],
        kind=table.kind,
        chosen=table.chosen,
        several=next(iter(_draws(kit, filter(None, [table.several]))), None),
    )


def _row(kit: Kit, table: RollTable, row: Row, odds: Fraction) -> schema.Row:
    rolls, pieces = _cell_rolls(kit, table, row)
    return schema.Row(
        row=row.number,
        line=row.line,
        ranges=[*row.ranges],
        odds=str(odds),
        cells={column.id: cell.plain for column, cell in zip(table.columns, row.cells, strict=True)},
        rolls=rolls,
        effects=_effects(table.effects_of(row)),
        links=_sound(kit, (draw.table for draw in _each_draw(row) if draw.table != table.ref)),
        repeats=sum(draw.table == table.ref for draw in _each_draw(row)),
        repeats_skip_self=any(
            draw.table == table.ref and row.number in draw.ignoring for draw in row.recipe.follow_ups
        ),
        pieces=pieces,
        follow_ups=_draws(kit, row.recipe.follow_ups),
        offers=_draws(kit, (draw for cell in row.recipe.cells for draw in cell.offers)),
    )


def _draws(kit: Kit, draws: Iterable[Draw]) -> list[schema.Draw]:
    return [
        schema.Draw(
            table=draw.table,
            column=draw.column or None,
            times=draw.times if isinstance(draw.times, int) else 1,
            times_dice=None if isinstance(draw.times, int) else str(draw.times),
            dice=str(draw.dice) if draw.dice else None,
            modifier=draw.modifier,
            distinct=draw.distinct,
            ignoring=[*draw.ignoring],
        )
        for draw in draws
        if _sound(kit, [draw.table])
    ]


def _each_draw(row: Row) -> list[Draw]:
    """Its follow-ups, each as often as it is rolled. One that is rolled a varying number of times is listed once."""
    return [draw for draw in row.recipe.follow_ups for _ in range(draw.times if isinstance(draw.times, int) else 1)]


def _cell_rolls(kit: Kit, table: RollTable, row: Row) -> tuple[list[schema.CellRoll], dict[str, list[str | int]]]:
    """What is rolled in the row's cells, and the words of those cells with the place of each roll in that list."""
    rolls: list[schema.CellRoll] = []
    cells: dict[str, list[str | int]] = {}
    for column, cell in zip(table.columns, row.recipe.cells, strict=True):
        for piece in pieces_of(cell.text) if cell.text.find(Blank) else ():
            if isinstance(piece, int):
                roll = _cell_roll(kit, column, row.recipe.fillers[piece])
                piece = roll if isinstance(roll, str) else len(rolls)
                rolls += [] if isinstance(roll, str) else [roll]
            cells.setdefault(column.id, []).append(piece)
    return rolls, cells


def _cell_roll(kit: Kit, column: Column, filler: Filler) -> schema.CellRoll | str:
    """Only its name, for a table that has a fault."""
    source, article = filler.source, filler.article or None
    if isinstance(source, CellDice):
        return schema.CellRoll(column.id, source.label, dice=str(source.dice), article=article)
    if isinstance(source, Pick):
        return schema.CellRoll(column.id, source.label, options=[*source.options])
    table = kit.tables[source.table]
    if table.broken:
        return f"{filler.article} {table.name}".lstrip()
    (draw,) = _draws(kit, [structs.replace(source, distinct=True) if filler.differs else source])
    return schema.CellRoll(column.id, table.dice.label, table=table.ref, draw=draw, article=article)


def _column(table: RollTable, column: Column) -> schema.Column:
    """A generator's one column is named by us, and not by its author."""
    return schema.Column(
        column.id, column.heading.translated if table.kind == "generator" else column.name, column.unit
    )


def _effects(effects: tuple[Effect, ...]) -> list[schema.Effect]:
    plain = [{**msgspec.to_builtins(effect), "sentence": effect.sentence.translated} for effect in effects]
    for fields, effect in zip(plain, effects, strict=True):
        fields["dice"] = str(effect.dice) if isinstance(effect, Advance) and effect.dice else None
    return msgspec.convert(plain, list[schema.Effect])


def _procedure(procedure: Procedure) -> schema.Procedure:
    entries = [
        schema.Entry(
            e.id, e.name, procedure.steps[e.start], str(e.dice) if e.dice else None, [*e.succeeds], str(entry_chance(e))
        )
        for e in procedure.entries
    ]
    return schema.Procedure(*_place(procedure), [*procedure.steps], entries)


def _region(region: Region) -> schema.Region:
    tints = [
        schema.Tint(t.table, [*t.favoured], {row: str(odds) for row, odds in t.exact.items()}, [*t.held], str(t.keep))
        for t in region.odds.values()
    ]
    return schema.Region(*_place(region), region.axis, region.note.plain, tints)


def _page(kit: Kit, page: pages.Page) -> schema.Page:
    sections = [schema.Section(*_place(s), s.level, _blocks(kit, s.blocks)) for s in page.sections]
    return schema.Page(page.file, page.title, sections, _blocks(kit, page.notes))


def _blocks(kit: Kit, blocks: Iterable[pages.Block]) -> list[schema.Block]:
    """A heading is left out: it is its section's name."""
    found = []
    for block in blocks:
        if isinstance(block, pages.Prose | pages.Field):
            found.append(schema.Block("text", block.line, block.text.translated))
        elif isinstance(block, pages.Table):
            header = [cell.plain for cell in block.header.cells] if block.header else []
            rows = [[cell.plain for cell in row.cells] for row in block.rows]
            found.append(schema.Block("table", block.line, block.caption.plain, header, rows, _sound(kit, block.rolls)))
        elif isinstance(block, pages.Group):
            tables, inner = _sound(kit, block.rolls), _blocks(kit, block.blocks)
            found.append(schema.Block(block.tag, block.line, block.title.translated, tables=tables, blocks=inner))
    return found
