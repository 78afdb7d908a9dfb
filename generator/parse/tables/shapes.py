"""Untangles a table's shape (folded, stacked, horizontal, side by side, two levels) into plain drafts."""

import re
from itertools import pairwise

from msgspec import structs

from generator.model.pages import GridRow, Table
from generator.model.text import DASHES, Text
from generator.parse.tables import grids, odd_shapes, shares, two_levels, unnumbered
from generator.parse.tables.columns import key_columns
from generator.parse.tables.draft import Draft, DraftRow
from generator.parse.tables.grids import Cells, GridLine, one_above_another
from generator.parse.tables.headings import dice_named, heading_kind
from generator.parse.tables.joins import is_fold_of, joined
from generator.parse.tables.keys import bounds, parse_key, split_key
from generator.parse.tables.spelt_keys import with_keys_in_figures
from generator.parse.vocabulary import COMMAND

_OPENING_ROWS = 5  # A table with no number in these has no column of them.


def drafts_of(table: Table) -> list[Draft]:
    """Every word of the table is in the drafts, unless they say to print it as written."""
    written = _written(table)
    if table.header and len(table.rows) == 2 and heading_kind(table.header.cells[0].plain) != "die":
        sides = [(row.line, list(row.cells)) for row in table.rows if len(row.cells) == len(table.header.cells)]
        if toss := odd_shapes.of_a_toss(sides, list(table.header.cells), table.line):
            return [toss]
    opening = [cell for row in written[:_OPENING_ROWS] for cell in row.cells]
    if not (opening and heading_kind(opening[0].plain) in ("die", "named die")) and not any(
        parse_key(cell.plain) or split_key(cell, marked=len(written) > 1) or shares.is_share(cell) for cell in opening
    ):
        return []
    lines = grids.squared(written, table.header)
    drafts = odd_shapes.of_cases(lines, table.line) or _keyed_drafts(lines, table.line)
    has_a_die = any(
        draft.stated or draft.has_ranges or (draft.implied_dice and draft.kind == "roll")
        for draft in drafts
        if draft.keys
    )
    if not has_a_die and (by_shares := shares.of_table(lines, table.line)):
        drafts = [by_shares]
    if len(drafts) == 1 and table.header:
        short = {row.line for row in table.rows if len(row.cells) < len(table.header.cells)}
        for row in drafts[0].rows:
            row.is_short = row.line in short and len(drafts[0].headings) + 1 == len(table.header.cells)
    return drafts


def unread_drafts_of(table: Table, *, has_figures: bool) -> list[Draft]:
    """A die in the header, over cells that are no keys, though they may start with figures. It is reported."""
    header, rows = table.header, [row for row in table.rows if any(row.cells)]
    if not header or len(header.cells) < 2 or len(rows) < 2 or not dice_named(header.cells[0].plain):
        return []
    is_of_dice = any(dice_named(row.cells[0].plain) for row in rows)
    is_rolled = heading_kind(header.cells[0].plain) == "die" or COMMAND.search(header.cells[0].plain)
    if not is_rolled or is_of_dice or (has_figures and not all(row.cells[0].plain[:1].isdigit() for row in rows)):
        return []
    unread = [DraftRow(row.line, row.cells[0], [Text()], given=()) for row in rows]
    return [Draft(table.line, header.cells[0], [header.cells[1]], unread)]


def unnumbered_drafts_of(table: Table) -> list[Draft]:
    """The ways to count through a table that has no column of numbers."""
    written = _written(table)
    if not written:
        return []
    found = unnumbered.of_table(grids.squared(written, table.header), has_header=written[0] is table.header)
    return [structs.replace(draft, line=table.line) for draft in found]


def _written(table: Table) -> list[GridRow]:
    return [row for row in (table.header, *table.rows) if row and any(row.cells)]


