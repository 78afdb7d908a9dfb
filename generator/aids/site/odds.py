"""The charts on the odds page. Every figure is exact until it is printed."""

from collections.abc import Iterator
from fractions import Fraction

from msgspec import Struct

from generator.aids.site.chances import Bar, bar
from generator.aids.site.lasting import Lasting, lasting_chart
from generator.aids.site.regions import Picker, Variant, picker, variants
from generator.model.kit import Kit
from generator.model.rules import Procedure
from generator.play.graph import Graph, procedure_graph
from generator.play.odds import Outcomes, entry_chance, outcomes

_PASSING = {"Checks passed": Fraction(1), "Half passed": Fraction(1, 2), "Checks failed": Fraction(0)}


class Chart(Struct, frozen=True):
    title: str
    bars: tuple[tuple[str, Bar], ...]


class StartOdds(Struct, frozen=True):
    """All that can come of starting at one step."""

    name: str
    has_checks: bool
    charts: tuple[Chart, ...]


class RegionOdds(Struct, frozen=True):
    region: str
    columns: tuple[str, ...]
    entries: tuple[tuple[str, tuple[Bar, ...]], ...]  # The chance that one try goes all the way, for each column.
    starts: tuple[StartOdds, ...]


class ProcedureOdds(Struct, frozen=True):
    name: str
    picker: Picker | None
    regions: tuple[RegionOdds, ...]


class TableOdds(Struct, frozen=True):
    name: str
    axis: str
    titles: tuple[str, ...]
    variants: tuple[Variant, ...]


class Odds(Struct, frozen=True):
    tables: tuple[TableOdds, ...]
    procedures: tuple[ProcedureOdds, ...]
    dice: tuple[Lasting, ...]
    files: tuple[str, ...]  # Those that it draws on.


def odds(kit: Kit) -> Odds:
    regional = [(table, own) for table in kit.tables.values() if not table.broken and (own := picker(kit, table.ref))]
    tables = (TableOdds(t.name, own.axis, tuple(row.title for row in t.rows), variants(kit, t)) for t, own in regional)
    files = (*(table.file for table, _ in regional), *(each.file for each in (*kit.procedures, *kit.usage_dice)))
    procedures = (_procedure(kit, procedure) for procedure in kit.procedures)
    return Odds(tuple(tables), tuple(procedures), tuple(map(lasting_chart, kit.usage_dice)), files)


def _procedure(kit: Kit, procedure: Procedure) -> ProcedureOdds:
    regions = (None, *kit.regions_of(*procedure.steps))
    each = (_region(kit, procedure, procedure_graph(kit, procedure, r), r.id if r else "") for r in regions)
    return ProcedureOdds(procedure.name, picker(kit, *procedure.steps), tuple(each))


def _region(kit: Kit, procedure: Procedure, graph: Graph, region: str) -> RegionOdds:
    has_checks = any(edge.checks for node in graph.nodes for edge in node.edges)
    passing = _PASSING if has_checks else {"Chance": Fraction(1)}
    found = {start: [outcomes(graph, start, chance) for chance in passing.values()] for start in graph.starts}
    entries = tuple(
        (entry.name, tuple(bar(entry_chance(entry) * each.finished) for each in found[entry.start]))
        for entry in procedure.entries
    )
    starts = tuple(
        StartOdds(graph.tables[start].name, bool(own[0].failed), tuple(_charts(kit, graph, own[0], own[-1])))
        for start, own in found.items()
    )
    return RegionOdds(region, tuple(passing), entries, starts)


def _charts(kit: Kit, graph: Graph, passed: Outcomes, failed: Outcomes) -> Iterator[Chart]:
    def title(step: int, row: int) -> str:
        return graph.tables[step].rows[row - 1].title

    ends = [("Goes all the way", passed.finished)]
    ends += [(f"…by a check at {title(*place)}", odds) for place, odds in failed.failed.items()]
    ends += [(f"…marked {kit.marks[mark].name}", odds) for mark, odds in passed.marks.items()]
    ends += [(f"Stops at {title(*place)}", odds) for place, odds in passed.stopped.items()]
    yield Chart("How it ends", tuple((name, bar(odds)) for name, odds in ends if odds))

    for step, table in enumerate(graph.tables):
        results: dict[int | str, Fraction] = {}
        for (at, row, replaced), odds in passed.results.items():
            if at == step:
                results[replaced or row] = results.get(replaced or row, Fraction(0)) + odds
        if results:
            named = ((key if isinstance(key, str) else title(step, key), odds) for key, odds in results.items())
            yield Chart(table.name, tuple((name, bar(odds)) for name, odds in named))
