"""Embeds each font once, with the glyphs that all the galleys use."""

from collections.abc import Iterable
from itertools import islice

from msgspec import structs

from generator.render.fonts import Face
from generator.render.print.booklet.pdf_file import PdfFile, name_of
from generator.render.print.galley import GalleyFont
from generator.render.print.subsetting import subset_glyphs

_CMAP = """/CIDInit /ProcSet findresource begin 12 dict begin begincmap
/CIDSystemInfo <</Registry (Adobe) /Ordering (UCS) /Supplement 0>> def
/CMapName /Adobe-Identity-UCS def /CMapType 2 def
1 begincodespacerange <0000> <ffff> endcodespacerange
{}endcmap CMapName currentdict /CMap defineresource pop end end"""
_CMAP_BATCH = 100  # The most that the format allows.


def embed_typefaces(pdf: PdfFile, typefaces: Iterable[GalleyFont], faces: tuple[Face, ...]) -> str:
    """Returns the dictionary of them."""
    merged: dict[str, GalleyFont] = {}
    for typeface in typefaces:
        known = merged.setdefault(typeface.name, structs.replace(typeface, widths={}, letters={}))
        known.widths.update(typeface.widths)
        known.letters.update(typeface.letters)
    by_name = {face.name: face for face in faces}
    entries = []
    for name, typeface in merged.items():
        data = typeface.data or subset_glyphs(by_name[typeface.face].data, set(typeface.widths), typeface.axes)
        entries.append(f"/{name} {_embed(pdf, typeface, data)} 0 R")
    return f"<<{''.join(entries)}>>"


def _embed(pdf: PdfFile, typeface: GalleyFont, data: bytes) -> int:
    name = name_of(typeface.description)
    if data.startswith(b"OTTO"):
        kind, file = "/CIDFontType0", f"/FontFile3 {pdf.add_stream(data, '/Subtype/OpenType')}"
    else:
        kind, file = "/CIDFontType2/CIDToGIDMap/Identity", f"/FontFile2 {pdf.add_stream(data, f'/Length1 {len(data)}')}"
    widest = max(typeface.widths.values(), default=0)
    descriptor = pdf.add(
        f"<</Type/FontDescriptor/FontName{name}/Flags {typeface.flags}/ItalicAngle 0/StemV 80"
        f"/FontBBox[0 {typeface.descent} {widest} {typeface.ascent}]/Ascent {typeface.ascent}"
        f"/Descent {typeface.descent}/CapHeight {typeface.ascent}{file} 0 R>>"
    )
    widths = "".join(f"{glyph}[{width}]" for glyph, width in sorted(typeface.widths.items()))
    glyphs = pdf.add(
        f"<</Type/Font/Subtype{kind}/BaseFont{name}/FontDescriptor {descriptor} 0 R/W[{widths}]"
        "/CIDSystemInfo<</Registry(Adobe)/Ordering(Identity)/Supplement 0>>>>"
    )
    letters = pdf.add_stream(_letter_map(typeface.letters).encode())
    return pdf.add(
        f"<</Type/Font/Subtype/Type0/BaseFont{name}/Encoding/Identity-H"
        f"/DescendantFonts[{glyphs} 0 R]/ToUnicode {letters} 0 R>>"
    )


def _letter_map(letters: dict[int, str]) -> str:
    """What each glyph means, so that the text can be searched and copied."""
    pairs = (f"<{glyph:04x}> <{text.encode('utf-16-be').hex()}>\n" for glyph, text in sorted(letters.items()))
    batches = []
    while batch := list(islice(pairs, _CMAP_BATCH)):
        batches.append(f"{len(batch)} beginbfchar\n{''.join(batch)}endbfchar\n")
    return _CMAP.format("".join(batches))
