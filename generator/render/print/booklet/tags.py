"""The PDF's structure tree, which a screen reader follows. It grows in reading order, as the pages are drawn."""

from dataclasses import dataclass, field

from generator.render.print.booklet.pdf_file import PdfFile, references, string_of
from generator.render.print.galley import DECORATION, Element, Galley


@dataclass(slots=True)
class _WrittenElement:
    number: int
    element: Element
    parent: int
    sheet: int  # Where it starts.
    children: list[str] = field(default_factory=list)


class StructureTree:
    def __init__(self, pdf: PdfFile, sheets: list[int]) -> None:
        self._pdf, self._sheets = pdf, sheets
        self._root = pdf.reserve()
        self._document = _WrittenElement(pdf.reserve(), Element("Document", None), self._root, 0)
        self._nodes: dict[tuple[int, int], _WrittenElement] = {}
        self._owners: list[list[int]] = [[] for _ in sheets]  # Of each stretch of content, on each sheet.
        self._link_owners: list[int] = []

    def _node(self, galley: Galley, index: int, sheet: int) -> _WrittenElement:
        key = (id(galley), index)
        if key not in self._nodes:
            element = galley.elements[index]
            parent = self._document if element.parent is None else self._node(galley, element.parent, sheet)
            self._nodes[key] = node = _WrittenElement(self._pdf.reserve(), element, parent.number, sheet)
            parent.children.append(f"{node.number} 0 R")
        return self._nodes[key]

    def mark(self, galley: Galley, element: int, sheet: int) -> bytes:
        """The operator that opens a stretch of this element's content."""
        if element == DECORATION:
            return b"/Artifact BMC\n"
        node, owners = self._node(galley, element, sheet), self._owners[sheet]
        mark = len(owners)
        owners.append(node.number)
        elsewhere = f"<</Type/MCR/Pg {self._sheets[sheet]} 0 R/MCID {mark}>>"
        node.children.append(str(mark) if node.sheet == sheet else elsewhere)
        return f"/{node.element.tag}<</MCID {mark}>>BDC\n".encode()

    def own_link(self, galley: Galley, element: int, sheet: int, link: int) -> int:
        """Puts a link's annotation under its element, and returns its key in the tree."""
        node = self._node(galley, element, sheet)
        node.children.append(f"<</Type/OBJR/Pg {self._sheets[sheet]} 0 R/Obj {link} 0 R>>")
        self._link_owners.append(node.number)
        return len(self._sheets) + len(self._link_owners) - 1

    def write(self) -> int:
        for node in (self._document, *self._nodes.values()):
            element = node.element
            extra = f"/Alt{string_of(element.alt)}" if element.alt else ""
            if element.tag == "TH" or element.span > 1 or element.depth > 1:
                scope = "/Scope/Column" if element.tag == "TH" else ""
                extra += f"/A<</O/Table/ColSpan {element.span}/RowSpan {element.depth}{scope}>>"
            place = f"/P {node.parent} 0 R/Pg {self._sheets[node.sheet]} 0 R"
            self._pdf.put(node.number, f"<</S/{element.tag}{place}{extra}/K[{' '.join(node.children)}]>>")
        owners = [*map(references, self._owners), *(f"{number} 0 R" for number in self._link_owners)]
        keyed = " ".join(f"{key} {owner}" for key, owner in enumerate(owners))
        index = self._pdf.add(f"<</Nums[{keyed}]>>")
        return self._pdf.put(
            self._root, f"<</Type/StructTreeRoot/K[{self._document.number} 0 R]/ParentTree {index} 0 R>>"
        )
