"""Draws the book's pages onto sheets, now that every page number is known, and writes them as one tagged PDF."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from urllib.parse import quote, unquote

from msgspec import Struct

from generator.aids.booklet import ContentsLine
from generator.render.print.booklet.imposition import Imposition
from generator.render.print.booklet.pdf_file import PdfFile, references, string_of
from generator.render.print.booklet.ribbon import Strip
from generator.render.print.booklet.tags import StructureTree
from generator.render.print.booklet.typefaces import embed_typefaces
from generator.render.print.galley import DECORATION, Galley, Ink, LinkArea, TypeWithNumbers
from generator.render.print.galley import POINTS_PER_PIXEL as PT
from generator.render.print.style import Style


class Leaf(Struct, frozen=True):
    """One page of the book."""

    left: float  # Of its text area.
    content: list[Strip] = []
    furniture: list[Strip] = []  # The running head, page number and tab.


@dataclass
class _DrawnSheet:
    number: int
    ink: list[bytes] = field(default_factory=list)
    links: list[int] = field(default_factory=list)
    drawings: dict[str, int] = field(default_factory=dict)


class BookPdf:
    def __init__(self, leaves: list[Leaf], imposition: Imposition) -> None:
        self._leaves, self._imposition = leaves, imposition
        self._pdf = PdfFile()
        self._sheets = [_DrawnSheet(self._pdf.reserve()) for _ in range(imposition.sheets)]
        self._tags = StructureTree(self._pdf, [sheet.number for sheet in self._sheets])
        self._galleys: dict[int, Galley] = {}
        self._anchors: dict[str, tuple[int, float]] = {}  # The leaf, and the height down it.
        for index, leaf in enumerate(leaves):
            for strip in leaf.content:
                for line in strip.lines:
                    for anchor in line.anchors:
                        self._anchors.setdefault(anchor, (index, line.top * strip.scale + strip.shift))

    def write(self, title: str, contents: list[ContentsLine], style: Style, direction: str) -> bytes:
        pdf = self._pdf
        for index, leaf in enumerate(self._leaves):
            self._draw_leaf(index, leaf)
        typefaces = (typeface for galley in self._galleys.values() for typeface in galley.typefaces)
        pdf.put(pdf.fonts, embed_typefaces(pdf, typefaces, style.faces))
        for index, sheet in enumerate(self._sheets):
            drawings = "".join(f"/{name} {number} 0 R" for name, number in sheet.drawings.items())
            pdf.put(
                sheet.number,
                f"<</Type/Page/Parent {pdf.page_tree} 0 R{self._imposition.boxes}/StructParents {index}/Tabs/S"
                f"/Resources<</Font {pdf.fonts} 0 R/XObject<<{drawings}>>>>/Annots{references(sheet.links)}"
                f"/Contents {pdf.add_stream(b''.join(sheet.ink))} 0 R>>",
            )
        catalogue = (
            f"/Lang{string_of(style.language)}/MarkInfo<</Marked true>>/StructTreeRoot {self._tags.write()} 0 R"
            f"/Outlines {self._bookmarks(contents)} 0 R/PageLayout{self._imposition.page_layout}"
            f"/ViewerPreferences<</DisplayDocTitle true/PrintScaling/None{self._imposition.duplex}"
            f"{'/Direction/R2L' if direction == 'rtl' else ''}>>"
        )
        info = f"/Title{string_of(title)}/Creator(Rollpress)"
        return pdf.write([sheet.number for sheet in self._sheets], catalogue, info)

    def _draw_leaf(self, index: int, leaf: Leaf) -> None:
        place = self._imposition.places[index]
        ink = self._sheets[place.sheet].ink
        ink.append(b"q %.2f 0 %.2f %.2f re W n\n" % (*place.visible, self._imposition.height))
        for strip in leaf.content:
            self._draw_strip(index, strip, is_content=not strip.repeats)
        for strip in leaf.furniture:
            self._draw_strip(index, strip, is_content=False)
        ink.append(b"Q\n")

    def _draw_strip(self, leaf: int, strip: Strip, is_content: bool) -> None:
        place, galley, block, lines = self._imposition.places[leaf], strip.galley, strip.block, strip.lines
        sheet = self._sheets[place.sheet]
        self._galleys.setdefault(id(galley), galley)
        x, y = place.left + self._leaves[leaf].left + strip.left, place.top - strip.shift
        ink = [b"q %.5g 0 0 %.5g %.3f %.3f cm\n" % (PT * strip.scale, -PT * strip.scale, x, y)]
        if block.decoration:
            top, height = lines[0].top / PT, (lines[-1].bottom - lines[0].top) / PT
            cut = b"-5000 %.2f 10000 %.2f re W n\n" % (top, height) if len(lines) < len(block.lines) else b""
            ink.append(b"/Artifact BMC q %s%sQ EMC\n" % (cut, block.decoration))
        current = None
        for run in self._runs(leaf, strip):
            element = run.element if is_content else DECORATION
            if element != current:
                ink += [b"" if current is None else b"EMC\n", self._tags.mark(galley, element, place.sheet)]
                current = element
            ink.append(run.ink)
        ink.append(b"Q\n" if current is None else b"EMC Q\n")
        drawn = b"".join(ink)
        sheet.ink.append(drawn)
        sheet.drawings |= {
            name: self._pdf.embed(form) for name, form in galley.drawings.items() if name.encode() in drawn
        }
        for link in (link for line in lines for link in line.links if is_content):
            left, top, right, bottom = (edge * strip.scale for edge in (link.left, link.top, link.right, link.bottom))
            area = f"[{x + left:.2f} {y - bottom:.2f} {x + right:.2f} {y - top:.2f}]"
            self._link(galley, link, place.sheet, area)

    def _runs(self, leaf: int, strip: Strip) -> Iterator[Ink]:
        for line in strip.lines:
            for mark in line.marks:
                if isinstance(mark, Ink):
                    yield mark
                else:
                    yield from self._with_numbers(leaf, mark)

    def _with_numbers(self, leaf: int, text: TypeWithNumbers) -> Iterator[Ink]:
        """The line closes up round its numbers. If it must keep its width, its type is stretched by a hair."""
        numbers = {
            id(part): [part.digits[int(digit)] for digit in self._page_of(part.anchor, leaf)]
            for part in text.parts
            if not isinstance(part, Ink)
        }
        reserved = sum(part.width for part in text.parts if not isinstance(part, Ink))
        growth = sum(digit.width for digits in numbers.values() for digit in digits) - reserved
        keeps_width = (text.align == "justify" or growth > 0) and text.width > reserved
        scale = text.width / (text.width + growth) if keeps_width else 1
        shift = 0 if keeps_width else -growth * {"right": 1, "center": 0.5}.get(text.align, 0)

        def moved(ink: bytes, across: float, down: float = 0) -> bytes:
            left = text.left + (across - text.left) * scale
            return b"q %.4f 0 0 1 %.3f %.3f cm\n%sQ\n" % (scale, left / PT, down / PT, ink)

        for part in text.parts:
            if isinstance(part, Ink):
                yield Ink(part.element, moved(part.ink, shift))
                continue
            for digit in numbers[id(part)]:
                yield Ink(part.element, moved(digit.ink, part.left + shift, part.baseline))
                shift += digit.width
            shift -= part.width

    def _page_of(self, anchor: str, leaf: int) -> str:
        """Nothing, for a place that a kit's own stylesheet or template hides."""
        if anchor and anchor not in self._anchors:
            return ""
        return str((self._anchors[anchor][0] if anchor else leaf) + 1)

    def _destination(self, anchor: str) -> str:
        leaf, top = self._anchors[anchor]
        place = self._imposition.places[leaf]
        return f"[{self._sheets[place.sheet].number} 0 R/XYZ null {place.top - max(0, top):.2f} null]"

    def _link(self, galley: Galley, link: LinkArea, sheet: int, area: str) -> None:
        if not link.address.startswith("#"):
            address = string_of(quote(link.address, safe="%/:?#[]@!$&'()*+,;="))
            target = f"/A<</S/URI/URI{address}>>/Contents{address}"
        elif (anchor := unquote(link.address[1:])) in self._anchors:
            target = f"/Dest{self._destination(anchor)}/Contents({self._page_of(anchor, 0)})"
        else:
            return
        number = self._pdf.reserve()
        key = self._tags.own_link(galley, link.element, sheet, number)
        self._pdf.put(number, f"<</Type/Annot/Subtype/Link/Rect{area}/Border[0 0 0]/F 4/StructParent {key}{target}>>")
        self._sheets[sheet].links.append(number)

    def _bookmarks(self, contents: list[ContentsLine]) -> int:
        root = self._pdf.reserve()
        children: dict[int, list[tuple[int, ContentsLine]]] = {root: []}
        above = [(-1, root)]
        for line in (line for line in contents if line.anchor in self._anchors):
            above = [(depth, number) for depth, number in above if depth < line.depth]
            number = self._pdf.reserve()
            children[above[-1][1]].append((number, line))
            children[number] = []
            above.append((line.depth, number))

        def family(number: int, sign: str) -> str:
            own = children[number]
            return f"/First {own[0][0]} 0 R/Last {own[-1][0]} 0 R/Count {sign}{len(own)}" if own else ""

        for parent, siblings in children.items():
            for place, (number, line) in enumerate(siblings):
                before = f"/Prev {siblings[place - 1][0]} 0 R" if place else ""
                after = f"/Next {siblings[place + 1][0]} 0 R" if place + 1 < len(siblings) else ""
                own = f"/Title{string_of(line.title)}/Dest{self._destination(line.anchor)}/Parent {parent} 0 R"
                self._pdf.put(number, f"<<{own}{before}{after}{family(number, '-')}>>")
        return self._pdf.put(root, f"<</Type/Outlines{family(root, '')}>>")
