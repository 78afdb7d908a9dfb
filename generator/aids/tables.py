"""Any table, as the cells that every aid prints for it."""

import re
from itertools import accumulate, takewhile

from msgspec import Struct, structs

from generator.aids.rule_lines import word_cell
from generator.model.kit import Kit
from generator.model.pages import GridRow, Table
from generator.model.rules import Region
from generator.model.tables import RollTable, Row, range_label
from generator.model.text import Break, Link, Node, Note, Text, has_style, say, slug, styled
from generator.play.regions import in_region

_FIGURES = re.compile(r"[-+−–—\d\s,.%×x/d]*(?: \w{1,4})?")


class PrintedCell(Struct, frozen=True):
    text: Text
    kind: str = "text"  # key, region, title, figure or text.
    span: int = 1
    region: str = ""  # The id of the region whose column it is in.
    favoured: bool = False
    is_covered: bool = False  # The cell above spans its place.
    depth: int = 1  # The rows that it spans, in `TableView.sections`.

    @property
    def has_icon(self) -> bool:
        return self.text.opens_with("icon")

    @property
    def lines(self) -> list[Text]:
        """As it is set: a break, a subtitle and the effects each start a line."""
        lines: list[list[Node]] = [[]]
        for node in self.text.nodes:
            if isinstance(node, Break) or has_style(node, "subtitle", "effects"):
                lines.append([])
            lines[-1].append(node)
        return [Text(tuple(line)) for line in lines] if len(lines) > 1 else [self.text]


class RowView(Struct, frozen=True):
    line: int
    cells: tuple[PrintedCell, ...]
    number: int = 0  # In the roll table.
    is_heading: bool = False  # It is a lower tier of the header.


class TableView(Struct, frozen=True, tag=True, cache_hash=True):
    file: str
    line: int
    anchor: str
    caption: Text
    header: tuple[PrintedCell, ...]  # May be empty.
    rows: tuple[RowView, ...]
    ref: str = ""  # Set if it can be rolled.
    cases: tuple[str, ...] = ()  # Where it prints several roll tables as one grid, the ref of each.

    @property
    def width(self) -> int:
        return max(sum(cell.span for cell in cells) for cells in (self.header, *(row.cells for row in self.rows)))

    @property
    def spans_rows(self) -> bool:
        return any(cell.is_covered for row in self.rows if not row.is_heading for cell in row.cells)

    def sections(self, run: range | None = None) -> tuple[list[tuple[PrintedCell, ...]], list[tuple[PrintedCell, ...]]]:
        """The cells of its head and of its body, as HTML has them. A run of its rows is all body."""
        tiers = [row.cells for row in takewhile(lambda row: row.is_heading and run is None, self.rows)]
        body = self.rows[len(tiers) :] if run is None else self.rows[run.start : run.stop]
        return _merge_down([self.header, *tiers] if self.header else []), _merge_down([row.cells for row in body])


def _merge_down(rows: list[tuple[PrintedCell, ...]]) -> list[tuple[PrintedCell, ...]]:
    """Drops each covered cell, and deepens the one that covers it. One with nothing above it stays."""
    if not any(cell.is_covered for cells in rows for cell in cells):
        return rows
    merged: list[dict[int, PrintedCell]] = []  # Each row's cells, by their first columns.
    open_cells: dict[int, dict[int, PrintedCell]] = {}  # For each column, the row whose cell there may go on down.
    for cells in rows:
        placed = dict(zip(accumulate((cell.span for cell in cells), initial=0), cells, strict=False))
        for column, row in list(open_cells.items()):
            under = range(column, column + row[column].span)
            if all(at in placed and placed[at].is_covered for at in under):
                row[column] = structs.replace(row[column], depth=row[column].depth + 1)
                placed = {at: cell for at, cell in placed.items() if at not in under}
            else:
                del open_cells[column]
        open_cells |= dict.fromkeys(placed, placed)
        merged.append(placed)
    return [tuple(row.values()) for row in merged]


