"""A PDF file whose objects are written as text, which is many times faster than building each from parts."""

import io
import zlib

import pydyf

from generator.render.print.booklet.galley import PdfObject

_EFFORT = 3  # zlib's higher levels take three times as long, to save a tenth.


class _Written(pydyf.Object):  # type: ignore[misc]
    data = b""
    compressible = True


class PdfFile:
    """Objects are known by their numbers. `catalog` and `info` take PDF syntax as their values."""

    def __init__(self) -> None:
        self._pdf = pydyf.PDF()
        self._embedded: dict[PdfObject, int] = {}
        self.catalog, self.info = self._pdf.catalog, self._pdf.info
        self.page_tree: int = self._pdf.pages.number
        self.fonts = self.reserve()

    def reserve(self) -> int:
        """A number for an object that others must name before it can be written."""
        written = _Written()
        self._pdf.add_object(written)
        return int(written.number)

    def put(self, number: int, text: str) -> int:
        self._pdf.objects[number].data = text.encode("latin-1")
        return number

    def add(self, text: str) -> int:
        return self.put(self.reserve(), text)

    def add_stream(self, data: bytes, entries: str = "") -> int:
        packed = zlib.compress(data, _EFFORT)
        head = f"<<{entries}/Filter/FlateDecode/Length {len(packed)}>>\nstream\n"
        return self._add_uncompressed(head.encode() + packed + b"\nendstream")

    def embed(self, drawing: PdfObject) -> int:
        """A picture that is drawn many times is stored once."""
        if drawing not in self._embedded:
            pieces = (
                piece if isinstance(piece, bytes) else b"%d 0 R" % (self.embed(piece) if piece else self.fonts)
                for piece in drawing.pieces
            )
            self._embedded[drawing] = self._add_uncompressed(b"".join(pieces))
        return self._embedded[drawing]

    def _add_uncompressed(self, data: bytes) -> int:
        number = self.reserve()
        self._pdf.objects[number].data, self._pdf.objects[number].compressible = data, False
        return number

    def write(self, pages: list[int]) -> bytes:
        self._pdf.pages.update({"Kids": references(pages), "Count": len(pages)})
        file = io.BytesIO()
        self._pdf.write(file, identifier=True, compress=True)
        return file.getvalue()


def references(numbers: list[int]) -> str:
    return "[" + " ".join([f"{number} 0 R" for number in numbers]) + "]"


def string_of(text: str) -> str:
    data = text.encode() if text.isascii() else b"\xfe\xff" + text.encode("utf-16-be")
    return f"<{data.hex()}>"


def name_of(text: str) -> str:
    return str(pydyf.name(text).decode())
