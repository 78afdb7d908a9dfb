"""What the NAME of `roll` and `odds` means: dice, a table, a procedure or a usage die."""

import re
from fractions import Fraction
from pathlib import Path

import click
from msgspec import Struct, structs

from generator.check.report import Report, load
from generator.cli.chance_options import KINDS
from generator.cli.common import resolve_source
from generator.cli.terminal import printable
from generator.model.dice import Dice
from generator.model.kit import Kit
from generator.model.names import Names, loose
from generator.model.problems import SourceError, UnknownName, suggest
from generator.model.rules import Entry, Procedure, Region, UsageDie
from generator.model.tables import RollTable
from generator.model.text import listed, slug
from generator.parse.dice import DiceError, DiceLimitError, parse_dice
from generator.play.graph import Graph, procedure_graph, table_graph
from generator.play.sources import tables_behind
from generator.settle.party import party_size

CHECKS_PASSED = "Checks are taken as passed. Give their chance with --pass."
Thing = RollTable | Procedure | UsageDie
_MEANT_AS_DICE = re.compile(r"\d+d|d\d", re.I)


class Run(Struct, frozen=True):
    """A table or a procedure, ready to roll."""

    kit: Kit
    thing: RollTable | Procedure
    graph: Graph
    region: Region | None
    entry: Entry | None
    passing: Fraction | None  # As given.

    @property
    def pass_chance(self) -> Fraction:
        return Fraction(1) if self.passing is None else self.passing

    @property
    def start(self) -> int:
        return self.entry.start if self.entry else 0

    @property
    def names(self) -> list[str]:
        return [named.name for named in (self.thing, self.entry, self.region) if named]

    @property
    def ids(self) -> dict[str, str | None]:
        return {
            "kind": "table" if isinstance(self.thing, RollTable) else "procedure",
            "id": self.thing.id,
            "region": self.region.id if self.region else None,
            "entry": self.entry.id if self.entry else None,
        }


class Supply(Struct, frozen=True):
    """A usage die, at the size that it starts from."""

    die: UsageDie
    size: int


def find_subject(
    name: str,
    source: Path | None,
    kind: str | None,
    region: str | None,
    entry: str | None,
    passing: Fraction | None,
    size: str | None,
) -> Dice | Run | Supply:
    def allow(*options: str) -> None:
        for option, value in {"region": region, "entry": entry, "pass": passing, "size": size}.items():
            if value is not None and option not in options:
                raise click.UsageError(printable(f'--{option} does not apply to "{name}".'))

    dice = None if kind else _dice(name)
    if isinstance(dice, Dice) and source is None:  # Plain dice need no kit.
        allow()
        return dice
    report = load(resolve_source(source), referee=True)  # Whoever has the source rolls for the table.
    kit = report.usable_kit()
    things = _things(kit, kind)
    if isinstance(dice, Dice) and all(loose(t.id) != loose(name) for group in things.values() for t in group):
        allow()
        return dice
    thing = _find(name, things)
    if isinstance(thing, UsageDie):
        allow("size")
        return Supply(thing, party_size(thing, thing.name, size or "") or thing.sizes[0])
    place = kit.region(region) if region else None
    if isinstance(thing, RollTable):
        allow("region", "pass")
        _refuse_if_broken(report, thing)
        graph = table_graph(thing, place)
    else:
        allow("region", "entry", "pass")
        graph = procedure_graph(kit, thing, place)
    if place and not any(table.ref in place.tints for table in tables_behind(kit, (t.ref for t in graph.tables))):
        click.echo(printable(f"{place.name} does not change {thing.name}."), err=True)
    way_in = _entry(thing, entry) if entry and isinstance(thing, Procedure) else None
    return Run(kit, thing, graph, place, way_in, passing)


def _dice(name: str) -> Dice | DiceError:
    try:
        return parse_dice(name)
    except DiceLimitError as error:
        raise UnknownName(str(error), "Use fewer or smaller dice.") from None
    except DiceError as error:
        return error


def _things(kit: Kit, kind: str | None) -> dict[str, list[Thing]]:
    groups: list[list[Thing]] = [[*kit.tables.values()], [*kit.procedures], [*kit.usage_dice]]
    return {label: group for label, group in zip(KINDS, groups, strict=True) if kind in (None, label)}


def _find(name: str, things: dict[str, list[Thing]]) -> Thing:
    everything = [thing for group in things.values() for thing in group]
    wanted = loose(name.rpartition("#")[2])
    kinds = [kind for kind, group in things.items() if any(loose(thing.id) == wanted for thing in group)]
    namesakes = [thing.ref for thing in everything if loose(thing.id) == wanted]
    if len(set(namesakes)) < len(namesakes):
        raise UnknownName(f'more than one thing is called "{name}"', f"Add --kind {listed(kinds, 'or')}.")
    try:
        return Names(listed(kinds or things, "or").replace("-", " "), everything).find(name)
    except UnknownName as error:
        if not namesakes and _MEANT_AS_DICE.match(name) and isinstance(fault := _dice(name), DiceError):
            raise UnknownName(error.message, f"As dice, {fault}.") from None
        raise


def _refuse_if_broken(report: Report, table: RollTable) -> None:
    if table.broken:
        click.echo(printable(f"{table.name} cannot be rolled until this is mended:"), err=True)
        faults = (problem for problem in report.problems if (problem.file, problem.table) == (table.file, table.line))
        raise SourceError(structs.replace(problem, severity="error") for problem in faults)


def _entry(procedure: Procedure, name: str) -> Entry:
    entries = {entry.id: entry for entry in procedure.entries}
    if slug(name) not in entries:
        raise UnknownName(f'{procedure.name} has no entry called "{name}"', suggest(slug(name), entries))
    return entries[slug(name)]