def _keyed_drafts(lines: list[GridLine], first_line: int) -> list[Draft]:
    lines = grids.with_keys_apart(with_keys_in_figures(grids.with_ends_joined(lines)))
    if len(lines) > 1:
        lines = grids.with_keys_running_down(grids.with_digits_joined(grids.with_one_header(lines)))
    tables: list[list[Draft]] = []
    for index, part in enumerate(grids.stacked(grids.without_repeated_headers(lines))):
        line, part = part[0][0] if index else first_line, grids.with_one_header(part)
        outer = two_levels.draft_of(part, line)
        drafts = [outer] if outer else _by_key_column(part, line)
        if not drafts:
            return []
        for draft in (piece for whole in drafts for piece in _cut_at_titles(whole)):
            if tables and not draft.title and is_fold_of(tables[-1], draft):
                tables[-1].append(draft)
            else:
                tables.append([draft])
    return [joined(pieces) for pieces in tables]


def _by_key_column(lines: list[GridLine], line: int) -> list[Draft]:
    width = len(lines[0][1])
    headless = bool(parse_key(lines[0][1][0].plain))
    header, body = ([Text()] * width, lines) if headless else (lines[0][1], lines[1:])
    keyed = key_columns(header, body)
    if len(keyed) == 1 and keyed[0] == 1 < width - 1 and (named := _by_label(header, body)):
        return named
    beside = _columns_beside(body, keyed, width)
    drafts = []
    for keys, results in _groups(keyed, width) if keyed else ():
        results = [c for c in results if c not in beside] or results
        used = [c for c in results if header[c] or any(cells[c] for _, cells in body)] or results[:1]
        for column in keys:
            rows = _rows(body, column, used, keys)
            headings = [header[c] for c in used]
            drafts.append(
                Draft(
                    line, header[column], headings, rows, shares_results=len(keys) > 1, prints_as_written=bool(beside)
                )
            )
    return [table for draft in drafts for table in _one_for_each_die(draft)]


def _one_for_each_die(draft: Draft) -> list[Draft]:
    """Under `Roll | Hat (d4) | Boots (d6)`, each column is a table, with only the rows that it fills."""
    dice = [dice_named(heading.plain) for heading in draft.headings]
    if not all(dice) or len(set(dice)) < 2:
        return [draft]
    tables = []
    for column, heading in enumerate(draft.headings):
        rows = [
            structs.replace(row, cells=[row.cells[column]]) for row in draft.rows if not row.cells[column].says_nothing
        ]
        tables.append(Draft(draft.line, heading, [heading], rows, prints_as_written=True))
    return tables if all(table.keys and table.stated and table.spans(table.stated) for table in tables) else [draft]


def _columns_beside(body: list[GridLine], keyed: list[int], width: int) -> list[int]:
    """Those left of the die that only stand beside the table. One that fills every row is part of each."""
    if not keyed or width - 1 in keyed:
        return []
    rows = [cells for _, cells in body if any(parse_key(cells[column].plain) for column in keyed)]
    columns = {column: [cells[column] for cells in rows] for column in range(keyed[0])}
    return [column for column, cells in columns.items() if not all(cells) or _are_dashes(cells[1:])]


def _are_dashes(cells: Cells) -> bool:
    return len(cells) > 1 and all(cell.plain in DASHES for cell in cells)


def _by_label(header: Cells, body: list[GridLine]) -> list[Draft]:
    """Under `Terrain | d6 | Beast`, the die starts again for each terrain, and each is a table."""
    groups = grids.grouped_by_first_cell(body)
    starts = {cells[1].plain for _, cells in (group[0] for group in groups)}
    firsts = {bounds([key])[0] for start in starts if (key := parse_key(start))}
    if len(groups) < 2 or len(firsts) != 1 or any(len(group) < 2 for group in groups):
        return []
    results = list(range(2, len(header)))
    return [
        Draft(
            line=group[0][0],
            key_heading=header[1],
            headings=header[2:],
            rows=_rows(group, 1, results, [1]),
            title=Text.join([header[0], group[0][1][0]], ": ").plain,
        )
        for group in groups
    ]


