"""A block rule for HTML tables, which are read into the same rows as pipe tables."""

import re
from html.parser import HTMLParser

from markdown_it.rules_block import StateBlock

from generator import limits
from generator.parse.markdown.pipe_table import RawRow, line_text

_OPENING = re.compile(r"(?:<(?:div|center|figure|p)\b[^>]*>\s*)*<table\b", re.I)
_TABLE_TAG = re.compile(r"<(/?)table\b", re.I)
_STRUCTURE = {"table", "thead", "tbody", "tfoot", "colgroup", "col", "tr", "td", "th", "caption"}


def html_table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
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
    reader = _TableReader(start)
    reader.feed("\n".join(lines).replace("<![", "&lt;!["))
    reader.close()
    rows = reader.finished_rows()

    token = state.push("grid", "table", 0)
    state.line = start + len(lines)
    token.map = [start, state.line]
    header = rows.pop(0) if rows and reader.has_header else None
    token.meta = {"header": header, "rows": rows, "caption": "".join(reader.caption), "after": "".join(reader.stray)}
    return True


class _TableReader(HTMLParser):
    """Cuts at row and cell tags alone, so that missing or misplaced closing tags do no harm."""

    def __init__(self, first_line: int) -> None:
        super().__init__(convert_charrefs=False)
        self._first_line = first_line
        self._rows: list[tuple[int, list[tuple[list[str], int, int]]]] = []
        self._depth = 0
        self._in_row = self._in_head = self.has_header = False
        self.caption: list[str] = []
        self.stray: list[str] = []
        self._sink = self.stray

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._depth += tag == "table"
        if tag not in _STRUCTURE:
            self._sink.append(self.get_starttag_text() or "")
        elif self._depth > 1:
            self._sink.append("<br>" if tag == "tr" else " ")
        elif tag == "caption":
            self._sink = self.caption
        elif tag == "thead":
            self._in_head = True
        elif tag in ("tr", "td", "th"):
            if tag == "tr" or not self._in_row:
                self._rows.append((self._first_line + self.getpos()[0], []))
                self._in_row, self._sink = True, self.stray
            if tag != "tr":
                self._sink = []
                self._rows[-1][1].append((self._sink, _span(attrs, "colspan"), _span(attrs, "rowspan")))
                if len(self._rows) == 1:
                    self.has_header = tag == "th" or self._in_head

    def handle_startendtag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.handle_starttag(tag, attrs)

    def handle_endtag(self, tag: str) -> None:
        if tag not in _STRUCTURE:
            self._sink.append(f"</{tag}>")
        elif self._depth <= 1:
            self._in_row = self._in_row and tag != "tr"
            self.stray.append(" ")
            self._sink = self.stray
        self._depth -= tag == "table"

    def handle_data(self, data: str) -> None:
        self._sink.append(data)

    def handle_entityref(self, name: str) -> None:
        from html.entities import html5

        self._sink.append(f"&{name};" if f"{name};" in html5 else f"&amp;{name}")

    def handle_charref(self, name: str) -> None:
        self._sink.append(f"&#{name};")

    def finished_rows(self) -> list[RawRow]:
        """A cell that spans rows leaves empty cells below it, as an author would in Markdown."""
        finished: list[RawRow] = []
        covered_until: dict[int, int] = {}
        for index, (line, cells) in enumerate(row for row in self._rows if row[1]):
            texts: list[str] = []
            spans: list[int] = []
            for pieces, across, down in cells:
                while covered_until.get(len(texts), 0) > index:
                    texts.append("")
                    spans.append(1)
                covered_until.update(dict.fromkeys(range(len(texts), len(texts) + across), index + down))
                texts += [" ".join("".join(pieces).split())] + [""] * (across - 1)
                spans += [across] + [0] * (across - 1)
            finished.append((line, texts, tuple(spans) if max(spans) > 1 else ()))
        return finished


def _span(attrs: list[tuple[str, str | None]], name: str) -> int:
    value = dict(attrs).get(name) or ""
    return max(1, min(int(value), limits.TABLE_COLUMNS)) if re.fullmatch(r"[0-9]{1,6}", value) else 1
