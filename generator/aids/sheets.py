"""Tracker sheets, from the blocks that kit.toml lists."""

from fractions import Fraction
from itertools import groupby

from msgspec import Struct

from generator.aids.blocks import View, views
from generator.aids.pages import quoted
from generator.model.kit import Kit
from generator.model.rules import UsageDie
from generator.model.settings import Sheet, SheetBlock
from generator.model.text import Text, say
from generator.play.usage import mean_rolls, rolls_until
from generator.settle.party import party_size
from generator.words.language import die_label, with_decimal_mark, worded

_NARROW, _USUAL, _WIDE = 0.85, 1.0, 2.6


class LogColumn(Struct, frozen=True):
    label: str  # Empty for a heading to write in.
    left: float  # As fractions of the log's width.
    width: float


class BlockView(Struct, frozen=True):
    kind: str
    title: str
    labels: tuple[str, ...] = ()
    filled: str = ""  # What is already written in the first field, or which size is ringed.
    count: int = 0
    numbered: bool = False
    columns: tuple[LogColumn, ...] = ()
    rows: tuple[tuple[Text | str, ...], ...] = ()
    views: tuple[View, ...] = ()


class SheetView(Struct, frozen=True):
    title: str
    subtitle: str
    player: str
    per_page: int
    track: tuple[str, ...]
    bands: tuple[tuple[tuple[BlockView, ...], ...], ...]  # Down the sheet; in each, one column of blocks or two.
    credits: tuple[Text, ...]
    repeats: bool  # Blank copies fill up its last page.


def sheet_views(kit: Kit) -> tuple[tuple[SheetView, ...], ...]:
    """For each sheet in kit.toml, a copy for each player or group of players, and last a blank one if it repeats."""
    names = list(kit.settings.party)
    found = []
    for sheet in kit.settings.sheets.sheet:
        places = max((block.party for block in sheet.blocks), default=0)
        if sheet.each_player:
            copies = [*(_sheet(kit, sheet, name, []) for name in names), _sheet(kit, sheet, "", [])]
        else:
            groups = [names[start : start + places] for start in range(0, len(names), places)] if places else []
            copies = [_sheet(kit, sheet, "", group) for group in groups or [[]]]
        found.append(tuple(copies))
    return tuple(found)


def _sheet(kit: Kit, sheet: Sheet, player: str, party: list[str]) -> SheetView:
    die = kit.usage_die(sheet.track) if sheet.track else None
    first_fields = next((block for block in sheet.blocks if block.kind == "fields" and block.labels), None)
    bands = []
    for across, grouped in groupby(sheet.blocks, lambda block: block.column == "both"):
        blocks = [(block.column, _block(kit, block, die, player, party, block is first_fields)) for block in grouped]
        sides = ("both",) if across else ("left", "right")
        bands.append(tuple(tuple(view for column, view in blocks if column == side) for side in sides))
    files = {kit.section_names.find(block.section).file for block in sheet.blocks if block.section}
    credits = kit.credits({*files, sheet.credit, die.file if die else ""})
    return SheetView(
        sheet.title,
        sheet.subtitle or ("" if first_fields else player),
        player,
        sheet.per_page,
        (*map(die_label, die.sizes), die.empty) if die else (),
        tuple(bands),
        tuple(credits),
        repeats=not player and not party and (sheet.each_player or sheet.per_page > 1),
    )


def _block(
    kit: Kit, block: SheetBlock, die: UsageDie | None, player: str, party: list[str], names_player: bool
) -> BlockView:
    if block.kind == "rules":
        sections = quoted(kit, [block.section] if block.section else [])
        shown = (view for s in sections for view in views(kit, s.file, s.blocks, small=True, regions=False))
        return BlockView("rules", block.title, views=tuple(shown))
    if block.kind == "log":
        return BlockView(
            "log", block.title, count=block.count, numbered=bool(block.numbered), columns=_columns(block, party)
        )
    if block.kind == "sizes" and die:
        size = party_size(die, player, kit.settings.party.get(player, ""))
        return BlockView("sizes", block.title, tuple(map(die_label, die.sizes)), die_label(size) if size else "")
    if block.kind == "lasts" and die:
        rows: tuple[tuple[Text | str, ...], ...] = (
            (say("On average"), *(_mean(die, size) for size in die.sizes)),
            (
                say("Half are {empty} by", empty=die.empty),
                *(str(rolls_until(die, size, Fraction(1, 2))) for size in die.sizes),
            ),
        )
        return BlockView("lasts", block.title, tuple(map(die_label, die.sizes)), rows=rows)
    return BlockView(block.kind, block.title, block.labels, player if names_player else "", block.count)


def _mean(die: UsageDie, size: int) -> str:
    return with_decimal_mark(f"{float(mean_rolls(die, size)):.1f}".removesuffix(".0"))


def _columns(block: SheetBlock, party: list[str]) -> tuple[LogColumn, ...]:
    shares = [(block.numbered, _NARROW)] if block.numbered else []
    shares += [(label, _WIDE if label in block.wide else _USUAL) for label in block.labels]
    shares += [("".join(party[place : place + 1]), 1.35) for place in range(block.party)]
    shares += [] if block.labels or block.party else [(worded("Notes"), _WIDE)]
    whole, left, columns = sum(share for _, share in shares), 0.0, []
    for label, share in shares:
        columns.append(LogColumn(label, left, share / whole))
        left += share / whole
    return tuple(columns)
