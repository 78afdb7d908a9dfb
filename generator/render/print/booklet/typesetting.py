"""The booklet's page, type and tables."""

from functools import partial

from msgspec import Struct

from generator.aids.booklet import BookletView, Chapter
from generator.aids.tables import TableView
from generator.model.text import Target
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


class Typesetter:
    """With `link_scheme`, it sets one volume of several: links carry that scheme, and pages have no numbers yet."""

    def __init__(self, style: Style, paper: Paper, addresses: dict[Target, str], link_scheme: str = "") -> None:
        size = self._size = 10 if paper.is_small else 11
        ems = _MEASURE * (1.3 if paper.width > paper.height else 1)
        measure = min(paper.width - 2 * (paper.margin + 8), ems * size)
        self.press = Press(
            "booklet",
            style,
            paper,
            size=size,
            measure=measure,
            side=(paper.width - measure) / 2,
            head_length=int(measure / 15),
            set_table=partial(_set_table, Metrics.of(style), size - 0.5, measure, paper.width - 2 * paper.margin),
            link_scheme=link_scheme,
            anchors=True,
        )
        self._addresses = addresses
        self.point_links(link_scheme)

    def point_links(self, scheme: str) -> None:
        addresses = {target: scheme + address for target, address in self._addresses.items()}
        self.press.links = self.press.links._replace(address_of=addresses.get)

    def front(self, view: BookletView, numbers: dict[str, int] | None = None) -> str:
        """The cover and contents. Without `numbers`, the layout engine finds each line's page."""
        paper, size, lines = self.press.paper, self._size, len(view.contents)
        room = paper.height - _CONTENTS_FRAME
        columns = 2 if room < lines * size * 1.3 < 1.8 * room and not paper.is_small else 1
        leading = max(1.2 * size, min(2 * size, room * columns / (lines + 4)))
        return f"{self.press.macros.front(view, columns, leading, numbers or {})}"

    def chapters(self, chapters: tuple[Chapter, ...]) -> str:
        return f"{self.press.macros.chapters(chapters)}"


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
