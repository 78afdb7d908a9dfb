"""Fits a table to the book: in its column, folded if it is long and narrow, or across the page where it must."""

from collections.abc import Iterator
from math import ceil

from msgspec import Struct, structs

from generator.aids.tables import PrintedCell, RowView, TableView
from generator.model.text import Text
from generator.render.print.booklet.geometry import Geometry
from generator.render.print.columns import Metrics
from generator.render.print.reshape import in_slices, regions_apart

_TYPE = 0.9  # Of the text's size.
_SMALLEST, _SMALLEST_IN_A_COLUMN = 7.0, 7.8  # In points.
_SHALLOWEST_FOLD, _DEEPEST_FOLD = 8, 20  # In rows.
_MOST_FOLDS = 4
_LONG_CELL = 1.4  # Times its column's usual width.


class FittedTable(Struct, frozen=True):
    view: TableView
    size: float
    width: float
    is_across: bool


def fit_table(table: TableView, metrics: Metrics, geometry: Geometry, is_across: bool) -> Iterator[FittedTable]:
    size, column = geometry.size * _TYPE, geometry.column_width
    for part in regions_apart(metrics, table, geometry.width / size):
        # Metrics are for bold type, and a stat table reads well with its values wrapped.
        needs = metrics.least(part) if _has_labels(part) else metrics.comfortable(part) * 0.96
        is_across |= needs * _SMALLEST_IN_A_COLUMN > column
        is_across |= _is_crowded(part, _usual_width(part, metrics) * size / column)
        width = geometry.width if is_across else column
        for cut in in_slices(metrics, part, width / _SMALLEST):
            smallest = _SMALLEST if metrics.least(cut) * _SMALLEST_IN_A_COLUMN > width else _SMALLEST_IN_A_COLUMN
            fitted = max(smallest, min(size, round(width / metrics.comfortable(cut), 1)))
            for folded in _folded(cut, int(width / size / metrics.natural(cut))):
                yield FittedTable(folded, fitted, width, is_across)


def _usual_width(table: TableView, metrics: Metrics) -> float:
    """Of its rows, unwrapped, under headings that wrap. One long cell among short ones does not count: it can wrap."""
    demands = zip(metrics.demands(structs.replace(table, header=())), metrics.demands(table), strict=False)
    return sum(max(min(body.most, _LONG_CELL * body.usual), headed.least) for body, headed in demands)


def _is_crowded(table: TableView, excess: float) -> bool:
    """Many rows of many columns are hard to follow if they all wrap. `excess` is the rows' width, in columns."""
    return table.width >= 5 and len(table.rows) >= 6 and excess > 1.15 and not _has_labels(table)


def _has_labels(table: TableView) -> bool:
    return not table.ref and bool(table.rows) and table.rows[0].cells[0].kind == "title"


def _folded(table: TableView, room: int) -> Iterator[TableView]:
    """Several side by side. A very long one is folded in batches, so that it reads in order across pages."""
    folds = min(room, _MOST_FOLDS, len(table.rows) // _SHALLOWEST_FOLD)
    if folds < 2 or any(cell.span > 1 or cell.is_covered or row.is_heading for row in table.rows for cell in row.cells):
        yield table
        return
    batches = ceil(len(table.rows) / folds / _DEEPEST_FOLD)
    depth = ceil(len(table.rows) / folds / batches)
    blank = tuple(PrintedCell(Text()) for _ in range(table.width))
    for start in range(0, len(table.rows), depth * folds):
        batch, rows = table.rows[start : start + depth * folds], []
        own_depth = ceil(len(batch) / folds)
        for line in range(own_depth):
            across = [row.cells for row in batch[line::own_depth]]
            across += [blank] * (folds - len(across))
            rows.append(RowView(0, tuple(cell for cells in across for cell in cells)))
        folded = structs.replace(table, header=table.header * folds, rows=tuple(rows))
        yield structs.replace(folded, anchor="", caption=Text()) if start else folded