def sentences(row: Row) -> Text:
    return Text.join(effect.sentence for effect in row.effects)


def key_label(table: RollTable, row: Row) -> Text:
    """Keys are set one way throughout, but an open end or a word stays as the author wrote it."""
    if table.printed == "with shares":
        return Text.of(range_label(row.ranges, table.dice) or "—")
    is_linked = any(isinstance(node, Link | Note) for node in row.key.walk())
    tidy = row.ranges and not row.is_open_ended and not is_linked and "*" not in row.key.plain
    return Text.of(range_label(row.ranges, table.dice)) if tidy else row.key


def roll_view(
    kit: Kit, table: RollTable, caption: Text = Text(), small: bool = False, regions: bool = True
) -> TableView:
    """`small` leaves out the columns that are flavour. `regions` adds a key column for each region."""
    roles = kit.roles_of(table)
    folded = {roles.art, roles.subtitle, *(roles.aside if small else ())}
    shown = [index for index, column in enumerate(table.columns) if column.id not in folded] or [0]
    kinds = {index: _kind([row.cells[index] for row in table.rows]) for index in shown}
    lengths = [len(row.cells[shown[0]].plain) for row in table.rows]
    if len(shown) > 1 and kinds[shown[0]] == "text" and (table.ref in kit.roles or _has_titles(table, shown, lengths)):
        kinds[shown[0]] = "title"
    variants = [(region, in_region(table, region)) for region in kit.regions_of(table.ref) if regions]

    header = [PrintedCell(_key_heading(table), "key")]
    has_shares = table.printed == "with shares"
    if has_shares:
        header.append(PrintedCell(table.key_heading, "figure"))
    names = {slug(region): name for region, name in kit.settings.look.short_names.items()}
    for region, there in variants:
        name = names.get(region.id, region.name)
        header.append(PrintedCell(Text.of(name, Break(), there.dice.label), "region", region=region.id))
    for index in shown:
        short = roles.short.get(table.columns[index].id)
        header.append(PrintedCell(Text.of(short) if short else table.columns[index].heading, kinds[index]))
    # Among columns of equal standing, effects that followed one would seem to hold for it alone.
    effects_apart = table.kind != "record" and len(shown) > 1 and any(row.effects for row in table.rows)
    if effects_apart:
        header.append(PrintedCell(say("What follows")))

    rows = []
    for row in table.rows:
        cells = [
            PrintedCell(key_label(table, row), "key"),
            *(_region_cell(region, there, row) for region, there in variants),
        ]
        if has_shares:
            cells.insert(1, PrintedCell(row.key, "figure"))
        texts = _texts(kit, table, row, kinds, Text() if effects_apart else sentences(row))
        cells += [PrintedCell(text, kinds[index]) for index, text in zip(shown, texts, strict=True)]
        if effects_apart:
            cells.append(PrintedCell(sentences(row)))
        rows.append(RowView(row.line, tuple(cells), row.number))
    return TableView(table.file, table.line, table.anchor, caption, tuple(header), tuple(rows), table.ref)


def _key_heading(table: RollTable) -> Text:
    """The author's own, with the die added if it names none."""
    written = Text() if table.printed == "with shares" else table.key_heading
    if written.plain.startswith("dice:"):
        return Text.of(written.plain.removeprefix("dice:").strip())
    is_worded = table.dice.is_adjusted or table.several  # The screen has no sentence above.
    if is_worded and re.fullmatch(r"\d*d\d+", written.plain, re.I):
        return Text.of(table.roll_label)
    return written if re.search(r"[\d%]|dF", written.plain) else Text.join([written, table.roll_label])


def _has_titles(table: RollTable, shown: list[int], lengths: list[int]) -> bool:
    """Short names followed by longer descriptions, rather than columns of equal standing."""
    rest = sum(len(row.cells[shown[-1]].plain) for row in table.rows)
    return max(lengths) < 40 and len(shown) == 2 and rest > 1.5 * sum(lengths)


