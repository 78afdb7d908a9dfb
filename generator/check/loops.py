"""Rolling that never ends, and effects that can do nothing."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction

from msgspec import structs

from generator import limits
from generator.model.dice import Dice
from generator.model.effects import Again, Effect, GoTo, Modify, NextTry, Reset
from generator.model.kit import Kit
from generator.model.problems import Problem
from generator.model.rolls import ANY_COLUMN, Draw
from generator.model.rules import Procedure
from generator.model.tables import RollTable, Row
from generator.model.text import Blank
from generator.play.equations import Count, TooManyStates, expected_visits
from generator.play.odds import chance_of
from generator.play.runs import Run
from generator.play.sources import leads_to, tables_behind
from generator.play.table_routines import roll_node, rolls_again

MOST_REROLLS = Fraction(95, 100)
_HINT = "Give it a row that ends the rolling."

Exits = dict[str, list[set[str]]]  # For each table, the tables that each of its rows leads to.


def _rolls_on(table: RollTable, row: Row) -> bool:
    return rolls_again(row) or (table.kind == "record" and any(d.table == table.ref for d in row.recipe.follow_ups))


def _other_tables(table: RollTable, row: Row) -> set[str]:
    """A draw on one column of the row's own table is left out: that column may well end it."""
    return {draw.table for draw in row.recipe.draws if draw.table != table.ref or not draw.column}


def endless_tables(sound: list[RollTable]) -> list[tuple[RollTable, Problem]]:
    """Tables from which every roll leads to another roll, on themselves or on each other."""
    onward = [table for table in sound if any(_rolls_on(table, row) or leads_to(row) for row in table.rows)]
    exits = {
        t.ref: [_other_tables(t, row) for row in t.rows if _is_rolled(t, row) and not _rolls_on(t, row)] for t in onward
    }
    endless = _in_loops(exits, _without_a_way_out(exits))
    problems = []
    for table in onward:
        if table.ref in endless:
            message = f"{table.name}: every row leads to another roll, so the rolling never ends"
            problems.append((table, Problem(table.file, table.line, "endless", message, _HINT, table=table.line)))
        elif again := tuple(span for row in table.rows if _rolls_on(table, row) for span in row.ranges):
            problems += [(table, _too_often(table))] if chance_of(table.dice, again) > MOST_REROLLS else []
    return problems


def _is_rolled(table: RollTable, row: Row) -> bool:
    return any(table.dice.places(*span) for span in row.ranges)


def _without_a_way_out(exits: Exits) -> set[str]:
    """A table ends if it has a row whose tables all end."""
    waiting: defaultdict[str, list[tuple[str, set[str]]]] = defaultdict(list)
    ending = []
    for ref, rows in exits.items():
        for tables in rows:
            unsettled = {other for other in tables if other in exits}
            ending += [] if unsettled else [ref]
            for other in unsettled:
                waiting[other].append((ref, unsettled))
    for ref in ending:  # Grows as more tables are settled.
        for before, unsettled in waiting.pop(ref, []):
            unsettled.remove(ref)
            ending += [] if unsettled else [before]
    return exits.keys() - set(ending)


def _in_loops(exits: Exits, endless: set[str]) -> set[str]:
    """Leaves out the tables that only lead into a loop: the fault is not theirs."""
    onward = {ref: set[str]().union(*exits[ref]) & endless for ref in endless}
    ways_in = Counter(other for tables in onward.values() for other in tables)
    leading = [ref for ref in endless if not ways_in[ref] and onward[ref]]
    for ref in leading:
        ways_in.subtract(onward[ref])
        leading += [other for other in onward[ref] if not ways_in[other] and onward[other]]
    return endless - set(leading)


def _too_often(table: RollTable) -> Problem:
    message = f"{table.name} rolls again more than {float(MOST_REROLLS):.0%} of the time, so it may never end"
    return Problem(table.file, table.line, "endless", message, _HINT, table=table.line)


