"""Prints the referee screen. It is planned by calculation, laid out once, and then checked against the layout."""

import io
from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct, structs

from generator.aids.blocks import texts_in
from generator.aids.downloads import Download
from generator.aids.screen import ScreenView
from generator.model.problems import Problem, SourceError
from generator.render.job import Job, Rendered
from generator.render.print.columns import Metrics
from generator.render.print.press import Press
from generator.render.print.screen.measure import FOLD_GAP, WIDEST_PROSE, Ruler
from generator.render.print.screen.packing import BAND_GAP, GUTTER
from generator.render.print.screen.pages import Frame, PanelPage, ScreenPages
from generator.render.print.style import Paper, Style

if TYPE_CHECKING:
    from generator.render.print.engine import Bookmark, LaidOut

_LARGE = 2000  # Cells and paragraphs, beyond which a screen is laid out on every core.
_FOOT_PADDING = 5  # Points above the credits that a panel may run into.
_PANELS_IN_A_PART = 2
_MARGINS = (0, 3, 12, 24, 48)  # Points left free at the foot of every panel, in each attempt.


class PrintedPanels(Struct, frozen=True):
    """A few panels of a large screen, printed."""

    html: str
    pdf: bytes | None  # None if they did not fit as planned.
    bookmarks: "list[Bookmark]"
    missing: str
    warnings: tuple[str, ...]


def screen_job(view: ScreenView, download: Download, style: Style, paper: Paper) -> Job:
    arguments = (view, download, style, paper)
    whole = Job(download.name, "screen", print_screen, arguments, (download,))
    texts = sum(1 for group in view.groups for passage in group.passages for _ in texts_in(passage.views))
    if not style.pdf or texts < _LARGE or not (view.is_listed or view.every_table):
        return whole
    try:
        screen = ScreenPages(view, style, paper, Ruler(style, Metrics.of(style)))
    except SourceError:
        return whole  # The job reports it, along with the other aids' faults.
    starts = range(0, len(screen.pages), _PANELS_IN_A_PART)
    shares = (tuple(screen.pages[start : start + _PANELS_IN_A_PART]) for start in starts)
    parts = tuple((print_part, (pages, download, style, paper)) for pages in shares)
    return Job(download.name, "screen", join_parts, (*arguments, tuple(screen.problems)), (download,), parts)


def print_screen(view: ScreenView, download: Download, style: Style, paper: Paper) -> Rendered:
    press = _press(style, paper)
    ruler, lost = Ruler(style, press.metrics), 0.0
    for margin in _MARGINS:
        screen = ScreenPages(view, style, paper, ruler, lost + margin)
        body, pdf = press.macros.panels(screen.pages), None
        if style.pdf:
            layout = press.lay_out(body, press.full_title(download))
            if overfull := _overfull(layout, screen.pages):
                lost += _correct(press, ruler, screen, overfull)
                continue
            pdf = press.engine.write(layout)
        return structs.replace(
            press.finish(download, body, pdf), problems=tuple(screen.problems), notes=tuple(screen.notes)
        )
    passage = screen.panels[overfull[0]].pieces[-1].unit.passage
    message = f'this does not fit on the panel "{screen.pages[overfull[0]].title}"'
    raise SourceError([Problem(passage.file, passage.line, "overflow", message, "Shorten it.")])


def print_part(pages: tuple[PanelPage, ...], download: Download, style: Style, paper: Paper) -> PrintedPanels:
    press = _press(style, paper)
    body = press.macros.panels(pages)
    layout = press.lay_out(body, press.full_title(download))
    pdf = None if _overfull(layout, pages) else press.engine.write(layout)
    return PrintedPanels(str(body), pdf, layout.bookmarks, "".join(press.engine.missing), tuple(press.engine.warnings))


def join_parts(
    view: ScreenView,
    download: Download,
    style: Style,
    paper: Paper,
    problems: tuple[Problem, ...],
    *parts: PrintedPanels,
) -> Rendered:
    import pikepdf

    from generator.render.print.tags import TaggedPdf

    printed = [pikepdf.open(io.BytesIO(part.pdf)) for part in parts if part.pdf]
    if len(printed) < len(parts):
        return print_screen(view, download, style, paper)
    tagged = TaggedPdf(printed[0])
    for other in printed[1:]:
        tagged.append(other)
    with tagged.pdf.open_outline() as outline:
        outline.root.clear()
        for number, part in enumerate(parts):
            for mark in part.bookmarks:
                siblings = outline.root[-1].children if mark.level > 1 else outline.root
                siblings.append(pikepdf.OutlineItem(mark.label, number * _PANELS_IN_A_PART + mark.page))
    return Rendered(
        _press(style, paper).files(download, "".join(part.html for part in parts), tagged.save()),
        missing="".join(sorted({character for part in parts for character in part.missing})),
        warnings=tuple(sorted({warning for part in parts for warning in part.warnings})),
        problems=problems,
    )


def _press(style: Style, paper: Paper) -> Press:
    lengths = {"gutter": GUTTER, "band_gap": BAND_GAP, "fold_gap": FOLD_GAP, "widest_prose": WIDEST_PROSE}
    return Press("screen", style, paper, frame=Frame.of(paper), **lengths)


def _overfull(layout: "LaidOut", pages: Sequence[PanelPage]) -> list[int]:
    found = []
    for page in (page for page in pages if page.bands):
        body, end, foot = (layout.boxes.get(f"{part}-{page.id}") for part in ("body", "end", "foot"))
        if not (body and end and foot and body.page == end.page == foot.page) or end.top > foot.top + _FOOT_PADDING:
            found.append(page.id)
    return found


def _correct(press: Press, ruler: Ruler, screen: ScreenPages, overfull: list[int]) -> float:
    """Measures these panels' pieces, and tells the ruler. Returns how much less room a panel has than was thought."""
    for index in overfull:
        panel, page = screen.panels[index], screen.pages[index]
        boxes = press.lay_out(press.macros.galley(page)).boxes
        placed = [(piece, column.width) for band in panel.bands for column in band.columns for piece in column.pieces]
        for number, (piece, width) in enumerate(placed):
            ruler.correct(piece.unit, panel.packer.shape(piece, width), boxes[f"piece-{number}"].height / panel.size)
    empty = [structs.replace(screen.pages[index], bands=((),)) for index in overfull]
    boxes = press.lay_out(press.macros.panels(empty)).boxes
    room = min(boxes[f"foot-{page.id}"].top - boxes[f"body-{page.id}"].top for page in empty)
    return max(0, screen.room - room)
