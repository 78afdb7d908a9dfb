"""Puts what `![[Page#Heading]]` names in its place, and names each Dice Roller call after its table.

Both need other pages, so this follows the reading of them all. What is hidden was never read, so it is never found.
"""

from collections.abc import Callable, Iterable, Iterator
from itertools import takewhile
from typing import Any

from msgspec import Struct, structs

from generator import limits
from generator.model.links import LinkIndex
from generator.model.pages import Block, Field, Group, Heading, Page, Prose, Section, Table, walk
from generator.model.problems import Problem
from generator.model.text import Break, Link, Node, Slot, Target, Text, UniqueNames, has_style
from generator.parse.markdown.rollers import slot_label

_BLOCK_LETTERS = 50  # What a block or a cell counts for beside its words, so that empty ones cannot pile up.


class _Refused(Exception):
    def __init__(self, code: str, message: str, hint: str) -> None:
        self.code, self.message, self.hint = code, message, hint


def with_embeds(pages: list[Page], problems: list[Problem]) -> list[Page]:
    embedder = _Embedder(pages, problems)
    return [embedder.fill(page) if any(link.inlined for link in page.links) else page for page in pages]


class _Embedder:
    def __init__(self, pages: list[Page], problems: list[Problem]) -> None:
        self._index, self._problems = LinkIndex(pages), problems
        self._letters = 0
        self._trail: list[tuple[str, int, int]] = []  # The file and lines of each passage that is being embedded.
        self._anchors = UniqueNames()

    def fill(self, page: Page) -> Page:
        self._anchors = UniqueNames()
        sections = tuple(structs.replace(s, blocks=self._blocks(s.blocks, s.level)) for s in page.sections)
        notes = _with_texts(page.notes, self._text)
        return structs.replace(page, sections=sections, notes=notes, tables=_with_texts(page.tables, self._text))

    def _blocks(self, blocks: Iterable[Block], level: int) -> tuple[Block, ...]:
        """`level` is that of the heading above."""
        filled: list[Block] = []
        for block in blocks:
            if isinstance(block, Group) and block.source:
                block = structs.replace(block, blocks=self._embedded(block.source, level))
            elif isinstance(block, Group):
                block = structs.replace(block, title=self._text(block.title), blocks=self._blocks(block.blocks, level))
            else:
                level = block.level if isinstance(block, Heading) else level
                block = _with_texts(block, self._text)
            filled.append(block)
        return tuple(filled)

    def _embedded(self, target: Target, level: int) -> tuple[Block, ...]:
        """A fault is reported once, on the outermost embed, which is then left empty."""
        if self._trail:
            return self._copy(target, level)
        if self._letters > limits.EMBEDDED_LETTERS:
            return ()
        try:
            return self._copy(target, level)
        except _Refused as fault:
            self._trail.clear()
            line = next(link.line for link in self._index.pages[target.origin].links if link.target == target)
            problem = Problem(target.origin, line, fault.code, fault.message, fault.hint)
            self._problems += [] if problem in self._problems else [problem]
            return ()

    def _copy(self, target: Target, level: int) -> tuple[Block, ...]:
        file, blocks = self._passage(target)
        self._letters += _BLOCK_LETTERS + sum(map(_letters, walk(blocks)))
        if self._letters > limits.EMBEDDED_LETTERS:
            message = f"the kit's embeds come to more than {limits.EMBEDDED_LETTERS:,} letters"
            raise _Refused("limit", message, "Link to long passages, rather than embedding them.")
        if not blocks:
            return ()
        passage = file, blocks[0].line, blocks[-1].line
        if passage in self._trail:
            route = " → ".join(each[0] for each in [*self._trail[self._trail.index(passage) :], passage])
            raise _Refused("embed-loop", f"this embed comes to hold itself: {route}", "Take the ! off one of them.")
        if len(self._trail) == limits.EMBED_DEPTH:
            message = f"embeds are nested more than {limits.EMBED_DEPTH} deep"
            raise _Refused("limit", message, "Embed the innermost passage directly.")
        top = min((block.level for block in blocks if isinstance(block, Heading)), default=0)
        self._trail.append(passage)
        copied = self._blocks(self._as_guests(blocks, level + 1 - top), level)
        self._trail.pop()
        return copied

    def _as_guests(self, blocks: Iterable[Block], deeper: int) -> Iterator[Block]:
        """With anchors of their own, and headings below the one that they now sit under."""
        for block in blocks:
            if isinstance(block, Heading | Table | Group) and block.anchor:
                block = structs.replace(block, anchor=self._anchors.claim(f"embedded_{block.anchor}"))
            if isinstance(block, Heading):
                block = structs.replace(block, level=min(6, block.level + deeper))
            elif isinstance(block, Group):
                block = structs.replace(block, blocks=tuple(self._as_guests(block.blocks, deeper)))
            yield Prose(block.line, block.text) if isinstance(block, Field) else block

    def _passage(self, target: Target) -> tuple[str, tuple[Block, ...]]:
        """A whole page, a section with its subsections, or one block."""
        place = self._index.resolve(target)
        if not place or place.anchor is None:
            return "", ()
        page = self._index.pages[place.file]
        if not target.fragment:
            return page.file, page.blocks
        if named := page.block_ids.get(target.fragment.rpartition("#")[2].removeprefix("^").lower()):
            line, is_whole = named
            on_line = [block for block in walk(page.blocks) if block.line == line and not isinstance(block, Heading)]
            if on_line:
                return page.file, (on_line[0 if is_whole else -1],)
        if "^" in target.fragment:
            return "", ()
        for index, section in enumerate(page.sections):
            if section.anchor == place.anchor:
                return page.file, _with_subsections(page.sections[index:])
        return page.file, tuple(block for block in walk(page.blocks) if getattr(block, "anchor", "") == place.anchor)

    def _text(self, text: Text) -> Text:
        is_plain = all(isinstance(node, str) for node in text.nodes)
        return text if is_plain else text.transform(self._node)

    def _node(self, node: Node) -> Node | Text:
        if isinstance(node, Slot) and node.target and node.label == slot_label(node.target):
            return structs.replace(node, label=self._name_of(node.target) or node.label)
        link = node.nodes[0] if has_style(node, "embed") else None
        if not isinstance(link, Link) or not isinstance(link.target, Target):
            return node
        # Inside a line or a cell there is room for paragraphs alone. Anything more stays a link.
        _, passage = self._passage(link.target)
        if not all(isinstance(block, Heading | Prose | Field) for block in passage):
            return link
        paragraphs = (block.text for block in self._embedded(link.target, 1) if isinstance(block, Prose))
        return Text.join(paragraphs, Break())

    def _name_of(self, target: Target) -> str:
        place = self._index.resolve(target)
        if not place:
            return ""
        page = self._index.pages[place.file]
        names = {s.anchor: s.name for s in page.sections} | {t.anchor: t.name for t in reversed(page.tables)}
        return names.get(place.anchor or "", "") if target.fragment else page.title


def _with_subsections(sections: tuple[Section, ...]) -> tuple[Block, ...]:
    first, *later = sections
    below = takewhile(lambda section: section.level > first.level, later)
    return tuple(block for section in (first, *below) for block in section.blocks)


def _letters(block: Block) -> int:
    if isinstance(block, Table):
        return _BLOCK_LETTERS + sum(_BLOCK_LETTERS + len(cell.plain) for row in block.rows for cell in row.cells)
    return _BLOCK_LETTERS + (0 if isinstance(block, Group) else len(block.text.plain))


def _with_texts(value: Any, change: Callable[[Text], Text]) -> Any:
    """The same block or table, with each text in it changed."""
    if isinstance(value, Text):
        return change(value)
    if isinstance(value, tuple):
        return tuple(_with_texts(inner, change) for inner in value)
    if isinstance(value, Struct):
        held = structs.asdict(value).items()
        fields = {
            name: _with_texts(inner, change) for name, inner in held if inner and not isinstance(inner, str | int)
        }
        return structs.replace(value, **fields)
    return value
