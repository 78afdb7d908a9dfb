"""Builds a deck's PDF by placing pieces that are already laid out, as form objects."""

import io
import re
from functools import cache

import pikepdf
from pikepdf import Dictionary, Name

from generator.render.print.deck.faces import ART, ComposedDeck, Face
from generator.render.print.deck.imposition import CardSize, Side, Spot
from generator.render.print.deck.pieces import ORIGIN, STAND_INS, Library
from generator.render.print.files import save_pdf

_TURNS = {0: (1, 0, 0, 1), 180: (-1, 0, 0, -1), 270: (0, 1, -1, 0)}
_TO_POINTS = [0.75, 0, 0, -0.75, -ORIGIN, ORIGIN]  # From CSS pixels, measured down from the corner of the page.
_COLOUR = re.compile(rb"^[\d.]+ [\d.]+ [\d.]+(?= (?:rg|RG)$)", re.M)


class Assembler:
    def __init__(self, library: Library, card: CardSize) -> None:
        self._press, self._card = library.press, card
        self._source = pikepdf.open(io.BytesIO(self._press.engine.draw(*(layout for layout, _ in library.piles))))
        self._forms: dict[str, pikepdf.Object] = {}
        for (_, pieces), page in zip(library.piles, self._source.pages, strict=True):
            names = re.findall(rb"(/\w+) Do", page.obj.Contents.read_bytes())
            for piece, name in zip(pieces, names, strict=True):
                form = self._forms[piece] = page.obj.Resources.XObject[name.decode()]
                form.Matrix = _TO_POINTS
                del form.Group

    def pdf(self, deck: ComposedDeck, title: str) -> bytes:
        pdf = pikepdf.new()
        forms = _Forms(pdf, self._forms)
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
        _recolour(pdf, {STAND_INS["tint"]: deck.tint, STAND_INS["tint_pale"]: self._press.pale(deck.tint)})
        pdf.docinfo[Name.Title] = title
        pdf.Root.Lang = self._press.style.language
        return save_pdf(pdf)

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
    """One deck's copies of the pieces that it uses."""

    def __init__(self, pdf: pikepdf.Pdf, originals: dict[str, pikepdf.Object]) -> None:
        self.by_name = pdf.make_indirect(Dictionary())
        self._pdf, self._originals = pdf, originals
        self._names: dict[str, str] = {}

    def place(self, piece: str, left: float = 0, top: float = 0, scale: float = 1) -> str:
        if piece not in self._names:
            name = self._names[piece] = f"/P{len(self._names)}"
            self.by_name[name] = self._pdf.copy_foreign(self._originals[piece])
        return f"q {scale:.4f} 0 0 {scale:.4f} {left:.3f} {-top:.3f} cm {self._names[piece]} Do Q"


def _recolour(pdf: pikepdf.Pdf, colours: dict[str, str]) -> None:
    swaps = {bytes.fromhex(old[1:]): bytes.fromhex(new[1:]) for old, new in colours.items() if new.startswith("#")}

    @cache
    def swapped(channels: bytes) -> bytes:
        new = swaps.get(bytes(round(float(channel) * 255) for channel in channels.split()))
        return b"%.4f %.4f %.4f" % tuple(channel / 255 for channel in new) if new else channels

    for form in pdf.objects:
        if isinstance(form, pikepdf.Stream) and form.get("/Subtype") == "/Form":
            form.write(_COLOUR.sub(lambda match: swapped(match[0]), form.read_bytes()))
