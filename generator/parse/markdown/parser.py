"""markdown-it, set up with the rules that referees' notes need."""

import re
from collections.abc import Sequence
from functools import cache
from typing import Any
from urllib.parse import quote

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

_TAG = re.compile(r"<(/?)([A-Za-z][\w-]*)([^>]*)>")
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
    href = quote(target, safe="/#")
    if match[1] and target.lower().endswith(IMAGE_SUFFIXES):
        alt = "" if re.fullmatch(r"[\dx]*", label) else label  # Obsidian puts a size there.
        return _emit(state, match, f'<img src="{href}" alt="{escapeHtml(alt)}">', silent)
    label = label or re.sub(r"#\^?", " › ", target).strip(" ›")
    return _emit(state, match, f'<a href="{href}">{escapeHtml(label)}</a>', silent)


def _note(state: StateInline, silent: bool) -> bool:
    match = _NOTE.match(state.src, state.pos, state.posMax)
    return bool(match and _emit(state, match, f'<a href="note:{quote(match[1], safe="")}"></a>', silent))


def _hidden(state: StateInline, silent: bool) -> bool:
    match = _HIDDEN.match(state.src, state.pos, state.posMax)
    return bool(match and _emit(state, match, "", silent))


def _render_html(self: Any, tokens: Sequence[Token], index: int, options: Any, env: dict[str, Any]) -> str:
    markup = tokens[index].content
    if markup.startswith("<!--"):
        return ""
    tag = _TAG.fullmatch(markup)
    if not tag or tag[2].lower() not in _KNOWN_TAGS or (tag[3].strip(" /") not in ("", "open") and "=" not in tag[3]):
        return escapeHtml(markup)
    env["raw_html"] = True
    return markup + (" " if tag[1] and tag[2].lower() in ("summary", "h1", "h2", "h3", "h4", "h5", "h6") else "")
