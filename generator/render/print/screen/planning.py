"""Decides what each panel holds, and the one size of type for them all.

A number of panels is a promise. To keep it, type goes down to 8 pt, and then sections move to where there is room.
"""

from collections.abc import Callable, Sequence
from itertools import chain, combinations
from math import inf
from typing import NamedTuple, TypeVar

from msgspec import structs

from generator import limits
from generator.aids.screen import PanelGroup, ScreenSection
from generator.model.problems import Problem, SourceError
from generator.render.print.screen.measure import Ruler
from generator.render.print.screen.packing import Band, Packer, by_passage, pieces_of
from generator.render.print.screen.polish import best_arrangement, flaws
from generator.render.print.screen.units import Piece, cut_up, rejoin

SMALLEST_TYPE, LARGEST_TYPE = 8.0, 18.0
SPREAD = 1.5  # A panel with room to spare may have type this much larger than the others.
_LARGE_TYPE = 12.0
_SIZES = [half / 2 for half in range(int(2 * SMALLEST_TYPE), int(2 * LARGEST_TYPE) + 1)]
_SLACKS = (1.0, 1.06, 1.15, 1.3)  # How far over an even share a panel may go, in the order tried.
_LARGEST_CHOSEN = 0.9  # Of a panel. A larger table would crowd out several others.
_WORTH_OF_A_POINT = 0.04  # Of type size, against an arrangement's flaws.
_RUNNERS_UP = 24  # Tables that are tried for the last gaps in a chosen screen.

T = TypeVar("T")


class PlannedPanel(NamedTuple):
    size: float
    packer: Packer
    bands: list[Band]

    @property
    def pieces(self) -> list[Piece]:
        return pieces_of(self.bands)


