"""The typefaces: whole files for PDFs, and small subsets for browsers."""

import io
from importlib.resources import files
from pathlib import Path

from msgspec import Struct

from generator.model.kit import Kit
from generator.model.text import slug
from generator.render.templates import css_string

STYLESHEET = "assets/fonts.css"
_PACKAGED = (
    ("fontpkg_alegreya_sans", "Alegreya Sans", "AlegreyaSans-Regular", 400, False),
    ("fontpkg_alegreya_sans", "Alegreya Sans", "AlegreyaSans-Bold", 700, False),
    ("fontpkg_alegreya_sans", "Alegreya Sans", "AlegreyaSans-Italic", 400, True),
    ("fontpkg_alegreya_sans", "Alegreya Sans", "AlegreyaSans-BoldItalic", 700, True),
    ("fontpkg_marcellus", "Marcellus", "Marcellus-Regular", 400, False),
)
# Browsers fetch the rest of a face only for a page that needs it.
_COMMON = (
    (0x20, 0x7E),
    (0xA0, 0xFF),
    (0x2010, 0x2027),
    (0x2039, 0x203A),
    (0x2190, 0x2193),
    (0x2212, 0x2212),
    (0x25C6, 0x25C6),
)
_FEATURES = ("kern", "liga", "lnum", "tnum", "smcp", "c2sc", "ccmp", "mark")


class Face(Struct, frozen=True):
    family: str
    weight: int
    italic: bool
    name: str
    package: str = ""  # Empty for a kit's own font.
    own: bytes = b""

    @property
    def path(self) -> Path:
        return Path(str(files(self.package))) / "files" / f"{self.name}.ttf"

    @property
    def data(self) -> bytes:
        return self.own or self.path.read_bytes()

    def rule(self, url: str, extra: str = "") -> str:
        style = "italic" if self.italic else "normal"
        described = f"font-family:{css_string(self.family)};font-weight:{self.weight};font-style:{style}"
        return f'@font-face{{{described};src:url("{url}");{extra}}}\n'


def faces(kit: Kit) -> tuple[Face, ...]:
    packaged = (Face(family, weight, italic, name, package) for package, family, name, weight, italic in _PACKAGED)
    own = (_own_face(number, kit.assets[kit.asset_paths[name]]) for number, name in enumerate(kit.settings.look.fonts))
    return (*packaged, *own)


def _own_face(number: int, data: bytes) -> Face:
    from fontTools.ttLib import TTFont

    font = TTFont(io.BytesIO(data))
    family, metrics = font["name"].getBestFamilyName() or f"Kit font {number}", font["OS/2"]
    weight = max(100, min(900, round(metrics.usWeightClass, -2)))
    return Face(family, weight, bool(metrics.fsSelection & 1), f"kit-{number}", own=data)


def font_stacks(kit: Kit, all_faces: tuple[Face, ...]) -> tuple[str, str]:
    """CSS `font-family` values for text and headings. The kit's fonts, then the system's, fill any gaps."""
    look = kit.settings.look
    text = dict.fromkeys([look.body_font, *(face.family for face in all_faces if face.own), "Alegreya Sans"])
    stack = ", ".join(map(css_string, text)) + ", sans-serif"
    return stack, f"{css_string(look.heading_font)}, {stack}"


def web_fonts(all_faces: tuple[Face, ...]) -> dict[str, bytes]:
    """The stylesheet that the site and the HTML aids link, its fonts, and their licences."""
    written, rules = {}, []
    for face in all_faces:
        name = slug(face.name)
        if face.own:
            suffix = {b"wOFF": "woff", b"wOF2": "woff2", b"OTTO": "otf"}.get(face.own[:4], "ttf")
            written[f"assets/fonts/{name}.{suffix}"] = face.own
            rules.append(face.rule(f"fonts/{name}.{suffix}", "font-display:swap"))
            continue
        written[f"assets/fonts/{slug(face.family)}-licence.txt"] = (face.path.parent.parent / "LICENSE").read_bytes()
        common = {point for low, high in _COMMON for point in range(low, high + 1)}
        for part, points in (("all", None), ("latin", common)):  # The later rule wins where both have a character.
            written[f"assets/fonts/{name}-{part}.woff"] = _woff(subset(face.data, points))
            ranges = "unicode-range:" + ",".join(f"U+{low:X}-{high:X}" for low, high in _COMMON) if points else ""
            rules.append(face.rule(f"fonts/{name}-{part}.woff", f"font-display:swap;{ranges}"))
    return {STYLESHEET: "".join(rules).encode(), **written}


def subset(data: bytes, points: set[int] | None) -> bytes:
    """The font with only these characters, and only the features that the templates use."""
    import uharfbuzz as hb

    face, wanted = hb.Face(data), hb.SubsetInput()
    wanted.unicode_set.update(points or set(face.unicodes))
    wanted.flags = hb.SubsetFlags.NO_HINTING
    wanted.layout_feature_tag_set.clear()
    wanted.layout_feature_tag_set.update({int.from_bytes(tag.encode()) for tag in _FEATURES})
    return bytes(hb.subset(face, wanted).blob.data)


def _woff(data: bytes) -> bytes:
    from fontTools.ttLib import TTFont

    font, packed = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False), io.BytesIO()
    font.flavor = "woff"
    font.save(packed)
    return packed.getvalue()
