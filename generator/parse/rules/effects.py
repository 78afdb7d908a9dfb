"""Reads each effect: what it names, and the sentence that it prints as."""

import re
from collections.abc import Callable
from functools import cached_property

from msgspec import structs

from generator.model import effects as fx
from generator.model.dice import Dice
from generator.model.names import Names, loose
from generator.model.pages import Prose, Section
from generator.model.problems import Problem, UnknownName, suggest
from generator.model.rules import Mark, Procedure, UsageDie
from generator.model.tables import Column, Range, RollTable, range_label
from generator.model.text import DiceText, Text, say, say_any, signed, slug, styled
from generator.parse.dice import dice_in_prose
from generator.parse.patterns import regex
from generator.parse.rules.effect_forms import EVERYDAY_WORDS, FORMS, WrittenEffect, find_form, written_effects
from generator.parse.rules.mentions import name_forms
from generator.parse.rules.phrases import NUMBERS
from generator.parse.rules.row_names import rows_within
from generator.parse.rules.scope import RuleError, Scope, notes_of, split_text
from generator.parse.tables.keys import merged, parse_key, resolve

_OF_A_MARK = fx.SetValue | fx.Shift | fx.Advance | fx.StepDie
_MAY_JUMP = regex(r"\b(?:go|skip|jump|proceed|continue|stop|end)\b|→", re.I)


def _faces_in(table: RollTable, ranges: tuple[Range, ...]) -> int:
    return sum(len(table.dice.places(*span)) for span in ranges)


