"""The whole kit as plain JSON."""

from collections.abc import Iterable, Iterator

import msgspec

from generator.export import schema
from generator.export.tables import Variant, variants
from generator.model import pages
from generator.model.effects import Advance, Effect
from generator.model.kit import Kit
from generator.model.rolls import CellDice, Draw, Pick
from generator.model.rules import Named, Procedure, Region
from generator.model.tables import RollTable, Row
from generator.model.text import Blank
from generator.play.odds import entry_chance


def json_files(kit: Kit) -> dict[str, bytes]:
    settings = kit.settings
    whole = schema.Kit(
        schema.VERSION,
        settings.title,
        settings.subtitle,
        settings.language,
        [credit.plain for credit in kit.credits(page.file for page in kit.pages)],
        [_table(kit, variant) for variant in variants(kit)],
        [_procedure(procedure) for procedure in kit.procedures],
        [schema.Mark(*_place(mark), mark.text.plain, _effects(mark.effects)) for mark in kit.marks.values()],
        [_region(region) for region in kit.regions.values()],
        [schema.UsageDie(*_place(die), [*die.sizes], [*die.shrinks_on], die.empty) for die in kit.usage_dice],
        [_page(kit, page) for page in kit.pages],
    )
    return {"kit.json": msgspec.json.format(msgspec.json.encode(whole)) + b"\n"}


def _place(thing: Named | RollTable | pages.Section) -> tuple[str, str, str, str, int]:
    return thing.ref, thing.id, thing.name, thing.file, thing.line


def _sound(kit: Kit, refs: Iterable[str]) -> list[str]:
    return [ref for ref in refs if ref in kit.tables and not kit.tables[ref].broken]


def _table(kit: Kit, variant: Variant) -> schema.Table:
    table = variant.table
    rows = [
        schema.Row(
            row.number,
            row.line,
            [*row.ranges],
            str(odds),
            {column.id: cell.plain for column, cell in zip(table.columns, row.cells, strict=True)},
            list(_cell_rolls(kit, table, row)),
            _effects(table.effects_of(row)),
            _sound(kit, (draw.table for draw in _each_draw(row) if draw.table != table.ref)),
            sum(draw.table == table.ref for draw in _each_draw(row)),
            any(draw.table == table.ref and row.number in draw.ignoring for draw in row.recipe.follow_ups),
        )
        for row, odds in zip(table.rows, table.odds(), strict=True)
    ]
    columns = [schema.Column(column.id, column.name, column.unit) for column in table.columns]
    return schema.Table(*_place(table), variant.region.id if variant.region else None, str(table.dice), columns, rows)


def _each_draw(row: Row) -> list[Draw]:
    """Its follow-ups, each as often as it is rolled. One that is rolled a varying number of times is listed once."""
    return [draw for draw in row.recipe.follow_ups for _ in range(draw.times if isinstance(draw.times, int) else 1)]


def _cell_rolls(kit: Kit, table: RollTable, row: Row) -> Iterator[schema.CellRoll]:
    for column, cell in zip(table.columns, row.recipe.cells, strict=True):
        for source in (row.recipe.holes[blank.index].source for blank in cell.text.find(Blank)):
            if isinstance(source, CellDice):
                yield schema.CellRoll(column.id, source.label, dice=str(source.dice))
            elif isinstance(source, Pick):
                yield schema.CellRoll(column.id, source.label, options=[*source.options])
            elif _sound(kit, [source.table]):
                yield schema.CellRoll(column.id, kit.tables[source.table].dice.label, table=source.table)


def _effects(effects: tuple[Effect, ...]) -> list[schema.Effect]:
    plain = [{**msgspec.to_builtins(effect), "sentence": effect.sentence.plain} for effect in effects]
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
        for t in region.tints.values()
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
            found.append(schema.Block("text", block.line, block.text.plain))
        elif isinstance(block, pages.Table):
            header = [cell.plain for cell in block.header.cells] if block.header else []
            rows = [[cell.plain for cell in row.cells] for row in block.rows]
            found.append(schema.Block("table", block.line, block.caption.plain, header, rows, _sound(kit, block.rolls)))
        elif isinstance(block, pages.Group):
            tables, inner = _sound(kit, block.rolls), _blocks(kit, block.blocks)
            found.append(schema.Block(block.tag, block.line, block.title.plain, tables=tables, blocks=inner))
    return found
