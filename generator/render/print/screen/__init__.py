"""Prints the referee screen, which lays itself out from measurements."""

from functools import cache

from msgspec import Struct

from generator.aids.downloads import Download
from generator.aids.screen import Run, ScreenView
from generator.model.problems import Problem, SourceError
from generator.model.text import Text
from generator.render.job import Rendered
from generator.render.print.press import Press
from generator.render.print.screen.arrange import arranged
from generator.render.print.screen.measure import GUTTER, Ruler, Setting
from generator.render.print.screen.packing import BAND_GAP, Chunk, stretched
from generator.render.print.screen.panels import Paginator
from generator.render.print.style import Paper, Style

_UNMEASURED_FRAME = 90


class Page(Struct, frozen=True):
    title: str
    number: int | None  # The players' side has none.
    credits: tuple[Text, ...]
    size: float = 0
    bands: tuple[tuple[float, list[list[Chunk]]], ...] = ()  # Each band's column width, and its columns.
    is_cover: bool = False


def print_screen(view: ScreenView, download: Download, style: Style, paper: Paper) -> Rendered:
    press = Press("screen", style, paper, gutter=GUTTER, band_gap=BAND_GAP)
    planner = _Planner(press, view)
    runs = arranged(view.runs, view.panels, style.title, planner.fewest_panels)
    pages: list[Page] = []
    for run in runs:
        pages += planner.pages(run, view.panels * (len(runs) == 1), len(pages))
    if view.player_side:
        outer = planner.pages(view.for_players, 0, None) if view.for_players else []
        credits = tuple(dict.fromkeys(credit for page in pages for credit in page.credits))
        covers = range(len(pages) - len(outer))
        pages += [
            Page("" if n else style.title, None, credits * (n == covers[-1]), is_cover=True) for n in covers
        ] + outer

    body, pdf = press.macros.panels(pages), None
    if style.pdf:
        layout = press.lay_out(body, press.full_title(download))
        for number, page in enumerate(pages):
            content, foot = layout.boxes[f"body-{number}"], layout.boxes[f"foot-{number}"]
            if content.page != number or foot.page != number or content.bottom > foot.top + 1:
                unit = page.bands[-1][1][-1][-1].unit
                message = f'this does not fit on the panel "{page.title}"'
                raise SourceError([Problem(unit.file, unit.views[-1].line, "overflow", message, "Shorten it.")])
        pdf = press.engine.write(layout)
    return press.finish(download, body, pdf)


class _Planner:
    def __init__(self, press: Press, view: ScreenView) -> None:
        self._press, self._view, self._ruler = press, view, Ruler(press)
        self._room = cache(self._measure_room)

    def fewest_panels(self, run: Run) -> int:
        return self._paginator(run).fewest_panels()

    def pages(self, run: Run, wanted: int, before: int | None) -> list[Page]:
        """`before` counts the panels so far, and is None for the players' side."""
        credits, pages = self._credits(run), []
        for number, panel in enumerate(self._paginator(run).panels(wanted), 1):
            size = panel.setting.size
            widths = [self._ruler.width(Setting(size, band.across)) for band in panel.bands]
            bands = tuple(zip(widths, stretched(panel.bands, size, self._room(run.title, credits)), strict=True))
            pages.append(Page(run.title, None if before is None else before + number, credits, size, bands))
        return pages

    def _paginator(self, run: Run) -> Paginator:
        smallest = 8 if self._press.paper.is_small else 10
        return Paginator(self._ruler, run, smallest, self._room(run.title, self._credits(run)))

    def _credits(self, run: Run) -> tuple[Text, ...]:
        return tuple(dict.fromkeys(credit for passage in run.passages for credit in self._view.credits[passage.file]))

    def _measure_room(self, title: str, credits: tuple[Text, ...]) -> float:
        press = self._press
        if not press.style.pdf:
            return press.paper.height - 2 * press.paper.margin - _UNMEASURED_FRAME
        boxes = press.lay_out(press.macros.panels([Page(title, 888, credits)])).boxes
        return boxes["foot-0"].top - boxes["body-0"].top - 0.5
