"""Procedures: a `Rolls in order:` line, and in the same section an optional table of entries."""

import re
from itertools import pairwise

from generator import limits
from generator.model.dice import Dice
from generator.model.names import loose
from generator.model.pages import Field, Group, Prose, Section, Table
from generator.model.problems import AmbiguousName, UnknownName
from generator.model.rules import Entry, Procedure
from generator.model.tables import Range, RollTable
from generator.model.text import Link, Text, UniqueNames, slug
from generator.parse.chances import find_chances
from generator.parse.dice import find_dice
from generator.parse.languages.english import english_key, other_words
from generator.parse.patterns import regex
from generator.parse.rules.scope import RuleError, Scope, cell_under, columns_of, lookup_tables, split_text
from generator.parse.tables.keys import parse_key, resolve
from generator.parse.tables.lists import cells_of
from generator.parse.vocabulary import NUMBER

_CHANGES_A_ROLL = r"if|unless|when|only|optional|twice|thrice|times|each|per|or|\w*advantage|x?[0-9]+x?"
_AN_ASIDE = regex(rf" \((?![^()]*\b(?:{_CHANGES_A_ROLL})\b)[^()×]*\)$", re.I)  # "(at dawn)"
_LIKE_A_CHANCE = regex(rf"\b{NUMBER}[- ](?:in|out of)[- ](?:{NUMBER}\b|\d)|\d ?%|\d/\d|\d on (?:an? )?\d*d\d", re.I)


def read_procedures(scope: Scope) -> tuple[Procedure, ...]:
    listing = [
        (section, fields["rolls in order"]) for section, fields in scope.with_fields if "rolls in order" in fields
    ]
    listing += [(section, field) for section in scope.sections if (field := _steps_in_a_list(scope, section))]
    headed = scope.tables_headed("starts at") if listing else ()
    entry_tables = {section.ref: (table, names) for section, table, names in headed}
    procedures = []
    for section, field in listing:
        faults = len(scope.problems)
        steps = _steps(scope, section, field)
        if len(scope.problems) > faults:
            scope.damaged.add(loose(section.id))
        if steps:
            found = entry_tables.get(section.ref)
            entries = _entries(scope, section, steps, *found) if found else ()
            _find_lost_columns(scope, section, steps)
            entries = entries or (Entry(section.id, section.name, field.line, 0),)
            procedures.append(Procedure(section.id, section.name, section.file, field.line, tuple(steps), entries))
    return tuple(procedures)


def _steps_in_a_list(scope: Scope, section: Section) -> Field | None:
    """A bare `Rolls in order:`, with a list beneath it that names some table."""
    for above, below in pairwise(section.blocks):
        if isinstance(above, Prose) and isinstance(below, Group) and below.tag in ("ol", "ul"):
            words = above.text.plain
            if words.endswith(":") and english_key(words[:-1].strip()) == "rolls in order":
                items = [item for _, item in cells_of(below)]
                if any(item.plain in scope.kit.table_names or scope.linked_tables(item) for item in items):
                    return Field(above.line, "rolls in order", Text.join(items, ", "), above.text)
    return None


def _steps(scope: Scope, section: Section, field: Field) -> list[str]:
    names = split_text(field.value, rf"[,;→]|->|\b(?:then|{other_words('then')})\b")
    names = [part for name in names for part in _either_side_of_arrows(scope, name)]
    if names and names[-1].plain.rstrip(".") not in scope.kit.table_names:
        names[-1:] = _either_side_of_and(scope, names[-1])
    steps: list[str] = []
    with scope.at(section.file, field.line):
        if not 0 < len(names) <= limits.PROCEDURE_STEPS:
            raise RuleError("limit", f"a procedure has from 1 to {limits.PROCEDURE_STEPS} steps", "List its tables.")
        for name in names:
            with scope.at(section.file, field.line):
                table = _step(scope, name, section.file)
                if table.ref in steps:
                    raise RuleError("procedure", f"{table.name} is listed twice", "List each table once.")
                steps.append(table.ref)
    return steps


