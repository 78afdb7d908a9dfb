"""Walks a page, and turns its drafts into named roll tables."""

import re
from collections.abc import Iterable
from dataclasses import replace

from msgspec import structs

from generator.model.dice import Dice
from generator.model.pages import Block, Field, Group, Heading, Prose, Table
from generator.model.problems import Problem
from generator.model.tables import Column, RollTable, Row
from generator.model.text import Text, UniqueNames, plain_text, slug
from generator.parse.dice import DiceError, find_dice, parse_dice, past_limits, without_dice
from generator.parse.tables import lists, shapes
from generator.parse.tables.draft import Draft
from generator.parse.tables.keys import resolve
from generator.parse.tables.verdict import Context, Verdict, instructed_dice, is_modified, judge_list, judge_table

_STATE_IT = 'Put its die in the header, or a line above it: "<!-- roll: 1d6 -->", or "<!-- roll: no -->".'
_NUMBERING = re.compile(r"^(?:step|table)\b\s*[\d.]*\s*[-:–—·.]\s*", re.I)
_CONTINUED = re.compile(r"\bcont(?:inued|'?d|\.)", re.I)


def clean_name(title: str) -> str:
    """`Step 2: The Far Bank (d6)` gives `The Far Bank`."""
    name = _NUMBERING.sub("", title)
    if next(find_dice(name), None):
        name = re.sub(r"\(\s*(?:roll)?\s*\)|\b(?:roll(?: an?)?|dice:)\W*$", "", without_dice(name), flags=re.I)
    return " ".join(name.split()).strip(" :,-–—")


