"""Re-rolls that never end."""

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


def _rolls_on(row: Row) -> bool:
    kinds = {type(effect) for effect in row.effects}
    return bool(row.repeats) or (Again in kinds and Stop not in kinds)


def endless_tables(sound: list[RollTable]) -> list[tuple[RollTable, Problem]]:
    """Tables from which every roll leads to another roll, on themselves or on each other."""
    exits = {t.ref: [set(leads_to(row)) for row in t.rows if t.faces(row) and not _rolls_on(row)] for t in sound}
    endless = set(exits)
    while ending := {ref for ref in endless if any(not onward & endless for onward in exits[ref])}:
        endless -= ending
    problems = []
    for table in sound:
        if table.ref in endless:
            message = f"{table.name}: every row leads to another roll, so the rolling never ends"
            problems.append((table, Problem(table.file, table.line, "endless", message, _HINT, table=table.line)))
        elif any(map(_rolls_on, table.rows)):
            again = sum(odds for row, odds in zip(table.rows, table.odds(), strict=True) if _rolls_on(row))
            problems += [(table, _too_often(table, table.name))] if again > MOST_REROLLS else []
    return problems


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
