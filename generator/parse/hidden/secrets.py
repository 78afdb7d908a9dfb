"""Finds the secrets in a page, as Obsidian, Foundry, Quarto, Homebrewery, site generators and plain HTML write them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from generator.model.text import BLOCK_TAGS, INLINE_TAGS
from generator.parse.hidden.comments import NeverClosed
from generator.parse.hidden.scan import (
    Scanner,
    containers_before,
    indent_of,
    line_end,
    line_start,
    lines_after,
    quote_depth,
)
from generator.parse.hidden.words import is_secret_word
from generator.parse.markdown.tags import UNWRAPPED_TAGS

_OPENING = re.compile(
    r"""<(?P<element>[A-Za-z][\w-]*)(?P<attributes>(?:\s(?:"[^"]{0,999}"|'[^']{0,999}'|[^<>]){0,999}+)?)>"""
    r"|\[ ?(?P<callout>! ?[^\W\d][\w -]{2,30}|(?i:secret))(?:\|[^\]\n]{0,50})?\](?![(\[\]])"
    r"|::(?P<division>:+[^\n]{1,300})"
    r"|\{\{(?P<homebrewery>[\w,:#.%-]{1,200})(?=\s+[^\s}])|\{\{[<%] *(?P<shortcode>[\w-]+)[^{}]{0,200}\}\}"
    r"|\{(?P<classes>:?[ \t]*[.#][^{}\n]{1,300})\}"
    r"|!!!\+? *(?P<admonition>[\w-]+)|\?\?\?\+? *(?P<folded>[\w-]+)"
    r"|```+ *(?:ad-)?(?P<fence>[\w-]+)"
)
_ATTRIBUTE = re.compile(r"""([\w:-]+)(?:\s*=\s*("[^"]*"|'[^']*'|[“”„‘’][^“”‘’]*[“”‘’]|\S+))?""")
_INVISIBLE = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_VOID_ELEMENTS = {"img", "br", "hr", "input", "wbr", "source", "link", "meta", "col", "embed"}
_REAL_ELEMENTS = {*BLOCK_TAGS, *INLINE_TAGS, *UNWRAPPED_TAGS, "a", "article", "aside", "table", "tr", "td", "th"}
_DIVISION_MARK = re.compile(r":{3,}(?P<label>[^\n]*)")
_HEADING = re.compile(r"(#{1,6})[ \t]")
_HEADING_MARK = re.compile(r"^ {0,3}(?:(?P<hashes>#{1,6})[ \t]|\S[^\n]*\n(?P<rule>=+|-{2,})[ \t]*$)", re.M)
_NEW_BLOCK = re.compile(r"(?:[-+*]|[0-9]{1,9}[.)])[ \t]|```|~~~|---")
_LONGEST_SPAN = 5000


class Secret(NamedTuple):
    """Positions in the text: the whole secret, and what is left of it without the marks that hide it."""

    start: int
    end: int
    inner_start: int
    inner_end: int
    element: str = ""  # Its HTML tag, if it has one.
    is_block: bool = True


def find_secrets(text: str) -> Iterator[Secret]:
    """The outermost secrets. Raises `NeverClosed`."""
    scanner = Scanner(text)
    for opening in scanner.matches(_OPENING):
        if secret := _secret_at(scanner, opening):
            scanner.position = max(scanner.position, secret.end)
            yield secret
        elif opening["fence"]:
            scanner.position = scanner.code_block_end(opening.start()) or opening.start() + 1
        else:
            scanner.position = opening.start() + 1  # A tag or a title may hold the start of another.


def _secret_at(scanner: Scanner, opening: re.Match[str]) -> Secret | None:
    text = scanner.text
    if opening["element"]:
        return _element(scanner, opening)
    if opening["callout"]:
        return _callout(text, opening) if is_secret_word(opening["callout"].strip("! "), typos=True) else None
    if opening["classes"]:
        return _with_classes(text, opening) if _has_secret_class(opening["classes"]) else None
    if opening["homebrewery"]:
        return _braces(text, opening) if any(map(is_secret_word, opening["homebrewery"].split(","))) else None
    if opening["shortcode"]:
        return _shortcode(text, opening) if is_secret_word(opening["shortcode"]) else None
    if containers_before(text, opening.start()) is None:
        return None
    if opening["division"]:
        label = opening["division"].strip(": \t")
        is_secret = _has_secret_class(label) or is_secret_word(re.split(r"[\s\[{]", label.strip("{}"))[0], typos=True)
        return _division(text, opening) if is_secret else None
    if not is_secret_word(opening["fence"] or opening["admonition"] or opening["folded"]):
        return None
    return _fence(scanner, opening) if opening["fence"] else _admonition(text, opening)


def _has_secret_class(attributes: str) -> bool:
    """For Pandoc's and kramdown's `{.one .two}`."""
    return any(map(is_secret_word, re.findall(r"\.([\w-]+)", attributes))) or _hides(attributes.strip("{}"), False)


def _hides(attributes: str, bare_words: bool = True) -> bool:
    for name, value in _ATTRIBUTE.findall(attributes):
        name = name.lower()
        if name == "class" and any(map(is_secret_word, re.findall(r"[\w-]+", value))):
            return True
        if (name == "style" and _INVISIBLE.search(value)) or (bare_words and name in ("hidden", "secret")):
            return True
    return False


def _element(scanner: Scanner, opening: re.Match[str]) -> Secret | None:
    name, attributes = opening["element"].lower(), opening["attributes"]
    may_be_placeholder = "=" not in attributes and name not in _REAL_ELEMENTS  # As `<secret>` or `<some hidden thing>`.
    if not (is_secret_word(name) or _hides(attributes)) or (may_be_placeholder and name not in scanner.closed_tags):
        return None
    text = scanner.text
    start, inner_start = opening.span()
    if name in _VOID_ELEMENTS:
        return Secret(start, inner_start, start, inner_start, name, is_block=False)
    depth = 1
    for tag in Scanner(text, inner_start).matches(re.compile(rf"<(/?) ?{name}(?![\w-])[^<>]*>", re.I)):
        depth += -1 if tag[1] else 1
        if not depth:
            return _between(text, opening, tag, name)
    raise NeverClosed(start, "secret", f"</{name}>")


def _callout(text: str, opening: re.Match[str]) -> Secret | None:
    """To the end of its quotation, with the lines that Markdown lets run on without their `>`."""
    start = opening.start()
    while start and text[start - 1] in "*_!\\":  # As in `**[!secret]**` and `![secret]`.
        start -= 1
    prefix = containers_before(text, start)
    if not opening["callout"].startswith("!") and ">" not in (prefix or ""):
        return None
    end = line_end(text, start)
    if prefix is None:  # In a sentence or a cell, it hides the rest of that.
        is_row = text[line_start(text, start) : start].lstrip(" \t>").startswith("|")
        cell_end = re.compile(r"\s\||\|\s*$").search(text, start, end) if is_row else None
        if cell_end:
            return Secret(start, cell_end.start(), opening.end(), cell_end.start(), is_block=False)
    depth = (prefix or "").count(">")
    has_body, after_blank = False, False
    for line, end_of_line in lines_after(text, start):
        words = line.strip(" \t>")
        if quote_depth(line) < max(depth, 1):
            is_outer_item = indent_of(line) < len(prefix or "") - 2 * depth
            starts_block = _NEW_BLOCK.match(words) and (has_body or is_outer_item)
            if not words or _HEADING.match(words) or starts_block or (after_blank and has_body):
                break
        else:
            has_body = has_body or bool(words)
        end, after_blank = end_of_line, not words
    return Secret(start, end, start, end, is_block=prefix is not None)


def _division(text: str, opening: re.Match[str]) -> Secret:
    inner_start = line_end(text, opening.start())
    depth = 1
    for mark in Scanner(text, inner_start).matches(_DIVISION_MARK):
        if containers_before(text, mark.start()) is not None:
            depth += 1 if mark["label"].strip() else -1
        if not depth:
            return Secret(opening.start(), mark.end(), inner_start, mark.start())
    raise NeverClosed(opening.start(), "secret", "a line that holds only :::")


def _braces(text: str, opening: re.Match[str]) -> Secret:
    depth = 1
    for mark in Scanner(text, opening.end()).matches(re.compile(r"\{\{|\}\}")):
        depth += 1 if mark[0] == "{{" else -1
        if not depth:
            return _between(text, opening, mark)
    raise NeverClosed(opening.start(), "secret", "}}")


def _shortcode(text: str, opening: re.Match[str]) -> Secret:
    name = opening["shortcode"]
    for closing in Scanner(text, opening.end()).matches(re.compile(rf"\{{\{{[<%] */ *{name} *[>%]\}}\}}", re.I)):
        return _between(text, opening, closing)
    raise NeverClosed(opening.start(), "secret", f"{{{{< /{name} >}}}}")


def _between(text: str, opening: re.Match[str], closing: re.Match[str], element: str = "") -> Secret:
    is_block = containers_before(text, opening.start()) is not None and "\n" in text[opening.end() : closing.start()]
    return Secret(opening.start(), closing.end(), opening.end(), closing.start(), element, is_block)


def _fence(scanner: Scanner, opening: re.Match[str]) -> Secret:
    end = scanner.fence_end(opening.start())
    if end is None:
        raise NeverClosed(opening.start(), "secret", "a line that holds only ```")
    return Secret(opening.start(), end, line_end(scanner.text, opening.start()), line_start(scanner.text, end))


def _admonition(text: str, opening: re.Match[str]) -> Secret:
    """MkDocs indents its body."""
    indent = opening.start() - line_start(text, opening.start())
    end, after_blank = line_end(text, opening.start()), False
    for line, end_of_line in lines_after(text, end):
        if line.strip() and after_blank and indent_of(line) <= indent:
            break
        after_blank = not line.strip()
        end = end if after_blank else end_of_line
    return Secret(opening.start(), end, opening.end(), end)


def _with_classes(text: str, classes: re.Match[str]) -> Secret:
    """`{.secret}` hides the bracketed words before it, a heading's whole section, or else its paragraph or item."""
    start, end = line_start(text, classes.start()), line_end(text, classes.end())
    if span := _span_before(text, classes):
        return span
    is_alone = containers_before(text, classes.start()) is not None
    above = line_start(text, max(0, start - 1))
    heading = _HEADING_MARK.match(text, start) or (_HEADING_MARK.match(text, above) if is_alone else None)
    if heading:
        start, end = heading.start(), _section_end(text, heading, end)
        return Secret(start, end, start, end)
    if not is_alone and _NEW_BLOCK.match(text[start:end].lstrip(" \t>")):
        indent = indent_of(text[start:end])
        for line, end_of_line in lines_after(text, end):
            if line.strip() and indent_of(line) <= indent:
                break
            end = end_of_line if line.strip() else end
    elif not text[start:end].lstrip().startswith("|"):
        blank_above = text.rfind("\n\n", 0, start)
        start = blank_above + 2 if blank_above >= 0 else 0
        blank = re.compile(r"\n[ \t]*\n|\n?\Z").search(text, end)
        end = blank.start() if blank else end
    return Secret(start, end, start, end)


def _span_before(text: str, classes: re.Match[str]) -> Secret | None:
    """`[words]{.secret}`, or a link, picture or emphasis with the class after it."""
    end = classes.start()
    if not text.endswith(("]", ")", "*", "_", "`"), 0, end):
        return None
    window = max(end - _LONGEST_SPAN, text.rfind("\n\n", 0, end), 0)
    before = text[window:end]
    if emphasis := re.search(r"(\*{1,3}|_{1,3}|`)[^*_`\n]+\1\Z", before):
        return Secret(window + emphasis.start(), classes.end(), window + emphasis.start(), end, is_block=False)
    label = re.sub(r"(?<=\])\([^()]*\)\Z", "", before)
    depth = 0
    for index in reversed(range(len(label) if label.endswith("]") else 0)):
        depth += {"]": 1, "[": -1}.get(label[index], 0)
        if depth:
            continue
        start = window + len(label[:index].removesuffix("!"))
        is_link = label != before or label.startswith("[[", index)
        inner = (start, end) if is_link else (window + index + 1, end - 1)
        return Secret(start, classes.end(), *inner, is_block=False)
    return None


def _section_end(text: str, heading: re.Match[str], position: int) -> int:
    def level(mark: re.Match[str]) -> int:
        return len(mark["hashes"]) if mark["hashes"] else {"=": 1, "-": 2}[mark["rule"][0]]

    following = Scanner(text, max(position, heading.end())).matches(_HEADING_MARK)
    return next((mark.start() - 1 for mark in following if level(mark) <= level(heading)), len(text))
