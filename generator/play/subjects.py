"""What a name means to `roll` and `odds`: a table, a generator, a procedure or a usage die."""

from generator.model.kit import Kit
from generator.model.names import Names, loose
from generator.model.pages import Table
from generator.model.problems import UnknownName, suggest
from generator.model.rules import Entry, Procedure, UsageDie
from generator.model.tables import RollTable
from generator.model.text import listed, slug
from generator.parse.rules.row_names import RowFinder

Subject = RollTable | Procedure | UsageDie


def kind_of(subject: Subject) -> str:
    if isinstance(subject, RollTable):
        return "generator" if subject.kind == "generator" else "table"
    return "procedure" if isinstance(subject, Procedure) else "usage-die"


def namesakes(kit: Kit, name: str) -> list[Subject]:
    wanted = loose(name.rpartition("#")[2])
    return [subject for subject in _subjects(kit) if loose(subject.id) == wanted]


def find_subject(kit: Kit, name: str, kind: str | None = None) -> Subject:
    called = [subject for subject in namesakes(kit, name) if kind in (None, kind_of(subject))]
    kinds = list(dict.fromkeys(map(kind_of, called)))
    if len({subject.ref for subject in called}) < len(called):
        raise UnknownName(f'more than one thing is called "{name}"', f"Add --kind {listed(kinds, 'or')}.")
    what = listed(kinds or ([kind] if kind else ["table", "procedure", "usage-die"]), "or").replace("-", " ")
    return Names(what, (subject for subject in _subjects(kit) if kind in (None, kind_of(subject)))).find(name)


def written_as_one(kit: Kit, name: str, column: str = "") -> Subject | None:
    """For a heading over tables that stand side by side, and have names of their own: a roll on each, or on one."""
    file, wanted = name.rpartition("#")[0], loose(name.rpartition("#")[2])
    sections = [each for page in kit.pages for each in page.sections if loose(each.id) == wanted]
    sections = [section for section in sections if file in ("", section.file)]
    blocks = [block for section in sections for block in section.blocks if isinstance(block, Table) and block.rolls]
    tables = [kit.tables[ref] for block in blocks for ref in block.rolls if not kit.tables[ref].outer]
    if len(blocks) != 1 or len(tables) < 2 or any(table.broken for table in tables):
        return None
    if any(each not in tables or loose(each.columns[0].name) == wanted for each in namesakes(kit, name)):
        return None
    if not column:
        section = next(section for section in sections if blocks[0] in section.blocks)
        steps = tuple(table.ref for table in tables)
        return Procedure(section.id, section.name, section.file, section.line, steps, entries=())
    names = ((table.name.rpartition(": ")[2], table.columns[0].name) for table in tables)
    called = [table for table, each in zip(tables, names, strict=True) if loose(column) in map(loose, each)]
    if not called and not any(each in tables for each in namesakes(kit, name)):
        hint = suggest(column, (table.name.rpartition(": ")[2] for table in tables))
        raise UnknownName(f'there is no column called "{column}" under {sections[0].name}', hint)
    return called[0] if len(called) == 1 else None


def find_entry(procedure: Procedure, name: str) -> Entry:
    entries = {entry.id: entry for entry in procedure.entries}
    if slug(name) not in entries:
        raise UnknownName(f'{procedure.name} has no entry called "{name}"', suggest(slug(name), entries))
    return entries[slug(name)]


def find_choice(tables: list[RollTable], written: str) -> tuple[str, int]:
    """The table and row that `Terrain=Forest` names."""
    name, _, row = written.partition("=")
    table = Names("step to choose from", (table for table in tables if table.chosen)).find(name)
    return table.ref, RowFinder(table).find(row)[0]


def _subjects(kit: Kit) -> list[Subject]:
    return [*kit.tables.values(), *kit.procedures, *kit.usage_dice]
