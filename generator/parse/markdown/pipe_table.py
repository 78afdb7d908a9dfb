"""A block rule for pipe tables. Unlike GFM's, it keeps surplus cells and stops where prose begins."""

import re
from itertools import pairwise

from markdown_it.rules_block import StateBlock

from generator.parse.patterns import regex

_DELIMITER = regex(r"(?:[-:|+ \t—–]|(?<=-)\d{1,3}%(?=-))*+")  # Homebrewery gives widths there.
_PIPE = regex(r"\\.|\[\[[^\[\]\n]{1,200}\]\]|(\|)")
_FROM_ABOVE = ("^", "^^")
_NUMBERED = regex(r"[-–\d *+.]+")
_OTHER_BLOCK = regex(r"#{1,6}\s+[^|\s]|>\s|```|~~~|:::|\[\^[^\]]+\]:")

JOINED = -1  # In place of a span, for a cell that the one above covers.
RawRow = tuple[int, list[str], tuple[int, ...]]  # The line, each cell's Markdown, and the cells' spans if any.


def line_text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def pipe_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if state.src.find("|", state.bMarks[start], state.eMarks[start]) < 0:
        return False

    def text(line: int) -> str:
        return line_text(state, line) if line < end and state.sCount[line] >= state.blkIndent else ""

    first = text(start)
    if state.is_code_block(start) or _OTHER_BLOCK.match(first) or not (cells := _cells(first)):
        return False
    is_spaced = _is_boxed(first) and not text(start + 1) and _is_rule(text(start + 2))  # A blank line after each row.
    has_header = (is_spaced or _is_delimiter(text(start + 1))) and not _is_rule(first)
    has_two_tiers = not has_header and _is_boxed(first) and _is_second_tier(cells, text(start + 1), text(start + 2))
    if not has_header and not (_is_boxed(first) and _is_boxed(text(start + 1))):
        return False
    if silent:
        return True

    rows: list[RawRow] = []

    def past_blank(line: int) -> int:
        """A blank line does not end the table where a lone row of the same width follows it."""
        if line >= end or not state.isEmpty(line) or text(line + 2) or _is_rule(text(line + 3)):
            return line
        return line + (_is_boxed(text(line + 1)) and len(_cells(text(line + 1))) == len(cells))

    header: list[RawRow] = [
        (start + 1 + tier, _cells(text(start + tier)), ()) for tier in range(2 if has_two_tiers else 1)
    ]
    line = past_blank(start + 2 + is_spaced) if has_header else start
    line += 3 if has_two_tiers else 0
    while (row := _cells(text(line))) and not _OTHER_BLOCK.match(text(line)):
        if line > start and _is_rule(text(line + 1)) and not _NUMBERED.fullmatch(row[0]) and _cells(text(line + 2)):
            break  # The header of another table.
        if not _is_rule(text(line)):
            rows.append((line + 1, row, ()))
        line = past_blank(line + 1)

    header = header if has_header or has_two_tiers else []
    continues_down = any(cell in _FROM_ABOVE for _, row, _ in rows for cell in row[1:])
    if has_two_tiers or continues_down or state.env["homebrewery"] or (header and "||" in first):
        header, rows = ([_spanned(row, text(row[0] - 1)) for row in part] for part in (header, rows))
        if state.env["homebrewery"]:
            _lift_continued_words(header)
            _lift_continued_words(rows)
        header, rows = resolve_joins(header, rows)
    push_table(state, start, line, header, rows)
    return True


def push_table(state: StateBlock, start: int, end: int, header: list[RawRow], rows: list[RawRow]) -> None:
    """A table has one header row. Any further tier is set in bold below it."""
    tiers = [
        (at, [f"**{cell}**" if cell and "*" not in cell else cell for cell in cells], spans)
        for at, cells, spans in header[1:]
    ]
    token = state.push("grid", "table", 0)
    token.map = [start, end]
    token.meta = {"header": header[0] if header else None, "rows": tiers + rows, "caption": "", "tiers": len(tiers)}
    state.line = end


def _is_second_tier(upper: list[str], text: str, below: str) -> bool:
    """Rather than the header of a new table that follows a lone row."""
    return _is_rule(below) and _is_boxed(text) and not _NUMBERED.fullmatch(upper[0]) and len(_cells(text)) == len(upper)


