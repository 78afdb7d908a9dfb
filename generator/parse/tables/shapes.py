"""Untangles a table's shape (folded, stacked, horizontal, side by side, split) into plain drafts."""

import re
from collections import Counter
from dataclasses import replace

from generator.model.pages import GridRow, Table
from generator.model.text import Text
from generator.parse.tables.draft import Draft, DraftRow, heading_kind, names_a_statistic
from generator.parse.tables.keys import bounds, parse_key

Cells = list[Text]
Line = tuple[int, Cells]
_SURPLUS = " · "


def drafts_of(table: Table) -> list[Draft]:
    """Every word of the table is in the drafts, or there are none."""
    written = [row for row in (table.header, *table.rows) if row and any(row.cells)]
    if len(written) < 2 or not any(parse_key(cell.plain) for row in written[:4] for cell in row.cells):
        return []
    lines = _squared(written, len(table.header.cells) if table.header else 0)
    title = Text()
    if sum(map(bool, lines[0][1])) == 1 and len(lines) > 2 and _starts_a_table(lines[1][1]):
        title = Text.join(lines.pop(0)[1])  # A title row above the real header.
    drafts: list[Draft] = []
    for index, part in enumerate(_stacked(_upright(lines))):
        found = _by_key_column(part, table.line if index == 0 else part[0][0])
        if not found:
            return []
        for draft in found:
            draft.sources = [table.line]
            if drafts and continues(drafts[-1], draft, folded=True):
                drafts[-1] = joined(drafts[-1], draft)
            else:
                drafts.append(draft)
    drafts[0].headings[0] = Text.join([title, drafts[0].headings[0]], ": ")
    return drafts


def _squared(rows: list[GridRow], header_width: int) -> list[Line]:
    """Rows of one width, without empty columns. Surplus cells join the last."""
    width = max(header_width, Counter(len(row.cells) for row in rows).most_common(1)[0][0])
    lines = []
    for row in rows:
        cells = [*row.cells[:width], *[Text()] * (width - len(row.cells))]
        if len(row.cells) > width:
            cells[-1] = Text.join(row.cells[width - 1 :], _SURPLUS)
        lines.append((row.line, cells))
    used = [column for column in range(width) if any(cells[column] for _, cells in lines)]
    return [(line, [cells[column] for column in used]) for line, cells in lines]


def _is_key_row(cells: Cells) -> bool:
    keys = [cell for cell in cells[1:] if cell]
    return bool(keys) and all(parse_key(cell.plain) for cell in keys)


def _upright(lines: list[Line]) -> list[Line]:
    """Turns a row of ranges above rows of results on its side."""
    top = lines[0][1]
    labelled = not parse_key(top[0].plain)
    keys = [parse_key(cell.plain) for cell in top[labelled:] if cell]
    if len(keys) < 2 or not all(keys) or bounds(keys[:1]) >= bounds(keys[-1:]):
        return lines
    wrapped = len(lines) % 2 == 0 and all(_is_key_row(cells) != index % 2 for index, (_, cells) in enumerate(lines))
    if len(lines) > 2 and not wrapped and _is_keyed([cells[0] for _, cells in lines[1:]]):
        return lines
    bands = [lines[start : start + 2] for start in range(0, len(lines), 2)] if wrapped else [lines]
    turned: list[Line] = []
    for band in bands:
        columns = [(band[0][0], [cells[column] for _, cells in band]) for column in range(len(top))]
        turned += [column for column in columns if any(column[1])]
    return turned


def _starts_a_table(cells: Cells) -> bool:
    first = cells[0]
    kind = heading_kind(first.plain)
    return kind in ("die", "roll") or (kind == "named die" and first.html.startswith("<strong>"))


def _stacked(lines: list[Line]) -> list[list[Line]]:
    parts = [[lines[0]]]
    for index, line in enumerate(lines[1:], 1):
        followed = index + 1 < len(lines) and parse_key(lines[index + 1][1][0].plain)
        if followed and len(parts[-1]) > 1 and not parse_key(line[1][0].plain) and _starts_a_table(line[1]):
            parts.append([])
        parts[-1].append(line)
    return parts


def _is_keyed(cells: Cells) -> bool:
    filled = [cell.plain for cell in cells if re.search(r"\w", cell.plain)]
    return bool(filled) and sum(bool(parse_key(text)) for text in filled) >= 0.6 * len(filled)


