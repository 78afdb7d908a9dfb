"""Builds a `Text` from opening and closing tags, mending them as a browser would."""

from typing import NamedTuple

from msgspec import structs

from generator import limits
from generator.model.text import BLOCK_TAGS, Code, DiceText, Link, Node, Picture, Styled, Target, Text
from generator.parse.dice import find_dice
from generator.parse.patterns import regex

_RANGE = regex(r"([0-9](?<![\w-][0-9])[0-9]{0,3}(?:[-–‒]|-in-)[0-9]{1,4}\b|[0-9] [0-9]/[0-9]{1,2}\b)")
_DICE_OR_RANGE = regex(
    r"[0-9%fF](?<=[-–‒dDwWкКдД][0-9%]|[dD][fF]|/[0-9])"
)  # Part of any. The rarer character is first.
_LISTS = ("ul", "ol", "dl")
_ITEMS = ("li", "dt", "dd")
TOO_DEEP = (
    f"lists are nested more than {limits.NESTING // 2} deep, or boxes, quotations and tags more than {limits.NESTING}"
)
TOO_DEEP_HINT = "Simplify it, or close what is left open. Among those others, each list counts as two."


class NestedTooDeep(ValueError):
    pass


class _Open(NamedTuple):
    tag: str
    nodes: list[Node]
    target: Target | str = ""
    start: int = 1
    style: str = ""  # Where that is not the tag's own.


class TreeBuilder:
    def __init__(self) -> None:
        self._open = [_Open("text", [])]

    def is_inside(self, *tags: str) -> bool:
        return any(element.tag in tags for element in self._open)

    def add(self, node: Node) -> None:
        self._open[-1].nodes.append(node)

    def resize_picture(self, width: str, height: str) -> None:
        """Of the picture that was just added, if one was."""
        nodes = self._open[-1].nodes
        place = -2 if len(nodes) > 1 and isinstance(nodes[-1], str) else -1
        if nodes and isinstance(picture := nodes[place], Picture):
            nodes[place] = structs.replace(picture, width=width, height=height)

    def open(self, tag: str, target: Target | str = "", start: int = 1, style: str = "") -> None:
        if tag == "a":
            self.close("a")
        if tag in BLOCK_TAGS:
            self.close("p")
        if tag in _ITEMS:
            nearest = next((each.tag for each in reversed(self._open) if each.tag in _LISTS + _ITEMS), "")
            if nearest in _ITEMS:
                self.close(nearest)
        if len(self._open) > limits.NESTING:
            raise NestedTooDeep
        self._open.append(_Open(tag, [], target, start, style))

    def close(self, tag: str) -> None:
        """Also closes whatever was left open inside it."""
        if self.is_inside(tag):
            while self._close_innermost() != tag:
                pass

    def finish(self) -> Text:
        while len(self._open) > 1:
            self._close_innermost()
        return self._innermost_text()

    def _innermost_text(self) -> Text:
        text = Text.of(*self._open[-1].nodes)
        if any(each.target or each.tag == "cite" for each in self._open):
            return text
        return Text(tuple(part for n in text.nodes for part in (with_dice(n) if isinstance(n, str) else (n,))))

    def _close_innermost(self) -> str:
        inner = self._innermost_text() if self._open[-1].tag != "a" or self._open[-1].target else None
        tag, nodes, target, start, style = self._open.pop()
        if inner is None or not tag:  # An anchor, or a link to an address that is not safe.
            self._open[-1].nodes.extend(nodes)
        elif tag == "a":
            self.add(Link(target, inner.nodes))
        elif tag == "code":
            self.add(Code(inner.nodes))
        elif tag not in ("p", "div", "span") or inner.flat.strip():
            self.add(Styled(style or tag, inner.nodes, start))
        return tag


def with_dice(words: str) -> tuple[Node, ...]:
    """Dice and ranges are marked, so that they never break across lines and the dice can be rolled."""
    if not _DICE_OR_RANGE.search(words):
        return (words,) if words else ()
    nodes: list[Node] = []
    start = 0
    for match, dice in find_dice(words):
        nodes += [*_with_ranges(words[start : match.start()]), DiceText(match[0], dice)]
        start = match.end()
    return (*nodes, *_with_ranges(words[start:]))


def _with_ranges(words: str) -> list[Node]:
    """A mixed number is marked too, since in some fonts the space in `1 1/3` is too thin to see."""
    pieces = enumerate(_RANGE.split(words))
    return [Styled("mixed" if "/" in piece else "whole", (piece,)) if n % 2 else piece for n, piece in pieces if piece]
