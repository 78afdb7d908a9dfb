"""Joins volumes' PDFs, with their tags, links and bookmarks, and numbers the pages."""

import io
from itertools import accumulate
from typing import TYPE_CHECKING
from urllib.parse import unquote

import pikepdf
from pikepdf import Array, Name, OutlineItem

from generator.render.print.tags import TaggedPdf

if TYPE_CHECKING:
    from generator.render.print.booklet.volumes import Volume


def bound(volumes: "list[Volume]", folios: io.BytesIO, link_scheme: str) -> bytes:
    """The first volume is the cover and contents. `folios` has a page with only its number for every page."""
    book, *others = (pikepdf.open(io.BytesIO(volume.pdf)) for volume in volumes)
    tagged = TaggedPdf(book)
    for other in others:
        tagged.append(other)
    pages = list(book.pages)

    def destination(page: int, top: float) -> Array:
        return Array([pages[page].obj, Name.XYZ, None, round(float(pages[page].mediabox[3]) - top, 2), None])

    firsts = list(accumulate((volume.pages for volume in volumes), initial=0))
    placed = list(zip(volumes, firsts, strict=False))
    anchors = {name: (first + page, top) for volume, first in placed for name, (page, top) in volume.anchors.items()}
    for link in (link for page in pages for link in page.obj.get("/Annots", ())):
        address = str(link.A.URI) if "/A" in link else ""
        if address.startswith(link_scheme):
            del link.A
            page, top = anchors[unquote(address.removeprefix(link_scheme + "#"))]
            link.Dest, link.Contents = destination(page, top), f"Page {page + 1}"

    with book.open_outline() as outline:
        outline.root.clear()
        open_lists = [(0, outline.root)]
        for level, label, page, top, first in ((*mark, first) for volume, first in placed for mark in volume.bookmarks):
            open_lists = [entry for entry in open_lists if entry[0] < level]
            item = OutlineItem(label, destination(first + page, top))
            item.is_closed = True
            open_lists[-1][1].append(item)
            open_lists.append((level, item.children))

    with pikepdf.open(folios) as numbers:
        for number, (leaf, folio) in enumerate(zip(pages, numbers.pages, strict=True)):
            leaf.obj.Resources.XObject[f"/Folio{number}"] = book.copy_foreign(folio.as_form_xobject())
            leaf.contents_add(b"q\n", prepend=True)
            leaf.contents_add(b"\nQ /Artifact BMC /Folio%d Do EMC" % number)
        return tagged.save()
