"""Settles where each deck's cards come from, and the columns and fields that it names."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from generator import limits
from generator.model.card_tables import find_card_table, subsections
from generator.model.kit import Kit
from generator.model.names import loose
from generator.model.pages import Group, Page, Section, Table, walk
from generator.model.problems import UnknownName
from generator.model.settings import Deck
from generator.model.text import Text, UniqueNames, slug
from generator.parse.files import is_covered

SOURCES = ("procedure", "table", "sections", "pages")
_ONLY_FOR = {
    "checklist": ("procedure",),
    "feature": ("procedure", "table"),
    "column": ("procedure", "table"),
    "leave_out": ("table", "sections", "pages"),
}


def shape_faults(deck: Deck) -> Iterator[tuple[str, UnknownName]]:
    """Settings that cannot go together, each with the key to report it at."""
    sources = [key for key in SOURCES if getattr(deck, key)]
    if not sources:
        hint = 'Add one of: procedure = "…", table = "…", sections = ["…"] or pages = ["…"].'
        yield "", UnknownName("this deck does not say what its cards come from", hint)
    elif len(sources) > 1:
        yield sources[1], UnknownName(f"a deck cannot have both {sources[0]} and {sources[1]}", "Make it two decks.")
    else:
        for key, allowed in _ONLY_FOR.items():
            if getattr(deck, key) and sources[0] not in allowed:
                yield key, UnknownName(f"{key} does nothing in a deck made from {sources[0]}", "Remove this line.")


def field_faults(kit: Kit, deck: Deck) -> Iterator[tuple[str, UnknownName]]:
    """For a deck of rows, sections or pages that are known to exist."""
    named = [(key, getattr(deck, key)) for key in ("feature", "column", "colour", "back")]
    named += [(key, name) for key in ("stats", "hide") for name in getattr(deck, key)]
    named = [(key, name) for key, name in named if name and not name.startswith("#") and loose(name) != "subtitle"]
    if deck.table:
        table = find_card_table(kit, deck.table)
        count = len(table.rows)
        for key, name in named:
            try:
                table.column(name)
            except UnknownName as error:
                yield key, error
    else:
        sections = [kit.section_names.find(ref) for ref in deck.sections]
        sections += [each for section in sections for each in subsections(kit, section)]
        pages = [page for page in kit.pages if any(is_covered(page.file, pattern) for pattern in deck.pages)]
        count = len(sections) + len(pages)
        words = "-".join(slug(text.plain) for text in _texts(sections, pages)) if named else ""
        for key, name in named:
            if f"-{slug(name)}-" not in f"-{words}-":
                yield key, UnknownName(f'no card of this deck has a field called "{name}"', "Check its spelling.")
    if count > limits.CARDS:
        yield "", UnknownName(f"this deck would have more than {limits.CARDS:,} cards", "Make it several decks.")


def _texts(sections: list[Section], pages: list[Page]) -> Iterator[Text]:
    """Wherever a field's label might be written."""
    yield from (Text.of(key) for page in pages for key, _ in page.front_matter)
    sections = [*sections, *(section for page in pages for section in page.sections)]
    for block in walk(block for section in sections for block in section.blocks):
        if isinstance(block, Table):
            yield from (cell for row in (block.header, *block.rows) if row for cell in row.cells)
        elif not isinstance(block, Group):
            yield block.text


def with_file_names(decks: Iterable[Deck]) -> tuple[Deck, ...]:
    """A deck that names no file gets the first of `deck`, `deck-2` and so on that is free."""
    decks = tuple(decks)
    names = UniqueNames(deck.file for deck in decks if deck.file)
    return tuple(structs.replace(deck, file=deck.file or names.claim("deck")) for deck in decks)
