"""A screen's passages, cut into the units that a column may break between."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec import Struct, structs

from generator.aids.blocks import GroupView, View
from generator.aids.rule_lines import FIGURES
from generator.aids.screen import ScreenSection
from generator.aids.tables import PrintedCell, TableView
from generator.model.pages import Heading, Prose
from generator.model.text import Text, say
from generator.render.print.columns import BARE_KEY, Metrics
from generator.render.print.reshape import in_slices, regions_apart

_SHORT = 140  # Characters of lead-in that stay with their table or list.
_LONG = 600  # Characters of prose, beyond which it may be parted between sentences.


class Unit(Struct, frozen=True, cache_hash=True):
    """Blocks that belong together: any headings and lead-in, then one paragraph, list or table."""

    passage: ScreenSection
    number: int  # Within its passage, from 0.
    views: tuple[View, ...]

    @property
    def table(self) -> TableView | None:
        return self.views[-1] if isinstance(self.views[-1], TableView) else None


class Piece(Struct, frozen=True, cache_hash=True):
    """A whole unit, or a run of its table's rows."""

    unit: Unit
    start: int
    stop: int
    is_parted: bool = False  # From the start of its passage, by the end of a column.

    @property
    def above_rows(self) -> tuple[View, ...]:
        """What is printed before its table. A table that is away from its heading says whose it is."""
        unit = self.unit
        lead_in = unit.views[:-1] if unit.table else unit.views
        if not self.start and not self.is_parted:
            return lead_in
        again = Heading(unit.passage.line, 2, say("{title} (continued)", title=unit.passage.name), "")
        return (again,) if self.start else (again, *lead_in)

    def at_top(self, of_panel: bool = False) -> "Piece":
        """As it is when it starts a column. A caption is enough while its heading is on the same panel."""
        table = self.unit.table
        if not table or not self.unit.number or isinstance(self.unit.views[0], Heading):
            return self
        return structs.replace(self, is_parted=True) if of_panel or not table.caption else self

    @property
    def opens(self) -> bool:
        """Whether it is the start of its passage."""
        return not self.unit.number and not self.start

    @property
    def is_whole(self) -> bool:
        return not self.unit.table or self.stop - self.start == len(self.unit.table.rows)


def cut_up(passage: ScreenSection, metrics: Metrics, ems: float, badges: bool) -> list[Piece]:
    """With no table wider than `ems`. Without `badges`, its rolls are bare numbers, which take less room."""
    pieces: list[Piece] = []
    held: list[View] = []
    unwrapped = [inner for view in passage.views for inner in _unwrapped(view)]
    shown = unwrapped if badges else map(_without_badges, unwrapped)
    views = [part for view in shown for part in _parted(view, metrics, ems)]
    for view, following in zip(views, [*views[1:], None], strict=True):
        held.append(view)
        leads_in = (
            isinstance(view, Prose)
            and len(view.text.translated) < _SHORT
            and isinstance(following, TableView | GroupView)
        )
        opens_with_figure = isinstance(view, Prose) and view.text.opens_with(*FIGURES, "step-list") and not pieces
        if following is None or not (isinstance(view, Heading) or leads_in or opens_with_figure):
            unit = Unit(passage, len(pieces), tuple(held))
            pieces.append(Piece(unit, 0, len(unit.table.rows) if unit.table else 0))
            held = []
    return pieces


def rejoin(pieces: list[Piece]) -> list[Piece]:
    """With neighbouring runs of one table's rows made one again, as before they were put in columns."""
    joined: list[Piece] = []
    for piece in pieces:
        if piece.start and joined and joined[-1].unit == piece.unit:
            joined[-1] = structs.replace(joined[-1], stop=piece.stop)
        else:
            joined.append(structs.replace(piece, is_parted=False) if joined else piece)
    return joined


def _unwrapped(view: View) -> tuple[View, ...]:
    """What spans both columns of the book takes whatever width suits it here."""
    return view.blocks if isinstance(view, GroupView) and view.tag == "wide" else (view,)


def _without_badges(view: View) -> View:
    def bare(cells: tuple[PrintedCell, ...]) -> tuple[PrintedCell, ...]:
        return tuple(structs.replace(cell, kind=BARE_KEY) if cell.kind == "key" else cell for cell in cells)

    if not isinstance(view, TableView):
        return view
    rows = tuple(structs.replace(row, cells=bare(row.cells)) for row in view.rows)
    return structs.replace(view, header=bare(view.header), rows=rows)


def _parted(view: View, metrics: Metrics, ems: float) -> Iterator[View]:
    """Wide tables in slices, long lists by item, and long paragraphs by sentence."""
    if isinstance(view, TableView):
        yield from (cut for part in regions_apart(metrics, view, ems) for cut in in_slices(metrics, part, ems))
    elif isinstance(view, GroupView) and _length(view) > _LONG:
        if view.tag in ("ul", "ol"):
            for number, item in enumerate(view.blocks):
                yield structs.replace(view, blocks=(item,), start=view.start + number)
        else:
            parts = (part for block in view.blocks for part in _parted(block, metrics, ems))
            for number, part in enumerate(parts):
                yield structs.replace(view, blocks=(part,), title=Text() if number else view.title)
    elif isinstance(view, Prose) and len(view.text.translated) > _LONG and view.kind == "paragraph":
        yield from (Prose(view.line, part) for part in _sentences(view.text))
    else:
        yield view


def _length(view: View) -> int:
    if isinstance(view, GroupView):
        return sum(40 + _length(block) for block in view.blocks)
    return len(view.text.translated) if isinstance(view, Prose) else _LONG * isinstance(view, TableView)


def _sentences(text: Text) -> list[Text]:
    flat, cuts = text.flat, [0]
    for match in re.finditer(r"[.!?。]?\s", flat):
        if match.end() - cuts[-1] > (_LONG / 2 if len(match[0]) > 1 else _LONG):
            cuts.append(match.end())
    return [piece for piece in text.pieces(list(pairwise([*cuts, len(flat)]))) if piece]
