"""What the rule readers share: the kit so far, and a place for problems."""

import html
import re
from collections.abc import Iterator
from contextlib import contextmanager

from generator.model.kit import Kit
from generator.model.links import Place
from generator.model.pages import Section, Table, walk
from generator.model.problems import Problem, UnknownName
from generator.model.tables import RollTable
from generator.model.text import NOTE_MARK, Text


class RuleError(ValueError):
    def __init__(self, code: str, message: str, hint: str) -> None:
        self.code, self.message, self.hint = code, message, hint


class Scope:
    def __init__(self, kit: Kit) -> None:
        self.kit = kit
        self.problems: list[Problem] = []
        self.sections = [section for page in kit.pages for section in page.sections]
        self._table_at: dict[Place, RollTable] = {}
        for page in kit.pages:
            if page.tables:
                self._index_tables(page.file, page.title, page.sections, page.tables)

    def _index_tables(
        self, file: str, title: str, sections: tuple[Section, ...], tables: tuple[RollTable, ...]
    ) -> None:
        """A link means a table if it points at it, or at the heading or page that gives it its name."""
        by_name = {table.name: table for table in reversed(tables)}
        self._table_at.update({Place(file, table.anchor): table for table in tables})
        for section in sections:
            own = {ref for block in walk(section.blocks) for ref in getattr(block, "rolls", ())}
            if len(own) == 1 or (section.name in by_name and by_name[section.name].ref in own):
                table = self.kit.tables[min(own)] if len(own) == 1 else by_name[section.name]
                self._table_at.setdefault(Place(file, section.anchor), table)
        if len(tables) == 1 and tables[0].name.lower() == title.lower():
            self._table_at.setdefault(Place(file), tables[0])

    @contextmanager
    def at(self, file: str, line: int) -> Iterator[None]:
        """Turns a fault inside the block into a problem on this line, and carries on after it."""
        try:
            yield
        except UnknownName as error:
            self.problems.append(error.at(file, line))
        except RuleError as error:
            self.problems.append(Problem(file, line, error.code, error.message, error.hint))

    def places(self, markup: str) -> list[Place]:
        hrefs = re.findall(r'<a href="(kit:[^"]*)"', markup)
        return [place for href in hrefs if (place := self.kit.links.resolve(href))]

    def linked_tables(self, markup: str) -> list[RollTable]:
        return [self._table_at[place] for place in self.places(markup) if place in self._table_at]

    def table(self, name: Text, near: str) -> RollTable:
        return next(iter(self.linked_tables(name.html)), None) or self.kit.table_names.find(name.plain, near)

    def tables_headed(self, *wanted: str) -> Iterator[tuple[Section, Table, list[str]]]:
        """Tables with a column of one of these names, and all their column names."""
        for section in self.sections:
            for block in walk(section.blocks):
                if isinstance(block, Table) and block.header and not block.rolls:
                    names = [cell.plain.lower() for cell in block.header.cells]
                    if any(name in names for name in wanted):
                        yield section, block, names


def split_text(text: Text, separator: str) -> list[Text]:
    """Cuts at a pattern, but not inside quotation marks, a link or a tag."""
    protected = rf'<a\b.*?</a>|<[^>]*>|&quot;.*?&quot;|"[^"]*"|“[^”]*”|&#?\w+;|({separator})'
    pieces, start = [], 0
    for match in re.finditer(protected, text.html.replace("<br>", ";   ")):
        if match[1]:
            pieces.append(text.html[start : match.start()])
            start = match.end() + 3 * text.html.startswith("<br>", match.start())
    return [piece for piece in map(Text.from_html, [*pieces, text.html[start:]]) if piece.plain.strip("-–—")]


def notes_of(text: Text) -> str:
    return "".join(NOTE_MARK.findall(text.html))


def escape(words: str) -> str:
    return html.escape(words, quote=False)
