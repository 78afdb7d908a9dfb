"""Compiles a procedure to a finite graph. Rolls, decks, odds and the site's script all follow it."""

from typing import NamedTuple

from msgspec import Struct

from generator import limits
from generator.model import effects as fx
from generator.model.kit import Kit
from generator.model.rules import Procedure, Region
from generator.model.tables import RollTable, Row
from generator.play.tint import tinted


class Edge(Struct, frozen=True):
    """What a run of natural rolls leads to."""

    low: int
    high: int
    row: int
    total: int | None  # The modified roll, where there is a modifier.
    replaced: str  # What the row reads as instead, if anything.
    checks: tuple[str, ...]  # Each must be passed to go on.
    marks: tuple[str, ...]  # All those held by now.
    again: bool
    stops: bool
    to: int | None  # The next node, or None at the end.


class Node(Struct, frozen=True):
    step: int
    modifier: int
    edges: tuple[Edge, ...]

    def edge_for(self, natural: int) -> Edge:
        return next(edge for edge in self.edges if edge.low <= natural <= edge.high)


class Graph(Struct, frozen=True):
    tables: tuple[RollTable, ...]  # One for each step, as rolled in the region.
    nodes: tuple[Node, ...]
    starts: dict[int, int]  # From a step to its first node.


class TooManyStates(ValueError):
    pass


class _State(NamedTuple):
    step: int
    modifiers: tuple[tuple[str, int], ...] = ()
    replacements: tuple[tuple[str, tuple[int, ...], str], ...] = ()
    marks: tuple[str, ...] = ()
    spent: frozenset[int] = frozenset()  # Re-roll rows whose modifiers have applied. Each applies once.


def procedure_graph(kit: Kit, procedure: Procedure, region: Region | None = None) -> Graph:
    return compile_graph(tuple(tinted(kit.tables[ref], region) for ref in procedure.steps), procedure.starts)


def table_graph(table: RollTable, region: Region | None = None) -> Graph:
    """A table alone is a procedure of one step."""
    return compile_graph((tinted(table, region),), [0])


def compile_graph(tables: tuple[RollTable, ...], starts: list[int]) -> Graph:
    states = [_State(start) for start in starts]
    numbers = {state: number for number, state in enumerate(states)}
    runs: dict[tuple[int, int], list[tuple[int, int, Row, int | None]]] = {}
    nodes: list[Node] = []
    for state in states:  # Grows as new states are met.
        table = tables[state.step]
        modifier = dict(state.modifiers).get(table.ref, 0)
        if (state.step, modifier) not in runs:
            runs[state.step, modifier] = _runs(table, modifier)
        edges = []
        for low, high, row, total in runs[state.step, modifier]:
            stops = any(isinstance(effect, fx.Stop) for effect in row.effects)
            swaps = [text for ref, rows, text in state.replacements if ref == table.ref and row.number in rows]
            effects = () if swaps else row.effects  # A replaced result loses its effects too.
            stops = stops and not swaps
            again = not stops and any(isinstance(effect, fx.Again) for effect in effects)
            after = _after(state, row.number, effects, again, tables)
            goes_on = not stops and after.step < len(tables)
            if goes_on and after not in numbers:
                numbers[after] = len(states)
                states.append(after)
            checks = tuple(effect.label for effect in effects if isinstance(effect, fx.Check))
            to = numbers[after] if goes_on else None
            edges.append(Edge(low, high, row.number, total, "".join(swaps[-1:]), checks, after.marks, again, stops, to))
        if len(states) > limits.PROCEDURE_STATES:
            raise TooManyStates
        nodes.append(Node(state.step, modifier, tuple(edges)))
    return Graph(tables, tuple(nodes), {start: numbers[_State(start)] for start in starts})


def _runs(table: RollTable, modifier: int) -> list[tuple[int, int, Row, int | None]]:
    if modifier:
        totals = {natural: table.adjust(natural, modifier) for natural in table.dice.weights}
        return [(natural, natural, table.row_for(total), total) for natural, total in totals.items()]
    runs: list[tuple[int, int, Row, int | None]] = []
    reachable = sorted((face, row.number) for row in table.rows for face in table.faces(row))
    for face, number in reachable:
        extends = runs and runs[-1][2].number == number
        runs.append((runs.pop()[0] if extends else face, face, table.rows[number - 1], None))
    return runs


def _after(
    state: _State, row: int, effects: tuple[fx.Effect, ...], again: bool, tables: tuple[RollTable, ...]
) -> _State:
    modifiers, replacements, marks = dict(state.modifiers), list(state.replacements), set(state.marks)
    later = {table.ref for table in tables[state.step + 1 :]}
    spent = state.spent if again else frozenset()
    for effect in effects:
        if isinstance(effect, fx.AddMark):
            marks.add(effect.mark)
        elif isinstance(effect, fx.Modify) and effect.table in later and row not in state.spent:
            modifiers[effect.table] = modifiers.get(effect.table, 0) + effect.amount
            spent = spent | {row} if again else spent
        elif isinstance(effect, fx.Replace) and effect.table in later:
            swap = (effect.table, effect.rows, effect.result)
            replacements += [swap] if swap not in replacements else []
    step = state.step + (not again)
    ahead = {table.ref for table in tables[step:]}
    return _State(
        step,
        tuple(sorted((ref, amount) for ref, amount in modifiers.items() if amount and ref in ahead)),
        tuple(swap for swap in replacements if swap[0] in ahead),
        tuple(sorted(marks)),
        spent,
    )
