"""Inline rules for what Obsidian, Homebrewery, Pandoc and site generators add to Markdown."""

import re
from collections.abc import Callable

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from generator.parse.markdown.attributes import MARKED, read_attributes
from generator.parse.patterns import regex

IMAGE_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".svg")

_WIKILINK = regex(r"(!?)\[\[([^\[\]\n]{1,300})\]\]")
_ATTACHMENT = regex(r"\.(?:pdf|mp[34]|m4a|wav|ogg|webm|mov|canvas|base|excalidraw|bmp|avif)(?:#|$)", re.I)
_NOTE = regex(r"\[\^([^\]\s]{1,100})\]")
_INLINE_NOTE = regex(r"\^\[([^\[\]]{1,1000})\]")
_HIDDEN = regex(r"%%.{1,2000}?%%|<(script|style|svg|select|textarea)\b.{0,2000}?</\1>", re.S | re.I)
_INCLUDE = regex(r"""\{\{< *include +"?([^"<>\n]{1,300}?)"? *>\}\}|--8<-- +"([^"\n]{1,300})\"""")
_INCLUDE_RELATIVE = regex(r"\{%-? *include_relative +(\S{1,300}) *-?%\}|\{\{ *#include +([^\s{}:]{1,300}) *\}\}")
_TEMPLATE_TAG = regex(r"\{%[^{}\n]{1,300}%\}|\{\{[<%][^{}\n]{1,300}[>%]\}\}|\{:\s*[.#\w][^{}\n]{0,200}\}")
_VARIABLE = regex(r"\{\{ *page\.([\w-]+) *\}\}|\{\{< *(?:meta|param) +\"?([\w-]+)\"? *>\}\}|`= ?this\.([\w-]+)`")
_SITE_VALUE = regex(r"\{\{-? *site\.[^{}\n]{1,200}\}\}|`(?:\$=|INPUT\[|VIEW\[|BUTTON\[)[^`\n]{1,300}`")
_LIVE_VALUE = regex(r"\$\{[^{}\n]{1,200}\}")
_CROSS_REFERENCE = regex(r"(?<!\w)@(?:tbl|fig|sec)-([\w-]*\w)")
_DASH = regex(r"(?<=[^-])---(?!-)")
_ATTRIBUTES = regex(MARKED)
_INJECTOR = regex(r"""\{(?!\{)(?:"[^"{}\n]*"|[\w#%:,.=()+ -]){1,300}+\}""")
_SPAN = regex(rf"\[([^\[\]]{{1,1000}})\]({MARKED})")
_CURLY_SPAN = regex(r"""\{\{((?:"[^"{}]*"|[^\s"{}])*+)\s*((?:[^{}]|\{\{[^{}]*\}\}){0,2000}+)\}\}""")
_ICON = regex(r":(?:df|ei|gi|fa[srb])_\w+:|:>+")
_MKDOCS_ICON = regex(rf":(?:material|fontawesome|octicons|simple)-[\w-]+:(?:{MARKED})? ?")
_BREW_VARIABLE = regex(r"\$\[([^\[\]\n]{1,80})\](?:\(([^()\n]{0,300})\))?")
_LOOSE_BOLD = regex(r"\*\*( ?)([^\s*][^*\n]{0,100}?)( ?)\*\*(?!\*)")
_CRAMPED_TAG = regex(r"""<[a-z]+(?=\s[^<>]{0,500}?="[^"<>]{0,200}"[a-z])(?:"[^"<>]*"|[^<>"]){1,1000}+>""")
_PAIRS = {
    "=": [(regex(r"(?<![=\w])==(?![=\s])(.{1,1000}?)(?<![=\s])==(?!=)", re.S), "mark")],
    "^": [
        (regex(r"(?<=\w)\^\^([^\s^][^^\n]{0,40})\^\^"), "sub"),
        (regex(r"\^\^([^\s^][^^\n]{0,200})\^\^"), "u"),
        (regex(r"\^([^\s^\[\]]{1,20})\^"), "sup"),
    ],
    "~": [(regex(r"(?<=[^\W\d_])~(\w{1,5})~(?!~)"), "sub")],
}
_SPAN_STYLES = {"mark": "mark", "underline": "u", "ul": "u", "smallcaps": "small-caps", "secret": "secret"}
_PAGE_FURNITURE = {"pagenumber", "footnote", "watermark", "logo"}  # Rollpress sets its own.


