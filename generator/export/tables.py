"""What the table exports share: which tables there are, their dice as arithmetic, and each row as words."""

from collections.abc import Iterator

from msgspec import Struct, structs

from generator.model.dice import Dice
from generator.model.effects import AddMark
from generator.model.kit import Kit
from generator.model.rules import Region
from generator.model.tables import Range, RollTable, Row
from generator.model.text import UniqueNames, slug
from generator.play.tint import tinted

_NAME_BYTES = 100
_RESERVED_ON_WINDOWS = ["con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))]


class Variant(Struct, frozen=True):
    """A table as it is rolled in one region, or anywhere."""

    table: RollTable
    region: Region | None
    stem: str  # A file name that no other has.

    @property
    def name(self) -> str:
        name = self.table.name or self.stem
        return f"{name} ({self.region.name})" if self.region else name


def variants(kit: Kit) -> Iterator[Variant]:
    stems = UniqueNames(_RESERVED_ON_WINDOWS)
    for table in (table for table in kit.tables.values() if not table.broken):
        name = kit.short_name(table)
        name = name if name == table.id else f"{table.file.rpartition('.')[0]} {table.id}"
        for region in (None, *kit.regions_of(table.ref)):
            stem = slug(f"{name} {region.id if region else ''}").encode()[:_NAME_BYTES].decode(errors="ignore")
            yield Variant(tinted(table, region), region, stems.claim(stem or "table"))


def formula(dice: Dice, shift: int = 0) -> str:
    """Only sums, products and kept dice, which every roller reads alike. A d66 is `1d6 * 10 + 1d6`."""
    terms: list[tuple[str, int]] = []
    for term in dice.terms:
        if term.kind == "digits":
            terms += [(f"1d{term.sides}", term.times * 10**place) for place in reversed(range(term.count))]
        else:
            terms.append((str(structs.replace(term, times=1)), term.times))
    if constant := dice.constant + shift:
        terms.append((str(abs(constant)), 1 if constant > 0 else -1))
    pieces = (f"{'-' if times < 0 else '+'} {text}{f' * {abs(times)}' * (abs(times) != 1)}" for text, times in terms)
    return " ".join(pieces).removeprefix("+ ")


def results(table: RollTable) -> list[tuple[Range, Row]]:
    """One for each unbroken range, in ascending order."""
    return sorted(((span, row) for row in table.rows for span in row.ranges), key=lambda result: result[0])


def row_words(kit: Kit, table: RollTable, row: Row) -> list[str]:
    """The row as lines of plain text: its result, its other cells, and its effects."""
    art = kit.roles_of(table).art
    cells = [(c.heading.plain, cell.plain) for c, cell in zip(table.columns, row.cells, strict=True) if c.id != art]
    labelled = len(cells) > 2
    lines = [f"{label}: {words}" if index and labelled and label else words
             for index, (label, words) in enumerate(cells) if words]  # fmt: skip
    return [*lines, *(effect.sentence.plain for effect in row.effects if effect.sentence)]


def footnotes(kit: Kit, table: RollTable) -> list[str]:
    """What must travel with the table: the meaning of the marks that it gives, and its credits."""
    given = dict.fromkeys(effect.mark for row in table.rows for effect in row.effects if isinstance(effect, AddMark))
    marks = [kit.marks[id] for id in given if id in kit.marks]
    meanings = [" ".join([f"{m.name}:", m.text.plain, *(e.sentence.plain for e in m.effects)]) for m in marks]
    return meanings + [credit.plain for credit in kit.credits([table.file, *(mark.file for mark in marks)])]
