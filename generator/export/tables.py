"""Which tables an export has, what they are called, and what is said beside each."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct

from generator.model.effects import AddMark
from generator.model.kit import Kit
from generator.model.pages import Prose
from generator.model.rules import Region
from generator.model.tables import Column, RollTable
from generator.model.text import UniqueNames, slug
from generator.play.regions import in_region
from generator.words.language import colon, worded

_NAME_BYTES = 100
_RESERVED_ON_WINDOWS = ["con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))]
_MOST_PARAGRAPHS = 3


class ExportedTable(Struct, frozen=True):
    """A table as it is rolled anywhere or in one region, whole or in one column."""

    table: RollTable
    region: Region | None
    column: Column | None
    stem: str  # A file name that no other has.

    @property
    def name(self) -> str:
        name = self.table.name or self.stem
        name = f"{name}{colon()}{self.column.name}" if self.column else name
        return f"{name} ({self.region.name})" if self.region else name


def exported_tables(kit: Kit) -> list[ExportedTable]:
    """Single columns come last, so that they take no name that a whole table had in an earlier export."""
    stems, found = UniqueNames(_RESERVED_ON_WINDOWS), []
    for table, column in _tables_and_columns(kit):
        name = kit.short_name(table)
        name = name if name == table.id else f"{table.file.rpartition('.')[0]} {table.id}"
        for region in (None, *kit.regions_of(table.ref)):
            stem = slug(" ".join([name, *(part.id for part in (column, region) if part)]))
            stem = stem.encode()[:_NAME_BYTES].decode(errors="ignore")
            found.append(ExportedTable(in_region(table, region), region, column, stems.claim(stem or "table")))
    return found


def _tables_and_columns(kit: Kit) -> Iterator[tuple[RollTable, Column | None]]:
    sound = [table for table in kit.tables.values() if not table.broken]
    yield from ((table, None) for table in sound)
    yield from ((table, each) for table in sound if table.kind in ("separate", "choice") for each in table.columns)


def introduce(kit: Kit, table: RollTable) -> list[str]:
    """The paragraphs just above the table, and its place in any procedure."""
    page = kit.links.pages.get(table.file)
    sections = [section for section in (page.sections if page else ()) if section.line <= table.line]
    above = [block for section in sections[-1:] for block in section.blocks if block.line < table.line]
    prose = list(takewhile(lambda block: isinstance(block, Prose), reversed(above)))[:_MOST_PARAGRAPHS]
    lines = [block.text.translated for block in reversed(prose) if isinstance(block, Prose) and block.kind != "code"]
    for procedure in kit.procedures:
        if table.ref in procedure.steps:
            steps = " → ".join(kit.tables[ref].name for ref in procedure.steps)
            lines.append(worded("For {procedure}, roll these in turn: {steps}.", procedure=procedure.name, steps=steps))
    return [line for line in lines if line]


def footnotes(kit: Kit, table: RollTable) -> list[str]:
    """What must travel with the table: the meaning of the marks that it gives, and its credits."""
    given = dict.fromkeys(effect.mark for effect in table.all_effects if isinstance(effect, AddMark))
    marks = [kit.marks[id] for id in given if id in kit.marks]
    meanings = [
        " ".join(
            [mark.name + worded(":"), mark.text.translated, *(effect.sentence.translated for effect in mark.effects)]
        )
        for mark in marks
    ]
    return meanings + [credit.translated for credit in kit.credits([table.file, *(mark.file for mark in marks)])]
