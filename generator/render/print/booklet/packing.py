"""Fills a chapter's pages from its galleys."""

from collections.abc import Iterator
from itertools import pairwise

from msgspec import structs

from generator.render.print.booklet.geometry import BLEED, Geometry
from generator.render.print.booklet.page_breaks import Tier, break_pages
from generator.render.print.booklet.ribbon import LineAddress, Ribbon, Strip, Tightness
from generator.render.print.galley import Galley

_BETWEEN = 12.0  # Space between blocks that a page break may drop.
_ABOVE_RUN_ON, _LEAST_RUN_ON = 44.0, 140.0
_STRAGGLER = 0.3  # The share of a page that is too little for a chapter to end on.
_DEEPER, _TIGHTENED_PAGES = 7.0, 4
_TIGHTER = (Tightness(0.6), Tightness(0.6, 0.05), Tightness(0.5, 0.09), Tightness(0.4, 0.13))


def pack_chapter(galleys: list[Galley], geometry: Geometry) -> list[list[Strip]]:
    """The strips on each of its pages."""
    openers = (block for block in galleys[0].blocks if block.role == "opener")
    opening = [Strip(galleys[0], block, 0, len(block.lines), 0, -BLEED) for block in openers]
    top = opening[-1].bottom + geometry.below_opener if opening else geometry.top
    lines = list(_text_lines(galleys))
    lines = _without_column_breaks(lines) if geometry.columns == 1 else lines
    breaks = [at for at, (_, block, index) in enumerate(lines) if at and not index and block.starts == "page"]
    pages = []
    for start, stop in pairwise([0, *breaks, len(lines)]):
        pages += _pack(lines[start:stop], geometry, geometry.top if start else top)
    return [opening + pages[0], *pages[1:]]


def _pack(lines: list[LineAddress], geometry: Geometry, top: float) -> list[list[Strip]]:
    """Up to a page break. To save a last page of a few lines, the end is set tighter and deeper."""
    ribbon = Ribbon(lines, Tightness(), geometry)
    tiers = break_pages(ribbon, geometry, top)
    pages = [_strips(ribbon, page, geometry) for page in tiers]
    if len(pages) == 2 and tiers[0] and _has_overrun_its_column(ribbon, tiers[0][-1], geometry):
        return _tighten(lines, geometry, top, 2) or _pack(_without_column_breaks(lines), geometry, top)
    if len(pages) > 1 and max(strip.bottom for strip in pages[-1]) < geometry.top + _STRAGGLER * geometry.height:
        kept = max(0, len(pages) - _TIGHTENED_PAGES)
        rest = lines[tiers[kept][0].cuts[0] :] if kept else lines
        pages[kept:] = _tighten(rest, geometry, geometry.top if kept else top, len(pages) - kept) or pages[kept:]
    return pages


def _has_overrun_its_column(ribbon: Ribbon, tier: Tier, geometry: Geometry) -> bool:
    """What the author had in the first column has run into the second, which their break would leave half empty."""
    first, last, stop = tier.cuts[0], tier.cuts[-2], tier.cuts[-1]
    return stop == ribbon.column_break(first) and 0 < ribbon.height(last, stop) < geometry.height / 2 and last > first


def _without_column_breaks(lines: list[LineAddress]) -> list[LineAddress]:
    plain = {id(block): structs.replace(block, starts="") for _, block, _ in lines if block.starts == "column"}
    return [(galley, plain.get(id(block), block), index) for galley, block, index in lines]


def _tighten(lines: list[LineAddress], geometry: Geometry, top: float, count: int) -> list[list[Strip]] | None:
    """The loosest setting that takes fewer than so many pages."""
    deeper = structs.replace(geometry, bottom=geometry.bottom + _DEEPER)
    for tightness in _TIGHTER:
        ribbon = Ribbon(lines, tightness, deeper)
        if ribbon.least_depth() - count * _BETWEEN < (count - 1) * deeper.height - (top - deeper.top):
            tiers = break_pages(ribbon, deeper, top)
            if len(tiers) < count:
                return [_strips(ribbon, page, deeper) for page in tiers]
    return None


def pack_below(page: list[Strip], galleys: list[Galley], geometry: Geometry) -> list[Strip] | None:
    """A short index under what the page holds already, with its lesser title. None if it needs more room."""
    top = max((strip.bottom for strip in page), default=geometry.top) + _ABOVE_RUN_ON
    by_role = {block.role: block for block in galleys[0].blocks}
    title = by_role.get("run-on-title")  # A kit may have its own template.
    if top > geometry.bottom - _LEAST_RUN_ON or "opener" not in by_role or not title:
        return None
    anchors = [anchor for line in by_role["opener"].lines for anchor in line.anchors]
    lines = [structs.replace(title.lines[0], anchors=anchors), *title.lines[1:]]
    titled = Galley("", [structs.replace(title, role="across", lines=lines)])
    heading = [(galleys[0], block, index) for _, block, index in _text_lines([titled])]
    ribbon = Ribbon([*heading, *_text_lines(galleys)], Tightness(), geometry)
    tiers = break_pages(ribbon, geometry, top)
    return _strips(ribbon, tiers[0], geometry) if len(tiers) == 1 else None


def _text_lines(galleys: list[Galley]) -> Iterator[LineAddress]:
    starts = ""  # What an empty block has asked of the next one.
    for galley in galleys:
        for block in galley.blocks:
            if block.starts and not any(line.marks for line in block.lines):
                starts = "page" if starts == "page" else block.starts
            elif block.role in ("across", "column", "narrow"):
                block, starts = structs.replace(block, starts=starts) if starts else block, ""
                yield from ((galley, block, index) for index in range(len(block.lines)))


def _strips(ribbon: Ribbon, page: tuple[Tier, ...], geometry: Geometry) -> list[Strip]:
    strips: list[Strip] = []
    for tier in page:
        columns = ribbon.columns_at(tier.cuts[0])
        for column, (start, stop) in enumerate(pairwise(tier.cuts)):
            spare = geometry.bottom - tier.top - ribbon.height(start, stop)
            if not tier.is_full or stop == ribbon.column_break(start):
                spare = min(0, spare)
            strips += ribbon.strips(start, stop, geometry.column_left(column, columns), tier.top, spare)
    return strips
