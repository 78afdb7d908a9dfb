"""Lists as drafts: numbered items, or bullets that each start with a range."""

from generator.model.pages import Block, Field, Group, Prose
from generator.model.text import Break, Text
from generator.parse.tables.draft import Draft, DraftRow
from generator.parse.tables.keys import split_key


def draft_of(group: Group) -> Draft | None:
    items = [item for item in group.blocks if isinstance(item, Group)]
    numbers = [item.start for item in items]
    if len(set(numbers)) == 1:  # Markdown lets every item be "1."
        numbers = list(range(numbers[0], numbers[0] + len(items)))
    rows = []
    for item, number in zip(items, numbers, strict=True):
        if (cell := _as_cell(item.blocks)) is None:
            return None
        keyed = split_key(cell) if group.tag == "ul" else (Text.of(str(number)), cell)
        if not keyed:
            return None
        rows.append(DraftRow(item.line, keyed[0], [keyed[1]]))
    return Draft(rows[0].line, Text(), [Text()], rows) if rows else None


def cells_of(group: Group) -> list[tuple[int, Text]]:
    """Each item's line and words. There are none if an item holds more than a cell can."""
    cells = [(item.line, _as_cell(item.blocks)) for item in group.blocks if isinstance(item, Group)]
    whole = [(line, cell) for line, cell in cells if cell is not None]
    return whole if len(whole) == len(cells) else []


def inline(block: Prose | Field) -> Text:
    """A block as part of a cell, where only a paragraph can do without its tag."""
    return block.element if isinstance(block, Prose) and block.kind != "paragraph" else block.text


def _as_cell(blocks: tuple[Block, ...]) -> Text | None:
    """An item's paragraphs and sub-lists as one cell. None if it holds more than a cell can."""
    pieces = []
    for block in blocks:
        if isinstance(block, Prose | Field):
            pieces.append(inline(block))
        elif isinstance(block, Group) and (inner := _as_cell(block.blocks)) is not None:
            bullet = (f"{block.start}. " if block.start else "• ") if block.tag == "li" else ""
            pieces.append(bullet + Text.join([block.title, inner], Break()))
        else:
            return None
    return Text.join(pieces, Break())
