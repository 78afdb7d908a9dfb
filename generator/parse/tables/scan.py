"""Walks a page, and gathers each table or list of numbers with the words around it."""

import re
from collections.abc import Container, Iterable
from dataclasses import dataclass, field

from generator.model.pages import Block, Field, Group, Heading, Prose, Table
from generator.model.text import Break, Picture, Slot, Text
from generator.parse.tables import lists, loose, shapes
from generator.parse.tables.context import Context, Passage
from generator.parse.tables.draft import Draft
from generator.parse.tables.joins import is_rest_of

_LONGEST_HEADING = 200
_CONTINUED = re.compile(r"\bcont(?:inued|'?d|\.)", re.I)


@dataclass
class Candidate:
    pieces: list[Draft]  # Several, if it was cut up.
    blocks: list[Table | Group]  # Where each piece was written.
    context: Context
    has_siblings: bool = False
    within: "Candidate | None" = None  # The list that it is an item of.
    absorbed: list[Block] = field(default_factory=list)  # Paragraphs between its items, now in their rows.


class Scanner:
    def __init__(self, title: str, hinted: Container[int]) -> None:
        self.candidates: list[Candidate] = []
        self._title, self._hinted = title[:_LONGEST_HEADING], hinted
        self.loose: list[loose.Loose] = []
        self._open_passages: list[tuple[int, Passage]] = []  # With the levels of their headings.
        self._passage = Passage(self._title)
        self._lead = ""
        self._is_first = True
        self._latest: Candidate | None = None  # The one that a further piece would belong to.
        self._touching = False
        self._since_list: list[Prose] | None = None  # While only paragraphs have followed a numbered list.

    def scan(self, blocks: Iterable[Block], within: Candidate | None = None) -> None:
        for block in loose.gathered(blocks):
            if isinstance(block, Prose) and self._since_list is not None:
                self._since_list.append(block)
            elif not (isinstance(block, Group) and block.tag == "ol"):
                self._since_list = None
            if isinstance(block, Heading):
                self._open(block)
            elif isinstance(block, Table):
                self._offer(shapes.drafts_of(block), block, within)
            elif isinstance(block, Group):
                self._group(block, within)
            elif isinstance(block, Prose | Field):
                self._prose(block)
            else:
                self._loose(block, within)

    def _open(self, heading: Heading) -> None:
        above = [(level, passage) for level, passage in self._open_passages if level < heading.level]
        parents = (*(passage.heading for _, passage in reversed(above)), self._title)
        self._passage = Passage(heading.text.plain[:_LONGEST_HEADING], parents, above=above[-1][1] if above else None)
        self._open_passages = [*above, (heading.level, self._passage)]
        self._lead, self._is_first = "", True
        self._touching = self._touching and bool(_CONTINUED.search(heading.text.plain))

    def _prose(self, block: Prose | Field) -> None:
        nodes = block.text.nodes
        is_picture = len(nodes) == 1 and isinstance(nodes[0], Picture)
        if is_picture or (isinstance(block, Prose) and block.kind in ("code", "rule")):
            return
        words = f"dice: {block.text.plain}" if nodes and isinstance(nodes[0], Slot) else block.text.plain
        self._lead = self._lead if words.startswith("dice:") and self._lead else words
        self._passage.paragraphs.append(words)
        self._touching = self._touching and len(words) < 73 and bool(_CONTINUED.search(words))

    def _loose(self, found: loose.Loose, within: Candidate | None) -> None:
        self.loose.append(found)
        if found.lead:
            self._prose(found.lead)
        self._group(found.group, within)

    def _group(self, group: Group, within: Candidate | None) -> None:
        if group.title:
            self._lead = group.title.plain
        draft = lists.draft_of(group) if group.tag in ("ol", "ul") else None
        if not draft:
            self.scan(group.blocks, within)
            return
        self._absorb_paragraphs(draft, within)
        self._offer([draft], group, within)
        latest = self._latest
        self.scan(group.blocks, latest)  # A list of steps may hold a list to roll on.
        self._latest, self._touching, self._lead = latest, True, ""
        self._since_list = [] if group.tag == "ol" else None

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
        if latest and may_join and block.line not in self._hinted and self._continues(latest, drafts[0], within):
            latest.pieces.append(drafts[0])
            latest.blocks.append(block)
        else:
            caption = block.caption.plain if isinstance(block, Table) else ""
            context = Context(self._passage, caption, self._lead, self._is_first)
            self.candidates += [Candidate([draft], [block], context, len(drafts) > 1, within) for draft in drafts]
            self._latest = self.candidates[-1] if len(drafts) == 1 else None
        self._lead, self._is_first, self._touching = "", False, True

    def _continues(self, latest: Candidate, draft: Draft, within: Candidate | None) -> bool:
        return latest.within is within and is_rest_of(latest.pieces, draft, self._touching)
