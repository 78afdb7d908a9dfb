"""The typefaces: whole files for PDFs, and small subsets for browsers."""

import io
from importlib.resources import files
from pathlib import Path

from msgspec import Struct

from generator.aids.themes import Theme, choose_theme
from generator.cache import kept_between_runs
from generator.model.kit import Kit
from generator.model.text import slug
from generator.parse.tables.keys import merged
from generator.render.templates import css_string

STYLESHEET = "assets/fonts.css"
_FALLBACK = "Alegreya Sans"  # Every kit has it, for the alphabets that the other faces lack.
_WHOLE_FAMILY = ("Regular", "Bold", "Italic", "BoldItalic")
_PACKAGED = {
    "Alegreya Sans": _WHOLE_FAMILY,
    "Anton": ("Regular",),
    "Crimson Text": _WHOLE_FAMILY,
    "Marcellus": ("Regular",),
    "Zilla Slab": _WHOLE_FAMILY,
}
# A browser fetches only the parts of a face that a page needs.
_PARTS = {
    "latin": "20-7E,A0,A7,A9,B7,D7,2010-2027,2039-203A,2190-2193,2212,25C6",
    "western": "A1-A8,AA-B6,B8-D6,D8-FF,152-153",
    "cyrillic": "400-45F,490-491",
}
_RARE_LETTERS = (range(0x160, 0x400), range(0x4A0, 0x2000))  # In whole blocks, and in none of those parts.
_FEATURES = ("kern", "liga", "lnum", "tnum", "smcp", "c2sc", "ccmp", "mark")
_ITALIC_FEATURES = ("kern", "liga", "lnum", "tnum", "ccmp", "mark")  # No label is set in italic small capitals.


class Face(Struct, frozen=True):
    family: str
    weight: int
    italic: bool
    name: str
    package: str = ""  # Empty for a kit's own font.
    embedded: bytes = b""  # A kit's own font file.

    @property
    def path(self) -> Path:
        return Path(str(files(self.package))) / "files" / f"{self.name}.ttf"

    @property
    def data(self) -> bytes:
        return self.embedded or self.path.read_bytes()

    def rule(self, url: str, extra: str = "") -> str:
        style = "italic" if self.italic else "normal"
        described = f"font-family:{css_string(self.family)};font-weight:{self.weight};font-style:{style}"
        return f'@font-face{{{described};src:url("{url}");{extra}}}\n'


def faces(kit: Kit) -> tuple[Face, ...]:
    """Those that the kit's look names, the fallback first, and then the kit's own."""
    look = kit.settings.look
    of_kit = (_read_face(number, kit.assets[kit.asset_paths[name]]) for number, name in enumerate(look.fonts))
    return (*packaged_faces(choose_theme(look)), *of_kit)


def packaged_faces(theme: Theme) -> tuple[Face, ...]:
    named = {_FALLBACK, theme.prose_font, theme.table_font, theme.label_font, theme.heading_font}
    return tuple(_packaged_face(family, cut) for family, cuts in _PACKAGED.items() if family in named for cut in cuts)


def _packaged_face(family: str, cut: str) -> Face:
    return Face(
        family=family,
        weight=700 if "Bold" in cut else 400,
        italic="Italic" in cut,
        name=f"{family.replace(' ', '')}-{cut}",
        package=f"fontpkg_{family.lower().replace(' ', '_')}",
    )


def _read_face(number: int, data: bytes) -> Face:
    from fontTools.ttLib import TTFont

    font = TTFont(io.BytesIO(data))
    family, metrics = font["name"].getBestFamilyName() or f"Kit font {number}", font["OS/2"]
    weight = max(100, min(900, round(metrics.usWeightClass, -2)))
    return Face(family, weight, bool(metrics.fsSelection & 1), f"kit-{number}", embedded=data)


class FontStacks(Struct, frozen=True):
    """CSS `font-family` values, for the theme's four uses."""

    prose: str
    table: str
    label: str
    heading: str


def font_stacks(theme: Theme, all_faces: tuple[Face, ...]) -> FontStacks:
    """The kit's fonts, then ours, then the system's, fill any gaps."""

    def stack(*first: str) -> str:
        families = dict.fromkeys([*first, *(face.family for face in all_faces if face.embedded), _FALLBACK])
        return ", ".join(map(css_string, families)) + ", sans-serif"

    return FontStacks(
        prose=stack(theme.prose_font),
        table=stack(theme.table_font),
        label=stack(theme.label_font),
        heading=stack(theme.heading_font, theme.table_font),
    )


def web_fonts(all_faces: tuple[Face, ...]) -> dict[str, bytes]:
    """The stylesheet that the site and the HTML aids link, its fonts, and their licences."""
    written, rules = {}, []
    for face in all_faces:
        name = slug(face.name)
        if face.embedded:
            suffix = {b"wOFF": "woff", b"wOF2": "woff2", b"OTTO": "otf"}.get(face.embedded[:4], "ttf")
            written[f"assets/fonts/{name}.{suffix}"] = face.embedded
            rules.append(face.rule(f"fonts/{name}.{suffix}", "font-display:swap"))
            continue
        written[f"assets/fonts/{slug(face.family)}-licence.txt"] = (face.path.parent.parent / "LICENSE").read_bytes()
        for part, ranges, woff in _cut_into_parts(face):
            written[f"assets/fonts/{name}-{part}.woff"] = woff
            rules.append(face.rule(f"fonts/{name}-{part}.woff", f"font-display:swap;unicode-range:{ranges}"))
    return {STYLESHEET: "".join(rules).encode(), **written}


@kept_between_runs
def _cut_into_parts(face: Face) -> list[tuple[str, str, bytes]]:
    """Each with its name, its `unicode-range` and its file."""
    import uharfbuzz as hb

    data, features = face.data, _ITALIC_FEATURES if face.italic else _FEATURES
    parts, left = [], set(hb.Face(data).unicodes)
    for part, ranges in {**_PARTS, "other": ""}.items():
        points = left & _points(ranges) if ranges else left
        left = left - points
        if points:
            parts.append((part, _ranges(points), _woff(subset(data, points, features))))
    return parts


def _points(ranges: str) -> set[int]:
    spans = ([int(end, 16) for end in span.split("-")] for span in ranges.split(","))
    return {point for span in spans for point in range(span[0], span[-1] + 1)}


def _ranges(points: set[int]) -> str:
    """Rare letters claim whole blocks of 16, which shortens the stylesheet that every page loads."""
    spans = (
        (point // 16 * 16, point // 16 * 16 + 15)
        if any(point in letters for letters in _RARE_LETTERS)
        else (point, point)
        for point in points
    )
    return ",".join(f"U+{low:X}-{high:X}" if low < high else f"U+{low:X}" for low, high in merged(spans))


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
    from fontTools.ttLib.sfnt import SFNTReader, SFNTWriter  # `TTFont` would import the code for every table.

    font, packed = SFNTReader(io.BytesIO(data)), io.BytesIO()
    writer = SFNTWriter(packed, len(font.tables), font.sfntVersion, flavor="woff")
    for tag in font.tables:
        writer[tag] = font[tag]
    writer.close()
    return packed.getvalue()
