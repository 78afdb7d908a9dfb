"""Chooses where each column and page of a chapter ends.

Every line has a hold: the empty space that is as bad as a break before it. A column's cost is the square of the space
that it leaves, plus the square of the hold that it breaks, so several small gaps cost less than one large one. A few
ways to fill each page are followed through the whole chapter, and the cheapest is kept.
"""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise
from operator import attrgetter

from msgspec import Struct

from generator.render.print.booklet.geometry import Geometry
from generator.render.print.booklet.ribbon import Ribbon

_WAYS_FOLLOWED, _ENDS_TRIED = 6, 3  # From one page to the next; of one column.
_HOPELESS = 0.08  # A way that costs this much more than the best is dropped.
_PAPER = 0.04  # The cost of an empty column's paper, apart from how it looks.
_DISTINCT = 0.06  # Of a column. Ends that are closer than this lead to much the same pages.
_SHRINKING = 1.5  # What a picture loses counts for this much more than empty space.
_UNEVEN_END = 0.75  # Uneven columns matter less where the chapter ends.
_FEW_LINES = 0.1  # Of a column. A chapter that ends with less does not divide it.
_EVENING_STEP = 4


class Tier(Struct, frozen=True):
    """Columns side by side on a page."""

    cuts: tuple[int, ...]  # The first line, and then where each column ends.
    top: float
    is_full: bool  # Its band goes on overleaf.


class Paging(Struct, frozen=True):
    """A way to fill the chapter's first pages."""

    cost: float
    stop: int  # The first line that is left.
    tiers: tuple[Tier, ...] = ()  # Of the last of the pages.
    before: "Paging | None" = None


def break_pages(ribbon: Ribbon, geometry: Geometry, top: float) -> list[tuple[Tier, ...]]:
    """The tiers on each page. `top` is where the text starts on the first."""
    filler, ways, best = _PageFiller(ribbon, geometry), [Paging(0, 0)], None
    while ways := [way for way in ways if not best or way.cost < best.cost]:
        longer = sorted((each for way in ways for each in filler.add_page(way, top)), key=attrgetter("cost"))
        by_stop: dict[int, Paging] = {}
        for way in longer:
            by_stop.setdefault(way.stop, way)
        if (whole := by_stop.pop(ribbon.end, None)) and (not best or whole.cost < best.cost):
            best = whole
        hopeful = [way for way in by_stop.values() if way.cost < longer[0].cost + _HOPELESS]
        ways, top = hopeful[:_WAYS_FOLLOWED], geometry.top
    pages = []
    while best and best.before:
        pages.append(best.tiers)
        best = best.before
    return pages[::-1]


