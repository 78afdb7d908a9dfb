"""Sets one passage of the book as a galley."""

import hashlib
from itertools import groupby
from operator import attrgetter

from msgspec import Struct

from generator.memory import collect_recent
from generator.model.text import Target
from generator.render.print.booklet.geometry import BLEED, Geometry
from generator.render.print.booklet.passages import BookPassage
from generator.render.print.booklet.placing import Placer
from generator.render.print.booklet.references import References
from generator.render.print.galley import Galley, packed
from generator.render.print.press import Press
from generator.render.print.style import Style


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
        anchors=True,
    )


def set_passage(passage: BookPassage, style: Style, geometry: Geometry, digits: int) -> bytes:
    """`digits` is how many to leave room for in a page number."""
    if digits > 2:  # In a book of hundreds of pages, each passage's boxes and fonts must go before the next.
        collect_recent()
    press, addresses = open_press(style, geometry, digits, is_galley=True), dict(passage.addresses)
    press.links = press.links._replace(address_of=addresses.get)
    placer = Placer(press, geometry, References(addresses, "0" * digits))
    bands = [list(band) for _, band in groupby(placer.place(passage.items), attrgetter("is_across", "direction"))]
    furniture = press.macros.furniture(passage.opener) if passage.opener else ""
    if placer.entry_names:
        furniture += press.macros.entry_names(placer.entry_names)
    return _set(press, geometry, press.macros.passage(passage, bands), furniture)


class CoverArt(Struct, frozen=True):
    picture: Target | str = ""
    is_backdrop: bool = False  # The title is set over it.


def set_cover(art: CoverArt, style: Style, geometry: Geometry) -> bytes:
    """The cover, the title page that takes its place inside a shop's binding, and the ornament that ends a chapter."""
    press = open_press(style, geometry, is_galley=True)
    return _set(press, geometry, press.macros.cover(art), press.macros.title_page() + press.macros.tailpiece())


def _set(press: Press, geometry: Geometry, html: str, only_in_pdf: str) -> bytes:
    if not press.style.pdf:
        return packed(Galley(str(html)))
    from generator.render.print.engine.boxes import read_boxes

    body = f"{html}{only_in_pdf}"
    key = hashlib.sha256(body.encode()).hexdigest()[:8]
    with press.engine.opened(press.lay_out(body)) as document:
        blocks, elements, pen = read_boxes(document, press.style.faces, key, geometry.height)
        typefaces = pen.typefaces()
    galley = Galley(
        html=str(html),
        blocks=blocks,
        elements=elements,
        typefaces=typefaces,
        drawings=pen.drawings,
        missing="".join(sorted(press.engine.missing)),
        warnings=tuple(sorted(press.engine.warnings)),
    )
    return packed(galley)
