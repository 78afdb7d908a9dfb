"""Collects what WeasyPrint draws as ink that can be put anywhere on any page.

This and `boxes` are the only places that reach inside WeasyPrint, which is why its major version is pinned.
"""

import hashlib
import re
import zlib
from collections.abc import Iterator
from typing import Any

import msgspec
import pydyf
from weasyprint import draw
from weasyprint.draw.color import get_color
from weasyprint.formatting_structure import boxes
from weasyprint.pdf.stream import Stream

from generator.render.fonts import Face
from generator.render.print.galley import GalleyFont, PdfObject
from generator.render.print.subsetting import subset_glyphs

_SIDES = ("top", "right", "bottom", "left")
_CORNERS = ("top_left", "top_right", "bottom_right", "bottom_left")
_NEEDLESS_DIGITS = re.compile(rb"(\d\d\.\d\d)\d+")  # A place on the page, to less than a hundredth of a pixel.
_RESOURCES = ("ExtGState", "XObject", "Pattern", "Shading")
_OPAQUE = {"a1", "A1", "a1.0", "A1.0"}  # WeasyPrint's names for the states that every page starts in.
_SETS_OPAQUE = {f"/{name} gs".encode() for name in _OPAQUE}


class Pen(Stream):  # type: ignore[misc]
    """`key` tells this galley's own fonts from another's. `area` holds all that will be drawn."""

    stream: list[Any]
    _resources: dict[str, Any]

    def __init__(self, faces: tuple[Face, ...], key: str, area: tuple[float, float, float, float]) -> None:
        self._used_fonts = _Fonts(faces, key)
        super().__init__(self._used_fonts, area, _no_resources(), {}, None, {}, None)
        self.drawings: dict[str, PdfObject] = {}

    def decorate(self, box: Any) -> bytes:
        """Its background and borders. Plain ones are drawn as bare rectangles, which is a tenth of WeasyPrint's ink."""
        style = box.style
        is_collapsed = isinstance(box, boxes.TableBox) and style["border_collapse"] == "collapse"
        sides = [side for side in _SIDES if getattr(box, f"border_{side}_width", 0)]
        if not (box.background or sides or is_collapsed):
            return b""
        if sides == ["bottom"] and style["border_bottom_style"] == "dotted" and not box.background:
            return self._dots(box)
        if is_collapsed or not _is_plain(box, sides):
            draw.draw_background(self, box.background)
            (draw.draw_collapsed_borders if is_collapsed else draw.draw_border)(self, box)
            return self.lift()
        x, y, width, height = box.border_box_x(), box.border_box_y(), box.border_width(), box.border_height()
        if box.background:
            self._fill(box.background.color, x, y, width, height)
        for side in sides:
            thickness = getattr(box, f"border_{side}_width")
            area = {
                "top": (x, y, width, thickness),
                "right": (x + width - thickness, y, thickness, height),
                "bottom": (x, y + height - thickness, width, thickness),
                "left": (x, y, thickness, height),
            }
            self._fill(get_color(style, f"border_{side}_color"), *area[side])
        return self.lift()

    def draw_picture(self, box: Any) -> None:
        """Cropped to its box, which `object-fit: cover` overfills."""
        with self.stacked():
            self.rectangle(box.content_box_x(), box.content_box_y(), box.width, box.height)
            self.clip()
            self.end()
            draw.draw_replacedbox(self, box)

    def _dots(self, box: Any) -> bytes:
        """A leader in the contents, as one dashed stroke. WeasyPrint would draw four curves for every dot."""
        size, right = box.border_bottom_width, box.border_box_x() + box.border_width()
        y = box.border_box_y() + box.border_height() - size / 2
        with self.stacked():
            self.set_color(get_color(box.style, "border_bottom_color"), stroke=True)
            line = (size, 3 * size, right, y, box.border_box_x(), y)
            self.stream.append(b"%.2f w 1 J [0 %.2f] 0 d %.2f %.2f m %.2f %.2f l S" % line)
        return self.lift()

    def _fill(self, colour: Any, *area: float) -> None:
        if colour.alpha:
            self.set_color(colour)
            self.stream.append(b"%.2f %.2f %.2f %.2f re f" % area)

    def lift(self) -> bytes:
        """The ink since the last lift. If it needs pictures, gradients or transparency, it is put in a form."""
        if not self.stream:
            return b""
        operators, self.stream = [_as_bytes(item) for item in self.stream], []
        self._current_color = self._current_color_stroke = self._current_font = None
        self._current_alpha = self._current_alpha_stroke = None
        used = self._resources
        if used["ExtGState"].keys() <= _OPAQUE and not (used["XObject"] or used["Pattern"] or used["Shading"]):
            ink = b"\n".join([operator for operator in operators if operator not in _SETS_OPAQUE]) + b"\n"
            return _NEEDLESS_DIGITS.sub(rb"\1", ink.replace(b">0<", b""))  # That is a kern of nothing.
        self._resources = _no_resources()
        x, y, width, height = self.page_rectangle
        described = {"Type": "/XObject", "Subtype": "/Form", "BBox": [x, y, x + width, y + height], "Resources": used}
        form = self._object(pydyf.Stream(operators, described))
        name = "D" + hashlib.sha256(msgspec.msgpack.encode(form)).hexdigest()[:16]
        self.drawings[name] = form
        return f"/{name} Do\n".encode()

    def _object(self, stream: Any) -> PdfObject:
        data, described = b"\n".join(map(_as_bytes, stream.stream)), dict(stream.extra)
        if "Filter" not in described:
            data, described["Filter"] = zlib.compress(data), "/FlateDecode"
        return PdfObject((*self._pieces(described | {"Length": len(data)}), b"\nstream\n", data, b"\nendstream"))

    def _pieces(self, value: Any) -> Iterator[bytes | PdfObject | None]:
        if isinstance(value, pydyf.Stream):
            yield self._object(value)
        elif isinstance(value, dict):
            yield b"<<"
            for key, inner in value.items():
                yield f"/{key} ".encode()
                yield from self._pieces(self._image(key) if key in self._images else inner)
            yield b">>"
        elif isinstance(value, list):
            yield b"["
            for inner in value:
                yield from self._pieces(inner)
                yield b" "
            yield b"]"
        else:
            yield None if value is None else _as_bytes(value)

    def _image(self, name: str) -> Any:
        image = self._images[name]
        return image["image"].get_x_object(image["interpolate"], max(image["dpi_ratios"]))

    def typefaces(self) -> list[GalleyFont]:
        return [self._used_fonts.describe(font) for font in self._used_fonts.values()]


