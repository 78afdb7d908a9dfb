"""A page's blocks as every aid prints them: headings, prose, tables and groups of those."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

from msgspec import Struct, structs

from generator.aids.rule_lines import word_choices, word_rule
from generator.aids.rulings import without_ruling_marks
from generator.aids.tables import PrintedCell, TableView, grid_view, merge_repeats, roll_view, rollable_grid_view
from generator.model.kit import Kit
from generator.model.pages import Block, Field, Group, Heading, Prose, Table
from generator.model.rules import Mark
from generator.model.tables import RollTable
from generator.model.text import Text


class GroupView(Struct, frozen=True, tag=True):
    line: int
    tag: str  # As `Group.tag`.
    blocks: tuple["View", ...]
    title: Text = Text()
    anchor: str = ""
    start: int = 1

    @property
    def is_task(self) -> bool:
        """An item whose tick box takes the place of its bullet."""
        first = self.blocks[0] if self.tag == "li" and self.blocks else None
        return isinstance(first, Prose) and first.text.opens_with("task", "task done")


View = Heading | Prose | TableView | GroupView


def views(
    kit: Kit, file: str, blocks: Iterable[Block], small: bool = False, regions: bool = True, marks: bool = False
) -> tuple[View, ...]:
    """`small` is for the screen, sheets and cards, which leave out callouts and flavour.

    They mark no ruling either, unless `marks` asks for it.
    """
    printed: set[str] = set()
    stating: list[Mark | RollTable] = [*kit.marks.values(), *(kit.tables[ref] for ref in kit.steps)]
    effects = {each.effects_line: each.effects for each in stating if each.file == file}

    def rolled(block: Table | Group) -> Iterator[View]:
        if isinstance(block, Table) and kit.tables[block.rolls[0]].printed == "as written":
            yield rollable_grid_view(kit, block)
            return
        for table in (kit.tables[ref] for ref in block.rolls if ref not in printed):
            printed.add(table.ref)
            caption = block.caption if isinstance(block, Table) and table.ref == block.rolls[0] else Text()
            shared = len(block.rolls) > 1 and table.name != table.columns[0].name and not caption
            view = roll_view(kit, table, Text.of(table.name) if shared else caption, small, regions)
            yield merge_repeats(view, block) if isinstance(block, Table) and not small else view

    def worded(field: Field) -> Text:
        return Text.join(effect.sentence for effect in effects.get(field.line, ())) or word_rule(kit, file, field)

    def is_list_of_rules(group: Group) -> bool:
        """Its bullets were only a way to write one rule to a line."""
        lines = [inner for item in group.blocks if isinstance(item, Group) for inner in item.blocks]
        return group.tag == "ul" and bool(lines) and all(isinstance(line, Field) and worded(line) for line in lines)

    def convert(blocks: Iterable[Block]) -> Iterator[View]:
        for block in blocks:
            if isinstance(block, Table | Group) and block.rolls and not any(kit.tables[r].broken for r in block.rolls):
                if isinstance(block, Table) and block.caption and block.rolls[0] in printed:
                    yield Prose(block.line, block.caption, "subtitle")
                yield from rolled(block)
            elif isinstance(block, Table):
                view = grid_view(file, word_choices(kit, file, block, small))
                yield view if view.width else Prose(block.line, block.caption)
            elif isinstance(block, Field):
                yield Prose(block.line, worded(block) or block.text)
            elif isinstance(block, Group) and is_list_of_rules(block):
                yield from convert(inner for item in block.blocks if isinstance(item, Group) for inner in item.blocks)
            elif isinstance(block, Group) and block.source:
                yield from _as_guests(views(kit, file, block.blocks, small, regions), block.line)
            elif isinstance(block, Group):
                if not (small and block.tag == "aside"):
                    inner = tuple(convert(block.blocks))
                    yield GroupView(block.line, block.tag, inner, block.title, block.anchor, block.start)
            else:
                yield block

    if small and not marks and kit.settings.rulings:
        return tuple(_change_texts(view, partial(without_ruling_marks, kit)) for view in convert(blocks))
    return tuple(convert(blocks))


def _change_texts(view: View, change: Callable[[Text], Text]) -> View:
    def changed(cells: tuple[PrintedCell, ...]) -> tuple[PrintedCell, ...]:
        return tuple(structs.replace(cell, text=change(cell.text)) for cell in cells)

    if isinstance(view, GroupView):
        blocks = tuple(_change_texts(block, change) for block in view.blocks)
        return structs.replace(view, title=change(view.title), blocks=blocks)
    if isinstance(view, TableView):
        rows = tuple(structs.replace(row, cells=changed(row.cells)) for row in view.rows)
        return structs.replace(view, caption=change(view.caption), header=changed(view.header), rows=rows)
    return structs.replace(view, text=change(view.text))


def _as_guests(embedded: Iterable[View], line: int) -> Iterator[View]:
    """Views from another place count as on the embed's line, and a roll table's anchor stays with the table."""
    for view in embedded:
        if isinstance(view, TableView) and view.ref:
            view = structs.replace(view, anchor=f"embedded_{line}_{view.anchor}")
        elif isinstance(view, GroupView):
            view = structs.replace(view, blocks=tuple(_as_guests(view.blocks, line)))
        yield view if isinstance(view, TableView) else structs.replace(view, line=line)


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
