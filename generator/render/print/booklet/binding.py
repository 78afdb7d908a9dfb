"""Puts the galleys on pages, and makes each file: the book, a zine, or a shop's interior and cover."""

from collections.abc import Iterator
from itertools import islice

from msgspec import Struct, structs

from generator.aids.booklet import ContentsLine
from generator.aids.downloads import Download
from generator.model.settings import POINTS, Booklet
from generator.render.job import Rendered
from generator.render.print.booklet.drawing import BookPdf, Leaf
from generator.render.print.booklet.geometry import BLEED, Geometry
from generator.render.print.booklet.imposition import Imposition, folded, for_shop, single_pages
from generator.render.print.booklet.packing import pack_below, pack_chapter
from generator.render.print.booklet.passages import CONTENTS, INDEX
from generator.render.print.booklet.ribbon import Strip
from generator.render.print.booklet.running_heads import running_head
from generator.render.print.booklet.typesetting import CoverArt, open_press
from generator.render.print.galley import Galley, unpacked
from generator.render.print.style import Style
from generator.words.language import worded

_TAB_GAP = 4.0
_ROOM_FOR_TAILPIECE, _ABOVE_TAILPIECE = 150, 36
# A perfect-bound paperback on 60 lb paper, in points: the cover's own allowance, and each page's share.
_SPINE_ALLOWANCE, _SPINE_PER_PAGE = 0.06 * 72, 72 / 444
_MOST_STAPLED = 20  # Sheets of paper.
_FEWEST_PAGES_FOR_SPINE_TEXT = 80


class BookPlan(Struct, frozen=True):
    """How the galleys that follow it make a book: the cover's comes first, and then so many for each chapter."""

    geometry: Geometry
    galley_counts: tuple[int, ...]
    tabs: tuple[int, ...]  # For each chapter.
    directions: tuple[str, ...]  # For each chapter, if it is not the book's.
    contents: tuple[ContentsLine, ...]
    cover: CoverArt


def bind_book(plan: BookPlan, settings: Booklet, download: Download, style: Style, *parts: bytes) -> Rendered:
    galleys = tuple(map(unpacked, parts))
    press = open_press(style, plan.geometry)
    html = "".join(galley.html for galley in galleys)
    if not style.pdf:
        return Rendered(press.files(download, html, None))
    book, page = _PagedBook(plan, galleys, press.full_title(download), style), plan.geometry.paper
    files = press.files(download, html, book.write(single_pages(page, book.length)))
    notes = []
    if "shop" in settings.binding:
        interior = for_shop(page, book.length)
        files[download.bound_pdf("interior")] = press.stamp(book.write(interior, is_glued=True))
        spine = settings.spine * POINTS["mm"] or _SPINE_ALLOWANCE + interior.sheets * _SPINE_PER_PAGE
        cover = _wrap_cover(plan.cover, style, plan.geometry, interior.sheets, spine)
        files[download.bound_pdf("cover")] = press.stamp(cover)
        notes.append(
            f"For the shop: {download.name}-interior.pdf has {interior.sheets} pages, and {download.name}-cover.pdf "
            f"has a spine of {spine / POINTS['in']:.3f} in ({spine / POINTS['mm']:.1f} mm)."
        )
    return _rendered(files, galleys, notes)


def bind_zine(plan: BookPlan, download: Download, style: Style, *parts: bytes) -> Rendered:
    galleys = tuple(map(unpacked, parts))
    press = open_press(style, plan.geometry)
    book = _PagedBook(plan, galleys, press.full_title(download), style)
    name, sides = f"{download.name}-zine.pdf", folded(plan.geometry, book.length)
    note = f"Print {name} on both sides, flipping on the short edge. It has {2 * sides.sheets} pages."
    if sides.sheets > 2 * _MOST_STAPLED:
        note += " That is too thick to staple: leave pages out under [booklet], or use --binding shop."
    return _rendered({download.bound_pdf("zine"): press.stamp(book.write(sides))}, galleys, [note])


def _rendered(files: dict[str, bytes], galleys: tuple[Galley, ...], notes: list[str]) -> Rendered:
    missing = {character for galley in galleys for character in galley.missing}
    warnings = {warning for galley in galleys for warning in galley.warnings}
    return Rendered(files, "".join(sorted(missing)), tuple(sorted(warnings)), notes=tuple(notes))


