"""Lays out one volume of a long booklet, and binds the volumes into one tagged PDF."""

import io
from itertools import accumulate
from typing import TYPE_CHECKING

from msgspec import Struct

from generator.aids.booklet import BookletView, Chapter
from generator.aids.downloads import Download
from generator.model.text import Target
from generator.render.job import Rendered
from generator.render.print.booklet.typesetting import Typesetter
from generator.render.print.style import Paper, Style

if TYPE_CHECKING:
    from generator.render.print.engine import Bookmark, Layout

# A link may lead to another volume, so each is given this scheme, and pointed at its page in binding.
LINK_SCHEME = "booklet:"


class Volume(Struct, frozen=True):
    html: str
    pdf: bytes
    pages: int
    anchors: dict[str, tuple[int, float]]  # The page, and the height down it.
    bookmarks: "list[Bookmark]"
    missing: set[str]
    warnings: set[str]


def print_volume(chapters: tuple[Chapter, ...], addresses: dict[Target, str], style: Style, paper: Paper) -> Volume:
    setter = Typesetter(style, paper, addresses, LINK_SCHEME)
    layout = setter.press.lay_out(setter.chapters(chapters))
    setter.point_links("")  # The HTML is one document, however many volumes the PDF is bound from.
    return _volume(setter, setter.chapters(chapters), layout)


def _volume(setter: Typesetter, body: str, layout: "Layout") -> Volume:
    engine = setter.press.engine
    pdf = engine.write(layout)
    anchors = {name: (box.page, box.top) for name, box in layout.boxes.items()}
    return Volume(str(body), pdf, layout.pages, anchors, layout.bookmarks, engine.missing, engine.warnings)


def bind(view: BookletView, download: Download, style: Style, paper: Paper, *body: Volume) -> Rendered:
    from generator.render.print.booklet.binding import bound

    setter = Typesetter(style, paper, view.addresses, LINK_SCHEME)
    title, front_pages = setter.press.full_title(download), 2 + len(view.contents) // 46
    for _ in range(4):  # The contents' own length moves the pages that they list.
        firsts = accumulate((volume.pages for volume in body), initial=front_pages + 1)
        numbers = {
            name: first + page for v, first in zip(body, firsts, strict=False) for name, (page, _) in v.anchors.items()
        }
        layout = setter.press.lay_out(setter.front(view, numbers), title)
        if layout.pages == front_pages:
            break
        front_pages = layout.pages
    volumes = [_volume(setter, "", layout), *body]
    folios = setter.press.lay_out(setter.press.macros.folios(sum(volume.pages for volume in volumes)))
    pdf = bound(volumes, io.BytesIO(setter.press.engine.draw(folios)), LINK_SCHEME)

    whole = Typesetter(style, paper, view.addresses)
    whole.press.engine.missing.update(*(volume.missing for volume in volumes))
    whole.press.engine.warnings.update(*(volume.warnings for volume in volumes))
    return whole.press.finish(download, whole.front(view) + "".join(volume.html for volume in body), pdf)
