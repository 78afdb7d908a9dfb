"""The charts on the odds page. Every figure is exact until it is printed."""

from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from msgspec import Struct, structs

from generator.aids.site.chances import Bar, bar
from generator.aids.site.lasting import Lasting, lasting_chart
from generator.aids.site.regions import Picker, RegionColumn, picker, variants
from generator.model.kit import Kit
from generator.model.rules import Procedure
from generator.model.text import Text, say
from generator.play.compiler import Program
from generator.play.equations import TooManyStates
from generator.play.memory import REGION
from generator.play.odds import entry_chance, outcomes
from generator.play.odds_records import title_in
from generator.play.outcomes import Outcomes
from generator.play.runs import Run

_PASSING = {say("Checks passed"): Fraction(1), say("Half passed"): Fraction(1, 2), say("Checks failed"): Fraction(0)}


class Chart(Struct, frozen=True):
    title: Text | str
    bars: tuple[tuple[Text | str, Bar], ...]


class StartOdds(Struct, frozen=True):
    """All that can come of starting at one step."""

    name: str
    has_checks: bool
    charts: tuple[Chart, ...]


class ChartsInRegion(Struct, frozen=True):
    region: str
    columns: tuple[Text, ...]
    entries: tuple[tuple[str, tuple[Bar, ...]], ...]  # The chance that one try goes all the way, for each column.
    starts: tuple[StartOdds, ...]


class ProcedureOdds(Struct, frozen=True):
    name: str
    picker: Picker | None
    regions: tuple[ChartsInRegion, ...]


class TableOdds(Struct, frozen=True):
    name: str
    axis: str
    titles: tuple[str, ...]
    variants: tuple[RegionColumn, ...]


class Odds(Struct, frozen=True):
    tables: tuple[TableOdds, ...]
    procedures: tuple[ProcedureOdds, ...]
    dice: tuple[Lasting, ...]
    files: tuple[str, ...]  # Those that it draws on.


_latest: list[tuple[Kit, Odds]] = []  # A preview builds again on every save, and most saves change only prose.


def odds(kit: Kit) -> Odds:
    rules = structs.replace(kit, pages=(), outline=(), assets={})
    if not _latest or _latest[0][0] != rules:
        _latest[:] = [(rules, _work_out(rules))]
    return _latest[0][1]


def _work_out(kit: Kit) -> Odds:
    regional = [(table, pick) for table in kit.tables.values() if not table.broken and (pick := picker(kit, table.ref))]
    tables = (
        TableOdds(t.name, pick.axis, tuple(row.title for row in t.rows), variants(kit, t)) for t, pick in regional
    )
    files = (*(table.file for table, _ in regional), *(each.file for each in (*kit.procedures, *kit.usage_dice)))
    procedures = filter(None, (_procedure(kit, procedure) for procedure in kit.procedures))
    return Odds(tuple(tables), tuple(procedures), tuple(map(lasting_chart, kit.usage_dice)), files)


def _procedure(kit: Kit, procedure: Procedure) -> ProcedureOdds | None:
    """None where the odds hang on the referee's choices, or have too many ways to count."""
    run = Run(kit, procedure)
    if any(table.chosen for table in run.tables):
        return None
    passing = _PASSING if run.has_checks else {say("Chance"): Fraction(1)}
    reached = [table.ref for table in run.tables]
    regions = ("", *(region.id for region in kit.regions_of(*reached)))
    try:
        each = tuple(_region(run.program, procedure, region, passing) for region in regions)
    except TooManyStates:
        return None
    return ProcedureOdds(procedure.name, picker(kit, *reached), each)


def _region(program: Program, procedure: Procedure, region: str, passing: dict[Text, Fraction]) -> ChartsInRegion:
    kit, worst, best = program.kit, min(passing.values()), max(passing.values())

    def for_each_chance(start: int) -> dict[Fraction, Outcomes]:
        at_chance = partial(outcomes, program, program.run_procedure(procedure, start), {REGION: region})
        at_worst = at_chance(worst)
        # Where no check can be failed, the chance of passing changes nothing.
        return {each: at_chance(each) if at_worst.failed and each != worst else at_worst for each in passing.values()}

    found = {start: for_each_chance(start) for start in procedure.starts}
    entries = tuple(
        (entry.name, tuple(bar(entry_chance(entry) * each.finished) for each in found[entry.start].values()))
        for entry in procedure.entries
    )
    starts = tuple(
        StartOdds(
            name=kit.tables[procedure.steps[start]].name,
            has_checks=bool(by_chance[worst].failed),
            charts=tuple(_charts(kit, procedure, passed=by_chance[best], failed=by_chance[worst])),
        )
        for start, by_chance in found.items()
    )
    return ChartsInRegion(region, tuple(passing), entries, starts)


def _charts(kit: Kit, procedure: Procedure, passed: Outcomes, failed: Outcomes) -> Iterator[Chart]:
    def title(ref: str, row: int) -> str:
        return kit.tables[ref].rows[row - 1].title

    ends = [(say("Goes all the way"), passed.finished)]
    ends += [(say("…by a check at {row}", row=title(*place)), odds) for place, odds in failed.failed.items()]
    ends += [(say("…marked {mark}", mark=kit.marks[mark].name), odds) for mark, odds in passed.marks.items()]
    ends += [(say("Stops at {row}", row=title(*place)), odds) for place, odds in passed.stopped.items()]
    yield Chart(say("How it ends"), tuple((name, bar(odds)) for name, odds in ends if odds))
    for step in procedure.steps:
        results: dict[tuple[int, str] | str, Fraction] = {}
        for (ref, column, row, replaced), count in passed.results_by_column.items():
            if ref == step and row:
                key = replaced or (row, column)
                results[key] = results.get(key, Fraction(0)) + count
        if kit.tables[step].several:
            drawn = passed.expected.get(step, {})
            results = {(row, ""): count for row, count in drawn.items() if isinstance(count, Fraction)}
        if results:
            longest = max(Fraction(1), *results.values())  # Round a loop, a row may be expected more than once.
            table = kit.tables[step]
            named = ((key if isinstance(key, str) else title_in(table, *key), count) for key, count in results.items())
            yield Chart(table.name, tuple((name, bar(count, longest)) for name, count in named))
