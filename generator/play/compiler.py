"""Compiles a kit's rules into routines, each when it is first needed."""

from collections.abc import Callable
from functools import partial

from msgspec import structs

from generator.model import effects as fx
from generator.model.dice import Dice
from generator.model.kit import Kit
from generator.model.rolls import Draw
from generator.model.rules import Entry, Mark, Procedure
from generator.model.tables import RollTable
from generator.model.text import Text, say
from generator.play import memory, tries
from generator.play.effects import compile_effects, keep_waiting
from generator.play.graph import CARRIED, ENTRY_STEP, Branch, Call, GraphNode, Roll, Routine, Show, Store, Test
from generator.play.layouts import Layout, plain_cell
from generator.play.routines import RoutineBuilder
from generator.play.sources import columns_picked_by, effects_behind, tables_behind
from generator.play.table_routines import compile_several, compile_table, roll_node, rolls_again


class Program:
    """The `run_…` methods name a routine that is a whole run: its steps, and then its marks."""

    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.files: dict[str, str] = {}  # The page that each routine comes from.
        self.tables: dict[str, tuple[str, str]] = {}  # The table and column that each table's routine rolls.
        self._compilers: dict[str, Callable[[], Routine]] = {}
        self._routines: dict[str, Routine] = {}

    def routine(self, name: str) -> Routine:
        if name not in self._routines:
            self._routines[name] = self._compilers[name]()
        return self._routines[name]

    def run_table(self, table: RollTable, column: str = "") -> str:
        return self.run_draw(structs.replace(_as_a_step(table), column=column))

    def run_draw(self, draw: Draw) -> str:
        """A table alone is a procedure of one step, and of any that it jumps to."""
        return self._named(f"run {_name_of(draw)}", draw.table, partial(self._compile_draw, draw))

    def run_procedure(self, procedure: Procedure, start: int = 0, entry: Entry | None = None) -> str:
        """With an `entry`, it begins with that entry's roll, if it has one."""
        name = f"procedure {procedure.ref}|{start}|{entry.id if entry else ''}"
        return self._named(name, procedure.ref, partial(self._compile_procedure, procedure, start, entry))

    def table_routine(self, table: RollTable, column: str = "") -> str:
        name = f"table {table.ref}|{column}".removesuffix("|")
        self.tables[name] = table.ref, column
        return self._named(name, table.ref, partial(compile_table, self, table, column))

    def call(self, draw: Draw) -> Call:
        table = self.kit.tables[draw.table]
        ignoring = _ignored_rows(table, draw)
        times = draw.times.high if isinstance(draw.times, Dice) else draw.times
        if draw.distinct:
            rows = [row for row in _reached_rows(table, draw) if row not in ignoring]
            times = min(times, max(1, sum(not rolls_again(table.rows[row - 1]) for row in rows)))
        # A step's modifier waits for that step, and is not spent on a link to the same table.
        is_modified = draw.table not in self.kit.steps and self.kit.effects_on(draw.table)
        return Call(
            routine=self.table_routine(table, draw.column),
            times=times,
            times_dice=draw.times if isinstance(draw.times, Dice) else None,
            dice=draw.dice,
            modifier=draw.modifier,
            modified_by=memory.modifier_key(draw.table) if is_modified else "",
            distinct=draw.distinct,
            ignoring=ignoring,
        )

    def _named(self, name: str, ref: str, compiler: Callable[[], Routine]) -> str:
        self.files[name] = ref.rpartition("#")[0]
        self._compilers.setdefault(name, compiler)
        return name

    def _compile_draw(self, draw: Draw) -> Routine:
        routine, effects = RoutineBuilder(), effects_behind(self.kit, [draw.table])
        jumps = [effect.table for effect in effects if isinstance(effect, fx.GoTo) and draw.table not in self.kit.steps]
        others = [Draw(ref) for ref in dict.fromkeys(jumps) if ref != draw.table and not self.kit.tables[ref].broken]
        first = self._add_steps(routine, [draw, *others], in_order=False)[0]
        return routine.finish(routine.chain(tries.copy_counts(tables_behind(self.kit, [draw.table])), first))

    def _compile_procedure(self, procedure: Procedure, start: int, entry: Entry | None) -> Routine:
        routine, steps = RoutineBuilder(), [_as_a_step(self.kit.tables[ref]) for ref in procedure.steps]
        first = self._add_steps(routine, steps, in_order=True)[start]
        opening = tries.copy_counts(tables_behind(self.kit, procedure.steps))
        if entry and entry.dice:
            name = self._named(
                f"entry {procedure.ref}|{entry.id}", procedure.ref, partial(_compile_entry, entry, entry.dice)
            )
            missed = routine.chain(keep_waiting(self.kit, effects_behind(self.kit, procedure.steps)), None)
            opening.append(Call(name, step=ENTRY_STEP, modified_by=memory.TRY))
            opening.append(Test(memory.ENDED, ((memory.MISSED, missed),)))
        elif entry:  # With no roll, it leaves the modifier for the next entry that has one.
            opening.append(Store(CARRIED + memory.TRY, copies=memory.TRY))
        return routine.finish(routine.chain(opening, first))

    def _add_steps(self, routine: RoutineBuilder, steps: list[Draw], in_order: bool) -> list[int]:
        """Gives the place of each. After a step, the run ends, jumps, or if `in_order`, goes to the next."""
        tables = tables_behind(self.kit, [step.table for step in steps])
        effects = [effect for table in tables for effect in table.all_effects]
        handed_on = tries.hand_on_counts(tables, [self.kit.tables[step.table] for step in steps])
        marks = dict.fromkeys(effect.mark for effect in effects if isinstance(effect, fx.AddMark))
        end = None
        for mark in sorted(marks, reverse=True):
            shown = routine.chain(self._mark_nodes(self.kit.marks[mark]), end)
            end = routine.add(Test(memory.mark_key(mark), ((1, shown),), to=end))
        places = [routine.reserve() for _ in steps]
        targets = {effect.table for effect in effects if isinstance(effect, fx.GoTo)}
        jumps = tuple(
            (step.table, routine.add(Store(memory.GO_TO, to=place)))
            for step, place in zip(steps, places, strict=True)
            if step.table in targets
        )
        for number, step in enumerate(steps):
            onward = places[number + 1] if in_order and number + 1 < len(steps) else end
            onward = routine.add(Test(memory.GO_TO, jumps, to=onward)) if jumps else onward
            onward = routine.add(Test(memory.ENDED, ((memory.STOPPED, None), (memory.FAILED, None)), to=onward))
            onward = routine.chain(handed_on[number], onward)
            replaced = (effect for effect in self.kit.effects_on(step.table) if isinstance(effect, fx.Replace))
            rows = sorted({row for effect in replaced for row in effect.rows})
            onward = routine.chain([Store(memory.replacement_key(step.table, row)) for row in rows], onward)
            picked = dict.fromkeys(pick.table for pick in columns_picked_by(self.kit, self.kit.tables[step.table]))
            forgotten: list[GraphNode] = [Store(memory.named_column_key(ref)) for ref in picked]
            kept = [Store(memory.column_key(ref), copies=memory.named_column_key(ref)) for ref in picked]
            onward = routine.chain([*kept, *forgotten], onward)
            call = self.call(step) if step.times == 1 else self._call_for_several(step)
            call = structs.replace(call, step=number, modified_by=memory.modifier_key(step.table), to=onward)
            routine.put(places[number], call)
        return places

    def _call_for_several(self, draw: Draw) -> Call:
        """A step is one line, so its draws go beneath that."""
        name = self._named(f"several {_name_of(draw)}", draw.table, partial(compile_several, self, draw))
        return Call(name, dice=draw.dice, modifier=draw.modifier)

    def _mark_nodes(self, mark: Mark) -> list[GraphNode]:
        """Its changes to values go unsaid, since the values show them."""
        effects = compile_effects(self.kit, mark.effects, mark.ref, 0, 0)
        layout = Layout(
            kind="mark",
            ref=mark.id,
            name=mark.name,
            cells=(plain_cell("title", Text.of(mark.name)), plain_cell("description", mark.text)),
            blanks=tuple(effects.blanks),
            changes=tuple(effects.changes),
            deeds=tuple(effects.deeds),
        )
        return [Show(layout), *effects.nodes]


