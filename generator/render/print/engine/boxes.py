"""Reads WeasyPrint's laid-out boxes into blocks and lines, drawing each line by itself.

A galley's body holds wrappers whose `data-role` is the role of the blocks inside. Where a column may end comes from the
CSS (`break-inside`, `break-before`, `break-after`), so a kit's own stylesheet has a say.
"""

from collections.abc import Iterator
from typing import Any

from weasyprint import draw
from weasyprint.formatting_structure import boxes
from weasyprint.layout.absolute import AbsolutePlaceholder
from weasyprint.stacking import StackingContext
from weasyprint.text.line_break import split_first_line

from generator.render.fonts import Face
from generator.render.print.engine.pen import Pen
from generator.render.print.galley import (
    DECORATION,
    NEVER,
    Digit,
    Element,
    GalleyBlock,
    GalleyLine,
    Ink,
    LinkArea,
    PageNumber,
    TypeWithNumbers,
)
from generator.render.print.galley import POINTS_PER_PIXEL as PT

# Shares of a column's height.
# How firmly what asks to stay whole does so, up to each height. A table is read at a glance, unlike prose.
_TEXT_HOLDS = {0.33: 0.6, 0.46: 0.3, 0.6: 0.24}
_TABLE_HOLDS = {0.33: 0.6, 0.55: 0.36, 1: 0.3}
_HOLD_LONG = 0.1  # For what is so tall that it will most likely be divided anyway.
_HOLD_ALONE = 0.3  # More for a break that leaves one line or row by itself.
_HOLD_PICTURE = 0.38  # The most that keeps a large picture with what follows it.
_LARGE_PICTURE, _PICTURE_GIVES = 0.2, 0.4  # The second is a share of its own height.
_TALLEST_ROW = 0.4  # A taller one may be divided between its lines of type.

_TAGS = {
    **{f"h{level}": f"H{level}" for level in range(1, 7)},
    "p": "P", "pre": "P", "ul": "L", "ol": "L", "li": "LI", "table": "Table", "tr": "TR", "th": "TH", "td": "TD",
    "caption": "Caption", "figcaption": "Caption", "blockquote": "BlockQuote", "section": "Sect", "aside": "Sect",
}  # fmt: skip
_AVOID = ("avoid", "avoid-page", "avoid-column")
_STARTS = {"column": "column", **dict.fromkeys(("page", "left", "right", "recto", "verso"), "page")}
_Mark = Ink | PageNumber | TypeWithNumbers


def read_boxes(
    document: Any, faces: tuple[Face, ...], key: str, column_height: float
) -> tuple[list[GalleyBlock], list[Element], Pen]:
    page = document.pages[0]
    pen = Pen(faces, key, (-page.width, 0, 3 * page.width, page.height))
    reader = _BoxReader(pen, column_height)
    return list(reader.blocks(document)), reader.elements, pen


