"""markdown-it, set up with the rules that referees' notes need."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any
from urllib.parse import quote, unquote

from markdown_it import MarkdownIt
from markdown_it.common.utils import escapeHtml
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.footnote.index import footnote_def

from generator import limits
from generator.parse.markdown.directives import directive
from generator.parse.markdown.html_table import html_table
from generator.parse.markdown.pipe_table import pipe_table

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")
INLINE_TAGS = {"a", "abbr", "b", "br", "cite", "code", "del", "em", "i", "img", "ins", "kbd", "mark", "q", "s",
               "small", "span", "strong", "sub", "sup", "u"}  # fmt: skip
BLOCK_TAGS = {"blockquote", "dd", "div", "dl", "dt", "figcaption", "figure", "hr", "li", "ol", "p", "pre", "ul"}
# Real HTML whose tags are dropped and whose text is kept. Any other <word> is the author's placeholder.
UNWRAPPED_TAGS = {"big", "center", "details", "font", "h1", "h2", "h3", "h4", "h5", "h6", "nav", "picture", "section",
                  "strike", "summary", "tt", "wbr"}  # fmt: skip
_KNOWN_TAGS = INLINE_TAGS | BLOCK_TAGS | UNWRAPPED_TAGS

_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)(.*)>", re.S)
_SET_APART = {"summary", "center", "section", "h1", "h2", "h3", "h4", "h5", "h6"}
_NEVER_CLOSED = {"br", "hr", "img", "wbr", "p", "li", "dd", "dt", "div"}
_ID = re.compile(r"""\s(?:id|name) ?= ?["']?([^"'\s>]+)""", re.I)
_ROLLER = re.compile(r"(dice: ?(?:\d*d)?\d*)\[(?:\[([^\[\]|]+)\]\]|\]\(([^()]+)\))(.*)")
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
    md.add_render_rule("html_inline", _render_html)
    md.add_render_rule("code_inline", _render_code)
    md.add_render_rule("markup", lambda self, tokens, index, options, env: tokens[index].content)
    return md


def _emit(state: StateInline, match: re.Match[str], markup: str, silent: bool) -> bool:
    if not silent:
        state.push("markup", "", 0).content = markup
    state.pos = match.end()
    return True


def _wikilink(state: StateInline, silent: bool) -> bool:
    match = _WIKILINK.match(state.src, state.pos, state.posMax)
    if not match or state.src.startswith("(", match.end()):
        return False
    target, _, label = (part.strip() for part in match[2].replace("\\|", "|").partition("|"))
    if match[1] and target.lower().endswith(IMAGE_SUFFIXES):
        alt = "" if re.fullmatch(r"[\dx]*", label) else label  # Obsidian puts a size there.
        return _emit(state, match, f'<img src="{quote(target)}" alt="{escapeHtml(alt)}">', silent)
    return _emit(state, match, _link_to(target, label), silent)


def _link_to(target: str, label: str = "") -> str:
    label = label or re.sub(r"#\^?", " › ", target).strip(" ›")
    return f'<a href="{quote(target, safe="/#")}">{escapeHtml(label)}</a>'


def _note(state: StateInline, silent: bool) -> bool:
    match = _NOTE.match(state.src, state.pos, state.posMax)
    return bool(match and _emit(state, match, f'<a href="note:{quote(match[1], safe="")}"></a>', silent))


def _hidden(state: StateInline, silent: bool) -> bool:
    match = _HIDDEN.match(state.src, state.pos, state.posMax)
    return bool(match and _emit(state, match, "", silent))


def _render_code(self: Any, tokens: Sequence[Token], index: int, options: Any, env: dict[str, Any]) -> str:
    """An Obsidian roller that names a table becomes a link to it."""
    code = tokens[index].content
    roller = _ROLLER.fullmatch(code)
    if not roller:
        return f"<code>{escapeHtml(code)}</code>"
    link = _link_to(roller[2] or unquote(roller[3]))
    return f"<code>{roller[1].strip()}</code> {link} {escapeHtml(roller[4].strip('|'))}".strip()


def _render_html(self: Any, tokens: Sequence[Token], index: int, options: Any, env: dict[str, Any]) -> str:
    markup = tokens[index].content
    if markup.startswith("<!--"):
        return ""
    tag = _TAG.fullmatch(markup)
    if not tag or _is_placeholder(tag[2].lower(), tag[3].strip(" /"), env):
        return escapeHtml(markup)
    env["raw_html"] = True
    env["anchors"] += _ID.findall(tag[3])
    return markup + (" " if tag[1] and tag[2].lower() in _SET_APART else "")


def _is_placeholder(name: str, attributes: str, env: dict[str, Any]) -> bool:
    """`<monster>` is the author's own word, and so is a `<small>` that the page never closes."""
    if name not in _KNOWN_TAGS:
        return True
    if attributes:
        return "=" not in attributes and attributes != "open"
    return name not in _NEVER_CLOSED and name not in env["closed_tags"]
