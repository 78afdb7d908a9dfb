"""Other shapes for a table that is too wide or too long for its place. Widths are in ems."""

from msgspec import structs

from generator.aids.tables import PrintedCell, RowView, TableView
from generator.model.text import Text, say
from generator.render.print.columns import Metrics


def _keeping(table: TableView, columns: list[int], is_first: bool = True) -> TableView:
    rows = tuple(structs.replace(row, cells=tuple(row.cells[c] for c in columns)) for row in table.rows)
    kept = structs.replace(table, header=tuple(table.header[c] for c in columns if table.header), rows=rows)
    return kept if is_first else structs.replace(kept, anchor="", caption=Text())


def regions_apart(metrics: Metrics, table: TableView, ems: float) -> list[TableView]:
    """A table with no room for its regions' columns gives them a table of their own."""
    kinds = [cell.kind for cell in table.header]
    if "region" not in kinds or kinds[0] != "key" or metrics.least(table) * 1.1 <= ems:
        return [table]
    own = [index for index, kind in enumerate(kinds) if kind != "region"]
    ranges = _keeping(table, list(range(own[1] + 1)), is_first=False)
    rows = (structs.replace(row, cells=(*row.cells[:-1], _first_line(row.cells[-1]))) for row in ranges.rows)
    return [_keeping(table, own), structs.replace(ranges, rows=tuple(rows), caption=say("By region"))]


def _first_line(cell: PrintedCell) -> PrintedCell:
    return structs.replace(cell, text=cell.text.without("subtitle", "effects").strip())


def in_slices(metrics: Metrics, table: TableView, ems: float) -> list[TableView]:
    """A table with too many columns becomes several, each starting with the first column."""
    if metrics.least(table) <= ems * 1.05 or table.width < 4:
        return [table]
    rows = tuple(structs.replace(row, cells=_unspanned(row.cells)) for row in table.rows)
    table = structs.replace(table, header=_unspanned(table.header), rows=rows)
    widths = [demand.least for demand in metrics.demands(table)]
    slices = [[0]]
    for column in range(1, len(widths)):
        if len(slices[-1]) > 1 and sum(widths[c] for c in slices[-1]) + widths[column] > ems:
            slices.append([0])
        slices[-1].append(column)
    return [_keeping(table, columns, columns is slices[0]) for columns in slices]


def _unspanned(cells: tuple[PrintedCell, ...]) -> tuple[PrintedCell, ...]:
    return tuple(
        each for cell in cells for each in (structs.replace(cell, span=1), *[PrintedCell(Text())] * (cell.span - 1))
    )


def folded(metrics: Metrics, table: TableView, ems: float, most: int = 3) -> TableView:
    """A long, narrow roll table as several side by side."""
    folds = min(most, int(ems / metrics.natural(table)), len(table.rows) // 10)
    if folds < 2 or not table.ref:
        return table
    depth = -(-len(table.rows) // folds)
    blank = tuple(PrintedCell(Text()) for _ in range(table.width))
    rows = []
    for index in range(depth):
        across = [row.cells for row in table.rows[index::depth]]
        cells = (cell for part in (*across, *[blank] * (folds - len(across))) for cell in part)
        rows.append(RowView(table.rows[index].line, tuple(cells)))
    return structs.replace(table, header=table.header * folds, rows=tuple(rows))
