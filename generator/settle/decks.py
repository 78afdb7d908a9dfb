"""Settles where each deck's cards come from, and the columns and fields that it names."""

import re
from collections.abc import Iterable, Iterator, Sequence
from fnmatch import fnmatchcase
from typing import TypeVar

from msgspec import structs

from generator import limits
from generator.model.card_tables import find_card_table
from generator.model.kit import Kit
from generator.model.names import loose
from generator.model.pages import Group, Page, Section, Table, walk
from generator.model.problems import UnknownName, suggest
from generator.model.rules import Procedure
from generator.model.sections import subsections_of
from generator.model.settings import Deck, RolledList
from generator.model.text import Text, UniqueNames, slug
from generator.parse.files import is_covered
from generator.play.sources import tables_behind

Aid = TypeVar("Aid", Deck, RolledList)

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
        if deck.colour.startswith("#") and not re.fullmatch(r"#[0-9a-fA-F]{6}", deck.colour):
            yield "colour", UnknownName(f'"{deck.colour}" is not a colour', 'Write one such as "#1f3a4d".')
        for key, allowed in _ONLY_FOR.items():
            if getattr(deck, key) and sources[0] not in allowed:
                yield key, UnknownName(f"{key} does nothing in a deck made from {sources[0]}", "Remove this line.")


def _fields_named(deck: Deck) -> list[tuple[str, str]]:
    """Each with the key that names it."""
    named = [("colour", "" if deck.colour.startswith("#") else deck.colour), ("back", deck.back)]
    named += [(key, name) for key in ("stats", "hide") for name in getattr(deck, key)]
    return [(key, name) for key, name in named if name and loose(name) != "subtitle"]


def rolled_field_faults(kit: Kit, deck: Deck, procedure: Procedure) -> Iterator[tuple[str, UnknownName]]:
    tables = [kit.tables[ref] for ref in procedure.steps]
    if deck.stats and len(tables) > 1:
        hint = 'List them under [tables.NAME], as stats = ["…"].'
        yield "stats", UnknownName("a deck of several steps takes its large figures from each table", hint)
    if any(table.kind == "generator" for table in tables):
        behind = tables_behind(kit, procedure.steps)
        texts = [Text.of(table.name) for table in tables]
        texts += [column.heading for table in tables for column in table.columns]
        yield from _unwritten_fields(deck, [*texts, *(cell for t in behind for row in t.rows for cell in row.cells)])
    else:
        known = [name for table in tables for name in (table.name, *(column.name for column in table.columns))]
        for key, name in _fields_named(deck):
            if loose(name) not in map(loose, known):
                yield key, UnknownName(f'{procedure.name} has no step or column called "{name}"', suggest(name, known))


def field_faults(kit: Kit, deck: Deck) -> Iterator[tuple[str, UnknownName]]:
    """For a deck of rows, sections or pages that are known to exist."""
    named = [(key, getattr(deck, key)) for key in ("feature", "column") if getattr(deck, key)] + _fields_named(deck)
    if deck.table:
        table = find_card_table(kit, deck.table)
        count = len(table.rows)
        for key, name in named:
            try:
                table.column(name)
            except UnknownName as error:
                yield key, error
    else:
        sections, pages = _sources(kit, deck)
        count = len(sections) + len(pages)
        yield from _unwritten_fields(deck, _texts(sections, pages))
    if count > limits.CARDS:
        yield "", UnknownName(f"this deck would have more than {limits.CARDS:,} cards", "Make it several decks.")


def _sources(kit: Kit, deck: Deck) -> tuple[list[Section], list[Page]]:
    sections = [kit.section_names.find(ref) for ref in deck.sections]
    sections += [each for section in sections for each in subsections_of(kit, section)]
    return sections, [page for page in kit.pages if any(is_covered(page.file, pattern) for pattern in deck.pages)]


def _unwritten_fields(deck: Deck, texts: Iterable[Text]) -> Iterator[tuple[str, UnknownName]]:
    """Fields are found only as cards are made, but one whose label is written nowhere is surely a slip."""
    named = _fields_named(deck)
    words = "-".join(slug(text.plain) for text in texts) if named else ""
    for key, name in named:
        if f"-{slug(name)}-" not in f"-{words}-":
            otherwise = 'Name a field, or write a colour as "#a3251f".' if key == "colour" else "Check its spelling."
            hint = suggest(name, dict.fromkeys(words.split("-")), otherwise)
            yield key, UnknownName(f'no card of this deck has a field called "{name}"', hint)


def find_left_out(kit: Kit, deck: Deck, pattern: str) -> str:
    """Gives it back if it could match a card. A title is a page's, or opens a heading, a cell or a paragraph."""
    sections, pages = _sources(kit, deck)
    cells = (cell for row in find_card_table(kit, deck.table).rows for cell in row) if deck.table else ()
    names = [name for page in pages for name in (page.file, page.title)]
    openings = [*names, *(text.plain for text in (*cells, *_texts(sections, pages)))]
    if any(is_covered(name, pattern) for name in names):
        return pattern
    if any(fnmatchcase(opening.lower(), f"{pattern.lower()}*") for opening in openings):
        return pattern
    hint = suggest(pattern, dict.fromkeys(openings), "Give a card's title, or a page's file.")
    raise UnknownName(f'no card of this deck matches "{pattern}"', hint)


def _texts(sections: list[Section], pages: list[Page]) -> Iterator[Text]:
    """Wherever a field's label might be written."""
    yield from (Text.of(key) for page in pages for key, _ in page.front_matter)
    sections = [*sections, *(section for page in pages for section in page.sections)]
    for block in walk(block for section in sections for block in section.blocks):
        if isinstance(block, Table):
            yield from (cell for row in (block.header, *block.rows) if row for cell in row.cells)
        elif not isinstance(block, Group):
            yield block.text


def with_file_names(aids: Sequence[Aid], usual: str) -> tuple[Aid, ...]:
    """A deck that names no file gets the first of `deck`, `deck-2` and so on that is free. So does a list."""
    names = UniqueNames(aid.file for aid in aids if aid.file)
    return tuple(structs.replace(aid, file=aid.file or names.claim(usual)) for aid in aids)
