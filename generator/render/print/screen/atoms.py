"""A screen's passages, cut into the pieces that a column may break between."""

import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from msgspec import Struct, structs

from generator.aids.blocks import GroupView, View
from generator.aids.screen import Passage
from generator.aids.tables import TableView
from generator.model.pages import Heading, Prose
from generator.model.text import Text, say
from generator.render.print.columns import Metrics

_SHORT = 100  # Characters of lead-in that stay with their table or list.
_LONG = 900  # Characters of prose, beyond which it may be parted between sentences.


class Unit(Struct, frozen=True, eq=False):
    """Blocks that belong together: any headings and lead-in, then one paragraph, list or table."""

    file: str
    views: tuple[View, ...]
    opens: bool  # It starts a passage.

    @property
    def table(self) -> TableView | None:
        return self.views[-1] if isinstance(self.views[-1], TableView) else None


class Atom(Struct, frozen=True):
    """A whole unit, or one row of a table that is too long for any panel."""

    unit: Unit
    row: int | None = None
    wide: bool = False  # It spans the panel, because a column is too short for it.


def units_of(passage: Passage) -> list[Unit]:
    units: list[Unit] = []
    held: list[View] = []
    views = [part for view in passage.views for part in _parted(view)]
    for view, following in zip(views, [*views[1:], None], strict=True):
        held.append(view)
        leads_in = (
            isinstance(view, Prose) and len(view.text.plain) < _SHORT and isinstance(following, TableView | GroupView)
        )
        if following is None or not (isinstance(view, Heading) or leads_in):
            units.append(Unit(passage.file, tuple(held), not units))
            held = []
    return units


def on_their_own(atoms: list[Atom], metrics: Metrics) -> list[Atom]:
    """One panel's atoms, with each parted table cut down to its rows there, so that only those are measured."""
    own = []
    for unit, grouped in groupby(atoms, lambda atom: atom.unit):
        run = list(grouped)
        first, table = run[0].row, unit.table
        if first is not None and table and len(run) < len(table.rows):
            part = metrics.rows_of(table, first, first + len(run))
            headings = [
                structs.replace(v, text=say("{heading} (continued)", heading=v.text))
                for v in unit.views
                if isinstance(v, Heading)
            ]
            unit = Unit(unit.file, (*(headings if first else unit.views[:-1]), part), unit.opens)
            run = [Atom(unit, row, run[0].wide) for row in range(len(run))]
        own += run
    return own


def _parted(view: View) -> Iterator[View]:
    """Long lists by item, and long paragraphs by sentence."""
    if isinstance(view, GroupView) and _length(view) > _LONG:
        if view.tag in ("ul", "ol"):
            yield from (
                structs.replace(view, blocks=(item,), start=view.start + n) for n, item in enumerate(view.blocks)
            )
        else:
            yield from (structs.replace(view, blocks=(part,)) for block in view.blocks for part in _parted(block))
    elif isinstance(view, Prose) and len(view.text.plain) > _LONG and view.kind == "paragraph":
        yield from (Prose(view.line, part) for part in _sentences(view.text))
    else:
        yield view


def _length(view: View) -> int:
    if isinstance(view, GroupView):
        return sum(40 + _length(block) for block in view.blocks)
    return len(view.text.plain) if isinstance(view, Prose) else _LONG * isinstance(view, TableView)


def _sentences(text: Text) -> list[Text]:
    flat, cuts = text.flat, [0]
    for match in re.finditer(r"[.!?。]?\s", flat):
        if match.end() - cuts[-1] > (_LONG / 2 if len(match[0]) > 1 else _LONG):
            cuts.append(match.end())
    return [piece for piece in text.pieces(list(pairwise([*cuts, len(flat)]))) if piece]
