"""Calculates how tall a unit is at a given width. Lengths are in ems, so one answer serves every size of type.

The figures follow `base.css` and `screen.css`, and a test holds them to a real layout. Where a kit's own stylesheet or
fonts make something taller, the finished layout shows it, and `Ruler.correct` takes the difference into account.
"""

from math import ceil, inf

from msgspec import Struct

from generator.aids.blocks import GroupView, View
from generator.aids.rule_lines import FIGURES
from generator.aids.tables import PrintedCell, TableView
from generator.model.pages import Heading, Prose
from generator.model.text import Picture, Styled, Text, has_style
from generator.render.print.columns import BARE_KEY, Metrics
from generator.render.print.screen.units import Piece, Unit
from generator.render.print.style import Style
from generator.render.print.wrapping import Stretch, Word, Wrapper, break_lines

FOLD_GAP = 0.9
WIDEST_PROSE = 42
_NARROWEST_PROSE = 16.5
_FEWEST_IN_A_FOLD = {False: 5, True: 3}  # Rows, by whether the screen is compact.
_PROSE_LINE, _CELL_LINE, _HEAD_LINE, _HEADING_LINE = 1.18, 1.14, 1.08, 1.1
_BLOCK_GAP, _INDENT = 0.25, 1.3
_ROW_PADDING, _HEAD_PADDING, _BADGE = 0.335, 0.45, 0.24  # With their borders.
_RUNG, _STAGE, _SPACE = 3.05, 3.2, 0.22
_PICTURE, _PICTURE_IN_A_CELL, _WIDEST_BADGE = 12, 2.45, 4.6
_STAT_BLOCK_FRAME = 1


class Shape(Struct, frozen=True):
    """A piece at one width."""

    top: float  # All that is above its table's rows, the header included.
    rows: tuple[float, ...] = ()  # Across all its folds.
    folds: int = 1  # How many runs of rows stand side by side.
    height: float = 0
    scale: float = 1  # The correction that these include.


_CANNOT = Shape(inf, height=inf)


