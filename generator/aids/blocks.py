"""A page's blocks as every aid prints them: headings, finished HTML, tables and groups of those."""

import html
from collections.abc import Iterable, Iterator

from msgspec import Struct

from generator.aids.tables import TableView, grid_view, roll_view
from generator.model.kit import Kit
from generator.model.pages import Block, Field, Group, Heading, Prose, Table


class GroupView(Struct, frozen=True, tag=True):
    line: int
    tag: str  # As `Group.tag`.
    blocks: tuple["View", ...]
    title: str = ""
    anchor: str = ""
    start: int = 1


View = Heading | Prose | TableView | GroupView


def views(kit: Kit, file: str, blocks: Iterable[Block], small: bool = False, regions: bool = True) -> tuple[View, ...]:
    """`small` is for the screen, sheets and cards, which leave out callouts and flavour."""
    printed: set[str] = set()
    effects = {mark.effects_line: mark.effects for mark in kit.marks.values() if mark.file == file}

    def rolled(block: Table | Group) -> Iterator[View]:
        for table in (kit.tables[ref] for ref in block.rolls if ref not in printed):
            printed.add(table.ref)
            caption = block.caption.html if isinstance(block, Table) and table.ref == block.rolls[0] else ""
            shared = len(block.rolls) > 1 and table.name != table.columns[0].name and not caption
            yield roll_view(kit, table, html.escape(table.name) if shared else caption, small, regions)

    def convert(blocks: Iterable[Block]) -> Iterator[View]:
        for block in blocks:
            if isinstance(block, Table | Group) and block.rolls and not any(kit.tables[r].broken for r in block.rolls):
                if isinstance(block, Table) and block.caption and block.rolls[0] in printed:
                    yield Prose(block.line, f'<p class="subtitle">{block.caption.html}</p>')
                yield from rolled(block)
            elif isinstance(block, Table):
                view = grid_view(file, block)
                yield view if view.width else Prose(block.line, f"<p>{block.caption.html}</p>")
            elif isinstance(block, Field):
                said = " ".join(effect.sentence.html for effect in effects.get(block.line, ()))
                yield Prose(block.line, f"<p>{said}</p>" if said else block.html)
            elif isinstance(block, Group):
                if not (small and block.tag == "aside"):
                    inner = tuple(convert(block.blocks))
                    yield GroupView(block.line, block.tag, inner, block.title.html, block.anchor, block.start)
            else:
                yield block

    return tuple(convert(blocks))