class _PageFiller:
    def __init__(self, ribbon: Ribbon, geometry: Geometry) -> None:
        self._ribbon, self._geometry, self._height = ribbon, geometry, geometry.height
        self._column_ends = cache(self._find_column_ends)

    def add_page(self, way: Paging, top: float) -> list[Paging]:
        """The ways to go on for one more page. If the chapter can end on it, it does."""
        ribbon, geometry = self._ribbon, self._geometry
        cost, start, ways = way.cost, way.stop, []
        tiers: tuple[Tier, ...] = ()
        while start < ribbon.end and not (tiers and start in ribbon.new_pages):
            room, columns = geometry.bottom - top, ribbon.columns_at(start)
            weight = geometry.columns / columns  # Space across the page is space in each of its columns.
            if top > geometry.top:  # The band may wait for the next page, but hardly if a title would be left alone.
                waiting = self._cost(room, ribbon.holds[start] if tiers else self._height)
                ways.append(Paging(cost + waiting * geometry.columns, start, tiers, way))
            even = self._even_cuts(start, columns, room)
            if not even or room - ribbon.height(start, even[1][1]) < self._height / 2:
                for more, cuts in self._full_cuts(start, columns, room):
                    if start < cuts[-1] < ribbon.band_end(start):
                        ways.append(
                            Paging(cost + more * weight, cuts[-1], (*tiers, Tier(cuts, top, is_full=True)), way)
                        )
            if not even:
                overfull = Tier((start, start + 1), top, is_full=False)  # A line that no page can hold.
                return ways or [Paging(cost, start + 1, (*tiers, overfull), way)]
            more, cuts = even
            cost, start, tiers = cost + more * weight, cuts[-1], (*tiers, Tier(cuts, top, is_full=False))
            top += min(room, max(ribbon.height(*column) for column in pairwise(cuts)))
            top += ribbon.space_above(start) if start < ribbon.end else 0
        blank = max(0, geometry.bottom - top) / self._height
        whole = Paging(cost + _PAPER * blank * geometry.columns, start, tiers, way)
        return [whole] if cost - way.cost < 1 else [whole, *ways]  # Unless that breaks what must never be broken.

    def _cost(self, spare: float, hold: float) -> float:
        """Of a column with this much room to spare, or to be taken from its pictures."""
        spare, hold = spare / self._height, hold / self._height
        return hold * hold + (spare * (spare + _PAPER) if spare >= 0 else _SHRINKING * spare * spare)

    def _find_column_ends(self, start: int, room: float) -> list[tuple[float, int]]:
        """The few best, each after its cost."""
        ribbon = self._ribbon
        reach = ribbon.reach(start, room)
        if reach == start:
            return [(self._cost(room, 0), start)]
        if reach == ribbon.column_break(start):
            return [(self._cost(min(0, room - ribbon.height(start, reach)), 0), reach)]
        ends, least = [], float("inf")
        for stop in range(reach, start, -1):
            spare = room - ribbon.height(start, stop)
            if spare > 0 and (spare / self._height) ** 2 > least + _HOPELESS / 2:
                break
            ends.append((self._cost(spare, ribbon.holds[stop]), stop, spare))
            least = min(least, ends[-1][0])
        chosen: list[tuple[float, int, float]] = []
        for end in sorted(ends):
            if len(chosen) == _ENDS_TRIED or end[0] > least + _HOPELESS:
                break
            if all(abs(end[2] - spare) > _DISTINCT * self._height for _, _, spare in chosen):
                chosen.append(end)
        return [(cost, stop) for cost, stop, _ in chosen]

    def _full_cuts(self, start: int, columns: int, room: float) -> Iterator[tuple[float, tuple[int, ...]]]:
        """Ways to fill so many columns to the page's foot, the fullest first, each after its cost."""
        for cost, stop in self._column_ends(start, room):
            if columns == 1 or stop == self._ribbon.band_end(start):
                yield cost, (start, stop)
            else:
                yield from ((cost + more, (start, *cuts)) for more, cuts in self._full_cuts(stop, columns - 1, room))

    def _even_cuts(self, start: int, columns: int, room: float) -> tuple[float, tuple[int, ...]] | None:
        """The rest of the band in columns of about one height, after its cost. None if it needs more room."""
        ribbon, end = self._ribbon, self._ribbon.band_end(start)
        if columns > 2:
            rooms = [*range(int(ribbon.height(start, end) / columns), int(room), _EVENING_STEP), room]
            tries = (next(self._full_cuts(start, columns, less))[1] for less in rooms)
            return next(((0, cuts) for cuts in tries if cuts[-1] == end), None)
        reach = ribbon.reach(start, room)
        if columns == 1:
            return (self._cost(min(0, room - ribbon.height(start, end)), 0), (start, end)) if reach == end else None
        is_asked_for = reach == ribbon.column_break(start)
        if reach == end == ribbon.end and ribbon.height(start, end) < min(room, _FEW_LINES * self._height):
            return 0, (start, end, end)
        weight = 0 if is_asked_for else _UNEVEN_END if end == ribbon.end or end in ribbon.new_pages else 1
        splits = []
        for stop in range(reach, start, -1):
            if stop < end and ribbon.reach(stop, room) < end:
                break
            first, second = ribbon.height(start, stop), ribbon.height(stop, end)
            uneven = abs(min(first, room) - min(second, room) - 1)  # The first is the longer, if either must be.
            cost = self._cost(uneven * weight, ribbon.holds[stop] if stop < end else 0)
            cost += self._cost(min(0, room - first) + min(0, room - second), 0)
            splits.append((cost, (start, stop, end)))
            if second > first and not ribbon.holds[stop]:
                break
        return min(splits, default=None)
