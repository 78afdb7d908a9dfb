"""The table that a deck is made from, whether or not it has a die."""

from itertools import takewhile

from msgspec import Struct

from generator.model.kit import Kit
from generator.model.names import loose
from generator.model.pages import GridRow, Section, Table, walk
from generator.model.problems import UnknownName, suggest
from generator.model.tables import RollTable
from generator.model.text import Text


class CardTable(Struct, frozen=True):
    name: str
    file: str
    columns: tuple[str, ...]  # Their names, which may be empty.
    rows: tuple[tuple[Text, ...], ...]  # Each has a cell for every column.
    rolled: RollTable | None = None  # With the same rows, in the same order.

    def column(self, name: str) -> int:
        names = [loose(column) for column in self.columns]
        ids = [loose(column.id) for column in self.rolled.columns] if self.rolled else names
        for known in (names, ids):
            if loose(name) in known:
                return known.index(loose(name))
        raise UnknownName(f'{self.name} has no column called "{name}"', suggest(name, self.columns))


def find_card_table(kit: Kit, name: str) -> CardTable:
    """A roll table by its name, or any other by its caption or the heading above it."""
    file, _, bare = name.rpartition("#")
    try:
        return _with_a_die(kit.table_names.find(name))
    except UnknownName:
        if bare in kit.table_names and not file:  # Several have this name.
            raise
    for page in kit.pages:
        for table in walk(page.blocks):
            is_there = not file or page.file == file
            if is_there and isinstance(table, Table) and table.caption and loose(table.caption.plain) == loose(bare):
                return _without_a_die(table.caption.plain, page.file, [table])
    try:
        section = kit.section_names.find(name)
    except UnknownName:
        if bare in kit.section_names:
            raise
        hint = suggest(name, (table.name for table in kit.tables.values()), "Give the heading above it.")
        raise UnknownName(f'there is no table called "{name}"', hint) from None
    blocks = list(walk(block for each in (section, *subsections(kit, section)) for block in each.blocks))
    tables = [block for block in blocks if isinstance(block, Table) and block.rows]
    rolls = [ref for block in blocks for ref in getattr(block, "rolls", ())]
    if rolls and (not tables or tables[0].rolls):
        return _with_a_die(kit.tables[rolls[0]])
    if not tables:
        raise UnknownName(f'there is no table under "{name}"', f'For its subsections, write sections = ["{name}"].')
    return _without_a_die(section.name, section.file, tables)


def subsections(kit: Kit, section: Section) -> list[Section]:
    """All those beneath it, at any depth."""
    sections = kit.links.pages[section.file].sections
    start = next(index for index, other in enumerate(sections) if other.id == section.id) + 1
    return list(takewhile(lambda other: other.level > section.level, sections[start:]))


def _with_a_die(table: RollTable) -> CardTable:
    columns = tuple(column.heading.plain or column.name for column in table.columns)
    return CardTable(table.name, table.file, columns, tuple(row.cells for row in table.rows), table)


def _without_a_die(name: str, file: str, tables: list[Table]) -> CardTable:
    """The first table, with any later ones that have the same columns."""
    columns = _names(tables[0].header)
    rows = [row.cells for table in tables if _names(table.header) == columns for row in table.rows if any(row.cells)]
    width = max(map(len, [columns, *rows]))
    padded = tuple((*cells, *[Text()] * (width - len(cells))) for cells in rows)
    return CardTable(name, file, (*columns, *[""] * (width - len(columns))), padded)


def _names(header: GridRow | None) -> tuple[str, ...]:
    return tuple(cell.plain for cell in header.cells) if header else ()
