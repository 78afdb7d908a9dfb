"""Decides the form of each block, and whether it goes in a column or across the page."""

import io
from collections.abc import Iterator
from itertools import groupby, pairwise
from math import ceil
from typing import Literal

from msgspec import Struct, structs

from generator.aids.blocks import GroupView, View
from generator.aids.book_entries import BookEntry, Item, direction_of_items, unboxed
from generator.aids.stats import Stat, StatBlock
from generator.aids.tables import TableView
from generator.model.pages import Heading, Prose
from generator.model.text import Picture, Target
from generator.render.print.booklet.geometry import Geometry
from generator.render.print.booklet.references import References
from generator.render.print.booklet.tables import FittedTable, fit_table
from generator.render.print.press import Press

_LEAD_IN = 260  # The most characters in a sentence that introduces a table.
_BOLD_LINE = 45  # Characters.
_BREAKS = ("page-break", "column-break")
_RUNNING_TEXT = 90  # Characters.
_BESIDE_A_PICTURE = 400  # Characters.
_WIDE_PICTURE, _WIDER_THAN_A_COLUMN = 1100, 400  # Pixels: its own, and as its author sized it.
_SHORTEST_FOLDED_LIST, _DEEPEST_FOLD = 8, 15  # Items.
_MARKER = 1.6  # Ems.
_SCORES_IN_A_ROW = range(4, 8)
_SHORT_STAT = 34  # Characters. Such stats share a line.


class StatLine(Struct):
    form: Literal["scores", "short", "long"]  # A row with labels above, several that share lines, or one alone.
    stats: list[Stat]


class PlacedBlock(Struct):
    """A block, ready for the template."""

    kind: str  # entry, name, heading, lead-in, table, stats, folded-list, picture, text, running, or a break.
    view: "View | FittedTable | list[StatLine] | list[GroupView] | list[PlacedBlock]"
    is_across: bool = False
    direction: str = "ltr"
    entry: int = 0  # An entry's place among the passage's.
    may_shrink: bool = False  # It is a picture whose author gave it no size.


class Placer:
    def __init__(self, press: Press, geometry: Geometry, references: References) -> None:
        self.entry_names: list[str] = []
        self._press, self._geometry, self._references = press, geometry, references

    def place(self, items: tuple[Item, ...]) -> list[PlacedBlock]:
        placed = []
        for item in items:
            direction = direction_of_items([item], self._geometry.direction)
            placed += [structs.replace(each, direction=direction) for each in self._item(item)]
        _centre_lone_pictures(placed)
        _join_lead_ins(placed)
        _mark_running_text(placed)
        return placed

    def _item(self, item: Item, is_across: bool = False) -> Iterator[PlacedBlock]:
        if isinstance(item, BookEntry):  # A break, or what it has across the page, divides it.
            inner = [each for view in item.views for each in self._item(view)]
            inner[0].kind = "name"
            if inner[1:] and isinstance(line := inner[1].view, Prose) and _is_subtitle(line):
                inner[1].kind = "lead-in"
            _join_lead_ins(inner)
            for (is_wide, is_break), group in groupby(inner, lambda each: (each.is_across, each.kind in _BREAKS)):
                run = list(group)
                yield from run if is_break else [PlacedBlock("entry", run, is_wide, entry=len(self.entry_names))]
            self.entry_names.append(item.name)
            return
        if isinstance(item, GroupView) and item.tag == "wide":
            for each in (each for view in unboxed(item.blocks) for each in self._item(view, is_across=True)):
                yield structs.replace(each, is_across=True)
            return
        view = self._references.add(item)
        if isinstance(view, TableView):
            for table in fit_table(view, self._press.metrics, self._geometry, is_across):
                yield PlacedBlock("table", table, table.is_across)
        elif isinstance(view, StatBlock):
            yield PlacedBlock("stats", _stat_lines(view.stats))
        elif isinstance(view, GroupView) and self._is_long_and_narrow(view):
            yield from (PlacedBlock("folded-list", halves) for halves in _folded_list(view))
        elif isinstance(view, Prose) and view.kind in _BREAKS:
            yield PlacedBlock(view.kind, view)
        elif isinstance(view, Prose) and not view.text.translated and (pictures := view.text.find(Picture)):
            is_sized = any(picture.width or picture.height for picture in pictures)
            is_wide = len(pictures) == 1 and self._is_wide(pictures[0])
            yield PlacedBlock("picture", view, is_wide, may_shrink=not is_sized)
        else:
            yield PlacedBlock("heading" if isinstance(view, Heading) else "text", view)

    def _is_long_and_narrow(self, group: GroupView) -> bool:
        if group.tag not in ("ul", "ol") or len(group.blocks) < _SHORTEST_FOLDED_LIST:
            return False
        lines = [item.blocks if isinstance(item, GroupView) else () for item in group.blocks]
        texts = [blocks[0].text for blocks in lines if len(blocks) == 1 and isinstance(blocks[0], Prose)]
        if len(texts) < len(lines) or any(text.find(Picture) for text in texts):
            return False
        room = self._geometry.column_width / 2 / self._geometry.size - _MARKER
        widths = sorted(self._press.metrics.width(text.translated) for text in texts)
        return widths[int(0.85 * len(widths))] <= room and widths[-1] <= 1.8 * room

    def _is_wide(self, picture: Picture) -> bool:
        """A large picture that is wider than it is tall, such as a map, would be lost in a column."""
        from PIL import Image

        style = self._press.style
        path = style.picture_paths.get(picture.source, "") if isinstance(picture.source, Target) else ""
        is_small = picture.width.endswith("px") and float(picture.width.removesuffix("px")) < _WIDER_THAN_A_COLUMN
        if not path or is_small or path.lower().endswith(".svg"):
            return False
        with Image.open(io.BytesIO(style.pictures[path])) as image:
            return image.width >= max(_WIDE_PICTURE, 1.2 * image.height)


