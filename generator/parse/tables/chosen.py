"""A table or list with no die, from which the referee picks a row: the terrain, or how a check went."""

from generator.model.dice import Dice
from generator.model.pages import Group, Table
from generator.model.tables import Reason, RollTable, Row
from generator.model.text import Text, slug
from generator.parse.tables import grids, lists
from generator.parse.tables.naming import columns_of


def chosen_table(block: Table | Group, *, name: str, file: str, anchor: str, id: str = "") -> RollTable | None:
    """Every column is kept, so the first names the row. None if the block has no rows."""
    headings, lines = _grid(block) if isinstance(block, Table) else _items(block)
    if not lines:
        return None
    rows = tuple(
        Row(number=number, line=line, key=Text.of(str(number)), ranges=((number, number),), cells=tuple(cells))
        for number, (line, cells) in enumerate(lines, 1)
    )
    return RollTable(
        id=id or slug(name) or "table",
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
