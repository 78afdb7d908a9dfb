"""Inline Markdown to safe HTML, with links made portable and dice marked."""

import html
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any
from urllib.parse import quote, unquote

from markdown_it.common.utils import escapeHtml

from generator import limits
from generator.model.pages import Link
from generator.model.problems import Problem
from generator.model.text import Text, slug
from generator.parse.dice import find_dice
from generator.parse.images import check_data_image
from generator.parse.markdown.parser import BLOCK_TAGS, INLINE_TAGS, parser

_MARKUP = re.compile(r"[\\`*_\[<&~\n]|%%|\{:")
_MARK = re.compile(r"[^\w\s.,+/]|_|\n")
_MARKS_AT_ONCE = 1000
_SIMPLE_EMPHASIS = re.compile(r"(?<![^\s(])(\*{1,3}|_)([^\W_][^*_]*)(?<=[\w.:!?)])\1(?![^\s.,:;)])")
_LINK = re.compile(r'<a\b((?:"[^"]*"|[^>"])*)>(.*?)</a>', re.S)
_IMAGE = re.compile(r'<img\b((?:"[^"]*"|[^>"])*)>')
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:(?!%20| )|//")
_SAFE_ADDRESS = re.compile(r"https?://|mailto:|tel:|//", re.I)
_NOT_TEXT = re.compile(r"(<cite>[^<]*</cite>|<a\b.*?</a>|<[^>]*>|&#?\w+;)", re.S)
_RANGE = re.compile(r"[0-9](?<![\w-][0-9])[0-9]{0,3}(?:[-–‒]|-in-)[0-9]{1,4}\b")
_DICE_OR_RANGE = re.compile(r"[-–‒dDwWкКдД](?:[0-9%]|(?<=[dD])[fF])")  # Part of any dice or range.
_CLOSING_TAG = re.compile(r"</([A-Za-z][A-Za-z0-9]*)")
_NESTS = re.compile(r"<(/?)(?!br|hr|img|p\b|li\b|d[dt]\b|wbr)[a-zA-Z]")


def note_anchor(file: str, label: str) -> str:
    return f"note-{slug(file.rpartition('.')[0])}-{slug(label)}"


class InlineReader:
    """Reads the inline text of one file, and gathers its links, footnote marks and problems."""

    def __init__(self, file: str, note_mark: str = "") -> None:
        self.file = file
        self.links: list[Link] = []
        self.anchors: list[str] = []  # Named by raw HTML.
        self.env: dict[str, Any] = {"anchors": self.anchors, "closed_tags": set()}
        self.problems: list[Problem] = []
        self.note_numbers: dict[str, int] = {}
        self._note_mark = note_mark
        self._origin = quote(file, safe="/")

    def note_closed_tags(self, text: str) -> None:
        """Only a tag that is closed somewhere in the text is HTML."""
        self.env["closed_tags"].update(name.lower() for name in _CLOSING_TAG.findall(text))

    def read(self, source: str, line: int) -> Text:
        source = source.strip()
        if not _MARKUP.search(source):
            return Text(" ".join(source.split()), _keep_whole(escapeHtml(source)))
        if not _MARKUP.search(_SIMPLE_EMPHASIS.sub(r"\2", source)):  # Most markup needs no parser.
            return Text.from_html(_keep_whole(_SIMPLE_EMPHASIS.sub(_emphasis, escapeHtml(source))))
        stretches = []
        for stretch in _stretches(source):
            stretches.append(self._render(stretch, line))
            line += stretch.count("\n")
        return Text.from_html(" ".join(stretches).strip())

    def _render(self, source: str, line: int) -> str:
        markup: str = parser().renderInline(source, self.env)
        if markup.count("<") > limits.NESTING and _depth(markup) > limits.NESTING:
            message = f"markup is nested more than {limits.NESTING} deep"
            self.problems.append(Problem(self.file, line, "limit", message, "Close or remove some of the tags."))
            markup = escapeHtml(source)
        if self.env.pop("raw_html", False):
            markup = _sanitise(markup)
        if "<a" in markup or "<img" in markup:
            markup = _LINK.sub(lambda match: self._link(match, line), markup)
            markup = _IMAGE.sub(lambda match: self._image(match, line), markup)
        return _keep_whole(markup)

    def _link(self, match: re.Match[str], line: int) -> str:
        attributes = {name: html.unescape(value) for name, value in _ATTRIBUTE.findall(match[1])}
        href, label = attributes.get("href", "").strip(), match[2]
        line += match.string.count("\n", 0, match.start())
        if href.startswith("note:"):
            name = unquote(href[5:])
            number = self.note_numbers.setdefault(name, len(self.note_numbers) + 1)
            target = self._inside("#" + note_anchor(self.file, name), line)
            return f'{label}<a class="note" href="{target}">{escapeHtml(self._note_mark) or number}</a>'
        if _SAFE_ADDRESS.match(href):
            return f'<a href="{escapeHtml("https:" * href.startswith("//") + href)}">{_flatten_remote(label)}</a>'
        if not href or _SCHEME.match(re.sub(r"[\x00-\x1f]", "", href)):
            return label
        return f'<a href="{self._inside(href, line)}">{_flatten_remote(label)}</a>'

    def _image(self, match: re.Match[str], line: int) -> str:
        attributes = dict(_ATTRIBUTE.findall(match[1]))
        source, alt = html.unescape(attributes.get("src", "")), escapeHtml(html.unescape(attributes.get("alt", "")))
        if _SAFE_ADDRESS.match(source):
            address = escapeHtml("https:" * source.startswith("//") + source)
            return f'<a href="{address}">{alt or address}</a>'
        line += match.string.count("\n", 0, match.start())
        if source.startswith("data:"):
            return f'<img src="{source}" alt="{alt}">' if self._is_sound(source, line) else alt
        if not source or _SCHEME.match(source):
            return alt
        return f'<img src="{self._inside(source, line, image=True)}" alt="{alt}">'

    def _is_sound(self, address: str, line: int) -> bool:
        try:
            check_data_image(address)
        except ValueError as error:
            message, hint = f"an embedded image cannot be used: {error}", "Save it as a file, and link to that."
            self.problems.append(Problem(self.file, line, "bad-file", message, hint, "warning"))
            return False
        return True

    def _inside(self, address: str, line: int, image: bool = False) -> str:
        path, _, fragment = address.partition("#")
        href = f"kit:{self._origin}?{quote(unquote(path.partition('?')[0]))}#{quote(unquote(fragment))}"
        self.links.append(Link(line, href, image))
        return href


