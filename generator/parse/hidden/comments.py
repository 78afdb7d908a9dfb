"""Finds comments, wherever they start and end. No edition prints them."""

import re
from collections.abc import Iterator

from generator.parse.hidden.edits import Edit
from generator.parse.hidden.scan import MarkScanner, containers_before, line_end
from generator.parse.patterns import regex

# Word processors turn two hyphens into a dash.
_HTML_OPENING = r"<(?: ?! ?--|!-?[–—]|!-(?=\s))"
_ENDS_A_DIE = r"(?<=(?<![^\W\d])[dD]%%)\B"  # `d%%` is a percentile die.
_OPENING = regex(
    r"(?=[<%{\[])(?:"
    rf"(?P<html>{_HTML_OPENING})|(?P<obsidian>%%(?!{_ENDS_A_DIE}))|<(?P<element>(?i:script|style))\b|(?P<mdx>\{{\{{?/\*)"
    r"|(?P<liquid>\{%-?\s*comment\s*-?%\})|(?P<kramdown>\{::comment\})|(?P<hugo>\{\{[<%] *comment *[>%]\}\})"
    r"|(?P<jinja>\{#(?=\s))|(?P<critic>\{>>)|(?P<handlebars>\{\{!--)"
    r"|(?P<definition>\[(?://|comment)\]: *(?:#|<>)|\[[\w ]{0,30}\]: *(?:#|<>) +(?=[(\"])))"
)
_CLOSINGS = {  # A mark between backticks is being talked about.
    "html": regex(r"(?:--!?|[–—])>(?!(?<=`-->)`)"),
    "obsidian": regex(r"%%(?!(?<=`%%)`)(?:%(?!%))?"),
    "mdx": regex(r"\*/\}\}?"),
    "liquid": regex(r"\{%-?\s*endcomment\s*-?%\}"),
    "kramdown": regex(r"\{:/(?:comment)?\}"),
    "hugo": regex(r"\{\{[<%] */ *comment *[>%]\}\}"),
    "jinja": regex(r"#\}"),
    "critic": regex(r"<<\}"),
    "handlebars": regex(r"--\}\}"),
}
_HTML_MARK = regex(rf"(?P<opening>{_HTML_OPENING})|{_CLOSINGS['html'].pattern}")
# Words for the search are published, so a note such as "Search: DC 15 finds the key." must not pass for them.
_FEW_WORDS = r"(?: *+(?:(?!-->)[^\s<>%.,:;!?()])++){1,5} *+"
_INSTRUCTION = regex(
    rf"<!--\s*(?:(?i:roll):[^\n<>%]{{0,200}}-->|search:(?! *DC)(?:{_FEW_WORDS},)*+(?:{_FEW_WORDS})?-->)"
)
_BRACKETED = regex(r" *\([^()]*\)[ \t]*(?=\n|\Z)")
_LIST_BELOW = regex(r"[ \t]*\n\s*(?:1[.)]|[-+*])[ \t]")
_CLOSE_WITH = {"html": "-->", "obsidian": "%%", "mdx": "*/}", "liquid": "{% endcomment %}", "kramdown": "{:/comment}",
               "hugo": "{{< /comment >}}", "jinja": "#}", "critic": "<<}", "handlebars": "--}}"}  # fmt: skip


class NeverClosed(Exception):
    """Nobody can tell where the hidden text that starts here was meant to end."""

    def __init__(self, position: int, what: str, closing: str) -> None:
        self.position, self.what, self.closing = position, what, closing


def find_comments(text: str) -> Iterator[Edit]:
    """Every comment but `<!-- roll: … -->` and `<!-- search: … -->`, which are for Rollpress."""
    if not any(mark in text for mark in ("<", "%%", "{", "]:")):  # Every opening has one of these.
        return
    scanner = MarkScanner(text)
    unclosed_elements: set[str] = set()
    for opening in scanner.matches(_OPENING):
        start, kind = opening.start(), opening.lastgroup or ""
        if kind == "element":
            name = opening[kind].lower()
            closing = None if name in unclosed_elements else re.compile(rf"</{name}\s*>", re.I).search(text, start)
            if not closing:  # Then it is the author's own word.
                unclosed_elements.add(name)
                continue
            end = closing.end()
        elif kind == "definition":
            bracketed = _BRACKETED.match(text, opening.end())
            end = bracketed.end() if bracketed else line_end(text, start)
        else:
            end = _comment_end(text, opening, kind)
        scanner.position = end
        if not _INSTRUCTION.fullmatch(text, start, end):
            yield Edit(start, end, "<!-- -->" if _parts_two_lists(text, start, end) else "")


def _comment_end(text: str, opening: re.Match[str], kind: str) -> int:
    closing = _CLOSINGS[kind].search(text, opening.end())
    if not closing:
        raise NeverClosed(opening.start(), "comment", _CLOSE_WITH[kind])
    end = closing.end()
    if kind == "html":
        end = _past_inner_comments(text, opening.end(), end)
    return end


def _past_inner_comments(text: str, start: int, end: int) -> int:
    """HTML ends a comment at the first `-->`, but whoever comments out a passage means its comments too."""
    depth = 1
    for mark in _HTML_MARK.finditer(text, start):
        if text[mark.start() - 1] == "`":
            continue
        depth += 1 if mark["opening"] else -1
        if not depth:
            return mark.end()
    if depth > 1 or text.count("<!--", start, end):
        raise NeverClosed(start, "comment", "-->")
    return end


def _parts_two_lists(text: str, start: int, end: int) -> bool:
    """A comment on its own is Markdown's way to start a new list, so an empty one must stay."""
    is_alone = text.endswith("\n\n", 0, start) and containers_before(text, start) == ""
    return is_alone and text.startswith("<!--", start) and bool(_LIST_BELOW.match(text, end))
