"""Sets one passage of the book as a galley, having decided what goes in a column and what across the page."""

import hashlib
import io
from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct

from generator.aids.blocks import View
from generator.aids.entries import Entry, Item, length_of
from generator.aids.stats import StatBlock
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

_LONGEST_LEAD_IN = 260  # Characters between a heading and a wide table, which go across the page with it.
_WIDE_PICTURE = 1100  # Pixels.
_SHORT_STAT = 26  # Characters. Such stats share a line.


class Placed(Struct):
    """A block, ready for the template."""

    kind: str  # heading, table, stats, picture, text or entry.
    view: "View | StatBlock | FittedTable | list[Placed]"
    is_across: bool = False


def open_press(style: Style, geometry: Geometry, digits: int = 3, is_galley: bool = False) -> Press:
    return Press(
        "booklet",
        style,
        geometry.paper,
        geometry=geometry,
        bleed=BLEED,
        is_galley=is_galley,
        room="0" * digits,
        short_stat=_SHORT_STAT,
        anchors=True,
    )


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
        _widen_lead_ins(placed)
        return placed

    def _item(self, item: Item) -> Iterator[Placed]:
        if isinstance(item, Entry):  # What it has across the page divides it.
            inner = [each for view in item.views for each in self._item(view)]
            inner[0].kind = "name"
            _widen_lead_ins(inner)
            for is_across, run in groupby(inner, lambda each: each.is_across):
                yield Placed("entry", list(run), is_across)
            return
        view = self._references.add(item)
        if isinstance(view, TableView):
            for table in fit_table(view, self._press.metrics, self._geometry, is_across=False):
                yield Placed("table", table, table.is_across)
        elif isinstance(view, StatBlock):
            yield Placed("stats", view)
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


def _widen_lead_ins(placed: list[Placed]) -> None:
    """The headings above what goes across the page go across too, and so does a short sentence between them."""
    for index in range(len(placed) - 1, 0, -1):
        if not placed[index].is_across:
            continue
        start, length = index - 1, 0
        while start >= 0 and isinstance(view := placed[start].view, Prose) and length <= _LONGEST_LEAD_IN:
            start, length = start - 1, length + length_of([view])
        follows_wide = start < 0 or placed[start].is_across
        if length <= _LONGEST_LEAD_IN and (follows_wide or isinstance(placed[start].view, Heading)):
            for each in placed[max(0, start) : index]:
                each.is_across = True
