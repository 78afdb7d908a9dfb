"""Cards once they are laid out. From here on it does not matter where a card came from."""

from msgspec import Struct

from generator.model.text import Target


class CardArt(Struct, frozen=True):
    key: Target | str  # For `Style.picture`.
    colour: str  # What `currentColor` is in it. If empty, the card's colour.
    faint: bool
    aspect: float  # Of the box that it is fitted into: width over height.


class Placed(Struct, frozen=True):
    """A piece, and where it goes: in points from the top left of the card."""

    piece: str  # Its HTML, which is also its name in `Drawings`.
    top: float | None = 0  # None where nothing could be measured, and the browser stacks the pieces.
    left: float = 0
    scale: float = 1
    role: str = ""  # Its tag in the PDF. With none, a screen reader passes it by.
    alt: str = ""
    picture: CardArt | None = None  # Set if the piece is a picture, which the HTML file then holds only once.


class CardFace(Struct, frozen=True):
    name: str  # For bookmarks and file names.
    colour: str
    placed: tuple[Placed, ...]

    @property
    def has_text(self) -> bool:
        return any(placed.role for placed in self.placed)


class PrintedCard(Struct, frozen=True):
    front: CardFace
    back: CardFace


class SheetMarks(Struct, frozen=True):
    """The pieces that go between and around the cards."""

    cross: str
    fold: str  # As long as one card is wide.
    note: str


class Drawings(Struct, frozen=True):
    pdf: bytes
    pieces: tuple[tuple[str, ...], ...]  # Those on each page, in the order of its form objects.


class Typeset(Struct, frozen=True):
    """Some cards of each of a job's decks. A long deck is typeset in several of these, side by side."""

    decks: tuple[tuple[PrintedCard, ...], ...]
    marks: SheetMarks
    drawings: Drawings | None  # None without Pango.
    missing: str = ""
    warnings: tuple[str, ...] = ()