class _BoxReader:
    def __init__(self, pen: Pen, column_height: float) -> None:
        self.elements: list[Element] = []
        self._pen, self._column_height = pen, column_height
        self._numbered: dict[Any, int] = {}  # Each HTML element's place in `elements`.
        self._digits: dict[int, tuple[Digit, ...]] = {}
        self._page: Any = None
        self._addresses: dict[int | None, str] = {}  # Of the elements that are links.
        # Of the block being read.
        self._lines: list[GalleyLine] = []
        self._decoration: list[bytes] = []
        # Waiting for the next line.
        self._marks: list[Any] = []
        self._links: list[LinkArea] = []
        self._anchors: list[str] = []
        self._hold = 0.0
        self._joined_until = 0.0  # The foot of a cell that is drawn with an earlier row.

    def blocks(self, document: Any) -> Iterator[GalleyBlock]:
        for page in document.pages:
            self._page, self._joined_until = page._page_box, 0
            root = self._page.children[0]
            placed = [
                (wrapper.element.get("data-role", "column"), box)
                for body in root.children
                for wrapper in body.children
                for box in wrapper.children
            ]
            bottom = root.content_box_y() * PT
            for role, box in placed:
                block = self._block(role, box, bottom)
                bottom = block.lines[-1].bottom
                if box is placed[-1][1]:
                    block.space_after = max(0, _bottom(root) - bottom)
                yield block

    def _block(self, role: str, box: Any, last_bottom: float) -> GalleyBlock:
        self._lines, self._decoration, self._hold = [], [], 0.0
        self._read(box, None)
        if not self._lines:
            self._end_line(_top(box), _bottom(box))
        last = self._lines[-1]
        last.marks += self._marks
        last.links += self._links
        last.anchors += self._anchors
        self._marks, self._links, self._anchors = [], [], []
        return GalleyBlock(
            role=role,
            starts=_STARTS.get(box.style["break_before"], ""),
            space_before=max(0, self._lines[0].top - last_bottom),
            space_after=0,
            holds_next=self._hold >= NEVER,
            decoration=b"".join(self._decoration),
            lines=_in_order(self._lines),
            entry=int(entry) if (entry := box.element.get("data-entry")) else None,
        )

    def _read(self, box: Any, element: int | None) -> None:
        """Adds the lines of a box that may be divided."""
        if not box.is_in_normal_flow():
            self._draw(box, element, self._marks)
            return
        first, style = len(self._lines), box.style
        if style["break_before"] in _AVOID and not isinstance(box, boxes.LineBox):
            self._hold = NEVER
        if self._is_one_line(box):
            self._draw(box, element, self._marks)
            self._end_line(_top(box), _bottom(box))
            if isinstance(box, boxes.LineBox):
                self._lines[-1].is_type, self._lines[-1].width = True, box.width * PT
            elif isinstance(box, boxes.TableRowBox):
                self._read_spanning_cells(box)
        else:
            element = self._enter(box, element)
            self._decoration.append(self._pen.decorate(box))
            for child in box.children:
                self._read(child, element)
            self._settle(box, first)
        if style["break_after"] in _AVOID and not isinstance(box, boxes.LineBox):
            self._hold = NEVER

    def _read_spanning_cells(self, row: Any) -> None:
        """A cell that spans a few rows keeps them together. A taller one has lines of its own, beside theirs."""
        for cell in (cell for cell in row.children if cell.rowspan > 1):
            if self._is_tall(cell):
                self._read(cell, self._numbered[row.element])
            else:
                self._joined_until = max(self._joined_until, _bottom(cell))

    def _is_large_picture(self, line: GalleyLine) -> bool:
        return line.is_type and line.bottom - line.top > _LARGE_PICTURE * self._column_height

    def _is_tall(self, box: Any) -> bool:
        return bool(box.border_height() * PT >= _TALLEST_ROW * self._column_height)

    def _is_one_line(self, box: Any) -> bool:
        if isinstance(box, boxes.TableRowBox) or getattr(box, "is_header", False):
            return not self._is_tall(box)
        return isinstance(box, boxes.LineBox | boxes.ReplacedBox) or _is_layer(box)

    def _end_line(self, top: float, bottom: float) -> None:
        hold = NEVER if top < self._joined_until - 1 else self._hold
        if self._lines and self._is_large_picture(self._lines[-1]):
            hold = min(hold, _HOLD_PICTURE * self._column_height)
        self._lines.append(GalleyLine(top, bottom, hold, self._marks, self._links, self._anchors))
        self._marks, self._links, self._anchors, self._hold = [], [], [], 0.0

    def _settle(self, box: Any, first: int) -> None:
        """Stretches a box's lines to its edges, and says how firmly they hold together."""
        lines = self._lines[first:]
        if not lines:
            return
        lines[0].top = min(lines[0].top, _top(box))
        if not isinstance(box, boxes.TableCellBox):
            lowest = max(reversed(lines), key=lambda line: line.bottom)
            lowest.bottom = max(lowest.bottom, _bottom(box))
        is_table = isinstance(box, boxes.TableBox)
        if box.style["break_inside"] in _AVOID:
            share = (_bottom(box) - _top(box)) / self._column_height
            holds = _TABLE_HOLDS if is_table else _TEXT_HOLDS
            hold = next((hold for height, hold in holds.items() if share <= height), _HOLD_LONG)
            for line in lines[1:]:
                line.hold = max(line.hold, hold * self._column_height)
        if is_table and box.children[0].is_header and len(lines) > 1:
            lines = lines[1:]
            lines[0].hold = NEVER
            for line in lines:
                line.header = first
        if len(lines) > 1 and (is_table or isinstance(box.children[-1], boxes.LineBox)):
            for line in (lines[1], lines[-1]):
                line.hold += _HOLD_ALONE * self._column_height
        elif len(lines) > 1 and box.element_tag in ("ul", "ol"):
            for line in (lines[1], lines[-1]):
                line.hold = max(line.hold, _HOLD_LONG * self._column_height)
        if box.element.get("data-shrinks") is not None:
            for line in filter(self._is_large_picture, lines):
                line.give = _PICTURE_GIVES * (line.bottom - line.top)

    def _enter(self, box: Any, parent: int | None) -> int | None:
        """Notes a box's anchor, and returns the element of the structure tree that its content belongs to."""
        source = box.element
        if source in self._numbered:
            return self._numbered[source]
        if (anchor := source.get("id")) and anchor not in self._anchors:
            self._anchors.append(anchor)
        if isinstance(box, boxes.ReplacedBox):
            tag = "Figure" if source.get("alt") else None
        else:
            tag = "Link" if source.tag == "a" and source.get("href") else _TAGS.get(source.tag)
        if tag is None and isinstance(box, boxes.LineBox) and (parent is None or self.elements[parent].tag == "Sect"):
            tag = "P"
        if tag is None:
            return parent
        spans = getattr(box, "colspan", 1), getattr(box, "rowspan", 1)
        self.elements.append(Element(tag, parent, source.get("alt", ""), *spans))
        if tag == "LI":
            self.elements.append(Element("LBody", len(self.elements) - 1))
        self._numbered[source] = len(self.elements) - 1
        return self._numbered[source]

    def _draw(self, box: Any, element: int | None, marks: list[_Mark]) -> None:
        """Draws a box whole."""
        if isinstance(box, AbsolutePlaceholder):
            box = box._box
        if isinstance(box, boxes.TextBox):
            draw.draw_text(self._pen, box, 0, "clip", "none")
            _add(marks, element, self._pen.lift())
            return
        element = self._enter(box, element)
        if box.element_tag == "a" and element is not None and (address := box.element.get("href")):
            left, top, width, height = (length * PT for length in box.hit_area())
            self._addresses[element] = address
            self._links.append(LinkArea(element, address, left, top, left + width, top + height))
        if _is_layer(box):
            draw.draw_stacking_context(self._pen, StackingContext.from_box(box, self._page))
            _add(marks, element, self._pen.lift())
        elif isinstance(box, boxes.LineBox):
            self._draw_type(box, element, marks)
        else:
            _add(marks, None, self._pen.decorate(box))
            if isinstance(box, boxes.ReplacedBox):
                self._pen.draw_picture(box)
                _add(marks, element if box.element.get("alt") else None, self._pen.lift())
            elif isinstance(box, boxes.InlineBox) and box.element.get("class") == "page-number":
                marks.append(self._page_number(box, element))
            else:
                for child in _from_the_left(box):
                    if not (isinstance(child, boxes.TableCellBox) and child.rowspan > 1 and self._is_tall(child)):
                        self._draw(child, element, marks)

    def _draw_type(self, line: Any, element: int | None, marks: list[_Mark]) -> None:
        parts: list[Any] = []
        for child in _from_the_left(line):
            self._draw(child, element, parts if child.is_in_normal_flow() else marks)
        if any(isinstance(part, PageNumber) for part in parts):
            flat = tuple(inner for part in parts for inner in getattr(part, "parts", [part]))
            marks.append(TypeWithNumbers(line.position_x * PT, line.width * PT, _alignment(line), flat))
            return
        for part in parts:
            if isinstance(part, Ink):
                _add(marks, part.element, part.ink)
            else:
                marks.append(part)

    def _page_number(self, box: Any, element: int | None) -> PageNumber:
        text = next(inner for inner in box.descendants() if isinstance(inner, boxes.TextBox))
        if id(text.style) not in self._digits:
            self._digits[id(text.style)] = tuple(self._digit(text, str(digit)) for digit in range(10))
        return PageNumber(
            element=DECORATION if element is None else element,
            anchor=self._addresses.get(element, "").removeprefix("#"),
            left=text.position_x * PT,
            baseline=(text.position_y + text.baseline) * PT,
            width=text.width * PT,
            digits=self._digits[id(text.style)],
        )

    def _digit(self, model: Any, digit: str) -> Digit:
        text = model.copy_with_text(digit)
        text.pango_layout, _, _, width, _, _ = split_first_line(digit, model.style, None, None, 0)
        text.position_x = text.position_y = text.baseline = 0
        draw.draw_text(self._pen, text, 0, "clip", "none")
        return Digit(self._pen.lift(), width * PT)


