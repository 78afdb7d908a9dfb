"""Builds a deck's PDF by placing pieces that are already laid out, as form objects."""

import io
import re

import pikepdf
from pikepdf import Dictionary, Name

from generator.render.print.deck.faces import ART, ComposedDeck, Face
from generator.render.print.deck.imposition import CardSize, Side, Spot
from generator.render.print.deck.pieces import ORIGIN, PAGE, STAND_INS, Library
from generator.render.print.files import saved

_TURNS = {0: (1, 0, 0, 1), 180: (-1, 0, 0, -1), 270: (0, 1, -1, 0)}
_COLOUR = re.compile(rb"([\d.]+) ([\d.]+) ([\d.]+) (?=rg\b|RG\b)")


class Assembler:
    def __init__(self, library: Library, card: CardSize) -> None:
        self._press, self._card = library.press, card
        pages = library.documents[0].copy([library.pages[piece] for piece in library.used])
        self._source = pikepdf.open(io.BytesIO(self._press.engine.write(pages, compressed=False)))
        self._drawings = {
            piece: page.obj.Contents.read_bytes() for piece, page in zip(library.used, self._source.pages, strict=True)
        }

    def pdf(self, deck: ComposedDeck, title: str) -> bytes:
        pdf = pikepdf.new()
        colours = {STAND_INS["tint"]: deck.tint, STAND_INS["tint_pale"]: self._press.pale(deck.tint)}
        forms = _Forms(pdf, pdf.copy_foreign(self._source.pages[0].obj.Resources), self._drawings, colours)
        pages = pdf.make_indirect(Dictionary(XObject=forms.by_name))
        with pdf.open_outline() as outline:
            for number, side in enumerate(deck.sides):
                page = pdf.add_blank_page(page_size=(side.width, side.height)).obj
                page.Resources, page.Contents = pages, pdf.make_stream(self._side(deck, side, forms).encode())
                if side.trim:
                    page.TrimBox = [side.trim, side.trim, side.width - side.trim, side.height - side.trim]
                    page.BleedBox = [0, 0, side.width, side.height]
                if faces := [deck.faces[spot.card] for spot in side.spots if spot.card is not None]:
                    label = " to ".join(dict.fromkeys((faces[0].name, faces[-1].name)))
                    outline.root.append(pikepdf.OutlineItem(label[0].upper() + label[1:], number))
        pdf.docinfo[Name.Title] = title
        pdf.Root.Lang = self._press.style.language
        return saved(pdf)

    def _side(self, deck: ComposedDeck, side: Side, forms: "_Forms") -> str:
        """Drawn in a space whose origin is the paper's top left corner, so that y is negative on the page."""
        drawn = [f"1 0 0 1 0 {side.height:.3f} cm"]
        for spot in sorted(side.spots, key=lambda spot: spot.card is not None):
            # A card is turned about its centre.
            corner = Spot(spot.x + self._card.width, spot.y + self._card.height, turn=180) if spot.turn else spot
            inside = forms.place(deck.back) if spot.card is None else self._face(deck.faces[spot.card], forms)
            drawn.append(_at(corner, inside))
        drawn += [forms.place(deck.folds[side.fold], side.fold[0], side.fold[2])] if side.fold else []
        drawn += [forms.place(deck.cross, *corner) for corner in side.crosses]
        drawn += [_at(side.note, forms.place(deck.note))] if side.note else []
        return "\n".join(["q", *drawn, "Q"])

    def _face(self, face: Face, forms: "_Forms") -> str:
        drawn = [forms.place(face.ground)] if face.ground else []
        drawn += [forms.place(art.piece, art.left, art.top, art.size / ART) for art in face.pictures]
        for placed in face.placed + face.footer:
            drawn += [forms.place(piece, 0, placed.top or 0) for piece in (placed.piece, placed.badge) if piece]
        return "\n".join(drawn)


def _at(spot: Spot, drawing: str) -> str:
    return f"q {' '.join(map(str, _TURNS[spot.turn]))} {spot.x:.3f} {-spot.y:.3f} cm\n{drawing}\nQ"


class _Forms:
    """One deck's copies of the pieces that it uses, in its own colours."""

    def __init__(
        self, pdf: pikepdf.Pdf, resources: pikepdf.Object, drawings: dict[str, bytes], colours: dict[str, str]
    ) -> None:
        self.by_name = pdf.make_indirect(Dictionary())
        self._pdf, self._resources, self._drawings = pdf, resources, drawings
        self._colours = {
            bytes.fromhex(old[1:]): bytes.fromhex(new[1:]) for old, new in colours.items() if new[0] == "#"
        }
        self._names: dict[str, str] = {}
        for group in [
            each for each in pdf.objects if isinstance(each, pikepdf.Stream) and each.get("/Subtype") == "/Form"
        ]:
            group.write(self._recoloured(group.read_bytes()))

    def _recoloured(self, drawing: bytes) -> bytes:
        def swap(match: re.Match[bytes]) -> bytes:
            new = self._colours.get(bytes(round(float(channel) * 255) for channel in match.groups()))
            return b"%.4f %.4f %.4f " % tuple(channel / 255 for channel in new) if new else match[0]

        return _COLOUR.sub(swap, drawing)

    def place(self, piece: str, left: float = 0, top: float = 0, scale: float = 1) -> str:
        if piece not in self._names:
            name = self._names[piece] = f"/P{len(self._names)}"
            self.by_name[name] = self._pdf.make_stream(
                self._recoloured(self._drawings[piece]),
                Type=Name.XObject,
                Subtype=Name.Form,
                BBox=[0, 0, int(PAGE), int(PAGE)],
                Matrix=[1, 0, 0, 1, -int(ORIGIN), int(ORIGIN - PAGE)],
                Resources=self._resources,
            )
        return f"q {scale:.4f} 0 0 {scale:.4f} {left:.3f} {-top:.3f} cm {self._names[piece]} Do Q"
