"""Searches Markdown source, passing over code: there, a comment's or a secret's marks are only text."""

import re
from collections.abc import Iterator
from functools import cached_property

from generator.parse.patterns import regex

_LONGEST_PREFIX = 200  # Bounds each look backwards, so that one huge line cannot make a search quadratic.
_LONGEST_CODE_SPAN = 2000

CONTAINERS = regex(r"(?:[ \t>]|[-+*][ \t]|[0-9]{1,9}[.)][ \t])*")  # The quotations and list items round a line.
_ESCAPE_OR_CODE = regex(r"\\[^\n]|``*|~~~+")
_MARKDOWN_FENCE = regex(r"(?:`{3,}|~{3,}) *(?:ad-|statblock|\{ *=html[45]? *\})", re.I)
_PIPE = regex(r"\\.|\[\[[^\[\]\n]*\]\]|\|")
_RULE_OF_A_TABLE = regex(r"\n(?=[-|:> \t]++(?:\n|\Z))(?=[^\n]*\|)(?=[^\n]*-)")
_ENDS_PARAGRAPH = regex(r"\n[ \t>]*(?:\n|[-+*][ \t]|[0-9]{1,9}[.)][ \t]|#|\||<|%%|\[!|:::|```|~~~|---|===)")


def line_start(text: str, position: int) -> int:
    return text.rfind("\n", 0, position) + 1


def line_end(text: str, position: int) -> int:
    end = text.find("\n", position)
    return len(text) if end < 0 else end


def containers_before(text: str, position: int) -> str | None:
    """The indent, `>` marks and bullets before this position, or None if its line has words there."""
    window = text[max(0, position - _LONGEST_PREFIX) : position]
    _, newline, prefix = window.rpartition("\n")
    starts_line = newline or position <= _LONGEST_PREFIX
    return prefix if starts_line and CONTAINERS.fullmatch(prefix) else None


def lines_after(text: str, position: int) -> Iterator[tuple[str, int]]:
    """Each line below the one that holds this position, and where it ends."""
    end = line_end(text, position)
    while end < len(text):
        start, end = end + 1, line_end(text, end + 1)
        yield text[start:end], end


def cells_of(text: str, position: int) -> list[tuple[int, int]]:
    """Where each cell starts and ends, in the row of a pipe table that holds this position."""
    start, end = line_start(text, position), line_end(text, position)
    start += len(text[start:end]) - len(text[start:end].lstrip(" \t>"))
    pipes = [mark.start() for mark in _PIPE.finditer(text, start, end) if mark[0] == "|"]
    cells = list(zip([start, *(pipe + 1 for pipe in pipes)], [*pipes, end], strict=True))
    return [(left, right) for left, right in cells if text[left:right].strip() or (left != start and right != end)]


def cell_end(text: str, position: int) -> int:
    end = line_end(text, position)
    return next((mark.start() for mark in _PIPE.finditer(text, position, end) if mark[0] == "|"), end)


def is_header_row(text: str, position: int) -> bool:
    return bool(_RULE_OF_A_TABLE.match(text, line_end(text, position)))


def header_rows(text: str) -> Iterator[str]:
    return (text[line_start(text, rule.start()) : rule.start()] for rule in _RULE_OF_A_TABLE.finditer(text))


def indent_of(line: str) -> int:
    line = line.expandtabs(4)
    return len(line) - len(line.lstrip(" >"))


def quote_depth(line: str) -> int:
    return line[: len(line) - len(line.lstrip(" \t>"))].count(">")


class MarkScanner:
    """Moves forwards through a text. Code that is never closed is not code, since it could show a secret."""

    def __init__(self, text: str, position: int = 0) -> None:
        self.text = text
        self.position = position
        self._unclosed_fences: set[str] = set()
        self._markdown_fence_end: int | None = None

    @cached_property
    def closed_tags(self) -> set[str]:
        return {name.lower() for name in re.findall(r"</ ?([A-Za-z][\w-]*)", self.text)}

    def matches(self, pattern: re.Pattern[str]) -> Iterator[re.Match[str]]:
        """Each match outside code. Set `position` between matches to pass over more."""
        while match := pattern.search(self.text, self.position):
            self._pass_code_before(match.start())
            if self.position <= match.start():
                self.position = match.end()
                yield match

    def _pass_code_before(self, stop: int) -> None:
        while self.position < stop and (mark := _ESCAPE_OR_CODE.search(self.text, self.position, stop + 1)):
            if mark.start() == stop:
                return
            if mark[0].startswith("\\"):
                self.position = mark.end()
            else:
                self.position = self.code_block_end(mark.start()) or self._code_span_end(mark) or mark.end()

    def code_block_end(self, start: int) -> int | None:
        """Where code that opens here ends. Of a fence whose lines are Markdown, only the marks are passed over."""
        if self._markdown_fence_end and line_end(self.text, start) >= self._markdown_fence_end:
            closing, self._markdown_fence_end = self._markdown_fence_end, None
            if start < closing:
                return closing
        end = self.fence_end(start)
        if end and (opening := _MARKDOWN_FENCE.match(self.text, start)):
            self._markdown_fence_end = self._markdown_fence_end or end
            return opening.end()
        return end

    def fence_end(self, start: int) -> int | None:
        prefix = containers_before(self.text, start)
        opening = re.match(r"(`{3,}(?!.*`)|~{3,})(.*)", self.text[start : start + _LONGEST_PREFIX])
        if prefix is None or not opening or opening[1] in self._unclosed_fences:
            return None
        fence = opening[1]
        is_in_item = bool(prefix.strip(" \t>")) or indent_of(prefix) > 3
        for line, end in lines_after(self.text, start):
            words = line.strip(" \t>")
            if quote_depth(line) < prefix.count(">") or (is_in_item and words and not indent_of(line)):
                return None
            if words.startswith(fence) and not words.strip(fence[0]):
                return end
            if words.startswith(fence) and indent_of(line) < indent_of(prefix) + 4:
                return None  # Another fence opens, so the mark that closes next is that one's.
        self._unclosed_fences.add(fence)
        return None

    def _code_span_end(self, ticks: re.Match[str]) -> int | None:
        text, start = self.text, ticks.start()
        is_apostrophe = text[start - 1 : start].isalpha() and text[ticks.end() : ticks.end() + 1].isalpha()
        if ticks[0].startswith("~") or is_apostrophe:
            return None
        paragraph = _ENDS_PARAGRAPH.split(text[ticks.end() : ticks.end() + _LONGEST_CODE_SPAN], maxsplit=1)[0]
        closing = re.search(f"(?<!`){ticks[0]}(?!`)", paragraph)
        if not closing or re.search(r"\s\|\s", paragraph[: closing.start()]):  # A table's cell ends at its pipe.
            return None
        end = ticks.end() + closing.end()
        is_raw_html = text.startswith("{=html}", end)
        return None if is_raw_html else end
