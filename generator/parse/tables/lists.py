"""Lists as drafts: numbered items, or bullets that each start with a range."""

from generator.model.pages import Block, Field, Group, Prose, Table
from generator.model.text import Break, DiceText, Text
from generator.parse.patterns import regex
from generator.parse.tables.draft import Draft, DraftRow, Form
from generator.parse.tables.keys import parse_key, split_key
from generator.parse.tables.odd_shapes import of_a_toss
from generator.parse.vocabulary import ON_A_ROLL_OF

_A_LATER_KEY = regex(r"(?:[,;]|(?P<bar> [·•|]))? (?P<key>[0-9]{1,3})(?(bar)[.)]?|[.)]) ")


def draft_of(group: Group) -> Draft | None:
    items = [item for item in group.blocks if isinstance(item, Group)]
    if len(items) == 2 and (toss := of_a_toss(list(map(_cut_at_colon, cells_of(group))), [Text(), Text()], group.line)):
        return toss
    numbers = [item.start for item in items]
    if len(set(numbers)) == 1:  # Markdown lets every item be "1."
        numbers = list(range(numbers[0], numbers[0] + len(items)))
    rows = []
    for item, number in zip(items, numbers, strict=True):
        if (cell := _as_cell(item.blocks)) is None:
            return None
        keyed = _keyed_item(cell) if group.tag == "ul" else (Text.of(str(number)), cell)
        if not keyed:
            return None
        rows.append(DraftRow(item.line, keyed[0], [keyed[1]]))
    keys = [row.key_text.plain for row in rows]
    if all(key.endswith("%") and key[:-1].isdecimal() for key in keys):  # They are chances, not rolls.
        return None
    if all(map(str.isdecimal, keys)) and (len(keys) < 2 or int(keys[1]) > int(keys[0]) + 1):
        rows = [piece for row in rows for piece in _run_on(row)]
    form: Form = "keyed" if group.tag == "ul" else "numbered list"
    return Draft(rows[0].line, Text(), [Text()], rows, form=form)


def _run_on(row: DraftRow) -> list[DraftRow]:
    """Markdown sees only one item in the line `1. Seek, 2. Hide, 3. Mend`."""
    flat, first = row.cells[0].flat, int(row.key_text.plain)
    cuts = [0]
    for key in _A_LATER_KEY.finditer(flat):
        if int(key["key"]) == first + len(cuts) // 2 + 1:
            cuts += key.span()
    if len(cuts) == 1:
        return [row]
    pieces = row.cells[0].pieces(list(zip(cuts[::2], [*cuts[1::2], len(flat.rstrip(" ,;"))], strict=True)))
    return [DraftRow(row.line, Text.of(str(number)), [piece]) for number, piece in enumerate(pieces, first)]


def _cut_at_colon(item: tuple[int, Text]) -> tuple[int, list[Text]]:
    line, text = item
    side, colon, _ = text.flat.partition(":")
    return line, [Text.of(side if colon else ""), text.slice(len(side) + 1).strip()]


def _keyed_item(item: Text) -> tuple[Text, Text] | None:
    """`3-4: Rain`, or `On a 3-4, rain`."""
    said = ON_A_ROLL_OF.match(item.flat)
    if said and parse_key(said["key"]):
        return Text.of(said["key"]), item.slice(said.end())
    return split_key(item)


def make_inner(outer: Draft, written: list[Table | Group], block: Table | Group, inner: Draft) -> DraftRow | None:
    """Makes a list that ends one item of a roll table that row's second roll. Gives the row."""
    items = (item for group in written if isinstance(group, Group) for item in group.blocks if isinstance(item, Group))
    item = next((item for item in items if item.blocks and item.blocks[-1] is block), None)
    row = next((row for row in outer.rows if item and row.line == item.line), None)
    lead = _as_cell(item.blocks[:-1]) if item else None
    if not row or lead is None:
        return None
    if outer.form == "keyed" and (keyed := _keyed_item(lead + " ")):
        lead = keyed[1].strip()
    inner.title = lead.plain
    row.cells = [lead.transform(lambda node: node.written if isinstance(node, DiceText) else node)]  # They are its die.
    row.inner = inner
    return row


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
