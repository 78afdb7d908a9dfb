"""The width of a word as Pango will set it: kerned, with ligatures and lining figures. Widths are in ems."""

from generator.render.fonts import Face


class Shaper:
    """One family, with the kit's other faces for the characters that it lacks."""

    def __init__(self, faces: tuple[Face, ...], family: str) -> None:
        self._faces = [face for face in faces if not face.embedded.startswith(b"wOF")]  # HarfBuzz cannot read WOFF.
        self._family = family
        self._fonts: dict[tuple[bool, bool], list[object]] = {}
        self._widths: dict[tuple[str, bool, bool], float] = {}

    def width(self, word: str, bold: bool = False, italic: bool = False) -> float:
        key = (word, bold, italic)
        if key not in self._widths:
            self._widths[key] = self._shape(word, bold, italic) if word else 0
        return self._widths[key]

    def _shape(self, word: str, bold: bool, italic: bool) -> float:
        import uharfbuzz as hb

        if (bold, italic) not in self._fonts:
            weight = 700 if bold else 400
            nearest = sorted(
                self._faces, key=lambda f: (f.family != self._family, f.italic != italic, abs(f.weight - weight))
            )
            first_of_each = {face.family: face for face in reversed(nearest)}
            self._fonts[bold, italic] = [
                hb.Font(hb.Face(face.data)) for face in nearest if first_of_each[face.family] is face
            ]
        fonts: list[hb.Font] = self._fonts[bold, italic]
        for font in fonts:
            buffer = hb.Buffer()
            buffer.add_str(word)
            buffer.guess_segment_properties()
            hb.shape(font, buffer, {"lnum": True})
            if all(glyph.codepoint for glyph in buffer.glyph_infos):
                return float(sum(place.x_advance for place in buffer.glyph_positions or ()) / font.face.upem)
        return sum(1.1 if ord(character) > 0x2000 else 0.65 for character in word)  # In one of the system's fonts.