def _spanned(row: RawRow, text: str) -> RawRow:
    """In Homebrewery and MultiMarkdown, `||` carries a cell across the next column."""
    spans: list[int] = []
    owner = 0
    for cell in _cells(text, strip=False):
        if spans and not cell:
            spans[owner] += 1
        else:
            owner = len(spans)
        spans.append(1 if owner == len(spans) else 0)
    return row[0], row[1], tuple(spans) if 0 in spans else ()


def _lift_continued_words(rows: list[RawRow]) -> None:
    """In Homebrewery, `words ^` adds its words to the cell above, if that is as wide."""
    owners: dict[int, tuple[list[str], int]] = {}  # For each column, the cells of the row that has it, and the span.
    for _, cells, spans in rows:
        for column, span in enumerate(spans or (1,) * len(cells)):
            words = cells[column].removesuffix("^")
            is_continued = words != cells[column] and "^" not in words
            if is_continued and column in owners and owners[column][1] == span:
                owner = owners[column][0]
                owner[column], cells[column] = f"{owner[column]} {words}".strip(), "^"
                continue
            cells[column] = words.strip() if is_continued and words else cells[column]
            if cells[column] not in _FROM_ABOVE:
                owners[column] = cells, span


def resolve_joins(header: list[RawRow], rows: list[RawRow]) -> tuple[list[RawRow], list[RawRow]]:
    """With each `^` turned into a span."""
    return [*header[:1], *map(_under_upper_tier, header[1:])], _filled_from_above(rows, header[0][1] if header else [])


def _under_upper_tier(tier: RawRow) -> RawRow:
    """A heading with `^` or nothing under it spans both tiers."""
    line, cells, spans = tier
    marks = ["^" if not cell and span else cell for cell, span in zip(cells, spans or (1,) * len(cells), strict=False)]
    return line, ["" if cell in _FROM_ABOVE else cell for cell in cells], _joined(marks, spans)


def _filled_from_above(rows: list[RawRow], headings: list[str]) -> list[RawRow]:
    """`^` carries the cell above down. A row with a key of its own repeats it, so that each result is whole."""
    above: dict[int, str] = {}
    filled: list[RawRow] = []
    for line, cells, spans in rows:
        if any(cell in _FROM_ABOVE for cell in cells):
            spans = _joined(cells, spans)
        filled.append((line, cells, spans))
        for column, cell in enumerate(cells):
            if cell in _FROM_ABOVE:
                cells[column] = above.get(column, "") if cells[0] and repeats_down(column, headings) else ""
            else:
                above[column] = cell
    return filled


def _joined(cells: list[str], spans: tuple[int, ...]) -> tuple[int, ...]:
    """The row's spans, with every column that a `^` covers marked."""
    marked = list(spans or (1,) * len(cells))
    for column, (cell, span) in enumerate(zip(cells, tuple(marked), strict=False)):
        if cell in _FROM_ABOVE:
            marked[column : column + span] = [JOINED] * max(1, span)
    return tuple(marked)


def repeats_down(column: int, headings: list[str]) -> bool:
    """Keys are not repeated: those of the first column, and of any other under the same heading."""
    return column > 0 and not (column < len(headings) and headings[column] == headings[0] != "")


def _is_delimiter(text: str) -> bool:
    return "|" in text and bool(_DELIMITER.fullmatch(text)) and bool(text.strip("|:+ \t"))


def _is_rule(text: str) -> bool:
    """A delimiter that cannot be a row of cells that each hold a dash."""
    return _is_delimiter(text) and bool(re.search("[-—–]{2}|:-|-:", text))


def _is_boxed(text: str) -> bool:
    return text.startswith("|") and text.endswith("|") and text.count("|") > 2


def _cells(text: str, strip: bool = True) -> list[str]:
    if "\\" in text or "[[" in text:
        cuts = [match.start() for match in _PIPE.finditer(text) if match[1]]
        cells = [text[a + 1 : b].replace("\\|", "|") for a, b in pairwise([-1, *cuts, len(text)])]
    else:
        cells = text.split("|")
    if len(cells) == 1:
        return []
    inner = cells[0 if cells[0] else 1 : None if cells[-1] else -1] or [""]  # The outer pipes are optional.
    return [cell.strip() for cell in inner] if strip else inner
