"""Turns the NAME and options of `roll` and `odds` into what is to be rolled."""

import re
from fractions import Fraction
from pathlib import Path

import click
from msgspec import Struct, structs

from generator.cli.common import resolve_source
from generator.cli.terminal import printable
from generator.model.dice import Dice
from generator.model.kit import Kit
from generator.model.names import loose
from generator.model.problems import SourceError, UnknownName
from generator.model.report import Report
from generator.model.rules import Procedure, UsageDie
from generator.model.tables import RollTable
from generator.model.text import listed
from generator.output.checked import checked_kit
from generator.parse.dice import DiceError, DiceLimitError, parse_dice
from generator.play import subjects
from generator.play.runs import Run, find_column
from generator.settle.party import party_size

_MEANT_AS_DICE = re.compile(r"\d+d|d\d", re.I)


class Supply(Struct, frozen=True):
    """A usage die, at the size that it starts from."""

    die: UsageDie
    size: int


class RollOptions(Struct, frozen=True):
    kind: str | None
    region: str | None
    column: str | None
    modifier: int | None
    entry: str | None
    choose: tuple[str, ...]
    passing: Fraction | None
    size: str | None

    def allow_only(self, name: str, *allowed: str) -> None:
        for option, value in structs.asdict(self).items():
            if value not in (None, ()) and option not in ("kind", *allowed):
                flag = "pass" if option == "passing" else option
                raise click.UsageError(printable(f'--{flag} does not apply to "{name}".'))


def find_subject(name: str, source: Path | None, options: RollOptions) -> Dice | Run | Supply:
    dice = None if options.kind else _dice(name)
    # Plain dice need no kit. Whoever has the source rolls for the table, so secrets are rolled too.
    needs_no_kit = isinstance(dice, Dice) and source is None
    report = None if needs_no_kit else checked_kit(resolve_source(source), "referee")
    if isinstance(dice, Dice) and not (report and subjects.namesakes(report.usable_kit(), name)):
        options.allow_only(name, "modifier")
        return structs.replace(dice, constant=dice.constant + (options.modifier or 0))
    assert report
    kit = report.usable_kit()
    together = None if options.kind else subjects.written_as_one(kit, name, options.column or "")
    options = structs.replace(options, column=None) if together else options
    try:
        subject = together or subjects.find_subject(kit, name, options.kind)
    except UnknownName as error:
        if isinstance(dice, DiceError) and _MEANT_AS_DICE.match(name) and not subjects.namesakes(kit, name):
            raise UnknownName(error.message, f"As dice, {dice}.") from None
        raise UnknownName(error.message, _why_not_rolled(kit, name) or error.hint) from None
    if isinstance(subject, UsageDie):
        options.allow_only(name, "size")
        return Supply(subject, party_size(subject, subject.name, options.size or "") or subject.sizes[0])
    if isinstance(subject, RollTable):
        _refuse_if_broken(report, subject)
        modifier = [] if subject.kind == "generator" or subject.chosen else ["modifier"]
        options.allow_only(name, "region", "passing", "column", "choose", *modifier)
    else:
        options.allow_only(name, "region", "passing", "column", "choose", "modifier", "entry")
    return _run(kit, subject, options)


def _why_not_rolled(kit: Kit, name: str) -> str:
    misses = ((page, miss) for page in kit.pages for miss in page.near_misses if loose(miss.name) == loose(name))
    said = (f"The one at {page.file}:{miss.line} is not rolled: {miss.reasons[-1].because}." for page, miss in misses)
    return "" if subjects.namesakes(kit, name) else next(said, "")


def _run(kit: Kit, subject: RollTable | Procedure, options: RollOptions) -> Run:
    run = Run(
        kit=kit,
        subject=subject,
        region=kit.region(options.region) if options.region else None,
        entry=subjects.find_entry(subject, options.entry) if options.entry and isinstance(subject, Procedure) else None,
        column=find_column(kit, subject, options.column) if options.column else "",
        modifier=options.modifier or 0,
        passing=Fraction(1) if options.passing is None else options.passing,
    )
    if run.region and not any(table.ref in run.region.odds for table in run.tables):
        click.echo(printable(f"{run.region.name} does not change {subject.name}."), err=True)
    if run.region and run.modifier and run.tables[0].ref in run.region.odds and not run.entry:
        raise click.UsageError(printable(f"{run.tables[0].name} has regional odds, so a modifier has no one meaning."))
    return structs.replace(run, choices=dict(subjects.find_choice(run.tables, each) for each in options.choose))


def names_of(run: Run) -> list[str]:
    """For a heading."""
    columns = (column.name for table in run.tables for column in table.columns if column.id == run.column)
    return [*(named.name for named in (run.subject, run.entry, run.region) if named), next(columns, "")]


def assumptions(run: Run, options: RollOptions) -> list[str]:
    """What was taken for granted, since nobody could be asked."""
    said = []
    if options.passing is None and run.has_checks:
        said.append("Checks are taken as passed. Give their chance with --pass.")
    if open_choices := [table.name for table in run.tables if table.chosen and table.ref not in run.choices]:
        said.append(f"Any row of {listed(open_choices)} is taken as equally likely. Choose one with --choose STEP=ROW.")
    return said


def _dice(name: str) -> Dice | DiceError:
    try:
        return parse_dice(name)
    except DiceLimitError as error:
        raise UnknownName(str(error), "Use fewer or smaller dice.") from None
    except DiceError as error:
        return error


def _refuse_if_broken(report: Report, table: RollTable) -> None:
    if table.broken:
        click.echo(printable(f"{table.name} cannot be rolled until this is mended:"), err=True)
        faults = (problem for problem in report.problems if (problem.file, problem.table) == (table.file, table.line))
        raise SourceError(structs.replace(problem, severity="error") for problem in faults)
