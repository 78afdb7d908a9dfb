"""Lays out a row: the one rule for which cell is its title, and which cells are labelled."""

import re

from generator.model.dice import Dice
from generator.model.kit import Kit
from generator.model.rolls import Cell, CellDice, Filler, Pick
from generator.model.settings import Roles
from generator.model.tables import Column, RollTable
from generator.model.text import Blank, say
from generator.play.layouts import BlankLayout, CellLayout, Pieces, Role, pieces_of

_A_CHANCE = re.compile(r"[0-9]+[- ]in[- ][0-9]+")
_LETTER = re.compile(r"[^\W\d]")
_SHORTEST_PLURAL = 4


def lay_out_cells(
    kit: Kit, table: RollTable, cells: list[tuple[Column, Cell]], blanks: tuple[BlankLayout, ...]
) -> tuple[CellLayout, ...]:
    """A record's first worded cell is its title, and a lone second one describes it. All else has its label.

    Where columns are of equal standing, or the first is only a figure, the title is labelled too.
    """
    roles = kit.roles_of(table)
    ordinary = [column for column, _ in cells if not _given_role(roles, column)]
    is_record = table.kind == "record" or len(cells) == 1
    laid_out: list[CellLayout] = []
    for column, cell in cells:
        pieces = pieces_of(cell.text if cell.result is None else cell.result)
        if not cell.text and column.id not in kit.set_columns:
            continue
        has_words = _LETTER.search(cell.text.plain) and not _A_CHANCE.fullmatch(cell.text.plain)
        is_figure = (column.rolled and cell.lead is not None) or not (has_words or _is_phrase(cell))
        finishes_its_heading = column.name.endswith(("…", "..."))
        role = _given_role(roles, column) or "detail"
        if role == "detail" and (pieces or cell.passes_on) and all(earlier.role != "title" for earlier in laid_out):
            role = "title"
        elif role == "detail" and is_record and len(ordinary) == 2 and not (is_figure or finishes_its_heading):
            role = "description"
        labelled = role in ("stat", "detail", "aside")
        if role == "title" and len(cells) > 1:
            labelled = not is_record or is_figure or column != ordinary[0]
        label = column.name if labelled else ""
        laid_out.append(
            CellLayout(
                column=column.id,
                role=role,
                text=cell.text,
                pieces=pieces,
                in_full=() if pieces else pieces_of(cell.text),
                label=label,
                short_label=roles.short.get(column.id, label) if label else "",
                lead=cell.lead,
                is_implied=not cell.text or (column.id == roles.count and _is_always_one(pieces, blanks)),
            )
        )
    return tuple(laid_out)


def _is_always_one(pieces: Pieces, blanks: tuple[BlankLayout, ...]) -> bool:
    return [blanks[piece].fixed if isinstance(piece, int) else piece for piece in pieces] in ([1], ["1"])


def _is_phrase(cell: Cell) -> bool:
    """Whether its blanks will be filled with words."""
    return cell.lead is None and bool(cell.text.find(Blank))


def _given_role(roles: Roles, column: Column) -> Role | None:
    if column.id == roles.art:
        return "art"
    if column.id == roles.subtitle:
        return "subtitle"
    if column.id in roles.aside:
        return "aside"
    return "stat" if column.id in (roles.count, *roles.stats) else None


def lay_out_blank(kit: Kit, filler: Filler, unit: str) -> BlankLayout:
    source = filler.source
    units = (unit.removesuffix("s") if len(unit) >= _SHORTEST_PLURAL else unit, unit)
    a, quote = filler.article[:1], filler.article.partition(" ")[2]
    articles = (quote, f"{a}n {quote}", f"{a} {quote}") if a else ()
    if isinstance(source, Pick) and len(source.options) == 1:
        return BlankLayout(fixed=source.options[0], written=source.label, units=units, articles=articles)
    if isinstance(source, CellDice | Pick):
        return BlankLayout(working=source.label, units=units, articles=articles)
    may_be_none = (source.times.low if isinstance(source.times, Dice) else source.times) < 1
    unrolled = say("nothing").translated if may_be_none else kit.tables[source.table].name
    return BlankLayout(units=units, articles=articles, unrolled=unrolled)