class TableFinder:
    def __init__(self, file: str, title: str, hints: dict[int, str], anchors: UniqueNames) -> None:
        self.tables: list[RollTable] = []
        self.problems: list[Problem] = []
        self._file, self._title, self._hints, self._anchors = file, title, hints, anchors
        self._found: list[tuple[Draft, Context, Table | Group]] = []
        self._refs: dict[int, list[str]] = {}
        self._ids = UniqueNames()
        self._headings: list[Heading] = []
        self._context = Context(heading=title)
        self._joinable = False

    def find(self, blocks: list[Block]) -> list[Block]:
        """The same blocks, each naming the roll tables read from it."""
        self._scan(blocks)
        verdicts = [self._judge(*found) for found in self._found]
        unread = {draft.sources[0] for (draft, _, _), dice in zip(self._found, verdicts, strict=True) if not dice}
        siblings: dict[int, int] = {}
        for draft, _, _ in self._found:
            siblings[draft.sources[0]] = siblings.get(draft.sources[0], 0) + 1
        for (draft, context, block), dice in zip(self._found, verdicts, strict=True):
            if dice:
                self._add(draft, context, block, dice, alone=siblings[block.line] == 1)
        for line in unread:  # Part of it is no roll table, so it must print as written.
            self._refs.pop(line, None)
        return list(self._annotated(blocks)) if self._refs else blocks

    def _scan(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            if isinstance(block, Heading):
                self._headings = [*(above for above in self._headings if above.level < block.level), block]
                parents = tuple(above.text.plain for above in reversed(self._headings[:-1]))
                self._context = Context(heading=block.text.plain, parents=parents)
                self._joinable &= bool(_CONTINUED.search(block.text.plain))
            elif isinstance(block, Table):
                self._offer(shapes.drafts_of(block), block, replace(self._context, caption=block.caption.plain))
            elif isinstance(block, Group):
                if block.title:
                    self._context = replace(self._context, lead=block.title.plain)
                draft = lists.draft_of(block) if block.tag in ("ol", "ul") else None
                if draft:
                    self._offer([draft], block, self._context)
                else:
                    self._scan(block.blocks)
            elif isinstance(block, Prose | Field) and not block.html.startswith(("<pre", "<hr")):
                if "<code>dice: [[" not in block.html:  # An Obsidian roller, which says nothing of the die.
                    self._context = replace(self._context, lead=plain_text(block.html))
                self._joinable &= len(block.html) < 80 and bool(_CONTINUED.search(block.html))

    def _offer(self, drafts: list[Draft], block: Table | Group, context: Context) -> None:
        joinable = self._joinable and len(drafts) == 1 and block.line not in self._hints
        if (
            joinable
            and type(self._found[-1][2]) is type(block)
            and shapes.continues(self._found[-1][0], drafts[0], False)
        ):
            first, its_context, its_block = self._found.pop()
            self._found.append((shapes.joined(first, drafts[0]), its_context, its_block))
        else:
            self._found += [(draft, context, block) for draft in drafts]
            self._joinable = len(drafts) == 1
        self._context = replace(self._context, lead="", first_in_section=False)

    def _judge(self, draft: Draft, context: Context, block: Table | Group) -> Dice | None:
        hint = self._hints.get(block.line, "")
        if hint.lower() in ("no", "none", "false") or not draft.keys:
            return None
        if hint:
            try:
                return parse_dice(hint)
            except DiceError as error:
                self._warn(draft.line, "dice", str(error), _STATE_IT)
                return None
        if too_big := past_limits(draft.key_heading.plain):
            self.problems.append(Problem(self._file, draft.line, "limit", too_big, "Use fewer or smaller dice."))
            return None
        verdict: Verdict = (judge_table if isinstance(block, Table) else judge_list)(draft, context)
        if verdict.doubt:
            self._warn(draft.line, "ambiguous", f"this may be a roll table: {verdict.doubt}", _STATE_IT)
        told = instructed_dice(context)
        mentioned = [dice.terms for _, dice in find_dice(context.lead)]
        if draft.stated and verdict.dice and told and verdict.dice.terms not in mentioned and not draft.shares_results:
            message = f"the sentence above says to roll {told[0].label}, but the table's die is {verdict.dice.label}"
            self._warn(draft.line, "die-mismatch", message, "Change whichever is wrong.", table=draft.line)
        return verdict.dice

    def _warn(self, line: int, code: str, message: str, hint: str, table: int | None = None) -> None:
        self.problems.append(Problem(self._file, line, code, message, hint, "warning", table))

    def _add(self, draft: Draft, context: Context, block: Table | Group, dice: Dice, alone: bool) -> None:
        name = self._name(draft, context, alone, isinstance(block, Group))
        keyed = iter(resolve(draft.keys, dice))
        rows = tuple(
            Row(number, row.line, row.key_text, next(keyed) if row.key else (), tuple(row.cells))
            for number, row in enumerate(draft.rows, 1)
        )
        column_ids = UniqueNames()
        columns = tuple(_column(heading, column_ids) for heading in draft.headings)
        id = self._ids.claim(slug(name)[:80] or "table")
        first = block.line not in self._refs and block.anchor
        anchor = block.anchor if first else self._anchors.claim(f"table-{id}")
        modified = is_modified(draft, context)
        table = RollTable(id, name, self._file, draft.line, anchor, dice, draft.key_heading, columns, rows, modified)
        self.tables.append(table)
        for line in draft.sources:
            self._refs.setdefault(line, []).append(table.ref)

    def _name(self, draft: Draft, context: Context, alone: bool, is_list: bool) -> str:
        column = clean_name(draft.headings[0].plain)
        heading = clean_name(context.heading) or self._title
        if draft.shares_results:
            key = draft.key_heading.plain
            return f"{clean_name(context.caption) or heading}: {clean_name(key) or key}"
        label = context.lead if is_list and len(context.lead) < 60 and not instructed_dice(context) else ""
        label = clean_name(label) if next(find_dice(label), None) else ""
        if not alone:
            return column or clean_name(draft.key_heading.plain) or heading
        return clean_name(context.caption) or label or (heading if context.first_in_section else column or heading)

    def _annotated(self, blocks: Iterable[Block]) -> Iterable[Block]:
        for block in blocks:
            if isinstance(block, Table) or (isinstance(block, Group) and block.tag in ("ol", "ul")):
                block = structs.replace(block, rolls=tuple(self._refs.get(block.line, ())))
            if isinstance(block, Group) and not block.rolls:
                block = structs.replace(block, blocks=tuple(self._annotated(block.blocks)))
            yield block


def _column(heading: Text, ids: UniqueNames) -> Column:
    with_unit = re.fullmatch(r"(.+?)\s*\(([^\W\d_]+)\)", heading.plain)
    name, unit = with_unit.group(1, 2) if with_unit else (heading.plain, "")
    return Column(ids.claim(slug(name) or "result"), name, heading, unit)
