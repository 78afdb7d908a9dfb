"""A block rule for Pandoc's grid tables, which are drawn with `+---+` between their rows."""

from itertools import pairwise, zip_longest

from markdown_it.rules_block import StateBlock

from generator.parse.markdown.pipe_table import RawRow, line_text, push_table, resolve_joins
from generator.parse.patterns import regex

_BORDER = regex(r"\+(?:[-=:]+\+)+")
_PART_BORDER = regex(r"^\+|\+[-=:]{3,}\+")  # It stops short where a cell spans rows.


def grid_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not state.src.startswith("+", state.bMarks[start] + state.tShift[start]) or state.is_code_block(start):
        return False
    if not _BORDER.fullmatch(line_text(state, start)) or start + 1 >= end or line_text(state, start + 1)[:1] != "|":
        return False
    if silent:
        return True
    lines: list[str] = []
    while (at := start + len(lines)) < end and line_text(state, at).startswith(("|", "+-", "+=", "+:", "+  ")):
        lines.append(line_text(state, at))
    borders = [index for index, line in enumerate(lines) if _PART_BORDER.search(line)]
    edges = sorted({place for index in borders for place, mark in enumerate(lines[index]) if mark == "+"})
    columns = {place: number for number, place in enumerate(edges)}
    rows: list[RawRow] = []
    header_rows = 0
    for top, bottom in pairwise([*borders, len(lines)]):
        if "=" in lines[top] and not header_rows:
            header_rows = len(rows)
        if bottom > top + 1:
            rows.append(_row(start + top + 2, lines[top + 1 : bottom], columns))
            _join_to_above(rows, [lines[top][left + 1 : right] for left, right in pairwise(edges)])
    push_table(state, start, start + len(lines), *resolve_joins(rows[:header_rows], rows[header_rows:]))
    return True


def _join_to_above(rows: list[RawRow], border: list[str]) -> None:
    """Where the border over the last row has a gap, the cell above goes on down, and takes the words."""
    cells = rows[-1][1]
    gaps = [column for column, part in enumerate(border[: len(cells)]) if not part.strip() or part.strip("-=:")]
    if not gaps or len(rows) < 2 or len(rows[-2][1]) != len(cells):
        return
    for column in gaps:
        owner = next((above for _, above, _ in reversed(rows) if above is not cells and above[column] != "^"), cells)
        owner[column] = " ".join(f"{owner[column]} {border[column]} {cells[column]}".split())
        cells[column] = "^"


def _row(number: int, lines: list[str], columns: dict[int, int]) -> RawRow:
    """A cell may take several lines, and spans the columns whose edges it crosses."""
    tiers = [line.strip("|").split("|") for line in lines]
    cells = [" ".join(" ".join(parts).split()) for parts in zip_longest(*tiers, fillvalue="")]
    pipes = [place for place, mark in enumerate(lines[0]) if mark == "|"]
    if len(pipes) != len(cells) + 1 or len(pipes) == len(columns) or not all(place in columns for place in pipes):
        return number, cells, ()
    texts: list[str] = []
    spans: list[int] = []
    for cell, (left, right) in zip(cells, pairwise(pipes), strict=True):
        covered = columns[right] - columns[left] - 1
        texts += [cell, *[""] * covered]
        spans += [covered + 1, *[0] * covered]
    return number, texts, tuple(spans)
