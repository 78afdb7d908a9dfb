"""Makes up each page's running head from type that is already set: its chapter, and then the entries on it."""

from msgspec import structs

from generator.render.print.booklet.geometry import Geometry
from generator.render.print.booklet.ribbon import Strip
from generator.render.print.galley import Galley

_AFTER_TITLE, _ROUND_DASH = 12.0, 3.5


def running_head(chapter: Galley, page: list[Strip], geometry: Geometry, is_right_hand: bool) -> list[Strip]:
    """At the page's outer edge. With no entries to name, the first page of a spread names the part or the book."""
    title, names = _words(chapter, "head"), _entry_names(page)
    if not title:
        return []
    choices = [[names[0], *_words(chapter, "head-dash"), names[-1]]] if len(names) > 1 else []
    if names:
        choices.append(names[:1])
    elif is_right_hand == geometry.is_right_hand(1):
        choices.append(_words(chapter, "head-above"))
    room = geometry.width - _width(title) - _AFTER_TITLE
    beside = next((words for words in choices if words and _width(words) <= room), [])
    groups = [beside[::-1], title] if geometry.direction == "rtl" else [title, beside]
    groups = [words for words in groups if words]
    left = geometry.width - sum(map(_width, groups)) - (_AFTER_TITLE if beside else 0) if is_right_hand else 0
    head = []
    for words in groups:
        for each in words:
            head.append(structs.replace(each, left=left, top=geometry.edge))
            left += each.lines[0].width + _ROUND_DASH
        left += _AFTER_TITLE - _ROUND_DASH
    return head


def _words(galley: Galley, role: str, line: int = 0) -> list[Strip]:
    blocks = (block for block in galley.blocks if block.role == role and line < len(block.lines))
    return [Strip(galley, block, line, line + 1, 0, 0) for block in blocks]


def _entry_names(page: list[Strip]) -> list[Strip]:
    """The first and last of the entries that start on the page, or else the one that fills it."""
    parts = [strip for strip in page if strip.block.entry is not None and not strip.repeats]
    starting = [strip for strip in parts if not strip.start] or parts
    if not starting:
        return []
    ends = {(id(strip.galley), strip.block.entry): strip for strip in (starting[0], starting[-1])}
    return [name for strip in ends.values() for name in _words(strip.galley, "head-entries", strip.block.entry or 0)]


def _width(words: list[Strip]) -> float:
    return sum(each.lines[0].width + _ROUND_DASH for each in words) - _ROUND_DASH
