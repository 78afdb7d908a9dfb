"""Walks a graph with dice, and reads the result."""

from collections.abc import Callable

from msgspec import Struct, structs

from generator import limits
from generator.model import effects as fx
from generator.model.kit import Kit
from generator.model.rules import Region
from generator.model.tables import Draw, Part, Pick, Roll, RollTable, Row
from generator.model.text import Text
from generator.play.chance import Chance
from generator.play.graph import Edge, Graph, table_graph
from generator.play.values import Rolled, Value

Naturals = Callable[[int, int], int]  # From a step and how often it has been rolled, to a natural roll.


class Visit(Struct, frozen=True):
    """One roll on one table."""

    step: int
    table: RollTable
    natural: int
    modifier: int
    edge: Edge
    values: tuple[Value, ...]  # One for each column.
    follow_ups: tuple["Reading", ...]  # From links and "roll twice".
    cut_short: bool = False  # Follow-ups were left out at the limit.

    @property
    def row(self) -> Row:
        return self.table.rows[self.edge.row - 1]

    @property
    def effects(self) -> tuple[fx.Effect, ...]:
        return () if self.edge.replaced else self.row.effects

    @property
    def title(self) -> str:
        titles = (value.text(working=False).plain for value in self.values)
        return self.edge.replaced or next(filter(None, titles), "")


class Reading(Struct, frozen=True):
    visits: tuple[Visit, ...]
    stopped: bool
    failed: str  # The check that ended it, if one did.
    marks: tuple[str, ...]
    advances: tuple[str, ...]
    next_try: int

    @property
    def finals(self) -> dict[int, Visit]:
        """The last roll of each step that was reached."""
        return {visit.step: visit for visit in self.visits}


class Roller:
    def __init__(self, kit: Kit, region: Region | None = None) -> None:
        self._kit, self._region = kit, region
        self._graphs: dict[str, Graph] = {}
        self._rolls_left = 0

    def graph_of(self, ref: str) -> Graph:
        if ref not in self._graphs:
            self._graphs[ref] = table_graph(self._kit.tables[ref], self._region)
        return self._graphs[ref]

    def read(
        self,
        graph: Graph,
        start: int,
        chance: Chance,
        naturals: Naturals | None = None,
        passes: Callable[[str], bool] = lambda check: True,
    ) -> Reading:
        """One run. Dice come from `chance`, unless `naturals` gives the rolls on the steps' own tables."""
        self._rolls_left = limits.REROLL_DEPTH
        return self._walk(graph, start, chance, naturals, passes)

    def _walk(
        self, graph: Graph, start: int, chance: Chance, naturals: Naturals | None, passes: Callable[[str], bool]
    ) -> Reading:
        visits: list[Visit] = []
        at: int | None = graph.starts[start]
        failed, attempt = "", 0
        while at is not None and not failed:
            node = graph.nodes[at]
            table, own = graph.tables[node.step], chance.fork("step", node.step, attempt)
            natural = naturals(node.step, attempt) if naturals else own.roll(table.dice)
            edge = node.edge_for(natural)
            visits.append(self._visit(node.step, table, natural, node.modifier, edge, own.fork("row", edge.row)))
            failed = next((check for check in edge.checks if not passes(check)), "")
            at, attempt = edge.to, attempt + 1 if edge.again else 0
        return self._settled(visits, failed)

    def _visit(self, step: int, table: RollTable, natural: int, modifier: int, edge: Edge, chance: Chance) -> Visit:
        if edge.replaced:
            return Visit(step, table, natural, modifier, edge, (), ())
        row = table.rows[edge.row - 1]
        cells = zip(table.columns, row.parts, strict=True)
        values = tuple(Value(column, tuple(self._piece(part, chance) for part in parts)) for column, parts in cells)
        wanted = [ref for ref in (*row.links, *[table.ref] * row.repeats) if not self._kit.tables[ref].broken]
        follow_ups = []
        for index, ref in enumerate(wanted):
            if self._rolls_left > 0:
                skipped = row if ref == table.ref and row.repeats_skip_self else None
                follow_ups.append(self._follow(ref, chance.fork("follow", index), skipped))
        return Visit(step, table, natural, modifier, edge, values, tuple(follow_ups), len(follow_ups) < len(wanted))

    def _follow(self, ref: str, chance: Chance, skipped: Row | None = None) -> Reading:
        self._rolls_left -= 1
        graph = self.graph_of(ref)

        def naturals(step: int, attempt: int) -> int:
            while True:
                natural = chance.roll(graph.tables[0].dice)
                if not skipped or graph.nodes[0].edge_for(natural).row != skipped.number:
                    return natural

        return self._walk(graph, 0, chance, naturals, lambda check: True)

    def _piece(self, part: Part, chance: Chance) -> Text | Rolled:
        match part:
            case Roll():
                return Rolled(chance.roll(part.dice), part.label)
            case Pick(options=(only,)):
                return Rolled(only, written=part.label)
            case Pick():
                return Rolled(part.options[chance.below(len(part.options))], part.label)
            case Draw() if self._kit.tables[part.table].broken or self._rolls_left <= 0:
                return Rolled(self._kit.tables[part.table].name, "not rolled")
            case Draw():
                visits = self._follow(part.table, chance).visits
                rolls = ", ".join(str(visit.natural) for visit in visits)
                return Rolled(visits[-1].title, f"{visits[0].table.dice.label}: {rolls}")
            case _:
                assert isinstance(part, Text)
                return part

    def _settled(self, visits: list[Visit], failed: str) -> Reading:
        """Applies the effects that change values. A row's apply once, and a mark's only if the run finishes."""
        stopped, marks = bool(failed) or visits[-1].edge.stops, visits[-1].edge.marks
        effects = [effect for visit in {(v.step, v.edge.row): v for v in visits}.values() for effect in visit.effects]
        effects += [effect for mark in marks if not stopped for effect in self._kit.marks[mark].effects]
        for change in (effect for effect in effects if isinstance(effect, fx.Shift | fx.SetValue)):
            for index, visit in enumerate(visits):
                values = (v.changed(change) if v.column.id == change.column else v for v in visit.values)
                visits[index] = visit if visit.edge.again else structs.replace(visit, values=tuple(values))
        advances = tuple(effect.counter for effect in effects if isinstance(effect, fx.Advance))
        next_try = sum(effect.amount for effect in effects if isinstance(effect, fx.NextTry))
        return Reading(tuple(visits), stopped, failed, marks, advances, next_try)
