"""Prints a pre-rolled list on as few pages as it needs, with its rows spread to fill them."""

import io
import math
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from msgspec import Struct, structs

from generator.aids.downloads import Download
from generator.aids.lists import ListView, list_view
from generator.aids.tables import PrintedCell, RowView, TableView
from generator.model.kit import Kit
from generator.model.text import Text
from generator.render.job import Job, Rendered
from generator.render.print.columns import Metrics
from generator.render.print.press import Press
from generator.render.print.style import Paper, Style
from generator.render.print.wrapping import Wrapper
from generator.words.language import worded

_SIZES = (13, 12, 11, 10, 9)
_ONE_PAGE_SIZE = 11  # For a list with no length of its own.
_LINE, _ROW_PADDING, _CELL_PADDING = 1.15, 0.55, 0.9  # In ems, as list.css has them.
_MASTHEAD, _TITLE_SIZE, _CREDITS_SIZE = 14, 22, 7
_TALLEST_ROW = 0.125  # Of the page. A very short list is not stretched past this.
_LEAST_NOTES = 0.22  # Of the width. With this much to spare, the list gets a column to write in.
_CELLS_IN_A_PART = 900  # Parts run side by side.


class Grid(Struct, frozen=True):
    size: float
    across: int  # A narrow list is set up to four abreast.
    widths: tuple[float, ...]  # In points, for one of those: the number, each column, and the notes if there are any.
    has_notes: bool


class ListPage(Struct, frozen=True):
    first: int  # The number of its first row.
    rows: tuple[tuple[Text, ...], ...]
    heights: tuple[float, ...]  # Of each line of the table.


class PrintedList(Struct, frozen=True):
    body: str
    pdf: bytes | None
    missing: str = ""
    warnings: tuple[str, ...] = ()


def list_jobs(kit: Kit, style: Style, paper: Paper) -> Iterator[Job]:
    for order, wanted in enumerate(kit.settings.list, 1):
        view, about = list_view(kit, wanted), worded("Already rolled, to use in order.")
        yield _list_job(view, Download("sheets", wanted.file, view.title, about, "", style.pdf, order), style, paper)


