"""Prints the referee screen, which lays itself out from measurements."""

from msgspec import Struct

from generator.aids.downloads import Download
from generator.aids.screen import Run, ScreenView
from generator.model.problems import Problem, SourceError
from generator.render.job import Rendered
from generator.render.print.press import Press
from generator.render.print.screen.measure import GUTTER, Ruler, Setting
from generator.render.print.screen.packing import BAND_GAP, Chunk, stretched
from generator.render.print.screen.panels import Paginator
from generator.render.print.style import Paper, Style

_UNMEASURED_FRAME = 90


class Page(Struct, frozen=True):
    title: str
    label: str
    credits: tuple[str, ...]
    size: float = 0
    bands: tuple[tuple[float, list[list[Chunk]]], ...] = ()  # Each band's column width, and its columns.
    is_cover: bool = False


def print_screen(view: ScreenView, download: Download, style: Style, paper: Paper) -> Rendered:
    press = Press("screen", style, paper, gutter=GUTTER, band_gap=BAND_GAP)
    ruler = Ruler(press)
    pages: list[Page] = []
    for run in view.runs:
        pages += _pages(press, ruler, view, run, view.panels * (len(view.runs) == 1), len(pages))
    if view.player_side:
        outer = _pages(press, ruler, view, view.for_players, 0, None) if view.for_players else []
        credits = tuple(dict.fromkeys(credit for page in pages for credit in page.credits))
        covers = range(len(pages) - len(outer))
        pages += [
            Page("" if n else style.title, "", credits * (n == covers[-1]), is_cover=True) for n in covers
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
        pdf = press.engine.write(layout.document, tagged=True)
    return press.finish(download, body, pdf)


def _pages(press: Press, ruler: Ruler, view: ScreenView, run: Run, wanted: int, before: int | None) -> list[Page]:
    """`before` counts the panels so far, and is None for the players' side."""
    credits = tuple(dict.fromkeys(credit for passage in run.passages for credit in view.credits[passage.file]))
    room = press.paper.height - 2 * press.paper.margin - _UNMEASURED_FRAME
    if press.style.pdf:
        boxes = press.lay_out(press.macros.panels([Page(run.title, "Panel 888", credits)])).boxes
        room = boxes["foot-0"].top - boxes["body-0"].top - 0.5
    pages = []
    for number, panel in enumerate(Paginator(ruler, run, 8 if press.paper.is_small else 10, room).panels(wanted), 1):
        widths = [ruler.width(Setting(panel.setting.size, band.across)) for band in panel.bands]
        bands = tuple(zip(widths, stretched(panel.bands, panel.setting.size, room), strict=True))
        label = "" if before is None else f"Panel {before + number}"
        pages.append(Page(run.title, label, credits, panel.setting.size, bands))
    return pages
