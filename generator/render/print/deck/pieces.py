"""The distinct fragments that cards are made of, each laid out once.

Pieces are piled on one spot of a page, each very slightly transparent. That makes WeasyPrint draw each as a form
object of its own, which can then be placed anywhere, at far less cost than a page for each.
"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from generator.render.print.deck.faces import Drawings
from generator.render.print.press import Press

if TYPE_CHECKING:
    from generator.render.print.engine import LaidOut

# Pieces are laid out in these colours, and each card swaps in its own. Six regional decks then take under half as long
# as if each were laid out in its own, and the swapping itself takes too little time to measure.
STAND_IN, PALE_STAND_IN = "#010203", "#fdfcfb"
ORIGIN = 100.0  # The page's margin, in points, which leaves room for bleed.
_PIECES_PER_PAGE = 500


class Library:
    def __init__(self, press: Press) -> None:
        self._press = press
        self._pages: list[tuple[LaidOut, tuple[str, ...]]] = []
        self._heights: dict[str, float] = {}

    def measure(self, pieces: Iterable[str]) -> None:
        """Lays out those that are new. Each call has a fixed cost, so ask for many at once."""
        new = [piece for piece in dict.fromkeys(pieces) if piece not in self._heights]
        for start in range(0, len(new), _PIECES_PER_PAGE):
            pile = tuple(new[start : start + _PIECES_PER_PAGE])
            layout = self._press.lay_out(self._press.macros.library(pile))
            self._pages.append((layout, pile))
            for number, piece in enumerate(pile):
                box = layout.boxes.get(f"piece-{number}")  # A kit's stylesheet may have hidden it.
                self._heights[piece] = box.height if box else 0

    def height(self, piece: str) -> float:
        return self._heights[piece]

    def draw(self, pieces: Iterable[str]) -> Drawings:
        self.measure(pieces)
        layouts, piles = zip(*self._pages, strict=True)
        return Drawings(self._press.engine.draw(*layouts), piles)
