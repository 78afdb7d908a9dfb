"""What the rule readers share: the kit so far, and a place for problems."""

import re
from bisect import bisect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property

from msgspec import structs

from generator.model.kit import Kit
from generator.model.links import Place
from generator.model.names import loose
from generator.model.pages import Block, Field, GridRow, Group, Page, Prose, Section, Table, walk
from generator.model.problems import AmbiguousName, Problem, Severity, UnknownName
from generator.model.tables import Column, RollTable
from generator.model.text import LINE_BREAK, Link, Note, Slot, Target, Text, UniqueNames
from generator.parse.languages.english import english_heading
from generator.parse.patterns import regex
from generator.parse.rules.generators import read_generator
from generator.parse.tables.chosen import chosen_table, drawn_table
from generator.parse.tables.keys import parse_key

_THE_TABLE = regex(r"(?:the )?(.+?)(?: table)?(?: roll)?", re.I)
_BESIDE_A_LINK = regex(
    r"(?:\W|(?:the|on|roll|table|step|next|first|finally|last(?:ly)?|[0-9]*d[0-9]+|[0-9]+(?=[.)]))\b)*", re.I
)
_QUOTED = r'"[^"]{0,500}"|“[^”]{0,500}”'


class RuleError(ValueError):
    def __init__(self, code: str, message: str, hint: str, severity: Severity = "error") -> None:
        self.code, self.message, self.hint, self.severity = code, message, hint, severity


