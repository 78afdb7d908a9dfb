"""Prints the rules booklet."""

from msgspec import Struct

from generator.aids.booklet import BookletView
from generator.aids.downloads import Download
from generator.aids.tables import TableView
from generator.render.job import Rendered
from generator.render.print.columns import Metrics
from generator.render.print.press import Press
from generator.render.print.style import Paper, Style

_MEASURE = 41  # The longest comfortable line, in ems.
_CONTENTS_FRAME = 250  # Its margins, title and credits, in points.
_SMALLEST_TABLE_TYPE = 8.0


class TableSetting(Struct, frozen=True):
    view: TableView
    size: float
    width: float
    indent: float  # Negative where it reaches into the margins.


def print_booklet(view: BookletView, download: Download, style: Style, paper: Paper) -> Rendered:
    size = 10 if paper.is_small else 11
    side = max(paper.margin + 8, (paper.width - _MEASURE * size * (1.3 if paper.width > paper.height else 1)) / 2)
    metrics = Metrics.of(style)

    def set_table(table: TableView, measure: float) -> TableSetting:
        """A small table takes less than the measure. A large one takes the margins too, and then smaller type."""
        own = size - 0.5
        table = metrics.folded(table, measure / own)
        width = min(measure, max(0.5 * measure, 1.25 * own * metrics.natural(table)))
        ems = min(metrics.natural(table), metrics.comfortable(table) * 1.25)
        if ems * own > measure:
            width = min(paper.width - 2 * paper.margin, ems * own)
            own = max(_SMALLEST_TABLE_TYPE, min(own, width / ems))
        return TableSetting(table, own, width, min(0, (measure - width) / 2))

    press = Press("booklet", style, paper, size=size, side=side, set_table=set_table, anchors=True)
    press.address_of = view.addresses.get
    room = paper.height - _CONTENTS_FRAME
    columns = 1 if view.contents_lines * size * 1.3 < room else 2
    leading = max(1.2 * size, min(2 * size, room * columns / (view.contents_lines + 4)))
    body = press.macros.booklet(view, paper.width - 2 * side, columns, leading)
    return press.first_that_fits(download, [body], pages=0)
