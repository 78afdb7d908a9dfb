"""Prints the checklist, on both sides of one sheet where it can."""

import math

from generator.aids.checklist import ChecklistView
from generator.aids.downloads import Download
from generator.aids.result_text import without_working
from generator.model.text import Note, Text
from generator.render.job import Rendered
from generator.render.print.press import Press
from generator.render.print.style import Paper, Style

_FRAME = 122  # The heading, the meanings and the footer, in points.
_ROW = 21  # The least that a row takes.
_TALLEST_ROW = 60
_SIZES = ((10.0, 36), (9.0, 27), (8.5, 21.5))  # Each with the least height of row that it suits.


def print_checklist(view: ChecklistView, download: Download, style: Style, paper: Paper) -> Rendered:

    def bare(text: Text) -> Text:
        """A row has no room for working, or for the marks of rulings."""
        text = without_working(text)
        return text.transform(lambda node: Text() if isinstance(node, Note) else node) if style.rulings else text

    press = Press("checklist", style, paper, bare=bare)
    room = paper.height - 2 * paper.margin - _FRAME
    rows = len(view.parts[0].lines) + 0.75
    sides = math.ceil(len(view.parts) / max(1, int(room / (rows * _ROW))))
    per_side = math.ceil(len(view.parts) / sides)
    grouped = [view.parts[start : start + per_side] for start in range(0, len(view.parts), per_side)]
    height = min(_TALLEST_ROW, room / (rows * per_side))
    attempts = [(size, height) for size, least in _SIZES if height > least] + [(8.0, height - 1), (8.0, 0)]
    bodies = (str(press.macros.sides(view, grouped, *attempt)) for attempt in attempts)
    return press.first_that_fits(download, bodies, len(grouped))
