"""Foresees where a text's lines will break, from the fonts' own measurements. Widths are in ems.

It is a thousand times quicker than laying the text out, so a screen or a card can try many arrangements and lay out
only one. A caller still checks the layout that it finally makes.
"""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from generator.model.text import BLOCK_TAGS, Break, Container, DiceText, Node, Note, Phrase, Picture, Text, has_style
from generator.render.print.shaping import Shaper
from generator.render.print.style import Style
from generator.words.language import current_language

_WIDE = "\u2e80-\ua4cf\uac00-\ud7af\uf900-\ufaff\uff00-\uffef"  # Scripts that may break between any two characters.
_WORDS = re.compile(rf"[{_WIDE}]|[^ \t\n{_WIDE}]+?(?:[-–—/](?=[^\W\d])|–(?=\d)|(?=[ \t\n{_WIDE}])|$)|[ \t\n]+")
_BREAKS_AFTER = re.compile(rf"[-–—/{_WIDE}]$")
_BOLD, _ITALIC = ("strong", "b", "stat-label"), ("em", "i", "cite", "subtitle", "subheading")
_STARTS_A_LINE = (*BLOCK_TAGS, "subheading")
_NEVER_STARTS_A_LINE = "/)]!?,.;:。、」）"
_SAFETY = 0.04  # A word that only just fits is taken not to.
_WIDEST_LETTER = 0.5  # What a line may lose where a word is broken at its edge.


class Word(NamedTuple):
    """What a line cannot break within, unless it is wider than the line."""

    width: float
    space: float = 0  # After it, unless it ends a line.
    start: int = 0  # In `Text.flat`.
    end: int = 0


class Stretch(NamedTuple):
    """The words from one break that the text itself makes, to the next."""

    words: tuple[Word, ...]
    width: float  # On one line.

    @staticmethod
    def of(words: list[Word]) -> "Stretch":
        return Stretch(tuple(words), sum(word.width + word.space for word in words) - words[-1].space)


def break_lines(stretches: Iterable[Stretch], ems: float) -> list[int]:
    """Where each line starts."""
    starts: list[int] = []
    ems = max(1, ems - _SAFETY)
    for stretch in stretches:
        starts.append(stretch.words[0].start if starts else 0)
        used = 0.0
        for width, space, start, end in stretch.words if stretch.width > ems else ():
            if used and used + width > ems:
                starts.append(start)
                used = 0
            if width > ems:
                room = ems - _WIDEST_LETTER
                starts += (start + int((end - start) * line * room / width) for line in range(1, int(width / room) + 1))
                width %= room
            used += width + space
    return starts


class Wrapper:
    """A `face` is "plain", "bold", "italic", or "display" for the theme's headings."""

    def __init__(self, style: Style) -> None:
        self._theme = style.theme
        self._text = Shaper(style.faces, style.theme.table_font)
        self._display = Shaper(style.faces, style.theme.heading_font)
        self.stretches = lru_cache(maxsize=50_000)(self._cut_up)

    def width(self, text: Text, face: str = "plain") -> float:
        """On one line."""
        return sum(stretch.width for stretch in self.stretches(text, face))

    def widest_word(self, text: Text, face: str = "plain") -> float:
        return max((word.width for stretch in self.stretches(text, face) for word in stretch.words), default=0)

    def line_starts(self, text: Text, ems: float, face: str = "plain") -> list[int]:
        """In `Text.flat`. Even an empty text has one."""
        return break_lines(self.stretches(text, face), ems) or [0]

    def count_lines(self, text: Text, ems: float, face: str = "plain") -> int:
        return len(break_lines(self.stretches(text, face), ems))

    def _cut_up(self, text: Text, face: str) -> list[Stretch]:
        cutter = _Cutter(self._display_width if face == "display" else self._text.width)
        cutter.read(text.nodes, bold=face == "bold", italic=face == "italic")
        cutter.end_stretch()
        return cutter.stretches

    def _display_width(self, word: str, bold: bool, italic: bool) -> float:
        theme = self._theme
        shown = word.upper() if theme.heading_case == "uppercase" else word
        return self._display.width(shown, theme.heading_weight > 500) * theme.heading_scale


class _Cutter:
    """Cuts a text into the words that a line may break between."""

    def __init__(self, measure: Callable[[str, bool, bool], float]) -> None:
        self.stretches: list[Stretch] = []
        self._measure = measure
        self._words: list[Word] = []
        self._may_break = True
        self._place = 0  # In `Text.flat`,
        self._is_in_an_object = False  # where all the words of a phrase or a picture have one place.

    def read(self, nodes: Iterable[Node], bold: bool, italic: bool) -> None:
        for node in nodes:
            if isinstance(node, str):
                self._read_words(node, bold, italic)
            else:
                start, was_in_an_object = self._place, self._is_in_an_object
                self._is_in_an_object |= not isinstance(node, Container)
                self._read_node(node, bold, italic)
                self._is_in_an_object = was_in_an_object
                self._place = start if was_in_an_object else start + len(Text((node,)).flat)

    def end_stretch(self) -> None:
        if self._words:
            self.stretches.append(Stretch.of(self._words))
        self._words, self._may_break = [], True

    def _read_node(self, node: Node, bold: bool, italic: bool) -> None:
        if isinstance(node, DiceText) or has_style(node, "whole"):
            self._add(self._measure(Text((node,)).translated, bold, italic))
        elif isinstance(node, Container):
            self._read_container(node, bold, italic)
        elif isinstance(node, Phrase):
            self.read(node.in_language(current_language()).nodes, bold, italic)
        elif isinstance(node, Break):
            self._words = self._words or [Word(0, start=self._place, end=self._place)]
            self.end_stretch()
        elif isinstance(node, Note):
            self._add(self._measure(f"[{node.mark}]", False, False))
        elif isinstance(node, Picture):
            self._read_words(node.description or "M", bold, italic)
        else:
            self._read_words(Text((node,)).translated, bold, italic)

    def _read_container(self, node: Container, bold: bool, italic: bool) -> None:
        if has_style(node, "icon"):
            return
        is_aside = has_style(node, "subtitle", "effects")  # In a cell, each has lines of its own, and is not bold.
        is_block = is_aside or has_style(node, *_STARTS_A_LINE)
        if is_block:
            self.end_stretch()
        self.read(node.nodes, (bold and not is_aside) or has_style(node, *_BOLD), italic or has_style(node, *_ITALIC))
        if is_block:
            self.end_stretch()

    def _read_words(self, words: str, bold: bool, italic: bool) -> None:
        for word in _WORDS.findall(words):
            length = 0 if self._is_in_an_object else len(word)
            if word[0] not in " \t\n":
                self._may_break &= word[0] not in _NEVER_STARTS_A_LINE or not self._words
                self._add(self._measure(word, bold, italic), length)
                self._may_break = bool(_BREAKS_AFTER.search(word))
            elif self._words:
                width, _, start, end = self._words[-1]
                self._words[-1] = Word(width, self._measure(" ", bold, italic), start, end)
                self._may_break = True
            self._place += length

    def _add(self, width: float, length: int = 0) -> None:
        """As a word of its own, or else joined to the last."""
        start = self._place
        if not self._may_break:
            last = self._words.pop()
            width, start = last.width + last.space + width, last.start
        self._words.append(Word(width, 0, start, self._place + length))
        self._may_break = False
