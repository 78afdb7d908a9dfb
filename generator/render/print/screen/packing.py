"""Fills panels with pieces, at one size of type. A panel is bands down the page, and a band is columns across it.

Columns need not be equally wide: each is so many twelfths of the panel, and every such division is tried. Lengths are
in ems.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import groupby
from math import inf
from typing import NamedTuple

from msgspec import structs

from generator.render.print.screen.measure import Ruler, Shape
from generator.render.print.screen.units import Piece

GUTTER, BAND_GAP = 1.7, 1.0
_PASSAGE_GAP, _UNIT_GAP = 0.85, 0.4
_NARROWEST_COLUMN, _USUAL_COLUMN = 9.5, 22
_FEWEST_ROWS = 3  # On either side of a break in a table.
_LOOK_AHEAD = 16  # Passages that may be brought forward to fill a panel.
_MOST_BANDS = 3

Widths = tuple[float, ...]


class PanelColumn(NamedTuple):
    width: float
    pieces: list[Piece]
    height: float


class Band(NamedTuple):
    columns: list[PanelColumn]

    @property
    def height(self) -> float:
        return max(column.height for column in self.columns)


def pieces_of(bands: Iterable[Band]) -> list[Piece]:
    return [piece for band in bands for column in band.columns for piece in column.pieces]


def height_of(bands: Sequence[Band]) -> float:
    return sum(band.height + BAND_GAP for band in bands) - BAND_GAP


def gap_before(piece: Piece) -> float:
    return _PASSAGE_GAP if piece.opens or piece.start else _UNIT_GAP


def by_passage(pieces: Iterable[Piece]) -> list[list[Piece]]:
    return [list(group) for _, group in groupby(pieces, lambda piece: piece.unit.passage.place)]


class Packer:
    """`columns` fixes their number. `squeezed` saves room at any cost: tables break, and topics mix."""

    def __init__(
        self, ruler: Ruler, *, width: float, room: float, compact: bool, columns: int = 0, squeezed: bool = False
    ) -> None:
        self.ruler, self.width, self.room, self.compact = ruler, width, room, compact
        self._squeezed = squeezed
        self._shapes: dict[tuple[Piece, float], Shape] = {}
        self._areas: dict[Piece, float] = {}
        self._is_long: dict[Piece, bool] = {}
        self._tightest: dict[tuple[Piece, ...], Band | None] = {}
        self._usual = self._widths([1] * (columns or max(1, int(width / _USUAL_COLUMN))))
        if columns:
            self.in_order = self.any_order = [self._usual]
        else:
            equal = [(1,) * count for count in range(1, 9)]
            self.in_order = self._wide_enough([*equal, *_divisions(12, 3)])
            self.any_order = self._wide_enough([*equal, *(d for d in _divisions(12, 2) if d == tuple(sorted(d))[::-1])])
        self._all_widths = sorted({each for widths in (*self.in_order, *self.any_order) for each in widths} | {width})

    def _widths(self, shares: Sequence[int]) -> Widths:
        return tuple(round((self.width + GUTTER) * share / sum(shares) - GUTTER, 6) for share in shares)

    def _wide_enough(self, divisions: list[tuple[int, ...]]) -> list[Widths]:
        return [widths for widths in dict.fromkeys(map(self._widths, divisions)) if min(widths) >= _NARROWEST_COLUMN]

    def shape(self, piece: Piece, width: float) -> Shape:
        if (shape := self._shapes.get((piece, width))) is None:
            shape = self._shapes[piece, width] = self.ruler.shape(piece, width, self.compact, width > self.width - 0.01)
        return shape

    def area(self, pieces: Iterable[Piece]) -> float:
        """The least share of a panel that they could take."""
        for piece in (pieces := list(pieces)):
            if piece not in self._areas:
                areas = ((self.shape(piece, w).height + gap_before(piece)) * (w + GUTTER) for w in self._all_widths)
                self._areas[piece] = min(areas) / (self.room * (self.width + GUTTER))
        return sum(map(self._areas.__getitem__, pieces))

    def _may_split(self, piece: Piece) -> bool:
        """Only a table that no panel could hold whole."""
        if piece.stop - piece.start < 2:
            return False
        if self._squeezed or not piece.is_whole:
            return True
        if piece not in self._is_long:
            self._is_long[piece] = all(self.shape(piece, width).height > self.room for width in self._all_widths)
        return self._is_long[piece]

    def _take(self, column: PanelColumn, pieces: Sequence[Piece], room: float) -> tuple[PanelColumn, list[Piece]]:
        """The column with as many of the pieces as fit, and the rest."""
        taken, height = list(column.pieces), column.height
        for index, piece in enumerate(pieces):
            gap = gap_before(piece) if taken else 0
            if height + gap + self.shape(piece, column.width).height <= room:
                taken.append(piece)
                height += gap + self.shape(piece, column.width).height
                continue
            rest = list(pieces[index:])
            if self._may_split(piece) and (
                first := self._first_rows(piece, column.width, room - height - gap, not taken)
            ):
                taken.append(first)
                height += gap + self.shape(first, column.width).height
                rest[0] = structs.replace(piece, start=first.stop)
            return PanelColumn(column.width, taken, height), rest
        return PanelColumn(column.width, taken, height), []

    def _first_rows(self, piece: Piece, width: float, room: float, is_at_top: bool) -> Piece | None:
        fewest = 1 if is_at_top else _FEWEST_ROWS
        low, high = 0, piece.stop - piece.start - (_FEWEST_ROWS if piece.stop - piece.start > 5 else 1)
        high = min(high, int(room * width / 6))  # No row is smaller than that.
        while low < high:
            middle = (low + high + 1) // 2
            if self.shape(Piece(piece.unit, piece.start, piece.start + middle), width).height <= room:
                low = middle
            else:
                high = middle - 1
        return structs.replace(piece, stop=piece.start + low) if low >= fewest else None

    def pour(
        self, pieces: Sequence[Piece], widths: Widths, room: float, tidy: bool = False
    ) -> tuple[Band, list[Piece]]:
        """Down each column in turn. With `tidy`, a passage that would break starts a column."""
        columns: list[PanelColumn] = []
        rest = list(pieces)
        for width in widths:
            offered = [rest[0].at_top(), *rest[1:]] if columns and rest else rest
            column, left = self._take(PanelColumn(width, [], 0), offered, room)
            left = left if column.pieces else rest
            if tidy and left and not left[0].opens:
                whole = max((index for index, piece in enumerate(column.pieces) if piece.opens), default=0)
                if whole:
                    column, left = self._take(PanelColumn(width, [], 0), offered[:whole], room)[0], rest[whole:]
            columns.append(column)
            rest = left
        return Band(columns), rest

    def slot_in(
        self, pieces: Sequence[Piece], widths: Widths, room: float, most: float = inf
    ) -> tuple[Band, list[Piece]]:
        """Each passage goes into the first column with room for it, until they add up to `most` of a panel.

        One that must wait can be overtaken only by others of its topic.
        """
        columns, area = [PanelColumn(width, [], 0) for width in widths], 0.0
        rest: list[list[Piece]] = []
        waiting = by_passage(pieces)
        for number, passage in enumerate(waiting):
            if len(rest) >= _LOOK_AHEAD:
                return Band(columns), [piece for each in (*rest, *waiting[number:]) for piece in each]
            left = passage
            topic = passage[0].unit.passage.topic
            is_in_turn = not rest or self._squeezed or topic == rest[0][0].unit.passage.topic
            if is_in_turn and (not area or area + self.area(passage) / 2 <= most):
                left = self._slot_passage(columns, passage, room, may_break=not rest)
                area += self.area(passage) - self.area(left)
            rest += [left] if left else []
        return Band(columns), [piece for each in rest for piece in each]

    def _slot_passage(
        self, columns: list[PanelColumn], passage: list[Piece], room: float, may_break: bool
    ) -> list[Piece]:
        """Changes `columns`, and returns what is left. Only a passage that fits no column whole flows over several."""
        for index, column in enumerate(columns):
            height = sum(self.shape(piece, column.width).height + gap_before(piece) for piece in passage)
            if column.height + height - (0 if column.pieces else gap_before(passage[0])) <= room + 1e-9:
                columns[index], left = self._take(column, passage, room + 1e-6)
                return left
        is_long = self._may_split(passage[0]) or (len(passage) > 1 and self.area(passage) > 0.25)
        if may_break and (is_long or not any(column.pieces for column in columns)):
            last_used = max((index for index, column in enumerate(columns) if column.pieces), default=0)
            for index in range(last_used, len(columns)):
                columns[index], passage = self._take(columns[index], passage, room)
        return passage

    def tightest(self, pieces: Sequence[Piece]) -> Band | None:
        """The shortest band that holds them all, in order."""
        key = tuple(pieces)
        if key not in self._tightest:
            best = None
            for widths in self.in_order if len(pieces) > 1 else [(self.width,)]:
                best = self.level(pieces, widths, best.height - 0.5 if best else self.room) or best
            self._tightest[key] = best
        return self._tightest[key]

    def level(self, pieces: Sequence[Piece], widths: Widths, room: float, way: str = "pour") -> Band | None:
        """These columns, as short as will hold all the pieces. `way` is "pour", "tidy" or "slot"."""

        def attempt(height: float) -> Band | None:
            if way == "slot":
                band, rest = self.slot_in(pieces, widths, height)
            else:
                band, rest = self.pour(pieces, widths, height, tidy=way == "tidy")
            return None if rest else band

        best, too_short = attempt(room), 0.0
        while best and best.height - too_short > 0.5 and len(widths) > 1:
            middle = (best.height + too_short) / 2
            if band := attempt(middle):
                best = band
            else:
                too_short = middle
        return best

    def openings(self, pieces: Sequence[Piece]) -> Iterator[tuple[list[Band], Sequence[Piece]]]:
        """Ways to start a panel, each with what is left: with nothing, or with bands that end around a wide table."""
        stacks: dict[int, list[Band]] = {0: []}
        for cut in self._band_breaks(pieces):
            options = (
                [*bands, band]
                for start, bands in stacks.items()
                if len(bands) < _MOST_BANDS and (band := self.tightest(pieces[start:cut]))
            )
            if (best := min(options, key=height_of, default=None)) and height_of(best) <= self.room:
                stacks[cut] = best
        return ((bands, pieces[cut:]) for cut, bands in stacks.items())

    def _band_breaks(self, pieces: Sequence[Piece]) -> list[int]:
        cuts, area = set(), 0.0
        for index, piece in enumerate(pieces):
            if area > 1:
                break
            area += self.area([piece])
            if self.shape(piece, self._usual[0]).height > self.room:
                cuts |= {index, index + 1} if area <= 1 else {index}
        return sorted(cuts - {0})

    def room_below(self, bands: list[Band]) -> float:
        return self.room - height_of(bands) - BAND_GAP

    def fill(self, pieces: Sequence[Piece], any_order: bool, most: float = inf) -> tuple[list[Band], list[Piece]]:
        """As much as one panel holds, up to about `most` of its area, and the rest."""
        if any_order:
            return self._fill_in_any_order(pieces, most)
        offered, area = 0, 0.0
        while offered < len(pieces) and (not offered or area + self.area([pieces[offered]]) / 2 <= most) and area < 1.5:
            area += self.area([pieces[offered]])
            offered += 1
        options = []
        for bands, following in self.openings(pieces[:offered]):
            for widths in self.in_order:
                band, rest = self.pour(following, widths, self.room_below(bands))
                options.append(([*bands, band] if band.height else bands, rest))
        bands, rest = min(options, key=lambda option: (len(option[1]), -option[1][0].start if option[1] else 0))
        return bands, [*rest, *pieces[offered:]]

    def _fill_in_any_order(self, pieces: Sequence[Piece], most: float) -> tuple[list[Band], list[Piece]]:
        """The fullest arrangement that starts with the first piece, so that nothing waits for ever."""
        options: list[tuple[list[Band], list[Piece]]] = [([], list(pieces))]
        for bands, following in self.openings(pieces[:1]):
            waiting, budget = [*following, *pieces[1:]], most - self.area(pieces_of(bands))
            for widths in self.any_order:
                band, rest = self.slot_in(waiting, widths, self.room_below(bands), budget)
                if not rest or rest[0] != pieces[0]:
                    options.append(([*bands, band] if band.height else bands, rest))
        return max(options, key=lambda option: self._worth(pieces_of(option[0]), pieces))

    def _worth(self, placed: list[Piece], waiting: Sequence[Piece]) -> float:
        """Area, with a little more for what was next in turn, so that neighbours in the book stay together."""
        next_in_turn = set(waiting[: len(placed)])
        return self.area(placed) + 0.15 * self.area(piece for piece in placed if piece in next_in_turn)


@cache
def _divisions(whole: int, least: int) -> list[tuple[int, ...]]:
    """Every way to write `whole` as a sum, in order, of parts no smaller than `least`."""
    firsts = range(least, whole - least + 1)
    return [(whole,), *((first, *rest) for first in firsts for rest in _divisions(whole - first, least))]
