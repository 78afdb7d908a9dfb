"""Cuts a font down to what a PDF draws with it."""


def subset_glyphs(data: bytes, glyphs: set[int], axes: dict[str, float], index: int = 0) -> bytes:
    """The font with only these glyphs, under the same numbers. A variable font is fixed at `axes`."""
    import uharfbuzz as hb

    face, wanted = hb.Face(data, index), hb.SubsetInput()
    wanted.glyph_set.update(glyphs)
    wanted.flags = hb.SubsetFlags.NO_HINTING | hb.SubsetFlags.RETAIN_GIDS | hb.SubsetFlags.NOTDEF_OUTLINE
    wanted.drop_table_tag_set.update({int.from_bytes(tag) for tag in (b"GSUB", b"GPOS", b"GDEF")})
    for axis in face.axis_infos:
        wanted.pin_axis_location(face, axis.tag, axes.get(axis.tag, axis.default_value))
    return bytes(hb.subset(face, wanted).blob.data)
