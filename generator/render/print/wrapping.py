"""Foresees where a paragraph's lines will break, from the fonts' own measurements. Widths are in ems.

That is far cheaper than laying it out at every size. A caller still checks the layout that it finally makes.
"""

import re
from functools import lru_cache
from typing import NamedTuple

from generator.model.text import LINE_BREAK, OBJECT, Text, has_style
from generator.render.print.shaping import WIDE_SCRIPTS as _WIDE
from generator.render.print.shaping import Shaper
from generator.render.print.style import Style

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
        self._text = Shaper(style.faces, style.theme.table_font)
        self._display = Shaper(style.faces, style.theme.heading_font)
        self._is_display_bold = style.theme.heading_weight > 500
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
            shown = word.upper() if self._in_capitals else word
            return self._display.width(shown, self._is_display_bold) * self._display_scale
        letters = self._text.width(word.replace(OBJECT, ""), face == "bold", face == "italic")
        return letters + _OBJECT_WIDTH * word.count(OBJECT)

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
