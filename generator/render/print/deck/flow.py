"""Pours an entry's body on to as many faces as it needs, cutting between lines or between a table's rows.

Every height here is foreseen, not measured. They are in ems, and match `.entry` in deck.css.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate
from typing import Literal

from msgspec import Struct, structs

from generator.aids.entries import EntryPart, Figures, Paragraph, Tally, stat_text
from generator.aids.stats import Stat, StatBlock
from generator.aids.tables import PrintedCell, TableView
from generator.model.text import Picture, Text, styled
from generator.render.print.columns import Metrics
from generator.render.print.reshape import in_slices
from generator.render.print.wrapping import Wrapper

LINE = 1.15
_INDENT = 1.2  # For each level of list.
_GAPS = {"text": 0.36, "flavour": 0.36, "heading": 0.55, "title": 0.0, "stat": 0.06}
_FACES = {"heading": "bold", "title": "display", "flavour": "italic"}
_TITLE_SCALE = 1.75
_FIGURE_SCALE = 1.45
_FIGURES_HEIGHT = 2.95
_CELL_PADDING = (0.5, 0.33)  # Across and down.
_BETWEEN_FIGURES = 0.45  # Any closer, and "14 (+2)" runs into its neighbour.
_SPARED = 0.4  # `Metrics` allows each column this much more padding than a card gives it.
_TALLEST_ROW = 12  # A table with a taller one is set as paragraphs, which can be cut.
_PICTURE_HEIGHT = 7.0
_BOXES_ACROSS = 6
_BOX_ROW = 2.5


class FacePart(Struct, frozen=True):
    """Part of a face. `kind` names a branch of the template's `entry_body` macro."""

    kind: Literal["paragraph", "pair", "figures", "rule", "table", "picture", "tally"]
    content: Paragraph | tuple[Text, Text] | Figures | TableView | Picture | tuple[int, ...] | None = None
    scale: float = 1  # Of a row of figures.
    shares: tuple[float, ...] = ()  # Of a table: each column's percentage of the width.


class Cuttable(Struct, frozen=True):
    """Lines or rows that may be cut between."""

    gap: float  # Above it, unless it is at the top of a face.
    rows: Sequence[float]
    part: Callable[[int, int], FacePart]  # From one row, up to another.
    head: float = 0  # Repeated above each part.
    keeps_with_next: bool = False

    @property
    def least(self) -> float:
        """The room that its first part needs. Three rows cannot be cut without leaving one alone."""
        return self.gap + self.head + sum(self.rows[:2] if len(self.rows) > 3 else self.rows)


class Poured(Struct):
    """What is on one face."""

    parts: list[tuple[Cuttable, int, int]] = []
    height: float = 0

    def pieces(self) -> list[FacePart]:
        pieces = [run.part(start, stop) for run, start, stop in self.parts]
        return pieces[:-1] if pieces and pieces[-1].kind == "rule" else pieces


def pour(runs: Sequence[Cuttable], first_room: float, later_room: float) -> list[Poured]:
    faces, room = [Poured()], first_room
    for index, run in enumerate(runs):
        start, following = 0, runs[index + 1] if index + 1 < len(runs) else None
        kept = following.least if following and run.keeps_with_next else 0
        while start < len(run.rows):
            face = faces[-1]
            above = run.head + (run.gap if face.parts else 0)
            stop = _cut(run.rows, start, room - face.height - above - kept)
            if stop == start and not face.parts and room >= later_room:
                stop += 1  # No face has more room than this one.
            if stop > start:
                face.parts.append((run, start, stop))
                face.height += above + sum(run.rows[start:stop])
            if (start := stop) < len(run.rows):
                faces.append(Poured())
                room = later_room
    return faces


def _cut(rows: Sequence[float], start: int, room: float) -> int:
    """Where to stop, leaving no line alone at the foot of one face or the head of the next."""
    stop = start
    while stop < len(rows) and rows[stop] <= room + 0.001:
        room -= rows[stop]
        stop += 1
    if stop == len(rows):
        return stop
    stop = min(stop, len(rows) - 2)
    return stop if stop - start >= 2 else start


