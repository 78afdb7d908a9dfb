"""Collects what WeasyPrint draws as ink that can be put anywhere on any page.

This and `boxes` are the only places that reach inside WeasyPrint, which is why its major version is pinned.
"""

import hashlib
import zlib
from collections.abc import Iterator
from typing import Any

import msgspec
import pydyf
from weasyprint.pdf.stream import Stream

from generator.render.fonts import Face
from generator.render.print.booklet.galley import PdfObject, Typeface
from generator.render.print.booklet.typefaces import subset_glyphs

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

    def lift(self) -> bytes:
        """The ink since the last lift. If it needs pictures, gradients or transparency, it is put in a form."""
        if not self.stream:
            return b""
        operators, self.stream = [_as_bytes(item) for item in self.stream], []
        self._current_color = self._current_color_stroke = self._current_font = None
        self._current_alpha = self._current_alpha_stroke = None
        used = self._resources
        if used["ExtGState"].keys() <= _OPAQUE and not (used["XObject"] or used["Pattern"] or used["Shading"]):
            return b"\n".join([operator for operator in operators if operator not in _SETS_OPAQUE]) + b"\n"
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

    def typefaces(self) -> list[Typeface]:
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

    def describe(self, font: Any) -> Typeface:
        face, data = self._names.get(font.file_content, ""), b""
        axes = {"wght": float(font.weight), **font.variations}
        if font.png or font.svg or font.colr:  # Its glyphs were drawn as pictures, and this leaves blank ones.
            font.clean(font.to_unicode, hinting=False)
            face, data = "", font.file_content
        elif not face:
            data = subset_glyphs(font.file_content, set(font.widths), axes, font.index)
        return Typeface(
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


def _no_resources() -> dict[str, Any]:
    return {**{kind: {} for kind in _RESOURCES}, "ColorSpace": {}, "Font": None}


def _as_bytes(item: Any) -> bytes:
    if isinstance(item, bytes):
        return item
    if isinstance(item, pydyf.Object):
        return bytes(item.data)
    return (f"{item:f}" if isinstance(item, float) else str(item)).encode()