class EffectReader:
    def __init__(self, scope: Scope, procedures: tuple[Procedure, ...], usage_dice: tuple[UsageDie, ...]) -> None:
        self.marks: dict[str, Mark] = {}
        self._scope, self._procedures = scope, procedures
        how_to_add = 'Give its section two lines, such as "Sizes: d8, d6, d4, empty" and "Shrinks on: 1-2".'
        self._usage_dice = Names("usage die", usage_dice, how_to_add)
        self._by_step: dict[str, list[Procedure]] = {}
        for procedure in procedures:
            for ref in procedure.steps:
                self._by_step.setdefault(ref, []).append(procedure)

    def has_the_form(self, cell: Text) -> bool:
        return all(find_form(piece.plain) for piece in written_effects(cell))

    def is_sound(self, cells: list[Text], table: RollTable) -> bool:
        """Whether they would all be read without a fault. Nothing is kept."""
        if not all(map(self.has_the_form, cells)):
            return False
        marks = len(self.marks)
        sound = self._scope.reads_cleanly(table.file, lambda: [self.read(c, table, table.file, 1) for c in cells])
        while len(self.marks) > marks:
            self.marks.popitem()
        return sound

    def jump_in(self, cell: Text, table: RollTable) -> str:
        """A last clause that would be a jump or a stop, were it in a `Then` column."""
        clauses = split_text(cell, r"[.;,(]| (?=→)") if _MAY_JUMP.search(cell.flat) else []
        last = clauses[-1].slice(0, len(clauses[-1].flat.rstrip(")"))) if clauses else Text()
        form = find_form(last.plain) if last else None
        goes_on = any(table.ref != procedure.steps[-1] for procedure in self._using(table))
        jumps = form and (form[0] in ("_go_to", "_skip") or (form[0] == "_stop" and goes_on and len(clauses) > 1))
        return last.plain if jumps and self.is_sound([last], table) else ""

    def read(self, cell: Text, table: RollTable, file: str, line: int, of_mark: bool = False) -> tuple[fx.Effect, ...]:
        effects = []
        for piece in written_effects(cell):
            with self._scope.at(file, line):
                effect = self._effect(piece, table)
                if of_mark and not isinstance(effect, _OF_A_MARK):
                    message = "a mark can only change a value, a counter or a usage die"
                    raise RuleError("effect", message, "Move the rest to a row.")
                if of_mark and isinstance(effect, fx.Shift) and effect.per_try:
                    raise RuleError("effect", "only a row keeps a count of its tries", "Move this to a row.")
                if isinstance(effect, fx.Advance) and self._may_be_a_modifier(effect, piece, table):
                    message = f'"{piece.plain}" moves a counter, and not the roll on {effect.counter}'
                    hint = (
                        f'For the roll, write a number: "{effect.counter} {effect.amount:+d}". '
                        "Else list it in [site] counters."
                    )
                    self._scope.problems.append(Problem(file, line, "effect", message, hint, "warning"))
                elif isinstance(effect, fx.Advance) and self._may_be_a_column(effect, piece, table):
                    hint = f'For the column, write "raise {effect.counter} by 2". For a counter, write "add" or "take".'
                    raise RuleError("effect", f'"{piece.plain}" may change a column or a counter', hint)
                effects.append(structs.replace(effect, sentence=effect.sentence + notes_of(piece)))
        return tuple(effects)

    def _may_be_a_modifier(self, effect: fx.Advance, piece: Text, table: RollTable) -> bool:
        """`add 1 to Foe`, where Foe is a later step."""
        kit = self._scope.kit
        later = (ref for each in self._using(table) for ref in each.steps[each.steps.index(table.ref) + 1 :])
        is_a_number = not (effect.column or piece.plain.lower().startswith("advance"))
        name = loose(re.sub(r"(?i)^(?:the )?(?:next )?(.+) roll$", r"\1", effect.counter))
        is_a_step = any(loose(kit.tables[ref].name) == name for ref in later)
        return is_a_number and is_a_step and effect.counter not in kit.settings.site.counters

    def _may_be_a_column(self, effect: fx.Advance, piece: Text, table: RollTable) -> bool:
        """`increase DC by 2`, where DC is a column."""
        columns = (column.id for step in self._tables_beside(table) for column in step.columns)
        return bool(EVERYDAY_WORDS.match(piece.plain)) and slug(effect.counter) in columns

    @cached_property
    def _counters(self) -> set[str]:
        """Those that `kit.toml` lists, or that some step's effect plainly moves."""
        kit = self._scope.kit
        cells = [row.cells[-1] for ref in self._by_step for row in kit.tables[ref].rows]
        cells += [fields["then"].value for _, fields in self._scope.with_fields if "then" in fields]
        forms = filter(None, (find_form(piece.plain) for cell in cells for piece in written_effects(cell)))
        moved = (match["name"] for method, match in forms if method == "_advance")
        return set(map(loose, (*kit.settings.site.counters, *moved)))

    def _effect(self, piece: Text, table: RollTable) -> fx.Effect:
        found = find_form(piece.plain)
        if not found:
            hint = suggest(piece.plain, FORMS, f"Effects are parted by semicolons: {'; '.join(FORMS)}.")
            raise RuleError("effect", f'"{piece.plain}" is not an effect', hint)
        method: Callable[[WrittenEffect], fx.Effect] = getattr(self, found[0])
        return method(WrittenEffect(found[1], piece, table))

    def _stop(self, written: WrittenEffect) -> fx.Effect:
        return fx.Stop(sentence=say("Stop here."))

    def _again(self, written: WrittenEffect) -> fx.Effect:
        return fx.Again(sentence=say("Roll again."))

    def _check(self, written: WrittenEffect) -> fx.Effect:
        label = written.match["quoted"]
        return fx.Check(label, sentence=say("Check to go on: {check}.", check=styled("strong", label)))

    def _go_to(self, written: WrittenEffect) -> fx.Effect:
        target = self._numbered_step(written) or self._scope.table(
            written.text, written.table.file, written.match["name"]
        )
        for procedure in self._using(written.table):
            if target.ref not in procedure.steps and not self._lacks_a_step(written.table):
                hint = 'Add it to "Rolls in order", or link to it from the row.'
                raise RuleError("effect", f"{target.name} is not a step of {procedure.name}", hint)
        return _jump_to(target)

    def _skip(self, written: WrittenEffect) -> fx.Effect:
        """To skip the next step is to go to the one after it."""
        skipped = self._scope.table(written.text, written.table.file, written.match["name"])
        onward = {each.steps[each.steps.index(written.table.ref) + 1 :][:2] for each in self._using(written.table)}
        steps = onward.pop() if len(onward) == 1 else ()
        if steps[:1] != (skipped.ref,):
            message = f"only the next step can be skipped, and {skipped.name} does not always come next"
            raise RuleError("effect", message, 'Write "go to" and the step that follows.')
        if len(steps) == 1:
            return self._stop(written)
        return _jump_to(self._scope.kit.tables[steps[1]])

    def _numbered_step(self, written: WrittenEffect) -> RollTable | None:
        """For `go to step 3`, where no table is called that."""
        name, using = written.match["name"], self._using(written.table)
        number = re.fullmatch(r"step ([1-9][0-9]?)", name, re.I)
        if not number or name in self._scope.kit.table_names or len(using) != 1 or int(number[1]) > len(using[0].steps):
            return None
        return self._scope.kit.tables[using[0].steps[int(number[1]) - 1]]

    def _add_mark(self, written: WrittenEffect) -> fx.Effect:
        mark = self._mark(written.match["name"], written.text, written.table)
        return fx.AddMark(mark.id, sentence=say("It is {mark}.", mark=styled("strong", mark.name)))

    def _next_try(self, written: WrittenEffect) -> fx.Effect:
        entries = (entry for procedure in self._using(written.table) for entry in procedure.entries)
        amount, names = signed(written.amount), dict.fromkeys(entry.name for entry in entries if entry.dice)
        sentence = say("{amount} on the next try.", amount=amount)
        if names:
            sentence = say("{amount} on the next {entry} roll.", amount=amount, entry=say_any(names))
        return fx.NextTry(written.amount, sentence=sentence)

    def _shift(self, written: WrittenEffect) -> fx.Effect:
        column, steps = self._column(written.match["name"], written.table), written.steps
        tables = self._scope.kit.table_names
        is_a_number = column.name not in tables and self._holds_numbers(column, written.table)
        if written.match["per_try"]:
            if not is_a_number:
                message = f"{column.name} holds no number, so it cannot go on rising"
                raise RuleError("effect", message, 'Leave out "for each earlier try".')
            sentence = say("{column} {amount} for each earlier try.", column=column.name, amount=signed(steps))
            return fx.Shift(column.id, steps, (), per_try=True, sentence=sentence)
        if is_a_number:
            return fx.Shift(column.id, steps, (), sentence=Text.of(f"{column.name} {signed(steps)}."))
        if column.name not in tables:
            hint = f'Add a roll table called "{column.name}" that lists them, lowest first.'
            raise UnknownName(f"{column.name} has no grades to move along", hint)
        grades = self._scope.grades(tables.find(column.name, written.table.file))
        sentence = say(
            "{column} {amount} grade.",
            "{column} {amount} grades.",
            column=column.name,
            amount=signed(steps),
            count=abs(steps),
        )
        return fx.Shift(column.id, steps, grades, sentence=sentence)

    def _reset(self, written: WrittenEffect) -> fx.Effect:
        target = self._scope.table(written.text, written.table.file, written.match["name"])
        return fx.Reset(target.ref, sentence=say("Earlier tries no longer count."))

    def _set(self, written: WrittenEffect) -> fx.Effect:
        column, value = self._column(written.match["name"], written.table), written.match["value"].strip("\"“”'")
        sentence = say("Count {column} as {value}.", column=column.name, value=value)
        return fx.SetValue(column.id, int(value) if re.fullmatch(r"-?[0-9]{1,9}", value) else value, sentence=sentence)

    def _advance(self, written: WrittenEffect) -> fx.Effect:
        counter, value = written.match["name"].strip('"“”'), written.match["value"]
        if not value:
            return fx.Advance(counter, sentence=say("Advance {counter}.", counter=styled("strong", counter)))
        sign = -1 if written.match.groupdict().get("down") else 1
        dice: Dice | None = dice_in_prose(value)
        if dice:
            effect, amount = fx.Advance(counter, sign, dice=dice), Text.of(DiceText(value, dice))
        elif re.fullmatch(r"[0-9]{1,6}", value):
            effect, amount = fx.Advance(counter, sign * int(value)), Text.of(value)
        else:
            column = self._column(value, written.table)
            if not self._holds_numbers(column, written.table):
                raise RuleError(
                    "effect", f"{column.name} holds no number to add", "Start its cells with numbers or dice."
                )
            effect, amount = fx.Advance(counter, sign, column=column.id), Text.of(column.name)
        return _with_its_sentence(effect, amount)

    def _step_die(self, written: WrittenEffect) -> fx.Effect:
        match, steps = written.match, written.steps
        name = re.sub(r"(?i)^(?:the|your) ", "", match["name"])
        bare_name = re.sub(r"(?i)(?: usage)? (?:die|dice)$", "", name)
        names = [*name_forms(match["name"]), *name_forms(name), f"{bare_name} die", *name_forms(bare_name)]
        die = self._usage_dice.find(
            next((n for n in names if n in self._usage_dice), match["name"]), written.table.file
        )
        count = (match["holders"] or "1").lower()
        holders = 0 if match["everyone"] else NUMBERS.get(count) or int(count)
        return fx.StepDie(
            die.ref,
            steps,
            holders,
            sentence=_step_sentence(die.name, steps, holders if match["holders"] or not holders else None),
        )

    def _modify(self, written: WrittenEffect) -> fx.Effect:
        name, number = written.match["name"], written.amount
        is_now = not any(written.match.groupdict().get(group) for group in ("next", "soonest"))
        if is_now and name not in self._scope.kit.table_names and loose(name) in self._counters:
            return _with_its_sentence(fx.Advance(name, number), Text.of(str(abs(number))))
        table, next_run = self._later_table(written)
        amount = signed(written.amount)
        sentence = Text.of(f"{table.name} {amount}.")
        if next_run:
            sentence = say("Next time, {table} {amount}.", table=table.name, amount=amount)
        return fx.Modify(table.ref, written.amount, next_run, sentence=sentence)

    def _replace(self, written: WrittenEffect) -> fx.Effect:
        table, next_run = self._later_table(written)
        rolls, result = written.match["rolls"], written.match["quoted"]
        key = parse_key(rolls)
        ranges = resolve([key], table.dice)[0] if key else ()
        rows = rows_within(table, ranges)
        touched = [*ranges, *(span for row in rows for span in row.ranges)]
        if not rows or _faces_in(table, merged(touched)) > _faces_in(table, ranges):
            hint = f"Its rows are {', '.join(row.key.plain for row in table.rows[:12])}."
            raise RuleError("effect", f'"{rolls}" is not one or more whole rows of {table.name}', hint)
        label = styled("whole", range_label(ranges, table.dice))
        sentence = say("{table} {rolls} becomes “{result}”.", table=table.name, rolls=label, result=result)
        if next_run:
            sentence = say(
                "Next time, {table} {rolls} becomes “{result}”.", table=table.name, rolls=label, result=result
            )
        return fx.Replace(table.ref, tuple(row.number for row in rows), result, next_run, sentence=sentence)

    def _using(self, table: RollTable) -> list[Procedure]:
        return self._by_step.get(table.ref, [])

    def _lacks_a_step(self, table: RollTable) -> bool:
        return any(loose(procedure.id) in self._scope.damaged for procedure in self._using(table))

    def _later_table(self, written: WrittenEffect) -> tuple[RollTable, bool]:
        """The table that an effect is for, and whether in the next run."""
        scope, table, name, using = self._scope, written.table, written.match["name"], self._using(written.table)
        said = written.match.groupdict()
        next_run = bool(said.get("next")) and f"next {name}" not in scope.kit.table_names
        later = scope.table(written.text, table.file, name if next_run else (said.get("next") or "") + name)
        if next_run or not using or later.ref not in scope.steps or self._lacks_a_step(table):
            return later, next_run
        for procedure in using:
            reached = (
                procedure.steps
                if self._may_loop(procedure)
                else procedure.steps[procedure.steps.index(table.ref) + 1 :]
            )
            if later.ref in reached:
                return later, False
        if said.get("soonest"):  # Its next roll is in the next run.
            return later, True
        hint = f'An effect reaches only the steps after its own. For the next run, write "next {name}".'
        raise RuleError("effect", f"{later.name} is not rolled after {table.name}", hint)

    def _may_loop(self, procedure: Procedure) -> bool:
        rows = (row for ref in procedure.steps for row in self._scope.kit.tables[ref].rows)
        forms = (find_form(piece.plain) for row in rows for piece in written_effects(row.cells[-1]))
        return any(form and form[0] in ("_go_to", "_again") for form in forms)

    def _tables_beside(self, table: RollTable) -> list[RollTable]:
        """A table that is no step may be linked from any."""
        procedures = self._using(table) or self._procedures
        return [table, *(self._scope.kit.tables[ref] for procedure in procedures for ref in procedure.steps)]

    def _column(self, name: str, table: RollTable) -> Column:
        columns = {column.id: column for step in self._tables_beside(table) for column in step.columns}
        if slug(name) not in columns and self._lacks_a_step(table):
            return Column(slug(name), name, Text.of(name))  # It may be in the step that is already reported.
        if slug(name) not in columns:
            raise UnknownName(f'there is no column called "{name}"', suggest(name, (c.name for c in columns.values())))
        return columns[slug(name)]

    def _holds_numbers(self, column: Column, table: RollTable) -> bool:
        return any(
            re.match(r"[-+−]?\d|[dD]\d", cell.plain)
            for step in self._tables_beside(table)
            for row in step.rows
            for each, cell in zip(step.columns, row.cells, strict=True)
            if each.id == column.id
        )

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


def _with_its_sentence(effect: fx.Advance, amount: Text) -> fx.Advance:
    name = styled("strong", effect.counter)
    if effect.amount < 0:
        return structs.replace(effect, sentence=say("Take {amount} from {counter}.", amount=amount, counter=name))
    return structs.replace(effect, sentence=say("Add {amount} to {counter}.", amount=amount, counter=name))


def _step_sentence(die: str, steps: int, holders: int | None) -> Text:
    """`holders` is None where the author does not say whose die it is."""
    whose = {None: Text.of(die), 0: say("Every {die}", die=die), 1: say("One {die}", die=die)}
    subject = whose.get(holders) or say("For {count} characters, the {die}", die=die, count=holders or 0)
    if steps > 0:
        return say("{die} grows a step.", "{die} grows {count} steps.", die=subject, count=steps)
    return say("{die} shrinks a step.", "{die} shrinks {count} steps.", die=subject, count=-steps)


def _jump_to(target: RollTable) -> fx.GoTo:
    return fx.GoTo(target.ref, sentence=say("Go to {table}.", table=styled("strong", target.name)))
