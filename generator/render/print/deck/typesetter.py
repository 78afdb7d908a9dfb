"""What every kind of face shares: its press, its art, its foot and its back."""

from collections.abc import Sequence
from functools import cache

from generator.aids.entries import Back, EntryDeck
from generator.model.settings import Cards
from generator.model.text import Target, Text, styled
from generator.render.print.deck.faces import CardArt, CardFace, Placed, PrintedCard, SheetMarks, Typeset
from generator.render.print.deck.imposition import CARD_SIZES, EDGE, bleed_for, impose
from generator.render.print.deck.pieces import PALE_STAND_IN, STAND_IN, Library
from generator.render.print.press import Press
from generator.render.print.style import Paper, Style
from generator.render.print.wrapping import Wrapper

SAFE = 10.0  # From the card's edge to its text.
SIDE = 11.0  # The same, to left and right.
ART = 100.0  # The size that art is laid out at.
_FOOT_TYPE = 6.5
_NUMBER_WIDTH = 28.0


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
        self.wrapper = Wrapper(style)
        self.has_backs = cards.backs != "none"
        self._sheet = impose(1, paper, cards)[0]
        self._art = cache(self._art_piece)
        self._footer = cache(lambda name, imprint: str(self.macros.footer(name, imprint)))
        self._number = cache(lambda number, part: str(self.macros.number(number, part)))
        self.band = cache(lambda height: Placed(str(self.macros.band(height))))
        self.ground = cache(lambda mark: Placed(str(self.macros.ground(mark))))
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
        width: float = 0,
        alt: str = "",
        faint: bool = False,
    ) -> Placed:
        """A picture fitted into a box that is `size` high, and square unless it has a `width`.

        With no `alt`, it only decorates.
        """
        art = CardArt(key, colour, faint, aspect=round(width / size, 3) if width else 1)
        role = "Figure" if alt else ""
        return Placed(self._art(art), top=top, left=left, scale=size / ART, role=role, alt=alt, picture=art)

    def _art_piece(self, art: CardArt) -> str:
        return str(self.macros.art(self.style.picture(art.key, art.colour or STAND_IN), art.faint, art.aspect))

    def badge_width(self, roll: str) -> float:
        """With the gap beside it."""
        return max(1.75, self.wrapper.width(Text.of(roll), "bold") + 0.6) * 9 + 6 if roll else 0

    def foot_top(self, name: str, imprint: Text) -> float:
        """A long name or seed takes a second line, or more."""
        words = Text.join([styled("b", name), Text.of(imprint.translated)], " · ")
        lines = len(self.wrapper.line_starts(words, (self.card.width - 2 * SIDE - _NUMBER_WIDTH) / _FOOT_TYPE))
        return self.card.height - SAFE - 3 - lines * 1.1 * _FOOT_TYPE

    def foot(self, name: str, imprint: Text, number: str, top: float, part: Text = Text()) -> list[Placed]:
        """`part` says which of an entry's faces this is. It stands in for the imprint, if both do not fit."""
        room = (self.card.width - 2 * SIDE - _NUMBER_WIDTH * (2.2 if part else 1)) / _FOOT_TYPE
        if part or not imprint:
            imprint = (
                imprint if self.wrapper.width(Text.of(name, " · ", imprint.translated), "bold") <= room else Text()
            )
            starts = self.wrapper.line_starts(Text.of(name), room - 1, "bold")
            name = name[: starts[1]].rstrip() + "…" if len(starts) > 1 else name
        placed = [Placed(self._footer(name, imprint), top)]
        return [*placed, Placed(self._number(number, part), top, role="P")] if number or part else placed

    def _back(self, deck: EntryDeck, chosen: Back) -> CardFace:
        label, colour = chosen.label or deck.place, chosen.colour or deck.colour
        emblem = chosen.art if self.has_picture(chosen.art) else self.style.art
        size, height = 0.21 * self.card.height, self.card.height
        top = 13 + height * (0.085 if self.style.banner else 0.22)  # Above the banner, or near the middle.
        placed = (
            Placed(str(self.macros.back())),
            self.picture(emblem, "", left=(self.card.width - size) / 2, top=top, size=size),
            Placed(str(self.macros.back_title(deck.title, label)), top + size + 7),
        )
        return CardFace(label, colour, placed)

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
