"""A block rule for Pandoc's grid tables, which are drawn with `+---+` between their rows."""

from itertools import pairwise, zip_longest

from markdown_it.rules_block import StateBlock

from generator.parse.markdown.pipe_table import RawRow, line_text, push_table
from generator.parse.patterns import regex

_BORDER = regex(r"\+(?:[-=:]+\+)+")


def grid_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not state.src.startswith("+", state.bMarks[start] + state.tShift[start]) or state.is_code_block(start):
        return False
    if not _BORDER.fullmatch(line_text(state, start)) or start + 1 >= end or line_text(state, start + 1)[:1] != "|":
        return False
    if silent:
        return True
    lines: list[str] = []
    while (at := start + len(lines)) < end and line_text(state, at).startswith(("|", "+-", "+=", "+:")):
        lines.append(line_text(state, at))
    borders = [index for index, line in enumerate(lines) if line.startswith("+")]
    edges = sorted({place for index in borders for place, mark in enumerate(lines[index]) if mark == "+"})
    columns = {place: number for number, place in enumerate(edges)}
    rows: list[RawRow] = []
    header_rows = 0
    for top, bottom in pairwise([*borders, len(lines)]):
        if "=" in lines[top] and not header_rows:
            header_rows = len(rows)
        if bottom > top + 1:
            rows.append(_row(start + top + 2, lines[top + 1 : bottom], columns))
    push_table(state, start, start + len(lines), rows[:header_rows], rows[header_rows:])
    return True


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