def _region_cell(region: Region, table: RollTable, row: Row) -> PrintedCell:
    favoured = row.number in region.odds[table.ref].favoured
    return PrintedCell(table.rows[row.number - 1].key, "region", region=region.id, favoured=favoured)


def _texts(kit: Kit, table: RollTable, row: Row, kinds: dict[int, str], effects: Text) -> list[Text]:
    """Art and subtitle join the first cell. So do effects, unless there is a description for them to follow."""
    roles, shown = kit.roles_of(table), list(kinds)
    by_id = {column.id: cell for column, cell in zip(table.columns, row.cells, strict=True)}
    texts = [word_cell(kit, table.columns[index], row.cells[index]) for index in shown]
    if art := by_id.get(roles.art):
        texts[0] = styled("icon", art) + texts[0]
    if subtitle := by_id.get(roles.subtitle):
        texts[0] += " " + styled("subtitle", subtitle)
    if effects and (len(shown) > 3 or (len(shown) > 1 and kinds[shown[-1]] == "figure")):
        texts[0] += " " + styled("effects", effects)
    elif effects:
        stop = "." if re.search(r"\w$", row.cells[shown[-1]].plain) else ""
        texts[-1] = Text.join([texts[-1] + stop, effects])
    return texts


def _kind(cells: list[Text]) -> str:
    filled = [cell.plain for cell in cells if cell.plain]
    figures = sum(len(text) < 10 and bool(_FIGURES.fullmatch(text)) for text in filled)
    return "figure" if filled and figures >= 0.8 * len(filled) and max(map(len, filled)) < 16 else "text"


def grid_view(file: str, table: Table) -> TableView:
    """A table as it was written."""
    written = [row for row in table.rows if any(row.cells)]
    header = table.header if table.header and any(table.header.cells) else None
    width = max((len(row.cells) for row in (*written, *filter(None, [header]))), default=0)
    kinds = [_kind([row.cells[column] for row in written if column < len(row.cells)]) for column in range(width)]

    def cells(row: GridRow) -> tuple[PrintedCell, ...]:
        spans = row.spans or (1,) * len(row.cells)
        typed = [
            PrintedCell(Text() if column in row.joined else text, kind, span, is_covered=column in row.joined)
            for column, (text, kind, span) in enumerate(zip(row.cells, kinds, spans, strict=False))
            if span
        ]
        return (*typed, *(PrintedCell(Text(), kind) for kind in kinds[len(row.cells) :]))

    rows = tuple(RowView(row.line, cells(row), is_heading=row.is_heading and bool(header)) for row in written)
    return TableView(file, table.line, table.anchor, table.caption, cells(header) if header else (), rows)


def merge_repeats(view: TableView, block: Table) -> TableView:
    """A roll table's rows each hold the words of a cell that spans them. This shows it as one cell again."""
    joined = (row for row in block.rows if row.joined)
    repeated = {row.line: {row.cells[at].plain for at in row.joined if at < len(row.cells)} for row in joined}
    rows = list(view.rows)
    for place, row in enumerate(rows):
        if place and (words := repeated.get(row.line)):
            cells = (
                structs.replace(cell, is_covered=cell.text.plain in words and cell.text == upper.text)
                for cell, upper in zip(row.cells, rows[place - 1].cells, strict=True)
            )
            rows[place] = structs.replace(row, cells=tuple(cells))
    return structs.replace(view, rows=tuple(rows))


def rollable_grid_view(kit: Kit, block: Table) -> TableView:
    """A roll table whose rows do not hold all that was written, such as one with a second roll inside it."""
    table, cases = kit.tables[block.rolls[0]], tuple(ref for ref in block.rolls if not kit.tables[ref].outer)
    grid = grid_view(table.file, block)
    numbers = {row.line: row.number for row in table.rows}
    rows = tuple(structs.replace(row, number=numbers.get(row.line, 0)) for row in grid.rows)
    return structs.replace(grid, rows=rows, ref=table.ref, cases=cases if len(cases) > 1 else ())
