"""Tables compiled for the script. It looks a roll up on a graph; what the roll means was decided here."""

from msgspec import Struct

from generator import limits
from generator.aids.site.addresses import Addresses
from generator.aids.tables import sentences
from generator.model import effects as fx
from generator.model.dice import Dice
from generator.model.kit import Kit
from generator.model.rules import Mark
from generator.model.tables import Column, Draw, Part, Pick, Range, Roll, RollTable, Row
from generator.model.text import Text
from generator.play.graph import Graph, Node, table_graph
from generator.play.sources import leads_to
from generator.play.values import Rolled, Value


class Data(Struct, frozen=True, rename="camel"):
    """Anything that the script reads. Names from the source are never keys, so none can clash with JavaScript's."""


class Die(Data, frozen=True):
    notation: str
    label: str
    totals: tuple[Range, ...]  # All that it can show.


class Piece(Data, frozen=True, omit_defaults=True):
    """Something in a cell that has a value: dice, an even pick, another table, or a fixed value."""

    label: str
    die: Die | None = None
    options: tuple[int | str, ...] = ()
    table: str = ""
    value: int | str | None = None


class CellData(Data, frozen=True):
    pieces: tuple[Text | Piece, ...]
    lead: int  # The piece that the cell stands for, or -1.


class Change(Data, frozen=True):
    """A column gets a new value: the one paired with its old value, or else `to`."""

    column: str
    pairs: tuple[tuple[str, str], ...] = ()
    to: int | str | None = None


class Outcome(Data, frozen=True):
    """What a row or mark does once the dice have stopped."""

    sentences: Text
    changes: tuple[Change, ...]
    advances: tuple[str, ...]
    next_try: int


class RowData(Data, frozen=True):
    cells: tuple[CellData, ...]
    outcome: Outcome
    follow_ups: tuple[tuple[str, int], ...]  # A table to roll on, and a row of it to ignore or 0.


class ColumnData(Data, frozen=True):
    id: str
    name: str
    label: str  # Empty where the cell speaks for itself.
    role: str  # art, subtitle, stat or text.
    units: tuple[Text, Text]  # For one, and for any other number.


class GraphData(Data, frozen=True):
    region: str
    steps: tuple[tuple[str, Die], ...]
    nodes: tuple[Node, ...]
    starts: tuple[tuple[int, int], ...]


class TableData(Data, frozen=True):
    ref: str
    name: str
    path: str
    anchor: str
    columns: tuple[ColumnData, ...]
    rows: tuple[RowData, ...]
    boxes: str  # The column that gives a number of boxes to tick.
    count: str  # The column that says how many sets of them.
    graphs: tuple[GraphData, ...]  # The base table's first.


class MarkData(Data, frozen=True):
    id: str
    name: str
    html: Text
    outcome: Outcome


class Rolls(Data, frozen=True):
    """The roll tables of one page."""

    tables: tuple[TableData, ...]
    marks: tuple[MarkData, ...]
    needs: tuple[str, ...]  # The data of the pages that its rows lead to.
    limit: int = limits.REROLL_DEPTH


def rolls_path(addresses: Addresses, file: str) -> str:
    return addresses.data("rolls", addresses.pages[file].removesuffix(".html"))


def compile_rolls(kit: Kit, addresses: Addresses) -> dict[str, Rolls]:
    """By path."""
    by_file: dict[str, list[RollTable]] = {}
    for table in kit.tables.values():
        if not table.broken:
            by_file.setdefault(table.file, []).append(table)
    compiled = {}
    for file, tables in by_file.items():
        rows = [row for table in tables for row in table.rows]
        onward = {kit.tables[ref].file for row in rows for ref in leads_to(row) if _rollable(kit, ref)}
        marked = {effect.mark for row in rows for effect in row.effects if isinstance(effect, fx.AddMark)}
        compiled[rolls_path(addresses, file)] = Rolls(
            tuple(_table(kit, table, addresses.pages[file]) for table in tables),
            tuple(_mark(mark) for mark in kit.marks.values() if mark.id in marked),
            tuple(rolls_path(addresses, other) for other in sorted(onward - {file})),
        )
    return compiled


