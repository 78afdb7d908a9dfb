"""Where a cell names another table: in a link, in square brackets, or in a Dice Roller call."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from generator.model.names import loose
from generator.model.problems import UnknownName, suggest
from generator.model.rolls import ANY_COLUMN, Draw
from generator.model.tables import RollTable
from generator.model.text import Code, Link, Slot, Text, slug
from generator.parse.patterns import regex
from generator.parse.rules import phrases
from generator.parse.rules.scope import RuleError, Scope, is_for_effects

_BRACKETS = regex(r"\[([^\[\]\n]{1,80})\]")
_TABLE_AND_COLUMN = regex(r"(.+?) ?[:./|›] ?(.+)")
_IN_WORDS = regex(rf"\b(?:{phrases.ON}|{phrases.AND}) (?:the )?(?=[^\W\d])", re.I)
_NAME_ENDS = regex(
    rf" (?:{phrases.TABLE})\b|[^\w\s'’-]|$| (?:{phrases.TIMES_IN_A_WORD}|{phrases.AND}|{phrases.ADVANTAGE})\b"
    rf"| (?:(?:{phrases.ADD}) )?[-+−][0-9]",
    re.I,
)
_SAYS_ROLL = regex(rf"\b(?:{phrases.REROLL}|{phrases.ROLL})", re.I)
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"), ("x", ""), ("en", ""),
            ("n", ""), ("i", "us"), ("people", "person"), ("children", "child"))  # fmt: skip


class Mention(NamedTuple):
    start: int
    end: int
    draw: Draw
    form: Literal["link", "slot", "words"]
    by_name: bool = True  # Its words are the table's name or a column's.


def name_forms(name: str) -> list[str]:
    """The name first, and then what it may be in the singular or the plural."""
    name = loose(name)
    singulars = (name.removesuffix(many) + one for many, one in _PLURALS if name.endswith(many))
    plurals = (name.removesuffix(one) + many for many, one in _PLURALS if name.endswith(one))
    return [name, *singulars, *plurals] if name else []


class MentionFinder:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def find(self, cell: Text, table: RollTable, line: int) -> list[Mention]:
        """In order. `table` is the cell's own."""
        flat, found, taken = cell.flat, [], set[int]()
        for start, end, node in cell.spans():
            if isinstance(node, Link | Slot | Code):
                taken.update(range(start, end))
                with self._scope.at(table.file, line):
                    found += self._linked(node, start, end, table, bool(_SAYS_ROLL.search(flat)))
        for match in _BRACKETS.finditer(flat) if "[" in flat else ():
            if taken.isdisjoint(range(*match.span())) and (draw := self._named(match[1].strip(), table, line)):
                found.append(Mention(*match.span(), draw, "slot"))
        if _SAYS_ROLL.search(flat):
            found += (each for each in self._in_words(flat, table) if taken.isdisjoint(range(each.start, each.end)))
        return sorted(found, key=lambda mention: mention.start)

    def _linked(
        self, node: Link | Slot | Code, start: int, end: int, home: RollTable, says_roll: bool
    ) -> list[Mention]:
        if isinstance(node, Slot):
            draw = self._called(node)
            return [Mention(start, end, draw, "slot")] if draw else []
        linked = self._scope.linked_tables(Text((node,)), whole_pages=says_roll or home.kind == "generator")
        if isinstance(node, Code) or not linked:
            return []
        label = Text(node.nodes).plain.rpartition("›")[2]
        names = set(name_forms(label))
        is_the_table = any(f"-{name}-" in f"-{slug(linked[0].name)}-" for name in names)
        column = next((column.id for column in linked[0].columns if loose(column.name) in names), "")
        is_one_of_several = column and len(linked[0].columns) > 1 and loose(linked[0].name) not in names
        draw = Draw(linked[0].ref, column=column if is_one_of_several else "")
        return [Mention(start, end, draw, "link", is_the_table or bool(column))]

    def _called(self, slot: Slot) -> Draw | None:
        """Dice Roller picks evenly from any table or list, with or without a die."""
        scope, text = self._scope, Text((slot,))
        tables = [scope.kit.tables[slot.table]] if slot.table else scope.linked_tables(text, whole_pages=True)
        table = next(iter(tables), None) or next(filter(None, map(scope.even_table_at, scope.places(text))), None)
        if not table:
            return None
        columns = {slug(form): column.id for column in table.columns for form in (column.name, column.heading.plain)}
        if slot.column and slug(slot.column) not in columns:
            hint = suggest(slot.column, (column.name for column in table.columns))
            raise RuleError("slot", f'{table.name} has no column called "{slot.column}"', hint, "warning")
        column = ANY_COLUMN if slot.any_cell else columns.get(slug(slot.column), "") if slot.column else ""
        return Draw(table.ref, column=column, times=slot.count, dice=slot.lookup)

    def _named(self, name: str, home: RollTable, line: int) -> Draw | None:
        """The nearest table or column of that name. Other words in brackets are only words."""
        with self._scope.at(home.file, line):
            if draw := self._nearest(name, home) or self._column_of_table(name, home):
                return draw
            if table := self._scope.even_table_called(name_forms(name), home):
                return Draw(table.ref)
            if home.kind == "generator" and name[:1].isalpha() and len(name) > 1:
                hint = suggest(name, (table.name for table in self._scope.kit.tables.values()), "Add one.")
                raise RuleError("slot", f"no table or column is called [{name}], so it stays as words", hint, "warning")
        return None

    def _nearest(self, name: str, home: RollTable) -> Draw | None:
        named = [(rank, *each) for rank, form in enumerate(name_forms(name)) for each in self._by_name.get(form, ())]
        section = self._scope.section_of(home)

        def distance(rank: int, table: RollTable, column: str) -> tuple[bool, ...]:
            is_itself = table.ref == home.ref and (not column or len(home.columns) == 1)
            elsewhere = table.file != home.file
            return is_itself, elsewhere, elsewhere or self._scope.section_of(table) != section, bool(column), rank > 0

        nearest = min((distance(*each) for each in named), default=None)
        found = {
            table.ref: (table, column) for rank, table, column in named if distance(rank, table, column) == nearest
        }
        if len(found) > 1:
            hint = f"Link to the one that is meant: {', '.join(list(found)[:8])}."
            raise RuleError(
                "ambiguous", f"[{name}] could be more than one table, so it stays as words", hint, "warning"
            )
        return next((Draw(ref, column=id if len(t.columns) > 1 else "") for ref, (t, id) in found.items()), None)

    def _column_of_table(self, name: str, home: RollTable) -> Draw | None:
        """`[Weather: Winter]`."""
        match = _TABLE_AND_COLUMN.fullmatch(name)
        draw = self._nearest(match[1], home) if match else None
        if not match or not draw:
            return None
        columns = (column for column in self._scope.kit.tables[draw.table].columns if column.id in name_forms(match[2]))
        return next((Draw(draw.table, column=column.id) for column in columns), None)

    def _in_words(self, flat: str, home: RollTable) -> Iterator[Mention]:
        """`Roll on the Gems table`, with no link. A procedure's step is left to its procedure."""
        scope = self._scope
        for match in _IN_WORDS.finditer(flat):
            for end in _NAME_ENDS.finditer(flat, match.end(), match.end() + 80):
                name = flat[match.end() : end.start()]
                try:
                    table = scope.kit.table_names.find(name, home.file) if name in scope.kit.table_names else None
                except UnknownName:
                    break
                if table and not (table.ref in scope.steps and home.ref in scope.steps):
                    yield Mention(match.end(), end.start(), Draw(table.ref), "words")
                    break

    @cached_property
    def _by_name(self) -> dict[str, list[tuple[RollTable, str]]]:
        """Each table, and each column with its table."""
        index: dict[str, list[tuple[RollTable, str]]] = {}
        for table in self._scope.kit.tables.values():
            index.setdefault(loose(table.name), []).append((table, ""))
            for column in (
                column for column in table.columns if not is_for_effects(column) and table.kind != "generator"
            ):
                index.setdefault(loose(column.name), []).append((table, column.id))
        return index
