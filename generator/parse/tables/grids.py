"""Rearranges a table's cells until its keys run down columns of their own, under one header."""

import re
from collections import Counter
from itertools import pairwise

from generator.model.pages import GridRow
from generator.model.text import Break, Text
from generator.parse.patterns import regex
from generator.parse.tables.headings import dice_named, has_two_ends, heading_kind
from generator.parse.tables.keys import bounds, parse_key, split_key
from generator.parse.vocabulary import UNIT

Cells = list[Text]
GridLine = tuple[int, Cells]

_SURPLUS = " · "
_TWO_FACES = regex(r"([1-6]) ?[-–,./ ] ?([1-6])")


def is_keyed(cells: Cells) -> bool:
    filled = [cell.plain for cell in cells if re.search(r"\w|[⚀-⚅]", cell.plain)]
    return bool(filled) and sum(bool(parse_key(text)) for text in filled) >= 0.6 * len(filled)


def starts_a_table(cells: Cells) -> bool:
    kind = heading_kind(cells[0].plain)
    return kind in ("die", "roll") or (kind == "named die" and cells[0].opens_with("strong"))


def squared(rows: list[GridRow], header: GridRow | None) -> list[GridLine]:
    """Rows of one width, without empty columns. Surplus cells join the last."""
    header_width = len(header.cells) if header else 0
    usual = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    always_wider = all(len(row.cells) == usual > header_width for row in rows if row is not header)
    width = usual if always_wider or header_width < 2 else header_width
    lines = []
    for row in rows:
        cells = [*row.cells[:width], *[Text()] * (width - len(row.cells))]
        if len(row.cells) > width:
            cells[-1] = Text.join(row.cells[width - 1 :], _SURPLUS)
        lines.append((row.line, cells))
    used = [column for column in range(width) if any(cells[column] for _, cells in lines)]
    return [(line, [cells[column] for column in used]) for line, cells in lines]


def with_ends_joined(lines: list[GridLine]) -> list[GridLine]:
    """`Min | Max | Item` as one column of ranges."""
    (line, top), *body = lines
    if not has_two_ends([cell.plain for cell in top]):
        return lines
    ranges = [(at, [Text.join(cells[:2], "-"), *cells[2:]]) for at, cells in body]
    return [(line, [Text(), *top[2:]]), *ranges] if all(parse_key(cells[0].plain) for _, cells in ranges) else lines


def with_keys_apart(lines: list[GridLine]) -> list[GridLine]:
    """Cells such as `1. Tall`, cut in two."""
    (top_line, top), body = lines[0], lines[1:]
    if not body:  # A table of one row.
        halves = [split_key(cell) for cell in top]
        if len(top) > 2 and not halves[0] and all(halves[1:]):
            return [(top_line, [top[0], Text()]), *((top_line, [*pair]) for pair in halves if pair)]
        return [(top_line, [*pair]) for pair in halves if pair] if all(halves) else lines
    marked = not all(dice_named(cell.plain) for cell in top) or not all(
        map(_counts_up, zip(*(c for _, c in body), strict=True))
    )
    if not all(split_key(cell, marked=marked) for _, cells in body for cell in cells if cell):
        return lines

    def cut(cell: Text) -> tuple[Text, Text]:
        return split_key(cell, marked=marked) or ((cell, Text()) if dice_named(cell.plain) else (Text(), cell))

    return [(line, [half for cell in cells for half in cut(cell)]) for line, cells in [(top_line, top), *body]]


def _counts_up(column: tuple[Text, ...]) -> bool:
    """Whether its cells start with 1 and then with the next number, as `1-3 Cap` and `4-6 Hood` do."""
    keys = [bounds([parse_key(halves[0].plain)]) for cell in column if (halves := split_key(cell))]
    return len(keys) > 1 and keys[0][0] == 1 and all(low == high + 1 for (_, high), (low, _) in pairwise(keys))


def with_one_header(lines: list[GridLine]) -> list[GridLine]:
    """Joins a title, or the upper tier of a header, to the header below it."""
    if len(lines) < 3:
        return lines
    (line, upper), (_, lower) = lines[:2]
    if parse_key(upper[0].plain) or parse_key(lower[0].plain) or _is_key_row(upper):
        return lines
    is_title = sum(map(bool, upper)) == 1 and len(upper) > 1
    if lower[0]:
        is_header = starts_a_table(lower) or (not upper[0] and heading_kind(lower[0].plain) == "look-alike")
    else:
        is_header = starts_a_table(upper) and not any(parse_key(cell.plain) for cell in lower)
        is_header = is_header and not _titles_the_first_of_a_stack(lines)
    if not is_header:
        return lines
    if is_title and lower[0]:  # It names the results, unless the keys run across.
        title, upper = Text.join(upper), [Text()] * len(upper)
        upper[0 if _is_key_row(lower) else 1] = title
    return [(line, [_one_heading(*tiers) for tiers in zip(upper, lower, strict=True)]), *lines[2:]]


def _one_heading(upper: Text, lower: Text) -> Text:
    if upper and UNIT.fullmatch(lower.plain.strip("()")):
        return Text.of(upper, f" ({lower.plain.strip('()')})")
    return Text.join([upper, lower], ": ")


def _titles_the_first_of_a_stack(lines: list[GridLine]) -> bool:
    first_key = lines[2][1][0].plain
    return any(not above[0] and cells[0].plain == first_key for (_, above), (_, cells) in pairwise(lines[2:]))


