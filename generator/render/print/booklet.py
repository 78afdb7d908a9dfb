"""Prints the rules booklet."""

from functools import partial

from msgspec import Struct

from generator.aids.booklet import BookletView
from generator.aids.downloads import Download
from generator.aids.tables import TableView
from generator.render.job import Rendered
from generator.render.print.columns import Metrics
from generator.render.print.press import Press
from generator.render.print.reshape import folded, in_slices, regions_apart
from generator.render.print.style import Paper, Style

_MEASURE = 41  # The longest comfortable line, in ems.
_CONTENTS_FRAME = 250  # Its margins, title and credits, in points.
_SMALLEST_TABLE_TYPE = 8.0


class TableSetting(Struct, frozen=True):
    view: TableView
    size: float
    width: float
    indent: float  # Negative where it reaches into the margins.
    is_short: bool  # It is kept on one page.


def print_booklet(view: BookletView, download: Download, style: Style, paper: Paper) -> Rendered:
    size = 10 if paper.is_small else 11
    measure = min(paper.width - 2 * (paper.margin + 8), _MEASURE * size * (1.3 if paper.width > paper.height else 1))
    set_table = partial(_set_table, Metrics.of(style), size - 0.5, measure, paper.width - 2 * paper.margin)
    side = (paper.width - measure) / 2
    press = Press(
        "booklet", style, paper, size=size, side=side, head_length=int(measure / 15), set_table=set_table, anchors=True
    )
    press.address_of = view.addresses.get

    room, lines = paper.height - _CONTENTS_FRAME, len(view.contents)
    columns = 2 if room < lines * size * 1.3 < 1.8 * room and not paper.is_small else 1
    leading = max(1.2 * size, min(2 * size, room * columns / (lines + 4)))
    return press.first_that_fits(download, [press.macros.booklet(view, measure, columns, leading)], pages=0)


def _set_table(metrics: Metrics, size: float, measure: float, widest: float, table: TableView) -> list[TableSetting]:
    """A small table takes less than the measure. A large one takes the margins too, and then smaller type."""
    settings = []
    for part in regions_apart(metrics, table, measure / size):
        for cut in in_slices(metrics, folded(metrics, part, measure / size), widest / _SMALLEST_TABLE_TYPE):
            ems = min(metrics.natural(cut), metrics.comfortable(cut) * 1.25)
            usual = min(measure, max(0.5 * measure, 1.25 * size * metrics.natural(cut)))
            width = max(usual, min(widest, ems * size))
            own = max(_SMALLEST_TABLE_TYPE, min(size, width / ems))
            is_short = len(cut.rows) * max(1, metrics.natural(cut) * own / width) < 22
            settings.append(TableSetting(cut, own, width, min(0, (measure - width) / 2), is_short))
    return settings