class Scope:
    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.problems: list[Problem] = []
        self.damaged: set[str] = set()  # Rules left out for a fault, by loose name. To name one is no further fault.
        self.sections = [section for page in kit.pages for section in page.sections]
        self.steps: set[str] = set()  # The tables that are steps of a procedure, once those are read.
        self._made: dict[tuple[str, int], RollTable | None] = {}  # From lists and plain tables, by file and line.
        self._table_at: dict[Place, RollTable] = {}
        self._grades: dict[str, tuple[str, ...]] = {}
        self._headings_over: dict[str, frozenset[int]] = {}
        for page in kit.pages:
            if page.tables:
                self._index_tables(page)
        self._add(*filter(None, map(read_generator, self.sections)))

    def _add(self, *tables: RollTable) -> list[RollTable]:
        """Takes in tables that only the rules make into one, and gives them with ids that are free."""
        added = []
        for table in tables:
            if table.ref in self.kit.tables:
                ids = UniqueNames(other.id for other in self.kit.tables.values() if other.file == table.file)
                table = structs.replace(table, id=ids.claim(table.id))
            if table.kind == "generator" or Place(table.file, table.anchor) not in self._table_at:
                self._table_at[Place(table.file, table.anchor)] = table
            added.append(table)
        if added:
            self.kit = structs.replace(self.kit, tables=self.kit.tables | {table.ref: table for table in added})
        return added

    def section_of(self, table: RollTable) -> Section:
        sections = self.kit.links.pages[table.file].sections
        return sections[max(0, bisect(sections, table.line, key=lambda section: section.line) - 1)]

    def headings_over(self, table: RollTable) -> frozenset[int]:
        """The lines of its own heading, and of those that it is under."""
        if table.ref not in self._headings_over:
            section = self.section_of(table)
            self._headings_over[table.ref] = self._outline[section.file, section.line]
        return self._headings_over[table.ref]

    @cached_property
    def _outline(self) -> dict[tuple[str, int], frozenset[int]]:
        outline = {}
        for page in self.kit.pages:
            lines: dict[int, int] = {}  # By level.
            for section in page.sections:
                lines = {level: at for level, at in lines.items() if level < section.level}
                lines[section.level] = section.line
                outline[page.file, section.line] = frozenset(lines.values())
        return outline

    def table_to_choose_from(self, written: Text, near: str, name: str) -> RollTable | None:
        """The table or list with no die in the section that a step names."""
        linked = [self.section_at[place] for place in self.places(written) if place in self.section_at]
        if not linked and name not in self.kit.section_names:
            return None
        section = linked[0] if linked else self.kit.section_names.find(name, near)
        block = _only_list_in(section)
        has_lost_its_die = isinstance(block, Table) and all(parse_key(row.cells[0].plain) for row in block.rows)
        return self._from_block(block, section, chosen=True) if block and not has_lost_its_die else None

    def even_table_at(self, place: Place) -> RollTable | None:
        """The table or list with no die that a Dice Roller call points at."""
        for section in self.kit.links.pages[place.file].sections:
            anchored = (block for block in _lists_in(section) if block.anchor and block.anchor == place.anchor)
            if block := next(anchored, _only_list_in(section) if section.anchor == place.anchor else None):
                return self._from_block(block, section, chosen=False)
        return None

    def _block_with_id(self, target: Target, place: Place) -> tuple[Block, Section] | None:
        page = self.kit.links.pages.get(place.file)
        if not page or not (named := page.block_ids.get(target.fragment.removeprefix("^").lower())):
            return None
        above = [(block, each) for each in page.sections for block in each.blocks if block.line <= named[0]]
        return above[-1] if above else None

    def _is_only_above(self, target: Target, place: Place) -> bool:
        """Prose and bullets have no anchor, so a link to their `^id` leads to the table above them."""
        named = self._block_with_id(target, place) if place not in self.section_at else None
        return bool(named and not any(getattr(b, "anchor", "") or getattr(b, "rolls", ()) for b in walk(named[:1])))

    def bullets_called(self, slot: Slot) -> RollTable | None:
        place = slot.target and self.kit.links.resolve(slot.target)
        if not slot.target or not place or not (named := self._block_with_id(slot.target, place)):
            return None
        section, id = named[1], slot.target.fragment.removeprefix("^")
        block = next(
            (b for b in walk(named[:1]) if isinstance(b, Table) or getattr(b, "tag", "") in ("ul", "ol")), None
        )
        if not isinstance(block, Group) or block.anchor:
            return None
        if block.rolls:
            return self.kit.tables[block.rolls[0]]
        is_alone = _only_list_in(section) is block and section.name not in self.kit.table_names
        return self._from_block(block, section, chosen=False, name="" if is_alone else id)

    def plain_list_at(self, place: Place) -> RollTable | None:
        """The list with no die that an order says to roll on. A table with none may have only lost it."""
        section = self.section_at.get(place)
        block = _only_list_in(section) if section else None
        return self._from_block(block, section, chosen=False) if section and isinstance(block, Group) else None

    def even_table_called(self, names: list[str], asking: RollTable) -> RollTable | None:
        """The table or list with no die under a heading that a slot names, on its page or for a generator, any."""
        sections = self.sections if asking.kind == "generator" else self.kit.links.pages[asking.file].sections
        named = [section for section in sections if loose(section.id) in names and _only_list_in(section)]
        named = [section for section in named if section.file == asking.file] or named
        block = _only_list_in(named[0]) if len(named) == 1 else None
        return self._from_block(block, named[0], chosen=False) if block else None

    def _from_block(self, block: Table | Group, section: Section, chosen: bool, name: str = "") -> RollTable | None:
        if (section.file, block.line) not in self._made:
            name = name or section.name
            if isinstance(block, Table) and block.header and any(getattr(b, "rolls", ()) for b in section.blocks):
                name = block.caption.plain or block.header.cells[0].plain or name  # The heading is another table's.
            table = (chosen_table if chosen else drawn_table)(
                block, name=name, file=section.file, anchor=section.anchor
            )
            self._made[section.file, block.line] = self._add(table)[0] if table else None
        return self._made[section.file, block.line]

    def is_made_a_table(self, file: str, line: int) -> bool:
        """Whether a rule has named the list or plain table that starts here, which settles what it is for."""
        return bool(self._made.get((file, line)))

    def note_at(self, place: Place) -> RollTable | None:
        """What a Dice Roller call for a whole note picks from: its one list, or else its paragraphs."""
        sections = self.kit.links.pages[place.file].sections
        lists = [(block, section) for section in sections for block in _lists_in(section)]
        lines = [b for each in sections for b in each.blocks if isinstance(b, Prose) and b.kind == "paragraph"]
        if place.anchor != "" or self.kit.links.pages[place.file].tables or len(lists) > 1 or not (lists or lines):
            return None
        items = tuple(Group(each.line, "li", (each,)) for each in lines)
        block, section = lists[0] if lists else (Group(lines[0].line, "ul", items), sections[0])
        return self._from_block(block, section, chosen=False)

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
            self.problems.append(Problem(file, line, error.code, error.message, error.hint, error.severity))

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
        found = ((target, self.kit.links.resolve(target)) for target in targets if isinstance(target, Target))
        return [place for target, place in found if place and not self._is_only_above(target, place)]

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
        for link in (node for node in written.walk() if isinstance(node, Link | Slot)):
            label = Text((link,)).plain
            if (label in name or name in label) and (linked := self.linked_tables(Text((link,)), whole_pages=True)):
                if label in name and not _BESIDE_A_LINK.fullmatch(name.replace(label, " ", 1)):
                    hint = "Name one table. A condition or a count belongs in a row."
                    raise RuleError("effect", f'"{name}" says more than which table is meant', hint)
                return linked[0]
        if name not in self.kit.table_names and (bare := _THE_TABLE.fullmatch(name)):
            name = bare[1] if bare[1] in self.kit.table_names else name
        try:
            return self.kit.table_names.find(name, near)
        except UnknownName as error:
            if isinstance(error, AmbiguousName) or name in self.kit.table_names or name not in self.kit.section_names:
                raise
            hint = "The section of that name needs one table, with its die in the header."
            raise UnknownName(error.message, hint) from None

    def tables_headed(self, *wanted: str) -> Iterator[tuple[Section, Table, list[str]]]:
        """Tables with a column of one of these names, and all their column names."""
        for section in self.sections:
            for table, names in lookup_tables(section):
                if any(name in names for name in wanted):
                    yield section, table, names


