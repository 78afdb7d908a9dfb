"""Text that is set and drawn, but not yet on a page: what the layout engine hands to the rest of the book.

A galley knows no page number and no other galley, so it can be set on any core and kept between builds. Lengths are in
points, downwards from the galley's top. Ink is PDF drawing operators, in the layout engine's pixels.
"""

import zlib

from msgspec import Struct, msgpack

POINTS_PER_PIXEL = 0.75
NEVER = 10_000.0  # The hold on a line that may open a column only if nothing else can.
DECORATION = -1  # In place of an element, for ink that is not content.


class Element(Struct, frozen=True, array_like=True):
    """A node of the PDF's structure tree."""

    tag: str
    parent: int | None  # Among its galley's elements.
    alt: str = ""
    span: int = 1  # Of a cell, in columns.
    depth: int = 1  # And in rows.


class Ink(Struct, frozen=True, array_like=True, tag=True):
    element: int
    ink: bytes


class Digit(Struct, frozen=True, array_like=True):
    ink: bytes
    width: float


class PageNumber(Struct, frozen=True, array_like=True, tag=True):
    """Room that was left for a page number."""

    element: int
    anchor: str  # Empty for the number of the page that it is on.
    left: float
    baseline: float
    width: float
    digits: tuple[Digit, ...]  # 0 to 9, drawn at the origin in this number's type.


class TypeWithNumbers(Struct, frozen=True, array_like=True, tag=True):
    """One line of type with page numbers in it, which closes up round them once they are known."""

    left: float
    width: float
    align: str  # left, right, center or justify.
    parts: tuple[Ink | PageNumber, ...]


class LinkArea(Struct, frozen=True, array_like=True):
    element: int
    address: str
    left: float
    top: float
    right: float
    bottom: float


class GalleyLine(Struct, array_like=True):
    """What cannot be divided between columns: a line of type, a table's row or a picture."""

    top: float
    bottom: float
    hold: float  # The empty space at a column's foot that is as bad as this line opening the next.
    marks: list[Ink | TypeWithNumbers]
    links: list[LinkArea]
    anchors: list[str]
    header: int | None = None  # The line of its block that is repeated above it, if it opens a column.
    is_type: bool = False  # It may be set a little closer to the line above, unlike a row or a picture.
    give: float = 0  # The height that a picture may lose, to fit its column.
    width: float = 0  # Of a line of type.


class GalleyBlock(Struct, array_like=True):
    """A paragraph, heading, list, table or entry."""

    role: str  # "column", "across" (the page), "narrow" (an index's), "opener", or a cover, running head or the like.
    starts: str  # "page" or "column" if it must open one.
    space_before: float
    space_after: float
    holds_next: bool
    decoration: bytes  # Backgrounds and borders, which are cut where the block is.
    lines: list[GalleyLine]
    entry: int | None = None  # Which of its galley's entries it is, or is part of.


class GalleyFont(Struct, frozen=True):
    """The glyphs that are used of one font."""

    name: str  # As the ink calls it.
    description: str
    face: str  # The name of one of the style's faces, or else empty, and `data` is the font.
    data: bytes
    axes: dict[str, float]
    ascent: int
    descent: int
    flags: int
    widths: dict[int, int]
    letters: dict[int, str]


class PdfObject(Struct, frozen=True, array_like=True, cache_hash=True):
    """A picture or the like, as pieces to join. None stands for a reference to the book's fonts."""

    pieces: "tuple[bytes | PdfObject | None, ...]"


class Galley(Struct, frozen=True):
    html: str
    blocks: list[GalleyBlock] = []
    elements: list[Element] = []
    typefaces: list[GalleyFont] = []
    drawings: dict[str, PdfObject] = {}  # By the name that the ink calls them.
    missing: str = ""
    warnings: tuple[str, ...] = ()


def packed(galley: Galley) -> bytes:
    """A long book's galleys wait in memory while the rest are set, and this takes a tenth of the room."""
    return zlib.compress(msgpack.encode(galley), 1)


def unpacked(data: bytes) -> Galley:
    return msgpack.decode(zlib.decompress(data), type=Galley)
