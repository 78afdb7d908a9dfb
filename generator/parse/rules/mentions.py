"""Where a cell names another table: in a link, in square brackets, in a Dice Roller call, or in bare words."""

import re
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec import structs

from generator.model.names import loose, without_numbering
from generator.model.pages import Prose
from generator.model.problems import suggest
from generator.model.rolls import ANY_COLUMN, Draw
from generator.model.tables import RollTable
from generator.model.text import Code, Link, Slot, Text, has_style, slug
from generator.parse.patterns import regex
from generator.parse.rules import phrases
from generator.parse.rules.scope import RuleError, Scope, is_for_effects

_BRACKETS = regex(r"\[([^\[\]\n]{1,80})\]|(?<![{$\w])\{([^\W\d][\w '’-]{1,60})\}")
_TABLE_AND_COLUMN = regex(r"(.+?) ?[:./|›] ?(.+)")
_BEFORE_A_NAME = regex(
    rf"(?:the |(?P<any>(?:{phrases.ANOTHER}|an?) ))?(?:random )?"
    rf"(?P<table>(?:{phrases.TABLE}) (?:(?:of|for) )?|table[:.] ?)?[\"“‘']?",
    re.I,
)
_AFTER_A_NAME = regex(rf"[\"”’']?(?P<table> (?:(?:supplemental|random|roll) )?(?:{phrases.TABLE})\b)?", re.I)
_A_LONGER_NAME = regex(rf"(?: (?!and |or )[\w'’-]+){{1,2}} (?:{phrases.TABLE})\b", re.I)
_NAME = regex(r"[\w'’-]+(?:(?: & | |/|\.(?=[0-9]))[\w'’-]+){0,7}")
_COLUMN_FIRST = regex(r"(?:the )?([\w '’-]{1,40}) column (?:of|in|on) ", re.I)
_COLUMN_AFTER = regex(
    r",? \((?:(?:use|using) )?(?:the )?([\w '’-]{1,40}?)(?: column)?\)"
    r"|,? (?:(?:and )?(?:use|using|in|under|on) )?(?:the )?([\w '’-]{1,40}?) column\b",
    re.I,
)
_NUMBERED = regex(r"(?:sub-?)?table-(?:[0-9]+(?:-[0-9]+)?[a-z]?|[a-z])(?=-)")  # In an anchor.
_AROUND_A_NAME = regex(r"^(?:random-|table-of-)|-(?:sub-?)?(?:table|chart|list|oracle)$")
_ORDER_IN_A_LINK = regex(r".*\broll\w* (?:.+ )?(?:on|from) (?:the )?(?=\S)", re.I)
_ROLLS_ON = regex(r"\broll (?:\S+ ){0,2}(?:on|from) (?:the )?$", re.I)
_SAYS_ROLL = regex(rf"\b(?:{phrases.REROLL}|{phrases.ROLL})", re.I)
_ANY_RESULT = ("result", "entry", "option", "name", "type", "kind")
_OF_ROLLING = regex(r"[^.]*\b(?:roll|table|[0-9]*d[0-9]+)", re.I)
_ROLLS_OF_PLAYERS = ("attack", "check", "die", "save", "saving throw", "skill", "test")
_PLURALS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe"), ("men", "man"), ("x", ""), ("en", ""),
            ("n", ""), ("i", "us"), ("people", "person"), ("children", "child"))  # fmt: skip


_Index = dict[str, list[tuple[RollTable, str]]]  # By name, each table, and each column's id with its table.


class Mention(NamedTuple):
    start: int
    end: int
    draw: Draw
    form: Literal["link", "slot", "call", "words"]
    by_name: bool = True  # Its words are the table's name or a column's.
    is_called_a_table: bool = False  # As in "the Gems table".
    is_a_detail: bool = False  # Its words name what the table's section describes, such as a monster.
    words_end: int = 0  # In an order, past any such words that go with it.


def name_forms(name: str) -> list[str]:
    """The name first, and then what it may be in the singular or the plural."""
    name = loose(name)
    singulars = (name.removesuffix(many) + one for many, one in _PLURALS if name.endswith(many))
    plurals = (name.removesuffix(one) + many for many, one in _PLURALS if name.endswith(one))
    return [name, *singulars, *plurals] if name else []


