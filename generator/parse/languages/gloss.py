"""Puts a cell's words about rolling into English, so that the one grammar of orders can read them."""

import re
from bisect import bisect_left, bisect_right
from typing import NamedTuple

from generator.model.text import Code, DiceText, Link, Slot, Text
from generator.parse.languages.english import PHRASEBOOKS, compiled
from generator.parse.languages.phrasebook import DICE, TABLE, Phrasebook
from generator.parse.patterns import regex

_BRACKETS = regex(r"\[[^\[\]\n]{1,80}\]")
_LONGEST = 2000

Span = tuple[int, int]


class Gloss(NamedTuple):
    text: Text
    places: list[int]  # For each place in the cell, in order, the same place in `text`.

    def in_the_cell(self, span: Span) -> Span:
        """A span of the gloss, as a span of the cell."""
        return bisect_right(self.places, span[0]) - 1, bisect_left(self.places, span[1])

    def with_dropped_words(self, span: Span) -> Span:
        """The same, with any words beside it that the gloss left out, such as a verb at the end."""
        return bisect_left(self.places, span[0]), bisect_right(self.places, span[1]) - 1


def gloss_cell(cell: Text) -> Gloss | None:
    """None for a cell that speaks of rolling in no other language, so English is never touched."""
    if len(cell.flat) > _LONGEST or not _whole_words("|".join(book.rolling for book in PHRASEBOOKS)).search(cell.flat):
        return None
    words = _masked(cell)
    book = next((book for book in PHRASEBOOKS if _whole_words(book.rolling).search(words)), None)
    if not book:
        return None
    pieces: list[Text | str] = []
    places: list[int] = []
    length = 0
    for start, end, english in [*sorted(_edits(words, book)), (len(words), len(words), "")]:
        pieces += [cell.slice(len(places), start), english]
        kept = start - len(places)
        places += range(length, length + kept)
        length += kept
        places += (length + min(offset, max(len(english) - 1, 0)) for offset in range(end - start))
        length += len(english)
    return Gloss(Text.of(*pieces), [*places, length])


def _whole_words(pattern: str) -> re.Pattern[str]:
    """A pattern may start with a hyphen, and may end with a space or an apostrophe."""
    return compiled(rf"(?:(?<!\w)|(?=-))(?:{pattern})(?:(?!\w)|(?<!\w))")


def _masked(cell: Text) -> str:
    """Names and dice are not to be translated."""
    letters = list(cell.flat.replace("\n", " "))
    spans = [(start, end, DICE) for start, end, node in cell.spans() if isinstance(node, DiceText)]
    spans += [(start, end, TABLE) for start, end, node in cell.spans() if isinstance(node, Link | Slot | Code)]
    for start, end, mask in (*spans, *((*match.span(), TABLE) for match in _BRACKETS.finditer(cell.flat))):
        letters[start:end] = mask * (end - start)
    return "".join(letters)


def _edits(words: str, book: Phrasebook) -> list[tuple[int, int, str]]:
    edits, taken = [], set[int]()
    for pattern, english in book.cells:
        for match in _whole_words(pattern).finditer(words):
            if taken.isdisjoint(range(*match.span())):
                taken.update(range(*match.span()))
                is_after_a_space = words[: match.start()].endswith(" ")
                edits.append((*match.span(), match.expand(english.lstrip() if is_after_a_space else english)))
    for order in compiled(book.verb_last).finditer(words) if book.verb_last else ():
        if taken.isdisjoint(range(*order.span(1))):
            edits += [(order.start(), order.start(), "roll "), (*order.span(1), "")]
    return edits
