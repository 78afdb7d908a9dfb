"""The distinct fragments that cards are made of, each laid out once.

Pieces are piled on one spot of a page, each very slightly transparent. That makes WeasyPrint draw each as a form
object of its own, which can then be placed anywhere, at far less cost than a page for each.
"""

import gc
from typing import Any

from generator.render.print.press import Press

# Pieces are laid out in these colours, and each deck swaps in its own.
STAND_INS = {"tint": "#010203", "tint_pale": "#fdfcfb"}
ORIGIN = 100.0  # The page's margin, in points, which leaves room for bleed.
_PILE = 500  # Pieces to a page.


class Library:
    def __init__(self, press: Press) -> None:
        self.press = press
        self.piles: list[tuple[Any, list[str]]] = []  # Each document, and the pieces on its first page.
        self._heights: dict[str, float] = {}
        self._waiting: dict[str, None] = {}

    def want(self, *pieces: str) -> None:
        self._waiting.update(dict.fromkeys(piece for piece in pieces if piece not in self._heights))

    def use(self, piece: str) -> str:
        self.want(piece)
        return piece

    def lay_out(self) -> None:
        """Lays out all that is wanted."""
        waiting, self._waiting = list(self._waiting), {}
        for start in range(0, len(waiting) * self.press.style.pdf, _PILE):
            pieces = waiting[start : start + _PILE]
            layout = self.press.lay_out(self.press.macros.library(pieces))
            self.piles.append((layout, pieces))
            self._heights |= {piece: layout.boxes[f"piece-{number}"].height for number, piece in enumerate(pieces)}

    def release(self) -> None:
        """Drops the layouts once they are drawn. Collecting them takes time, which only large decks repay."""
        self.piles.clear()
        if len(self._heights) > 2 * _PILE:
            gc.collect()

    def height(self, piece: str) -> float:
        return self._heights[piece]
