"""Takes stretches out of a text as if they had never been typed."""

from collections.abc import Iterable
from typing import NamedTuple

from generator.parse.hidden.scan import containers_before
from generator.parse.numbered import NumberedText
from generator.parse.patterns import regex

_SPACES = regex(r"[ \t]*")


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str = ""


def apply_edits(source: NumberedText, edits: Iterable[Edit]) -> NumberedText:
    """A replacement may have no more lines than what it replaces."""
    pieces: list[str] = []
    dropped: set[int] = set()
    position = line = 0
    for start, end, replacement in _tidied(source.text, edits):
        start = max(start, position)
        line += source.text.count("\n", position, start)
        spanned = source.text.count("\n", start, end)
        lost = spanned - replacement.count("\n")
        # What follows a cut joins the line where the cut began, unless that line has nothing left.
        keeps_first_line = replacement or containers_before(source.text, start) is None
        first_lost = line + spanned - lost + 1 if keeps_first_line else line
        dropped.update(range(first_lost, first_lost + lost))
        pieces += [source.text[position:start], replacement]
        position, line = end, line + spanned
    numbers = [number for index, number in enumerate(source.numbers) if index not in dropped]
    return NumberedText("".join(pieces) + source.text[position:], numbers)


def _tidied(text: str, edits: Iterable[Edit]) -> list[Edit]:
    """Joins cuts that touch, and widens each over the lines that it would leave empty."""
    joined: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
        last = joined[-1] if joined else None
        if last and edit.end <= last.end:
            continue
        if last and not (last.replacement or edit.replacement) and not text[last.end : edit.start].strip(" \t"):
            joined[-1] = Edit(last.start, edit.end)
        else:
            joined.append(edit)
    return [edit if edit.replacement else _widened(text, edit) for edit in joined]


def _widened(text: str, cut: Edit) -> Edit:
    prefix = containers_before(text, cut.start)
    spaces = _SPACES.match(text, cut.end)
    assert spaces
    rest = text[spaces.end() : spaces.end() + 1]
    if prefix is None:
        leaves_two_spaces = text[cut.start - 1] == " "  # At the end of a line, those would break it.
        if leaves_two_spaces and rest in ("", "\n"):
            return Edit(cut.start - 1, spaces.end())
        return Edit(cut.start, spaces.end()) if leaves_two_spaces else cut
    is_numbered_item = any(character.isdigit() for character in prefix)  # Its number is a roll.
    if rest in ("", "\n") and not is_numbered_item:
        return Edit(cut.start - len(prefix), spaces.end() + len(rest))
    return Edit(cut.start, spaces.end())