def _either_side_of_arrows(scope: Scope, name: Text) -> list[Text]:
    """`Sky > Mood` is two steps, but `Depth > 10` may be one."""
    return [name] if name.plain.rstrip(".") in scope.kit.table_names else split_text(name, " > ")


def _either_side_of_and(scope: Scope, last: Text) -> list[Text]:
    """`Sky, Traveller and Mood` needs no second comma, but `Hill and Dale` may be one step."""
    pair = split_text(last, rf" (?:and|{other_words('and')}) ")
    return (
        pair if any(name.plain.rstrip(".") in scope.kit.table_names or scope.places(name) for name in pair) else [last]
    )


def _step(scope: Scope, written: Text, near: str) -> RollTable:
    name = re.sub(f"^(?:and|{other_words('and')}) ", "", written.plain).rstrip(".")
    if written.find(Link) and (aside := _AN_ASIDE.search(name)):
        name = name[: aside.start()]
    try:
        return scope.table(written, near, name)
    except AmbiguousName:
        raise
    except UnknownName:
        if table := scope.table_to_choose_from(written, near, name):
            return table
        raise


def _entries(scope: Scope, section: Section, steps: list[str], table: Table, names: list[str]) -> tuple[Entry, ...]:
    entries, ids = [], UniqueNames()
    for row in filter(lambda row: any(row.cells), table.rows):
        dice, succeeds = None, tuple[Range, ...]()
        with scope.at(section.file, row.line):
            dice, succeeds = _chance(cell_under(row, names, "chance").plain)
        with scope.at(section.file, row.line):
            written = cell_under(row, names, "starts at")
            if loose(section.id) in scope.damaged and written.plain not in scope.kit.table_names:
                continue  # Most likely the step that is already reported.
            start = scope.table(written, section.file)
            if start.ref in steps:
                name = row.cells[0].plain
                id = ids.claim(slug(name) or "entry")
                entries.append(Entry(id, name, row.line, steps.index(start.ref), dice, succeeds))
            elif loose(section.id) not in scope.damaged:
                hint = f"Start at one of: {', '.join(scope.kit.tables[ref].name for ref in steps)}."
                raise RuleError("procedure", f"{start.name} is not a step of {section.name}", hint)
    return tuple(entries)


def _find_lost_columns(scope: Scope, section: Section, steps: list[str]) -> None:
    step_names = {loose(scope.kit.tables[ref].name) for ref in steps}
    for table, names in lookup_tables(section):
        for heading, cells in columns_of(table):
            if "starts at" not in names:
                if all(loose(cell.plain) in step_names for cell in cells):
                    scope.misnamed(section.file, table.line, heading, "Starts at")
            elif "chance" not in names and any(_LIKE_A_CHANCE.search(cell.plain) for cell in cells):
                scope.misnamed(section.file, table.line, heading, "Chance")


def _chance(text: str) -> tuple[Dice | None, tuple[Range, ...]]:
    """`9-10 on 1d10`, `1-in-6` or `25%`. Words alone mean that there is no roll."""
    if found := next(find_dice(text), None):
        match, dice = found
        key = parse_key(re.sub(rf" (?:on|{other_words('on')})(?: an?| un| einem)? $", "", text[: match.start()]))
        ranges = resolve([key], dice)[0] if key else ()
        if ranges and dice.low <= ranges[0][0] and ranges[-1][1] <= dice.high:
            return dice, ranges
    elif (chances := find_chances(text)) and chances[0].start == 0 and text[0] in "0123456789.":
        if 0 < chances[0].ways <= chances[0].out_of <= limits.DICE_SPREAD:
            return Dice.single(chances[0].out_of), ((1, chances[0].ways),)
    elif not re.match(r"\d", text) and not _LIKE_A_CHANCE.search(text):
        return None, ()
    raise RuleError(
        "procedure", f'"{text}" is not a chance that can be rolled', 'Write it like "5-6 on 1d6", "1-in-6" or "25%".'
    )
