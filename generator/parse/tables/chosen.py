"""A table or list with no die that a rule names. As a step, the referee picks its row. For a slot, chance does."""

from msgspec import structs

from generator.model.dice import Dice
from generator.model.pages import Group, Table
from generator.model.tables import Reason, RollTable, Row
from generator.model.text import Text, slug
from generator.parse.tables import grids, lists, shapes, shares
from generator.parse.tables.context import Context, Passage
from generator.parse.tables.naming import columns_of


def chosen_table(block: Table | Group, *, name: str, file: str, anchor: str) -> RollTable | None:
    """Every column is kept, so the first names the row. None if the block has no rows."""
    headings, lines = _grid(block) if isinstance(block, Table) else _items(block)
    if not lines:
        return None
    rows = tuple(
        Row(number=number, line=line, key=Text.of(str(number)), ranges=((number, number),), cells=tuple(cells))
        for number, (line, cells) in enumerate(lines, 1)
    )
    return RollTable(
        id=slug(name) or "table",
        name=name,
        file=file,
        line=block.line,
        anchor=block.anchor or anchor,
        dice=Dice.single(len(rows)),
        key_heading=Text(),
        columns=columns_of(headings),
        rows=rows,
        chosen=True,
        reasons=(Reason("chosen", "it has no die and a procedure names it as a step, so the referee picks its row"),),
    )


def drawn_table(block: Table | Group, *, name: str, file: str, anchor: str) -> RollTable | None:
    """By its weights or chances, if it has any."""
    if not (table := chosen_table(block, name=name, file=file, anchor=anchor)):
        return None
    reason = Reason("slot", "it has no die and a slot names it, so each row is as likely as any other")
    table = structs.replace(table, chosen=False, reasons=(reason,))
    draft = next(iter(shapes.drafts_of(block)), None) if isinstance(block, Table) else shares.of_list(block)
    if not draft or draft.form != "shares" or shares.may_be_other_figures(draft, block):
        return table
    verdict = shares.judge(draft, Context(Passage(name)), is_called=True)
    if not verdict.dice:
        return structs.replace(table, doubt=verdict.doubt) if isinstance(block, Group) else table
    return structs.replace(
        table,
        dice=verdict.dice,
        key_heading=draft.key_heading,
        columns=columns_of(draft.headings),
        rows=draft.rows_on(verdict.dice),
        reasons=verdict.reasons,
        printed="with shares",
    )


def _grid(table: Table) -> tuple[list[Text], list[grids.GridLine]]:
    body = [row for row in table.rows if any(row.cells)]
    if not body:
        return [], []
    if not table.header:
        lines = grids.squared(body, None)
        return [Text()] * len(lines[0][1]), lines
    (_, headings), *lines = grids.squared([table.header, *body], table.header)
    return headings, lines


def _items(group: Group) -> tuple[list[Text], list[grids.GridLine]]:
    cells = lists.cells_of(group) if group.tag in ("ul", "ol") else []
    return [Text()], [(line, [cell]) for line, cell in cells]
