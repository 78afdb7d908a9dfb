"""What goes on the referee screen: the kit's own choice of sections, or else every roll table."""

import re
from collections import Counter
from collections.abc import Iterable
from urllib.parse import unquote

import msgspec
from msgspec import Struct, structs

from generator.aids.blocks import GroupView, View, views
from generator.aids.pages import quoted
from generator.aids.tables import TableView
from generator.model.kit import Kit
from generator.model.pages import Block, Group, Heading, Section, Table, walk
from generator.model.settings import Panel
from generator.model.text import Text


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


class ScreenView(Struct, frozen=True):
    runs: tuple[Run, ...]
    panels: int  # How many to spread a single run over, if it fills them.
    credits: dict[str, tuple[str, ...]]  # By file.
    player_side: bool
    for_players: Run | None


def screen_view(kit: Kit) -> ScreenView | None:
    screen = kit.settings.screen
    named = [name for panel in screen.panel for name in panel.sections]
    panels = screen.panel
    if screen.panels and len(panels) not in (0, screen.panels):
        panels = (Panel(kit.settings.title, tuple(named)),)
    runs = [Run(p.title, _passages(kit, quoted(kit, p.sections, named), p.title), p.columns) for p in panels]
    runs = [run for run in runs or [_every_table(kit)] if run.passages]
    outer = Run(kit.settings.title, _passages(kit, quoted(kit, screen.player_sections), ""))
    files = sorted({passage.file for run in (*runs, outer) for passage in run.passages})
    credits = {file: tuple(credit.html for credit in kit.credits([file])) for file in files}
    player_side = screen.player_side or bool(outer.passages)
    view = ScreenView(tuple(runs), screen.panels, credits, player_side, outer if outer.passages else None)
    return view if runs else None


def _passages(kit: Kit, sections: list[Section], title: str) -> tuple[Passage, ...]:
    passages: list[Passage] = []
    for section in sections:
        own = views(kit, section.file, section.blocks, small=True)
        if not passages and own and isinstance(own[0], Heading) and title in (own[0].text.plain, section.name):
            own = own[1:]  # The panel's title says it.
        passages += [Passage(section.file, own + _footnotes(kit, section.file, own))] if own else []
    return tuple(passages)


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
                    own = (heading, structs.replace(view, caption="") if isinstance(view, TableView) else view)
                    passages.append(Passage(page.file, own + _footnotes(kit, page.file, own)))
    return Run(kit.settings.title, tuple(passages), any_order=True)


def _roll_blocks(blocks: Iterable[Block]) -> list[Table | Group]:
    return [block for block in walk(blocks) if isinstance(block, Table | Group) and block.rolls]


def _footnotes(kit: Kit, file: str, own: tuple[View, ...]) -> tuple[GroupView, ...]:
    """Numbered footnotes follow their passage, since a screen has no foot of the page to look at."""
    notes = kit.links.pages[file].notes
    cited = set(map(unquote, re.findall(r"#(note-[^\\]*)\\", msgspec.json.encode(own).decode()))) if notes else set()
    found = views(kit, file, [note for note in notes if note.anchor in cited], small=True)
    return tuple(view for view in found if isinstance(view, GroupView))