def add_span_rules(md: MarkdownIt) -> None:
    md.inline.ruler.after("text", "other_tools", _other_tools)


def _other_tools(state: StateInline, silent: bool) -> bool:
    """One rule that goes by the first character, since markdown-it tries every rule at every mark."""
    return any(rule(state, silent) for rule in _RULES.get(state.src[state.pos], ()))


def _match(pattern: re.Pattern[str], state: StateInline) -> re.Match[str] | None:
    return pattern.match(state.src, state.pos, state.posMax)


def _emit(state: StateInline, match: re.Match[str], kind: str, silent: bool, **meta: object) -> bool:
    if not silent:
        token = state.push(kind, "", 0)
        token.content, token.meta = match[0], meta
    state.pos = match.end()
    return True


def _wrap(state: StateInline, match: re.Match[str], group: int, style: str, silent: bool) -> bool:
    """Reads one group of the match as Markdown, in a style or in none."""
    if not silent:
        end = state.posMax
        state.pos, state.posMax = match.span(group)
        state.push("style_open", style, 1)
        state.md.inline.tokenize(state)
        state.push("style_close", style, -1)
        state.posMax = end
    state.pos = match.end()
    return True


def _wikilink(state: StateInline, silent: bool) -> bool:
    match = _match(_WIKILINK, state)
    if not match or state.src.startswith("(", match.end()):
        return False
    target, _, label = (part.strip() for part in match[2].replace("\\|", "|").partition("|"))
    if match[1] and target.partition("#")[0].lower().endswith(IMAGE_SUFFIXES):
        return _emit(state, match, "wiki_image", silent, target=target.partition("#")[0], label=label)
    kind = "embed" if match[1] and not _ATTACHMENT.search(target) else "wikilink"
    return _emit(state, match, kind, silent, target=target, label=label or re.sub(r"#\^?", " › ", target).strip(" ›"))


def _include(state: StateInline, silent: bool) -> bool:
    match = _match(_INCLUDE, state) or _match(_INCLUDE_RELATIVE, state)
    if not match:
        return False
    path = next(filter(None, match.groups()))
    return _emit(state, match, "embed", silent, target=path, label=path)


def _note(state: StateInline, silent: bool) -> bool:
    match = _match(_NOTE, state)
    return bool(match and _emit(state, match, "note", silent, label=match[1]))


def _inline_note(state: StateInline, silent: bool) -> bool:
    """`^[Like this.]` is set where it stands, in brackets."""
    match = _match(_INLINE_NOTE, state)
    if not match:
        return False
    state.pending += "" if silent else " ("
    _wrap(state, match, 1, "", silent)
    state.pending += "" if silent else ")"
    return True


def _cramped_tag(state: StateInline, silent: bool) -> bool:
    """A browser needs no space between attributes, though Markdown does."""
    match = _match(_CRAMPED_TAG, state)
    return bool(match and _emit(state, match, "html_inline", silent))


def _hidden(state: StateInline, silent: bool) -> bool:
    match = _match(_HIDDEN, state) or _match(_TEMPLATE_TAG, state) or _match(_MKDOCS_ICON, state)
    match = match or (_match(_ICON, state) or _match(_INJECTOR, state) if state.env["homebrewery"] else None)
    return bool(match and _emit(state, match, "hidden", silent))


def _variable(state: StateInline, silent: bool) -> bool:
    """A value from the page's front matter. One that only Jekyll or an Obsidian plugin has is left out."""
    if match := _match(_VARIABLE, state):
        name = next(filter(None, match.groups())).lower()
        return _emit(state, match, "words", silent, words=state.env["front"].get(name, ""))
    match = _match(_SITE_VALUE, state)
    return bool(match and _emit(state, match, "hidden", silent))


