"""A block rule for HTML tables, which are read into the same rows as pipe tables."""

import re
from itertools import takewhile
from typing import NamedTuple

from markdown_it.rules_block import StateBlock

from generator import limits
from generator.parse.markdown.pipe_table import JOINED, RawRow, line_text, repeats_down
from generator.parse.patterns import regex

_OPENING = regex(r"(?:<(?:div|center|figure|p)\b[^<>]*>\s*)*<table\b", re.I)
_TABLE_TAG = regex(r"<(/?)table\b", re.I)
_STRUCTURE = regex(
    r"<(/?)(table|thead|tbody|tfoot|colgroup|col|tr|td|th|caption)(\s[^<>]*|/)?>|<!--(?:(?!<!--).)*?-->", re.I | re.S
)


def html_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not state.src.startswith("<", state.bMarks[start] + state.tShift[start]):
        return False
    if not _OPENING.match(line_text(state, start)):
        return False
    if silent:
        return True
    lines: list[str] = []
    depth = 0
    for line in range(start, end):
        text = line_text(state, line)
        if lines and not lines[-1] and text.startswith("#"):
            break  # The table was never closed.
        lines.append(text)
        depth += sum(-1 if closing else 1 for closing in _TABLE_TAG.findall(text))
        if depth <= 0:
            break
    reader = _TableReader("\n".join(lines), start + 1)
    rows = reader.finished_rows()

    token = state.push("grid", "table", 0)
    state.line = start + len(lines)
    token.map = [start, state.line]
    header = rows.pop(0) if rows and reader.has_header else None
    token.meta = {"header": header, "rows": rows, "caption": _tidy(reader.caption), "after": _tidy(reader.stray)}
    token.meta["tiers"] = reader.lower_tiers if header and reader.lower_tiers < len(rows) else 0
    return True


class _HtmlCell(NamedTuple):
    pieces: list[str]
    across: int
    down: int
    is_heading: bool


class _TableReader:
    """Cuts at row and cell tags alone, so that missing or misplaced closing tags do no harm."""

    def __init__(self, markup: str, line: int) -> None:
        self.has_header = False
        self.caption: list[str] = []
        self.stray: list[str] = []
        self._rows: list[tuple[int, list[_HtmlCell]]] = []
        self._depth = 0
        self._in_row = self._in_head = False
        self._sink = self.stray
        start = counted = 0
        for tag in _STRUCTURE.finditer(markup):
            self._sink.append(markup[start : tag.start()])
            line += markup.count("\n", counted, tag.start())
            counted, start = tag.span()
            if tag[1]:
                self._close(tag[2].lower())
            elif tag[2]:
                self._open(tag[2].lower(), tag[3] or "", line)
        self._sink.append(markup[start:])

    def _open(self, tag: str, attributes: str, line: int) -> None:
        self._depth += tag == "table"
        if self._depth > 1:
            self._sink.append("<br>" if tag == "tr" else " ")
        elif tag == "caption":
            self._sink = self.caption
        elif tag == "thead":
            self._in_head = True
        elif tag in ("tbody", "tfoot"):
            self._in_head = False
        elif tag in ("tr", "td", "th"):
            if tag == "tr" or not self._in_row:
                self._rows.append((line, []))
                self._in_row, self._sink = True, self.stray
            if tag != "tr":
                self._sink = []
                across, down = _span(attributes, "col"), _span(attributes, "row")
                self._rows[-1][1].append(_HtmlCell(self._sink, across, down, tag == "th" or self._in_head))
                if len(self._rows) == 1:
                    self.has_header = tag == "th" or self._in_head

    def _close(self, tag: str) -> None:
        if self._depth <= 1:
            self._in_row = self._in_row and tag != "tr"
            self._in_head = self._in_head and tag != "thead"
            self.stray.append(" ")
            self._sink = self.stray
        self._depth -= tag == "table"

    @property
    def lower_tiers(self) -> int:
        """How many rows after the first are headings too. One cell across the table heads only the rows under it."""
        rows = [cells for _, cells in self._rows if cells][1:]
        return len(list(takewhile(lambda cells: len(cells) > 1 and all(cell.is_heading for cell in cells), rows)))

    def finished_rows(self) -> list[RawRow]:
        """A cell that spans rows is repeated in each that has a key of its own, and else leaves empty cells."""
        finished: list[RawRow] = []
        covered_until: dict[int, int] = {}

        def add_covered(texts: list[str], spans: list[int]) -> None:
            while covered_until.get(column := len(texts), 0) > len(finished):
                above = finished[-1][1] if len(finished) > (1 if self.has_header else 0) else []
                repeats = column < len(above) and repeats_down(column, finished[0][1]) and texts[0]
                texts.append(above[column] if repeats else "")
                spans.append(JOINED)

        for index, (line, cells) in enumerate(row for row in self._rows if row[1]):
            texts: list[str] = []
            spans: list[int] = []
            for pieces, across, down, _ in cells[: limits.TABLE_COLUMNS + 1]:  # Enough to be refused.
                add_covered(texts, spans)
                if down > 1:
                    covered_until.update(dict.fromkeys(range(len(texts), len(texts) + across), index + down))
                texts += [_tidy(pieces)] + [""] * (across - 1)
                spans += [across] + [0] * (across - 1)
            add_covered(texts, spans)
            finished.append((line, texts, tuple(spans) if set(spans) != {1} else ()))
            if len(texts) > limits.TABLE_COLUMNS:
                break
        return finished


def _tidy(pieces: list[str]) -> str:
    return " ".join("".join(pieces).split())


def _span(attributes: str, way: str) -> int:
    found = attributes and re.search(rf"""{way}span ?= ?["']?([0-9]{{1,6}})""", attributes, re.I)
    return max(1, min(int(found[1]), limits.TABLE_COLUMNS)) if found else 1
