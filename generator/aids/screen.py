"""What goes on the referee screen: the kit's own choice of sections, or else its roll tables and rules."""

from collections import Counter
from collections.abc import Iterable

from msgspec import Struct, structs

from generator.aids.blocks import GroupView, View, texts_in, views
from generator.aids.pages import quoted
from generator.aids.tables import TableView
from generator.model.kit import Kit
from generator.model.pages import Block, Group, Heading, Section, Table, walk
from generator.model.rules import Named
from generator.model.text import Note, Text


class Passage(Struct, frozen=True):
    """A heading and what belongs under it."""

    file: str
    views: tuple[View, ...]


class Run(Struct, frozen=True):
    """Passages that start on a new panel, and go on to more if they must."""

    title: str
    passages: tuple[Passage, ...]
    columns: int = 0
    any_order: bool = False  # A later passage may be brought forward to fill a panel.
    titled: bool = False  # Its first heading only repeats its title.

    @property
    def shown(self) -> tuple[Passage, ...]:
        if not self.titled:
            return self.passages
        first, *rest = self.passages
        return tuple(passage for passage in (Passage(first.file, first.views[1:]), *rest) if passage.views)


class ScreenView(Struct, frozen=True):
    runs: tuple[Run, ...]
    panels: int  # How many are wanted, or 0.
    credits: dict[str, tuple[Text, ...]]  # By file.
    player_side: bool
    for_players: Run | None


def screen_view(kit: Kit) -> ScreenView | None:
    screen = kit.settings.screen
    named = [name for panel in screen.panel for name in panel.sections]
    runs = [_run(kit, p.title, quoted(kit, p.sections, named), p.columns) for p in screen.panel]
    runs = [run for run in runs or [_every_table(kit)] if run.shown]
    outer = _run(kit, kit.settings.title, quoted(kit, screen.player_sections))
    files = sorted({passage.file for run in (*runs, outer) for passage in run.passages})
    credits = {file: tuple(kit.credits([file])) for file in files}
    player_side = screen.player_side or bool(outer.shown)
    view = ScreenView(tuple(runs), screen.panels, credits, player_side, outer if outer.shown else None)
    return view if runs else None


def _run(kit: Kit, title: str, sections: list[Section], columns: int = 0) -> Run:
    passages: list[Passage] = []
    titled = False
    for section in sections:
        own = views(kit, section.file, section.blocks, small=True)
        if not passages and own and isinstance(own[0], Heading):
            titled = title in (own[0].text.plain, section.name)
        passages += [Passage(section.file, own + _footnotes(kit, section.file, own))] if own else []
    return Run(title, tuple(passages), columns, titled=titled)


def _every_table(kit: Kit) -> Run:
    uses = Counter(table.name for table in kit.tables.values())
    passages = []
    for page in (page for page in kit.pages if page.tables):
        shown: set[str] = set()
        for block in _roll_blocks(page.blocks):
            if kit.tables[block.rolls[0]].broken or block.rolls[0] not in shown:
                shown.update(block.rolls)
                for view in views(kit, page.file, [block], small=True):
                    table = kit.tables[view.ref if isinstance(view, TableView) and view.ref else block.rolls[0]]
                    vague = uses[table.name] > 1 and page.title.lower() not in table.name.lower()
                    heading = Heading(block.line, 2, Text.of(f"{page.title}: " * vague + table.name), "")
                    own = (heading, structs.replace(view, caption=Text()) if isinstance(view, TableView) else view)
                    passages.append(Passage(page.file, own + _footnotes(kit, page.file, own)))
    before, after = _rules(kit, kit.procedures), _rules(kit, (*kit.marks.values(), *kit.usage_dice))
    return Run(kit.settings.title, (*before, *passages, *after), any_order=True)


def _rules(kit: Kit, rules: Iterable[Named]) -> tuple[Passage, ...]:
    """The sections that state these rules, without the roll tables that the screen has already."""
    sections = []
    for rule in rules:
        above = [section for section in kit.links.pages[rule.file].sections if section.line <= rule.line]
        own = (block for block in above[-1].blocks if not _roll_blocks([block]))
        sections.append(structs.replace(above[-1], blocks=tuple(own)))
    return _run(kit, "", list({section.ref: section for section in sections}.values())).passages


def _roll_blocks(blocks: Iterable[Block]) -> list[Table | Group]:
    return [block for block in walk(blocks) if isinstance(block, Table | Group) and block.rolls]


def _footnotes(kit: Kit, file: str, own: tuple[View, ...]) -> tuple[GroupView, ...]:
    """Numbered footnotes follow their passage, since a screen has no foot of the page to look at."""
    notes = kit.links.pages[file].notes
    cited = {note.target.fragment for text in texts_in(own) for note in text.find(Note)} if notes else set()
    found = views(kit, file, [note for note in notes if note.anchor in cited], small=True)
    return tuple(view for view in found if isinstance(view, GroupView))
