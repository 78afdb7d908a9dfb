"""One Markdown file to a `Page`. It needs no other file, so pages can be read in parallel or cached."""

import posixpath

from msgspec import structs

from generator.model.links import SPREADSHEET_SUFFIXES, anchor_key
from generator.model.pages import Block, Heading, Page, Section
from generator.model.problems import Problem
from generator.model.text import Text, UniqueNames, slug
from generator.parse.front_matter import split_front_matter
from generator.parse.markdown.blocks import BlockReader
from generator.parse.markdown.inline import InlineReader
from generator.parse.properties import Properties
from generator.parse.tables.finder import TableFinder
from generator.parse.tables.naming import clean_name


def read_page(file: str, text: str, note_mark: str = "") -> tuple[Page, list[Problem]]:
    inline = InlineReader(file, note_mark)
    if file.lower().endswith(SPREADSHEET_SUFFIXES):
        return _read_spreadsheet_page(text, inline)
    written, text = split_front_matter(file, text, inline.problems)
    front = Properties(written)
    inline.env["front"] = front.values
    reader = BlockReader(inline, front.stat_block())
    blocks = reader.read(text)
    if front.get("statblock").lower() in ("true", "yes") and not reader.has_stat_block:
        blocks += reader.stat_block(front.stat_block(), blocks[-1].line if blocks else 1)

    opening = blocks[0] if blocks and isinstance(blocks[0], Heading) else None
    tops = [block for block in blocks if isinstance(block, Heading) and opening and block.level <= opening.level]
    own_title = opening.text.plain if opening and (opening.level == 1 or len(tops) == 1) else ""
    title = front.get("title") or own_title or posixpath.basename(file).rpartition(".")[0] or file

    finder = TableFinder(file, title, reader.roll_hints, reader.names)
    blocks = finder.find(blocks, reader.block_ids, reader.notes.values())
    for table in finder.tables:
        reader.anchors.setdefault(anchor_key(table.id), table.anchor)
        reader.anchors.setdefault(anchor_key(table.anchor), table.anchor)

    numbers = inline.note_numbers
    for label in reader.notes:
        numbers.setdefault(label, len(numbers) + 1)
    notes = [structs.replace(reader.notes[label], title=Text.of(note_mark or str(numbers[label])))
             for label in numbers if label in reader.notes]  # fmt: skip
    page = Page(
        file,
        title,
        _sections(file, title, blocks),
        tuple(notes),
        tuple(finder.tables),
        reader.anchors,
        tuple(dict.fromkeys(inline.links)),
        order=front.order,
        description=front.get("description"),
        parent=front.parent,
        front_matter=front.fields(InlineReader(file)),  # Its links are not the page's, and publish no file.
        keywords=_keywords(front.get("keywords"), reader.keywords),
        block_ids=reader.block_ids,
        near_misses=tuple(finder.near_misses),
    )
    return page, inline.problems + finder.problems


def _read_spreadsheet_page(text: str, inline: InlineReader) -> tuple[Page, list[Problem]]:
    from generator.parse.tables.spreadsheet import read_spreadsheet

    file, anchors = inline.file, UniqueNames()
    title = posixpath.basename(file).rpartition(".")[0] or file
    sheet = read_spreadsheet(text, inline, anchors.claim("table"))
    finder = TableFinder(file, title, sheet.roll_hints, anchors)
    page = Page(
        file=file,
        title=title,
        sections=_sections(file, title, finder.find(sheet.blocks)),
        tables=tuple(finder.tables),
        anchors={anchor_key(name): table.anchor for table in finder.tables for name in (table.id, table.anchor)},
        links=tuple(dict.fromkeys(inline.links)),
        near_misses=tuple(finder.near_misses),
    )
    return page, inline.problems + finder.problems


def _keywords(of_page: str, of_sections: list[tuple[str, str]]) -> dict[str, str]:
    gathered: dict[str, list[str]] = {"": [of_page]} if of_page else {}
    for anchor, words in of_sections:
        gathered.setdefault(anchor, []).append(words)
    return {anchor: ", ".join(lists) for anchor, lists in gathered.items()}


def _sections(file: str, title: str, blocks: list[Block]) -> tuple[Section, ...]:
    starts = sorted({0, *(index for index, block in enumerate(blocks) if isinstance(block, Heading))})
    ids = UniqueNames()
    sections = []
    for start, end in zip(starts, [*starts[1:], len(blocks)], strict=True):
        own = tuple(blocks[start:end])
        heading = own[0] if own and isinstance(own[0], Heading) else Heading(1, 1, Text.of(title), "")
        name = clean_name(heading.text.plain) or heading.text.plain
        id = ids.claim(slug(name) or "section")
        sections.append(Section(id, name, file, heading.line, heading.anchor, heading.level, own))
    return tuple(sections)
