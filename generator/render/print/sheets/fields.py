"""Makes the sheets fillable. The fields draw nothing until they are used, so a blank sheet prints as laid out."""

import io
from collections.abc import Iterator
from typing import NamedTuple

import pikepdf
from pikepdf import Dictionary, Name

from generator.aids.sheets import BlockView
from generator.model.text import UniqueNames, slug
from generator.render.print.engine import Box, LaidOut
from generator.render.print.sheets.fitted import Fitted
from generator.render.print.sheets.typing_font import embed_typing_font
from generator.render.print.style import Style
from generator.render.print.tags import TaggedPdf
from generator.words.language import worded

_PRINTED = 4


class FormField(NamedTuple):
    label: str
    box: Box
    is_tick: bool = False


def with_fields(laid_out: bytes, layout: LaidOut, pages: list[list[Fitted]], style: Style) -> bytes:
    pdf, names, fields = pikepdf.open(io.BytesIO(laid_out)), UniqueNames(), []
    tagged = TaggedPdf(pdf)
    cross, nothing = (
        pdf.make_stream(drawing, Type=Name.XObject, Subtype=Name.Form, BBox=[0, 0, 10, 10])
        for drawing in (b"q 1 w 1 J 2 2 m 8 8 l 2 8 m 8 2 l S Q", b"")
    )
    for page, sheets in zip(pdf.pages, pages, strict=True):
        height = float(page.mediabox[3])
        for sheet in sheets:
            prefix = names.claim(slug(f"{sheet.view.title} {sheet.view.player}") or "sheet")
            section = tagged.group("Sect", title=sheet.view.title)
            for label, box, is_tick in _fields(sheet, layout.boxes):
                corners = (box.left, height - box.bottom, box.right, height - box.top)
                widget = Dictionary(Type=Name.Annot, Subtype=Name.Widget, F=_PRINTED, P=page.obj, TU=label)
                widget.Rect, widget.T = [round(edge, 2) for edge in corners], names.claim(f"{prefix}-{slug(label)}")
                if is_tick:
                    widget.FT, widget.V, widget.AS = Name.Btn, Name.Off, Name.Off
                    widget.AP = Dictionary(N=Dictionary(Yes=cross, Off=nothing))
                else:
                    widget.FT, widget.DA = Name.Tx, f"/Text {0 if box.height < 22 else 11} Tf 0 g"
                fields.append(pdf.make_indirect(widget))
                tagged.annotate(page, fields[-1], "Form", section)
    resources = Dictionary(Font=Dictionary(Text=embed_typing_font(pdf, style.faces[0])))
    pdf.Root.AcroForm = Dictionary(Fields=fields, DR=resources, DA="/Text 0 Tf 0 g")
    return tagged.save()


def _fields(sheet: Fitted, boxes: dict[str, Box]) -> Iterator[FormField]:
    yield from (
        FormField(worded("Now {size}", size=name), boxes[f"{sheet.id}-track-{n}"], True)
        for n, name in enumerate(sheet.view.track)
    )
    for band_number, band in enumerate(sheet.view.bands):
        for side, column in enumerate(band):
            for place, block in enumerate(column):
                yield from _block_fields(block, f"{sheet.id}-{band_number}-{side}-{place}", boxes)


def _block_fields(block: BlockView, id: str, boxes: dict[str, Box]) -> Iterator[FormField]:
    if block.kind == "fields":
        labels = list(enumerate(block.labels))[bool(block.filled) :]
        yield from (FormField(label, boxes[f"{id}-{number}"]) for number, label in labels)
    elif block.kind in ("sizes", "tally"):
        ticks = block.labels if block.kind == "sizes" else map(str, range(1, block.count + 1))
        yield from (FormField(f"{block.title} {tick}", boxes[f"{id}-{n}"], True) for n, tick in enumerate(ticks))
    elif block.kind == "log":
        head, body = boxes[f"{id}-head"], boxes[id]
        width, height = body.right - body.left, body.height / block.count
        rows = [(str(row + 1), body.top + row * height, height) for row in range(block.count)]
        for row, top, depth in [("name", head.top, head.height), *rows]:
            for number, column in list(enumerate(block.columns))[block.numbered :]:
                if row != "name" or not column.label:
                    left = body.left + column.left * width
                    cell = Box(body.page, left + 1, top + 1, left + column.width * width - 1, top + depth - 1)
                    label = column.label or worded("Column {number}", number=number + 1)
                    yield FormField(f"{label} {row}", cell)
