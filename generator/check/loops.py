"""Re-rolls that never end."""

from collections import Counter, defaultdict
from fractions import Fraction

from generator import limits
from generator.model.effects import Again, Modify, Stop
from generator.model.kit import Kit
from generator.model.problems import Problem
from generator.model.rules import Procedure
from generator.model.tables import RollTable, Row
from generator.play.graph import Graph, TooManyStates, procedure_graph
from generator.play.odds import chance_of
from generator.play.sources import leads_to

MOST_REROLLS = Fraction(95, 100)
_HINT = "Give it a row that ends the rolling."

Exits = dict[str, list[set[str]]]  # For each table, the tables that each of its rows leads to.


def _rolls_on(row: Row) -> bool:
    kinds = {type(effect) for effect in row.effects}
    return bool(row.repeats) or (Again in kinds and Stop not in kinds)


def endless_tables(sound: list[RollTable]) -> list[tuple[RollTable, Problem]]:
    """Tables from which every roll leads to another roll, on themselves or on each other."""
    onward = [table for table in sound if any(_rolls_on(row) or leads_to(row) for row in table.rows)]
    exits = {t.ref: [set(leads_to(row)) for row in t.rows if _is_rolled(t, row) and not _rolls_on(row)] for t in onward}
    endless = _in_loops(exits, _without_a_way_out(exits))
    problems = []
    for table in onward:
        if table.ref in endless:
            message = f"{table.name}: every row leads to another roll, so the rolling never ends"
            problems.append((table, Problem(table.file, table.line, "endless", message, _HINT, table=table.line)))
        elif again := tuple(span for row in table.rows if _rolls_on(row) for span in row.ranges):
            problems += [(table, _too_often(table, table.name))] if chance_of(table.dice, again) > MOST_REROLLS else []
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


def _too_often(table: RollTable, subject: str) -> Problem:
    message = f"{subject} rolls again more than {float(MOST_REROLLS):.0%} of the time, so it may never end"
    return Problem(table.file, table.line, "endless", message, _HINT, table=table.line)


def procedure_faults(kit: Kit, procedure: Procedure) -> list[Problem]:
    """Faults that show only when its tables are put together."""
    regions = kit.regions_of(*procedure.steps)
    problems = []
    for table, row in ((kit.tables[ref], row) for ref in procedure.steps for row in kit.tables[ref].rows):
        for effect in row.effects:
            if isinstance(effect, Modify) and kit.regions_of(effect.table):
                message = f"{kit.tables[effect.table].name} has regional odds, so a modifier to it has no one meaning"
                problems.append(
                    Problem(table.file, row.line, "effect", message, 'Use "becomes", or drop the modifier.')
                )
    for region in [None, *regions] if not problems else []:
        try:
            problems += _stuck(procedure_graph(kit, procedure, region))
        except TooManyStates:
            message = f"the effects of {procedure.name} combine in more than {limits.PROCEDURE_STATES:,} ways"
            return [
                Problem(procedure.file, procedure.line, "limit", message, "Use fewer different marks and modifiers.")
            ]
    return problems


def _stuck(graph: Graph) -> list[Problem]:
    problems = []
    for node in graph.nodes:
        table = graph.tables[node.step]
        again = tuple((edge.low, edge.high) for edge in node.edges if edge.again)
        if again and chance_of(table.dice, again) > MOST_REROLLS:
            problems.append(_too_often(table, f"{table.name}{f' at {node.modifier:+d}' if node.modifier else ''}"))
    return problems