def _cut_at_titles(draft: Draft) -> list[Draft]:
    """Tables stacked under rows that name no die: the numbers start again below each such row."""
    rows = draft.rows
    titles = [at for at, (row, below) in enumerate(pairwise(rows)) if row.is_a_title and below.key]
    firsts = {bounds([rows[at + 1].key])[0] for at in titles} | {bounds([row.key])[0] for row in rows[:1] if row.key}
    if not titles or titles == [0] or len(firsts) > 1:
        return [draft]
    first_title = ""
    if draft.kind == "other" and not any(draft.headings):  # The header is only the first title.
        first_title, draft = draft.key_heading.plain, structs.replace(draft, key_heading=Text())
    first = structs.replace(draft, rows=rows[: titles[0]], title=first_title)
    pieces = [first] if first.rows else []
    # Where the first table has no title row, a single heading is its title, and is not for the rest.
    shared_headings = [Text()] if first.rows and len(draft.headings) == 1 else draft.headings
    for start, end in pairwise([*titles, len(rows)]):
        names = [rows[start].key_text, *rows[start].cells]
        piece = structs.replace(draft, line=rows[start].line, rows=rows[start + 1 : end])
        is_a_header = all(rows[start].cells)
        piece.title = (next(filter(None, names)) if is_a_header else Text.join(names)).plain
        piece.headings = rows[start].cells if is_a_header else shared_headings
        pieces.append(piece)
    return [_with_its_own_die(piece) for piece in pieces]


def _with_its_own_die(draft: Draft) -> Draft:
    """The header's die is for the first table of a stack. A later one may be of another size."""
    if draft.title and draft.stated and not draft.spans(draft.stated) and draft.implied_dice:
        return structs.replace(draft, key_heading=Text.of(draft.implied_dice.label))
    return draft


def _groups(keyed: list[int], width: int) -> list[tuple[list[int], list[int]]]:
    """Neighbouring key columns, each lot with the result columns beside it."""
    groups: list[tuple[list[int], list[int]]] = [([], [])]
    keys_trail = 0 not in keyed and width - 1 in keyed
    for column in range(width):
        keys, results = groups[-1]
        is_key, after_key = column in keyed, column - 1 in keyed
        if keys and results and is_key != after_key and is_key != keys_trail:
            groups.append(([], []))
        keys, results = groups[-1]
        (keys if is_key else results).append(column)
    if not groups[-1][1]:
        groups[-2][1].extend(groups.pop()[0])
    return groups


def _rows(body: list[GridLine], column: int, results: list[int], keys: list[int]) -> list[DraftRow]:
    """An empty key continues the row above, unless the numbers start again below it."""
    gathered: list[tuple[int, Text, list[Cells]]] = []
    first_key = next(filter(None, (parse_key(cells[column].plain) for _, cells in body)), ())
    for (line, cells), (_, below) in pairwise([*body, (0, [Text()] * (column + 1))]):
        key, values = cells[column], [cells[c] for c in results]
        is_blank = not re.search(r"\w", key.plain) and not parse_key(key.plain)
        if is_blank and len(keys) > 1 and any(parse_key(cells[c].plain) for c in keys):
            continue  # Another key column's row.
        next_key = () if key else parse_key(below[column].plain)
        starts_again = any(values) and next_key and next_key[0].low == first_key[0].low
        has_more_than_dashes = any(not isinstance(node, str) for node in key.nodes) or any(
            value.flat.strip("-–—") for value in values
        )
        if not key and gathered and not starts_again:
            gathered[-1][2].append(values)
        elif not is_blank or has_more_than_dashes:
            gathered.append((line, key, [values]))
    return [DraftRow(line, key, one_above_another(tiers)) for line, key, tiers in gathered]