class Ruler:
    def __init__(self, style: Style, metrics: Metrics) -> None:
        self.metrics, self._style = metrics, style
        self.has_badges = style.theme.boxed_dice
        self.wrapper = Wrapper(style)
        self._rows: dict[tuple[TableView, float], tuple[float, list[float]]] = {}
        self._corrections: dict[Unit, float] = {}

    def correct(self, unit: Unit, calculated: Shape, measured: float) -> None:
        if measured > calculated.height > 0:
            scale = calculated.scale * measured / calculated.height
            self._corrections[unit] = max(scale, self._corrections.get(unit, 1))

    def shape(self, piece: Piece, ems: float, compact: bool, is_widest: bool) -> Shape:
        """Of infinite height if the width is too narrow to read it in, unless there is no wider."""
        unit, table = piece.unit, piece.unit.table
        if not is_widest and ems < max(map(self._narrowest, unit.views[-1:] if table else unit.views)):
            return _CANNOT
        scale = self._corrections.get(unit, 1)
        above = self._stack(piece.above_rows, ems)
        if not table:
            return Shape(above * scale, height=above * scale, scale=scale)
        if table.caption and not piece.start:
            above += self._lines(table.caption, ems, bold=True) * _PROSE_LINE + 0.2
        folds = self._folds(table, piece.stop - piece.start, ems, compact)
        header, rows = self._table(table, fold_width(ems, folds))
        rows = rows[piece.start : piece.stop]
        depth = ceil(len(rows) / folds)
        across = tuple(max(rows[index::depth]) * scale for index in range(depth))
        top = (above + (_BLOCK_GAP if above else 0) + header) * scale
        return Shape(top, across, folds, top + sum(across), scale)

    def _narrowest(self, view: View) -> float:
        if isinstance(view, TableView):
            return self.metrics.comfortable(view)
        if isinstance(view, GroupView):
            return max(map(self._narrowest, view.blocks), default=0)
        return _NARROWEST_PROSE if isinstance(view, Prose) and len(view.text.translated) > 60 else 0

    def _folds(self, table: TableView, rows: int, ems: float, compact: bool) -> int:
        """As many as there is room for without squeezing a row's words."""
        needed = min(self.metrics.natural(table), self.metrics.comfortable(table) * 1.45)
        folds = max(1, min(int((ems + FOLD_GAP) / (needed + FOLD_GAP)), rows // _FEWEST_IN_A_FOLD[compact]))
        return ceil(rows / ceil(rows / folds)) if rows else 1

    def _table(self, table: TableView, ems: float) -> tuple[float, list[float]]:
        """The heights of its header and of each row."""
        if (table, ems) not in self._rows:
            widths = [ems * share / 100 for share in self.metrics.shares(table, ems)]
            header = self._row(table.header, widths, is_header=True) + _HEAD_PADDING if table.header else 0
            self._rows[table, ems] = header, [self._row(row.cells, widths) + _ROW_PADDING for row in table.rows]
        return self._rows[table, ems]

    def _row(self, cells: tuple[PrintedCell, ...], widths: list[float], is_header: bool = False) -> float:
        tallest, at = _HEAD_LINE if is_header else _CELL_LINE, 0
        for cell in cells:
            ems = sum(widths[at : at + cell.span]) - (0.3 if cell.kind == "region" else 0.8)
            at += cell.span
            bold = is_header or cell.favoured or cell.kind in ("key", BARE_KEY, "title")
            if cell.has_icon:
                lines = self._lines(cell.text, ems - 2.5, bold)
                height = max(lines * _CELL_LINE, 2.1 if len(cell.lines) > 1 else 0)
            elif pictures := self._pictures(cell.text):
                words = cell.text.transform(lambda node: "MMM" if isinstance(node, Picture) else node)
                lines = self._lines(words, ems, bold)
                height = lines * _CELL_LINE + min(lines, pictures) * (_PICTURE_IN_A_CELL - _CELL_LINE)
            elif cell.kind == "key" and not is_header and self.has_badges:
                height = self._lines(cell.text, min(ems - 0.2, _WIDEST_BADGE), bold) * _CELL_LINE + _BADGE
            else:
                height = self._lines(cell.text, ems, bold) * (_HEAD_LINE if is_header else _CELL_LINE)
            tallest = max(tallest, height)
        return tallest

    def _stack(self, views: tuple[View, ...], ems: float) -> float:
        return sum(self._block(view, ems) + _BLOCK_GAP for view in views) - _BLOCK_GAP if views else 0

    def _block(self, view: View, ems: float) -> float:
        if isinstance(view, Heading):
            return self._heading(view.text, ems)
        if isinstance(view, TableView):
            header, rows = self._table(view, ems)
            return self._lines(view.caption, ems, bold=True) * _PROSE_LINE + header + sum(rows)
        if isinstance(view, GroupView):
            if view.tag in ("ul", "ol"):
                return sum(self._block(item, ems - _INDENT) for item in view.blocks)
            title = _PROSE_LINE + _BLOCK_GAP if view.title and view.tag != "note" else 0
            frame = _STAT_BLOCK_FRAME if view.tag == "statblock" else 0
            return title + frame + self._stack(view.blocks, ems if view.tag == "li" else ems - 1.5)
        if view.text.opens_with(*FIGURES):
            return self._figure(view.text, min(ems, WIDEST_PROSE))
        if view.kind == "code":
            return sum(self._lines(Text.of(line or "-"), ems) for line in view.text.flat.splitlines()) * _PROSE_LINE
        return self._lines(view.element, min(ems, WIDEST_PROSE)) * _PROSE_LINE + _PICTURE * self._pictures(view.text)

    def _heading(self, text: Text, ems: float) -> float:
        theme = self._style.theme
        if theme.display_subheads:
            size, lines = 1.2 * theme.heading_scale, self.wrapper.count_lines(text, ems / 1.2, "display")
        else:
            size, lines = 1.2, self._lines(text, ems / 1.2, bold=True)
        return size * (lines * _HEADING_LINE + 0.08)

    def _figure(self, text: Text, ems: float) -> float:
        [figure] = [node for node in text.nodes if has_style(node, *FIGURES)]
        words = []
        for part in (node for node in figure.nodes if isinstance(node, Styled)):
            if part.style == "stage":
                width = 1.15 + max(self.wrapper.width(Text.of(line), "bold") for line in part.nodes)
            else:
                width = 2.6 if part.style.startswith("rung") else self.wrapper.width(Text.of(part), "bold")
            words.append(Word(width, _SPACE))
        return len(break_lines([Stretch.of(words)], ems)) * (_RUNG if figure.style == "ladder" else _STAGE)

    def _pictures(self, text: Text) -> int:
        if len(text.nodes) == 1 and isinstance(text.nodes[0], str):  # As nearly every cell is.
            return 0
        return sum(bool(self._style.picture(picture.source)) for picture in text.find(Picture))

    def _lines(self, text: Text, ems: float, bold: bool = False) -> int:
        return self.wrapper.count_lines(text, ems, "bold" if bold else "plain")


def fold_width(ems: float, folds: int) -> float:
    return (ems - FOLD_GAP * (folds - 1)) / folds
