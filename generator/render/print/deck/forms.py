"""The drawn pieces as PDF form objects, in whatever colour a card asks for."""

import io
import re
from collections.abc import Callable, Iterable

import pikepdf
from pikepdf import Dictionary, Name

from generator.model.problems import Problem, SourceError
from generator.parse.files import SETTINGS_FILE
from generator.render.print.deck.faces import Drawings
from generator.render.print.deck.pieces import ORIGIN, PALE_STAND_IN, STAND_IN

_TO_POINTS = [0.75, 0, 0, -0.75, -ORIGIN, ORIGIN]  # From CSS pixels, measured down from the corner of the page.
_COLOUR = re.compile(rb"^[\d.]+ [\d.]+ [\d.]+(?= (?:rg|RG)$)", re.M)


class Originals:
    """Every piece as it was drawn, in the stand-in colours."""

    def __init__(self, drawings: Iterable[Drawings]) -> None:
        self.forms: dict[str, pikepdf.Object] = {}
        self._sources: list[pikepdf.Pdf] = []  # A form can be copied only while its PDF is open.
        for each in drawings:
            source = pikepdf.open(io.BytesIO(each.pdf))
            self._sources.append(source)
            drawn = [[str(use.operands[0]) for use in pikepdf.parse_content_stream(p, "Do")] for p in source.pages]
            if list(map(len, drawn)) != list(map(len, each.pieces)):
                raise _disturbed()
            for page, names, pieces in zip(source.pages, drawn, each.pieces, strict=True):
                for piece, name in zip(pieces, names, strict=True):
                    self.forms.setdefault(piece, page.obj.Resources.XObject[name])


class DeckForms:
    """One deck's copies of the pieces that it uses."""

    def __init__(self, pdf: pikepdf.Pdf, originals: Originals, pale: Callable[[str], str]) -> None:
        self.by_name = pdf.make_indirect(Dictionary())
        self._pdf, self._originals, self._pale = pdf, originals, pale
        self._names: dict[tuple[str, str], str] = {}
        self._swaps: dict[tuple[bytes, str], bytes] = {}

    def name_of(self, piece: str, colour: str) -> str:
        if (piece, colour) not in self._names:
            form = self._recolour(self._pdf.copy_foreign(self._originals.forms[piece]), colour)
            form.Matrix = _TO_POINTS
            del form.Group  # It was only translucent so that it would be drawn apart.
            name = self._names[piece, colour] = f"/P{len(self._names)}"
            self.by_name[name] = form
        return self._names[piece, colour]

    def _recolour(self, form: pikepdf.Object, colour: str) -> pikepdf.Object:
        """A copy of a drawing, and of the drawings inside it. Fonts and photographs are shared."""
        drawing = _COLOUR.sub(lambda match: self._swap(match[0], colour), form.read_bytes())
        entries = {key: value for key, value in form.items() if key not in ("/Length", "/Filter")}
        resources = entries["/Resources"] = Dictionary(dict(form.Resources.items()))
        for kind in ("/XObject", "/Pattern"):
            inside = sorted(resources.get(kind, Dictionary()).items())
            resources[kind] = Dictionary(
                {name: self._recolour(each, colour) if Name.Resources in each else each for name, each in inside}
            )
        return self._pdf.make_stream(drawing, entries)

    def _swap(self, channels: bytes, colour: str) -> bytes:
        if (channels, colour) not in self._swaps:
            drawn = "#" + bytes(round(float(channel) * 255) for channel in channels.split()).hex()
            new = {STAND_IN: colour, PALE_STAND_IN: self._pale(colour)}.get(drawn, "")
            swapped = b" ".join(b"%.4f" % (n / 255) for n in bytes.fromhex(new[1:])) if new.startswith("#") else b""
            self._swaps[channels, colour] = swapped or channels
        return self._swaps[channels, colour]


def _disturbed() -> SourceError:
    message = "the kit's stylesheet or templates hide, fade or reorder the boxes that cards are put together from"
    hint = "Style what is inside .piece, and leave the opacity and display of .piece, .piled, body and html alone."
    return SourceError([Problem(SETTINGS_FILE, 1, "template", message, hint)])