def _list_job(view: ListView, download: Download, style: Style, paper: Paper) -> Job:
    grid, pages = _Planner(view, style, paper).plan()
    frame = structs.replace(view, rows=())
    per_part = max(1, _CELLS_IN_A_PART // (len(pages[0].rows) * len(grid.widths)))
    parts = tuple(
        (print_pages, (frame, grid, tuple(pages[start : start + per_part]), download, style, paper))
        for start in range(0, len(pages), per_part)
    )
    return Job(download.name, download.aid, bind_list, (view.colour, download, style, paper), (download,), parts)


def print_pages(
    view: ListView, grid: Grid, pages: tuple[ListPage, ...], download: Download, style: Style, paper: Paper
) -> PrintedList:
    """If a kit's own fonts or CSS take more room than was foreseen, the rows close up, and at worst flow on."""
    press = Press("list", style, paper, tint=view.colour)
    for stretch, size in ((1, grid.size), (0.9, grid.size), (0, max(8, grid.size - 1))):
        body = str(press.macros.pages(view, grid, pages, stretch, size))
        if not style.pdf:
            return PrintedList(body, None)
        layout = press.lay_out(body, press.full_title(download))
        if layout.pages <= len(pages):
            break
    pdf = press.engine.write(layout)
    return PrintedList(body, pdf, "".join(sorted(press.engine.missing)), tuple(sorted(press.engine.warnings)))


def bind_list(colour: str, download: Download, style: Style, paper: Paper, *parts: PrintedList) -> Rendered:
    pdfs = [part.pdf for part in parts if part.pdf]
    pdf = _joined(pdfs) if len(pdfs) > 1 else next(iter(pdfs), None)
    files = Press("list", style, paper, tint=colour).files(download, "".join(part.body for part in parts), pdf)
    missing = "".join(sorted({character for part in parts for character in part.missing}))
    return Rendered(files, missing, tuple(sorted({warning for part in parts for warning in part.warnings})))


def _joined(pdfs: list[bytes]) -> bytes:
    import pikepdf

    from generator.render.print.tags import TaggedPdf

    first, *others = (pikepdf.open(io.BytesIO(pdf)) for pdf in pdfs)
    whole = TaggedPdf(first)
    for other in others:
        whole.append(other)
    return whole.save()


class _Planner:
    """Foresees each row's height from the fonts, so that no page is laid out twice."""

    def __init__(self, view: ListView, style: Style, paper: Paper) -> None:
        self._view, self._wrapper, self._metrics = view, Wrapper(style), Metrics.of(style)
        self._width = paper.width - 2 * paper.margin
        last = Text.of(str(view.first + len(view.rows)))
        header = tuple(PrintedCell(Text.of(name)) for name in (view.numbered, *view.headings))
        rows = tuple(
            RowView(0, (PrintedCell(last, "figure"), *map(PrintedCell, row))) for row in dict.fromkeys(view.rows)
        )
        self._table = TableView("", 0, "", Text(), (PrintedCell(header[0].text, "figure"), *header[1:]), rows)
        title_lines = self._lines(Text.of(view.title), 0.66 * self._width / _TITLE_SIZE, "display")
        credits = Text.join([*view.credits, style.rulings, worded("Print at 100%.")]).translated
        credit_lines = self._lines(Text.of(credits), self._width / _CREDITS_SIZE)
        frame = _MASTHEAD + 1.1 * _TITLE_SIZE * title_lines + 6 + 1.2 * _CREDITS_SIZE * credit_lines
        self._room = paper.height - 2 * paper.margin - frame - 2

    def _lines(self, text: Text, ems: float, face: str = "plain") -> int:
        return len(self._wrapper.line_starts(text, max(1, ems), face))

    def plan(self) -> tuple[Grid, list[ListPage]]:
        """The fewest pages, and on those the fewest rows abreast and the largest type."""
        if self._view.fills_one_page:
            grid = self._grid(max(size for size in _SIZES if size <= _ONE_PAGE_SIZE and self._holds(size)), 1)
            heights = [height + 0.5 * grid.size for height in self._heights(grid)]
            count = max(1, sum(bottom <= self._room_for(grid) for bottom in accumulate(heights)))
            return grid, [self._page(grid, 0, heights[:count])]
        natural = self._metrics.natural(self._table)
        grids = [
            self._grid(size, across)
            for across in (1, 2, 3, 4)
            for size in _SIZES
            if self._holds(size) and (across == 1 or natural * size * across <= self._width)
        ]
        plans = ((grid, self._heights(grid)) for grid in grids)
        grid, heights = min(plans, key=lambda plan: len(_breaks(plan[1], self._room_for(plan[0]))))
        spans = pairwise(_even_breaks(heights, self._room_for(grid)))
        return grid, [self._page(grid, start * grid.across, heights[start:stop]) for start, stop in spans]

    def _holds(self, size: float) -> bool:
        return size == _SIZES[-1] or self._metrics.comfortable(self._table) * size <= self._width

    def _grid(self, size: float, across: int) -> Grid:
        width = self._width / across
        natural = self._metrics.natural(self._table) * size
        has_notes = across == 1 and natural <= (1 - _LEAST_NOTES) * width
        used = min(1.12 * natural, (1 - _LEAST_NOTES) * width) if has_notes else width
        widths = [share * used / 100 for share in self._metrics.shares(self._table, used / size)]
        return Grid(size, across, (*widths, width - used) if has_notes else tuple(widths), has_notes)

    def _height(self, row: Sequence[Text], grid: Grid, face: str = "plain") -> float:
        cells = zip(row, grid.widths[1:], strict=False)
        lines = max(self._lines(text, width / grid.size - _CELL_PADDING, face) for text, width in cells)
        return (lines * _LINE + _ROW_PADDING) * grid.size

    def _heights(self, grid: Grid) -> list[float]:
        """Of each line of the table. Rows are set abreast only where each is one line deep, or broken by its author."""
        known = {row: self._height(row, grid) for row in set(self._view.rows)}
        if grid.across > 1:
            return [max(known.values())] * math.ceil(len(self._view.rows) / grid.across)
        return [known[row] for row in self._view.rows]

    def _room_for(self, grid: Grid) -> float:
        return self._room - self._height([Text.of(name) for name in self._view.headings], grid, "bold")

    def _page(self, grid: Grid, start: int, heights: Sequence[float]) -> ListPage:
        extra = max(0, min((self._room_for(grid) - sum(heights)) / len(heights), _TALLEST_ROW * self._room))
        rows = self._view.rows[start : start + len(heights) * grid.across]
        return ListPage(self._view.first + start, rows, tuple(round(height + extra, 2) for height in heights))


def _breaks(heights: Sequence[float], room: float) -> list[int]:
    """Where each page starts, and where the last one ends."""
    starts, used = [0], 0.0
    for index, height in enumerate(heights):
        if used and used + height > room:
            starts.append(index)
            used = 0
        used += height
    return [*starts, len(heights)]


def _even_breaks(heights: Sequence[float], room: float) -> list[int]:
    """On no more pages than at their fullest, but with the last as full as the others."""
    fullest = _breaks(heights, room)
    pages, total, bottoms = len(fullest) - 1, sum(heights), list(accumulate(heights))
    even = [0, *(bisect_right(bottoms, total * page / pages + 0.01) for page in range(1, pages)), len(heights)]
    fits = all(0 < sum(heights[start:stop]) <= room for start, stop in pairwise(even))
    return even if fits else fullest
