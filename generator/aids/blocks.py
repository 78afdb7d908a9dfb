"""A page's blocks as every aid prints them: headings, prose, tables and groups of those."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from generator.aids.tables import TableView, grid_view, roll_view
from generator.model.kit import Kit
from generator.model.pages import Block, Field, Group, Heading, Prose, Table
from generator.model.text import Text


class GroupView(Struct, frozen=True, tag=True):
    line: int
    tag: str  # As `Group.tag`.
    blocks: tuple["View", ...]
    title: Text = Text()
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
            caption = block.caption if isinstance(block, Table) and table.ref == block.rolls[0] else Text()
            shared = len(block.rolls) > 1 and table.name != table.columns[0].name and not caption
            yield roll_view(kit, table, Text.of(table.name) if shared else caption, small, regions)

    def convert(blocks: Iterable[Block]) -> Iterator[View]:
        for block in blocks:
            if isinstance(block, Table | Group) and block.rolls and not any(kit.tables[r].broken for r in block.rolls):
                if isinstance(block, Table) and block.caption and block.rolls[0] in printed:
                    yield Prose(block.line, block.caption, "subtitle")
                yield from rolled(block)
            elif isinstance(block, Table):
                view = grid_view(file, block)
                yield view if view.width else Prose(block.line, block.caption)
            elif isinstance(block, Field):
                said = Text.join(effect.sentence for effect in effects.get(block.line, ()))
                yield Prose(block.line, said or block.text)
            elif isinstance(block, Group):
                if not (small and block.tag == "aside"):
                    inner = tuple(convert(block.blocks))
                    yield GroupView(block.line, block.tag, inner, block.title, block.anchor, block.start)
            else:
                yield block

    return tuple(convert(blocks))


def texts_in(shown: Iterable[View]) -> Iterator[Text]:
    """All that these views print, in order."""
    for view in shown:
        if isinstance(view, GroupView):
            yield view.title
            yield from texts_in(view.blocks)
        elif isinstance(view, TableView):
            yield view.caption
            yield from (cell.text for cells in (view.header, *(row.cells for row in view.rows)) for cell in cells)
        else:
            yield view.text
