"""Finds the secrets in a page, as Obsidian, Foundry, Quarto, Homebrewery, site generators and plain HTML write them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from generator.model.text import BLOCK_TAGS, INLINE_TAGS
from generator.parse.hidden.comments import NeverClosed
from generator.parse.hidden.scan import (
    MarkScanner,
    cell_end,
    containers_before,
    indent_of,
    is_header_row,
    line_end,
    line_start,
    lines_after,
    quote_depth,
)
from generator.parse.hidden.words import is_secret_class, is_secret_kind, is_secret_word
from generator.parse.markdown.tags import UNWRAPPED_TAGS
from generator.parse.patterns import regex

_ATTRIBUTES = r"""\{(?P<classes>:?[ \t]*(?:[.#]|- |[\w-]+=)[^{}\n]{1,300})\}"""
_KINDS = r"""[\w-]+(?:[\w -]{0,60}(?="|\n))?"""
_INFO = r"[\w{][^\n`]{0,200}"
_OPENING = regex(  # Each alternative starts with a plain character, which lets the search skip ahead.
    r"""<(?P<element>[A-Za-z][\w-]*)(?P<attributes>(?:\s(?:"[^"]{0,999}"|'[^']{0,999}'|[^<>]){0,999}+)?)>"""
    r"""|< ?(?P<broken>div|span|section) +class=["']?secret\b"""
    r"|\[ ?(?P<callout>(?:! ?[^\W\d][\w -]{1,30}|(?i:secret)!?)(?:\|[^\]\n]{0,50})?)\](?![(\[\]])"
    r"|> ?(?P<mistyped>(?:\\?[\[［(] ?)?\\?!+ ?[^\W\d][\w-]{1,30})"
    r"|::(?P<division>:+[^\n]{1,300})|///(?P<slashes>/* *[^\W\d][^\n]{1,300})"
    r"""|\{\{(?!%)(?P<homebrewery>(?:[\w,:#.%-]|"[^"{}\n]{0,99}"){1,200}+(?=\s+[^\s}])| [\w,-]{1,99}(?= *\n))"""
    r"|\{(?:\{[<%]|%-?) *(?P<shortcode>[\w-]+)(?P<arguments>[^{}]{0,200})\}\}?"
    rf"|{_ATTRIBUTES}|\{{(?P<bare>[\w,-]{{1,99}})\}}"
    rf"|!!!\+? *(?P<admonition>{_KINDS})|\?\?\?\+? *(?P<folded>{_KINDS})"
    rf"|```+ *(?P<fence>{_INFO})|~~~+ *(?P<tildes>{_INFO})"
)
_OPTIONS = regex(r"(?:\n[ \t>]*(?::[\w-]+:| {4}[\w-]+:)[^\n]*)*")  # MyST and MkDocs write these below the mark.
_KIND_ATTRIBUTES = {"type", "style", "kind", "variant", "visibility", "when-profile", "when-meta"}
_BOXES = {"hint", "notice", "alert", "admonition", "callout", "details", "admonish"}
_PRIVATE_ENTRY = regex(r"^[ \t>]*(?:private|secret|hidden|draft): *(?:true|yes)\b", re.I | re.M)
_FENCE_LINE = regex(r"(?:`{3,}|~{3,})[ \t]*")
_ATTRIBUTE = regex(r"""([\w:-]+)(?:\s*=\s*("[^"]*"|'[^']*'|[“”„‘’][^“”‘’]*[“”‘’]|\S+))?""")
_INVISIBLE = regex(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_VOID_ELEMENTS = {"img", "br", "hr", "input", "wbr", "source", "link", "meta", "col", "embed"}
_REAL_ELEMENTS = {*BLOCK_TAGS, *INLINE_TAGS, *UNWRAPPED_TAGS, "a", "article", "aside", "table", "tr", "td", "th"}
_HEADING = regex(r"(#{1,6})[ \t]")
_HEADING_MARK = regex(
    r"^ {0,3}(?:(?P<hashes>#{1,6})[ \t]|(?![-+*] |[0-9]+[.)] |[|>])\S[^\n]*\n(?P<rule>=+|-{2,})[ \t]*$)",
    re.M,
)
_NEW_BLOCK = regex(r"(?:[-+*]|[0-9]{1,9}[.)])[ \t]|```|~~~|---")
_LONGEST_SPAN = 5000


class Secret(NamedTuple):
    """Positions in the text: the whole secret, and what is left of it without the marks that hide it."""

    start: int
    end: int
    inner_start: int
    inner_end: int
    element: str = ""  # Its HTML tag, if it has one.
    is_block: bool = True


def may_hold_secret(text: str) -> bool:
    return bool(_OPENING.search(text))


def find_secrets(text: str) -> Iterator[Secret]:
    """The outermost secrets. Raises `NeverClosed`."""
    scanner = MarkScanner(text)
    for opening in scanner.matches(_OPENING):
        if secret := _secret_at(scanner, opening):
            scanner.position = max(scanner.position, secret.end)
            yield secret
        elif opening["fence"] or opening["tildes"]:
            scanner.position = scanner.code_block_end(opening.start()) or opening.start() + 1
        else:
            scanner.position = opening.start() + 1  # A tag or a title may hold the start of another.


def _secret_at(scanner: MarkScanner, opening: re.Match[str]) -> Secret | None:
    text = scanner.text
    if opening["element"]:
        return _element(scanner, opening)
    if opening["broken"]:
        raise NeverClosed(opening.start(), "secret's tag", f'>, as in <{opening["broken"]} class="secret">')
    if opening["callout"]:
        return _callout(text, opening, "callout") if is_secret_kind(opening["callout"]) else None
    if opening["mistyped"]:
        is_quoted = containers_before(text, opening.start()) is not None
        return _callout(text, opening, "mistyped") if is_quoted and is_secret_kind(opening["mistyped"]) else None
    if opening["classes"]:
        return _with_classes(text, opening) if _has_secret_class(opening["classes"]) else None
    if opening["bare"]:
        return _with_bare_class(text, opening) if any(map(is_secret_word, opening["bare"].split(","))) else None
    if classes := opening["homebrewery"]:
        is_secret = any(map(is_secret_class, classes.strip().split(","))) or bool(_INVISIBLE.search(classes))
        return _braces(text, opening) if is_secret else None
    if name := opening["shortcode"]:
        is_secret_box = name in _BOXES and _is_secret_box(opening["arguments"].strip(" %>"))
        return _shortcode(text, opening) if is_secret_box or is_secret_word(name) else None
    if containers_before(text, opening.start()) is None:
        return None
    if admonition := opening["admonition"] or opening["folded"]:
        first, *others = admonition.split()
        is_secret = is_secret_kind(first) or any(map(is_secret_word, filter(str.islower, others)))
        return _admonition(text, opening) if is_secret else None
    return _fenced_box(scanner, opening)


def _fenced_box(scanner: MarkScanner, opening: re.Match[str]) -> Secret | None:
    """A block between lines of backticks, tildes, colons or slashes."""
    text, info = scanner.text, opening["fence"] or opening["tildes"]
    label = (info or opening["division"] or opening["slashes"]).strip(":/ \t")
    if info and label == "statblock":
        end = scanner.fence_end(opening.start())
        is_private = end and _PRIVATE_ENTRY.search(text, opening.end(), end)
        return Secret(opening.start(), end, opening.start(), end) if end and is_private else None
    options = _OPTIONS.match(text, opening.end())
    kinds = re.findall(r"(?:class|type): *([^\n]+)", options[0]) if options else []
    if not (_is_secret_box(label.removeprefix("ad-")) or any(map(is_secret_kind, kinds))):
        return None
    return _fence(scanner, opening) if info else _division(text, opening)


def _is_secret_box(label: str) -> bool:
    """For what follows a box's mark: its kind, a title and attributes. A title may speak of secrets."""
    first, *others = re.split(r"[\s\[{}|]+", label.strip("{} "))
    is_second_kind = len(others) == 1 and others[0].islower() and is_secret_word(others[0])
    return _has_secret_class(label) or is_second_kind or ("=" not in first and is_secret_kind(first))


def _has_secret_class(attributes: str) -> bool:
    """For Pandoc's and kramdown's `{.one .two}`."""
    classes = (name.removeprefix("callout-") for name in re.findall(r"\.([\w-]+)", attributes))
    return any(map(is_secret_class, classes)) or _hides(attributes.strip("{}"), bare_words=False, is_box=True)


def _hides(attributes: str, bare_words: bool = True, is_box: bool = False) -> bool:
    for name, value in _ATTRIBUTE.findall(attributes):
        name = name.lower()
        words = re.findall(r"[\w-]+", value)
        if name in ("class", "classname", "clas") and any(is_secret_class(word) or word == "d-none" for word in words):
            return True
        if is_box and name in _KIND_ATTRIBUTES and len(words) == 1 and is_secret_kind(words[0]):
            return True
        if (name == "style" and _INVISIBLE.search(value)) or (
            bare_words and name in ("hidden", "secret", "data-secret")
        ):
            return True
    return False


def _element(scanner: MarkScanner, opening: re.Match[str]) -> Secret | None:
    name, attributes = opening["element"].lower(), opening["attributes"]
    may_be_placeholder = "=" not in attributes and name not in _REAL_ELEMENTS  # As `<secret>` or `<some hidden thing>`.
    is_secret = is_secret_word(name) or name in ("template", "comment") or _hides(attributes, is_box=name in _BOXES)
    if not is_secret or (may_be_placeholder and name not in scanner.closed_tags):
        return None
    text = scanner.text
    start, inner_start = opening.span()
    if name in _VOID_ELEMENTS:
        return Secret(start, inner_start, start, inner_start, name, is_block=False)
    depth = 1
    for tag in MarkScanner(text, inner_start).matches(re.compile(rf"<(/?) ?{name}(?![\w-])[^<>]*>", re.I)):
        depth += -1 if tag[1] else 1
        if not depth:
            return _between(text, opening, tag, name)
    raise NeverClosed(start, "secret", f"</{name}>")


def _callout(text: str, opening: re.Match[str], form: str) -> Secret | None:
    """To the end of its quotation, with the lines that Markdown lets run on without their `>`."""
    start = opening.start(form) if form == "mistyped" else opening.start()
    while start and text[start - 1] in "*_!\\":  # As in `**[!secret]**` and `![secret]`.
        start -= 1
    prefix = containers_before(text, start)
    if "!" not in opening[form] and ">" not in (prefix or ""):
        return None
    end = line_end(text, start)
    if heading := _HEADING.match(text, line_start(text, start)) and _HEADING_MARK.match(text, line_start(text, start)):
        end = _section_end(text, heading, end)
        return Secret(heading.start(), end, heading.start(), end)
    if prefix is None:  # In a sentence or a cell, it hides the rest of that.
        is_row = text[line_start(text, start) : start].lstrip(" \t>").startswith("|")
        if is_row:
            end = opening.end() + len(text[opening.end() : cell_end(text, opening.end())].rstrip())
            return Secret(start, end, opening.end(), end, is_block=False)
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
    if prefix is not None and not re.search(r"\w", text[opening.end() : end]):
        end = _past_next_paragraph(text, end)
    return Secret(start, end, start, end, is_block=prefix is not None)


def _past_next_paragraph(text: str, end: int) -> int:
    """A mark that holds nothing was meant for the paragraph below it."""
    paragraph = re.compile(r"(?:\n[ \t]*)+\n(?!#)\S[^\n]*(?:\n[^\n]*\S[^\n]*)*").match(text, end)
    if not paragraph or _OPENING.search(paragraph[0]) or _FENCE_LINE.search(paragraph[0]):
        return end  # It has marks of its own, which may reach further.
    return paragraph.end()


def _division(text: str, opening: re.Match[str]) -> Secret:
    inner_start = line_end(text, opening.start())
    depth = 1
    sign = opening[0][0]
    for mark in MarkScanner(text, inner_start).matches(re.compile(rf"{sign}{{3,}}(?P<label>[^\n]*)")):
        if containers_before(text, mark.start()) is not None:
            depth += 1 if mark["label"].strip() else -1
        if not depth:
            return Secret(opening.start(), mark.end(), inner_start, mark.start())
    raise NeverClosed(opening.start(), "secret", f"a line that holds only {sign * 3}")


def _braces(text: str, opening: re.Match[str]) -> Secret:
    depth = 1
    for mark in MarkScanner(text, opening.end()).matches(re.compile(r"\{\{|\}\}")):
        depth += 1 if mark[0] == "{{" else -1
        if not depth:
            return _between(text, opening, mark)
    raise NeverClosed(opening.start(), "secret", "}}")


def _shortcode(text: str, opening: re.Match[str]) -> Secret:
    name = opening["shortcode"]
    marks = re.compile(rf"\{{(?:\{{[<%]|%-?) *(?P<end>/ *|end)?{name}(?![\w-])[^{{}}]*\}}\}}?", re.I)
    depth = 1
    for mark in MarkScanner(text, opening.end()).matches(marks):
        depth += -1 if mark["end"] else 1
        if not depth:
            return _between(text, opening, mark)
    closing = f"{{% end{name} %}}" if opening[0].startswith("{%") else f"{{{{< /{name} >}}}}"
    raise NeverClosed(opening.start(), "secret", closing)


def _between(text: str, opening: re.Match[str], closing: re.Match[str], element: str = "") -> Secret:
    is_block = containers_before(text, opening.start()) is not None and "\n" in text[opening.end() : closing.start()]
    return Secret(opening.start(), closing.end(), opening.end(), closing.start(), element, is_block)


def _fence(scanner: MarkScanner, opening: re.Match[str]) -> Secret:
    end = scanner.fence_end(opening.start())
    if end is None:
        raise NeverClosed(opening.start(), "secret", "a line that holds only ```")
    return Secret(opening.start(), end, line_end(scanner.text, opening.start()), line_start(scanner.text, end))


def _admonition(text: str, opening: re.Match[str]) -> Secret:
    """MkDocs indents its body."""
    indent = opening.start() - line_start(text, opening.start())
    end, after_blank = line_end(text, opening.start()), False
    for line, end_of_line in lines_after(text, end):
        is_outer_item = indent_of(line) < indent and _NEW_BLOCK.match(line.lstrip())
        if line.strip() and ((after_blank and indent_of(line) <= indent) or is_outer_item):
            break
        after_blank = not line.strip()
        end = end if after_blank else end_of_line
    if end == line_end(text, opening.start()):
        end = _past_next_paragraph(text, end)
    return Secret(opening.start(), end, opening.end(), end)


def _with_classes(text: str, classes: re.Match[str]) -> Secret:
    """`{.secret}` hides the bracketed words before it, a heading's whole section, or else its paragraph or item."""
    start, end = line_start(text, classes.start()), line_end(text, classes.end())
    if span := _span_before(text, classes):
        return span
    if is_header_row(text, start):  # The cell alone, which then takes its column with it.
        left, right = max(start, text.rfind("|", start, classes.start()) + 1), cell_end(text, classes.end())
        return Secret(left, right, left, right, is_block=False)
    is_alone = containers_before(text, classes.start()) is not None
    above = line_start(text, max(0, start - 1))
    stands_above = is_alone and not text[above:start].strip()
    heading = _HEADING_MARK.match(text, start) or (_HEADING_MARK.match(text, above) if is_alone else None)
    if stands_above and (below := _HEADING_MARK.match(text, end + 1)):
        end = _section_end(text, below, end)
        return Secret(start, end, start, end)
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
        is_adrift = stands_above and not text[end : line_end(text, end + 1)].strip()
        is_caption = text.startswith((": ", "Table: "), start) and text.endswith("|\n\n", 0, start)
        if is_adrift or is_caption:  # It belongs to the block above the blank line.
            start = len(text[:start].rstrip())
        elif is_alone and (fence := _FENCE_LINE.fullmatch(text, above, start - 1)):
            start = text.rfind("\n" + fence[0].strip(), 0, above - 1) + 1
        blank_above = text.rfind("\n\n", 0, start)
        start = blank_above + 2 if blank_above >= 0 else 0
        blank = re.compile(r"\n[ \t]*\n|\n?\Z").search(text, end)
        end = blank.start() if blank else end
    return Secret(start, end, start, end)


def _with_bare_class(text: str, name: re.Match[str]) -> Secret | None:
    """Anywhere but on a span, a picture or a heading, `{secret}` is a generator's slot."""
    if _HEADING.match(text, line_start(text, name.start())):
        return _with_classes(text, name)
    return _span_before(text, name) if text.endswith(("]", ")"), 0, name.start()) else None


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

    marks = re.compile(rf"^ *:{{3,}}(?P<label>[^\n]*)|{_HEADING_MARK.pattern}", re.M)
    boxes = 0  # A heading in a box is only that box's title.
    for mark in MarkScanner(text, max(position, heading.end())).matches(marks):
        if mark["label"] is not None:
            boxes = max(0, boxes + (1 if mark["label"].strip() else -1))
        elif not boxes and level(mark) <= level(heading):
            return mark.start() - 1
    return len(text)
