"""Shares a run's passages out between panels, and sets each panel's type as large as fits."""

from collections import deque
from itertools import accumulate
from math import ceil, floor

from msgspec import Struct

from generator.aids.screen import Run
from generator.model.problems import Problem, SourceError
from generator.render.print.screen.atoms import Atom, on_their_own, units_of
from generator.render.print.screen.measure import Ruler, Setting
from generator.render.print.screen.packing import Band, Sized, column_height, pack, stacked

LARGEST_TYPE = 20.0
_STEP = 0.5
_LOOK_AHEAD = 12
_GROWTH = 1.55  # Height grows about as this power of the type size.


class Panel(Struct, frozen=True):
    setting: Setting
    bands: list[Band]


class Paginator:
    def __init__(self, ruler: Ruler, run: Run, smallest: float, room: float) -> None:
        self._ruler, self._run, self._room = ruler, run, room
        self._least = Setting(smallest, run.columns or ruler.columns_for(run, smallest))

    def fewest_panels(self) -> int:
        return len(self._share(self._passages(), self._room))

    def panels(self, wanted: int = 0) -> list[Panel]:
        passages = self._passages()
        shares = self._share(passages, self._room)
        count = max(wanted, len(shares))
        if count > 1 and (wanted or len(shares) < 5):
            # A few panels should be about equally full, so shorten them for as long as that takes no more.
            for part in range(95, 10, -5):
                trial = self._share(passages, self._room * part / 100)
                if len(trial) > count:
                    break
                shares = trial
        if len(shares) < wanted:
            shares = self._spread(passages, wanted) or shares
        return [self._enlarged(on_their_own([sized.atom for sized in share], self._ruler.metrics)) for share in shares]

    def _height(self, atoms: list[Sized]) -> float:
        return stacked(pack(atoms, self._least.columns, self._least.size), self._least.size)

    def _passages(self) -> list[list[Sized]]:
        """At the smallest type. What is too tall for a column spans the panel, or failing that parts between rows."""
        units = [units_of(self._ruler.reshaped(passage, self._least, self._room)) for passage in self._run.shown]
        narrow = self._ruler.sized([Atom(unit) for own in units for unit in own], self._least)
        tall = [sized.atom.unit for sized in narrow if sized.extent.height > self._room and self._might_span(sized)]
        spanning = {s.atom.unit: s for s in self._ruler.sized([Atom(unit, wide=True) for unit in tall], self._least)}
        by_unit = {sized.atom.unit: self._fitting(sized, spanning.get(sized.atom.unit)) for sized in narrow}
        return [[sized for unit in own for sized in by_unit[unit]] for own in units]

    def _might_span(self, narrow: Sized) -> bool:
        """Not if it has too many rows for a panel at any width."""
        rows = narrow.extent.rows
        return (
            len(rows) * self._least.size * 1.5 < self._room or max(rows) + narrow.extent.height - sum(rows) > self._room
        )

    def _fitting(self, narrow: Sized, spanning: Sized | None) -> list[Sized]:
        options = [sized for sized in (narrow, spanning) if sized]
        for sized in options:
            if sized.extent.height <= self._room:
                return [sized]
        for sized in options:
            rows = [
                Sized(Atom(sized.atom.unit, row, sized.wide), sized.wide, sized.extent)
                for row in range(len(sized.extent.rows))
            ]
            if rows and all(
                row.height(True, self._least.size) + self._heading_again(row) <= self._room for row in rows
            ):
                return rows
        raise _too_tall(options[-1], self._least.size)

    def _share(self, passages: list[list[Sized]], whole: float) -> list[list[Sized]]:
        waiting, shares = deque(passages), []
        while waiting:
            panel: list[Sized] = []
            passed_over: list[list[Sized]] = []
            room = whole - self._heading_again(waiting[0][0])
            while waiting and len(passed_over) < _LOOK_AHEAD:
                passage = waiting.popleft()
                taken = self._most_that_fit(panel, passage, room)
                if taken < len(passage) and panel and self._stays_whole(passage, taken, room, bool(passed_over)):
                    taken = 0
                taken = taken or int(not panel)
                panel += passage[:taken]
                if taken < len(passage):
                    passed_over.append(passage[taken:])
                    if taken or not self._run.any_order:
                        passed_over.insert(0, passed_over.pop())  # What was parted goes on at once.
                        break
            waiting.extendleft(reversed(passed_over))
            shares.append(panel)
        return shares

    def _heading_again(self, first: Sized) -> float:
        """A table that goes on from the last panel repeats its heading, perhaps a line longer."""
        extent = first.extent
        return extent.height - sum(extent.rows) - extent.header + 1.4 * self._least.size if first.atom.row else 0

    def _spread(self, passages: list[list[Sized]], count: int) -> list[list[Sized]]:
        """Whole passages in order, over as many panels as they can fill. Empty if some panel would overflow."""
        heights = [column_height(passage, self._least.size) for passage in passages]
        shares: list[list[Sized]] = [[] for _ in range(count)]
        for passage, height, end in zip(passages, heights, accumulate(heights), strict=True):
            shares[int((end - height / 2) / sum(heights) * count)] += passage
        return [share for share in shares if share] if all(self._height(s) <= self._room for s in shares) else []

    def _stays_whole(self, passage: list[Sized], taken: int, room: float, out_of_turn: bool) -> bool:
        """Whether it should wait for the next panel rather than be parted here."""
        in_a_table = bool(passage[taken].atom.row)
        fits_a_panel = self._most_that_fit([], passage, self._room) == len(passage)
        return out_of_turn or (in_a_table and taken < 3) or (fits_a_panel and (in_a_table or self._run.any_order))

    def _most_that_fit(self, panel: list[Sized], passage: list[Sized], room: float) -> int:
        low, high = 0, min(len(passage), ceil(self._least.columns * room / self._least.size))
        while low < high:
            middle = high if high == len(passage) else (low + high + 1) // 2
            low, high = (middle, high) if self._height(panel + passage[:middle]) <= room else (low, middle - 1)
        return low

    def _enlarged(self, atoms: list[Atom]) -> Panel:
        """Searches for the largest size, guessing each trial from the last so that few are needed."""
        tidy = self._used(self._panel(atoms, self._least, True)) <= 1
        best = self._panel(atoms, self._least, tidy)
        if not self._run.columns and [band.across for band in best.bands] == [best.setting.columns]:
            # Large type needs wider columns, and none may stand empty.
            columns = min(
                len(best.bands[0].columns), ceil(best.setting.columns * (0.6 if self._used(best) < 0.5 else 1))
            )
            fewer = self._panel(atoms, Setting(self._least.size, columns), tidy)
            best = fewer if self._used(fewer) <= 1 else best

        trial, too_large = best, LARGEST_TYPE + _STEP
        while too_large - (size := best.setting.size) > _STEP and self._used(best) * (size + _STEP) / size <= 1:
            guess = floor(trial.setting.size * min(self._used(trial), 2) ** (-1 / _GROWTH) / _STEP) * _STEP
            setting = Setting(min(max(guess, size + _STEP), too_large - _STEP), best.setting.columns)
            if any(self._ruler.is_cramped(atom.unit, setting, wide=True) for atom in atoms):
                too_large = setting.size
                continue
            trial = self._panel(atoms, setting, tidy)
            best, too_large = (trial, too_large) if self._used(trial) <= 1 else (best, setting.size)
        return Panel(best.setting, [self._widened(band, best.setting.size, tidy) for band in best.bands])

    def _widened(self, band: Band, size: float, tidy: bool) -> Band:
        """A band with a column to spare shares its width among the others."""
        if len(band.columns) == band.across:
            return band
        atoms = [sized.atom for column in band.columns for sized in column]
        wider = self._panel(atoms, Setting(size, len(band.columns)), tidy).bands
        return wider[0] if len(wider) == 1 and wider[0].height <= band.height + 0.01 else band

    def _panel(self, atoms: list[Atom], setting: Setting, tidy: bool) -> Panel:
        return Panel(setting, pack(self._ruler.sized(atoms, setting), setting.columns, setting.size, tidy))

    def _used(self, panel: Panel) -> float:
        return stacked(panel.bands, panel.setting.size) / self._room


def _too_tall(sized: Sized, size: float) -> SourceError:
    unit, rows = sized.atom.unit, sized.extent.rows
    line = unit.table.rows[rows.index(max(rows))].line if unit.table and rows else unit.views[-1].line
    message = f"this is taller than a whole panel of the screen, even at {size:g} pt"
    return SourceError([Problem(unit.file, line, "overflow", message, "Shorten it, or use larger paper.")])
