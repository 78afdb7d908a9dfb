"""Turns a page's tables and lists into named roll tables."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import structs

from generator.model.dice import Dice
from generator.model.pages import Block, Group, Heading, Table
from generator.model.problems import Problem
from generator.model.tables import NearMiss, RollTable
from generator.model.text import Slot, Text, UniqueNames, slug
from generator.parse.tables import lists
from generator.parse.tables.draft import DraftRow
from generator.parse.tables.hints import Hint, lines_of_rollers, read_hint
from generator.parse.tables.kinds import joiner_of
from generator.parse.tables.lost_cells import lost_cells
from generator.parse.tables.naming import clean_name, columns_of, inner_name, table_name, told_apart
from generator.parse.tables.reading import Reading, as_told_above, read_candidate, read_inner
from generator.parse.tables.scan import Candidate, TableScanner
from generator.parse.tables.subheadings import lists_of_subheadings
from generator.parse.tables.table_rules import is_modified

_STATE_THE_DIE = 'Put its die in the header, or a line above it: "<!-- roll: {dice} -->", or "<!-- roll: no -->".'
_ADVICE = {
    "limit": "Use fewer or smaller dice.",
    "dice": _STATE_THE_DIE.format(dice="1d6"),
    "die-mismatch": "Change whichever is wrong.",
}
_LONGEST_ID = 80


class TableFinder:
    def __init__(self, file: str, title: str, hints: dict[int, str], anchors: UniqueNames) -> None:
        self.tables: list[RollTable] = []
        self.near_misses: list[NearMiss] = []
        self.problems: list[Problem] = []
        self._file, self._title, self._anchors = file, title, anchors
        self._hints = {line: read_hint(written) for line, written in hints.items()}
        self._refs: dict[int, list[str]] = {}  # By the identity of a block.
        self._absorbed: set[int] = set()
        self._replaced: dict[int, list[Block]] = {}  # Paragraphs that proved to be a list to roll on.
        self._inner: dict[int, Reading] = {}  # By the identity of the row that holds it.
        self._ids = UniqueNames()

    def find(
        self, blocks: list[Block], block_ids: Mapping[str, tuple[int, bool]] | None = None, notes: Iterable[Group] = ()
    ) -> list[Block]:
        """The same blocks, each naming the roll tables read from it. `block_ids` is as in `Page`."""
        if block_ids:
            self._hints = (
                dict.fromkeys(lines_of_rollers(self._file, blocks, block_ids), Hint(by_roller=True)) | self._hints
            )
        scanner = TableScanner(self._title, self._hints, lists_of_subheadings(self._file, blocks), notes)
        scanner.scan(blocks)
        self._check_hints_are_used(scanner.candidates)
        self._ids = UniqueNames(slug(clean_name(heading)) for heading in scanner.generators)
        readings = list(self._readings(scanner.candidates))
        accepted = [(reading, dice) for reading in readings if (dice := reading.verdict.dice)]
        names = told_apart([(self._name(reading), reading.candidate.context) for reading, _ in accepted])
        for name, (reading, dice) in zip(names, accepted, strict=True):
            self._add(name, reading, dice)
        for reading in readings:
            self._report(reading)
        self._keep_every_word(readings)
        for lead, group, written in scanner.loose:
            if id(group) in self._refs:
                kept = [structs.replace(block) for block in written if isinstance(block, Heading)]
                self._replaced[id(written[0])] = [*([lead] if lead else []), group, *kept]
                self._absorbed.update(map(id, written))
        return list(self._annotated(blocks)) if self._refs else blocks

    def _readings(self, candidates: list[Candidate]) -> Iterator[Reading]:
        """A list inside a roll table's row is that row's second roll, or else only its words."""
        tables: dict[int, Reading | None] = {}  # By the identity of a candidate. None for the words of a row.
        reading = None
        for candidate in candidates:
            reading = read_candidate(candidate, self._hints.get(candidate.blocks[0].line, Hint()), above=reading)
            if id(candidate.within) in tables:
                outer = tables[id(candidate.within)]
                reading = as_told_above(reading, outer) if outer else reading
                row = (
                    outer
                    and reading.verdict.dice
                    and lists.make_inner(outer.draft, outer.candidate.blocks, candidate.blocks[0], reading.draft)
                )
                tables[id(candidate)] = reading if row else None
                if row:
                    self._inner[id(row)] = reading
                continue
            if reading.verdict.dice:
                tables[id(candidate)] = reading
            yield reading

    def _name(self, reading: Reading) -> str:
        return table_name(reading.draft, reading.candidate.context, reading.candidate.has_siblings)

    def _check_hints_are_used(self, candidates: list[Candidate]) -> None:
        offered = {candidate.blocks[0].line for candidate in candidates}
        for line, hint in self._hints.items():
            if line not in offered and hint.written and not hint.opts_out:
                message = f'"roll: {hint.written[:40]}" is not above a table or list to roll on'
                advice = "Put it just above one, and give each row its rolls."
                self.problems.append(Problem(self._file, line, "dice", message, advice, "warning"))

    def _report(self, reading: Reading) -> None:
        verdict, line = reading.verdict, reading.draft.line
        for code, message in reading.faults:
            problem = Problem(self._file, line, code, message, _ADVICE[code], table=line if verdict.dice else None)
            self.problems.append(problem if code == "limit" else structs.replace(problem, severity="warning"))
        if verdict.dice:
            self.problems += lost_cells(self._file, reading.draft)
            return
        if verdict.doubt:
            message = f"this may be a roll table: {verdict.doubt}"
            advice = _STATE_THE_DIE.format(dice=(reading.draft.keys and reading.draft.implied_dice) or "1d6")
            self.problems.append(Problem(self._file, line, "ambiguous", message, advice, "warning"))
        self.near_misses.append(NearMiss(self._name(reading), line, verdict.reasons))

    def _keep_every_word(self, readings: list[Reading]) -> None:
        """Where only part of a table is rolled, all of it prints as it was written."""
        blocks = (reading.candidate.blocks[0] for reading in readings if not reading.verdict.dice)
        partly_rolled = {ref for block in blocks for ref in self._refs.get(id(block), ())}
        self.tables = [
            structs.replace(table, printed="as written") if table.ref in partly_rolled else table
            for table in self.tables
        ]

    def _add(self, name: str, reading: Reading, dice: Dice, outer: RollTable | None = None) -> str:
        """Gives the table's ref. Those inside its rows follow it."""
        candidate, draft, verdict = reading.candidate, reading.draft, reading.verdict
        table_id = self._ids.claim(slug(name)[:_LONGEST_ID] or "table")
        block = candidate.blocks[0]
        is_shown_in_outer = outer and outer.printed == "as written"
        if outer and is_shown_in_outer:
            anchor = outer.anchor
        elif block.anchor and id(block) not in self._refs:
            anchor = block.anchor
        else:
            anchor = self._anchors.claim(f"table-{table_id}")
        table = RollTable(
            id=table_id,
            name=name,
            file=self._file,
            line=draft.line,
            anchor=anchor,
            dice=dice,
            key_heading=draft.key_heading,
            columns=columns_of(draft.headings),
            rows=(),
            modified=draft.form != "shares" and is_modified(draft, candidate.context, dice),
            kind=reading.kind,
            joiner=joiner_of(draft) if reading.kind == "separate" else " ",
            reasons=verdict.reasons,
            doubt=verdict.doubt,
            printed="as written" if is_shown_in_outer else draft.printed,
            outer=outer.ref if outer else "",
        )
        self._absorbed.update(map(id, candidate.absorbed))
        for block in candidate.blocks:
            self._refs.setdefault(id(block), []).append(table.ref)
        place = len(self.tables)
        rows = tuple(
            structs.replace(row, cells=self._cells(table, reading, written)) if written.inner else row
            for row, written in zip(draft.rows_on(dice), draft.rows, strict=True)
        )
        self.tables.insert(place, structs.replace(table, rows=rows))
        return table.ref

    def _cells(self, table: RollTable, reading: Reading, row: DraftRow) -> tuple[Text, ...]:
        """With a slot for the row's second roll."""
        assert row.inner
        inner = self._inner.get(id(row)) or read_inner(reading, row.inner)
        name, first = inner_name(table.name, row), len(self.tables)
        assert inner.verdict.dice
        ref = self._add(name, inner, inner.verdict.dice, table)
        if inner.candidate is not reading.candidate:  # A list inside a list prints after it.
            self._refs[id(reading.candidate.blocks[0])] += [added.ref for added in self.tables[first:]]
        cells = list(row.cells)
        lead = cells[row.inner_column]
        slot = Text.of(Slot("…" if lead else name, table=ref))
        cells[row.inner_column] = Text.join([lead, slot], "" if lead.flat.endswith("(") else " ") + row.inner_tail
        return tuple(cells)

    def _annotated(self, blocks: Iterable[Block]) -> Iterator[Block]:
        for block in blocks:
            if isinstance(block, Table | Group) and id(block) in self._refs:
                yield structs.replace(block, rolls=tuple(self._refs[id(block)]))
            elif isinstance(block, Group):
                yield structs.replace(block, blocks=tuple(self._annotated(block.blocks)))
            elif id(block) in self._replaced:
                yield from self._annotated(self._replaced[id(block)])
            elif id(block) not in self._absorbed:
                yield block