def _as_a_step(table: RollTable) -> Draw:
    return table.several or Draw(table.ref)


def _name_of(draw: Draw) -> str:
    count = draw.times != 1 and f"x{draw.times}{' distinct' * draw.distinct}"
    details = (draw.table, draw.column, draw.dice, draw.modifier, draw.ignoring, count)
    return "|".join(str(detail) for detail in details if detail)


def _compile_entry(entry: Entry, dice: Dice) -> Routine:
    routine = RoutineBuilder()
    found = Layout("entry", entry.id, entry.name, 1, (plain_cell("title", say("Found something")),))
    missed = Layout("entry", entry.id, entry.name, 2, (plain_cell("title", say("Nothing this time")),))
    on_found = routine.add(Show(found))
    on_missed = routine.add(Show(missed, to=routine.add(Store(memory.ENDED, memory.MISSED))))
    branches = []
    for low, high in entry.succeeds:
        branches += [Branch(low - 1, missed.row, False, on_missed), Branch(high, found.row, False, on_found)]
    branches.append(Branch(dice.high, missed.row, False, on_missed))
    return routine.finish(routine.add(Roll(entry.name, dice, dice.low, tuple(branches))))


def _reached_rows(table: RollTable, draw: Draw) -> list[int]:
    """The rows that the draw's dice and modifier can come to."""
    return [branch.row for branch in roll_node(table).ways(draw.dice or table.dice, draw.modifier)]


def _ignored_rows(table: RollTable, draw: Draw) -> tuple[int, ...]:
    """Those that the row says to ignore, and those that have nothing in the column."""
    ignored = set(draw.ignoring)
    for index, column in enumerate(table.columns):
        if column.id == draw.column and table.kind != "choice":
            ignored |= {row.number for row in table.rows if row.cells[index].says_nothing}
    if draw.distinct:
        ignored |= {row.number for row in table.rows if row.recipe.passes_on and row.effects == (fx.Again(),)}
    return tuple(sorted(ignored))
