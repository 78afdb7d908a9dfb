"""Compiles one table: its roll in each region, and for each row its line, blanks, further rolls and effects."""

from typing import Protocol

from msgspec import structs

from generator.model import effects as fx
from generator.model.dice import Dice
from generator.model.kit import Kit
from generator.model.rolls import ANY_COLUMN, Cell, CellDice, Draw, Filler, Pick, Recipe
from generator.model.tables import Column, RollTable, Row
from generator.model.text import Blank, Note, Text, say
from generator.play import memory
from generator.play.effects import CompiledEffects, compile_effects, end_run
from generator.play.graph import Ask, Branch, Call, Fill, GraphNode, Roll, Routine, Show, Store, Test
from generator.play.layouts import BlankLayout, EffectSentence, Layout, Offer, plain_cell
from generator.play.regions import in_region
from generator.play.routines import RoutineBuilder
from generator.play.row_layouts import lay_out_blank, lay_out_cells
from generator.play.sources import columns_picked_by
from generator.words.language import colon


class Linker(Protocol):
    """Names the routines that a table's rows lead to."""

    kit: Kit

    def call(self, draw: Draw) -> Call: ...
    def run_draw(self, draw: Draw) -> str: ...


def compile_table(linker: Linker, table: RollTable, column: str = "") -> Routine:
    """With a `column`, only that one is read."""
    return _TableCompiler(linker, table).compile(column)


def compile_several(linker: Linker, draw: Draw) -> Routine:
    """A line that only names the table, with each draw beneath it."""
    table, routine = linker.kit.tables[draw.table], RoutineBuilder()
    layout = Layout("row", table.ref, table.name, passes_on=True)
    draws = structs.replace(linker.call(draw), modified_by="", as_caller=True)
    return routine.finish(routine.chain([Show(layout), draws], None))


def rolls_again(row: Row) -> bool:
    kinds = set(map(type, row.effects))
    return fx.Again in kinds and fx.Stop not in kinds