def _emphasis(match: re.Match[str]) -> str:
    inner = f"<strong>{match[2]}</strong>" if len(match[1]) > 1 else match[2]
    return inner if len(match[1]) == 2 else f"<em>{inner}</em>"


def _stretches(source: str) -> Iterator[str]:
    """Cuts a huge paragraph between lines or words, since markdown-it's time grows with the square of its markup."""
    start = 0
    if len(source) > _MARKS_AT_ONCE:
        for mark in islice(_MARK.finditer(source), _MARKS_AT_ONCE, None, _MARKS_AT_ONCE):
            gaps = (source.rfind(gap, start, mark.start()) for gap in ("\n", ". ", " "))
            end = next((at + 1 for at in gaps if at > (start + mark.start()) // 2), mark.start())
            yield source[start:end]
            start = end
    yield source[start:]


def _flatten_remote(label: str) -> str:
    """A remote image inside a link cannot become a second link, so it leaves its description."""

    def flatten(match: re.Match[str]) -> str:
        attributes = dict(_ATTRIBUTE.findall(match[1]))
        remote = _SAFE_ADDRESS.match(attributes.get("src", ""))
        return escapeHtml(html.unescape(attributes.get("alt") or attributes["src"])) if remote else match[0]

    return _IMAGE.sub(flatten, label)


def _keep_whole(markup: str) -> str:
    """Wrap dice and ranges, so that they never break across lines and the site can roll the dice."""
    if not _DICE_OR_RANGE.search(markup):
        return markup
    pieces = _NOT_TEXT.split(markup)
    pieces[::2] = (_wrapped(text) if _DICE_OR_RANGE.search(text) else text for text in pieces[::2])
    return "".join(pieces)


def _wrapped(text: str) -> str:
    pieces, start = [], 0
    for match, dice in find_dice(text):
        pieces += [
            _with_ranges(text[start : match.start()]),
            f'<span class="dice" data-dice="{dice}">{match[0]}</span>',
        ]
        start = match.end()
    return "".join(pieces) + _with_ranges(text[start:])


def _with_ranges(text: str) -> str:
    return _RANGE.sub(lambda match: f'<span class="whole">{match[0]}</span>', text)


def _depth(markup: str) -> int:
    depth = deepest = 0
    for closing in _NESTS.findall(markup):
        depth = max(0, depth + (-1 if closing else 1))
        deepest = max(deepest, depth)
    return deepest


def _sanitise(markup: str) -> str:
    import nh3

    cleaned = nh3.clean(
        markup,
        tags=INLINE_TAGS | BLOCK_TAGS,
        attributes={"*": set(), "a": {"href"}, "img": {"src", "alt"}, "ol": {"start"}},
        url_schemes={"http", "https", "mailto", "tel", "note", "data"},
        attribute_filter=lambda tag, name, value: value.replace("<", "‹").replace(">", "›"),
        link_rel=None,
    )
    return re.sub(r"<(p|div|span)>\s*</\1>", "", cleaned.replace("&nbsp;", " "))