class PanelPlanner:
    """`width` and `room` are a panel's, in points. `usual` is the least size that is used without need."""

    def __init__(self, ruler: Ruler, *, width: float, room: float, usual: float) -> None:
        self._ruler, self._width, self._room, self.usual = ruler, width, room, usual
        self.compact = False  # Rolls go without their badges, and more tables fold, as they do under `usual`.
        self._packers: dict[tuple[float, bool, int, bool], Packer] = {}
        self._pieces: dict[tuple[ScreenSection, float, bool], list[Piece]] = {}

    def _cut_up(self, passages: Sequence[ScreenSection], size: float) -> list[Piece]:
        """A table is never sliced for the sake of type larger than usual."""
        ems = self._width / min(size, self.usual)
        badges = self._ruler.has_badges and not self.packer(size).compact
        for passage in passages:
            if (passage, ems, badges) not in self._pieces:
                self._pieces[passage, ems, badges] = cut_up(passage, self._ruler.metrics, ems, badges)
        return [piece for passage in passages for piece in self._pieces[passage, ems, badges]]

    def area(self, group: PanelGroup) -> float:
        """The fewest panels that it could take at the usual size, if no room were wasted."""
        return self.packer(self.usual).area(self._cut_up(group.passages, self.usual))

    def packer(self, size: float, columns: int = 0, squeezed: bool = False) -> Packer:
        compact = self.compact or size < 10
        key = (size, compact, columns, squeezed)
        if key not in self._packers:
            self._packers[key] = Packer(
                self._ruler,
                width=self._width / size,
                room=self._room / size,
                compact=compact,
                columns=columns,
                squeezed=squeezed,
            )
        return self._packers[key]

    def fill(
        self, group: PanelGroup, size: float, count: int, slack: float = inf, squeezed: bool = False
    ) -> list[PlannedPanel] | None:
        """The group on at most `count` panels, or None. With `slack`, each takes about an even share."""
        panels, rest = self._fill(group, size, count, slack, squeezed)
        return None if rest else panels

    def _fill(
        self, group: PanelGroup, size: float, count: int, slack: float, squeezed: bool
    ) -> tuple[list[PlannedPanel], list[Piece]]:
        packer = self.packer(size, group.columns, squeezed=squeezed)
        rest = self._cut_up(group.shown, size)
        panels: list[PlannedPanel] = []
        if size > self.usual and not self._is_wide_enough(packer, rest):
            return panels, rest
        while rest and len(panels) < count:
            last = len(panels) == count - 1
            most = inf if last or slack == inf else slack * packer.area(rest) / (count - len(panels))
            bands, left = packer.fill(rest, group.any_order, most)
            if left and not (last or group.any_order or squeezed):
                bands, left = _end_between_passages(packer, rest, bands, left)
            if not bands:
                break
            panels.append(PlannedPanel(size, packer, bands))
            rest = [left[0].at_top(of_panel=True), *left[1:]] if left else []
        return panels, rest

    def _is_wide_enough(self, packer: Packer, pieces: Sequence[Piece]) -> bool:
        """Larger type is not worth a table whose words break."""
        return all(self._ruler.metrics.least(piece.unit.table) <= packer.width for piece in pieces if piece.unit.table)

    def as_needed(self, group: PanelGroup) -> list[PlannedPanel]:
        """On as few panels as the usual size allows."""
        return self._at_first_size(group, [size for size in reversed(_SIZES) if size <= self.usual])

    def _at_first_size(self, group: PanelGroup, sizes: list[float]) -> list[PlannedPanel]:
        """The first at which nothing is taller than a panel."""
        for size in sizes:
            panels, rest = self._fill(group, size, limits.SCREEN_PANELS, inf, squeezed=False)
            if not rest:
                return panels
            if len(panels) == limits.SCREEN_PANELS:
                raise _too_many(rest[0])
        raise _too_tall(rest[0])

    def promised(self, groups: Sequence[PanelGroup], count: int) -> list[PlannedPanel]:
        """On `count` panels if any way can be found, and otherwise on more."""
        shares = self._share_panels(list(groups), count)
        if found := _largest(_SIZES, lambda size: self._each_apart(shares, size)):
            size = found[0].size
            return [panel for group, panels in shares for panel in self._evenly(group, size, panels)]
        whole = PanelGroup(
            "", tuple(passage for group in groups for passage in group.passages), any_order=groups[0].any_order
        )
        shuffled, small = structs.replace(whole, any_order=True), [size for size in _SIZES if size <= self.usual]
        ways: list[Callable[[float], list[PlannedPanel] | None]] = [
            lambda size: self._handed_on(shares, size),
            lambda size: self.fill(whole, size, count),
            lambda size: self.fill(shuffled, size, count),
            lambda size: self.fill(whole, size, count, squeezed=True),
        ]
        options = [found for way in ways[:2] if (found := _largest(small, way))]
        if options or (options := [found for way in ways[2:] if (found := way(SMALLEST_TYPE))]):
            return max(options, key=lambda panels: panels[0].size)
        return self._at_first_size(whole, [SMALLEST_TYPE])

    def _share_panels(self, groups: list[PanelGroup], count: int) -> list[tuple[PanelGroup, int]]:
        """Each group with its count of panels. The lightest are joined if there are too few, and the fullest spread."""
        while len(groups) > count:
            pairs = combinations(range(len(groups)), 2)
            first, second = min(pairs, key=lambda pair: self._cost_of_joining(groups, *pair))
            groups[first] = PanelGroup("", groups[first].passages + groups.pop(second).passages)
        panels = [1] * len(groups)
        for _ in range(count - len(groups)):
            panels[max(range(len(groups)), key=lambda index: self._left_for_another(groups[index], panels[index]))] += 1
        return list(zip(groups, panels, strict=True))

    def _left_for_another(self, group: PanelGroup, panels: int) -> float:
        """What one more panel would hold. One large table and a few notes do not divide well."""
        packer = self.packer(self.usual)
        areas = [packer.area([piece]) for piece in self._cut_up(group.passages, self.usual)]
        return min(sum(areas) / (panels + 1), (sum(areas) - min(1, max(areas))) / panels)

    def _cost_of_joining(self, groups: list[PanelGroup], first: int, second: int) -> float:
        """Their area, and a little more for each panel between them."""
        return (self.area(groups[first]) + self.area(groups[second])) * (1 + 0.03 * (second - first))

    def _each_apart(self, shares: list[tuple[PanelGroup, int]], size: float) -> list[PlannedPanel] | None:
        panels: list[PlannedPanel] = []
        for group, count in shares:
            if not (filled := self.fill(group, size, count)):
                return None
            panels += filled
        return panels

    def _evenly(self, group: PanelGroup, size: float, count: int) -> list[PlannedPanel]:
        options = (self.fill(group, size, count, slack) for slack in (*_SLACKS, inf))
        return next(filter(None, options))

    def _handed_on(self, shares: list[tuple[PanelGroup, int]], size: float) -> list[PlannedPanel] | None:
        """A panel's last sections move to the nearest panel that has room for them."""
        groups, counts = [group for group, _ in shares], [count for _, count in shares]
        for index in range(len(groups)):
            group, keep = groups[index], len(groups[index].passages)
            while keep and not self.fill(structs.replace(group, passages=group.passages[:keep]), size, counts[index]):
                keep -= 1
            if not keep:
                return None
            groups[index] = structs.replace(group, passages=group.passages[:keep])
            nearest = sorted(set(range(len(groups))) - {index}, key=lambda other: abs(other - index - 0.1))
            for passage in group.passages[keep:]:
                for other in nearest:
                    longer = structs.replace(groups[other], passages=(*groups[other].passages, passage))
                    if self.fill(longer, size, counts[other]):
                        groups[other] = longer
                        break
                else:
                    return None
        return self._each_apart(list(zip(groups, counts, strict=True)), size)

    def most_wanted(self, group: PanelGroup, count: int) -> PanelGroup:
        """The group with only as many of its most cited passages as fill `count` panels."""
        packer, places = self.packer(self.usual), {passage: place for place, passage in enumerate(group.passages)}

        def only(chosen: list[ScreenSection]) -> PanelGroup:
            return structs.replace(group, passages=tuple(sorted(chosen, key=places.__getitem__)))

        ranked = sorted(group.passages, key=lambda passage: passage.rank)
        chosen: list[ScreenSection] = []
        too_large: list[ScreenSection] = []
        area, refused = 0.0, 0
        for passage in chain(ranked, too_large):  # The largest get their turn only if room is left.
            needs = packer.area(self._cut_up([passage], self.usual))
            if needs > _LARGEST_CHOSEN and passage not in too_large:
                too_large.append(passage)
            elif area + needs <= count and self.fill(only([*chosen, passage]), self.usual, count):
                chosen.append(passage)
                area += needs
            elif (refused := refused + 1) == _RUNNERS_UP:
                break
        return only(chosen or ranked[:1])

    def polish(self, panel: PlannedPanel, any_order: bool, columns: int) -> PlannedPanel:
        """The same pieces, arranged as well as they can be, in whichever size near its own looks best.

        The fullest panel may fit in only one way, with a hole in it, so large type may also give half a point.
        """
        least = panel.size - 0.5 if panel.size > max(self.usual, _LARGE_TYPE) else panel.size
        pieces, options = rejoin(panel.pieces), [panel]
        if any_order:
            pieces = [piece for passage in sorted(by_passage(pieces), key=_place) for piece in passage]
        for size in (size for size in _SIZES if least <= size <= least + SPREAD):
            packer = self.packer(size, columns)
            if size > panel.size and not self._is_wide_enough(packer, pieces):
                break
            if not (bands := best_arrangement(packer, pieces, any_order)):
                break
            options.append(PlannedPanel(size, packer, bands))
        return min(options, key=lambda option: flaws(option.packer, option.bands) - _WORTH_OF_A_POINT * option.size)


