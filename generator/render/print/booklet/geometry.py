"""The book's page: its margins, columns and type size, in points."""

from msgspec import Struct

from generator.render.print.style import Paper

BLEED = 9.0  # An eighth of an inch. Whatever touches the trim is drawn this much beyond it.
_SAFE = 36.0  # Printers want text half an inch inside the trim.
_TWO_COLUMNS = 430  # The narrowest text area that takes them.


class Geometry(Struct, frozen=True):
    paper: Paper
    size: float  # Of the text.
    margins: float  # Inner and outer together.
    top: float  # The text area's edges, from the top of the page.
    bottom: float
    edge: float  # From the trim to the running head, and to the page number.
    direction: str = "ltr"  # Of its columns and pages.

    @staticmethod
    def of(paper: Paper, is_short: bool) -> "Geometry":
        """One text area serves for a home printer and for a shop, so both are made from the same galleys.

        A short book can afford larger type.
        """
        if paper.is_small:
            return Geometry(paper, size=10, margins=90, top=57, bottom=paper.height - 56, edge=_SAFE)
        return Geometry(paper, size=11 if is_short else 10, margins=108, top=63, bottom=paper.height - 60, edge=_SAFE)

    @staticmethod
    def of_zine(paper: Paper) -> "Geometry":
        """Half of a sheet. Nothing is trimmed or glued, so the margins can be narrow."""
        half = Paper(max(paper.width, paper.height) / 2, min(paper.width, paper.height))
        return Geometry(half, size=9.5, margins=64, top=44, bottom=half.height - 43, edge=23)

    @property
    def width(self) -> float:
        return self.paper.width - self.margins

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def columns(self) -> int:
        return 2 if self.width >= _TWO_COLUMNS else 1

    @property
    def gap(self) -> float:
        return 1.8 * self.size

    @property
    def below_opener(self) -> float:
        return 1.4 * self.size

    @property
    def column_width(self) -> float:
        return self.width_of(self.columns)

    def width_of(self, columns: int) -> float:
        """Of each of so many columns."""
        return (self.width - (columns - 1) * self.gap) / columns

    def column_left(self, column: int, columns: int) -> float:
        """From the text area's left, for one of so many columns in the order that they are read."""
        place = columns - 1 - column if self.direction == "rtl" else column
        return place * (self.width_of(columns) + self.gap)

    def is_right_hand(self, leaf: int) -> bool:
        """Leaves count from 0, the cover, which is on the left in a book that is read from the right."""
        return leaf % 2 == (1 if self.direction == "rtl" else 0)

    def left(self, is_right_hand: bool, is_glued: bool = False) -> float:
        """Where the text area starts. A glued spine swallows some of the page, so it gets all that can be spared."""
        outer = _SAFE + 1 if is_glued else self.margins * 0.45
        return self.margins - outer if is_right_hand else outer
