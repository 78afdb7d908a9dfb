"""Sets one passage of the book as a galley, having decided what goes in a column and what across the page."""

import hashlib
import io
from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct, structs

from generator.aids.blocks import GroupView, View
from generator.aids.book_entries import Entry, Item, unboxed
from generator.aids.stats import Stat, StatBlock
from generator.aids.tables import TableView
from generator.model.pages import Heading, Prose
from generator.model.text import Picture, Target
from generator.render.print.booklet.galley import Galley
from generator.render.print.booklet.geometry import BLEED, Geometry
from generator.render.print.booklet.passages import Passage
from generator.render.print.booklet.references import References
from generator.render.print.booklet.tables import FittedTable, fit_table
from generator.render.print.press import Press
from generator.render.print.style import Style

_LEAD_IN = 260  # The most characters in a sentence that introduces a table.
_BREAKS = ("page-break", "column-break")
_WIDE_PICTURE = 1100  # Pixels.
_SHORT_STAT = 34  # Characters. Such stats share a line.


class Placed(Struct):
    """A block, ready for the template."""

    kind: str  # entry, name, heading, lead-in, table, stats, picture, text, page-break or column-break.
    view: "View | StatBlock | FittedTable | list[Placed]"
    is_across: bool = False


def open_press(style: Style, geometry: Geometry, digits: int = 3, is_galley: bool = False, spine: float = 0) -> Press:
    return Press(
        "booklet",
        style,
        geometry.paper,
        geometry=geometry,
        bleed=BLEED,
        is_galley=is_galley,
        room="0" * digits,
        spine=spine,
        stat_lines=_stat_lines,
        anchors=True,
    )


def _stat_lines(stats: tuple[Stat, ...]) -> Iterator[tuple[bool, list[Stat]]]:
    """Each line's stats, and whether they are short ones that share it."""
    for is_short, group in groupby(stats, lambda stat: len(stat.label) + len(stat.value.plain) <= _SHORT_STAT):
        run = list(group)
        yield from [(True, run)] if is_short else [(False, [stat]) for stat in run]


def set_passage(passage: Passage, style: Style, geometry: Geometry, digits: int) -> Galley:
    """`digits` is how many to leave room for in a page number."""
    press, addresses = open_press(style, geometry, digits, is_galley=True), dict(passage.addresses)
    press.links = press.links._replace(address_of=addresses.get)
    placer = _Placer(press, geometry, References(addresses, "0" * digits))
    bands = [(across, list(band)) for across, band in groupby(placer.place(passage.items), lambda each: each.is_across)]
    furniture = press.macros.furniture(passage.opener) if passage.opener else ""
    return _set(press, geometry, press.macros.passage(passage, bands), furniture)


def set_cover(picture: str, style: Style, geometry: Geometry) -> Galley:
    """The cover, and the title page that takes its place inside a shop's binding."""
    press = open_press(style, geometry, is_galley=True)
    return _set(press, geometry, press.macros.cover(picture), press.macros.title_page())


def _set(press: Press, geometry: Geometry, html: str, only_in_pdf: str) -> Galley:
    if not press.style.pdf:
        return Galley(str(html))
    from generator.render.print.booklet.boxes import read_boxes

    body = f"{html}{only_in_pdf}"
    key = hashlib.sha256(body.encode()).hexdigest()[:8]
    with press.engine.opened(press.lay_out(body)) as document:
        blocks, elements, pen = read_boxes(document, press.style.faces, key, geometry.height)
        typefaces = pen.typefaces()
    return Galley(
        html=str(html),
        blocks=blocks,
        elements=elements,
        typefaces=typefaces,
        drawings=pen.drawings,
        missing="".join(sorted(press.engine.missing)),
        warnings=tuple(sorted(press.engine.warnings)),
    )


class _Placer:
    def __init__(self, press: Press, geometry: Geometry, references: References) -> None:
        self._press, self._geometry, self._references = press, geometry, references

    def place(self, items: tuple[Item, ...]) -> list[Placed]:
        placed = [each for item in items for each in self._item(item)]
        _join_lead_ins(placed)
        return placed

    def _item(self, item: Item, is_across: bool = False) -> Iterator[Placed]:
        if isinstance(item, Entry):  # A break, or what it has across the page, divides it.
            inner = [each for view in item.views for each in self._item(view)]
            inner[0].kind = "name"
            _join_lead_ins(inner)
            for (is_wide, is_break), group in groupby(inner, lambda each: (each.is_across, each.kind in _BREAKS)):
                run = list(group)
                yield from run if is_break else [Placed("entry", run, is_wide)]
            return
        if isinstance(item, GroupView) and item.tag == "wide":
            for each in (each for view in unboxed(item.blocks) for each in self._item(view, is_across=True)):
                yield structs.replace(each, is_across=True)
            return
        view = self._references.add(item)
        if isinstance(view, TableView):
            for table in fit_table(view, self._press.metrics, self._geometry, is_across):
                yield Placed("table", table, table.is_across)
        elif isinstance(view, StatBlock):
            yield Placed("stats", view)
        elif isinstance(view, Prose) and view.kind in _BREAKS:
            yield Placed(view.kind, view)
        elif isinstance(view, Prose) and not view.text.plain and (pictures := view.text.find(Picture)):
            yield Placed("picture", view, len(pictures) == 1 and self._is_wide(pictures[0]))
        else:
            yield Placed("heading" if isinstance(view, Heading) else "text", view)

    def _is_wide(self, picture: Picture) -> bool:
        """A large picture that is wider than it is tall, such as a map, would be lost in a column."""
        from PIL import Image

        style = self._press.style
        path = style.picture_paths.get(picture.source, "") if isinstance(picture.source, Target) else ""
        if not path or path.lower().endswith(".svg"):
            return False
        with Image.open(io.BytesIO(style.pictures[path])) as image:
            return image.width >= max(_WIDE_PICTURE, 1.2 * image.height)


def _join_lead_ins(placed: list[Placed]) -> None:
    """What introduces a table or picture stays with it, and goes across the page if that does."""
    for index in range(len(placed) - 1, 0, -1):
        led, before = placed[index], placed[index - 1]
        is_short = isinstance(before.view, Prose) and before.kind == "text" and len(before.view.text.plain) < _LEAD_IN
        if is_short and led.kind in ("table", "picture"):
            above = placed[index - 2] if index > 1 else None
            is_alone = not above or isinstance(above.view, Heading) or above.is_across
            if is_alone or (isinstance(before.view, Prose) and before.view.text.plain.endswith(":")):
                before.kind = "lead-in"
        if led.is_across and (before.kind == "lead-in" or isinstance(before.view, Heading)):
            before.is_across = True
