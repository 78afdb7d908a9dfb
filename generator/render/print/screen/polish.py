"""Once it is settled what a panel holds, finds its best-looking arrangement and spreads it to fill the page."""

from msgspec import Struct

from generator.aids.blocks import View
from generator.aids.tables import TableView
from generator.render.print.screen.measure import WIDEST_PROSE, fold_width
from generator.render.print.screen.packing import Band, Packer, PanelColumn, gap_before, height_of
from generator.render.print.screen.units import Piece

_MOST_ROW_STRETCH, _MOST_GAP_STRETCH = 1.6, 2.4  # In ems.
_HOLE = 1.5  # The flaw of an empty column, however narrow.


class Fold(Struct, frozen=True):
    start: int
    stop: int


class Chunk(Struct, frozen=True):
    """A piece as the template prints it. Lengths are in ems."""

    gap: float
    above: tuple[View, ...]
    table: TableView | None
    folds: tuple[Fold, ...]
    fold_width: float
    heights: tuple[float, ...]  # Of the rows across its folds.


class SetColumn(Struct, frozen=True):
    width: float
    chunks: tuple[Chunk, ...]


def best_arrangement(packer: Packer, pieces: list[Piece], any_order: bool) -> list[Band] | None:
    """None if they do not fit a panel."""
    options = []
    for bands, rest in packer.openings(pieces):
        if not rest:
            options.append(bands)
            continue
        ways = [(widths, way) for widths in packer.in_order for way in ("tidy", "pour")]
        ways += [(widths, "slot") for widths in packer.any_order if any_order]
        last_bands = (packer.level(rest, widths, packer.room_below(bands), way) for widths, way in ways)
        options += [[*bands, band] for band in last_bands if band]
    return min(options, key=lambda bands: flaws(packer, bands), default=None)


def flaws(packer: Packer, bands: list[Band]) -> float:
    """Blank space counts most, then passages that break, columns that are too wide, and uneven widths."""
    total = 0.05 * len(bands)
    heights = _stretched_heights(packer, bands)
    total += 2 * (packer.room - height_of(bands) - sum(heights) + sum(band.height for band in bands)) / packer.room
    for band, height in zip(bands, heights, strict=True):
        total += 0.06 if len({column.width for column in band.columns}) > 1 else 0
        for column in band.columns:
            share, spare = column.width / packer.width, height - column.height
            blank = max(0, spare - _give(packer, column))
            total += share * (2 * blank + 0.6 * (spare - blank)) / packer.room
            total += _HOLE * (blank / packer.room) ** 2 if column.pieces else _HOLE
            total += sum(_misfit(packer, piece, column.width) for piece in column.pieces) * share / packer.room
            total += 0.07 if column.pieces and not column.pieces[0].opens else 0
    return total


def _misfit(packer: Packer, piece: Piece, width: float) -> float:
    """Its height, weighted by how much too wide or too narrow its column is."""
    shape, table = packer.shape(piece, width), piece.unit.table
    if not table:
        return shape.height * (max(0, width / WIDEST_PROSE - 0.85) * 2 + max(0, 1 - width / 21))
    fill = packer.ruler.metrics.natural(table) / fold_width(width, shape.folds)
    muddle = 0.4 if shape.folds > 1 and table.width > 3 else 0  # It is hard to see where one fold ends.
    return shape.height * (muddle + max(0, 0.7 - fill) * 2 + min(0.5, max(0, fill - 1.1) * 0.4))


def stretch(packer: Packer, bands: list[Band]) -> tuple[tuple[SetColumn, ...], ...]:
    """Spare height goes into the rows of tables and the gaps between passages."""
    return tuple(
        tuple(SetColumn(column.width, _chunks(packer, column, height)) for column in band.columns)
        for band, height in zip(bands, _stretched_heights(packer, bands), strict=True)
    )


def _stretched_heights(packer: Packer, bands: list[Band]) -> list[float]:
    gives = [max(column.height + _give(packer, column) for column in band.columns) - band.height for band in bands]
    share = min(1, max(0, packer.room - height_of(bands)) / sum(gives)) if sum(gives) else 0
    return [band.height + give * share for band, give in zip(bands, gives, strict=True)]


def _give(packer: Packer, column: PanelColumn) -> float:
    rows = sum(len(packer.shape(piece, column.width).rows) for piece in column.pieces)
    return rows * _MOST_ROW_STRETCH + sum(piece.opens for piece in column.pieces[1:]) * _MOST_GAP_STRETCH


def _chunks(packer: Packer, column: PanelColumn, height: float) -> tuple[Chunk, ...]:
    give = _give(packer, column)
    share = min(1, max(0, height - column.height) / give) if give else 0
    chunks: list[Chunk] = []
    for piece in column.pieces:
        shape = packer.shape(piece, column.width)
        depth = max(1, len(shape.rows))
        gap = gap_before(piece) + (_MOST_GAP_STRETCH * share if piece.opens else 0)
        folds = [Fold(start, min(piece.stop, start + depth)) for start in range(piece.start, piece.stop, depth)]
        chunks.append(
            Chunk(
                gap=gap if chunks else 0,
                above=piece.above_rows,
                table=piece.unit.table,
                folds=tuple(folds or [Fold(0, 0)]),
                fold_width=fold_width(column.width, shape.folds),
                heights=tuple(round(row + _MOST_ROW_STRETCH * share, 3) for row in shape.rows),
            )
        )
    return tuple(chunks)
