"""A block rule for lines that instruct some other tool, and for comments: nothing here prints as it stands."""

import re
from typing import Literal, NamedTuple

from markdown_it.rules_block import StateBlock

from generator.parse.markdown.attributes import MARKED, read_attributes
from generator.parse.markdown.boxes import names_a_callout
from generator.parse.markdown.pipe_table import line_text
from generator.parse.patterns import regex

_LONGEST = 500
_FIRST_MARKS = (*"{}:\\^<%[", "///", "*[", "$[")
_HIDDEN = regex(r"<!--|%%|<(script|style)\b", re.I)
_ROLL = regex(r"<!--\s*roll:(.*?)-->", re.I)
_KEYWORDS = regex(r"<!--\s*search:(.*?)-->", re.I)
_PAGE_BREAK = regex(
    r"\\(?:page|pagebreak|pagebreakNum|newpage|clearpage)(?: ?\{[^{}]*\})?|\{\{< *pagebreak *>\}\}"
    r"|<(?:div|p|hr|br)\b[^<>]*(?:page-?break|break-(?:before|after): *page)(?!-inside)[^<>]*>\s*(?:</(?:div|p)>)?"
)
_COLUMN_BREAK = regex(r"\\(?:column|columnbreak)|\{\{column-split\}\}|<div\b[^<>]*column-?split[^<>]*>(?:</div>)?")
_BLOCK_ID = regex(r"\^([\w-]+)")
_DIVISION = regex(r":{3,} *(?:(?P<name>[\w-]+)(?: +(?P<title>[^{:][^{]*?)|\[(?P<label>.+)\])?)? *(?P<rest>\{.*\})? *:*")
_CURLY_BLOCK = regex(r"""\{\{((?:"[^"{}]*"|[^\s"{}])*+)""")
_DIV = regex(r"<div\b([^<>]*)>", re.I)
_SHORTCODE = regex(r"\{(?:%|\{[<%]) *(?P<end>end|/ *)?(?P<name>hint|notice|alert|admonition|callout|tab)\b.*\}")
_SLASHED = regex(r"/{3,} *([\w-]+) *(?:\| *(.*))?")
_CLOSING = regex(r":{3,}|/{3,}|\}\}|</div>", re.I)
_UNSEEN = regex(rf"\{{:.*\}}|{MARKED}|:{{3,}}.*|<div class=.(?:pageNumber|footnote)\b.*</div>")
_ABBREVIATION = regex(r"\*\[[^\[\]]+\]: .*")  # Its words are only a tooltip.
_UNSEEN_IN_A_BREW = regex(
    r":{1,2}|\{[^{}]*\}|\$?\[[^\[\]^]+\]: *(?!https?:|[#/]|\S+\.\w+$).+"
)  # Spacing, styles, variables.
_CONTENTS = regex(r"\{: *toc *\}|\[TOC\]|\[\[_TOC_\]\]")
_ADMONITION = regex(r"""(?:!!!|\?\?\?\+?) *([\w-]+)[\w -]*(?:"(.*)")?|===[!+]? +"(.*)\"""")


class Directive(NamedTuple):
    action: Literal["none", "open", "close", "page-break", "column-break", "name", "contents", "callout"] = "none"
    anchor: str = ""
    classes: tuple[str, ...] = ()  # Of the box that it opens.
    title: str = ""
    roll: str = ""
    keywords: str = ""