class _TableCompiler:
    def __init__(self, linker: Linker, table: RollTable) -> None:
        self._linker, self._kit, self._table = linker, linker.kit, table
        self._routine = RoutineBuilder()
        self._roles = self._kit.roles_of(table)
        self._meets_at_hyphens = _meet_at_hyphens(table)
        self._columns_it_picks = columns_picked_by(self._kit, table)
        self._replacements = [each for each in self._kit.effects_on(table.ref) if isinstance(each, fx.Replace)]

    def compile(self, column: str) -> Routine:
        table, routine = self._table, self._routine
        if table.kind == "generator":
            return routine.finish(self._row(table.rows[0], table.columns, None))
        if column == ANY_COLUMN:
            starts = (self._roll((each,)) for each in table.columns)
            branches = tuple(Branch(number, -number, True, start) for number, start in enumerate(starts, 1))
            return routine.finish(routine.add(Roll(table.name, Dice.single(len(branches)), 1, branches)))
        if table.kind == "separate" and not column:
            return routine.finish(self._each_column())
        start = self._roll(tuple(each for each in table.columns if column in ("", each.id)))
        if table.kind == "choice" and not column:
            cases = tuple((each.id, self._roll((each,))) for each in table.columns)
            if self._kit.procedures:  # An earlier step may have picked one.
                start = routine.add(Test(memory.column_key(table.ref), cases, to=start))
            start = routine.add(Test(memory.COLUMN, cases, to=start))
        return routine.finish(start)

    def _each_column(self) -> int | None:
        table = self._table
        texts = [Text.of(Blank(number)) for number in range(len(table.columns))]
        if self._meets_at_hyphens:
            texts = [texts[0] + "-", "-" + texts[1]]
        cells = [(column, Cell(text)) for column, text in zip(table.columns, texts, strict=True)]
        blanks = tuple(BlankLayout(unrolled=column.name) for column in table.columns)
        laid_out = lay_out_cells(self._kit, table, cells, blanks)
        layout = Layout(
            "row", table.ref, table.name, cells=laid_out, blanks=blanks, in_slot="joined", joiner=table.joiner
        )
        calls = (self._linker.call(Draw(table.ref, column=column.id)) for column in table.columns)
        draws = (structs.replace(call, blank=n, modified_by="", as_caller=True) for n, call in enumerate(calls))
        return self._routine.chain([Show(layout), *draws], None)

    def _roll(self, columns: tuple[Column, ...]) -> int:
        table, routine = self._table, self._routine
        start = routine.reserve()
        rows = {row.number: self._row(row, columns, start) for row in table.rows if row.ranges}
        plain = routine.add(roll_node(table, rows))
        if table.chosen:
            routine.put(start, Test(memory.choice_key(table.ref), tuple(rows.items()), to=plain))
        else:
            regions = self._kit.regions_of(table.ref)
            rolls = (structs.replace(roll_node(in_region(table, each), rows), if_changed=plain) for each in regions)
            cases = tuple((region.id, routine.add(roll)) for region, roll in zip(regions, rolls, strict=True))
            routine.put(start, Test(memory.REGION, cases, to=plain))
        return start

    def _row(self, row: Row, columns: tuple[Column, ...], roll: int | None) -> int:
        """`roll` is where "roll again" leads."""
        table, routine = self._table, self._routine
        if table.kind == "choice" and len(columns) > 1 and row.recipe.leads_on:
            row = _with_orders_as_slots(row)
        # Where each column has its own roll, the table's `Then:` line acts once, with the last.
        written = (
            row.effects if table.kind == "separate" and table.columns[-1] not in columns else table.effects_of(row)
        )
        cells = [pair for pair in zip(table.columns, row.recipe.cells, strict=True) if pair[0] in columns]
        if self._meets_at_hyphens:
            cells = [(column, _without_hyphens(cell)) for column, cell in cells]
        layout = self._layout(row, cells)
        fills = self._fills(row, cells) if row.recipe.fillers else []
        fills += self._picks(row, columns)
        if written or row.effects or row.recipe.leads_on:
            effects = compile_effects(self._kit, written, table.ref, row.number, len(row.recipe.fillers))
            layout = self._with_what_follows(layout, row, cells, effects)
            follow_ups = (draw for _, cell in cells for draw in cell.follow_ups if self._is_sound(draw))
            start = self._lead_on(layout, effects, [*fills, *(self._call(draw, row) for draw in follow_ups)], roll)
        else:
            start = routine.add(Show(layout, to=routine.chain(fills, None)))
        replacements = {effect.result: effect for effect in self._replacements if row.number in effect.rows}
        if not replacements:
            return start
        cases = tuple((result, routine.add(Show(self._replaced(row, by)))) for result, by in replacements.items())
        return routine.add(Test(memory.replacement_key(table.ref, row.number), cases, to=start))

    def _picks(self, row: Row, columns: tuple[Column, ...]) -> list[GraphNode]:
        """The column that this row names in each later table. It counts only if this roll is the step's own."""
        read = {column.id for column in columns} if self._table.kind == "record" or len(columns) == 1 else ()
        return [
            Store(memory.named_column_key(pick.table), pick.columns.get(row.number, ""))
            for pick in self._columns_it_picks
            if pick.named_in in read
        ]

    def _lead_on(self, layout: Layout, effects: CompiledEffects, draws: list[GraphNode], roll: int | None) -> int:
        """Shows a row, and then come its effects, draws, checks and any roll again."""
        routine = self._routine
        then = roll if layout.again else None
        if layout.again and any(isinstance(node, Call) for node in draws):  # A table that it leads to may stop it.
            then = routine.add(Test(memory.ENDED, ((memory.STOPPED, None), (memory.FAILED, None)), to=then))
        for label in reversed(effects.checks):
            failed = routine.chain(end_run(memory.FAILED, layout.ref, layout.row), None)
            asked = routine.add(Ask(label, failed, to=then))
            then = routine.add(Test(memory.ENDED, ((memory.FAILED, None),), to=asked))
        return routine.add(Show(layout, to=routine.chain([*effects.nodes, *draws], then)))

    def _layout(self, row: Row, cells: list[tuple[Column, Cell]]) -> Layout:
        kit, table = self._kit, self._table
        units = {cell.lead: column.unit for column, cell in cells}
        blanks = tuple([lay_out_blank(kit, each, units.get(n, "")) for n, each in enumerate(row.recipe.fillers)])
        only = cells[0][0] if len(cells) < len(table.columns) else None
        return Layout(
            kind="row",
            ref=table.ref,
            name=_name_of(table, only),
            column=only.id if only else "",
            row=row.number,
            cells=lay_out_cells(kit, table, cells, blanks),
            blanks=blanks,
            passes_on=all(cell.passes_on or not cell.text for _, cell in cells),
            in_slot="labelled" if table.kind == "choice" and not only else "title",
            boxes=self._roles.boxes,
            count=self._roles.count,
        )

    def _with_what_follows(
        self, layout: Layout, row: Row, cells: list[tuple[Column, Cell]], effects: CompiledEffects
    ) -> Layout:
        kit, recipe = self._kit, row.recipe
        broken = dict.fromkeys(kit.tables[draw.table].name for draw in recipe.draws if not self._is_sound(draw))
        faults = (
            EffectSentence(say("{table} is not rolled: it has a fault.", table=name), reminds=True) for name in broken
        )
        offers = (draw for _, cell in cells for draw in cell.offers if self._is_sound(draw))
        marks = (kit.marks[effect.mark].name for effect in row.effects if isinstance(effect, fx.AddMark))
        sentences = effects.sentences
        if cells[-1][1].text.plain.endswith(":"):  # They finish the row's own sentence.
            sentences = [structs.replace(each, reminds=True) for each in sentences]
        again = rolls_again(row)
        return structs.replace(
            layout,
            cells=(*layout.cells, *effects.cells),
            blanks=(*layout.blanks, *effects.blanks),
            sentences=(*sentences, *faults),
            checks=tuple(effects.checks),
            changes=tuple(effects.changes),
            deeds=tuple(effects.deeds),
            offers=tuple(Offer(kit.tables[draw.table].name, self._linker.run_draw(draw)) for draw in offers),
            excerpts=tuple(excerpt for _, cell in cells for excerpt in cell.excerpts),
            again=again,
            stands_for_a_mark=again and any(name.lower() in row.title.lower() for name in marks),
        )

    def _fills(self, row: Row, cells: list[tuple[Column, Cell]]) -> list[GraphNode]:
        nodes: list[GraphNode] = []
        for column, cell in cells:
            fillers = {blank.index: row.recipe.fillers[blank.index] for blank in cell.text.find(Blank)}
            for blank, filler in fillers.items():
                match source := filler.source:
                    case CellDice():
                        nodes.append(Fill(blank, column.name, dice=source.dice))
                    case Pick() if len(source.options) > 1:
                        nodes.append(Fill(blank, column.name, options=source.options))
                    case Draw() if self._is_sound(source) and filler.differs:
                        first, *more = (
                            each for each, other in fillers.items() if other.differs and other.source == source
                        )
                        nodes += [self._differing(source, first, more)] if blank == first else []
                    case Draw() if self._is_sound(source):
                        nodes.append(structs.replace(self._call(source, row), blank=blank))
        return nodes

    def _call(self, draw: Draw, row: Row) -> Call:
        """On its own table with no duplicates, the row itself has come up already."""
        if draw.table != self._table.ref or self._table.kind != "record" or draw.column:
            return self._linker.call(draw)
        ignoring = (*draw.ignoring, row.number) if draw.distinct else draw.ignoring
        return structs.replace(self._linker.call(structs.replace(draw, ignoring=ignoring)), on_own_table=True)

    def _differing(self, draw: Draw, first: int, more: list[int]) -> Call:
        """Slots that must differ are one call with no duplicates, whose draws are shared out among them."""
        call = self._linker.call(structs.replace(draw, distinct=True))
        return structs.replace(call, times=1 + len(more), blank=first, more_blanks=tuple(more))

    def _is_sound(self, draw: Draw) -> bool:
        return not self._kit.tables[draw.table].broken

    def _replaced(self, row: Row, effect: fx.Replace) -> Layout:
        """A replaced row loses its cells and its effects."""
        table = self._table
        title = plain_cell("title", Text.of(effect.result), table.columns[0].id)
        note = EffectSentence(say("In place of “{row}”.", row=row.title) + Text.of(*effect.sentence.find(Note)))
        return Layout("row", table.ref, table.name, row.number, cells=(title,), sentences=(note,), replaced=True)


