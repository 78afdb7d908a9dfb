"""A block rule for pipe tables. Unlike GFM's, it keeps surplus cells and stops where prose begins."""

import re
from itertools import pairwise

from markdown_it.rules_block import StateBlock

_DELIMITER = re.compile(r"[-:|+ \t—–]*")
_PIPE = re.compile(r"\\.|\[\[[^\[\]\n]{1,200}\]\]|(\|)")
_NUMBERED = re.compile(r"[-–\d *+.]+")
_OTHER_BLOCK = re.compile(r"#{1,6}\s+[^|\s]|>\s|```|~~~|:::|\[\^[^\]]+\]:")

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

    line = past_blank(start + 2 + is_spaced) if has_header else start
    while (row := _cells(text(line))) and not _OTHER_BLOCK.match(text(line)):
        if line > start and _is_rule(text(line + 1)) and not _NUMBERED.fullmatch(row[0]) and _cells(text(line + 2)):
            break  # The header of another table.
        if not _is_rule(text(line)):
            rows.append((line + 1, row, ()))
        line = past_blank(line + 1)

    token = state.push("grid", "table", 0)
    token.map = [start, line]
    token.meta = {"header": (start + 1, cells, ()) if has_header else None, "rows": rows, "caption": ""}
    state.line = line
    return True


def _is_delimiter(text: str) -> bool:
    return "|" in text and bool(_DELIMITER.fullmatch(text)) and bool(text.strip("|:+ \t"))


def _is_rule(text: str) -> bool:
    """A delimiter that cannot be a row of cells that each hold a dash."""
    return _is_delimiter(text) and bool(re.search("[-—–]{2}|:-|-:", text))


def _is_boxed(text: str) -> bool:
    return text.startswith("|") and text.endswith("|") and text.count("|") > 2


def _cells(text: str) -> list[str]:
    if "\\" in text or "[[" in text:
        cuts = [match.start() for match in _PIPE.finditer(text) if match[1]]
        cells = [text[a + 1 : b].replace("\\|", "|") for a, b in pairwise([-1, *cuts, len(text)])]
    else:
        cells = text.split("|")
    if len(cells) == 1:
        return []
    return [cell.strip() for cell in cells[not cells[0] : len(cells) - (not cells[-1])]] or [""]
