"""Fills a chapter's pages from its galleys: where each column ends, and where each line goes.

Every line has a hold: how much empty space is worth leaving so as not to break before it. A column ends wherever the
space that it leaves, plus the hold that it breaks, is least. That sum is its waste. Where a column would waste much,
the ones before it end sooner, since several small gaps show less than one large one.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct, structs

from generator.render.print.booklet.galley import NEVER, Galley, GalleyBlock, GalleyLine
from generator.render.print.booklet.geometry import BLEED, Geometry

_BALANCING = 0.5  # Evening two columns halves the space that a hold would leave.
_ACROSS = 0.85  # Space under both columns shows more than space under one.
_LEAST_GAP, _MOST_STRETCH = 7.0, 14.0  # A full column shares its spare room among its wider gaps, up to so much each.
_BETWEEN_BANDS, _ABOVE_RUN_ON = 9.0, 44.0
_STRAGGLER = 0.3  # The share of a page that is too little for a chapter to end on.
_DEEPER, _TIGHTENED_PAGES = 7.0, 4
_LOOK_AHEAD, _EARLIER_ENDS = 2, 2  # Columns, and the blocks that one may hand on to the next.
_SMALL_WASTE = 0.12  # Of a column. It is not worth sharing out.
_UNDER_A_HEADING = 70.0
_EVENING_STEP = 4
_SLACK = 0.01


class _Fit(Struct, frozen=True):
    """How closely a chapter is set."""

    spacing: float = 1  # The share that is kept of the space between blocks.
    carding: float = 0  # What is taken from between lines of type, in ems.


_TIGHTER = (_Fit(0.6), _Fit(0.6, 0.05), _Fit(0.5, 0.09), _Fit(0.4, 0.13))


class Strip(Struct, frozen=True):
    """Some lines of one block, with the first one's top at (`left`, `top`) from the text area's left and the trim."""

    galley: Galley
    block: GalleyBlock
    start: int
    stop: int
    left: float
    top: float
    repeats: bool = False  # It is a table's header again.

    @property
    def lines(self) -> list[GalleyLine]:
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

    def __init__(self, blocks: list[tuple[Galley, GalleyBlock]], fit: _Fit, geometry: Geometry) -> None:
        self._column_height = geometry.height
        self._ends: dict[tuple[int, float], int] = {}  # Of columns that were tried, by their start and room.
        self._carded: set[int] = set()  # The lines that are moved up from where the galley has them.
        self.places: list[tuple[Galley, GalleyBlock, int]] = []
        self.tops: list[float] = []  # Less any header that is repeated when the line opens a column.
        self.bottoms: list[float] = []
        self.holds: list[float] = []
        self.forced: list[int] = []  # The lines that must open a column.
        last: GalleyBlock | None = None
        for galley, block in blocks:
            start = self.bottoms[-1] + max(last.space_after, block.space_before) * fit.spacing if last else 0
            shift, first = start - block.lines[0].top, len(self.places)
            for index, line in enumerate(block.lines):
                if fit.carding and _can_close_up(block, index):
                    shift -= fit.carding * geometry.size
                    self._carded.add(len(self.places))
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

    def _wastes(self, start: int, stop: int, rooms: list[float]) -> list[float]:
        """Of a column that ends here, and of those after it if each is as full as it can be."""
        if stop == self.end or stop in self.forced:
            return [0]
        waste = rooms[0] - self.height(start, stop) + self.holds[stop]
        if len(rooms) == 1:
            return [waste]
        if (stop, rooms[1]) not in self._ends:
            self._ends[stop, rooms[1]] = self._column_end(stop, rooms[1], 1, must_advance=True)
        return [waste, *self._wastes(stop, self._ends[stop, rooms[1]], rooms[1:])]

    def _sooner(self, start: int, stop: int, rooms: list[float]) -> int:
        """The end of a column, moved up by a block or two if that evens out a large gap ahead."""
        wastes = self._wastes(start, stop, rooms)
        if max(wastes) < _SMALL_WASTE * self._column_height:
            return stop
        starts = [line for line in range(stop - 1, start, -1) if not self.holds[line] and not self.places[line][2]]
        choices = {end: self._wastes(start, end, rooms) for end in (stop, *starts[:_EARLIER_ENDS])}
        return min(choices, key=lambda end: sum(waste**2 for waste in choices[end]))

    def page_ends(self, start: int, columns: int, room: float, weight: float, must_advance: bool) -> list[int]:
        """As `column_ends`, but with an eye to the columns that follow."""
        stops = self.column_ends(start, columns, room, weight, must_advance)
        if stops[-1] in (start, self.end) or weight != 1:
            return stops
        stops, rooms = [start], [room] * columns + [self._column_height] * _LOOK_AHEAD
        for column in range(columns):
            stop = self._column_end(stops[-1], room, weight, must_advance and not column)
            stops.append(self._sooner(stops[-1], stop, rooms[column : column + _LOOK_AHEAD + 1]))
        return stops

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

    def strips(self, start: int, stop: int, left: float, top: float, spare: float = 0) -> Iterator[Strip]:
        if stop == start:
            return
        cuts = [line for line in range(start + 1, stop) if not self.places[line][2] or line in self._carded]
        runs = [range(first, last) for first, last in pairwise([start, *cuts, stop])]
        gaps = [run[0] for run in runs[1:] if self.tops[run[0]] - self.bottoms[run[0] - 1] >= _LEAST_GAP]
        gaps = [line for line in gaps if self.holds[line] < NEVER]
        stretch = min(_MOST_STRETCH, spare / len(gaps)) if gaps else 0
        shift = top - self.tops[start]
        for run in runs:
            galley, block, index = self.places[run[0]]
            line = block.lines[index]
            shift += stretch if run[0] in gaps else 0
            if line.header is not None:
                yield Strip(galley, block, line.header, line.header + 1, left, top, repeats=True)
            own_top = self.tops[run[0]] + _header_height(block, line) + shift
            yield Strip(galley, block, index, index + len(run), left, own_top)


def _can_close_up(block: GalleyBlock, index: int) -> bool:
    """A background or border would not follow its lines."""
    line, above = block.lines[index], block.lines[index - 1]
    return index > 0 and not block.decoration and line.is_type and above.is_type and line.top > above.bottom - 1


def _header_height(block: GalleyBlock, line: GalleyLine) -> float:
    return 0 if line.header is None else block.lines[line.header].bottom - block.lines[line.header].top


class _Packer:
    def __init__(self, geometry: Geometry, fit: _Fit) -> None:
        self.pages: list[list[Strip]] = [[]]
        self._geometry, self._fit = geometry, fit
        self._top = geometry.top  # Of the room that is left.
        self._has_text = False
        self._wants_text = True  # What is above, a heading or a chapter's title, must not be left alone.
        self._space = 0.0  # Owed to what is above.

    def open_with(self, galley: Galley, opener: GalleyBlock) -> None:
        strip = Strip(galley, opener, 0, len(opener.lines), 0, -BLEED)
        self.pages[-1].append(strip)
        self._top = strip.bottom + self._geometry.below_opener

    def turn_page(self) -> None:
        self.pages.append([])
        self._top, self._has_text = self._geometry.top, False

    def pour(self, blocks: list[tuple[Galley, GalleyBlock]], columns: int) -> None:
        band, start = _Band(blocks, self._fit, self._geometry), 0
        if self._has_text and blocks[0][1].starts == "page":
            self.turn_page()
        elif self._has_text:
            self._top += max(self._space, blocks[0][1].space_before, _BETWEEN_BANDS)
        while (start := self._fill(band, start, columns)) < band.end:
            self.turn_page()
        self._top = max(strip.bottom for strip in self.pages[-1])
        self._space, self._has_text = blocks[-1][1].space_after, True
        self._wants_text = blocks[-1][1].holds_next

    def _fill(self, band: _Band, start: int, columns: int) -> int:
        """Puts as much of the band on this page as belongs there, and returns the first line that is left."""
        geometry = self._geometry
        room = geometry.bottom - self._top
        weight = 1 if columns == geometry.columns else _ACROSS
        must_advance = not self.pages[-1] or (self._wants_text and band.height(start, start + 1) <= room)
        stops = band.page_ends(start, columns, room, weight, must_advance)
        if stops[-1] == band.end and columns == 2:
            stops[1] = band.even_split(start, room)
        elif stops[-1] == band.end and columns > 2:
            rooms = range(int(band.height(start, band.end) / columns), int(room), _EVENING_STEP)
            tries = (band.column_ends(start, columns, less, weight, must_advance=True) for less in rooms)
            stops = next((each for each in tries if each[-1] == band.end), stops)
        for column, (first, stop) in enumerate(pairwise(stops)):
            spare = room - band.height(first, stop) if stops[-1] < band.end and stop not in band.forced else 0
            left = column * (geometry.width_of(columns) + geometry.gap)
            self.pages[-1] += band.strips(first, stop, left, self._top, max(0, spare))
        return stops[-1]


def pack_chapter(galleys: list[Galley], geometry: Geometry) -> list[list[Strip]]:
    """The strips on each of its pages. To save a last page of a few lines, its end is set tighter and deeper."""
    blocks = [(galley, block) for galley in galleys for block in galley.blocks]
    pages = _pour_all(blocks, geometry, _Fit())
    if len(pages) == 1 or max(strip.bottom for strip in pages[-1]) >= geometry.top + _STRAGGLER * geometry.height:
        return pages
    earlier = range(len(pages) - _TIGHTENED_PAGES, 0, -1)
    kept = next((number for number in earlier if _opens_with_a_block(pages[number])), 0)
    first = [id(block.lines) for _, block in blocks].index(id(pages[kept][0].block.lines)) if kept else 0
    deeper = structs.replace(geometry, bottom=geometry.bottom + _DEEPER)
    tries = (pages[:kept] + _pour_all(blocks[first:], deeper, fit) for fit in _TIGHTER)
    return next((tighter for tighter in tries if len(tighter) < len(pages)), pages)


def _opens_with_a_block(page: list[Strip]) -> bool:
    return bool(page) and not page[0].start and not page[0].repeats


def pack_below(page: list[Strip], galleys: list[Galley], geometry: Geometry) -> list[Strip] | None:
    """A short index under what the page holds already, with its lesser title. None if it needs more room."""
    top = max((strip.bottom for strip in page), default=geometry.top) + _ABOVE_RUN_ON
    if top > geometry.bottom - 2 * _UNDER_A_HEADING:
        return None
    blocks = [(galley, block) for galley in galleys for block in galley.blocks]
    by_role = {block.role: block for block in galleys[0].blocks}
    if "opener" not in by_role or not (title := by_role.get("run-on-title")):  # A kit may have its own template.
        return None
    anchors = [anchor for line in by_role["opener"].lines for anchor in line.anchors]
    lines = [structs.replace(title.lines[0], anchors=anchors), *title.lines[1:]]
    blocks[0] = galleys[0], structs.replace(title, role="across", lines=lines)  # In place of the opener.
    pages = _pour_all(blocks, structs.replace(geometry, top=top), _Fit())
    return pages[0] if len(pages) == 1 else None


def _pour_all(blocks: list[tuple[Galley, GalleyBlock]], geometry: Geometry, fit: _Fit) -> list[list[Strip]]:
    packer = _Packer(geometry, fit)
    columns = {"across": 1, "column": geometry.columns, "narrow": geometry.columns + 1}
    band: list[tuple[Galley, GalleyBlock]] = []
    starts = ""  # What an empty block has asked of the next one.
    for galley, block in blocks:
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
