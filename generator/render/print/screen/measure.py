"""Finds how tall units are, at a type size and a number of columns."""

from math import ceil

from msgspec import Struct

from generator.aids.blocks import View, texts_in
from generator.aids.screen import Passage, Run
from generator.aids.tables import TableView
from generator.model.text import Text
from generator.render.print.press import Press
from generator.render.print.reshape import folded, in_slices, regions_apart
from generator.render.print.screen.atoms import Atom, Unit
from generator.render.print.screen.packing import Extent, Sized

GUTTER = 20.0
_PROSE_EMS = 22
_ROW_EMS = 1.85  # A one-line row, with its share of a heading.
_MOST_COLUMNS = 5
_BATCH = 150  # Units in one pass, which bounds the memory that a long screen takes.


class Setting(Struct, frozen=True):
    size: float
    columns: int


class Ruler:
    def __init__(self, press: Press) -> None:
        self._press, self.metrics = press, press.metrics
        self.full_width = press.paper.width - 2 * press.paper.margin
        self._extents: dict[tuple[Unit, float, float], Extent] = {}

    def width(self, setting: Setting, wide: bool = False) -> float:
        columns = 1 if wide else setting.columns
        return (self.full_width - GUTTER * (columns - 1)) / columns

    def columns_for(self, run: Run, size: float) -> int:
        """Columns wide enough for prose, or more of them where nearly all the rows are a word or two."""
        tables = [view for passage in run.passages for view in passage.views if isinstance(view, TableView)]
        usual = max(1, int(self.full_width / size / _PROSE_EMS))
        for columns in range(_MOST_COLUMNS, usual, -1) if run.any_order else ():
            ems = self.width(Setting(size, columns)) / size
            slim = sum(len(table.rows) for table in tables if self.metrics.natural(table) <= ems)
            if slim >= 0.8 * sum(len(table.rows) for table in tables):
                return columns
        return usual

    def reshaped(self, passage: Passage, setting: Setting, room: float) -> Passage:
        """With no table wider than the panel, and any that needs more folds than there are columns folded already."""
        metrics, ems = self.metrics, self.full_width / setting.size
        depth = room / setting.size / _ROW_EMS
        views: list[View] = []
        for view in passage.views:
            if not isinstance(view, TableView):
                views.append(view)
                continue
            if len(view.rows) > depth * setting.columns:
                wider = folded(metrics, view, ems, ceil(len(view.rows) / depth))
                view = wider if len(wider.rows) <= depth else view
            views += [cut for part in regions_apart(metrics, view, ems) for cut in in_slices(metrics, part, ems)]
        return Passage(passage.file, tuple(views))

    def is_cramped(self, unit: Unit, setting: Setting, wide: bool = False) -> bool:
        metrics, ems = self.metrics, self.width(setting, wide) / setting.size
        return bool(unit.table and (metrics.least if wide else metrics.comfortable)(unit.table) > ems)

    def sized(self, atoms: list[Atom], setting: Setting) -> list[Sized]:
        wides = [atom.wide or self.is_cramped(atom.unit, setting) for atom in atoms]
        keys = [(atom.unit, setting.size, self.width(setting, wide)) for atom, wide in zip(atoms, wides, strict=True)]
        new = [key for key in dict.fromkeys(keys) if key not in self._extents]
        for start in range(0, len(new), _BATCH):
            self._measure(new[start : start + _BATCH])
        return [Sized(atom, wide, self._extents[key]) for atom, wide, key in zip(atoms, wides, keys, strict=True)]

    def _measure(self, keys: list[tuple[Unit, float, float]]) -> None:
        if not self._press.style.pdf:
            self._extents |= {key: self._guess(*key) for key in keys}
            return
        boxes = self._press.lay_out(self._press.macros.galley(keys)).boxes
        for number, key in enumerate(keys):
            table = key[0].table
            rows = tuple(boxes[f"u{number}-{row}"].height for row in range(len(table.rows))) if table else ()
            header = boxes[f"u{number}-head"].height if table and table.header else 0
            self._extents[key] = Extent(boxes[f"u{number}"].height, rows, header)

    def _guess(self, unit: Unit, size: float, width: float) -> Extent:
        """Without Pango nothing can be measured. The HTML's panels then grow if this falls short."""

        def height(text: Text) -> float:
            return size * (1.2 * (self.metrics.width(text.plain) * size // width + 1) + 0.3)

        rows = (
            tuple(height(Text.join(cell.text for cell in row.cells)) for row in unit.table.rows) if unit.table else ()
        )
        prose = unit.views[:-1] if unit.table else unit.views
        header = 2 * size * bool(unit.table)
        return Extent(sum(height(Text.join(texts_in([view]))) for view in prose) + header + sum(rows), rows, header)
