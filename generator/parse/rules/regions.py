"""Regions: a table with a `Favours` column, under a heading such as `Weather by season`."""

import re
from collections.abc import Iterator
from fractions import Fraction
from functools import cache, partial

from msgspec import structs

from generator.model.names import loose
from generator.model.pages import GridRow, Section, Table
from generator.model.problems import Problem
from generator.model.rules import Region, RegionalOdds
from generator.model.tables import RollTable
from generator.model.text import Text, slug
from generator.parse.chances import WrittenChance, find_chances
from generator.parse.languages.english import other_words
from generator.parse.patterns import regex
from generator.parse.rules.row_names import RowFinder
from generator.parse.rules.scope import RuleError, Scope, cell_under, columns_of, split_text

_FAVOURS = ("favours", "favors", "favoured", "favored", "favour", "favor")
_BY = [regex(f"(.+) (?:{word}) .+", re.I) for word in ("by", other_words("by"))]
_USUAL_SHARE = Fraction(1, 2)


def read_regions(scope: Scope) -> dict[str, Region]:
    regions: dict[str, Region] = {}
    titles = cache(lambda: {loose(row.title) for table in scope.kit.tables.values() for row in table.rows} - {""})
    for section, grid, names in scope.tables_headed(*_FAVOURS):
        rows = [row for row in grid.rows if row.cells[0].plain]
        named = next(
            filter(None, (by.fullmatch(name) for by in _BY for name in (grid.caption.plain, section.name))), None
        )
        if names[0] in _FAVOURS:
            continue
        favoured = [name.plain for row in rows for name in split_text(cell_under(row, names, *_FAVOURS), "[,;]")]
        if not named:
            if favoured and all(loose(name) in titles() for name in favoured):
                message = "these favoured rows bend no odds, since the heading names no table"
                hint = 'Head it "TABLE by SOMETHING", as in "Weather by season".'
                scope.problems.append(Problem(section.file, grid.line, "region", message, hint, "warning"))
            continue
        faults = len(scope.problems)
        is_meant = "exactly" in names or any(loose(name) in titles() for name in favoured)
        by_row: list[tuple[GridRow, RegionalOdds]] = []
        with scope.at(section.file, grid.line):
            table = scope.table(Text.of(named[1]), section.file)
            by_row = list(_read_rows(scope, section, rows, names, table))
            _find_lost_odds(scope, section.file, grid, names, table)
            is_meant = is_meant or any(odds.favoured for _, odds in by_row)
        if not is_meant:  # Someone's notes, with a column that happens to have this name.
            del scope.problems[faults:]
            continue
        faulty = {problem.line for problem in scope.problems[faults:]}
        all_faulty = bool(faulty - {row.line for row in rows})
        scope.damaged.update(loose(row.cells[0].plain) for row in rows if all_faulty or row.line in faulty)
        for row, odds in by_row:
            if not all_faulty and row.line not in faulty:
                with scope.at(section.file, row.line):
                    _add(regions, grid, row, names, odds)
    return regions


def _read_rows(
    scope: Scope, section: Section, rows: list[GridRow], names: list[str], table: RollTable
) -> Iterator[tuple[GridRow, RegionalOdds]]:
    file, finder = section.file, RowFinder(table)
    held, keep = _shared_terms(scope, section, finder)
    for row in rows:
        favoured = _rows(scope, file, row.line, cell_under(row, names, *_FAVOURS), finder)
        exact = _exact_odds(scope, file, row.line, cell_under(row, names, "exactly"), finder)
        yield row, RegionalOdds(table.ref, file, row.line, favoured, exact, held, keep)


def _find_lost_odds(scope: Scope, file: str, grid: Table, names: list[str], table: RollTable) -> None:
    for heading, cells in columns_of(grid) if "exactly" not in names else ():
        together = Text.of("; ".join(cell.plain.replace(",", ";") for cell in cells))
        if scope.reads_cleanly(file, partial(_exact_odds, scope, file, grid.line, together, RowFinder(table))):
            scope.misnamed(file, grid.line, heading, "Exactly")


def _add(regions: dict[str, Region], grid: Table, row: GridRow, names: list[str], odds: RegionalOdds) -> None:
    name = row.cells[0].plain
    id = slug(name) or f"region-{len(regions) + 1}"
    known = (*_FAVOURS, "exactly")
    note = Text.join(cell for column, cell in list(zip(names, row.cells, strict=False))[1:] if column not in known)
    axis = grid.header.cells[0].plain if grid.header else ""
    region = regions.get(id, Region(id, name, odds.file, row.line, axis or "Region", note, {}))
    if odds.table in region.odds:
        raise RuleError("region", f"{name} is listed twice for this table", "Keep one row for each.")
    regions[id] = structs.replace(region, odds={**region.odds, odds.table: odds})


def _shared_terms(scope: Scope, section: Section, finder: RowFinder) -> tuple[tuple[int, ...], Fraction]:
    fields, keep = section.fields(), _USUAL_SHARE
    held: tuple[int, ...] = ()
    if field := fields.get("held at base odds"):
        held = _rows(scope, section.file, field.line, field.value, finder)
    if field := fields.get("other rows keep"):
        with scope.at(section.file, field.line):
            keep = _share(find_chances(field.value.plain)[:1], field.value.plain)
    return held, keep


def _exact_odds(scope: Scope, file: str, line: int, cell: Text, finder: RowFinder) -> dict[int, Fraction]:
    exact = {}
    for piece in split_text(cell, ";" if ";" in cell.plain else ","):
        with scope.at(file, line):
            odds = find_chances(piece.plain)[-1:]
            share = _share(odds, piece.plain)
            if not (name := piece.plain[: odds[0].start].strip(" :=")):
                raise RuleError("region", f'"{piece.plain}" names no row', 'Put the row first, as in "Fog 20%".')
            exact.update(dict.fromkeys(finder.find(name), share))
    return exact


def _share(chances: list[WrittenChance], text: str) -> Fraction:
    share = chances[0].odds if chances else Fraction(0)
    if not 0 < share < 1:
        raise RuleError("region", f'"{text}" gives no odds between 0 and 1', "Write them like 1-in-5, 1/5 or 20%.")
    return share


def _rows(scope: Scope, file: str, line: int, names: Text, finder: RowFinder) -> tuple[int, ...]:
    numbers: set[int] = set()
    for name in split_text(names, ";" if ";" in names.plain else ","):
        with scope.at(file, line):
            numbers.update(finder.find(name.plain))
    return tuple(sorted(numbers))
