"""Procedures: a `Rolls in order:` line, and in the same section an optional table of entries."""

import re

from generator import limits
from generator.model.dice import Dice
from generator.model.pages import GridRow, Section, Table
from generator.model.rules import Entry, Procedure
from generator.model.tables import Range
from generator.model.text import Text, UniqueNames, slug
from generator.parse.dice import find_dice
from generator.parse.rules.scope import RuleError, Scope, split_text
from generator.parse.tables.keys import parse_key, resolve


def read_procedures(scope: Scope) -> tuple[Procedure, ...]:
    entry_tables = {section.ref: (table, names) for section, table, names in scope.tables_headed("starts at")}
    procedures = []
    for section in scope.sections:
        if not (field := section.fields().get("rolls in order")):
            continue
        faults = len(scope.problems)
        steps: list[str] = []
        for name in split_text(field.value, r"[,;→]|\bthen\b"):
            with scope.at(section.file, field.line):
                table = scope.table(name, section.file)
                if table.ref in steps:
                    raise RuleError("procedure", f"{table.name} is listed twice", "List each table once.")
                steps.append(table.ref)
        with scope.at(section.file, field.line):
            if len(scope.problems) == faults and not 0 < len(steps) <= limits.PROCEDURE_STEPS:
                raise RuleError(
                    "limit", f"a procedure has from 1 to {limits.PROCEDURE_STEPS} steps", "List its tables."
                )
        if steps and len(steps) <= limits.PROCEDURE_STEPS:
            whole = len(scope.problems) == faults
            found = entry_tables.get(section.ref) if whole else None
            entries = _entries(scope, section, steps, *found) if found else ()
            entries = entries or (Entry(section.id, section.name, field.line, 0),)
            procedures.append(Procedure(section.id, section.name, section.file, field.line, tuple(steps), entries))
    return tuple(procedures)


def _entries(scope: Scope, section: Section, steps: list[str], table: Table, names: list[str]) -> tuple[Entry, ...]:
    entries, ids = [], UniqueNames()
    for row in filter(lambda row: any(row.cells), table.rows):
        with scope.at(section.file, row.line):
            start = scope.table(cell_under(row, names, "starts at"), section.file)
            if start.ref not in steps:
                raise RuleError(
                    "procedure", f"{start.name} is not a step of {section.name}", "Start at one of its steps."
                )
            name = row.cells[0].plain
            dice, succeeds = _chance(cell_under(row, names, "chance").plain)
            entries.append(Entry(ids.claim(slug(name)), name, row.line, steps.index(start.ref), dice, succeeds))
    return tuple(entries)


def cell_under(row: GridRow, names: list[str], *wanted: str) -> Text:
    return next((cell for name, cell in zip(names, row.cells, strict=False) if name in wanted), Text())


def _chance(text: str) -> tuple[Dice | None, tuple[Range, ...]]:
    """`9-10 on 1d10` or `1-in-6`. Words alone mean that there is no roll."""
    if found := next(find_dice(text), None):
        match, dice = found
        key = parse_key(re.sub(r"\s*\bon(?: an?)?\s*$", "", text[: match.start()]))
        ranges = resolve([key], dice)[0] if key else ()
        if ranges and dice.low <= ranges[0][0] and ranges[-1][1] <= dice.high:
            return dice, ranges
    elif odds := re.match(r"([0-9]{1,4})[- ]in[- ]([0-9]{1,4})\b", text):
        if 0 < int(odds[1]) <= int(odds[2]):
            return Dice.single(int(odds[2])), ((1, int(odds[1])),)
    elif not re.match(r"\d", text):
        return None, ()
    raise RuleError(
        "procedure", f'"{text}" is not a chance that can be rolled', 'Write it like "5-6 on 1d6" or "1-in-6".'
    )
