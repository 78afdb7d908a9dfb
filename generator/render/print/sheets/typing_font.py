"""The font that a PDF viewer sets typed words in."""

import pikepdf
import uharfbuzz as hb
from pikepdf import Dictionary, Name

from generator.render.fonts import Face, subset

_MAPPINGS_TO_A_BLOCK = 100  # The most that a CMap allows.
_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <FFFF> endcodespacerange
%s
endcmap CMapName currentdict /CMap defineresource pop end end"""


def embed_typing_font(pdf: pikepdf.Pdf, face: Face) -> pikepdf.Object:
    """A composite font with every character of the face. A simple one holds only 256, and would lose Ł and И."""
    characters = {point for point in hb.Face(face.data).unicodes if 0x20 <= point <= 0xFFFF}
    data = subset(face.data, characters, features=())
    font = hb.Font(hb.Face(data))
    font.scale = (1000, 1000)
    name = Name(f"/{face.name}")
    descriptor = Dictionary(
        Type=Name.FontDescriptor,
        FontName=name,
        Flags=32,
        ItalicAngle=0,
        StemV=80,
        CapHeight=650,
        Ascent=900,
        Descent=-300,
        FontBBox=[-400, -300, 1200, 1000],
        FontFile2=pdf.make_stream(data, Length1=len(data)),
    )
    glyphs = Dictionary(
        Type=Name.Font,
        Subtype=Name.CIDFontType2,
        BaseFont=name,
        CIDSystemInfo=Dictionary(Registry="Adobe", Ordering="Identity", Supplement=0),
        CIDToGIDMap=Name.Identity,
        FontDescriptor=pdf.make_indirect(descriptor),
        W=[0, [font.get_glyph_h_advance(glyph) for glyph in range(font.face.glyph_count)]],
    )
    # Where two characters share a glyph, as spaces do, the earlier one keeps it.
    points = {font.get_nominal_glyph(point): point for point in sorted(characters, reverse=True)}
    composite = Dictionary(
        Type=Name.Font,
        Subtype=Name.Type0,
        BaseFont=name,
        Encoding=Name("/Identity-H"),
        DescendantFonts=[pdf.make_indirect(glyphs)],
        ToUnicode=pdf.make_stream(_write_cmap(points)),
    )
    return pdf.make_indirect(composite)


def _write_cmap(points: dict[int, int]) -> bytes:
    """Each glyph's character. Viewers read it backwards to find the glyph for a key that is pressed."""
    lines = [f"<{glyph:04X}> <{point:04X}>" for glyph, point in sorted(points.items())]
    blocks = (lines[start : start + _MAPPINGS_TO_A_BLOCK] for start in range(0, len(lines), _MAPPINGS_TO_A_BLOCK))
    return (
        _CMAP % "\n".join("\n".join([f"{len(block)} beginbfchar", *block, "endbfchar"]) for block in blocks)
    ).encode()
