"""Exact odds of a whole procedure, summed over its graph."""

from collections import defaultdict
from fractions import Fraction
from graphlib import TopologicalSorter
from itertools import accumulate

from msgspec import Struct

from generator.model.dice import Dice
from generator.model.rules import Entry
from generator.model.tables import Range
from generator.play.graph import Graph


class Outcomes(Struct, frozen=True):
    finished: Fraction
    stopped: dict[tuple[int, int], Fraction]  # By the step and row that stopped it.
    failed: dict[tuple[int, int], Fraction]  # By the step and row whose check was failed.
    results: dict[tuple[int, int, str], Fraction]  # That a step ends on a row, with what replaced it if anything did.
    marks: dict[str, Fraction]  # That the run finishes with this mark.


class _Ruler:
    """The chance of any range of totals."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._ways = [0, *accumulate(dice.weights.values())]

    def between(self, low: int, high: int) -> Fraction:
        places = self._dice.places(low, high)
        ways = self._ways[places.stop] - self._ways[places.start]
        return Fraction(ways, self._ways[-1])


def chance_of(dice: Dice, ranges: tuple[Range, ...]) -> Fraction:
    ruler = _Ruler(dice)
    return sum((ruler.between(*span) for span in ranges), Fraction(0))


def entry_chance(entry: Entry) -> Fraction:
    return chance_of(entry.dice, entry.succeeds) if entry.dice else Fraction(1)


def outcomes(graph: Graph, start: int = 0, passing: Fraction = Fraction(1)) -> Outcomes:
    """`passing` is the chance that a player passes a check."""
    rulers = [_Ruler(table.dice) for table in graph.tables]
    reach: defaultdict[int, Fraction] = defaultdict(Fraction, {graph.starts[start]: Fraction(1)})
    stopped: defaultdict[tuple[int, int], Fraction] = defaultdict(Fraction)
    failed: defaultdict[tuple[int, int], Fraction] = defaultdict(Fraction)
    results: defaultdict[tuple[int, int, str], Fraction] = defaultdict(Fraction)
    marks: defaultdict[str, Fraction] = defaultdict(Fraction)
    finished = Fraction(0)
    for at in _in_order(graph):
        if not reach[at]:
            continue
        node = graph.nodes[at]
        edges = [
            (edge, rulers[node.step].between(edge.low, edge.high), passing ** len(edge.checks)) for edge in node.edges
        ]
        # A re-roll that changes nothing comes back here: the visits form a geometric series.
        visits = reach[at] / (1 - sum(odds * passed for edge, odds, passed in edges if edge.to == at))
        for edge, odds, passed in edges:
            flow, place = visits * odds, (node.step, edge.row)
            if not edge.again:
                results[*place, edge.replaced] += flow
            if edge.checks:
                failed[place] += flow * (1 - passed)
            if edge.stops:
                stopped[place] += flow * passed
            elif edge.to is None:
                finished += flow * passed
                for mark in edge.marks:
                    marks[mark] += flow * passed
            elif edge.to != at:
                reach[edge.to] += flow * passed
    return Outcomes(
        finished,
        dict(sorted(stopped.items())),
        dict(sorted(failed.items())),
        dict(sorted(results.items())),
        dict(marks),
    )


def _in_order(graph: Graph) -> list[int]:
    """Each node before those that it leads to. States only grow, so the only loops are from a node to itself."""
    onward = {at: {e.to for e in node.edges if e.to is not None and e.to != at} for at, node in enumerate(graph.nodes)}
    return list(TopologicalSorter(onward).static_order())[::-1]