def die_data(dice: Dice) -> Die:
    if all(abs(term.times) == 1 and term.kind != "digits" for term in dice.terms):
        return Die(str(dice), dice.label, ((dice.low, dice.high),))
    runs: list[Range] = []
    for total in dice.weights:
        runs.append((runs.pop()[0] if runs and runs[-1][1] == total - 1 else total, total))
    return Die(str(dice), dice.label, tuple(runs))


def graph_data(graph: Graph, region: str) -> GraphData:
    steps = tuple((table.ref, die_data(table.dice)) for table in graph.tables)
    return GraphData(region, steps, graph.nodes, tuple(graph.starts.items()))


def _rollable(kit: Kit, ref: str) -> bool:
    return ref in kit.tables and not kit.tables[ref].broken


def _table(kit: Kit, table: RollTable, path: str) -> TableData:
    roles = kit.roles_of(table)
    role_of = dict.fromkeys((roles.count, *roles.stats), "stat") | {roles.art: "art", roles.subtitle: "subtitle"}
    describes = len(table.columns) == 2 and sum(len(row.cells[1].plain) for row in table.rows) > 12 * len(table.rows)
    columns = tuple(
        ColumnData(
            column.id,
            column.name,
            "" if describes else column.name,
            role_of.get(column.id, "text"),
            (_unit(column, 1), _unit(column, 2)),
        )
        for column in table.columns
    )
    regions = (None, *kit.regions_of(table.ref))
    graphs = tuple(graph_data(table_graph(table, region), region.id if region else "") for region in regions)
    rows = tuple(_row(kit, table, row) for row in table.rows)
    return TableData(table.ref, table.name, path, table.anchor, columns, rows, roles.boxes, roles.count, graphs)


def _unit(column: Column, number: int) -> Text:
    """What follows this number in the column."""
    return Value(column, (Rolled(number),)).text().slice(len(str(number)))


def _row(kit: Kit, table: RollTable, row: Row) -> RowData:
    cells = tuple(_cell(kit, column, parts) for column, parts in zip(table.columns, row.parts, strict=True))
    wanted = (ref for ref in (*row.links, *[table.ref] * row.repeats) if _rollable(kit, ref))
    follow_ups = tuple((ref, row.number if ref == table.ref and row.repeats_skip_self else 0) for ref in wanted)
    return RowData(cells, _outcome(sentences(row), row.effects), follow_ups)


def _cell(kit: Kit, column: Column, parts: tuple[Part, ...]) -> CellData:
    stand_ins = Value(column, tuple(part if isinstance(part, Text) else Rolled(at) for at, part in enumerate(parts)))
    return CellData(tuple(_piece(kit, part) for part in parts), int(stand_ins.lead.value) if stand_ins.lead else -1)


def _piece(kit: Kit, part: Part) -> Text | Piece:
    match part:
        case Roll():
            return Piece(part.label, die=die_data(part.dice))
        case Pick(options=(only,)):
            return Piece(Rolled(only, written=part.label).shown, value=only)
        case Pick():
            return Piece(part.label, options=part.options)
        case Draw():
            name = kit.tables[part.table].name if part.table in kit.tables else part.label
            return Piece(name, table=part.table if _rollable(kit, part.table) else "")
        case _:
            assert isinstance(part, Text)
            return part


def _mark(mark: Mark) -> MarkData:
    said = Text.join(effect.sentence for effect in mark.effects)
    return MarkData(mark.id, mark.name, mark.text, _outcome(said, mark.effects))


def _outcome(said: Text, effects: tuple[fx.Effect, ...]) -> Outcome:
    return Outcome(
        said,
        tuple(_change(effect) for effect in effects if isinstance(effect, fx.Shift | fx.SetValue)),
        tuple(effect.counter for effect in effects if isinstance(effect, fx.Advance)),
        sum(effect.amount for effect in effects if isinstance(effect, fx.NextTry)),
    )


def _change(effect: fx.Shift | fx.SetValue) -> Change:
    if isinstance(effect, fx.SetValue):
        return Change(effect.column, to=effect.value)
    column = Column(effect.column, effect.column, effect.sentence)
    moved = (str(Value(column, (Rolled(grade),)).changed(effect).value) for grade in effect.ladder)
    return Change(effect.column, tuple(zip(effect.ladder, moved, strict=True)))