def _folded_list(group: GroupView) -> Iterator[list[GroupView]]:
    """Its halves, side by side. A very long list is folded in batches, each short enough to keep whole."""
    count = len(group.blocks)
    depth = ceil(count / 2 / ceil(count / 2 / _DEEPEST_FOLD))
    halves = [
        GroupView(
            0, group.tag, group.blocks[at : at + depth], anchor="" if at else group.anchor, start=group.start + at
        )
        for at in range(0, count, depth)
    ]
    return (halves[at : at + 2] for at in range(0, len(halves), 2))


def _centre_lone_pictures(placed: list[PlacedBlock]) -> None:
    """Between blocks that span the page, a picture with little text would have an empty column beside it."""
    length = 0  # Of what is in columns since the last block that spans.
    solid = [each for each in placed if each.kind != "heading"]
    for each, after in pairwise(solid):
        each.is_across |= each.kind == "picture" and after.is_across and length < _BESIDE_A_PICTURE
        length = 0 if each.is_across else length + (_paragraph_length(each) or _BESIDE_A_PICTURE)


def _join_lead_ins(placed: list[PlacedBlock]) -> None:
    """What introduces a table, a picture or a text stays with it, and goes across the page if that does."""
    for index in range(len(placed) - 1, 0, -1):
        led, before = placed[index], placed[index - 1]
        is_short = (
            isinstance(before.view, Prose) and before.kind == "text" and len(before.view.text.translated) < _LEAD_IN
        )
        if is_short and led.kind in ("table", "picture", "folded-list"):
            above = placed[index - 2] if index > 1 else None
            is_alone = not above or isinstance(above.view, Heading) or above.is_across
            if is_alone or (isinstance(before.view, Prose) and before.view.text.translated.endswith(":")):
                before.kind = "lead-in"
        if led.kind == "stats" and isinstance(before.view, Prose) and _is_subtitle(before.view):
            before.kind = "lead-in"
        if before.kind == led.kind == "text" and _is_a_bold_line(before) and not _opens_in_bold(led):
            before.kind = "lead-in"
        if led.is_across and (before.kind == "lead-in" or isinstance(before.view, Heading)):
            before.is_across = True


def _opens_in_bold(each: PlacedBlock) -> bool:
    return isinstance(each.view, Prose) and each.view.text.opens_with("strong", "b")


def _is_a_bold_line(each: PlacedBlock) -> bool:
    """Such as "**Climb** (Strength)", which its author meant for a heading."""
    return _opens_in_bold(each) and 0 < _paragraph_length(each) < _BOLD_LINE


def _mark_running_text(placed: list[PlacedBlock]) -> None:
    """Only a paragraph that follows one of some length may be indented, in place of a gap. Short lines look stepped."""
    for before, each in pairwise(placed):
        if each.kind == "text" and before.kind in ("text", "running") and _paragraph_length(each):
            is_labelled = isinstance(each.view, Prose) and each.view.text.opens_with("strong", "b", "em", "i")
            each.kind = "running" if _paragraph_length(before) > _RUNNING_TEXT and not is_labelled else each.kind


def _paragraph_length(each: PlacedBlock) -> int:
    return len(each.view.text.translated) if isinstance(each.view, Prose) and each.view.kind == "paragraph" else 0


def _stat_lines(stats: tuple[Stat, ...]) -> list[StatLine]:
    lines: list[StatLine] = []
    for is_score, run in _runs_of_scores(stats):
        if is_score and len(run) in _SCORES_IN_A_ROW:
            lines.append(StatLine("scores", run))
            continue
        for stat in run:
            if len(stat.label) + len(stat.value.translated) > _SHORT_STAT:
                lines.append(StatLine("long", [stat]))
            elif lines and lines[-1].form == "short":
                lines[-1].stats.append(stat)
            else:
                lines.append(StatLine("short", [stat]))
    return lines


def _runs_of_scores(stats: tuple[Stat, ...]) -> Iterator[tuple[bool, list[Stat]]]:
    """In a run too long for one row, those with a modifier in brackets are the scores, and `AC 10` is not."""
    for is_score, group in groupby(stats, _is_score):
        run = list(group)
        if is_score and len(run) > max(_SCORES_IN_A_ROW):
            yield from ((key, list(each)) for key, each in groupby(run, lambda stat: "(" in stat.value.translated))
        else:
            yield is_score, run


def _is_subtitle(line: Prose) -> bool:
    """Such as "*Wondrous item, rare*"."""
    return len(line.text.nodes) == 1 and line.text.opens_with("em", "i") and len(line.text.translated) < _LEAD_IN / 2


def _is_score(stat: Stat) -> bool:
    """Such as `STR 18 (+4)`."""
    return stat.label.isupper() and len(stat.label) <= 4 and len(stat.value.translated) <= 8
