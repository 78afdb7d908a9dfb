"""Widths for a table's columns, from the font's own measurements.

Fixed widths lay out several times faster than automatic ones, are the same in a browser, and keep a row the same
height when its table is folded.
"""

import re
from statistics import fmean

from msgspec import Struct

from generator.aids.tables import PrintedCell, TableView
from generator.render.fonts import Face
from generator.render.print.style import Style

BARE_KEY = "key bare"  # The kind of a roll that has no badge around it.
_PADDING = {"key": 1.7, BARE_KEY: 0.9, "region": 0.75}  # In ems, as base.css sets them, with a little to spare.
_GROWTH = {"key": 0.05, BARE_KEY: 0.05, "region": 0.3, "figure": 0.4}
_USUAL_PADDING = 0.95
_LONGEST_WORD = 9.0  # A longer one may break.
_ICON = 2.5
_BREAKS = re.compile(r" |(?<=[^\W\d][-–])(?=[^\W\d])")


class Demand(Struct, frozen=True):
    """What a column needs, in ems."""

    least: float
    usual: float
    most: float
    growth: float  # Its pull on spare width.


class Metrics:
    def __init__(self, faces: tuple[Face, ...], regular: "Metrics | None" = None) -> None:
        import uharfbuzz as hb

        self._fonts = [hb.Font(hb.Face(face.data)) for face in faces]
        self._regular = regular
        self._advances: dict[str, float] = {}
        self._demands: dict[TableView, list[Demand]] = {}

    @staticmethod
    def of(style: Style) -> "Metrics":
        """Measured in bold, the widest that a cell is set in, but for cells that are nothing but plain words."""
        roman = [face for face in style.faces if not face.italic and face.embedded[:3] != b"wOF"]
        first = style.text_font.partition(",")[0].strip('"')

        def nearest(weight: int) -> tuple[Face, ...]:
            return tuple(sorted(roman, key=lambda face: (face.family != first, abs(face.weight - weight))))

        return Metrics(nearest(700), Metrics(nearest(400)))

    def width(self, text: str) -> float:
        try:
            return sum(map(self._advances.__getitem__, text))
        except KeyError:
            self._learn(set(text) - self._advances.keys())
            return self.width(text)

    def _learn(self, characters: set[str]) -> None:
        for character in characters:
            glyphs = ((font, font.get_nominal_glyph(ord(character))) for font in self._fonts)
            known = (font.get_glyph_h_advance(glyph) / font.face.upem for font, glyph in glyphs if glyph)
            advance = next(known, 1.0 if ord(character) > 0x2000 else 0.7)
            self._advances[character] = max(advance, 0.52) if character.isdigit() else advance

    def size_for(self, text: str, room: float, size: float) -> float:
        """A type size, down to 7 pt, at which no word of the text is wider than `room` points."""
        return max(7, min(size, room / max([0.1, *map(self.width, text.split())])))

    def demands(self, table: TableView) -> list[Demand]:
        if table not in self._demands:
            columns: list[list[tuple[PrintedCell, bool]]] = [[] for _ in range(table.width)]
            for cells in (table.header, *(row.cells for row in table.rows)):
                at = 0
                for cell in cells:
                    columns[at] += [(cell, cells is table.header)] if cell.span == 1 else []
                    at += cell.span
            demands = [self._demand(column) for column in columns]
            regions = [index for index, cell in enumerate(table.header) if cell.kind == "region"]
            for index in regions:
                widest = max(demands[other].least for other in regions)
                demands[index] = Demand(widest, widest, widest, _GROWTH["region"])
            self._demands[table] = demands
        return self._demands[table]

    def _demand(self, cells: list[tuple[PrintedCell, bool]]) -> Demand:
        kind = cells[-1][0].kind if cells else "text"
        padding = _PADDING.get(kind, _USUAL_PADDING) + _ICON * any(cell.has_icon for cell, _ in cells)
        words, lines = [0.0], []
        for cell, is_header in cells:
            texts = [line.translated for line in cell.lines]
            is_plain = kind == "text" and not is_header and all(isinstance(node, str) for node in cell.text.nodes)
            width = self._regular.width if is_plain and self._regular else self.width
            words += [width(word) for text in texts for word in _BREAKS.split(text)]
            lines += [] if is_header else [max(map(width, texts))]
        least = min(max(words), _LONGEST_WORD) + padding
        most = max(
            least,
            max(lines, default=0) + padding,
            min(self.width(cells[0][0].text.translated), 5 if kind in ("key", BARE_KEY) else 14) + padding
            if cells
            else 0,
        )
        if kind in ("key", BARE_KEY, "figure"):
            least = max(least, min(max(lines, default=0), 5) + padding)
        usual = max(least, fmean([line for line in lines if line] or [0]) * (1.4 if kind == "title" else 1) + padding)
        return Demand(least, usual, most, _GROWTH.get(kind, 1))

    def least(self, table: TableView) -> float:
        return sum(demand.least for demand in self.demands(table))

    def comfortable(self, table: TableView) -> float:
        """The width below which its text is squeezed into slivers."""
        return sum(max(d.least, min(d.usual, 4 + d.usual / 3, 13)) for d in self.demands(table))

    def natural(self, table: TableView) -> float:
        return sum(demand.most for demand in self.demands(table))

    def shares(self, table: TableView, ems: float) -> list[float]:
        """Each column's percentage of a table this many ems wide."""
        demands = self.demands(table)
        widths = [demand.least for demand in demands]
        if self.natural(table) <= ems:
            spare = ems - self.natural(table)
            weights = [demand.most * demand.growth for demand in demands]
            widths = [d.most + spare * weight / sum(weights) for d, weight in zip(demands, weights, strict=True)]
        for _ in range(len(demands)):  # Room that a column cannot use passes to the others.
            wanting = [index for index, demand in enumerate(demands) if widths[index] < demand.most]
            spare, pull = ems - sum(widths), {i: demands[i].usual - demands[i].least * 0.8 for i in wanting}
            for index in wanting if spare > 0.01 else ():
                widths[index] = min(demands[index].most, widths[index] + spare * pull[index] / sum(pull.values()))
        return [round(100 * width / sum(widths), 2) for width in widths]
