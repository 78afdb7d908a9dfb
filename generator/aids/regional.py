"""A table's page for each region, with every row's odds set against the base odds."""

from fractions import Fraction

from msgspec import Struct, structs

from generator.aids.results import Fact
from generator.aids.rule_lines import word_cell
from generator.aids.rulings import without_ruling_marks
from generator.aids.tables import PrintedCell, RowView, TableView, key_label, sentences
from generator.model.kit import Kit
from generator.model.pages import Prose
from generator.model.rules import Region
from generator.model.tables import RollTable, Row
from generator.model.text import Picture, Text, say, styled
from generator.play.regions import asked_odds, in_region
from generator.words.language import with_decimal_mark, worded


class OddsRow(Struct, frozen=True):
    key: Text
    art: Picture | None
    title: Text
    subtitle: Text
    stats: tuple[Fact, ...]
    details: tuple[Fact, ...]
    effects: Text
    favoured: bool
    odds: str
    bar: float  # Lengths, as percentages of the longest on any page.
    base_bar: float


class OddsPage(Struct, frozen=True):
    region: str
    name: str
    die: str
    note: Text
    rows: tuple[OddsRow, ...]


class RegionalView(Struct, frozen=True):
    file: str
    title: str
    pages: tuple[OddsPage, ...]
    credits: tuple[Text, ...]


def percent(odds: Fraction) -> str:
    number = f"{float(odds) * 100:.{1 if odds >= Fraction(1, 100) else 2}f}".rstrip("0").rstrip(".")
    return worded("{number}%", number=with_decimal_mark(number))


def regional_view(kit: Kit, table: RollTable, file: str) -> RegionalView:
    regions: list[Region | None] = [None, *kit.regions_of(table.ref)]
    longest = max(odds for region in regions for odds in in_region(table, region).odds())
    files = {table.file, *(region.odds[table.ref].file for region in regions if region)}
    pages = tuple(_page(kit, table, region, longest) for region in regions)
    return RegionalView(file, table.name, pages, tuple(kit.credits(files)))


def odds_view(kit: Kit, table: RollTable) -> tuple[Prose, TableView] | tuple[()]:
    """For the book: each row's odds in every region, and what the rule asked for. Nothing if they are the same."""
    regions = kit.regions_of(table.ref)
    odds = [(region, in_region(table, region).odds(), asked_odds(table, region.odds[table.ref])) for region in regions]
    if all(list(got) == asked for _, got, asked in odds):
        return ()
    rows = []
    for row, usual in zip(table.rows, table.odds(), strict=True):
        title = without_ruling_marks(kit, _words(kit, table, row)[1])
        cells = [PrintedCell(Text.of(title.translated), "title"), PrintedCell(Text.of(percent(usual)), "figure")]
        for region, all_got, all_asked in odds:
            got, asked = percent(all_got[row.number - 1]), percent(all_asked[row.number - 1])
            note = styled("quiet", f"\N{NO-BREAK SPACE}({asked})") if asked != got else Text()
            is_favoured = row.number in region.odds[table.ref].favoured
            cells.append(PrintedCell(Text.of(got, note), "region", region=region.id, favoured=is_favoured))
        rows.append(RowView(0, tuple(cells)))
    header = (
        PrintedCell(Text.of(table.name), "title"),
        PrintedCell(Text.of(kit.settings.anywhere), "figure"),
        *(PrintedCell(Text.of(region.name), "region", region=region.id) for region in regions),
    )
    lead_in = say(
        "The chance of each result. In brackets is the share asked for, where the die cannot give it exactly."
    )
    return Prose(0, lead_in), TableView(table.file, 0, "", Text(), header, tuple(rows))


def _page(kit: Kit, table: RollTable, region: Region | None, longest: Fraction) -> OddsPage:
    regional, base = in_region(table, region), table.odds()
    stated = region.odds[table.ref] if region else None
    rows = []
    for row, odds, usual in zip(regional.rows, regional.odds(), base, strict=True):
        row = structs.replace(row, cells=tuple(without_ruling_marks(kit, cell) for cell in row.cells))
        effects = without_ruling_marks(kit, sentences(row))
        favoured = bool(stated and row.number in stated.favoured)
        bars = round(float(odds / longest) * 100, 2), round(float(usual / longest) * 100, 2)
        rows.append(
            OddsRow(key_label(regional, row), *_words(kit, table, row), effects, favoured, percent(odds), *bars)
        )
    if not region:
        return OddsPage("", kit.settings.anywhere, regional.dice.label, Text(), tuple(rows))
    return OddsPage(region.id, region.name, regional.dice.label, without_ruling_marks(kit, region.note), tuple(rows))


def _words(
    kit: Kit, table: RollTable, row: Row
) -> tuple[Picture | None, Text, Text, tuple[Fact, ...], tuple[Fact, ...]]:
    """The art, title, subtitle, stats and other details."""
    roles = kit.roles_of(table)
    facts = {
        column.id: Fact(roles.short.get(column.id, column.heading.translated), word_cell(kit, column, cell), column.id)
        for column, cell in zip(table.columns, row.cells, strict=True)
        if cell and column.id not in roles.aside and (column.id, cell.plain) != (roles.count, "1")
    }
    nothing = Fact("", Text())
    art = facts.pop(roles.art, nothing).text.find(Picture)
    subtitle = facts.pop(roles.subtitle, nothing).text
    stats = tuple(facts.pop(id) for id in (roles.count, *roles.stats) if id in facts)
    title, *details = facts.values() or [nothing]
    return art[0] if art else None, title.text, subtitle, stats, tuple(details)
