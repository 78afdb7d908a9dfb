"""The HTML that authors may write. A tag becomes a typed node or is dropped, so no markup is ever passed through."""

import html
import re
from collections.abc import Container
from typing import NamedTuple

from generator.model.text import BLOCK_TAGS, INLINE_TAGS
from generator.parse.patterns import regex

# Real HTML whose tags are dropped and whose text is kept. Any other <word> is the author's placeholder.
UNWRAPPED_TAGS = {"big", "center", "details", "font", "h1", "h2", "h3", "h4", "h5", "h6", "nav", "picture", "section",
                  "summary", "tt", "wbr", "article", "aside", "header", "footer", "main", "form", "label",
                  "input", "button", "iframe", "video", "audio", "source", "link", "meta", "time", "var", "samp",
                  "canvas"}  # fmt: skip
SET_APART = {"summary", "center", "section", "h1", "h2", "h3", "h4", "h5", "h6"}
_KNOWN_TAGS = INLINE_TAGS | BLOCK_TAGS | UNWRAPPED_TAGS | {"a", "br", "code", "img", "strike"}
_NEVER_CLOSED = {"br", "hr", "img", "wbr", "p", "li", "dd", "dt", "div"}

_TAG = regex(r"<(/?)([A-Za-z][\w-]*)(.*)>", re.S)
_ATTRIBUTE = regex(r"""([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"']+))""")
_CLOSING_TAG = regex(r"</([A-Za-z][A-Za-z0-9]*)")


class Tag(NamedTuple):
    name: str
    closes: bool
    attributes: dict[str, str]


def closed_tags(source: str) -> set[str]:
    return {name.lower() for name in _CLOSING_TAG.findall(source)}


def read_tag(markup: str, closed: Container[str]) -> Tag | None:
    """None for the author's own word: `<monster>`, or a `<small>` that the page never closes."""
    tag = _TAG.fullmatch(markup)
    if not tag or (name := tag[2].lower()) not in _KNOWN_TAGS:
        return None
    rest = tag[3].strip(" /")
    is_html = ("=" in rest or rest == "open") if rest else (name in _NEVER_CLOSED or name in closed)
    attributes = {key.lower(): html.unescape("".join(values)) for key, *values in _ATTRIBUTE.findall(rest)}
    return Tag("s" if name == "strike" else name, bool(tag[1]), attributes) if is_html else None
