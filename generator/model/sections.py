"""How a page's sections nest."""

from itertools import takewhile

from generator.model.kit import Kit
from generator.model.pages import Section


def subsections_of(kit: Kit, section: Section) -> list[Section]:
    siblings = kit.links.pages[section.file].sections
    following = siblings[[other.id for other in siblings].index(section.id) + 1 :]
    return list(takewhile(lambda other: other.level > section.level, following))


def section_at(kit: Kit, file: str, line: int) -> Section:
    sections = kit.links.pages[file].sections
    return next((section for section in reversed(sections) if section.line <= line), sections[0])
