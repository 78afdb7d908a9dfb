"""Regions: a table with a `Favours` column, under a heading such as `Weather by season`."""

import re
from fractions import Fraction

from msgspec import structs

from generator.model.names import loose
from generator.model.pages import GridRow, Section, Table
from generator.model.problems import UnknownName, suggest
from generator.model.rules import Region, Tint
from generator.model.tables import RollTable
from generator.model.text import Text, slug
from generator.parse.rules.procedures import cell_under
from generator.parse.rules.scope import RuleError, Scope, split_text
from generator.parse.tables.keys import parse_key, resolve

_FAVOURS = ("favours", "favors")
_USUAL_SHARE = Fraction(1, 2)
_ODDS = re.compile(
    r"([0-9]{1,6}) ?(?:-in-| in |/) ?([0-9]{1,6})\b|([0-9]{1,3}(?:\.[0-9]{1,6})?) ?%|\b(half)\b|(½)", re.I
)


def read_regions(scope: Scope) -> dict[str, Region]:
    regions: dict[str, Region] = {}
    for section, grid, names in scope.tables_headed(*_FAVOURS):
        title = re.fullmatch(r"(.+) by .+", grid.caption.plain or section.name, re.I)
        if not title or names[0] in _FAVOURS:
            continue
        with scope.at(section.file, grid.line):
            table = scope.kit.table_names.find(title[1], section.file)
            held, keep = _shared_terms(scope, section, table)
            for row in filter(lambda row: row.cells[0].plain, grid.rows):
                with scope.at(section.file, row.line):
                    tint = Tint(
                        table.ref, section.file, row.line, *_bends(scope, section.file, row, names, table), held, keep
                    )
                    _add(regions, grid, row, names, tint)
    return regions


def _add(regions: dict[str, Region], grid: Table, row: GridRow, names: list[str], tint: Tint) -> None:
    name = row.cells[0].plain
    id = slug(name) or f"region-{len(regions) + 1}"
    known = (*_FAVOURS, "exactly")
    note = Text.join(cell for column, cell in list(zip(names, row.cells, strict=False))[1:] if column not in known)
    axis = grid.header.cells[0].plain if grid.header else ""
    region = regions.get(id, Region(id, name, tint.file, row.line, axis or "Region", note, {}))
    if tint.table in region.tints:
        raise RuleError("region", f"{name} is listed twice for this table", "Keep one row for each.")
    regions[id] = structs.replace(region, tints={**region.tints, tint.table: tint})


def _shared_terms(scope: Scope, section: Section, table: RollTable) -> tuple[tuple[int, ...], Fraction]:
    fields, keep = section.fields(), _USUAL_SHARE
    held: tuple[int, ...] = ()
    if field := fields.get("held at base odds"):
        held = _rows(scope, section.file, field.line, field.value, table)
    if field := fields.get("other rows keep"):
        with scope.at(section.file, field.line):
            keep = _fraction(_ODDS.search(field.value.plain), field.value.plain)
    return held, keep


def _bends(
    scope: Scope, file: str, row: GridRow, names: list[str], table: RollTable
) -> tuple[tuple[int, ...], dict[int, Fraction]]:
    exact = {}
    for piece in split_text(cell_under(row, names, "exactly"), "[,;]"):
        odds = next(reversed(list(_ODDS.finditer(piece.plain))), None)
        share = _fraction(odds, piece.plain)
        exact.update(dict.fromkeys(_rows_called(piece.plain[: odds.start() if odds else 0].strip(" :="), table), share))
    return _rows(scope, file, row.line, cell_under(row, names, *_FAVOURS), table), exact


def _fraction(match: re.Match[str] | None, text: str) -> Fraction:
    share = Fraction(0)
    if match and match[1]:
        share = Fraction(int(match[1]), int(match[2])) if int(match[2]) else share
    elif match:
        share = Fraction(match[3]) / 100 if match[3] else Fraction(1, 2)
    if not 0 < share < 1:
        raise RuleError("region", f'"{text}" gives no odds between 0 and 1', "Write them like 1-in-5, 1/5 or 20%.")
    return share


def _rows(scope: Scope, file: str, line: int, names: Text, table: RollTable) -> tuple[int, ...]:
    numbers: set[int] = set()
    for name in split_text(names, ";" if ";" in names.plain else "[,;]"):
        with scope.at(file, line):
            numbers.update(_rows_called(name.plain, table))
    return tuple(sorted(numbers))


def _rows_called(name: str, table: RollTable) -> list[int]:
    """Rows by their title, by words that only one title has, or by their rolls."""
    rows = [row for row in table.rows if row.ranges]
    found = [row for row in rows if loose(row.title) == loose(name)]
    if not found and (key := parse_key(name)):
        ranges = resolve([key], table.dice)[0]
        found = [row for row in rows if any(low <= n <= high for n in table.faces(row) for low, high in ranges)]
    if not found and loose(name):
        found = [row for row in rows if f"-{loose(name)}-" in f"-{slug(row.title)}-"]
        if len({row.title for row in found}) > 1:
            choices = ", ".join(row.title for row in found)
            raise UnknownName(f'"{name}" fits more than one row of {table.name}', f"Write one of: {choices}")
    if not found:
        raise UnknownName(f'{table.name} has no row called "{name}"', suggest(name, (row.title for row in rows)))
    return [row.number for row in found]
