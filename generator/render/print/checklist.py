"""Prints the checklist, on both sides of one sheet where it can."""

from generator.aids.checklist import ChecklistView
from generator.aids.downloads import Download
from generator.render.job import Rendered
from generator.render.print.press import Press
from generator.render.print.style import Paper, Style

_FRAME = 122  # The heading, the meanings and the footer, in points.
_ROW = 21  # The least that a row takes.
_TALLEST_ROW = 60


def print_checklist(view: ChecklistView, download: Download, style: Style, paper: Paper) -> Rendered:
    press = Press("checklist", style, paper)
    room = paper.height - 2 * paper.margin - _FRAME
    rows = len(view.parts[0].lines) + 0.75
    sides = -(-len(view.parts) // max(1, int(room / (rows * _ROW))))
    per_side = -(-len(view.parts) // sides)
    grouped = [view.parts[start : start + per_side] for start in range(0, len(view.parts), per_side)]
    height = min(_TALLEST_ROW, room / (rows * per_side))
    attempts = (
        [(10.0, height)] * (height > 36)
        + [(9.0, height)] * (height > 27)
        + [(8.5, height)] * (height > 21.5)
        + [(8.0, height - 1), (8.0, 0)]
    )
    bodies = (str(press.macros.sides(view, grouped, *attempt)) for attempt in attempts)
    return press.first_that_fits(download, bodies, len(grouped))
