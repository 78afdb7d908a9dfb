"""Packs measured atoms into balanced columns. It knows heights, and nothing of how they were found."""

from itertools import accumulate, groupby, pairwise

from msgspec import Struct

from generator.render.print.screen.atoms import Atom, Unit

PASSAGE_GAP, UNIT_GAP, BAND_GAP = 0.85, 0.4, 1.0  # In ems.
_MOST_ROW_STRETCH, _MOST_GAP_STRETCH = 1.4, 2.2  # In ems.


class Extent(Struct, frozen=True):
    height: float
    rows: tuple[float, ...] = ()
    header: float = 0  # Of a table's header row.


class Sized(Struct, frozen=True):
    """An atom at one type size and width."""

    atom: Atom
    wide: bool
    extent: Extent

    def height(self, first: bool, size: float) -> float:
        row, extent = self.atom.row, self.extent
        if row:
            return extent.rows[row] + extent.header * first
        own = extent.height - sum(extent.rows[1:]) if row == 0 else extent.height
        return own + (0 if first else size * (PASSAGE_GAP if self.atom.unit.opens else UNIT_GAP))


class Chunk(Struct, frozen=True):
    """A unit, or a run of its table's rows, as the template prints it."""

    unit: Unit
    rows: range | None
    heights: tuple[float, ...]
    gap: float


class Band(Struct, frozen=True):
    across: int  # How many columns its width is divided into.
    columns: list[list[Sized]]
    height: float


def column_height(column: list[Sized], size: float) -> float:
    return sum(sized.height(index == 0, size) for index, sized in enumerate(column))


def stacked(bands: list[Band], size: float) -> float:
    return sum(band.height for band in bands) + BAND_GAP * size * (len(bands) - 1)


def pack(atoms: list[Sized], columns: int, size: float, tidy: bool = False) -> list[Band]:
    """With `tidy`, a passage is parted between columns only if it is taller than its share of one."""
    runs = groupby(atoms, lambda sized: sized.wide)
    return [_band(list(run), 1 if wide else columns, size, tidy) for wide, run in runs]


def _band(atoms: list[Sized], columns: int, size: float, tidy: bool) -> Band:
    """The cuts that make the tallest column shortest, and then the others most even."""
    ends = [0.0, *accumulate(sized.height(False, size) for sized in atoms)]
    opening = [sized.height(True, size) - sized.height(False, size) for sized in atoms]
    passages = sorted({0, len(atoms), *(n for n, s in enumerate(atoms) if s.atom.unit.opens and not s.atom.row)})
    cuts = [len(atoms)]
    for start, end in pairwise(passages):
        whole = tidy and ends[end] - ends[start] <= ends[-1] / columns * 1.15
        cuts += [start] if whole else [n for n in range(start, end) if not _strands_a_row(atoms[n])]
    best: dict[int, tuple[float, float, tuple[int, ...]]] = {0: (0, 0, (0,))}
    for columns_left in range(columns, 0, -1):
        before = dict(best)
        for end in cuts if columns_left > 1 else cuts[:1]:
            for start, (tallest, unevenness, so_far) in before.items():
                if start < end:
                    height = ends[end] - ends[start] + opening[start]
                    option = (round(max(tallest, height), 3), unevenness + height**2, (*so_far, end))
                    best[end] = min(best.get(end, option), option)
    cut = [atoms[start:end] for start, end in pairwise(best[len(atoms)][2])]
    return Band(columns, cut, max(column_height(column, size) for column in cut))


def _strands_a_row(sized: Sized) -> bool:
    """Whether a cut before it would leave one short row of its table alone."""
    rows = sized.extent.rows
    return sized.atom.row in (1, len(rows) - 1) and len(rows) > 12


def stretched(bands: list[Band], size: float, room: float) -> list[list[list[Chunk]]]:
    """Spare height goes into the rows of tables and the gaps between passages."""
    gives = [max(column_height(c, size) + _give(c, size) for c in band.columns) - band.height for band in bands]
    share = min(1, max(0, room - stacked(bands, size)) / sum(gives)) if sum(gives) else 0
    return [
        [_chunks(column, size, band.height + give * share) for column in band.columns]
        for band, give in zip(bands, gives, strict=True)
    ]


def _give(column: list[Sized], size: float) -> float:
    rows = sum(len(sized.extent.rows) if sized.atom.row is None else 1 for sized in column)
    gaps = sum(sized.atom.unit.opens and not sized.atom.row for sized in column[1:])
    return size * (rows * _MOST_ROW_STRETCH + gaps * _MOST_GAP_STRETCH)


def _chunks(column: list[Sized], size: float, height: float) -> list[Chunk]:
    give = _give(column, size)
    share = min(1, max(0, height - column_height(column, size)) / give) if give else 0
    chunks: list[Chunk] = []
    for unit, grouped in groupby(column, lambda sized: sized.atom.unit):
        run = list(grouped)
        first, last, extent = run[0].atom.row, run[-1].atom.row, run[0].extent
        rows = None if first is None or last is None else range(first, last + 1)
        heights = extent.rows[rows.start : rows.stop] if rows else extent.rows
        gap = size * (PASSAGE_GAP + _MOST_GAP_STRETCH * share if unit.opens else UNIT_GAP) if chunks else 0
        chunks.append(Chunk(unit, rows, tuple(row + size * _MOST_ROW_STRETCH * share for row in heights), gap))
    return chunks