def _brew_variable(state: StateInline, silent: bool) -> bool:
    """Homebrewery's `$[name]`, and `$[name](value)`, which sets it too."""
    if not state.env["homebrewery"] or not (match := _match(_BREW_VARIABLE, state)):
        return False
    variables = state.env["variables"]
    if match[2] is not None:
        variables[match[1]] = match[2]
    return match[1] in variables and _emit(state, match, "words", silent, words=variables[match[1]])


def _quarto(state: StateInline, silent: bool) -> bool:
    """A value that only the running page has, a reference to a table or figure, or a dash."""
    if not state.env["quarto"]:
        return False
    if match := _match(_CROSS_REFERENCE, state):
        return _emit(state, match, "words", silent, words=match[1].replace("-", " ").capitalize())
    match = _match(_LIVE_VALUE, state) or _match(_DASH, state)
    return bool(match and _emit(state, match, "words", silent, words="—" if match[0] == "---" else "…"))


def _attributes(state: StateInline, silent: bool) -> bool:
    """Those that touch a picture, a link or code."""
    before = state.tokens[-1].type if state.tokens and not state.pending.strip() else ""
    match = _match(_ATTRIBUTES, state) if before in ("image", "wiki_image", "link_close", "code_inline") else None
    if not match and before == "image" and (injector := _match(_INJECTOR, state)):
        match = injector if ":" in injector[0] else None
    return bool(match and _emit(state, match, "attributes", silent, attributes=read_attributes(match[0])))


def _span(state: StateInline, silent: bool) -> bool:
    match = _match(_SPAN, state)
    return bool(match and _wrap(state, match, 1, _style_of(match[2]), silent))


def _curly_span(state: StateInline, silent: bool) -> bool:
    """Outside a Homebrewery page, `{{first name}}` is the author's placeholder."""
    match = _match(_CURLY_SPAN, state)
    if not match or not (state.env["homebrewery"] or (match[2] and re.search(r"\w[:,]\S", match[1]))):
        return False
    if _PAGE_FURNITURE.intersection(read_attributes(match[1]).classes):
        return _emit(state, match, "hidden", silent)
    return _wrap(state, match, 2, _style_of(match[1]), silent)


def _style_of(attributes: str) -> str:
    return next((_SPAN_STYLES[name] for name in read_attributes(attributes).classes if name in _SPAN_STYLES), "")


def _paired(state: StateInline, silent: bool) -> bool:
    for pattern, style in _PAIRS[state.src[state.pos]]:
        if match := _match(pattern, state):
            return _wrap(state, match, 1, style, silent)
    return False


def _loose_bold(state: StateInline, silent: bool) -> bool:
    """`**Range: **30`, `**Range:**30` and `the** crew**`, which editors show in bold though CommonMark does not."""
    match, before = _match(_LOOSE_BOLD, state), state.src[: state.pos]
    if not match or before.count("**") % 2:
        return False
    if before[-1:].islower() and match[1] and not match[3] and match[2].replace(" ", "").isalpha():
        state.pending += "" if silent else " "
        return _wrap(state, match, 2, "strong", silent)
    if before[-1:].strip() or (match[1] and before[-1:] not in ("", "\n")):
        return False
    is_glued = not match[2][-1].isalnum() and state.src[match.end() : match.end() + 1].isalnum()
    if not (match[1] or match[3] or is_glued):
        return False
    _wrap(state, match, 2, "strong", silent)
    if not silent and match[3] and state.src[match.end() : match.end() + 1] not in ":,. ":
        state.pending += " "
    return True


_RULES: dict[str, tuple[Callable[[StateInline, bool], bool], ...]] = {
    "[": (_wikilink, _note, _span),
    "!": (_wikilink,),
    "{": (_include, _variable, _attributes, _hidden, _curly_span),
    "-": (_include, _quarto),
    "`": (_variable,),
    "$": (_quarto, _brew_variable),
    "@": (_quarto,),
    "%": (_hidden,),
    "<": (_hidden, _cramped_tag),
    ":": (_hidden,),
    "^": (_inline_note, _paired),
    "=": (_paired,),
    "~": (_paired,),
    "*": (_loose_bold,),
}
