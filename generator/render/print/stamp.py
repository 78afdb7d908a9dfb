"""Puts "Referee's copy" on every page of a finished PDF, however its aid laid those pages out."""

import io

import pikepdf

from generator.render.print.files import save_pdf
from generator.render.print.tags import artifact

PAGE_CSS = "@page { size: 200pt 9pt; margin: 0 }"
_FROM_TOP = 9  # Points: inside the margin of every aid, and outside most printers' dead edge.
_ON_A_CARD = 1  # A print shop's page is one card, whose own text starts where the stamp would.
_SHORTEST_PAGE = 5 * 72


def stamped(pdf: bytes, stamp: bytes) -> bytes:
    """`stamp` is a PDF of one small page. It is centred at the top of each page, within any trim."""
    with pikepdf.open(io.BytesIO(pdf)) as aid, pikepdf.open(io.BytesIO(stamp)) as source:
        size = pikepdf.Rectangle(source.pages[0].mediabox)
        form = aid.copy_foreign(source.pages[0].as_form_xobject())
        for page in aid.pages:
            trim = pikepdf.Rectangle(page.trimbox)
            from_top = _ON_A_CARD if trim.height < _SHORTEST_PAGE else _FROM_TOP
            left, bottom = trim.llx + (trim.width - size.width) / 2, trim.ury - from_top - size.height
            name = page.add_resource(form, pikepdf.Name.XObject, pikepdf.Name("/RefereeCopy"))
            page.contents_add(b"q\n", prepend=True)
            page.contents_add(("\nQ\n" + artifact(f"q 1 0 0 1 {left:.2f} {bottom:.2f} cm {name} Do Q")).encode())
        return save_pdf(aid)
