"""The distinct fragments that cards are made of, each laid out once on a page of its own."""

from typing import Any

from generator.render.print.press import Press

# Pieces are laid out in these colours, and each deck swaps in its own.
STAND_INS = {"tint": "#010203", "tint_pale": "#fdfcfb"}
PAGE = 3600.0  # The side of a piece's page, in points.
ORIGIN = 100.0  # Its margin, which leaves room for bleed.


class Library:
    def __init__(self, press: Press) -> None:
        self.press = press
        self.documents: list[Any] = []
        self.pages: dict[str, Any] = {}
        self.used: dict[str, None] = {}
        self._heights: dict[str, float] = {}
        self._waiting: dict[str, None] = {}

    def want(self, *pieces: str) -> None:
        self._waiting.update(dict.fromkeys(piece for piece in pieces if piece not in self._heights))

    def use(self, piece: str) -> str:
        """Marks a piece as one that is printed, and not only measured."""
        self.want(piece)
        self.used[piece] = None
        return piece

    def lay_out(self) -> None:
        """Lays out all that is wanted, in one pass."""
        pieces, self._waiting = list(self._waiting), {}
        if not pieces or not self.press.style.pdf:
            return
        layout = self.press.lay_out(self.press.macros.library(pieces))
        self.documents.append(layout.document)
        starts = [layout.boxes[f"piece-{number}"] for number in range(len(pieces))]
        for piece, box, next_page in zip(
            pieces, starts, [*(box.page for box in starts[1:]), layout.pages], strict=True
        ):
            self._heights[piece] = box.height + PAGE * (next_page - box.page - 1)
            self.pages[piece] = layout.document.pages[box.page]

    def height(self, piece: str) -> float:
        return self._heights[piece]