def with_digits_joined(lines: list[GridLine]) -> list[GridLine]:
    """A d66 written as a square of six by six, or with keys such as `1-4` for 14."""
    (line, top), body = lines[0], lines[1:]
    named = [dice.label for dice in dice_named(top[0].plain)]
    faces = list("123456")
    if [cell.plain for cell in top[1:]] == faces == [cells[0].plain for _, cells in body]:
        squares = [(at, [Text.of(row[0].plain + face), row[int(face)]]) for at, row in body for face in faces]
        if named == ["d66"]:
            return [(line, [top[0], Text()]), *squares]
        is_two_dice = named in (["d6", "d6"], ["2d6"]) or heading_kind(top[0].plain) in ("blank", "other")
        if is_two_dice and len({cells[1].plain for _, cells in squares if re.search(r"[^\W\d]", cells[1].plain)}) > 30:
            return [(line, [Text.of("d66"), top[0]]), *squares]
    if named != ["d66"]:
        return lines
    pairs = [(at, pair, cells) for at, cells in body if (pair := _TWO_FACES.fullmatch(cells[0].plain))]
    if len(pairs) < len(body):
        return lines
    return [lines[0], *((at, [Text.of(pair[1] + pair[2]), *cells[1:]]) for at, pair, cells in pairs)]


def with_keys_running_down(lines: list[GridLine]) -> list[GridLine]:
    """Turns a row of ranges above rows of results on its side."""
    lines = _with_one_label_column(lines)
    if len(lines) == 2 and starts_a_table(lines[1][1]) and _is_key_row(lines[1][1]):
        lines = lines[::-1]  # The results are above.
    top = lines[0][1]
    keys = [parse_key(cell.plain) for cell in (top if parse_key(top[0].plain) else top[1:]) if cell]
    if len(keys) < 2 or not all(keys) or bounds(keys[:1]) == bounds(keys[-1:]):
        return lines
    wrapped = len(lines) % 2 == 0 and all(
        _is_key_row(keys) and not _is_key_row(results)
        for (_, keys), (_, results) in zip(lines[::2], lines[1::2], strict=True)
    )
    if not wrapped and is_keyed([cells[0] for _, cells in lines[1:]]) and (len(lines) > 2 or len(keys) == 2):
        return lines
    bands = [lines[start : start + 2] for start in range(0, len(lines), 2)] if wrapped else [lines]
    turned: list[GridLine] = []
    for band in bands:
        columns = [(band[0][0], [cells[column] for _, cells in band]) for column in range(len(top))]
        turned += [column for column in columns if any(column[1])]
    return turned


def _with_one_label_column(lines: list[GridLine]) -> list[GridLine]:
    """Joins the columns left of a row of ranges, where there are several and none holds rolls."""
    top = lines[0][1]
    labels = next((column for column, cell in enumerate(top) if parse_key(cell.plain)), 0)
    if labels < 2 or len(top) - labels < 2 or not _is_key_row(top[labels - 1 :]):
        return lines
    may_hold_rolls = (column for column in range(labels) if not column or heading_kind(top[column].plain) != "other")
    if any(is_keyed([cells[column] for _, cells in lines[1:]]) for column in may_hold_rolls):
        return lines
    of_dice = [cell for cell in top[:labels] if heading_kind(cell.plain) in ("die", "named die", "roll")]
    corner = (
        Text.join(top[:labels])
        if len(of_dice) != 1
        else Text.join([*of_dice, *(c for c in top[:labels] if c not in of_dice)], " / ")
    )
    turned = [(lines[0][0], [corner, *top[labels:]])]
    above = [Text()] * labels
    for line, cells in lines[1:]:
        above = [cells[0] or above[0], *cells[1:labels]]  # The first label may stand for several rows.
        turned.append((line, [Text.join(above, ": "), *cells[labels:]]))
    return turned


def _is_key_row(cells: Cells) -> bool:
    keys = [cell for cell in cells[1:] if cell]
    return bool(keys) and all(parse_key(cell.plain) for cell in keys)


def without_repeated_headers(lines: list[GridLine]) -> list[GridLine]:
    """A header printed again at a page break, below which the numbers go on."""
    header, kept, reached = lines[0][1], lines[:1], None
    for (line, cells), (_, below) in pairwise([*lines[1:], (0, [Text()])]):
        goes_on = cells == header and (key := parse_key(below[0].plain)) and reached and bounds([key])[0] > reached
        if not goes_on:
            kept.append((line, cells))
        if key := parse_key(cells[0].plain):
            reached = bounds([key])[1]
    return kept


def stacked(lines: list[GridLine]) -> list[list[GridLine]]:
    """Cuts wherever a new header starts, or at the title just above one."""
    parts = [[lines[0]]]
    for index, line in enumerate(lines[1:], 1):
        followed = index + 1 < len(lines) and parse_key(lines[index + 1][1][0].plain)
        if followed and len(parts[-1]) > 1 and not parse_key(line[1][0].plain) and starts_a_table(line[1]):
            above = parts[-1][-1][1]
            is_title = above[0] and not any(above[1:]) and not parse_key(above[0].plain)
            parts.append([parts[-1].pop()] if is_title else [])
        parts[-1].append(line)
    return parts


def grouped_by_first_cell(body: list[GridLine]) -> list[list[GridLine]]:
    """The first cell of a group may be written once, or again on each of its rows."""
    groups: list[list[GridLine]] = []
    for line, cells in body:
        if groups and cells[0].plain in ("", groups[-1][0][1][0].plain):
            groups[-1].append((line, cells))
        else:
            groups.append([(line, cells)])
    return groups


def one_above_another(tiers: list[Cells]) -> Cells:
    return [Text.join(cells, Break()) for cells in zip(*tiers, strict=True)] if len(tiers) > 1 else tiers[0]
