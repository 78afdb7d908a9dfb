"""Walks a page, and gathers each table or list of numbers with the words around it."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct

from generator.model.pages import Block, Field, Group, Heading, Prose, Table
from generator.model.text import Break, Note, Picture, Slot, Text, has_style
from generator.parse.tables import lists, loose, shapes, shares, subheadings, unnumbered
from generator.parse.tables.context import Context, Passage
from generator.parse.tables.draft import Draft
from generator.parse.tables.hints import Hint
from generator.parse.tables.joins import are_rest_of, is_rest_of
from generator.parse.vocabulary import COLUMN, COMMAND, CONTINUED, HOW_TO_ROLL, ONLY_A_TABLE, RESULT_LINE, ROLL_VERB

_LONGEST_HEADING = 200
_LONGEST_NOTE = 73  # Characters in a line such as "continued overleaf".


class Candidate(Struct):
    pieces: list[Draft]  # Several, if it was cut up.
    blocks: list[Table | Group]  # Where each piece was written.
    context: Context
    has_siblings: bool = False
    within: "Candidate | None" = None  # The list that it is an item of.
    absorbed: list[Block] = []  # Paragraphs between its items, now in their rows.


class TableScanner:
    def __init__(
        self, title: str, hints: Mapping[int, Hint], headed_lists: Mapping[int, Group], notes: Iterable[Group]
    ) -> None:
        self.candidates: list[Candidate] = []
        self.generators: list[str] = []  # The headings of sections that have a "Result:" line.
        self._title, self._hints = title[:_LONGEST_HEADING], hints
        self._headed_lists = headed_lists  # By the line of the first subheading of each.
        self._notes = {note.anchor: note for note in notes}
        self.loose: list[loose.Loose] = []
        self._open_passages: list[tuple[int, Passage]] = []  # With the levels of their headings.
        self._passage = self._opening = Passage(self._title)
        self._lead = ""
        self._latest: Candidate | None = None  # The one that a further piece would belong to.
        self._siblings: list[Candidate] = []  # All that were read from the latest table.
        self._touching = False
        self._since_list: list[Prose] | None = None  # While only paragraphs have followed a numbered list.

    def scan(self, blocks: Iterable[Block], within: Candidate | None = None) -> None:
        for block in loose.gathered(blocks):
            if isinstance(block, Prose) and self._since_list is not None:
                self._since_list.append(block)
            elif not (isinstance(block, Group) and block.tag == "ol"):
                self._since_list = None
            if isinstance(block, Heading):
                self._list_subheadings(block)
                self._open(block)
            elif isinstance(block, Table):
                drafts = shapes.drafts_of(block) or shapes.unread_drafts_of(block, has_figures=True)
                drafts = drafts or self._counted(block) or shapes.unread_drafts_of(block, has_figures=False)
                self._offer(drafts, block, within)
            elif isinstance(block, Group):
                self._group(block, within)
            elif isinstance(block, Prose | Field):
                self._prose(block)
            else:
                self._loose(block, within)

    def _list_subheadings(self, first: Heading) -> None:
        group = self._headed_lists.get(first.line)
        if group and subheadings.are_results(self._context(group)):
            self._loose(loose.Loose(None, group, [first]), within=None)

    def _open(self, heading: Heading) -> None:
        above = [(level, passage) for level, passage in self._open_passages if level < heading.level]
        parents = (*(passage.heading for _, passage in reversed(above)), self._title)
        before = self._passage
        self._passage = Passage(
            heading.text.plain[:_LONGEST_HEADING], parents, above=above[-1][1] if above else self._opening
        )
        if not before.tables_at and _says_how_to_roll(before.heading, self._passage.heading):
            self._passage.how_to = next(filter(COMMAND.search, reversed(before.paragraphs)), "")
        if self._passage.above and not self._passage.above.first_below:
            self._passage.above.first_below = self._passage
        self._open_passages = [*above, (heading.level, self._passage)]
        self._lead = ""
        self._touching = self._touching and bool(CONTINUED.search(heading.text.plain))

    def _prose(self, block: Prose | Field) -> None:
        nodes = block.text.nodes
        is_picture = len(nodes) == 1 and isinstance(nodes[0], Picture)
        if is_picture or (isinstance(block, Prose) and block.kind in ("code", "rule")):
            return
        words = f"dice: {block.text.plain}" if nodes and isinstance(nodes[0], Slot) else block.text.plain
        self._lead = self._lead if words.startswith("dice:") and self._lead else words
        self._passage.paragraphs.append(words)
        self._passage.rollers += block.text.find(Slot)
        if RESULT_LINE.match(words):
            self._passage.has_result_line = True
            self.generators.append(self._passage.heading)
        self._touching = self._touching and len(words) < _LONGEST_NOTE and bool(CONTINUED.search(words))

    def _loose(self, found: loose.Loose, within: Candidate | None) -> None:
        self.loose.append(found)
        if found.lead:
            self._prose(found.lead)
        self._group(found.group, within)

    def _group(self, group: Group, within: Candidate | None) -> None:
        if group.title:
            self._lead = group.title.plain
        draft = lists.draft_of(group) if group.tag in ("ol", "ul") else None
        if not draft and group.tag == "ul":
            draft = next(iter(self._counted(group)), None)
        if not draft:
            self.scan(group.blocks, within)
            return
        self._absorb_paragraphs(draft, within)
        self._offer([draft], group, within)
        latest = self._latest
        first = len(self._passage.paragraphs)
        for item in group.blocks:  # A list of steps may hold a list to roll on, and a row a second roll.
            self._lead = ""
            self.scan([item], latest)
        if not any(map(COMMAND.search, self._passage.paragraphs[first : first + 2])):
            self._passage.entries.update(range(first, len(self._passage.paragraphs)))
        self._latest, self._touching, self._lead = latest, True, ""
        self._since_list = [] if group.tag == "ol" else None

    def _context(self, block: Table | Group) -> Context:
        caption = block.caption.plain if isinstance(block, Table) else ""
        place = len(self._passage.tables_at)
        notes = tuple(self._notes_in(block)) if isinstance(block, Table) else ()
        return Context(self._passage, caption, self._lead, place, isinstance(block, Group), notes)

    def _notes_in(self, table: Table) -> Iterator[str]:
        header = table.header.cells if table.header else ()
        for mark in (mark for text in (table.caption, *header) for mark in text.find(Note) if self._notes):
            if note := self._notes.get(mark.target.fragment):
                written = (block.text.plain for block in note.blocks if isinstance(block, Prose))
                yield from (words for words in written if COMMAND.search(words) or COLUMN.search(words))
        if len(header) == 2 and (aside := header[1].plain.partition("(")[2]) and ROLL_VERB.match(aside):
            yield aside.removesuffix(")")
        for row in table.rows[-1:]:
            filled = [cell for cell in row.cells if cell]
            is_a_note = len(filled) == 1 and (row.cells[0] or has_style(filled[0].nodes[0], "em"))
            if is_a_note and len(header) > 1 and COMMAND.search(filled[0].plain):
                yield filled[0].plain

    def _counted(self, block: Table | Group) -> list[Draft]:
        """Bullets or a table with no numbers, where something says to roll them. Most are only words."""
        context, hint = self._context(block), self._hints.get(block.line, Hint())
        if isinstance(block, Group) and (by_shares := shares.of_list(block)):
            verdict = shares.judge(by_shares, context, is_stated=hint.asks_for_a_roll)
            if verdict.dice or verdict.doubt:
                return [by_shares]
        if not hint.asks_for_a_roll and not unnumbered.may_be_rolled(block, context):
            return []
        ways = (
            shapes.unnumbered_drafts_of(block)
            if isinstance(block, Table)
            else unnumbered.of_items(lists.cells_of(block))
        )
        if hint.asks_for_a_roll:
            return [way for way in ways if unnumbered.fits(way, hint.dice)][:1] or ways[:1]
        verdicts = [(way, unnumbered.judge(way, context)) for way in ways]
        return [way for way, verdict in verdicts if verdict.dice][:1] or [
            way for way, verdict in verdicts if verdict.doubt
        ][:1]

    def _absorb_paragraphs(self, draft: Draft, within: Candidate | None) -> None:
        """Where a list takes up its count again, the paragraphs in between belong to the item before."""
        latest, between = self._latest, self._since_list
        if not (latest and between and latest.within is within and latest.pieces[-1].keys and draft.keys):
            return
        if draft.bounds[0] == latest.pieces[-1].bounds[1] + 1:
            row = latest.pieces[-1].rows[-1]
            row.cells = [Text.join([*row.cells, *map(lists.inline, between)], Break())]
            latest.absorbed += between
            self._touching = True

    def _offer(self, drafts: list[Draft], block: Table | Group, within: Candidate | None) -> None:
        latest = self._latest
        may_join = latest and len(drafts) == 1 and type(latest.blocks[0]) is type(block)
        if latest and may_join and block.line not in self._hints and self._continues(latest, drafts[0], within):
            latest.pieces.append(drafts[0])
            latest.blocks.append(block)
        elif self._touching and are_rest_of([sibling.pieces[-1] for sibling in self._siblings], drafts):
            for sibling, draft in zip(self._siblings, drafts, strict=True):
                sibling.pieces.append(draft)
                sibling.blocks.append(block)
        else:
            context = self._context(block)
            self._siblings = [Candidate([draft], [block], context, len(drafts) > 1, within) for draft in drafts]
            self.candidates += self._siblings
            self._latest = self.candidates[-1] if len(drafts) == 1 else None
        self._passage.tables_at.append(len(self._passage.paragraphs))
        self._lead, self._touching = "", True

    def _continues(self, latest: Candidate, draft: Draft, within: Candidate | None) -> bool:
        return latest.within is within and is_rest_of(latest.pieces, draft, self._touching)


def _says_how_to_roll(heading: str, next_heading: str) -> bool:
    """ "Using the oracle" speaks for a table called "Oracle" or "Results", but not for "Loot"."""
    named = heading.lower().partition("using the ")[2].removesuffix("s").removesuffix("table").strip()
    return bool(
        ONLY_A_TABLE.fullmatch(next_heading) or (HOW_TO_ROLL.fullmatch(heading) and named in next_heading.lower())
    )