def _meet_at_hyphens(table: RollTable) -> bool:
    """As `Ash-` and `-ford` do, which make `Ashford`."""
    pairs = ((row.cells[0].plain, row.cells[-1].plain) for row in table.rows)
    return table.joiner == "" and all(front.endswith("-") and back.startswith("-") for front, back in pairs)


def _without_hyphens(cell: Cell) -> Cell:
    flat = cell.text.flat
    start, end = len(flat) - len(flat.lstrip("-")), len(flat.rstrip("-"))
    return structs.replace(cell, result=cell.result or cell.text.slice(start, end))


def _with_orders_as_slots(row: Row) -> Row:
    """Where every column shows, a cell that says only where to roll gives what came up, under its own label."""
    cells, fillers = [], list(row.recipe.fillers)
    for cell in row.recipe.cells:
        if cell.passes_on and cell.follow_ups and not cell.text.is_a_link:
            blanks = [Text.of(Blank(len(fillers) + number)) for number in range(len(cell.follow_ups))]
            fillers += map(Filler, cell.follow_ups)
            cell = Cell(Text.join(blanks, ", "), offers=cell.offers)
        cells.append(cell)
    return structs.replace(row, recipe=Recipe(tuple(cells), tuple(fillers)))


def _name_of(table: RollTable, column: Column | None) -> str:
    """A season says little without its table's name, but any other column is a table of its own."""
    if column and table.kind == "choice":
        return f"{table.name}{colon()}{column.name}"
    return column.name if column and column.name else table.name


def roll_node(table: RollTable, rows: dict[int, int] | None = None) -> Roll:
    """`rows` gives the place of each row's nodes. Without it, the roll can only be looked up."""
    low, high = table.reach
    spans = sorted((top, bottom, row) for row in table.rows for bottom, top in row.ranges)
    branches = tuple(
        Branch(min(top, high), row.number, rolls_again(row), rows[row.number] if rows else 0)
        for top, bottom, row in spans
        if top >= low and bottom <= high
    )
    return Roll(
        name=table.name,
        dice=table.dice,
        low=low,
        branches=branches,
        scale=_scale(table.dice),
        choices=tuple(row.title for row in table.rows) if table.chosen else (),
    )


def _scale(dice: Dice) -> tuple[int, ...]:
    skips_numbers = any(term.kind == "digits" or abs(term.times) > 1 for term in dice.terms)
    return tuple(dice.totals) if skips_numbers else ()
