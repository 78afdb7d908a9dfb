"""Untangles a table's shape (folded, stacked, horizontal, side by side) into plain drafts."""

import re

from generator.model.pages import Table
from generator.model.text import Break, Text
from generator.parse.tables import grids
from generator.parse.tables.columns import key_columns
from generator.parse.tables.draft import Draft, DraftRow
from generator.parse.tables.grids import Cells, Line
from generator.parse.tables.joins import is_fold_of, joined
from generator.parse.tables.keys import parse_key, split_key


def drafts_of(table: Table) -> list[Draft]:
    """Every word of the table is in the drafts, or there are none."""
    written = [row for row in (table.header, *table.rows) if row and any(row.cells)]
    opening = [cell for row in written[:5] for cell in row.cells]
    if not any(parse_key(cell.plain) or split_key(cell, marked=True) for cell in opening):
        return []
    lines = grids.squared(written, table.header)
    if len(lines) > 1:
        lines = grids.upright(grids.with_digits_joined(grids.with_one_header(grids.with_keys_apart(lines))))
    tables: list[list[Draft]] = []
    for index, part in enumerate(grids.stacked(lines)):
        line = part[0][0] if index else table.line
        drafts = _by_key_column(grids.with_second_roll_inside(grids.with_one_header(part)), line)
        if not drafts:
            return []
        for draft in drafts:
            if tables and is_fold_of(tables[-1], draft):
                tables[-1].append(draft)
            else:
                tables.append([draft])
    return [joined(pieces) for pieces in tables]


def _by_key_column(lines: list[Line], line: int) -> list[Draft]:
    width = len(lines[0][1])
    headless = bool(parse_key(lines[0][1][0].plain))
    header, body = ([Text()] * width, lines) if headless else (lines[0][1], lines[1:])
    keyed = key_columns(header, body)
    drafts = []
    for keys, results in _groups(keyed, width) if keyed else ():
        used = [c for c in results if header[c] or any(cells[c] for _, cells in body)] or results[:1]
        for column in keys:
            rows = _rows(body, column, used, keys)
            drafts.append(Draft(line, header[column], [header[c] for c in used], rows, len(keys) > 1))
    return drafts


def _groups(keyed: list[int], width: int) -> list[tuple[list[int], list[int]]]:
    """Neighbouring key columns, each lot with the result columns beside it."""
    groups: list[tuple[list[int], list[int]]] = [([], [])]
    keys_trail = 0 not in keyed and width - 1 in keyed
    for column in range(width):
        keys, results = groups[-1]
        is_key, after_key = column in keyed, column - 1 in keyed
        if keys and results and is_key != after_key and is_key != keys_trail:
            groups.append(([], []))
        groups[-1][not is_key].append(column)
    if not groups[-1][1]:
        groups[-2][1].extend(groups.pop()[0])
    return groups


def _rows(body: list[Line], column: int, results: list[int], keys: list[int]) -> list[DraftRow]:
    """An empty key continues the row above."""
    gathered: list[tuple[int, Text, list[Cells]]] = []
    for line, cells in body:
        key, values = cells[column], [cells[c] for c in results]
        is_blank = not re.search(r"\w", key.plain) and not parse_key(key.plain)
        if is_blank and len(keys) > 1 and any(parse_key(cells[c].plain) for c in keys):
            continue  # Another key column's row.
        if not key and gathered:
            gathered[-1][2].append(values)
        elif (
            not is_blank
            or any(not isinstance(node, str) for node in key.nodes)
            or any(value.flat.strip("-–—") for value in values)
        ):
            gathered.append((line, key, [values]))
    return [DraftRow(line, key, _one_above_another(tiers)) for line, key, tiers in gathered]


def _one_above_another(tiers: list[Cells]) -> Cells:
    return [Text.join(cells, Break()) for cells in zip(*tiers, strict=True)] if len(tiers) > 1 else tiers[0]