def directive(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not state.src.startswith(_FIRST_MARKS, state.bMarks[start] + state.tShift[start]) or state.is_code_block(start):
        return False
    text = line_text(state, start)
    found = _read(text, state.env["homebrewery"]) if len(text) < _LONGEST else None
    last = start if found else _end_of_hidden(state, start, end, text, silent)
    if last is None:
        return False
    if found and found.action == "callout" and not silent and (not start or state.isEmpty(start - 1)):
        last = next((line for line in range(start + 1, end) if state.isEmpty(line)), end) - 1
        state.md.block.tokenize(state, start + 1, last + 1)  # It stands above its block, so that is read first.
        found = found if last > start else Directive()
    if not silent:
        roll = _ROLL.match(text[:_LONGEST])
        _push(state, found or Directive(roll=roll[1].strip() if roll else ""), start, last + 1)
    return True


def _push(state: StateBlock, found: Directive, start: int, end: int) -> None:
    token = state.push("directive", "", 0)
    token.map, token.meta = [start, end], {"directive": found}
    state.line = end


def _read(text: str, homebrewery: bool) -> Directive | None:
    if _PAGE_BREAK.fullmatch(text):
        return Directive("page-break")
    if _COLUMN_BREAK.fullmatch(text):
        return Directive("column-break")
    if keywords := _KEYWORDS.fullmatch(text):
        return Directive(keywords=keywords[1].strip())
    if named := _BLOCK_ID.fullmatch(text):
        return Directive("name", named[1])
    if _CLOSING.fullmatch(text) and (homebrewery or text != "}}"):
        return Directive("close")
    if opening := _opening(text, homebrewery):
        return opening
    if _CONTENTS.fullmatch(text):
        return Directive("contents", classes=("list",) if text.startswith("{") else ())
    if _ABBREVIATION.fullmatch(text):
        return Directive()
    if _UNSEEN.fullmatch(text) or (homebrewery and _UNSEEN_IN_A_BREW.fullmatch(text)):
        id, classes, _ = read_attributes(text)
        return Directive("callout" if text.startswith("{:") and names_a_callout(classes) else "none", id, classes)
    return None


def _opening(text: str, homebrewery: bool) -> Directive | None:
    """A line that opens a box, in Pandoc, Docusaurus, MkDocs, Homebrewery, HTML, GitBook or Hugo."""
    if division := _DIVISION.fullmatch(text):
        id, classes, values = read_attributes(f"{division['name'] or ''} {division['rest'] or ''}")
        return Directive("open", id, classes, division["title"] or division["label"] or values.get("title", ""))
    if slashed := _SLASHED.fullmatch(text):
        return Directive("open", "", (slashed[1].lower(),), slashed[2] or "")
    if homebrewery and (curly := _CURLY_BLOCK.fullmatch(text)):
        id, classes, _ = read_attributes(curly[1])
        return Directive("open", id, classes)
    if div := _DIV.fullmatch(text):
        values = read_attributes(div[1]).values
        return Directive("open", values.get("id", ""), tuple(values.get("class", "").lower().split()))
    if shortcode := _SHORTCODE.fullmatch(text):
        title = read_attributes(text).values.get("title", "")
        return Directive("close") if shortcode["end"] else Directive("open", "", (shortcode["name"],), title)
    return None


def admonition(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """MkDocs' `!!! note "Title"` and `=== "Tab"`, whose text is indented below them."""
    if not state.src.startswith(("!!!", "???", "==="), state.bMarks[start] + state.tShift[start]):
        return False
    opening = _ADMONITION.fullmatch(line_text(state, start))
    if not opening or state.is_code_block(start):
        return False
    if silent:
        return True
    kind, last = opening[1], start + 1
    while last < end and (state.isEmpty(last) or state.sCount[last] > state.sCount[start] + 1):
        last += 1
    title = kind.capitalize() if kind and opening[2] is None else opening[2] or opening[3] or ""
    _push(state, Directive("open", "", ("admonition",) if kind else (), title), start, start + 1)
    outer, level = state.blkIndent, state.level
    state.blkIndent = min((state.sCount[line] for line in range(start + 1, last) if not state.isEmpty(line)), default=0)
    state.level += 1  # So that the limit on nesting holds.
    state.md.block.tokenize(state, start + 1, last)
    state.blkIndent, state.level = outer, level
    _push(state, Directive("close"), last - 1, last)
    return True


def _end_of_hidden(state: StateBlock, start: int, end: int, text: str, silent: bool) -> int | None:
    """The line that closes a comment, script or style, if it has nothing more on it."""
    opening = _HIDDEN.match(text)
    if not opening:
        return None
    closer = f"</{opening[1].lower()}>" if opening[1] else {"<!--": "-->", "%%": "%%"}[opening[0]]
    unclosed: set[tuple[str, int]] = state.env.setdefault("unclosed", set())
    if (closer, end) in unclosed:
        return None
    for line in range(start, end):
        rest = (text[opening.end() :] if line == start else line_text(state, line)).lower()
        if closer in rest:
            after = len(rest) - rest.index(closer) - len(closer)
            if not after:
                return line
            if line == start:
                return None
            if silent:
                return line
            state.bMarks[line] += state.tShift[line] + len(line_text(state, line)) - after
            state.tShift[line] = 0  # What follows the closer is read as a line of its own.
            return line - 1
    unclosed.add((closer, end))
    return None
