"""Says whose a table is once it is away from its page: "Smith: What went wrong?"."""

from collections import Counter

from generator.model.kit import Kit
from generator.model.pages import Section
from generator.model.tables import RollTable
from generator.model.text import slug
from generator.parse.titles import stem_of
from generator.words.language import colon

_CHAPTER = 5  # A heading with more tables than this is a subject, which the panel's title gives, and not an owner.


class Owners:
    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._owners = {table.ref: self._above(table.file, table.line, table.name) for table in kit.tables.values()}
        self._owned = Counter((table.file, self._owners[table.ref]) for table in kit.tables.values())
        self._table_names = Counter(slug(table.name) for table in kit.tables.values())
        self._headings = Counter(slug(section.name) for page in kit.pages for section in page.sections)

    def name_table(self, table: RollTable) -> str:
        owner = self._owners[table.ref]
        if (name := printed_name(self._kit, table)) != table.name:
            return name
        is_whole_kit = owner == self._kit.settings.title or (
            len(self._kit.pages) == 1 and owner == self._kit.pages[0].title
        )
        if self._table_names[slug(table.name)] > 1 or table.name.endswith("?"):
            is_needed = slug(owner) not in slug(table.name)
        elif ":" in table.name or any(table.ref in procedure.steps for procedure in self._kit.procedures):
            is_needed = False  # It says whose it is already, or its procedure does.
        else:
            is_subject = is_whole_kit or self._owned[table.file, owner] > _CHAPTER
            is_needed = not is_subject and _words(owner).isdisjoint(_words(table.name))
        return f"{owner}{colon()}{table.name}" if owner and is_needed else table.name

    def of_section(self, section: Section, beside: list[Section], title: str) -> str:
        """Nothing if its heading is clear enough, or if its owner is on the same panel."""
        if self._headings[slug(section.name)] < 2 and not section.name.endswith("?"):
            return ""
        owner = self._above(section.file, section.line, section.name)
        in_sight = {title, *(other.name for other in beside if other.file == section.file)}
        return "" if owner in in_sight else owner

    def _above(self, file: str, line: int, name: str) -> str:
        """The nearest heading over that line which the name does not give already, or else the page's title."""
        page, level = self._kit.links.pages[file], 7
        for section in reversed([section for section in page.sections if section.line <= line and section.anchor]):
            if section.level < level:
                if slug(section.name) not in slug(name) and slug(name) not in slug(section.name):
                    return section.name
                level = section.level
        return "" if slug(page.title) in slug(name) else page.title


def printed_name(kit: Kit, table: RollTable) -> str:
    """A table that has only its file's name to go by takes the page's title, which has no number prefix."""
    return kit.links.pages[table.file].title if table.name == stem_of(table.file) else table.name


def _words(name: str) -> set[str]:
    """Those that are long enough to mean something, without plural endings."""
    return {word.removesuffix("s") for word in slug(name).split("-") if len(word) > 3}
