"""What other tools put between braces: `{#id .class width=40%}`, `{: .note }` and Homebrewery's `{wide,width:9cm}`."""

from typing import NamedTuple

from generator.parse.patterns import regex

_VALUE = r"""(?:"[^"{}]*"|'[^'{}]*'|[^\s,"'{}]+)"""
_ITEM = regex(rf"(?P<key>[\w-]+) ?[:=] ?(?P<value>{_VALUE})|(?P<sign>[#.]?)(?P<name>[\w-]+)")
# Each item is plainly an attribute, so that `{monster}` stays the author's own word.
MARKED = rf"\{{:?\s*(?:(?:[#.][\w-]+|[\w-]+={_VALUE})\s*)++\}}"
_LENGTH = regex(r"([0-9]{1,4}(?:\.[0-9]{1,4})?) ?(%|px|pt|mm|cm|in|em|)")
_CSS_SIZE = regex(r"(?<![\w-])(width|height)\s*:\s*([^;]+)")


class Attributes(NamedTuple):
    id: str
    classes: tuple[str, ...]
    values: dict[str, str]


def read_attributes(source: str) -> Attributes:
    items = list(_ITEM.finditer(source))
    return Attributes(
        id=next((item["name"] for item in items if item["sign"] == "#"), ""),
        classes=tuple(item["name"].lower() for item in items if item["name"] and item["sign"] != "#"),
        values={item["key"].lower(): item["value"].strip("\"'") for item in items if item["key"]},
    )


def picture_size(values: dict[str, str]) -> tuple[str, str]:
    """The width and height as CSS lengths. Anything else is left out, so nothing of the author's reaches a style."""
    sizes = values | dict(_CSS_SIZE.findall(values.get("style", "")))
    width, height = (_length(sizes.get(name, "")) for name in ("width", "height"))
    return width, "" if width or height.endswith("%") else height  # One of them keeps its proportions.


def _length(written: str) -> str:
    length = _LENGTH.fullmatch(written.strip())
    return f"{length[1]}{length[2] or 'px'}" if length and float(length[1]) else ""