def _by_key_column(lines: list[Line], line: int) -> list[Draft]:
    width = len(lines[0][1])
    headless = bool(parse_key(lines[0][1][0].plain))
    header, body = ([Text()] * width, lines) if headless else (lines[0][1], lines[1:])
    keyed = _key_columns(header, body)
    if not keyed or len(keyed) == width:
        return []

    # Neighbouring key columns share the results beside them.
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

    drafts = []
    for keys, results in groups:
        used = [c for c in results if header[c] or any(cells[c] for _, cells in body)] or results[:1]
        for column in keys:
            rows = _rows(body, column, used, keys)
            drafts.append(Draft(line, header[column], [header[c] for c in used], rows, len(keys) > 1))
    return drafts


def _rows(body: list[Line], column: int, results: list[int], keys: list[int]) -> list[DraftRow]:
    rows: list[DraftRow] = []
    for line, cells in body:
        key, values = cells[column], [cells[c] for c in results]
        if len(keys) > 1 and not re.search(r"\w", key.plain) and any(parse_key(cells[c].plain) for c in keys):
            continue  # Another key column's row.
        if not key and rows:
            rows[-1].cells = [Text.join(pair, "<br>") for pair in zip(rows[-1].cells, values, strict=True)]
        elif key or any(values):
            rows.append(DraftRow(line, key, values))
    return rows


def _key_columns(header: Cells, body: list[Line]) -> list[int]:
    def column_draft(column: int) -> Draft:
        return Draft(0, header[column], [], [DraftRow(line, cells[column], []) for line, cells in body])

    def is_a_die(column: int) -> bool:
        draft = column_draft(column)
        dice = draft.stated or draft.implied_dice()
        if not dice or (names_a_statistic(header[column].plain) and not _has_ranges(draft)):
            return False
        return (
            draft.in_order
            and draft.spans(dice)
            and (bool(draft.stated) or (_has_ranges(draft) and draft.share(dice) == 1))
        )

    def is_like(first: int, column: int) -> bool:
        """Another fold of the first key column, or a table beside it."""
        heading, draft = header[column].plain, column_draft(column)
        if draft.kind in ("die", "roll") or (heading and heading == header[first].plain):
            return draft.in_order or len(draft.keys) == 1
        if heading:
            return (bool(draft.stated) or all(c in found for c in range(column))) and is_a_die(column)
        starts_at, (least, most) = bounds(draft.keys)[0], bounds(column_draft(found[-1]).keys)
        in_step = column > found[-1] + 1 and column < len(header) - 1 and len(header) % (column - found[-1]) == 0
        return in_step and (draft.in_order or len(draft.keys) == 1) and (least <= starts_at <= most + 3)

    candidates = [c for c in range(len(header)) if _is_keyed([cells[c] for _, cells in body])]
    stated = [c for c in candidates if heading_kind(header[c].plain) == "die"]
    if 0 in candidates and (not stated or stated[0] == 0 or is_a_die(0)):
        found = [0]
    else:
        found = (
            stated[:1] or [c for c in candidates if column_draft(c).kind in ("roll", "named die") and is_a_die(c)][:1]
        )
    for column in candidates:
        if found and column > found[-1] and is_like(found[0], column):
            found.append(column)
    return found


def _has_ranges(draft: Draft) -> bool:
    return any(span.low != span.high for key in draft.keys for span in key)


def continues(first: Draft, second: Draft, folded: bool) -> bool:
    """Whether the second is more of the first: a fold of the same table, or the rest of a split one."""
    if first.shares_results or second.shares_results or not first.keys or not second.keys:
        return False
    if len(second.headings) > len(first.headings) or (second.stated and second.stated != first.stated):
        return False
    starts_at = bounds(second.keys)[0]
    if folded:
        return starts_at > min((low for key in first.keys[:2] if (low := bounds([key])[0]) != 100), default=100)
    same_header = all(b.plain in ("", a.plain) for a, b in zip(first.headings, second.headings, strict=False))
    return same_header and starts_at >= bounds(first.keys)[1] and starts_at > bounds(first.keys)[0]


def joined(first: Draft, second: Draft) -> Draft:
    def both(a: Text, b: Text) -> Text:
        return a if b.plain in a.plain else Text.join([a, b], " / ")

    padding = [Text()] * (len(first.headings) - len(second.headings))
    rows = first.rows + [replace(row, cells=row.cells + padding) for row in second.rows]
    if all(row.key for row in rows):
        rows.sort(key=lambda row: bounds([row.key]))
    headings = [both(a, b) for a, b in zip(first.headings, second.headings + padding, strict=True)]
    sources = list(dict.fromkeys(first.sources + second.sources))
    return Draft(first.line, both(first.key_heading, second.key_heading), headings, rows, sources=sources)
