"""Builds a deck's PDF by placing pieces that are already laid out."""

from collections.abc import Sequence
from itertools import groupby

import pikepdf
from pikepdf import Dictionary

from generator.render.print.deck.faces import CardFace, Placed, PrintedCard, SheetMarks
from generator.render.print.deck.forms import DeckForms, Originals
from generator.render.print.deck.imposition import CardFormat, Side, Spot
from generator.render.print.press import Press
from generator.render.print.tags import TaggedPdf, artifact

_TURNS = {0: "1 0 0 1", 180: "-1 0 0 -1", 270: "0 1 -1 0"}


class Assembler:
    """Draws in a space whose origin is the paper's top left corner, so that y is negative on the page."""

    def __init__(self, press: Press, originals: Originals, *, size: CardFormat, marks: SheetMarks, title: str) -> None:
        self._size, self._marks, self._accent = size, marks, press.style.colours[""]
        self._pdf = pikepdf.new()
        self._forms = DeckForms(self._pdf, originals, press.pale)
        self._tags = TaggedPdf(self._pdf, title=title, language=press.style.language)
        self._card_tags: dict[int, pikepdf.Object] = {}

    def assemble(self, cards: Sequence[PrintedCard], sides: Sequence[Side]) -> bytes:
        resources = self._pdf.make_indirect(Dictionary(XObject=self._forms.by_name))
        with self._pdf.open_outline() as outline:
            for number, side in enumerate(sides):
                page = self._pdf.add_blank_page(page_size=(side.width, side.height))
                page.obj.Resources = resources
                page.obj.Contents = self._pdf.make_stream(self._draw_side(page, side, cards).encode())
                if side.trim:
                    page.obj.TrimBox = [side.trim, side.trim, side.width - side.trim, side.height - side.trim]
                    page.obj.BleedBox = [0, 0, side.width, side.height]
                if names := [cards[spot.card].front.name for spot in side.spots if not spot.is_back]:
                    outline.root.append(pikepdf.OutlineItem(" – ".join(dict.fromkeys((names[0], names[-1]))), number))
        return self._tags.save()

    def _draw_side(self, page: pikepdf.Page, side: Side, cards: Sequence[PrintedCard]) -> str:
        drawn = [f"1 0 0 1 0 {side.height:.3f} cm"]
        for spot in side.in_drawing_order(cards):
            face, x, y = spot.face_of(cards), spot.x, spot.y
            if spot.turn:  # A card is turned about its centre.
                x, y = x + self._size.width, y + self._size.height
            drawn.append(_moved(x, y, spot.turn, self._draw_face(page, face, spot)))
        marks = [(self._marks.fold, x, y, 0) for x, y in side.folds]
        marks += [(self._marks.cross, x, y, 0) for x, y in side.crosses]
        if side.note:
            marks.append((self._marks.note, side.note.x, side.note.y, side.note.turn))
        for piece, x, y, turn in marks:
            drawn.append(artifact(_moved(x, y, turn, f"{self._forms.name_of(piece, self._accent)} Do")))
        return "\n".join(["q", *drawn, "Q"])

    def _draw_face(self, page: pikepdf.Page, face: CardFace, spot: Spot) -> str:
        """Neighbouring pieces of text share one tag."""
        drawn = []
        for (role, alt), run in groupby(face.placed, key=lambda placed: (placed.role, placed.alt)):
            drawing = "\n".join(self._draw_piece(placed, face.colour) for placed in run)
            if not role:
                drawn.append(artifact(drawing))
                continue
            if spot.card not in self._card_tags:  # A back is read straight after its front.
                self._card_tags[spot.card] = self._tags.group("Sect", title=face.name)
            drawn.append(self._tags.mark(page, drawing, role, self._card_tags[spot.card], alt=alt))
        return "\n".join(drawn)

    def _draw_piece(self, placed: Placed, colour: str) -> str:
        matrix = f"{placed.scale:.4f} 0 0 {placed.scale:.4f} {placed.left:.3f} {-(placed.top or 0):.3f}"
        return f"q {matrix} cm {self._forms.name_of(placed.piece, colour)} Do Q"


def _moved(x: float, y: float, turn: int, drawing: str) -> str:
    return f"q {_TURNS[turn]} {x:.3f} {-y:.3f} cm\n{drawing}\nQ"
