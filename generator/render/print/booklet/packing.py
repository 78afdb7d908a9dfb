"""Fills a chapter's pages from its galleys: where each column ends, and where each line goes.

Every line has a hold: how much empty space is worth leaving so as not to break before it. A column ends wherever the
space that it leaves, plus the hold that it breaks, is least.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby, pairwise

from msgspec import Struct, structs

from generator.render.print.booklet.galley import NEVER, Block, Galley, Line
from generator.render.print.booklet.geometry import BLEED, Geometry

_BALANCING = 0.5  # Evening two columns halves the space that a hold would leave.
_ACROSS = 0.85  # Space under both columns shows more than space under one.
_LEAST_GAP, _MOST_STRETCH = 7.0, 9.0  # A full column shares its spare room among its wider gaps, up to so much each.
_BETWEEN_BANDS = 9.0
_STRAGGLER = 0.25  # The share of a page that is too little for a chapter to end on.
_TIGHTER, _DEEPER = 0.6, 7.0
_UNDER_A_HEADING = 70.0
_EVENING_STEP = 4
_SLACK = 0.01


class Piece(Struct, frozen=True):
    """Some lines of one block, with the first one's top at (`left`, `top`) from the text area's left and the trim."""

    galley: Galley
    block: Block
    start: int
    stop: int
    left: float
    top: float
    repeats: bool = False  # It is a table's header again.

    @property
    def lines(self) -> list[Line]:
        return self.block.lines[self.start : self.stop]

    @property
    def shift(self) -> float:
        """From the galley's heights to the page's."""
        return self.top - self.block.lines[self.start].top

    @property
    def bottom(self) -> float:
        return self.block.lines[self.stop - 1].bottom + self.shift


class _Band:
    """Blocks that are all in columns, or all across the page, laid end to end."""

    def __init__(self, blocks: list[tuple[Galley, Block]], spacing: float) -> None:
        self.places: list[tuple[Galley, Block, int]] = []
        self.tops: list[float] = []  # Less any header that is repeated when the line opens a column.
        self.bottoms: list[float] = []
        self.holds: list[float] = []
        self.forced: list[int] = []  # The lines that must open a column.
        last: Block | None = None
        for galley, block in blocks:
            start = self.bottoms[-1] + max(last.space_after, block.space_before) * spacing if last else 0
            shift, first = start - block.lines[0].top, len(self.places)
            for index, line in enumerate(block.lines):
                self.places.append((galley, block, index))
                self.tops.append(line.top + shift - _header_height(block, line))
                self.bottoms.append(line.bottom + shift)
                self.holds.append(line.hold)
            if last and last.holds_next:
                self.holds[first] = NEVER
            if block.starts == "column" and first:
                self.forced.append(first)
            last = block
        if last and last.holds_next:  # A heading over the next band needs room for the start of that.
            self.bottoms[-1] += _UNDER_A_HEADING
        self.end = len(self.places)
        self.holds.append(0)

    def height(self, start: int, stop: int) -> float:
        return self.bottoms[stop - 1] - self.tops[start] if stop > start else 0

    def _reach(self, start: int, room: float) -> int:
        return max(start, bisect_right(self.bottoms, self.tops[start] + room + _SLACK, start))

    def _column_end(self, start: int, room: float, weight: float, must_advance: bool) -> int:
        if start == self.end:
            return start
        reach = self._reach(start, room)
        if forced := [line for line in self.forced if start < line <= reach]:
            return forced[0]
        choices = range(reach, start if must_advance else start - 1, -1)
        return min(choices, key=lambda stop: self.holds[stop] * weight - self.height(start, stop), default=start + 1)

    def column_ends(self, start: int, columns: int, room: float, weight: float, must_advance: bool) -> list[int]:
        """The start, and then where each column of one page ends."""
        stops = [start]
        for column in range(columns):
            stops.append(self._column_end(stops[-1], room, weight, must_advance and not column))
        return stops

    def even_split(self, start: int, room: float) -> int:
        """Where to divide the rest between two columns of this height, given that it can be."""
        if forced := [line for line in self.forced if start < line]:
            return forced[0]
        choices = [stop for stop in range(self._reach(start, room), start, -1) if self.height(stop, self.end) <= room]

        def cost(stop: int) -> float:
            left, right = self.height(start, stop), self.height(stop, self.end)
            return max(left, right + 1) + self.holds[stop] * _BALANCING

        return min(choices, key=cost, default=self._column_end(start, room, 1, must_advance=True))

    def pieces(self, start: int, stop: int, left: float, top: float, spare: float = 0) -> Iterator[Piece]:
        if stop == start:
            return
        runs = [list(run) for _, run in groupby(range(start, stop), key=lambda line: id(self.places[line][1]))]
        gaps = [run[0] for run in runs[1:] if self.tops[run[0]] - self.bottoms[run[0] - 1] >= _LEAST_GAP]
        gaps = [line for line in gaps if self.holds[line] < NEVER]
        stretch = min(_MOST_STRETCH, spare / len(gaps)) if gaps else 0
        shift = top - self.tops[start]
        for run in runs:
            galley, block, index = self.places[run[0]]
            line = block.lines[index]
            shift += stretch if run[0] in gaps else 0
            if line.header is not None:
                yield Piece(galley, block, line.header, line.header + 1, left, top, repeats=True)
            own_top = self.tops[run[0]] + _header_height(block, line) + shift
            yield Piece(galley, block, index, index + len(run), left, own_top)


def _header_height(block: Block, line: Line) -> float:
    return 0 if line.header is None else block.lines[line.header].bottom - block.lines[line.header].top


class _Packer:
    def __init__(self, geometry: Geometry, spacing: float) -> None:
        self.pages: list[list[Piece]] = [[]]
        self._geometry, self._spacing = geometry, spacing
        self._top = geometry.top  # Of the room that is left.
        self._has_text = False
        self._wants_text = True  # What is above, a heading or a chapter's title, must not be left alone.
        self._space = 0.0  # Owed to what is above.

    def open_with(self, galley: Galley, opener: Block) -> None:
        piece = Piece(galley, opener, 0, len(opener.lines), 0, -BLEED)
        self.pages[-1].append(piece)
        self._top = piece.bottom + self._geometry.below_opener

    def turn_page(self) -> None:
        self.pages.append([])
        self._top, self._has_text = self._geometry.top, False

    def pour(self, blocks: list[tuple[Galley, Block]], columns: int) -> None:
        band, start = _Band(blocks, self._spacing), 0
        if self._has_text and blocks[0][1].starts == "page":
            self.turn_page()
        elif self._has_text:
            self._top += max(self._space, blocks[0][1].space_before, _BETWEEN_BANDS)
        while (start := self._fill(band, start, columns)) < band.end:
            self.turn_page()
        self._top = max(piece.bottom for piece in self.pages[-1])
        self._space, self._has_text = blocks[-1][1].space_after, True
        self._wants_text = blocks[-1][1].holds_next

    def _fill(self, band: _Band, start: int, columns: int) -> int:
        """Puts as much of the band on this page as belongs there, and returns the first line that is left."""
        geometry = self._geometry
        room = geometry.bottom - self._top
        weight = 1 if columns == geometry.columns else _ACROSS
        must_advance = not self.pages[-1] or (self._wants_text and band.height(start, start + 1) <= room)
        stops = band.column_ends(start, columns, room, weight, must_advance)
        if stops[-1] == band.end and columns == 2:
            stops[1] = band.even_split(start, room)
        elif stops[-1] == band.end and columns > 2:
            rooms = range(int(band.height(start, band.end) / columns), int(room), _EVENING_STEP)
            tries = (band.column_ends(start, columns, less, weight, must_advance=True) for less in rooms)
            stops = next((each for each in tries if each[-1] == band.end), stops)
        for column, (first, stop) in enumerate(pairwise(stops)):
            spare = room - band.height(first, stop) if stops[-1] < band.end and stop not in band.forced else 0
            left = column * (geometry.width_of(columns) + geometry.gap)
            self.pages[-1] += band.pieces(first, stop, left, self._top, max(0, spare))
        return stops[-1]


def pack_chapter(galleys: list[Galley], geometry: Geometry) -> list[list[Piece]]:
    """The pieces on each of its pages. To save a last page of only a few lines, it is set tighter and a line deeper."""
    pages = _pack(galleys, geometry, spacing=1)
    if len(pages) > 1 and max(piece.bottom for piece in pages[-1]) < geometry.top + _STRAGGLER * geometry.height:
        tighter = _pack(galleys, structs.replace(geometry, bottom=geometry.bottom + _DEEPER), _TIGHTER)
        return tighter if len(tighter) < len(pages) else pages
    return pages


def _pack(galleys: list[Galley], geometry: Geometry, spacing: float) -> list[list[Piece]]:
    packer = _Packer(geometry, spacing)
    columns = {"across": 1, "column": geometry.columns, "narrow": geometry.columns + 1}
    band: list[tuple[Galley, Block]] = []
    starts = ""  # What an empty block has asked of the next one.
    for galley, block in [(each, own) for each in galleys for own in each.blocks]:
        if block.role == "opener":
            packer.open_with(galley, block)
        elif block.starts and not any(line.marks for line in block.lines):
            starts = "page" if starts == "page" else block.starts
        elif block.role in columns:
            block, starts = structs.replace(block, starts=starts) if starts else block, ""
            if band and (block.starts == "page" or columns[block.role] != columns[band[0][1].role]):
                packer.pour(band, columns[band[0][1].role])
                band = []
            band.append((galley, block))
    if band:
        packer.pour(band, columns[band[0][1].role])
    return packer.pages
