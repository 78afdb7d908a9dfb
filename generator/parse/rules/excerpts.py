"""The first lines of a section that a cell links to: a monster, a spell, a background."""

from collections.abc import Iterator
from itertools import zip_longest

from generator.model.pages import Block, Group, Prose, Table, walk
from generator.model.rolls import Excerpt
from generator.model.text import Link, Note, Picture, Text
from generator.parse.patterns import regex
from generator.parse.rules.scope import Scope

_ENOUGH, _MOST = 120, 320  # Letters.
_SENTENCE_END = regex(r"[.!?…][”\"')]*(?=\s|$)")


def excerpts_in(scope: Scope, cell: Text, row: str, described: list[str]) -> Iterator[Excerpt]:
    """`row` is all the row's words, which may say as much already. A link to a table has none, unless `described`."""
    for link in cell.find(Link):
        text = Text((link,))
        for place in scope.places(text) if all(table.ref in described for table in scope.linked_tables(text)) else ():
            sections = scope.kit.links.pages[place.file].sections
            if place.anchor:
                sections = tuple(filter(None, [scope.section_at.get(place)]))
            lines = _first_lines([block for section in sections[:3] for block in section.blocks])
            if lines and lines.plain[:_ENOUGH] not in row and place.anchor is not None:
                yield Excerpt(sections[0].name, lines)


def _first_lines(blocks: list[Block]) -> Text:
    lines = Text()
    every = list(walk(blocks))
    for block, following in zip_longest(every, every[1:]):
        leads_to_a_roll = _is_rolled(following) and _words_of(block).plain.endswith((":", "?"))
        if len(lines.plain) >= _ENOUGH or _is_rolled(block) or (lines and leads_to_a_roll):
            break
        words = _words_of(block).transform(lambda node: Text() if isinstance(node, Note | Picture) else node).strip()
        lines = Text.join([lines, words], " " if _SENTENCE_END.search(lines.plain[-3:]) else " · ")
    if len(lines.flat) <= _MOST:
        return lines
    ends = [match.end() for match in _SENTENCE_END.finditer(lines.flat[: _MOST + 1]) if match.end() >= _ENOUGH // 2]
    return lines.slice(0, ends[-1]) if ends else lines.slice(0, lines.flat.rfind(" ", 1, _MOST) % _MOST) + "…"


def _is_rolled(block: Block | None) -> bool:
    return isinstance(block, Table | Group) and bool(block.rolls)


def _words_of(block: Block) -> Text:
    """A paragraph, or a table of a few statistics as one line."""
    if isinstance(block, Prose) and block.kind == "paragraph":
        return block.text
    if not isinstance(block, Table):
        return Text()
    if block.header and len(block.rows) == 1:
        pairs = list(zip(block.header.cells, block.rows[0].cells, strict=False))
    else:
        pairs = [(row.cells[0], row.cells[1]) for row in block.rows if len(row.cells) == 2]
    return Text.join((Text.join(pair) for pair in pairs if pair[1]), " · ")