def unbounded_tables(kit: Kit) -> list[Problem]:
    """Tables whose further rolls multiply as fast as they end, so that no count of them is expected."""
    onward = {ref: [{other for row in table.rows for other in leads_to(row)}] for ref, table in kit.tables.items()}
    onward = {ref: rows for ref, rows in onward.items() if rows[0] and not kit.tables[ref].broken}
    looping = _in_loops(onward, _without_a_way_out(onward))
    problems, settled = [], set[str]()
    for table in (table for ref, table in kit.tables.items() if ref in looping and any(map(_multiplies, table.rows))):
        if table.ref in settled:
            continue
        visits = _expected_draws(kit, table, looping)
        unbounded = {draw.table for draw, count in visits.items() if count == math.inf}
        settled |= {draw.table for draw in visits if table.ref in unbounded or draw.table not in unbounded}
        if table.ref in unbounded:
            message = f"{table.name} leads back to itself so often that its rolls have no bound, and may be cut short"
            hint = 'Add "ignoring this result" to the row that rolls again, or make that row rarer.'
            problems.append(Problem(table.file, table.line, "endless", message, hint, "warning"))
    return problems


def _multiplies(row: Row) -> bool:
    draws = row.recipe.draws
    return len(draws) + rolls_again(row) > 1 or any(draw.times != 1 for draw in draws)


def _expected_draws(kit: Kit, table: RollTable, looping: set[str]) -> dict[Draw, Count]:
    """How often one roll on the table leads to each kind of draw on the looping tables.

    `Run.outcomes` also follows the rows that "no duplicates" has used up, which takes too many states for a check.
    """
    numbers, edges = {Draw(table.ref): 0}, []
    draws = list(numbers)
    for draw in draws:  # Grows as new ones are met.
        if len(draws) > limits.LOOPING_DRAWS:
            return dict.fromkeys(draws, Fraction(0))  # A run is cut short at its own limit.
        onward: defaultdict[int, Fraction] = defaultdict(Fraction)
        for other, count in _draws_after(draw, kit.tables[draw.table]):
            if other.table in looping and count:
                draws += [] if other in numbers else [other]
                onward[numbers.setdefault(other, len(numbers))] += count
        edges.append(dict(onward))
    return dict(zip(draws, expected_visits(edges), strict=True))


def _draws_after(draw: Draw, table: RollTable) -> Iterator[tuple[Draw, Fraction]]:
    """Single draws that one draw leads straight to, each with how many times it is expected."""
    ways = roll_node(table).ways(draw.dice or table.dice, draw.modifier, draw.ignoring)
    share = Fraction(1, sum(ways.values()) * (len(table.columns) if draw.column == ANY_COLUMN else 1))
    for branch, count in ways.items():
        recipe = table.rows[branch.row - 1].recipe
        if branch.again:
            yield draw, count * share
        for column, cell in zip(table.columns, recipe.cells, strict=True):
            sources = (recipe.fillers[blank.index].source for blank in cell.text.find(Blank))
            for other in (*cell.follow_ups, *sources) if draw.column in ("", ANY_COLUMN, column.id) else ():
                if isinstance(other, Draw):
                    yield structs.replace(other, times=1), count * share * _mean(other.times)


def _mean(times: int | Dice) -> Fraction:
    ways = {times: 1} if isinstance(times, int) else times.weights
    return Fraction(sum(max(total, 0) * count for total, count in ways.items()), sum(ways.values()))


