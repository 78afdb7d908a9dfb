"""The table that a deck is made from, whether or not it has a die."""

from msgspec import Struct

from generator.model.kit import Kit
from generator.model.names import loose
from generator.model.pages import GridRow, Section, Table, walk
from generator.model.problems import UnknownName, suggest
from generator.model.sections import subsections_of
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
    if not (sections := sections_called(kit, name)):
        hint = suggest(name, (table.name for table in kit.tables.values()), "Give the heading above it, or its file.")
        raise UnknownName(f'there is no table called "{name}"', hint)
    blocks = list(walk(block for section in sections for block in section.blocks))
    tables = [block for block in blocks if isinstance(block, Table) and block.rows]
    rolls = [ref for block in blocks for ref in getattr(block, "rolls", ())]
    if rolls and (not tables or tables[0].rolls):
        return _with_a_die(kit.tables[rolls[0]])
    if not tables:
        raise UnknownName(f'there is no table under "{name}"', f'For its subsections, write sections = ["{name}"].')
    return _without_a_die(sections[0].name or name, sections[0].file, tables)


def sections_called(kit: Kit, name: str) -> list[Section]:
    """A section with those beneath it, or else all of a page, by its file or title. Empty if there is neither."""
    if name.rpartition("#")[2] in kit.section_names:
        section = kit.section_names.find(name)
        beneath = subsections_of(kit, section)
        is_a_pages_opening = not section.level and not beneath  # What comes before its first heading.
        return list(kit.links.pages[section.file].sections) if is_a_pages_opening else [section, *beneath]
    pages = (page for page in kit.pages if name == page.file or loose(name) == loose(page.title))
    return next((list(page.sections) for page in pages), [])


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
