"""Prints tracker sheets. A sheet is measured with the shortest rows, and its log then grows to fill it."""

from typing import TYPE_CHECKING

from msgspec import structs

from generator.aids.downloads import Download
from generator.aids.sheets import SheetView
from generator.model.problems import Problem, SourceError
from generator.parse.files import SETTINGS_FILE
from generator.render.job import Rendered
from generator.render.print.press import Press
from generator.render.print.sheets.fitted import Fitted
from generator.render.print.style import Paper, Style

if TYPE_CHECKING:
    from generator.render.print.engine import Box

TRACK_CELL = 15 * 72 / 25.4  # The least that a paper clip needs.
_TRACK_WIDTH = 70.0
_SHORTEST_ROW, _TALLEST_ROW = 14.0, 42.0
_SIZES = {1: (11, 10, 9, 8), 2: (9, 8.5, 8)}


def print_sheets(sheets: tuple[tuple[SheetView, ...], ...], download: Download, style: Style, paper: Paper) -> Rendered:
    press = Press("sheets", style, paper, track_width=_TRACK_WIDTH)
    pages: list[list[Fitted]] = []
    for copies in sheets:
        per_page, fitted = _fit(press, copies)
        blanks = [fitted.pop()] if copies[-1].repeats else []
        fitted += blanks * (-len(fitted) % per_page if fitted else per_page)
        pages += [fitted[start : start + per_page] for start in range(0, len(fitted), per_page)]
    pages = [[structs.replace(s, id=f"s{page}-{place}") for place, s in enumerate(on)] for page, on in enumerate(pages)]
    body, pdf = press.macros.pages(pages), None
    if style.pdf:
        from generator.render.print.sheets.fields import with_fields

        layout = press.lay_out(body, press.full_title(download))
        pdf = with_fields(press.engine.write(layout), layout, pages, style)
    return press.finish(download, body, pdf)


def _fit(press: Press, copies: tuple[SheetView, ...]) -> tuple[int, list[Fitted]]:
    """The largest type at which every copy fits. Two to a page gives way to one before anything is cut."""
    paper = press.paper
    for per_page in range(copies[0].per_page, 0, -1):
        tall = paper.height > paper.width
        width, height = paper.width / (1 if tall else per_page), paper.height / (per_page if tall else 1)
        if len(copies[0].track) * TRACK_CELL > height - 2 * paper.margin or (per_page > 1 and paper.is_small):
            continue
        for size in _SIZES[per_page][paper.is_small :]:
            trial = [
                Fitted(view, width, height, size, min(_SHORTEST_ROW, 1.4 * size), id=f"s{number}")
                for number, view in enumerate(copies)
            ]
            if not press.style.pdf:
                return per_page, trial
            layout = press.lay_out(press.macros.pages([[sheet] for sheet in trial]))
            grown = [_grown(sheet, layout.boxes) for sheet in trial] if layout.pages == len(trial) else [None]
            if all(grown):
                return per_page, [sheet for sheet in grown if sheet]
    message = f'the sheet "{copies[0].title}" does not fit on this paper, even at 8 pt'
    hint = "Give it fewer blocks or log rows, or use larger paper."
    raise SourceError([Problem(SETTINGS_FILE, 0, "overflow", message, hint, source=copies[0].title)])


def _grown(sheet: Fitted, boxes: dict[str, "Box"]) -> Fitted | None:
    spare = boxes[f"{sheet.id}-foot"].top - boxes[f"{sheet.id}-body"].bottom
    if spare < 0:
        return None
    rows, gap, catching_up = 0, 0.0, 0.0
    for number, band in enumerate(sheet.view.bands):
        heights = [boxes[f"{sheet.id}-{number}-{side}"].height for side in range(len(band))]
        counts = [sum(block.count for block in column if block.kind == "log") for column in band]
        rows += max(counts)
        if sum(map(bool, counts)) == 1 and len(band) == 2:  # A log beside other blocks.
            log, other = counts.index(max(counts)), counts.index(0)
            catching_up += max(heights) - heights[log]
            if len(sheet.view.bands) == 1:
                gap = min(2 * sheet.size, (max(heights) - heights[other] + spare) / max(1, len(band[other]) - 1))
    logs = [band for band in sheet.view.bands if any(block.kind == "log" for column in band for block in column)]
    extra = (spare + catching_up * (len(logs) == 1)) / rows if rows else 0
    return structs.replace(sheet, row=min(_TALLEST_ROW, sheet.row + extra), gap=gap)
