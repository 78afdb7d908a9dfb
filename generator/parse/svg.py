"""A kit's SVG, cut down to drawing: no script, no links and nothing fetched."""

import re
from xml.etree import ElementTree
from xml.parsers import expat

from generator import limits
from generator.parse.images import check_data_image
from generator.parse.patterns import regex

_NAMESPACE = "http://www.w3.org/2000/svg"
_DRAWING = {"svg", "g", "defs", "symbol", "use", "title", "desc", "style", "image", "path", "rect", "circle", "ellipse",
            "line", "polyline", "polygon", "text", "tspan", "textPath", "linearGradient", "radialGradient", "stop",
            "pattern", "clipPath", "mask", "marker", "a"}  # fmt: skip
_ONLY_TEXT = {"style", "title", "desc"}
_UNSAFE_ATTRIBUTE = regex(r"on|src|xmlns|.*[}:]", re.I)
_REFERENCE = regex(r"""url\(\s*["']?#([^"')\s]+)""", re.I)


def clean_svg(data: bytes) -> bytes:
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, expat.ExpatError, LookupError) as error:
        raise ValueError(f"it is not valid XML ({error})") from None
    if _local_name(root.tag) != "svg":
        raise ValueError("it is not an SVG picture")
    _clean(root, 0)
    _drop_unseen(root)
    _shapes(root, {element.get("id"): element for element in root.iter()}, {}, 0)
    root.set("xmlns", _NAMESPACE)
    return ElementTree.tostring(root, encoding="unicode").encode()


def _local_name(name: str) -> str:
    return name.rpartition("}")[2]


def _clean(element: ElementTree.Element, depth: int) -> None:
    if depth > limits.NESTING:
        raise ValueError(f"it is nested more than {limits.NESTING} deep")
    element.tag = "g" if _local_name(element.tag) == "a" else _local_name(element.tag)
    attributes, element.attrib = element.attrib, {}
    for name, value in attributes.items():
        if _local_name(name).lower() == "href":
            element.attrib.update({"href": value} if _is_local(value) else {})
        elif not _UNSAFE_ATTRIBUTE.match(name):
            element.set(name, _without_fetches(value))
    if element.tag == "style":
        element.text = _without_fetches(element.text or "")
    element[:] = [child for child in element if _local_name(child.tag) in _DRAWING and element.tag not in _ONLY_TEXT]
    for child in element:
        _clean(child, depth + 1)


def _drop_unseen(root: ElementTree.Element) -> None:
    """A layer that is switched off is often the referee's. One that other shapes draw on must stay."""
    written = " ".join(value for each in root.iter() for value in (*each.attrib.values(), each.text or ""))
    used = set(re.findall(r"#([\w.:-]+)", written))

    def is_unseen(element: ElementTree.Element) -> bool:
        is_off = element.get("display") == "none" or re.search(r"display\s*:\s*none", element.get("style", ""))
        return bool(is_off) and not any(inner.get("id") in used for inner in element.iter())

    for parent in list(root.iter()):
        parent[:] = [child for child in parent if not is_unseen(child)]


def _is_local(address: str) -> bool:
    if address.startswith("#"):
        return True
    try:
        check_data_image("".join(address.split()))
    except ValueError:
        return False
    return True


def _without_fetches(value: str) -> str:
    if not re.search(r"url|image|src|[@\\]|/\*", value, re.I):
        return value
    from generator.parse.css import clean_css

    return clean_css(value)


def _shapes(
    element: ElementTree.Element, by_id: dict[str | None, ElementTree.Element], counted: dict[int, int], depth: int
) -> int:
    """How many shapes it draws once each `<use>`, pattern and mask is filled in."""
    if id(element) not in counted:
        if depth > 2 * limits.NESTING:
            raise ValueError("part of it is drawn inside itself")
        names = [element.get("href", "")[1:], *_REFERENCE.findall(" ".join(element.attrib.values()))]
        parts = [*element, *(by_id[name] for name in names if name and name in by_id)]
        counted[id(element)] = 1 + sum(_shapes(part, by_id, counted, depth + 1) for part in parts)
        if counted[id(element)] > limits.SVG_SHAPES:
            raise ValueError(f"it draws more than {limits.SVG_SHAPES:,} shapes")
    return counted[id(element)]
