"""A chapter's lines, laid end to end, and the strips that are cut from them to be put on pages."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import pairwise

from msgspec import Struct

from generator.render.print.booklet.geometry import Geometry
from generator.render.print.galley import NEVER, Galley, GalleyBlock, GalleyLine

_LEAST_GAP, _MOST_STRETCH = 7.0, 14.0  # A full column shares its spare room among its wider gaps, up to so much each.
_BETWEEN_BANDS = 9.0
_SLACK = 0.01


class Tightness(Struct, frozen=True):
    """How closely a chapter is set."""

    spacing: float = 1  # The share that is kept of the space between blocks.
    carding: float = 0  # What is taken from between lines of type, in ems.


class Strip(Struct, frozen=True):
    """Some lines of one block, with the first one's top at (`left`, `top`) from the text area's left and the trim."""

    galley: Galley
    block: GalleyBlock
    start: int
    stop: int
    left: float
    top: float
    repeats: bool = False  # It is a table's header again.
    scale: float = 1

    @property
    def lines(self) -> list[GalleyLine]:
        return self.block.lines[self.start : self.stop]

    @property
    def shift(self) -> float:
        """From the galley's heights, once they are scaled, to the page's."""
        return self.top - self.block.lines[self.start].top * self.scale

    @property
    def bottom(self) -> float:
        return self.block.lines[self.stop - 1].bottom * self.scale + self.shift


# A line, by its galley, its block and its place in that.
LineAddress = tuple[Galley, GalleyBlock, int]


class Ribbon:
    """Lines are known by their numbers. A band is a run of them that is all in columns, or all across the page."""

    def __init__(self, addresses: Iterable[LineAddress], tightness: Tightness, geometry: Geometry) -> None:
        self.addresses = list(addresses)
        self.end = len(self.addresses)
        self.holds: list[float] = []
        self.new_pages: set[int] = set()  # The lines that must open a page.
        self._geometry = geometry
        self._tops: list[float] = []  # Less any header that is repeated when the line opens a column.
        self._bottoms: list[float] = []
        self._given = [0.0]  # What all the pictures before each line can give.
        self._new_columns: list[int] = []
        self._band_ends: list[int] = []
        self._carded: set[int] = set()  # The lines that are moved up from where the galley has them.
        last, shift = None, 0.0
        for number, (_, block, index) in enumerate(self.addresses):
            line = block.lines[index]
            self.holds.append(line.hold)
            if last is not None and block is not last:
                shift = self._join(number, last, block, tightness) - line.top
            elif tightness.carding and _can_close_up(block, index):
                shift -= tightness.carding * geometry.size
                self._carded.add(number)
            self._tops.append(line.top + shift - _header_height(block, line))
            self._bottoms.append(line.bottom + shift)
            self._given.append(self._given[-1] + line.give)
            last = block
        self.holds.append(0)
        self._band_ends.append(self.end)
        self._least_bottoms = [bottom - given for bottom, given in zip(self._bottoms, self._given[1:], strict=True)]

    def _join(self, number: int, last: GalleyBlock, block: GalleyBlock, tightness: Tightness) -> float:
        """Notes what may happen between two blocks, and returns where the second starts."""
        space = max(last.space_after, block.space_before) * tightness.spacing
        if space < _SLACK and last.lines[-1].is_type and not (last.decoration or block.decoration):
            space -= tightness.carding * self._geometry.size  # As between the lines of one paragraph.
        if block.starts == "page" or self.columns_at(number) != self.columns_at(number - 1):
            self._band_ends.append(number)
            space = space if last.holds_next else max(space, _BETWEEN_BANDS)
        elif block.starts == "column":
            self._new_columns.append(number)
        if block.starts == "page":
            self.new_pages.add(number)
        self.holds[number] = 0 if block.starts else NEVER if last.holds_next else self.holds[number]
        return self._bottoms[-1] + space

    def columns_at(self, line: int) -> int:
        role = self.addresses[line][1].role
        return 1 if role == "across" else self._geometry.columns + 1 if role == "narrow" else self._geometry.columns

    def band_end(self, line: int) -> int:
        return self._band_ends[bisect_right(self._band_ends, line)]

    def column_break(self, line: int) -> int | None:
        """The next line of this band that must open a column."""
        place = bisect_right(self._new_columns, line)
        is_in_band = place < len(self._new_columns) and self._new_columns[place] < self.band_end(line)
        return self._new_columns[place] if is_in_band else None

    def space_above(self, line: int) -> float:
        return self._tops[line] - self._bottoms[line - 1]

    def height(self, start: int, stop: int) -> float:
        return self._bottoms[stop - 1] - self._tops[start] if stop > start else 0

    def least_depth(self) -> float:
        """Of all its bands one under another, were their columns even and their pictures small."""
        bands = (band for band in pairwise([0, *self._band_ends]) if band[0] < band[1])
        least = ((self.height(*band) - self._given[band[1]] + self._given[band[0]], band[0]) for band in bands)
        return sum(height / self.columns_at(start) for height, start in least)

    def reach(self, start: int, room: float) -> int:
        """The furthest that a column from this line can go, with its pictures as small as they may be."""
        limit = self._tops[start] - self._given[start] + room + _SLACK
        return bisect_right(self._least_bottoms, limit, start, self.column_break(start) or self.band_end(start))

    def strips(self, start: int, stop: int, left: float, top: float, spare: float) -> Iterator[Strip]:
        """Spare room is spread between the blocks. If there is less than none, the pictures give it."""
        if stop == start:
            return
        can_give = self._given[stop] - self._given[start]
        squeeze = min(1, -spare / can_give) if spare < 0 and can_give else 0
        cuts = [line for line in range(start + 1, stop) if self._is_cut(line, bool(squeeze))]
        gaps = [line for line in cuts if self.space_above(line) >= _LEAST_GAP and self.holds[line] < NEVER]
        stretch = min(_MOST_STRETCH, spare / len(gaps)) if gaps and spare > 0 else 0
        shift = top - self._tops[start]
        for first, last in pairwise([start, *cuts, stop]):
            galley, block, index = self.addresses[first]
            line = block.lines[index]
            shift += stretch if first in gaps else 0
            if line.header is not None and first == start:
                yield Strip(galley, block, line.header, line.header + 1, left, top, repeats=True)
            lost = line.give * squeeze
            scale = 1 - lost / (line.bottom - line.top) if lost else 1
            inset = (1 - scale) * self._geometry.width_of(self.columns_at(first)) / 2
            line_top = self._tops[first] + _header_height(block, line) + shift
            yield Strip(galley, block, index, index + last - first, left + inset, line_top, scale=scale)
            shift -= lost

    def _is_cut(self, line: int, is_squeezed: bool) -> bool:
        is_by_a_picture = is_squeezed and self._given[line + 1] > self._given[line - 1]
        return not self.addresses[line][2] or line in self._carded or is_by_a_picture


def _can_close_up(block: GalleyBlock, index: int) -> bool:
    """A background or border would not follow its lines."""
    line, above = block.lines[index], block.lines[index - 1]
    return index > 0 and not block.decoration and line.is_type and above.is_type and line.top > above.bottom - 1


def _header_height(block: GalleyBlock, line: GalleyLine) -> float:
    return 0 if line.header is None else block.lines[line.header].bottom - block.lines[line.header].top
