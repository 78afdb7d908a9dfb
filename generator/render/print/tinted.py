"""Prints the tinted tables."""

from generator.aids.downloads import Download
from generator.aids.tinted import TintedView
from generator.render.job import Rendered
from generator.render.print.press import Press
from generator.render.print.style import Paper, Style

_FRAME = 11.6  # The heading, the table's header and the footer, in ems.
_TALLEST_ROW = 9.0


def print_tinted(view: TintedView, download: Download, style: Style, paper: Paper) -> Rendered:
    press = Press("tinted", style, paper)
    rows, room = len(view.pages[0].rows), paper.height - 2 * paper.margin

    def body(size: float, stretch: float) -> str:
        row_height = min(_TALLEST_ROW * size, (room - _FRAME * size) / rows) * stretch
        return str(press.macros.pages(view, size, max(0, row_height)))

    sizes = [size for size in (10.5, 9.5, 8.5) if (2 * rows + _FRAME) * size < room and size * 42 < paper.width]
    attempts = [*((size, stretch) for size in sizes for stretch in (1, 0.9)), (9 if paper.is_small else 10, 0)]
    return press.first_that_fits(download, (body(*attempt) for attempt in attempts), len(view.pages))
