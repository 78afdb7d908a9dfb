"""Where each page of the book goes on the sheets that are printed."""

from msgspec import Struct

from generator.render.print.booklet.geometry import BLEED, Geometry
from generator.render.print.style import Paper


class PagePosition(Struct, frozen=True):
    sheet: int
    left: float  # The page's top left corner, in the sheet's own coordinates.
    top: float
    visible: tuple[float, float]  # The left edge and width of what the page may draw on.


class Imposition(Struct, frozen=True):
    width: float
    height: float
    sheets: int
    places: list[PagePosition]  # For each page.
    bleed: float = 0
    page_layout: str = "/TwoPageRight"
    duplex: str = ""

    @property
    def boxes(self) -> str:
        whole = f"[0 0 {self.width:.2f} {self.height:.2f}]"
        trim = f"[{self.bleed:g} {self.bleed:g} {self.width - self.bleed:.2f} {self.height - self.bleed:.2f}]"
        return f"/MediaBox{whole}/BleedBox{whole}/TrimBox{trim}"


def single_pages(page: Paper, count: int, bleed: float = 0) -> Imposition:
    width, height = page.width + 2 * bleed, page.height + 2 * bleed
    places = [PagePosition(sheet, bleed, height - bleed, (0, width)) for sheet in range(count)]
    return Imposition(width, height, count, places, bleed)


def for_shop(page: Paper, count: int) -> Imposition:
    """With bleed, and a blank last page if the last leaf needs a back."""
    return single_pages(page, count + count % 2, BLEED)


def folded(geometry: Geometry, count: int) -> Imposition:
    """Two pages to a side, for sheets that are stacked, folded once and stapled. Blanks make up a multiple of four.

    The first half of the book runs from the outermost side inwards, and the second half back out.
    """
    page, padded = geometry.paper, count + -count % 4
    places = []
    for index in range(count):
        left = page.width if geometry.is_right_hand(index) else 0
        places.append(PagePosition(min(index, padded - 1 - index), left, page.height, (left, page.width)))
    return Imposition(
        2 * page.width,
        page.height,
        padded // 2,
        places,
        page_layout="/SinglePage",
        duplex="/Duplex/DuplexFlipShortEdge",
    )
