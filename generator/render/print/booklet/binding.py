"""Joins volumes' PDFs, with their tags, links and bookmarks, and numbers the pages."""

import io
from itertools import accumulate, pairwise
from typing import TYPE_CHECKING
from urllib.parse import unquote

import pikepdf
from pikepdf import Array, Name, OutlineItem

from generator.render.print.files import saved

if TYPE_CHECKING:
    from generator.render.print.booklet.volumes import Volume


def bound(volumes: "list[Volume]", folios: io.BytesIO, link_scheme: str) -> bytes:
    """The first volume is the cover and contents. `folios` has a page with only its number for every page."""
    book, *others = (pikepdf.open(io.BytesIO(volume.pdf)) for volume in volumes)
    tags = book.Root.StructTreeRoot
    keys = len(tags.ParentTree.Nums) // 2
    for other in others:
        keys += _append(book, other, keys)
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
        return saved(book)


def _append(book: pikepdf.Pdf, other: pikepdf.Pdf, first_key: int) -> int:
    """Adds its pages and tags, whose keys go on from the book's. Returns how many keys it has."""
    tags, own = book.Root.StructTreeRoot, other.Root.StructTreeRoot
    for page in other.pages:
        page.obj.StructParents += first_key
        for link in (link for link in page.obj.get("/Annots", ()) if "/StructParent" in link):
            link.StructParent += first_key
    book.pages.extend(other.pages)
    own = book.copy_foreign(own)
    for element in own.K[0].K:
        element.P = tags.K[0]
        tags.K[0].K.append(element)
    entries = list(pairwise(own.ParentTree.Nums))[::2]
    for key, owners in entries:
        tags.ParentTree.Nums.extend(Array([int(key) + first_key, owners]))
    return len(entries)
