"""The `Then` vocabulary, and the sentence that each effect prints as."""

import re

from msgspec import structs

from generator.model import effects as fx
from generator.model.names import loose
from generator.model.pages import Prose, Section
from generator.model.problems import UnknownName, suggest
from generator.model.rules import Mark, Procedure
from generator.model.tables import Column, Range, RollTable, range_label
from generator.model.text import Text, listed, say, signed, slug, styled
from generator.parse.rules.row_names import rows_within
from generator.parse.rules.scope import RuleError, Scope, notes_of, split_text
from generator.parse.tables.keys import merged, parse_key, resolve

_AMOUNT = r"([-+−–]) ?([0-9]{1,6})"
_QUOTED = r"[\"“'‘](.+)[\"”'’]"
_FORMS = {
    "stop": "stop",
    "roll again": "roll again|re-?roll",
    'check "…" or stop': rf"check {_QUOTED},? or stop",
    "mark NAME": "mark (.+)",
    "next try -1": rf"next try {_AMOUNT}",
    "raise COLUMN": r"(raise|lower) (.+?)(?: by ([0-9]{1,3}))?",
    "set COLUMN to VALUE": "set (.+?) to (.+)",
    "advance COUNTER": "advance (.+)",
    'TABLE 1-3 becomes "…"': rf"(.+?) ([0-9][-–0-9, +]*) becomes {_QUOTED}",
    "TABLE +1": rf"(.+?) ?{_AMOUNT}",
}


def _form(words: str) -> tuple[str, re.Match[str]] | None:
    words = words.removesuffix(".")
    matches = ((form, re.fullmatch(pattern, words, re.I)) for form, pattern in _FORMS.items() if len(words) < 500)
    return next(((form, match) for form, match in matches if match), None)


def _amount(sign: str, digits: str) -> int:
    return int(digits) * (1 if sign == "+" else -1)


def _faces_in(table: RollTable, ranges: tuple[Range, ...]) -> int:
    return sum(len(table.dice.places(*span)) for span in ranges)


