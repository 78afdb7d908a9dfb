"""Inline Markdown to safe HTML, with links made portable and dice marked."""

import html
import re
from typing import Any
from urllib.parse import quote, unquote

from markdown_it.common.utils import escapeHtml

from generator import limits
from generator.model.pages import Link
from generator.model.problems import Problem
from generator.model.text import Text, slug
from generator.parse.dice import PATTERN, dice_in_prose
from generator.parse.markdown.parser import BLOCK_TAGS, INLINE_TAGS, parser

_MARKUP = re.compile(r"[\\`*_\[<&~\n]|%%|\{:")
_LINK = re.compile(r'<a\b((?:"[^"]*"|[^>"])*)>(.*?)</a>', re.S)
_IMAGE = re.compile(r'<img\b((?:"[^"]*"|[^>"])*)>')
_ATTRIBUTE = re.compile(r'([\w-]+)="([^"]*)"')
_SCHEME = re.compile(r"[A-Za-z][A-Za-z0-9+.-]*:(?!%20| )|//")
_SAFE_ADDRESS = re.compile(r"https?://|mailto:|tel:|//", re.I)
_INLINE_IMAGE = re.compile(r"data:image/(png|gif|jpeg|webp);base64,[A-Za-z0-9+/=]+")
_UNBREAKABLE = re.compile(
    rf'<a\b.*?</a>|<(?:"[^"]*"|[^>"])*>|&#?\w+;|(?P<dice>{PATTERN})|(?<![\w-])(?P<range>\d{{1,4}}(?:[-–‒]|-in-)\d{{1,4}}\b)',
    re.S,
)
_NESTS = re.compile(r"<(/?)(?!br|hr|img|p\b|li\b|d[dt]\b|wbr)[a-zA-Z]")


def note_anchor(file: str, label: str) -> str:
    return f"note-{slug(file.rpartition('.')[0])}-{slug(label)}"


class InlineReader:
    """Reads the inline text of one file, and gathers its links, footnote marks and problems."""

    def __init__(self, file: str, note_mark: str = "") -> None:
        self.file = file
        self.env: dict[str, Any] = {}
        self.links: list[Link] = []
        self.anchors: list[str] = []  # Named by raw HTML.
        self.problems: list[Problem] = []
        self.note_numbers: dict[str, int] = {}
        self._note_mark = note_mark
        self._origin = quote(file, safe="/")

    def read(self, source: str, line: int) -> Text:
        source = source.strip()
        if not _MARKUP.search(source):
            return Text(" ".join(source.split()), _keep_whole(escapeHtml(source)))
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
        return Text.from_html(_keep_whole(markup).strip())

    def _link(self, match: re.Match[str], line: int) -> str:
        attributes = {name: html.unescape(value) for name, value in _ATTRIBUTE.findall(match[1])}
        self.anchors += [attributes[name] for name in ("id", "name") if name in attributes]
        href, label = attributes.get("href", "").strip(), match[2]
        line += match.string.count("\n", 0, match.start())
        if href.startswith("note:"):
            name = unquote(href[5:])
            number = self.note_numbers.setdefault(name, len(self.note_numbers) + 1)
            target = self._inside("#" + note_anchor(self.file, name), line)
            return f'<a class="note" href="{target}">{escapeHtml(self._note_mark) or number}</a>'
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
        if _INLINE_IMAGE.fullmatch(source):
            return f'<img src="{source}" alt="{alt}">'
        if not source or _SCHEME.match(source):
            return alt
        line += match.string.count("\n", 0, match.start())
        return f'<img src="{self._inside(source, line, image=True)}" alt="{alt}">'

    def _inside(self, address: str, line: int, image: bool = False) -> str:
        path, _, fragment = address.partition("#")
        href = f"kit:{self._origin}?{quote(unquote(path.partition('?')[0]))}#{quote(unquote(fragment))}"
        self.links.append(Link(line, href, image))
        return href


def _flatten_remote(label: str) -> str:
    """A remote image inside a link cannot become a second link, so it leaves its description."""

    def flatten(match: re.Match[str]) -> str:
        attributes = dict(_ATTRIBUTE.findall(match[1]))
        remote = _SAFE_ADDRESS.match(attributes.get("src", ""))
        return escapeHtml(html.unescape(attributes.get("alt") or attributes["src"])) if remote else match[0]

    return _IMAGE.sub(flatten, label)


def _keep_whole(markup: str) -> str:
    """Wrap dice and ranges, so that they never break across lines and the site can roll the dice."""

    def wrap(match: re.Match[str]) -> str:
        if match["dice"] and (dice := dice_in_prose(match[0])):
            return f'<span class="dice" data-dice="{dice}">{match[0]}</span>'
        return f'<span class="whole">{match[0]}</span>' if match["range"] else match[0]

    return _UNBREAKABLE.sub(wrap, markup) if re.search(r"[\d%F]", markup) else markup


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
        attributes={"*": set(), "a": {"href", "id", "name"}, "img": {"src", "alt"}, "ol": {"start"}},
        url_schemes={"http", "https", "mailto", "tel", "note", "data"},
        link_rel=None,
    )
    return re.sub(r"<(p|div|span)>\s*</\1>", "", cleaned.replace("&nbsp;", " "))
