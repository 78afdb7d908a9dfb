"""Turns a page's tables and lists of numbers into named roll tables."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from generator.model.dice import Dice
from generator.model.pages import Block, Group, Table
from generator.model.problems import Problem
from generator.model.tables import RollTable, Row
from generator.model.text import UniqueNames, slug
from generator.parse.dice import DiceError, parse_dice, past_limits
from generator.parse.tables.draft import Draft
from generator.parse.tables.joins import joined
from generator.parse.tables.keys import resolve
from generator.parse.tables.naming import columns_of, table_name, told_apart
from generator.parse.tables.scan import Candidate, Scanner
from generator.parse.tables.verdict import contradicting_dice, is_modified, judge_list, judge_table

STATE_THE_DIE = 'Put its die in the header, or a line above it: "<!-- roll: 1d6 -->", or "<!-- roll: no -->".'
_NOT_FOR_ROLLING = ("no", "none", "false")


class TableFinder:
    def __init__(self, file: str, title: str, hints: dict[int, str], anchors: UniqueNames) -> None:
        self.tables: list[RollTable] = []
        self.problems: list[Problem] = []
        self._file, self._title, self._hints, self._anchors = file, title, hints, anchors
        self._refs: dict[int, list[str]] = {}  # By the identity of a block.
        self._absorbed: set[int] = set()
        self._replaced: dict[int, list[Block]] = {}  # Paragraphs that proved to be a list to roll on.
        self._ids = UniqueNames()

    def find(self, blocks: list[Block]) -> list[Block]:
        """The same blocks, each naming the roll tables read from it."""
        scanner = Scanner(self._title, self._hints)
        scanner.scan(blocks)
        self._check_hints_are_used(scanner.candidates)
        accepted: list[tuple[Candidate, Draft, Dice]] = []
        in_a_table: set[int] = set()
        as_written: set[int] = set()
        for candidate in scanner.candidates:
            draft = joined(candidate.pieces)
            if id(candidate.within) in in_a_table:
                in_a_table.add(id(candidate))
            elif dice := self._judge(candidate, draft):
                in_a_table.add(id(candidate))
                accepted.append((candidate, draft, dice))
            else:
                as_written.add(id(candidate.blocks[0]))
        names = told_apart([(table_name(d, c.context, c.has_siblings), c.context) for c, d, _ in accepted])
        for name, (candidate, draft, dice) in zip(names, accepted, strict=True):
            self._add(name, candidate, draft, dice)
        for block in as_written:  # Part of it is no roll table, and its words must still print.
            self._refs.pop(block, None)
        for lead, group, written in scanner.loose:
            if id(group) in self._refs:
                self._replaced[id(written[0])] = [lead, group] if lead else [group]
                self._absorbed.update(map(id, written))
        return list(self._annotated(blocks)) if self._refs else blocks

    def _check_hints_are_used(self, candidates: list[Candidate]) -> None:
        numbered = {candidate.blocks[0].line for candidate in candidates}
        for line, hint in self._hints.items():
            if line not in numbered and hint.lower() not in _NOT_FOR_ROLLING:
                message = f'"roll: {hint[:40]}" is not above a table or list of numbers'
                self._warn(line, "dice", message, "Put it just above one, and give each row its rolls.")

    def _judge(self, candidate: Candidate, draft: Draft) -> Dice | None:
        block, context = candidate.blocks[0], candidate.context
        hint = self._hints.get(block.line, "")
        if hint.lower() in _NOT_FOR_ROLLING or not draft.keys:
            return None
        if too_big := past_limits(hint or draft.key_heading.plain):
            self.problems.append(Problem(self._file, draft.line, "limit", too_big, "Use fewer or smaller dice."))
            return None
        if hint:
            try:
                return parse_dice(hint)
            except DiceError as error:
                self._warn(draft.line, "dice", str(error), STATE_THE_DIE)
                return None
        verdict = (judge_table if isinstance(block, Table) else judge_list)(draft, context)
        if verdict.doubt:
            self._warn(draft.line, "ambiguous", f"this may be a roll table: {verdict.doubt}", STATE_THE_DIE)
        if verdict.dice and not candidate.has_siblings and (told := contradicting_dice(draft, context, verdict.dice)):
            message = f"the sentence above says to roll {told.label}, but the table's die is {verdict.dice.label}"
            self._warn(draft.line, "die-mismatch", message, "Change whichever is wrong.", table=draft.line)
        return verdict.dice

    def _warn(self, line: int, code: str, message: str, hint: str, table: int | None = None) -> None:
        self.problems.append(Problem(self._file, line, code, message, hint, "warning", table))

    def _add(self, name: str, candidate: Candidate, draft: Draft, dice: Dice) -> None:
        keyed = iter(resolve(draft.keys, dice))
        rows = tuple(
            Row(number, row.line, row.key_text, next(keyed) if row.key else (), tuple(row.cells))
            for number, row in enumerate(draft.rows, 1)
        )
        table_id = self._ids.claim(slug(name)[:80] or "table")
        block = candidate.blocks[0]
        is_first = block.anchor and id(block) not in self._refs
        anchor = block.anchor if is_first else self._anchors.claim(f"table-{table_id}")
        modified = is_modified(draft, candidate.context, dice)
        table = RollTable(
            table_id,
            name,
            self._file,
            draft.line,
            anchor,
            dice,
            draft.key_heading,
            columns_of(draft.headings),
            rows,
            modified,
        )
        self.tables.append(table)
        self._absorbed.update(map(id, candidate.absorbed))
        for block in candidate.blocks:
            self._refs.setdefault(id(block), []).append(table.ref)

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