class Flow:
    def __init__(self, wrapper: Wrapper, metrics: Metrics) -> None:
        self._wrapper, self._metrics = wrapper, metrics

    def runs(self, body: Sequence[EntryPart], ems: float) -> list[Cuttable]:
        runs: list[Cuttable] = []
        for part, following in zip(body, (*body[1:], None), strict=False):
            match part:
                case Paragraph():
                    runs.append(self._paragraph(part, ems))
                case StatBlock():
                    runs += self._stats(part.stats, ems)
                    if isinstance(following, Paragraph | Picture):
                        runs.append(_whole(FacePart("rule"), gap=0.3, height=0.06))
                case Figures():
                    runs += self._figures(part.stats, ems)
                case TableView():
                    runs += (run for each in self._slices(part, ems) for run in self._table(each, ems))
                case Tally():
                    rows = [min(_BOXES_ACROSS, part.count - n) for n in range(0, part.count, _BOXES_ACROSS)]
                    runs += (_whole(FacePart("tally", (count,)), gap=0.3, height=_BOX_ROW) for count in rows)
                case Picture():
                    runs.append(_whole(FacePart("picture", part), gap=0.4, height=_PICTURE_HEIGHT))
        return runs

    def _paragraph(self, paragraph: Paragraph, ems: float) -> Cuttable:
        kind, text = paragraph.kind, paragraph.text
        scale = _TITLE_SCALE if kind == "title" else 1
        width = max(4, ems - _INDENT * min(paragraph.depth, 4)) / scale
        starts = self._wrapper.line_starts(text, width, _FACES.get(kind, "plain"))

        def part(start: int, stop: int) -> FacePart:
            if (start, stop) == (0, len(starts)):
                return FacePart("paragraph", paragraph)
            words = text.slice(starts[start], starts[stop] if stop < len(starts) else None).strip()
            return FacePart(
                "paragraph", structs.replace(paragraph, text=words, marker="" if start else paragraph.marker)
            )

        gap = 0.15 if paragraph.marker else _GAPS[kind]
        return Cuttable(gap, [LINE * scale] * len(starts), part, keeps_with_next=kind == "heading")

    def _stats(self, stats: Sequence[Stat], ems: float) -> Iterator[Cuttable]:
        """A line each, but two short ones share a line."""
        texts = [stat_text(stat) for stat in stats]
        widths = [self._wrapper.width(text) for text in texts]
        index = 0
        while index < len(texts):
            pair = widths[index : index + 2]
            if len(pair) == 2 and pair[0] <= ems / 2 - 0.6 and pair[1] <= ems / 2 - 0.2:
                yield _whole(FacePart("pair", (texts[index], texts[index + 1])), gap=_GAPS["stat"], height=LINE)
                index += 2
            else:
                yield self._paragraph(Paragraph(texts[index], "stat"), ems)
                index += 1

    def _figures(self, stats: Sequence[Stat], ems: float) -> Iterator[Cuttable]:
        """In as few rows as hold them, with their values as large as their cells allow."""
        label = max(self._wrapper.width(Text.of(stat.label), "bold") for stat in stats)
        value = max(self._wrapper.width(stat.value, "bold") for stat in stats)
        across = int(ems / (max(label, value) + _BETWEEN_FIGURES))
        if across < min(2, len(stats)):
            yield from self._stats(stats, ems)
            return
        across = math.ceil(len(stats) / math.ceil(len(stats) / across))
        scale = max(1, min(_FIGURE_SCALE, (ems / across - 0.5) / value))
        for start in range(0, len(stats), across):
            piece = FacePart("figures", Figures(tuple(stats[start : start + across])), round(scale, 1))
            yield _whole(piece, gap=0.25, height=_FIGURES_HEIGHT)

    def _least_width(self, table: TableView) -> float:
        return self._metrics.least(table) - _SPARED * table.width

    def _slices(self, table: TableView, ems: float) -> list[TableView]:
        """As few as fit."""
        for columns in range(min(table.width, 10), 0, -1):
            slices = in_slices(self._metrics, table, ems + _SPARED * columns)
            if all(self._least_width(each) <= ems for each in slices):
                break
        return slices

    def _table(self, table: TableView, ems: float) -> Iterator[Cuttable]:
        padded = ems + _SPARED * table.width
        widths = [share * padded / 100 - _SPARED for share in self._metrics.shares(table, padded)]
        height = partial(self._row_height, edges=[0, *accumulate(widths)])
        rows, head = [height(row.cells) for row in table.rows], height(table.header, face="bold")
        if not rows or head + max(rows) > _TALLEST_ROW or self._least_width(table) > ems * 1.1:
            yield from (self._paragraph(Paragraph(text), ems) for text in _as_sentences(table))
            return
        shares = tuple(round(100 * width / ems, 2) for width in widths)

        def part(start: int, stop: int) -> FacePart:
            return FacePart("table", structs.replace(table, rows=table.rows[start:stop]), shares=shares)

        yield Cuttable(0.4, rows, part, head)

    def _row_height(self, cells: Sequence[PrintedCell], edges: list[float], face: str = "plain") -> float:
        lines, column = 0, 0
        for cell in cells:
            width = max(1, edges[column + cell.span] - edges[column] - _CELL_PADDING[0])
            cell_face = "bold" if cell.kind in ("key", "title") else face
            lines = max(lines, sum(len(self._wrapper.line_starts(line, width, cell_face)) for line in cell.lines))
            column += cell.span
        return lines * LINE + _CELL_PADDING[1] if lines else 0


def _whole(piece: FacePart, *, gap: float, height: float) -> Cuttable:
    return Cuttable(gap, [height], lambda start, stop: piece)


def _as_sentences(table: TableView) -> Iterator[Text]:
    """Each row as its first cell in bold, and then each other cell after its column's name."""
    labels = [cell.text for cell in table.header for _ in range(cell.span)] or [Text()] * table.width
    if not table.rows:
        yield Text.join(labels, " · ")
    for first, *others in (row.cells for row in table.rows):
        columns = accumulate((cell.span for cell in others), initial=first.span)
        named = (
            Text.join([styled("stat-label", labels[column]) if len(others) > 1 else Text(), cell.text])
            for column, cell in zip(columns, others, strict=False)
            if cell.text
        )
        yield Text.join([styled("strong", first.text), Text.join(named, " · ")])