class MentionFinder:
    def __init__(self, scope: Scope) -> None:
        self._scope = scope

    def find(self, cell: Text, table: RollTable, line: int) -> "CellMentions":
        """`table` is the cell's own."""
        flat, found, taken = cell.flat, [], set[int]()
        for start, end, node in cell.spans():
            if isinstance(node, Link | Slot | Code):
                taken.update(range(start, end))
                with self._scope.at(table.file, line):
                    found += self._linked(node, start, end, table, flat)
            elif has_style(node, "whole") and flat[start] == "[":  # It was escaped.
                taken.add(start)
        for match in _BRACKETS.finditer(flat) if "[" in flat or "{" in flat else ():
            name = (match[1] or match[2]).strip()
            if taken.isdisjoint(range(*match.span())) and (draw := self._named(name, table, line)):
                found.append(Mention(*match.span(), draw, "slot"))
        return CellMentions(self, table, sorted(found, key=lambda mention: mention.start))

    def _linked(self, node: Link | Slot | Code, start: int, end: int, home: RollTable, words: str) -> list[Mention]:
        if isinstance(node, Slot):
            draw = self._called(node)
            return [Mention(start, end, draw, "call")] if draw else []
        scope, link = self._scope, Text((node,))
        linked = scope.linked_tables(link, whole_pages=home.kind == "generator" or bool(_SAYS_ROLL.search(words)))
        if not linked and _ROLLS_ON.search(words[max(0, start - 40) : start]):
            linked = list(filter(None, map(scope.plain_list_at, scope.places(link))))
        if isinstance(node, Code) or not linked:
            return []
        label = Text(node.nodes).flat
        if order := _ORDER_IN_A_LINK.match(label):  # Its words are read like any others, and the rest is the table.
            return [Mention(start + order.end(), end, Draw(linked[0].ref), "link")]
        label = Text(node.nodes).plain.rpartition("›")[2]
        names = set(name_forms(label))
        is_the_table = any(f"-{name}-" in f"-{slug(linked[0].name)}-" for name in names)
        column = next((column.id for column in linked[0].columns if loose(column.name) in names), "")
        is_one_of_several = column and len(linked[0].columns) > 1 and loose(linked[0].name) not in names
        draw = Draw(linked[0].ref, column=column if is_one_of_several else "")
        is_a_detail = is_the_table and not column and self._is_a_detail(linked[0])
        by_name = bool(column) or (is_the_table and not is_a_detail)
        return [Mention(start, end, draw, "link", by_name, is_a_detail=is_a_detail)]

    def _is_a_detail(self, table: RollTable) -> bool:
        """As a table of moods is, under the description of a ghoul. Its rows are no kinds of ghoul."""
        heading = loose(table.columns[0].name).split("-")
        kinds = {form for word in (*table.name.split(), *_ANY_RESULT) for form in name_forms(word)}
        if not kinds.isdisjoint(heading):
            return False
        above = (block for block in self._scope.section_of(table).blocks if block.line < table.line)
        return any(isinstance(block, Prose) and not _OF_ROLLING.match(block.text.plain) for block in above)

    def _called(self, slot: Slot) -> Draw | None:
        """Dice Roller picks evenly from any table or list, with or without a die."""
        scope, text = self._scope, Text((slot,))
        tables = [scope.kit.tables[slot.table]] if slot.table else scope.linked_tables(text, whole_pages=True)
        table = scope.bullets_called(slot) or next(iter(tables), None)
        table = table or next(filter(None, map(scope.even_table_at, scope.places(text))), None)
        table = table or next(filter(None, map(scope.note_at, scope.places(text))), None)
        if not table and slot.target and scope.kit.links.resolve(slot.target) and not scope.places(text):
            message = f'"{slot.target.fragment}" is not a table or a list, so nothing is rolled'
            raise RuleError("slot", message, "Put the id on a line of its own, below the table or list.", "warning")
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
            if draw := self._nearest(name, home, self._by_last_part):
                return draw
            if home.kind == "generator" and name[:1].isalpha() and len(name) > 1:
                hint = suggest(name, (table.name for table in self._scope.kit.tables.values()), "Add one.")
                raise RuleError("slot", f"no table or column is called [{name}], so it stays as words", hint, "warning")
        return None

    def _nearest(self, name: str, home: RollTable, index: _Index | None = None) -> Draw | None:
        index = self._by_name if index is None else index
        named = [(rank, *each) for rank, form in enumerate(name_forms(name)) for each in index.get(form, ())]
        if not named:
            return None
        scope = self._scope
        over_home = scope.headings_over(home)

        def distance(rank: int, table: RollTable, column: str) -> tuple[int, ...]:
            is_itself = table.ref == home.ref and (not column or len(home.columns) == 1)
            elsewhere = table.file != home.file
            outside = elsewhere or scope.headings_over(table) != over_home
            shared = 0 if elsewhere else len(scope.headings_over(table) & over_home)
            return is_itself, elsewhere, outside, bool(column), -shared, rank > 0

        distances = [distance(*each) for each in named]
        nearest = min(distances)
        found = {
            table.ref: (table, column)
            for (_, table, column), far in zip(named, distances, strict=True)
            if far == nearest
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

    def in_words(self, name: str, home: RollTable) -> Draw | None:
        """For `roll on Gems`, with no link. A procedure's step is left to its procedure."""
        try:
            draw = self._nearest(name, home, self._by_spoken_name) or self._nearest(name, home, self._by_last_part)
        except RuleError:
            return None
        return None if draw and {draw.table, home.ref} <= self._scope.steps and draw.table != home.ref else draw

    def table_after(self, home: RollTable) -> RollTable | None:
        below = (table for table in self._scope.kit.links.pages[home.file].tables if table.line > home.line)
        return min(below, key=lambda table: table.line, default=None)

    def table_of(self, draw: Draw) -> RollTable:
        return self._scope.kit.tables[draw.table]

    @cached_property
    def _by_name(self) -> _Index:
        index: _Index = {}
        for table in self._scope.kit.tables.values():
            index.setdefault(loose(table.name), []).append((table, ""))
            for column in table.columns if table.kind != "generator" else ():
                if not is_for_effects(column):
                    index.setdefault(loose(column.name), []).append((table, column.id))
        return index

    @cached_property
    def _by_last_part(self) -> _Index:
        """`Encounters`, of `Forest: Encounters`."""
        index: _Index = {}
        for table in (each for each in self._scope.kit.tables.values() if ": " in each.name and not each.outer):
            index.setdefault(loose(table.name.rpartition(": ")[2]), []).append((table, ""))
        return index

    @cached_property
    def _by_spoken_name(self) -> _Index:
        """A sentence may leave out a table's number, or give only that. It names no column of a record."""
        index: _Index = {}
        for table in self._scope.kit.tables.values():
            section = self._scope.section_of(table)
            numbers = _NUMBERED.findall(section.anchor) if section.name == table.name else []
            names = {loose(name) for name in (table.name, table.id, without_numbering(table.name), *numbers)}
            names |= {name.replace("sub-table", "subtable") for name in names}
            for name in names | {_AROUND_A_NAME.sub("", name) for name in names}:
                index.setdefault(name, []).append((table, ""))
            for column in table.columns if table.kind == "separate" else ():
                index.setdefault(loose(column.name), []).append((table, column.id))
        return index


class CellMentions:
    """The tables that one cell marks with a link or brackets, and those that an order in it names in bare words."""

    def __init__(self, finder: MentionFinder, home: RollTable, marked: list[Mention]) -> None:
        self._finder, self.home, self.marked = finder, home, marked

    def at(self, words: str, start: int, preposition: str, in_a_list: bool) -> Mention | None:
        """The table that is named from here on, as in `the Winter column of the Weather table`."""
        column = _COLUMN_FIRST.match(words, start)
        opening = _BEFORE_A_NAME.match(words, column.end() if column else start)
        assert opening  # All of it is optional.
        marked = next((each for each in self.marked if each.start == opening.end()), None)
        numbered = self._in_words(words, opening.start("table")) if opening["table"] else None
        mention = marked or numbered or self._own_column(words, opening.end()) or self._in_words(words, opening.end())
        closing = mention and _AFTER_A_NAME.match(words, mention.end)
        if not mention or not closing:
            return None
        is_called = bool(opening["table"] or closing["table"] or "table" in words[start : mention.end].lower())
        is_a_name = preposition in ("on", "from", "for") or (words[mention.start].isupper() and not preposition)
        if opening["any"] and words[:start].lower().endswith(("roll ", "roll up ")):  # "Roll another encounter".
            names_its_source = words.startswith((" on ", " from "), mention.end)
            is_a_name = not names_its_source and words[mention.start : mention.end].lower() not in _ROLLS_OF_PLAYERS
        if not marked and not is_called and (not (is_a_name or in_a_list) or _A_LONGER_NAME.match(words, mention.end)):
            return None  # "Roll again in town" is not for the table of towns.
        if not marked and opening["any"] and is_called:
            return None  # "An encounter table" is whichever suits.
        mention = mention._replace(is_called_a_table=is_called, words_end=closing.end())
        if column:
            return self._in_column(mention, column[1])
        after = _COLUMN_AFTER.match(words, closing.end())
        return (after and self._in_column(mention._replace(words_end=after.end()), after[1] or after[2])) or mention

    def next_table(self, start: int, end: int) -> Mention | None:
        """For `the table below`."""
        table = self._finder.table_after(self.home)
        return Mention(start, end, Draw(table.ref), "words", is_called_a_table=True, words_end=end) if table else None

    def words_of_names(self, mentions: list[Mention]) -> set[str]:
        tables = [self._finder.table_of(mention.draw) for mention in mentions]
        return {form for table in tables for word in table.name.split() for form in name_forms(word)}

    def _in_words(self, words: str, start: int) -> Mention | None:
        """The longest run of words that is a name."""
        run = _NAME.match(words, start)
        ends = [start + word.end() for word in re.finditer(r"[\w'’-]*\w", run[0])] if run else []
        for end in reversed(ends):
            if draw := self._finder.in_words(words[start:end], self.home):
                return Mention(start, end, draw, "words")
        return None

    def _own_column(self, words: str, start: int) -> Mention | None:
        """As in `the Wonders column`, where no table is named."""
        for column in self.home.columns if len(self.home.columns) > 1 else ():
            end = start + len(column.name)
            if words[start:end].lower() == column.name.lower() and words[end:].lstrip("\"”’'").startswith(" column"):
                return Mention(start, end, Draw(self.home.ref, column=column.id), "words")
        return None

    def _in_column(self, mention: Mention, name: str) -> Mention | None:
        columns = self._finder.table_of(mention.draw).columns
        column = next((column for column in columns if loose(column.name) in name_forms(name)), None)
        if not column:
            return None
        return mention._replace(draw=structs.replace(mention.draw, column=column.id if len(columns) > 1 else ""))
