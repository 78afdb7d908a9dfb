"""markdown-it, set up with the rules that referees' notes need."""

from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, heading, paragraph
from mdit_py_plugins.footnote.index import footnote_def

from generator import limits
from generator.parse.markdown.directives import admonition, directive
from generator.parse.markdown.grid_table import grid_table
from generator.parse.markdown.html_table import html_table
from generator.parse.markdown.pipe_table import line_text, pipe_table
from generator.parse.markdown.spans import add_span_rules


@cache
def parser() -> MarkdownIt:
    md = MarkdownIt("commonmark", {"maxNesting": limits.NESTING + 4, "xhtmlOut": False})
    md.enable("strikethrough").disable(["html_block", "text_join"])
    interrupts: Any = {"alt": ["paragraph", "reference", "blockquote"]}
    md.block.ruler.before("code", "lone_line", _lone_line)
    md.block.ruler.before("code", "html_table", html_table, interrupts)
    md.block.ruler.before("code", "directive", directive, interrupts)
    md.block.ruler.before("code", "admonition", admonition, interrupts)
    md.block.ruler.before("code", "grid_table", grid_table, interrupts)
    md.block.ruler.before("code", "pipe_table", pipe_table, {"alt": ["paragraph", "reference"]})
    md.block.ruler.before("reference", "footnote_def", footnote_def, {"alt": ["paragraph", "reference"]})
    add_span_rules(md)
    return md


def _lone_line(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Most blocks are a heading or one line of words, which markdown-it would try a dozen other rules on first."""
    line = line_text(state, start)
    if "|" in line or state.is_code_block(start):
        return False
    if line.lstrip("*_")[:1].isalpha() and (start + 1 == state.lineMax or state.isEmpty(start + 1)):
        return paragraph(state, start, end, silent)
    return line.startswith("#") and heading(state, start, end, silent)
