"""What every kind of face shares: its press, its art, its foot and its back."""

from collections.abc import Sequence
from functools import cache

from generator.model.settings import Cards
from generator.model.text import Target
from generator.render.print.deck.faces import Face, Picture, Placed, PrintedCard, SheetMarks, Typeset
from generator.render.print.deck.imposition import CARD_SIZES, EDGE, bleed_for, impose
from generator.render.print.deck.pieces import PALE_STAND_IN, STAND_IN, Library
from generator.render.print.press import Press
from generator.render.print.style import Paper, Style

SAFE = 10.0  # From the card's edge to its text.
FOOT = 10.2  # The height of the line along the foot.
ART = 100.0  # The size that art is laid out at.


def deck_press(style: Style, paper: Paper, cards: Cards) -> Press:
    return Press(
        "deck",
        style,
        paper,
        card=CARD_SIZES[cards.size],
        bleed=bleed_for(cards),
        backs=cards.backs,
        sheet=None,
        tint=STAND_IN,
        tint_pale="transparent" if style.ink_saver else PALE_STAND_IN,
    )


class Typesetter:
    def __init__(self, style: Style, paper: Paper, cards: Cards) -> None:
        self.style, self.card = style, CARD_SIZES[cards.size]
        self.press = deck_press(style, paper, cards)
        self.macros = self.press.macros
        self.library = Library(self.press)
        self.foot_top = self.card.height - SAFE - FOOT
        self._sheet = impose(1, paper, cards)[0]
        self._art = cache(lambda art: str(self.macros.art(style.picture(art.key, art.colour or STAND_IN), art.faint)))
        self._footer = cache(lambda name, imprint: Placed(str(self.macros.footer(name, imprint)), self.foot_top))
        self._number = cache(lambda number: Placed(str(self.macros.number(number)), self.foot_top, role="P"))
        self.band = cache(lambda height: Placed(str(self.macros.band(height))))
        self.back = cache(self._back)

    def has_picture(self, key: Target | str) -> bool:
        return key in self.style.picture_paths or (isinstance(key, str) and key.startswith("data:"))

    def picture(
        self,
        key: Target | str,
        colour: str,
        *,
        left: float,
        top: float,
        size: float,
        alt: str = "",
        faint: bool = False,
    ) -> Placed:
        """A picture in a square. With no `alt`, it only decorates."""
        art, role = Picture(key, colour, faint), "Figure" if alt else ""
        return Placed(self._art(art), top=top, left=left, scale=size / ART, role=role, alt=alt, picture=art)

    def foot(self, name: str, imprint: str, number: str) -> list[Placed]:
        return [self._footer(name, imprint), self._number(number)] if number else [self._footer(name, imprint)]

    def _back(self, title: str, label: str, colour: str, emblem: Target | str = "") -> Face:
        emblem = emblem if self.has_picture(emblem) else self.style.art
        size, height = 0.21 * self.card.height, self.card.height
        top = 13 + height * (0.085 if self.style.banner else 0.22)  # Above the banner, or near the middle.
        placed = (
            Placed(str(self.macros.back())),
            self.picture(emblem, "", left=(self.card.width - size) / 2, top=top, size=size),
            Placed(str(self.macros.back_title(title, label)), top + size + 7),
        )
        return Face(label, colour, placed)

    def finish(self, decks: Sequence[Sequence[PrintedCard]]) -> Typeset:
        note = self._sheet.note
        edge = self._sheet.height if note and note.turn else self._sheet.width
        marks = SheetMarks(
            cross=str(self.macros.cross()),
            fold=str(self.macros.fold(self.card.width)),
            note=str(self.macros.note(edge - 2 * EDGE)),
        )
        cards = tuple(map(tuple, decks))
        if not self.style.pdf:
            return Typeset(cards, marks, None)
        faces = (face for deck in decks for card in deck for face in (card.front, card.back))
        pieces = [placed.piece for face in faces for placed in face.placed]
        drawings = self.library.draw([*pieces, marks.cross, marks.fold, marks.note])
        engine = self.press.engine
        return Typeset(cards, marks, drawings, "".join(sorted(engine.missing)), tuple(sorted(engine.warnings)))
