"""A block rule for pipe tables. Unlike GFM's, it keeps surplus cells and stops where prose begins."""

import re

from markdown_it.rules_block import StateBlock

_DELIMITER = re.compile(r"[-:|+ \t—–]*")
_PIPE = re.compile(r"\\.|\[\[[^\[\]\n]{1,200}\]\]|(\|)")
_OTHER_BLOCK = re.compile(r"#{1,6}\s+[^|\s]|>\s|```|~~~|:::|\[\^[^\]]+\]:")

RawRow = tuple[int, list[str], tuple[int, ...]]  # The line, each cell's Markdown, and the cells' spans if any.


def line_text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def pipe_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    def text(line: int) -> str:
        return line_text(state, line) if line < end and state.sCount[line] >= state.blkIndent else ""

    first = text(start)
    if "|" not in first or state.is_code_block(start) or _OTHER_BLOCK.match(first) or not (cells := _cells(first)):
        return False
    has_header = _is_delimiter(text(start + 1)) and not _is_delimiter(first, "---")
    if not has_header and not (_is_boxed(first) and _is_boxed(text(start + 1))):
        return False
    if silent:
        return True

    rows: list[RawRow] = []
    line = start + 2 if has_header else start
    while (row := _cells(text(line))) and not _OTHER_BLOCK.match(text(line)):
        if line > start and _is_delimiter(text(line + 1), "---") and _cells(text(line + 2)):
            break  # The header of another table.
        if not _is_delimiter(text(line), "---"):
            rows.append((line + 1, row, ()))
        line += 1

    token = state.push("grid", "table", 0)
    token.map = [start, line]
    token.meta = {"header": (start + 1, cells, ()) if has_header else None, "rows": rows, "caption": ""}
    state.line = line
    return True


def _is_delimiter(text: str, dashes: str = "-") -> bool:
    return "|" in text and dashes in re.sub("[—–]", "---", text) and bool(_DELIMITER.fullmatch(text))


def _is_boxed(text: str) -> bool:
    return text.startswith("|") and text.endswith("|") and text.count("|") > 2


def _cells(text: str) -> list[str]:
    cuts = [match.start() for match in _PIPE.finditer(text) if match[1]]
    if not cuts:
        return []
    cells = [text[a + 1 : b].strip() for a, b in zip([-1, *cuts], [*cuts, len(text)], strict=True)]
    cells = cells[cuts[0] == 0 : len(cells) - (cuts[-1] == len(text) - 1)]
    return [cell.replace("\\|", "|") for cell in cells] or [""]
