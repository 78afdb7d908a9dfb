"""Reads characters back from a PDF with their positions, in points from the top left of the page."""

import ctypes
import math
from collections import Counter, defaultdict
from typing import NamedTuple

import pikepdf
import pypdfium2
import pypdfium2.raw as raw

from generator.output.build import build
from generator.output.request import Request
from generator.render.print.tags import walk_tags


class Char(NamedTuple):
    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: float
    angle: int
    start: float
    baseline: float


class Page(NamedTuple):
    width: float
    height: float
    chars: list[Char]

    @property
    def text(self):
        return letters("".join(char.text for char in self.chars))

    def inside(self, left, top, width, height):
        """The part of the page whose characters have their middles in this box."""
        chars = [
            char
            for char in self.chars
            if left <= (char.left + char.right) / 2 < left + width
            and top <= (char.top + char.bottom) / 2 < top + height
        ]
        return Page(width, height, chars)

    def by_line(self):
        """With its characters in the order that the eye meets them, whatever order they were drawn in."""
        lines = []
        for char in sorted(self.chars, key=lambda char: char.baseline):
            if not lines or char.baseline - lines[-1][0].baseline > 3:
                lines.append([])
            lines[-1].append(char)
        order = {id(char): number for number, char in enumerate(self.chars)}
        chars = [char for line in lines for char in sorted(line, key=lambda c: (round(c.start, 2), order[id(c)]))]
        return self._replace(chars=chars)


def letters(text):
    """Text with nothing that line breaks or small capitals could change."""
    return "".join(text.replace("\x02", "-").replace("\ufffe", "-").split()).lower()


def built(source, out, *only, **settings):
    """Builds, and returns the print folder. Settings are kit.toml's keys, with __ for a dot."""
    overrides = {key.replace("__", "."): value for key, value in settings.items()}
    result = build(Request(source, out, only, overrides, parallel=False))
    assert not result.problems, result.problems
    return out / "print"


def read(path):
    with pypdfium2.PdfDocument(path) as document:
        return [Page(*page.get_size(), list(_chars(page))) for page in document]


def _chars(page):
    text, height = page.get_textpage(), page.get_height()
    for index in range(text.count_chars()):
        character = chr(raw.FPDFText_GetUnicode(text, index))
        if character.isspace() or raw.FPDFText_IsGenerated(text, index):
            continue
        left, bottom, right, top = text.get_charbox(index)
        matrix, x, y = raw.FS_MATRIX(), ctypes.c_double(), ctypes.c_double()
        raw.FPDFText_GetMatrix(text, index, matrix)
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        size = round(raw.FPDFText_GetFontSize(text, index) * math.hypot(matrix.a, matrix.b), 1)
        angle = round(math.degrees(math.atan2(matrix.b, matrix.a))) % 360
        yield Char(character, left, height - top, right, height - bottom, size, angle, x.value, height - y.value)


def outside(page, margin):
    """Characters closer than this to the paper's edge."""
    return [
        char
        for char in page.chars
        if min(char.left, char.top, page.width - char.right, page.height - char.bottom) < margin - 0.01
    ]


def collisions(page):
    """Pairs of characters that print over each other. Kerned neighbours and ligatures may share their boxes."""
    cells, found = defaultdict(list), []
    for index, char in enumerate(page.chars):
        near = {(int(x // 24), int(y // 24)) for x in (char.left, char.right) for y in (char.top, char.bottom)}
        for other_index, other in {entry for cell in near for entry in cells[cell]}:
            across = min(char.right, other.right) - max(char.left, other.left)
            down = min(char.bottom, other.bottom) - max(char.top, other.top)
            if index - other_index > 2 and across > 0.12 * char.size and down > 0.12 * char.size:
                found.append((other, char))
        for cell in near:
            cells[cell].append((index, char))
    return found


def assert_sound(path, margin=18):
    """Nothing is near the edge and nothing overlaps. Returns the pages."""
    pages = read(path)
    for number, page in enumerate(pages, 1):
        assert not outside(page, margin), f"{path.name} page {number}"
        assert not collisions(page), f"{path.name} page {number}"
    return pages


def missing(pages, phrases):
    printed = "".join(page.text for page in pages)
    return [phrase for phrase in phrases if letters(phrase) not in printed]


def commonest_size(page):
    return Counter(char.size for char in page.chars).most_common(1)[0][0]


def assert_accessible(path):
    """It asks for no scaling, each picture is described, and tags and drawings lead to each other. Returns the tags.

    Each tag is given as its role and its description.
    """
    with pikepdf.open(path) as pdf:
        assert pdf.Root.ViewerPreferences.PrintScaling == "/None" and pdf.Root.MarkInfo.Marked
        assert str(pdf.Root.Lang) and str(pdf.docinfo.Title)
        owners, pages = pikepdf.NumberTree(pdf.Root.StructTreeRoot.ParentTree), {page.objgen for page in pdf.pages}
        tags, reached = list(walk_tags(pdf.Root.StructTreeRoot.K[0])), 0
        for tag in tags:
            assert tag.S != "/Figure" or str(tag.Alt)
            for kid in tag.K:
                if isinstance(kid, int) or kid.get("/Type") == "/MCR":
                    holder, number = (tag.Pg, kid) if isinstance(kid, int) else (kid.get("/Stm") or kid.Pg, kid.MCID)
                    assert tag.Pg.objgen in pages and owners[int(holder.StructParents)][number].objgen == tag.objgen
                    reached += 1
                elif kid.get("/Type") == "/OBJR":
                    assert owners[int(kid.Obj.StructParent)].objgen == tag.objgen
        assert reached
        return [(str(tag.S)[1:], str(tag.get("/Alt", ""))) for tag in tags]