def _add(marks: list[_Mark], element: int | None, ink: bytes) -> None:
    owner = DECORATION if element is None else element
    if marks and isinstance(marks[-1], Ink) and marks[-1].element == owner:
        marks[-1] = Ink(owner, marks[-1].ink + ink)
    elif ink:
        marks.append(Ink(owner, ink))


def _is_layer(box: Any) -> bool:
    """Whether it is drawn as one thing, with its children."""
    return bool(box.style["opacity"] < 1 or box.transformation_matrix) and not isinstance(box, boxes.LineBox)


def _alignment(line: Any) -> str:
    if any(getattr(inner, "justification_spacing", 0) for inner in line.descendants()):
        return "justify"
    start, end = ("right", "left") if line.style["direction"] == "rtl" else ("left", "right")
    return {"right": "right", "left": "left", "end": end, "center": "center"}.get(line.style["text_align_all"], start)


def _from_the_left(box: Any) -> Any:
    """Its children. Type closes up round a page number in this order, whichever way it is read."""
    is_reversed = isinstance(box, boxes.InlineBox | boxes.LineBox) and box.style["direction"] == "rtl"
    return sorted(box.children, key=lambda child: child.position_x) if is_reversed else box.children


def _in_order(lines: list[GalleyLine]) -> list[GalleyLine]:
    """From top to bottom. Lines that stand side by side, as in the cells of a very tall row, stay together."""
    ordered = sorted(lines, key=lambda line: line.top)
    places = {id(line): place for place, line in enumerate(ordered)}
    bottom = ordered[0].top
    for line in ordered:
        if line.top < bottom - 1:
            line.hold = NEVER
        if line.header is not None:
            line.header = places[id(lines[line.header])]
        line.bottom = bottom = max(bottom, line.bottom)
    return ordered


def _top(box: Any) -> float:
    return float(box.border_box_y() * PT)


def _bottom(box: Any) -> float:
    return _top(box) + float(box.border_height() * PT)
