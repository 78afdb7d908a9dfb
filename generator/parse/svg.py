"""A kit's SVG, cut down to drawing: no script, no links and nothing fetched."""

import re
from xml.etree import ElementTree
from xml.parsers import expat

from generator import limits

_NAMESPACE = "http://www.w3.org/2000/svg"
_DRAWING = {"svg", "g", "defs", "symbol", "use", "title", "desc", "style", "image", "path", "rect", "circle", "ellipse",
            "line", "polyline", "polygon", "text", "tspan", "textPath", "linearGradient", "radialGradient", "stop",
            "pattern", "clipPath", "mask", "marker", "a"}  # fmt: skip
_LOCAL = re.compile(r"#|data:image/(png|jpeg|gif|webp);base64,")
_MOST_SHAPES = 200_000


def clean_svg(data: bytes) -> bytes:
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, expat.ExpatError, LookupError) as error:
        raise ValueError(f"it is not valid XML ({error})") from None
    if _local_name(root.tag) != "svg":
        raise ValueError("it is not an SVG picture")
    _clean(root, 0)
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
        if _local_name(name) == "href":
            element.attrib.update({"href": value} if _LOCAL.match(value) else {})
        elif "}" not in name and not name.lower().startswith("on"):
            element.set(name, _without_fetches(value))
    if element.tag == "style":
        element.text = _without_fetches("".join(element.itertext()))
    element[:] = [child for child in element if _local_name(child.tag) in _DRAWING and element.tag != "style"]
    for child in element:
        _clean(child, depth + 1)


def _without_fetches(value: str) -> str:
    if not re.search(r"url|image|src|[@\\]", value, re.I):
        return value
    from generator.parse.css import clean_css

    return clean_css(value)


def _shapes(
    element: ElementTree.Element, by_id: dict[str | None, ElementTree.Element], counted: dict[int, int], depth: int
) -> int:
    """How many shapes it draws once each `<use>` is filled in."""
    if id(element) not in counted:
        used = by_id.get(element.get("href", "")[1:]) if element.tag == "use" else None
        children = [*element, *([used] if used is not None else [])] if depth < 2 * limits.NESTING else None
        count = 1 + sum(_shapes(child, by_id, counted, depth + 1) for child in children or ())
        if children is None or count > _MOST_SHAPES:
            raise ValueError(f"it draws more than {_MOST_SHAPES:,} shapes")
        counted[id(element)] = count
    return counted[id(element)]
