"""Counts the lines that a text will take, from the fonts' own measurements.

It is a thousand times quicker than laying the text out, so a screen can try many arrangements and lay out only one.
Lengths are in ems.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from generator.model.text import (
    BLOCK_TAGS,
    Break,
    Container,
    DiceText,
    Node,
    Note,
    Phrase,
    Picture,
    Slot,
    Text,
    has_style,
)
from generator.render.print.shaping import WIDE_SCRIPTS as _WIDE
from generator.render.print.shaping import Shaper
from generator.words.language import current_language

_WORDS = re.compile(rf"[{_WIDE}]|[^ \t\n{_WIDE}]+?(?:[-–—/](?=[^\W\d])|–(?=\d)|(?=[ \t\n{_WIDE}])|$)|[ \t\n]+")
_BREAKS_AFTER = re.compile(rf"[-–—/{_WIDE}]$")
_BOLD, _ITALIC = ("strong", "b"), ("em", "i", "cite", "subtitle", "subheading")
_STARTS_A_LINE = (*BLOCK_TAGS, "subheading")
_NEVER_STARTS_A_LINE = "/)]!?,.;:。、」）"
_SAFETY = 0.03  # A word that only just fits is taken not to.


class Word(NamedTuple):
    width: float
    space: float = 0  # After it, unless it ends a line.


class Paragraph(NamedTuple):
    words: tuple[Word, ...]
    width: float  # On one line.

    @staticmethod
    def of(words: list[Word]) -> "Paragraph":
        return Paragraph(tuple(words), sum(word.width + word.space for word in words) - words[-1].space)


def count_lines(paragraphs: Iterable[Paragraph], ems: float) -> int:
    lines, ems = 0, max(1, ems - _SAFETY)
    for paragraph in paragraphs:
        lines += 1
        used = 0.0
        for width, space in paragraph.words if paragraph.width > ems else ():
            if used and used + width > ems:
                lines, used = lines + 1, 0
            if width > ems:  # It is broken wherever it must be.
                lines, width = lines + int(width // (ems - 0.5)), width % (ems - 0.5)
            used += width + space
    return lines


class Typeface(Shaper):
    """A family that can also cut a text into words."""

    def paragraphs(self, text: Text, bold: bool = False) -> list[Paragraph]:
        """One for each line that the text itself starts."""
        reader = _Reader(self)
        reader.read(text.nodes, bold, italic=False)
        reader.end_line()
        return reader.paragraphs


class _Reader:
    """Cuts a text into the words that a line may break between."""

    def __init__(self, typeface: Typeface) -> None:
        self.paragraphs: list[Paragraph] = []
        self._typeface = typeface
        self._words: list[Word] = []
        self._may_break = True

    def read(self, nodes: Iterable[Node], bold: bool, italic: bool) -> None:
        for node in nodes:
            if isinstance(node, str):
                self._read_words(node, bold, italic)
            elif isinstance(node, DiceText):
                self._add(self._typeface.width(node.written, bold, italic))
            elif has_style(node, "whole"):
                self._add(self._typeface.width(Text(node.nodes).translated, bold, italic))
            elif isinstance(node, Container):
                self._read_container(node, bold, italic)
            elif isinstance(node, Phrase):
                self.read(node.in_language(current_language()).nodes, bold, italic)
            elif isinstance(node, Break):
                self._words = self._words or [Word(0)]
                self.end_line()
            elif isinstance(node, Note):
                self._add(self._typeface.width(f"[{node.mark}]"))
            elif isinstance(node, Slot | Picture):
                self._read_words(node.words if isinstance(node, Slot) else node.description, bold, italic)

    def end_line(self) -> None:
        if self._words:
            self.paragraphs.append(Paragraph.of(self._words))
        self._words, self._may_break = [], True

    def _read_container(self, node: Container, bold: bool, italic: bool) -> None:
        if has_style(node, "icon"):
            return
        is_aside = has_style(node, "subtitle", "effects")  # In a cell, each has lines of its own, and is not bold.
        is_block = is_aside or has_style(node, *_STARTS_A_LINE)
        if is_block:
            self.end_line()
        self.read(node.nodes, (bold and not is_aside) or has_style(node, *_BOLD), italic or has_style(node, *_ITALIC))
        if is_block:
            self.end_line()

    def _read_words(self, words: str, bold: bool, italic: bool) -> None:
        for word in _WORDS.findall(words):
            if word[0] not in " \t\n":
                self._may_break &= word[0] not in _NEVER_STARTS_A_LINE or not self._words
                self._add(self._typeface.width(word, bold, italic))
                self._may_break = bool(_BREAKS_AFTER.search(word))
            elif self._words:
                self._words[-1] = Word(self._words[-1].width, self._typeface.width(" ", bold, italic))
                self._may_break = True

    def _add(self, width: float) -> None:
        self._words.append(Word(width if self._may_break else sum(self._words.pop()) + width))
        self._may_break = False
