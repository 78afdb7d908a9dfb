"""markdown-it, set up with the rules that referees' notes need."""

import re
from functools import cache
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.footnote.index import footnote_def

from generator import limits
from generator.parse.markdown.directives import directive
from generator.parse.markdown.html_table import html_table
from generator.parse.markdown.pipe_table import pipe_table

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")

_WIKILINK = re.compile(r"(!?)\[\[([^\[\]\n]{1,300})\]\]")
_NOTE = re.compile(r"\[\^([^\]\s]{1,100})\]")
_HIDDEN = re.compile(r"%%.{1,2000}?%%|<(script|style)\b.{0,2000}?</\1>|\{:\s*[.#\w][^{}\n]{0,200}\}", re.S | re.I)


@cache
def parser() -> MarkdownIt:
    md = MarkdownIt("commonmark", {"maxNesting": limits.NESTING + 4, "xhtmlOut": False})
    md.enable("strikethrough").disable("html_block")
    interrupts: Any = {"alt": ["paragraph", "reference", "blockquote"]}
    md.block.ruler.before("code", "html_table", html_table, interrupts)
    md.block.ruler.before("code", "directive", directive, interrupts)
    md.block.ruler.before("code", "pipe_table", pipe_table, {"alt": ["paragraph", "reference"]})
    md.block.ruler.before("reference", "footnote_def", footnote_def, {"alt": ["paragraph", "reference"]})
    md.inline.ruler.before("link", "wikilink", _wikilink)
    md.inline.ruler.before("link", "note", _note)
    md.inline.ruler.before("link", "hidden", _hidden)
    return md


def _emit(state: StateInline, match: re.Match[str], kind: str, silent: bool, **meta: str) -> bool:
    if not silent:
        token = state.push(kind, "", 0)
        token.content, token.meta = match[0], meta
    state.pos = match.end()
    return True


def _wikilink(state: StateInline, silent: bool) -> bool:
    match = _WIKILINK.match(state.src, state.pos, state.posMax)
    if not match or state.src.startswith("(", match.end()):
        return False
    target, _, label = (part.strip() for part in match[2].replace("\\|", "|").partition("|"))
    if match[1] and target.lower().endswith(IMAGE_SUFFIXES):
        description = "" if re.fullmatch(r"[\dx]*", label) else label  # Obsidian puts a size there.
        return _emit(state, match, "wiki_image", silent, target=target, label=description)
    label = label or re.sub(r"#\^?", " › ", target).strip(" ›")
    return _emit(state, match, "wikilink", silent, target=target, label=label)


def _note(state: StateInline, silent: bool) -> bool:
    match = _NOTE.match(state.src, state.pos, state.posMax)
    return bool(match and _emit(state, match, "note", silent, label=match[1]))


def _hidden(state: StateInline, silent: bool) -> bool:
    match = _HIDDEN.match(state.src, state.pos, state.posMax)
    return bool(match and _emit(state, match, "hidden", silent))
