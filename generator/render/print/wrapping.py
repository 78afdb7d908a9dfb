"""Foresees where a paragraph's lines will break, from the fonts' own measurements. Widths are in ems.

That is far cheaper than laying it out at every size. A caller still checks the layout that it finally makes.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from generator.model.text import LINE_BREAK, OBJECT, Text, has_style
from generator.render.print.columns import Metrics
from generator.render.print.style import Style

_WIDE = "\u2e80-\ua4cf\uac00-\ud7af\uf900-\ufaff\uff00-\uffef"  # Scripts that may break between any two characters.
_ENDS_A_WORD = rf" \t\n{LINE_BREAK}{_WIDE}"
_WORD = re.compile(rf"(?P<forced>{LINE_BREAK})|[{_WIDE}]|[^{_ENDS_A_WORD}]+?(?:-(?=[^\W\d])|(?=[{_ENDS_A_WORD}]|$))")
_BOLD = ("strong", "b", "stat-label")
_ITALIC = ("em", "i", "cite")
_MARGIN = 0.08  # A line that only just fits here may not in the layout.
_OBJECT_WIDTH = 1.3  # A footnote's mark, or a small picture.


class Word(NamedTuple):
    start: int  # In `Text.flat`.
    end: int
    width: float
    gap: float  # The space before it. Infinite after a line break.


class Wrapper:
    def __init__(self, style: Style) -> None:
        self._faces = {
            "plain": _Ruler(style, style.text_font, 400),
            "bold": _Ruler(style, style.text_font, 700),
            "italic": _Ruler(style, style.text_font, 400, italic=True),
            "display": _Ruler(style, style.heading_font, style.theme.heading_weight),
        }
        self._in_capitals = style.theme.heading_case == "uppercase"
        self._display_scale = style.theme.heading_scale
        self._width_of = lru_cache(maxsize=None)(self._measure_word)
        self.words = lru_cache(maxsize=4096)(self._words)

    def width(self, text: Text, face: str = "plain") -> float:
        """On one line."""
        return sum(word.gap + word.width for word in self.words(text, face))

    def line_starts(self, text: Text, ems: float, face: str = "plain") -> list[int]:
        starts, used = [0], 0.0
        for word in self.words(text, face):
            if used and used + word.gap + word.width > ems - _MARGIN:
                starts.append(word.start)
                used = 0
            used += word.width + (word.gap if used else 0)
            if word.width > ems:  # It is broken wherever it reaches the edge.
                per_line = max(1, int((word.end - word.start) * ems / word.width))
                starts += range(word.start + per_line, word.end, per_line)
                used = word.width * (word.end - starts[-1]) / (word.end - word.start)
        return starts

    def _measure_word(self, word: str, face: str) -> float:
        if face == "display":
            return self._faces[face].width(word.upper() if self._in_capitals else word) * self._display_scale
        return self._faces[face].width(word.replace(OBJECT, "")) + _OBJECT_WIDTH * word.count(OBJECT)

    def _words(self, text: Text, face: str) -> list[Word]:
        words: list[Word] = []
        faces, end, gap = _faces_along(text, face), 0, 0.0
        for match in _WORD.finditer(text.flat):
            if match["forced"]:
                gap = float("inf")
                continue
            if words and not gap and match.start() > end:
                gap = self._width_of(" ", face)
            end = match.end()
            words.append(Word(match.start(), end, self._width_of(match[0], faces[match.start()]), gap))
            gap = 0
        return words


def _faces_along(text: Text, face: str) -> list[str]:
    """The face of each character."""
    faces = [face] * len(text.flat)
    for start, end, node in text.spans() if face != "display" else ():
        if has_style(node, *_BOLD):
            faces[start:end] = ["bold"] * (end - start)
        elif has_style(node, *_ITALIC) and faces[start] == "plain":
            faces[start:end] = ["italic"] * (end - start)
    return faces


class _Ruler:
    """Measures words as Pango will set them: kerned, with ligatures and lining figures."""

    def __init__(self, style: Style, stack: str, weight: int, italic: bool = False) -> None:
        import uharfbuzz as hb

        family = stack.partition(",")[0].strip('"')
        readable = [face for face in style.faces if face.embedded[:3] != b"wOF"]
        readable.sort(key=lambda face: (face.family != family, face.italic != italic, abs(face.weight - weight)))
        self._font, self._by_letter = hb.Font(hb.Face(readable[0].data)), Metrics(tuple(readable))

    def width(self, word: str) -> float:
        import uharfbuzz as hb

        glyphs = hb.Buffer()
        glyphs.add_str(word)
        glyphs.guess_segment_properties()
        hb.shape(self._font, glyphs, {"lnum": True})
        if not word or not all(glyph.codepoint for glyph in glyphs.glyph_infos):  # Another font will stand in.
            return self._by_letter.width(word)
        return float(sum(glyph.x_advance for glyph in glyphs.glyph_positions) / self._font.face.upem)
