"""Prints a table for each region, each on one page where it can, with its rows spread to fill it."""

from collections.abc import Iterator

from generator.aids.downloads import Download
from generator.aids.regional import RegionalView
from generator.render.job import Rendered
from generator.render.print.press import Press
from generator.render.print.style import Paper, Style

_SIZES = (10.5, 9.5, 8.5)
_LARGE = 13.0  # For a table of few rows.
_NARROWEST = 42  # Ems across the page.
_TALLEST_ROW = 9  # Ems.


def print_regional(view: RegionalView, download: Download, style: Style, paper: Paper) -> Rendered:
    press = Press("tinted", style, paper)
    bodies = (str(press.macros.pages(view, view.pages, *setting)) for setting in _settings(press, view))
    return press.first_that_fits(download, bodies, len(view.pages))


def _settings(press: Press, view: RegionalView) -> Iterator[tuple[float, float]]:
    """Type sizes and row heights to try. One page is measured for all, and a long table simply flows on."""
    paper, fullest = press.paper, max(view.pages, key=lambda page: (len(page.note.translated), bool(page.region)))
    roomy = [_LARGE] if (4.6 * len(fullest.rows) + 13) * _LARGE < paper.height - 2 * paper.margin else []
    for size in (*roomy, *_SIZES):
        if press.style.pdf and size * _NARROWEST < paper.width and len(fullest.rows) * 1.5 * size < paper.height:
            layout = press.lay_out(press.macros.pages(view, [fullest], size, 0))
            spare = paper.height - paper.margin - layout.boxes["foot-0"].bottom - 2
            if layout.pages == 1 and spare >= 0:
                rows = [layout.boxes[f"row-0-{number}"].height for number in range(len(fullest.rows))]
                yield from ((size, min(_TALLEST_ROW * size, _level(rows, spare * part))) for part in (1, 0.3))
    yield 9 if paper.is_small else 10, 0


def _level(heights: list[float], spare: float) -> float:
    """The height to which the shortest rows can be raised with this much to spare."""
    ascending = sorted(heights)
    return min((spare + sum(ascending[:count])) / count for count in range(1, len(ascending) + 1))
