"""Tables as the site sets them: rollable, linkable row by row, and restacked where a phone is too narrow."""

from functools import cached_property
from typing import ClassVar

from msgspec import Struct, structs

from generator.aids.site.regions import Picker, RegionColumn, Share, picker, variants
from generator.aids.tables import PrintedCell, RowView, TableView
from generator.model.kit import Kit
from generator.model.tables import Column, RollTable
from generator.model.text import Break, Text, say
from generator.play.sources import columns_to_choose

_PHONE_LETTERS = 54  # About what fits across 360 px.
_WIDE_LETTERS = 110  # And across the page of a wide screen.
_GAP_LETTERS = 3
_FEWEST_TO_FOLD = 16  # Rows.
_MOST_FOLDS = 4
_WRAPS_AT = 16  # A column of words reads well enough at this many letters.
_MOST_FIGURES = 6  # More columns of figures than this are a grid, which reads best as one.


class SiteRow(Struct, frozen=True):
    anchor: str
    title: str
    cells: tuple[PrintedCell, ...]
    words: tuple[str, ...]  # Each cell without its markup.
    shares: tuple[Share, ...] = ()  # Its key and odds in each region.


class SiteTable(Struct, frozen=True, dict=True):
    kind: ClassVar[str] = "table"
    anchor: str
    name: str
    caption: Text
    header: tuple[PrintedCell, ...]
    rows: tuple[SiteRow, ...]
    labels: tuple[str, ...]  # For each column, if rows are stacked on a narrow screen.
    ref: str = ""  # Set if it can be rolled.
    file: str = ""
    dice: str = ""
    variants: tuple[RegionColumn, ...] = ()
    picker: Picker | None = None
    columns: tuple[Column, ...] = ()  # To choose from.
    derived: bool = False  # Its words are all in another table.
    lower_tiers: tuple[tuple[PrintedCell, ...], ...] = ()  # Of its header.
    rows_are_results: bool = True  # One for one, so that a roll can light its row.

    @cached_property
    def column_letters(self) -> list[int]:
        """How wide each column would like to be. Empty unless the table is long, regular and of plain rows."""
        widths = {len(row.cells) for row in self.rows} | ({len(self.header)} if self.header else set())
        cells = (cell for row in self.rows for cell in row.cells)
        if len(self.rows) < _FEWEST_TO_FOLD or len(widths) > 1 or self.variants or self.labels or self.lower_tiers:
            return []
        if any(cell.span > 1 or cell.depth > 1 or cell.has_icon for cell in (*self.header, *cells)):
            return []
        headings = [max(map(len, cell.text.translated.split()), default=0) for cell in self.header]
        columns = zip(*(map(len, row.words) for row in self.rows), *([headings] if headings else []), strict=True)
        return [max(column) + _GAP_LETTERS for column in columns]

    @property
    def folds(self) -> int:
        """How many runs of its rows stand side by side on a wide screen."""
        fitting = _WIDE_LETTERS // (sum(self.column_letters) + _GAP_LETTERS) if self.column_letters else 1
        return max(1, min(fitting, _MOST_FOLDS, len(self.rows) // (_FEWEST_TO_FOLD // 2)))


def site_table(kit: Kit, view: TableView) -> SiteTable:
    table = kit.tables.get(view.ref)
    regional = variants(kit, table) if table else ()

    def site_row(place: int, row: RowView, cells: tuple[PrintedCell, ...]) -> SiteRow:
        words = tuple(cell.text.translated for cell in row.cells)
        title = table.rows[row.number - 1].title if table else next(filter(None, words), "")
        shares = tuple(variant.shares[row.number - 1] for variant in regional)
        return SiteRow(f"{view.anchor}:{place}", title, cells, words, shares)  # No other anchor has a colon.

    head, body = view.sections()
    header, tiers = head[0] if head else (), tuple(head[1:])
    numbered = enumerate(zip(view.rows[len(tiers) :], body, strict=True), 1)
    rows = tuple(site_row(place, row, cells) for place, (row, cells) in numbered)
    labels = tuple(cell.text.translated for cell in header) if not tiers and _stacks(view, rows) else ()
    if not table:
        return SiteTable(view.anchor, view.caption.translated, view.caption, header, rows, labels, lower_tiers=tiers)
    return SiteTable(
        view.anchor,
        table.name,
        view.caption,
        header,
        rows,
        labels,
        table.ref,
        table.file,
        table.dice.label,
        regional,
        picker(kit, table.ref),
        columns_to_choose(kit, [table.ref]),
        lower_tiers=tiers,
        rows_are_results=all(
            shown.number == row.number for shown, row in zip(view.rows[len(tiers) :], table.rows, strict=False)
        ),
    )


def _stacks(view: TableView, rows: tuple[SiteRow, ...]) -> bool:
    is_regular = all(len(row.cells) == len(view.header) for row in rows)
    figures = sum(cell.kind in ("figure", "region") for cell in view.header)
    if len(view.header) < 4 or not is_regular or figures > _MOST_FIGURES:
        return False
    headings = (max(map(len, cell.text.translated.split()), default=0) for cell in view.header)
    columns = zip(headings, zip(*(row.words for row in rows), strict=True), strict=False)
    return sum(2 + max(heading, min(_WRAPS_AT, max(map(len, cells)))) for heading, cells in columns) > _PHONE_LETTERS


def regions_table(kit: Kit, table: RollTable, anchor: str) -> SiteTable:
    """Every region's rolls side by side, which reads without the script."""
    regional = variants(kit, table)
    header = [PrintedCell(table.columns[0].heading, "title")]
    header += [
        PrintedCell(Text.of(each.region.name, Break(), each.dice), "region", region=each.region.id) for each in regional
    ]
    rows = []
    for row in table.rows:
        shares = (variant.shares[row.number - 1] for variant in regional)
        cells = (PrintedCell(share.key, "region", region=share.region, favoured=share.favoured) for share in shares)
        rows.append(RowView(row.line, (PrintedCell(Text.of(row.title), "title"), *cells)))
    caption = say("What to roll for {table}. Favoured rows are in bold.", table=table.name)
    view = TableView(table.file, table.line, anchor, caption, tuple(header), tuple(rows))
    return structs.replace(site_table(kit, view), labels=(), derived=True)