class EffectReader:
    def __init__(self, scope: Scope, procedures: tuple[Procedure, ...]) -> None:
        self.marks: dict[str, Mark] = {}
        self._scope = scope
        self._procedures: dict[str, list[Procedure]] = {}  # By the table of each step.
        for procedure in procedures:
            for ref in procedure.steps:
                self._procedures.setdefault(ref, []).append(procedure)

    def is_sound(self, cells: list[Text], table: RollTable) -> bool:
        """Whether they would all be read without a fault. Nothing is kept."""
        if not all(_form(piece.plain) for cell in cells for piece in split_text(cell, ";")):
            return False
        marks = len(self.marks)
        sound = self._scope.reads_cleanly(table.file, lambda: [self.read(c, table, table.file, 1) for c in cells])
        while len(self.marks) > marks:
            self.marks.popitem()
        return sound

    def read(self, cell: Text, table: RollTable, file: str, line: int, of_mark: bool = False) -> tuple[fx.Effect, ...]:
        effects = []
        for piece in split_text(cell, ";"):
            with self._scope.at(file, line):
                effect, words = self._effect(piece, table, of_mark)
                effects.append(structs.replace(effect, sentence=words + notes_of(piece)))
        return tuple(effects)

    def _effect(self, piece: Text, table: RollTable, of_mark: bool) -> tuple[fx.Effect, Text]:
        found = _form(piece.plain)
        if not found:
            hint = suggest(piece.plain, _FORMS, f"Effects are parted by semicolons: {'; '.join(_FORMS)}.")
            raise RuleError("effect", f'"{piece.plain}" is not an effect', hint)
        form, match = found
        verb = form.split()[0]
        if of_mark and verb not in ("set", "raise", "advance"):
            raise RuleError("effect", "a mark can only set, raise, lower or advance", "Move the rest to a row.")
        match verb:
            case "stop":
                return fx.Stop(), say("Stop here.")
            case "roll":
                return fx.Again(), say("Roll again.")
            case "check":
                return fx.Check(match[1]), say("Check to go on: {check}.", check=styled("strong", match[1]))
            case "mark":
                mark = self._mark(match[1], piece, table)
                return fx.AddMark(mark.id), say("It is {mark}.", mark=styled("strong", mark.name))
            case "next":
                amount = _amount(match[1], match[2])
                tries = [entry.name for procedure in self._using(table) for entry in procedure.entries if entry.dice]
                if not tries:
                    return fx.NextTry(amount), say("{amount} on the next try.", amount=signed(amount))
                entries = listed(dict.fromkeys(tries), "or")
                return fx.NextTry(amount), say(
                    "{amount} on the next {entry} roll.", amount=signed(amount), entry=entries
                )
            case "raise":
                column = self._column(match[2], table)
                grades = self._grades(column, table.file)
                amount = int(match[3] or 1) * (1 if match[1].lower() == "raise" else -1)
                words = say(
                    "{column} {amount} grade.",
                    "{column} {amount} grades.",
                    column=column.name,
                    amount=signed(amount),
                    count=abs(amount),
                )
                return fx.Shift(column.id, amount, grades), words
            case "set":
                column, value = self._column(match[1], table), match[2].strip("\"“”'")
                number = re.fullmatch(r"-?[0-9]{1,9}", value)
                return fx.SetValue(column.id, int(value) if number else value), say(
                    "{column} is {value}.", column=column.name, value=value
                )
            case "advance":
                counter = match[1].strip('"“”')
                return fx.Advance(counter), say("Advance {counter}.", counter=styled("strong", counter))
        later = self._later_table(match[1], piece, table)
        if "becomes" in form:
            return self._replacement(later, match[2], match[3])
        amount = _amount(match[2], match[3])
        return fx.Modify(later.ref, amount), Text.of(f"{later.name} {signed(amount)}.")

    def _using(self, table: RollTable) -> list[Procedure]:
        return self._procedures.get(table.ref, [])

    def _lacks_a_step(self, table: RollTable) -> bool:
        return any(loose(procedure.id) in self._scope.damaged for procedure in self._using(table))

    def _grades(self, column: Column, near: str) -> tuple[str, ...]:
        if column.name not in self._scope.kit.table_names:
            hint = f'Add a roll table called "{column.name}" that lists them, lowest first.'
            raise UnknownName(f"{column.name} has no grades to move along", hint)
        return self._scope.grades(self._scope.kit.table_names.find(column.name, near))

    def _later_table(self, name: str, piece: Text, table: RollTable) -> RollTable:
        later = self._scope.table(piece, table.file, name)
        using = self._using(table)
        is_later = any(later.ref in p.steps[p.steps.index(table.ref) + 1 :] for p in using)
        if using and not is_later and not self._lacks_a_step(table):
            hint = 'An effect reaches only the tables after its own in "Rolls in order".'
            raise RuleError("effect", f"{later.name} is not rolled after {table.name}", hint)
        return later

    def _column(self, name: str, table: RollTable) -> Column:
        tables = [table, *(self._scope.kit.tables[ref] for p in self._using(table) for ref in p.steps)]
        columns = {column.id: column for step in tables for column in step.columns}
        if slug(name) not in columns and self._lacks_a_step(table):
            return Column(slug(name), name, Text.of(name))  # It may be in the step that is already reported.
        if slug(name) not in columns:
            raise UnknownName(f'there is no column called "{name}"', suggest(name, (c.name for c in columns.values())))
        return columns[slug(name)]

    def _replacement(self, later: RollTable, written: str, result: str) -> tuple[fx.Effect, Text]:
        key = parse_key(written)
        ranges = resolve([key], later.dice)[0] if key else ()
        rows = rows_within(later, ranges)
        touched = [*ranges, *(span for row in rows for span in row.ranges)]
        if not rows or _faces_in(later, merged(touched)) > _faces_in(later, ranges):
            hint = f"Its rows are {', '.join(row.key.plain for row in later.rows[:12])}."
            raise RuleError("effect", f'"{written}" is not one or more whole rows of {later.name}', hint)
        label = styled("whole", range_label(ranges, later.dice))
        words = say("{table} {rolls} becomes “{result}”.", table=later.name, rolls=label, result=result)
        return fx.Replace(later.ref, tuple(row.number for row in rows), result), words

    def _mark(self, name: str, piece: Text, table: RollTable) -> Mark:
        if slug(name) not in self.marks:
            section = self._marks_section(name, piece, table.file)
            text = next((b.text for b in section.blocks if isinstance(b, Prose) and b.kind == "paragraph"), Text())
            mark = self.marks[slug(name)] = Mark(slug(name), name, section.file, section.line, section.anchor, text, ())
            if then := section.fields().get("then"):
                effects = self.read(then.value, table, section.file, then.line, of_mark=True)
                self.marks[mark.id] = structs.replace(mark, effects=effects, effects_line=then.line)
        return self.marks[slug(name)]

    def _marks_section(self, name: str, piece: Text, near: str) -> Section:
        scope = self._scope
        linked = [scope.section_at[place] for place in scope.places(piece) if place in scope.section_at]
        try:
            return linked[0] if linked else scope.kit.section_names.find(name, near)
        except UnknownName as error:
            scope.damaged.add(loose(name))
            hint = error.hint if "Choose" not in error.hint else f'Add a heading "{name}" that says what it means.'
            raise UnknownName(error.message, hint) from None
