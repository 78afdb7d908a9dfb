"""The one place where typed text becomes HTML."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import lru_cache
from html import escape
from typing import NamedTuple

import markupsafe
from jinja2 import Undefined
from markupsafe import Markup

from generator.model import text as nodes
from generator.model.text import BLOCK_TAGS, INLINE_TAGS, Node, Styled, Target, Text, html_writer
from generator.words.language import current_language

Resolver = Callable[[Target], str | None]
_TAGS = INLINE_TAGS | BLOCK_TAGS
_LONGEST_KEPT = 200  # Characters. The same paths, titles and labels come on page after page.
_escape_again = lru_cache(maxsize=4096)(markupsafe.escape)
_links: ContextVar["Links"] = ContextVar("links")


class Links(NamedTuple):
    """Where links and pictures lead in one aid. One that leads nowhere is left as its words."""

    address_of: Resolver = lambda target: None
    source_of: Resolver = lambda target: None


def to_html(text: Text, links: Links) -> str:
    return _all(text.nodes, links)


@contextmanager
def writing_html(links: Links) -> Iterator[None]:
    """Inside this, a template prints any `Text` as HTML, through whatever filter or macro it passes."""
    earlier_writer = html_writer.set(lambda text: Markup(_all(text.nodes, links)))
    earlier_links = _links.set(links)
    try:
        yield
    finally:
        html_writer.reset(earlier_writer)
        _links.reset(earlier_links)


def print_value(value: object) -> str:
    """The HTML for what a template prints between `{{ }}`."""
    if type(value) is str and len(value) < _LONGEST_KEPT:
        return _escape_again(value)
    if type(value) in (int, Undefined):  # The second is what `{{ "word" if false }}` gives.
        return str(value)
    if type(value) is Text:
        return _all(value.nodes, _links.get())
    return value if type(value) is Markup else markupsafe.escape(value)


def _all(inner: tuple[Node, ...], links: Links) -> str:
    if len(inner) == 1 and type(inner[0]) is str:
        return escape(inner[0])
    return "".join([escape(node) if isinstance(node, str) else _one(node, links) for node in inner])


def _one(node: Node, links: Links) -> str:
    match node:
        case Styled():
            return _styled(node, _all(node.nodes, links))
        case nodes.DiceText():
            return f'<span class="dice" data-dice="{node.dice}">{escape(node.written)}</span>'
        case nodes.Link():
            address = node.target if isinstance(node.target, str) else links.address_of(node.target)
            label = _all(node.nodes, links)
            return f'<a href="{escape(address)}">{label}</a>' if address else label
        case nodes.Note():
            return _marked("note", node.mark, links.address_of(node.target))
        case nodes.Slot():
            return _marked("slot", node.words, links.address_of(node.target) if node.target else None)
        case nodes.Picture():
            source = node.source if isinstance(node.source, str) else links.source_of(node.source)
            description = escape(node.description)
            size = f"width:{node.width}" if node.width else f"height:{node.height}" if node.height else ""
            style = f' style="{size}"' if size else ""
            return f'<img src="{escape(source)}" alt="{description}"{style}>' if source else description
        case nodes.Code():
            return f"<code>{_all(node.nodes, links)}</code>"
        case nodes.Blank():
            return f'<span data-blank="{node.index}"></span>'
        case nodes.Phrase():
            return _all(node.in_language(current_language()).nodes, links)
        case _:
            return "<br>"


def _styled(node: Styled, inner: str) -> str:
    if node.style == "hr":
        return "<hr>"
    if node.style == "subheading":
        return f'<p class="subtitle">{inner}</p>'
    if node.style not in _TAGS:
        return f'<span class="{node.style}">{inner}</span>'
    start = f' start="{node.start}"' if node.start != 1 else ""
    return f"<{node.style}{start}>{inner}</{node.style}>"


def _marked(kind: str, words: str, address: str | None) -> str:
    if address:
        return f'<a class="{kind}" href="{escape(address)}">{escape(words)}</a>'
    return f'<span class="{kind}">{escape(words)}</span>'
