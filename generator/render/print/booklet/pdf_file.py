"""A PDF file whose objects are written as text, which is many times faster than building each from parts."""

import hashlib
import struct
import zlib

from generator.render.print.galley import PdfObject

_EFFORT = 4  # zlib's higher levels take three times as long, to save a tenth.
_IN_ONE_STREAM = 500  # Small objects are compressed together, in batches that a viewer can open one at a time.
_ENTRY = struct.Struct(">BIH")  # In the table of contents: the kind, the offset or stream, and the place in that.


class PdfFile:
    """Objects are known by their numbers."""

    def __init__(self) -> None:
        self._objects: list[str | bytes] = [""]  # A stream is bytes. Number 0 is never used.
        self._embedded: dict[PdfObject, int] = {}
        self.page_tree, self.fonts = self.reserve(), self.reserve()

    def reserve(self) -> int:
        """A number for an object that others must name before it can be written."""
        return self.add("null")

    def put(self, number: int, text: str) -> int:
        self._objects[number] = text
        return number

    def add(self, content: str | bytes) -> int:
        self._objects.append(content)
        return len(self._objects) - 1

    def add_stream(self, data: bytes, entries: str = "") -> int:
        return self.add(_stream(data, entries))

    def embed(self, drawing: PdfObject) -> int:
        """A picture that is drawn many times is stored once."""
        if drawing not in self._embedded:
            pieces = (
                piece if isinstance(piece, bytes) else b"%d 0 R" % (self.embed(piece) if piece else self.fonts)
                for piece in drawing.pieces
            )
            self._embedded[drawing] = self.add(b"".join(pieces))
        return self._embedded[drawing]

    def write(self, pages: list[int], catalogue: str, info: str) -> bytes:
        """`catalogue` and `info` are the entries of those dictionaries."""
        self.put(self.page_tree, f"<</Type/Pages/Kids{references(pages)}/Count {len(pages)}>>")
        root = self.add(f"<</Type/Catalog/Pages {self.page_tree} 0 R{catalogue}>>")
        trailer = f"/Root {root} 0 R/Info {self.add(f'<<{info}>>')} 0 R"
        entries = {0: _ENTRY.pack(0, 0, 65535), **self._pack_small_objects()}
        file = bytearray(b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n")
        for number, content in enumerate(self._objects):
            if isinstance(content, bytes):
                entries[number] = _ENTRY.pack(1, len(file), 0)
                file += b"%d 0 obj\n%s\nendobj\n" % (number, content)
        last, start, identity = len(self._objects), len(file), hashlib.sha256(file).hexdigest()[:32]
        entries[last] = _ENTRY.pack(1, start, 0)
        described = f"/Type/XRef/Size {last + 1}/W[1 4 2]{trailer}/ID[<{identity}><{identity}>]"
        table = _stream(b"".join([entries[number] for number in range(last + 1)]), described)
        file += b"%d 0 obj\n%s\nendobj\nstartxref\n%d\n%%%%EOF\n" % (last, table, start)
        return bytes(file)

    def _pack_small_objects(self) -> dict[int, bytes]:
        """Returns their entries in the table of contents."""
        small = [(number, text) for number, text in enumerate(self._objects) if number and isinstance(text, str)]
        entries = {}
        for start in range(0, len(small), _IN_ONE_STREAM):
            batch, places, offset = small[start : start + _IN_ONE_STREAM], [], 0
            for place, (number, text) in enumerate(batch):
                entries[number] = _ENTRY.pack(2, len(self._objects), place)
                places.append(f"{number} {offset} ")
                offset += len(text) + 1
            head, body = "".join(places), "\n".join([text for _, text in batch])
            self.add_stream((head + body).encode("ascii"), f"/Type/ObjStm/N {len(batch)}/First {len(head)}")
        return entries


def _stream(data: bytes, entries: str) -> bytes:
    packed = zlib.compress(data, _EFFORT)
    return f"<<{entries}/Filter/FlateDecode/Length {len(packed)}>>\nstream\n".encode() + packed + b"\nendstream"


def references(numbers: list[int]) -> str:
    return "[" + " ".join([f"{number} 0 R" for number in numbers]) + "]"


def string_of(text: str) -> str:
    data = text.encode() if text.isascii() else b"\xfe\xff" + text.encode("utf-16-be")
    return f"<{data.hex()}>"


def name_of(text: str) -> str:
    return "/" + "".join(letter for letter in text if letter.isascii() and (letter.isalnum() or letter in "+-"))