def _lists_in(section: Section) -> list[Table | Group]:
    def is_a_list(block: Block) -> bool:
        return (
            isinstance(block, Group)
            and block.tag in ("ul", "ol")
            and not any(isinstance(each, Field) for each in walk(block.blocks))
        )

    blocks = (block for block in section.blocks if isinstance(block, Table | Group) and not block.rolls)
    return [block for block in blocks if isinstance(block, Table) or is_a_list(block)]


def _only_list_in(section: Section) -> Table | Group | None:
    """A table comes before a list, which may be only notes on it."""
    blocks = _lists_in(section)
    blocks = [block for block in blocks if isinstance(block, Table)] or blocks
    return blocks[0] if len(blocks) == 1 else None


def is_for_effects(column: Column) -> bool:
    return column.id == "then" or english_heading(column.name) == "then"


def lookup_tables(section: Section) -> Iterator[tuple[Table, list[str]]]:
    """Its tables that are not for rolling, each with its column names."""
    for block in walk(section.blocks):
        if isinstance(block, Table) and block.header and not block.rolls:
            yield block, [english_heading(cell.plain) for cell in block.header.cells]


def split_text(text: Text, separator: str) -> list[Text]:
    """Cuts at a pattern or a line break, but not inside quotation marks or a link."""
    flat = text.flat
    linked = {place for start, end, node in text.spans() if isinstance(node, Link) for place in range(start, end)}
    matches = re.finditer(rf"({LINE_BREAK}|{separator})|{_QUOTED}", flat)
    cuts = [match for match in matches if match[1] and match.start() not in linked]
    starts, ends = [0, *(cut.end() for cut in cuts)], [*(cut.start() for cut in cuts), len(flat)]
    return [piece for piece in text.pieces(list(zip(starts, ends, strict=True))) if not piece.says_nothing]


def cell_under(row: GridRow, names: list[str], *wanted: str) -> Text:
    return next((cell for name, cell in zip(names, row.cells, strict=False) if name in wanted), Text())


def columns_of(table: Table) -> Iterator[tuple[str, list[Text]]]:
    """After the first, each column's heading and its cells that are not empty."""
    for index, heading in list(enumerate(table.header.cells if table.header else ()))[1:]:
        written = (cell for row in table.rows for cell in row.cells[index : index + 1])
        if cells := [cell for cell in written if not cell.says_nothing]:
            yield heading.plain, cells


def notes_of(text: Text) -> Text:
    return Text.of(*text.find(Note))
