"""What the rule readers share: the kit so far, and a place for problems."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property

from generator.model.kit import Kit
from generator.model.links import Place
from generator.model.pages import Field, GridRow, Page, Section, Table, walk
from generator.model.problems import Problem, UnknownName
from generator.model.tables import RollTable
from generator.model.text import LINE_BREAK, Link, Note, Slot, Target, Text

_QUOTED = r'"[^"]{0,500}"|“[^”]{0,500}”'


class RuleError(ValueError):
    def __init__(self, code: str, message: str, hint: str) -> None:
        self.code, self.message, self.hint = code, message, hint


class Scope:
    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.problems: list[Problem] = []
        self.damaged: set[str] = set()  # Rules left out for a fault, by loose name. To name one is no further fault.
        self.sections = [section for page in kit.pages for section in page.sections]
        self._table_at: dict[Place, RollTable] = {}
        self._grades: dict[str, tuple[str, ...]] = {}
        for page in kit.pages:
            if page.tables:
                self._index_tables(page)

    def _index_tables(self, page: Page) -> None:
        """A link means a table if it points at it, or at the heading or page that gives it its name."""
        self._table_at.update({Place(page.file, table.anchor): table for table in page.tables})
        for section in page.sections:
            refs = dict.fromkeys(ref for block in walk(section.blocks) for ref in getattr(block, "rolls", ()))
            own = [self.kit.tables[ref] for ref in refs]
            if named := own if len(own) == 1 else [table for table in own if table.name == section.name]:
                self._table_at.setdefault(Place(page.file, section.anchor), named[0])
        if len(page.tables) == 1 and page.tables[0].name.lower() == page.title.lower():
            self._table_at.setdefault(Place(page.file), page.tables[0])

    @cached_property
    def section_at(self) -> dict[Place, Section]:
        return {Place(section.file, section.anchor): section for section in self.sections}

    @cached_property
    def with_fields(self) -> list[tuple[Section, dict[str, Field]]]:
        return [(section, fields) for section in self.sections if (fields := section.fields())]

    def grades(self, ladder: RollTable) -> tuple[str, ...]:
        if ladder.ref not in self._grades:
            self._grades[ladder.ref] = tuple(row.title for row in ladder.rows)
        return self._grades[ladder.ref]

    @contextmanager
    def at(self, file: str, line: int) -> Iterator[None]:
        """Turns a fault inside the block into a problem on this line, and carries on after it."""
        try:
            yield
        except UnknownName as error:
            self.problems.append(error.at(file, line))
        except RuleError as error:
            self.problems.append(Problem(file, line, error.code, error.message, error.hint))

    def reads_cleanly(self, file: str, read: Callable[[], object]) -> bool:
        """Tries a reading, and keeps none of its faults."""
        faults = len(self.problems)
        with self.at(file, 1):
            read()
        is_clean = len(self.problems) == faults
        del self.problems[faults:]
        return is_clean

    def misnamed(self, file: str, line: int, heading: str, meant: str) -> None:
        """A column that holds a rule under another heading, so that the rule would be lost."""
        message = f'the column "{heading}" is read as plain text, not as a rule'
        self.problems.append(Problem(file, line, "unknown-key", message, f'Did you mean "{meant}"?'))

    def places(self, text: Text) -> list[Place]:
        targets = (node.target for node in text.walk() if isinstance(node, Link | Slot))
        return [place for target in targets if isinstance(target, Target) and (place := self.kit.links.resolve(target))]

    def linked_tables(self, text: Text, whole_pages: bool = False) -> list[RollTable]:
        """With `whole_pages`, a link to a page means its only roll table, whatever that is called."""
        found = []
        for place in self.places(text):
            on_page = self.kit.links.pages[place.file].tables
            if place in self._table_at:
                found.append(self._table_at[place])
            elif whole_pages and place.anchor == "" and len(on_page) == 1:
                found += on_page
        return found

    def table(self, written: Text, near: str, name: str | None = None) -> RollTable:
        """The table that a text links to, or else names. `name` is for where only part of it is the name."""
        name = written.plain if name is None else name
        if linked := self.linked_tables(written, whole_pages=True):
            return linked[0]
        try:
            return self.kit.table_names.find(name, near)
        except UnknownName as error:
            if name in self.kit.table_names or name not in self.kit.section_names:
                raise
            hint = "The section of that name needs one table, with its die in the header."
            raise UnknownName(error.message, hint) from None

    def tables_headed(self, *wanted: str) -> Iterator[tuple[Section, Table, list[str]]]:
        """Tables with a column of one of these names, and all their column names."""
        for section in self.sections:
            for table, names in lookup_tables(section):
                if any(name in names for name in wanted):
                    yield section, table, names


def lookup_tables(section: Section) -> Iterator[tuple[Table, list[str]]]:
    """Its tables that are not for rolling, each with its column names."""
    for block in walk(section.blocks):
        if isinstance(block, Table) and block.header and not block.rolls:
            yield block, [cell.plain.lower() for cell in block.header.cells]


def split_text(text: Text, separator: str) -> list[Text]:
    """Cuts at a pattern or a line break, but not inside quotation marks or a link."""
    flat = text.flat
    linked = {place for start, end, node in text.spans() if isinstance(node, Link) for place in range(start, end)}
    matches = re.finditer(rf"({LINE_BREAK}|{separator})|{_QUOTED}", flat)
    cuts = [match for match in matches if match[1] and match.start() not in linked]
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(flat)]
    return [piece for piece in text.pieces(list(zip(starts, ends, strict=True))) if piece.plain.strip("-–—")]


def cell_under(row: GridRow, names: list[str], *wanted: str) -> Text:
    return next((cell for name, cell in zip(names, row.cells, strict=False) if name in wanted), Text())


def columns_of(table: Table) -> Iterator[tuple[str, list[Text]]]:
    """After the first, each column's heading and its cells that are not empty."""
    for index, heading in list(enumerate(table.header.cells if table.header else ()))[1:]:
        written = (cell for row in table.rows for cell in row.cells[index : index + 1])
        if cells := [cell for cell in written if cell.plain.strip("-–—")]:
            yield heading.plain, cells


def notes_of(text: Text) -> Text:
    return Text.of(*text.find(Note))
