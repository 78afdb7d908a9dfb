"""The typefaces: whole files for PDFs, and small subsets for browsers."""

import io
from importlib.resources import files
from pathlib import Path

from msgspec import Struct

from generator.model.kit import Kit
from generator.model.text import slug
from generator.parse.tables.keys import merged
from generator.render.templates import css_string

STYLESHEET = "assets/fonts.css"
_PACKAGED = (
    ("fontpkg_alegreya_sans", "Alegreya Sans", "AlegreyaSans-Regular", 400, False),
    ("fontpkg_alegreya_sans", "Alegreya Sans", "AlegreyaSans-Bold", 700, False),
    ("fontpkg_alegreya_sans", "Alegreya Sans", "AlegreyaSans-Italic", 400, True),
    ("fontpkg_alegreya_sans", "Alegreya Sans", "AlegreyaSans-BoldItalic", 700, True),
    ("fontpkg_marcellus", "Marcellus", "Marcellus-Regular", 400, False),
)
# A browser fetches only the parts of a face that a page needs.
_PARTS = {
    "latin": "20-7E,A0,A9,B7,D7,2010-2027,2039-203A,2190-2193,2212,25C6",
    "western": "A1-A8,AA-B6,B8-D6,D8-FF,152-153",
    "cyrillic": "400-45F,490-491",
}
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
    import uharfbuzz as hb

    written, rules = {}, []
    for face in all_faces:
        name = slug(face.name)
        if face.own:
            suffix = {b"wOFF": "woff", b"wOF2": "woff2", b"OTTO": "otf"}.get(face.own[:4], "ttf")
            written[f"assets/fonts/{name}.{suffix}"] = face.own
            rules.append(face.rule(f"fonts/{name}.{suffix}", "font-display:swap"))
            continue
        written[f"assets/fonts/{slug(face.family)}-licence.txt"] = (face.path.parent.parent / "LICENSE").read_bytes()
        left = set(hb.Face(face.data).unicodes)
        for part, ranges in {**_PARTS, "other": ""}.items():
            points = left & _points(ranges) if ranges else left
            left = left - points
            if points:
                written[f"assets/fonts/{name}-{part}.woff"] = _woff(subset(face.data, points))
                rule = face.rule(f"fonts/{name}-{part}.woff", f"font-display:swap;unicode-range:{_ranges(points)}")
                rules.append(rule)
    return {STYLESHEET: "".join(rules).encode(), **written}


def _points(ranges: str) -> set[int]:
    spans = ([int(end, 16) for end in span.split("-")] for span in ranges.split(","))
    return {point for span in spans for point in range(span[0], span[-1] + 1)}


def _ranges(points: set[int]) -> str:
    return ",".join(f"U+{low:X}-{high:X}" for low, high in merged((point, point) for point in points))


def subset(data: bytes, points: set[int], features: tuple[str, ...] = _FEATURES) -> bytes:
    """The font with only these characters, and only the features that the templates use."""
    import uharfbuzz as hb

    face, wanted = hb.Face(data), hb.SubsetInput()
    wanted.unicode_set.update(points)
    wanted.flags = hb.SubsetFlags.NO_HINTING
    wanted.layout_feature_tag_set.clear()
    wanted.layout_feature_tag_set.update({int.from_bytes(tag.encode()) for tag in features})
    return bytes(hb.subset(face, wanted).blob.data)


def _woff(data: bytes) -> bytes:
    from fontTools.ttLib import TTFont

    font, packed = TTFont(io.BytesIO(data), recalcBBoxes=False, recalcTimestamp=False), io.BytesIO()
    font.flavor = "woff"
    font.save(packed)
    return packed.getvalue()