def procedure_faults(kit: Kit, procedure: Procedure) -> list[Problem]:
    """Faults that show only when its tables are put together."""
    problems = []
    for table in tables_behind(kit, procedure.steps):
        for line, effect in _effects_by_line(table):
            if isinstance(effect, Modify) and kit.regions_of(effect.table):
                message = f"{kit.tables[effect.table].name} has regional odds, so a modifier to it has no one meaning"
                problem = Problem(table.file, line, "effect", message, 'Use "becomes", or drop the modifier.')
                if table.ref not in procedure.steps:
                    problem = structs.replace(problem, message=f"{message}: its base odds are used", severity="warning")
                problems.append(problem)
            elif isinstance(effect, GoTo) and effect.table not in procedure.steps:
                message = f"{kit.tables[effect.table].name} is not a step of {procedure.name}, which leads to this row"
                hint = 'Add it to "Rolls in order", or link to it from the row.'
                problems.append(Problem(table.file, line, "effect", message, hint))
    has_errors = any(problem.severity == "error" for problem in problems)
    return problems if has_errors else problems + _endless_runs(kit, procedure)


def _effects_by_line(table: RollTable) -> Iterator[tuple[int, Effect]]:
    yield from ((row.line, effect) for row in table.rows for effect in row.effects)
    yield from ((table.effects_line, effect) for effect in table.effects)


def _endless_runs(kit: Kit, procedure: Procedure) -> list[Problem]:
    """Only a jump back, or a modifier on a table that rolls again, can trap a run whose tables all end."""
    tables = tables_behind(kit, procedure.steps)
    effects = [effect for table in tables for effect in table.all_effects]
    modified = (kit.tables[effect.table] for effect in effects if isinstance(effect, Modify))
    may_stick = any(isinstance(effect, Again) for table in modified for effect in table.all_effects)
    if not may_stick and not any(_may_jump_back(table, procedure) for table in tables):
        return []
    for entry in {entry.start: entry for entry in procedure.entries}.values():
        try:
            found = Run(kit, procedure, entry=entry).outcomes()
        except TooManyStates:
            return []  # A run is cut short at its own limit.
        rolls: Counter[str] = Counter()
        for line, count in found.lines.items():
            rolls[line.ref] += math.ceil(min(count, limits.STEPS_IN_A_RUN)) if line.is_step and count > 1 else 0
        for ref, count in rolls.most_common(1):
            if count > limits.REROLL_DEPTH:
                table = kit.tables[ref]
                message = f"{procedure.name} keeps coming back to {table.name}, so it may never end"
                return [Problem(table.file, table.line, "endless", message, _HINT, table=table.line)]
    return []


def _may_jump_back(table: RollTable, procedure: Procedure) -> bool:
    """A choice that only leads back to itself from some of its rows traps nobody."""
    steps = procedure.steps
    earlier = steps[: steps.index(table.ref) + 1] if table.ref in steps else steps
    by_row = [{each.table for each in table.effects_of(row) if isinstance(each, GoTo)} for row in table.rows]
    backwards = [targets.intersection(earlier) for targets in by_row]
    if table.chosen and not all(backwards):
        return any(targets - {table.ref} for targets in backwards)
    return any(backwards)


def idle_effects(kit: Kit) -> list[Problem]:
    """`next try` needs an entry with a roll, in a procedure that reaches it. `reset` needs a row that keeps a count."""
    gated = [ref for each in kit.procedures if any(entry.dice for entry in each.entries) for ref in each.steps]
    reached = {table.ref for table in tables_behind(kit, gated)}
    problems = []
    for table in kit.tables.values():
        for line, effect in _effects_by_line(table):
            if isinstance(effect, NextTry) and table.ref not in reached:
                message = '"next try" can do nothing here, since no entry is rolled for'
                hint = 'Give an entry a chance, such as "1-in-6", or name a table: "next Weather -1".'
            elif isinstance(effect, Reset) and not kit.tables[effect.table].counted_rows:
                message = f'"reset" can do nothing here, since no row of {kit.tables[effect.table].name} keeps a count'
                hint = 'A row counts its tries if it has an effect such as "raise DC by 2 for each earlier try".'
            else:
                continue
            problems.append(Problem(table.file, line, "effect", message, hint, "warning"))
    return problems