class _Fonts(dict[Any, Any]):
    """A face of the style is embedded once for the book. Any other font comes with each galley that uses it."""

    def __init__(self, faces: tuple[Face, ...], key: str) -> None:
        self._names = {face.data: face.name for face in faces}
        self._key = key

    def __setitem__(self, key: Any, font: Any) -> None:
        if font.file_content not in self._names:
            font.hash += self._key
        super().__setitem__(key, font)

    def describe(self, font: Any) -> GalleyFont:
        face, data = self._names.get(font.file_content, ""), b""
        axes = {"wght": float(font.weight), **font.variations}
        if font.png or font.svg or font.colr:  # Its glyphs were drawn as pictures, and this leaves blank ones.
            font.clean(font.to_unicode, hinting=False)
            face, data = "", font.file_content
        elif not face:
            data = subset_glyphs(font.file_content, set(font.widths), axes, font.index)
        return GalleyFont(
            name=font.hash,
            description=font.name.decode().removeprefix("/"),
            face=face,
            data=data,
            axes=axes,
            ascent=font.ascent,
            descent=font.descent,
            flags=font.flags,
            widths=font.widths,
            letters=font.to_unicode,
        )


def _is_plain(box: Any, sides: list[str]) -> bool:
    """Whether it has only a flat colour, solid borders and square corners."""
    style = box.style
    layers = box.background.layers if box.background else ()
    return (
        style["visibility"] == "visible"
        and all(layer.image is None for layer in layers)
        and all(clip == "border-box" for clip in style["background_clip"])
        and all(style[f"border_{side}_style"] == "solid" for side in sides)
        and not any(length.value for corner in _CORNERS for length in style[f"border_{corner}_radius"])
        and not style["box_shadow"]
    )


def _no_resources() -> dict[str, Any]:
    return {**{kind: {} for kind in _RESOURCES}, "ColorSpace": {}, "Font": None}


def _as_bytes(item: Any) -> bytes:
    if isinstance(item, bytes):
        return item
    if isinstance(item, pydyf.Object):
        return bytes(item.data)
    return (f"{item:f}" if isinstance(item, float) else str(item)).encode()