def _wrap_cover(art: CoverArt, style: Style, geometry: Geometry, pages: int, spine: float) -> bytes:
    """The back, the spine and the front, in one piece."""
    press = open_press(style, geometry, spine=spine)
    body = press.macros.wrap(art, pages > _FEWEST_PAGES_FOR_SPINE_TEXT)
    return press.engine.write(press.lay_out(body, style.title))


class _PagedBook:
    def __init__(self, plan: BookPlan, galleys: tuple[Galley, ...], title: str, style: Style) -> None:
        self._plan, self._title, self._style = plan, title, style
        self._cover, rest = galleys[0], iter(galleys[1:])
        self._chapters = [list(islice(rest, count)) for count in plan.galley_counts]
        self._pages = [
            pack_chapter(chapter, structs.replace(plan.geometry, direction=direction or plan.geometry.direction))
            for chapter, direction in zip(self._chapters, plan.directions, strict=True)
        ]
        if plan.contents[-1].anchor == INDEX:
            last_page = self._pages[-2][-1]
            if index := pack_below(last_page, self._chapters[-1], plan.geometry):
                last_page += index
                self._pages[-1] = []
        self.length = 1 + sum(map(len, self._pages))

    def write(self, imposition: Imposition, is_glued: bool = False) -> bytes:
        leaves = [Leaf(0, list(_strips(self._cover, "title-page" if is_glued else "cover", -BLEED, -BLEED)))]
        geometry = self._plan.geometry
        last_scene = -1  # The leaf that has it.
        for chapter, pages, tab in zip(self._chapters, self._pages, self._plan.tabs, strict=True):
            for content in pages:
                is_right_hand = geometry.is_right_hand(len(leaves))
                left = geometry.left(is_right_hand, is_glued)
                furniture = list(self._folio(chapter[0], is_right_hand))
                if content is not pages[0]:
                    furniture += running_head(chapter[0], content, geometry, is_right_hand)
                    if len(leaves) % 2 == 0:
                        furniture += self._thumb_tab(chapter[0], tab, left, is_glued)
                if content is pages[-1]:
                    end = max((strip.bottom for strip in content), default=0)
                    faces_scene = len(leaves) % 2 == 0 and last_scene == len(leaves) - 1
                    scene = [] if faces_scene else self._scene(end)
                    last_scene = len(leaves) if scene else last_scene
                    furniture += scene or self._emblem(end)
                leaves.append(Leaf(left, content, furniture))
        names = {CONTENTS: worded("Contents"), INDEX: worded("Index")}
        contents = [structs.replace(line, title=names.get(line.anchor, line.title)) for line in self._plan.contents]
        return BookPdf(leaves, imposition).write(self._title, contents, self._style, geometry.direction)

    def _scene(self, end: float) -> list[Strip]:
        """The kit's banner, at the foot of a page whose text leaves room for it."""
        bottom = self._plan.geometry.bottom
        scenes = (structs.replace(each, top=bottom - each.bottom) for each in _strips(self._cover, "scene", 0, 0))
        return [scene for scene in scenes if scene.top > end + _ABOVE_TAILPIECE]

    def _emblem(self, end: float) -> list[Strip]:
        has_room = end < self._plan.geometry.bottom - _ROOM_FOR_TAILPIECE
        return list(_strips(self._cover, "tailpiece", 0, end + _ABOVE_TAILPIECE)) if has_room else []

    def _folio(self, galley: Galley, is_right_hand: bool) -> Iterator[Strip]:
        geometry = self._plan.geometry
        for strip in _strips(galley, "foot-right" if is_right_hand else "foot-left", 0, 0):
            yield structs.replace(strip, top=geometry.paper.height - geometry.edge - strip.bottom)

    def _thumb_tab(self, galley: Galley, tab: int, text_left: float, is_glued: bool) -> Iterator[Strip]:
        """A shop may trim into a tab, so there it has no number."""
        geometry = self._plan.geometry
        left = -text_left if geometry.direction == "rtl" else geometry.paper.width - text_left
        for strip in _strips(galley, "plain-tab" if is_glued else "tab", left, 0):
            step = strip.bottom + _TAB_GAP
            yield structs.replace(strip, top=geometry.top + (tab - 1) % int(geometry.height / step) * step)


def _strips(galley: Galley, role: str, left: float, top: float) -> Iterator[Strip]:
    return (Strip(galley, block, 0, len(block.lines), left, top) for block in galley.blocks if block.role == role)