def _place(passage: list[Piece]) -> int:
    return passage[0].unit.passage.place


def _end_between_passages(
    packer: Packer, offered: list[Piece], bands: list[Band], rest: list[Piece]
) -> tuple[list[Band], list[Piece]]:
    """A passage that would only begin on this panel waits for the next."""
    passages = by_passage(pieces_of(bands))
    if rest[0].opens or len(passages) < 2 or packer.area(passages[-1]) > 0.2:
        return bands, rest
    kept = len(rejoin([piece for passage in passages[:-1] for piece in passage]))
    shorter, left = packer.fill(offered[:kept], any_order=False)
    return (bands, rest) if left else (shorter, offered[kept:])


def _largest(sizes: Sequence[float], attempt: Callable[[float], T | None]) -> T | None:
    """What the largest size that works gives, found by halving."""
    best, low, high = None, 0, len(sizes)
    while low < high:
        middle = (low + high) // 2
        if result := attempt(sizes[middle]):
            best, low = result, middle + 1
        else:
            high = middle
    return best


def _too_tall(piece: Piece) -> SourceError:
    unit = piece.unit
    line = unit.table.rows[piece.start].line if unit.table and unit.table.rows else unit.views[-1].line
    message = f"this is taller than a whole panel of the screen, even at {SMALLEST_TYPE:g} pt"
    return SourceError([Problem(unit.passage.file, line, "overflow", message, "Shorten it, or use larger paper.")])


def _too_many(piece: Piece) -> SourceError:
    passage = piece.unit.passage
    message = f"a screen has at most {limits.SCREEN_PANELS} panels, and they are full before this"
    return SourceError(
        [Problem(passage.file, passage.line, "limit", message, "List fewer sections in [[screen.panel]].")]
    )
