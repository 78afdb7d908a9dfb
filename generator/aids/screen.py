"""What goes on the referee screen: the kit's own choice of sections, or else its roll tables and rules."""

from collections.abc import Iterable, Iterator

from msgspec import Struct, structs

from generator.aids.blocks import GroupView, View, texts_in, views
from generator.aids.citations import rank_tables
from generator.aids.owners import Owners
from generator.aids.pages import quoted
from generator.aids.secrets import without_secrets
from generator.aids.tables import TableView, roll_view
from generator.model.kit import Kit
from generator.model.pages import Block, Group, Heading, Prose, Table, walk
from generator.model.rules import Named
from generator.model.sections import section_at
from generator.model.settings import Panel
from generator.model.tables import RollTable
from generator.model.text import Note, Text, say, styled
from generator.parse.rules.generators import statements_in
from generator.words.language import colon


class ScreenSection(Struct, frozen=True, cache_hash=True):
    """A heading and what belongs under it."""

    file: str
    line: int
    name: str
    topic: str  # The title of the panel that lists it, or else of its page.
    views: tuple[View, ...]
    place: int = 0  # In the order of the whole screen.
    rank: int = 0  # Where there is no room for everything, the lowest are kept.


class PanelGroup(Struct, frozen=True):
    """Passages that start on a new panel, and go on to more if they must."""

    title: str
    passages: tuple[ScreenSection, ...]
    columns: int = 0
    any_order: bool = False  # A later passage may be brought forward to fill a panel.

    @property
    def shown(self) -> tuple[ScreenSection, ...]:
        """Without a first heading that only repeats the title."""
        first, *rest = self.passages
        heading, *below = first.views
        if isinstance(heading, Heading) and below and self.title in (heading.text.plain, first.name):
            return (structs.replace(first, views=tuple(below)), *rest)
        return self.passages


class ScreenView(Struct, frozen=True):
    groups: tuple[PanelGroup, ...]
    is_listed: bool  # In kit.toml. If not, its one group is every roll table and rule.
    every_table: bool  # However many panels that takes.
    panels: int  # How many are asked for, or 0.
    credits: dict[str, tuple[Text, ...]]  # By file.
    player_side: bool
    for_players: PanelGroup | None


def screen_view(kit: Kit) -> ScreenView | None:
    screen, owners = kit.settings.screen, Owners(kit)
    is_listed = bool(screen.panel) and not screen.every_table
    if is_listed:
        named = [name for panel in screen.panel for name in panel.sections]
        groups = [PanelGroup(panel.title, _listed(kit, owners, panel, named), panel.columns) for panel in screen.panel]
    else:
        groups = [PanelGroup("", _every_table(kit, owners), any_order=True)]
    for_players = _listed(kit, owners, Panel(kit.settings.title, screen.player_sections), [])
    outer = PanelGroup(kit.settings.title, without_secrets(for_players))
    *groups, outer = _numbered([*groups, outer])
    if not any(group.passages for group in groups):
        return None
    files = sorted({passage.file for group in (*groups, outer) for passage in group.passages})
    return ScreenView(
        groups=tuple(group for group in groups if group.passages),
        is_listed=is_listed,
        every_table=screen.every_table,
        panels=screen.panels,
        credits={file: tuple(kit.credits([file])) for file in files},
        player_side=screen.player_side or bool(outer.passages),
        for_players=outer if outer.passages else None,
    )


def _numbered(groups: list[PanelGroup]) -> Iterator[PanelGroup]:
    first = 0
    for group in groups:
        passages = (structs.replace(passage, place=place) for place, passage in enumerate(group.passages, first))
        yield structs.replace(group, passages=tuple(passages))
        first += len(group.passages)


def _listed(kit: Kit, owners: Owners, panel: Panel, elsewhere: list[str]) -> tuple[ScreenSection, ...]:
    passages = []
    waiting: tuple[View, ...] = ()  # A heading with nothing of its own stays with the section that follows it.
    sections = (
        quoted(kit, panel.sections, elsewhere)
        if panel.subsections
        else list(map(kit.section_names.find, panel.sections))
    )
    for section in sections:
        shown = views(kit, section.file, section.blocks, small=True)
        if panel.tables_only:
            shown = tuple(_without_prose(kit, shown))
        if all(isinstance(view, Heading) for view in shown):
            waiting = () if panel.tables_only else waiting + shown
            continue
        name = section.name
        if isinstance(shown[0], Heading) and (owner := owners.of_section(section, sections, panel.title)):
            name = f"{owner}{colon()}{name}"
            shown = (structs.replace(shown[0], text=owner + colon() + shown[0].text), *shown[1:])
        passages.append(
            ScreenSection(
                section.file, section.line, name, panel.title, _with_notes(kit, section.file, waiting + shown)
            )
        )
        waiting = ()
    return tuple(passages)


def _without_prose(kit: Kit, shown: Iterable[View]) -> Iterator[View]:
    for view in shown:
        if isinstance(view, GroupView):
            yield from _without_prose(kit, view.blocks)
        elif isinstance(view, Heading | TableView):
            yield from (*_how_to_roll(kit, view), view)


def _how_to_roll(kit: Kit, view: View) -> Iterator[Prose]:
    """In place of the words above a table, where its header cannot say it."""
    table = kit.tables.get(view.ref) if isinstance(view, TableView) else None
    if table and table.kind == "separate":
        yield Prose(view.line, styled("i", say("Roll for each column.")))
    elif table and table.several and table.several.distinct:
        yield Prose(view.line, styled("i", say("No result twice.")))


def _every_table(kit: Kit, owners: Owners) -> tuple[ScreenSection, ...]:
    passages, ranks = [], rank_tables(kit)
    for page in (page for page in kit.pages if page.tables):
        printed: set[str] = set()
        for block in _roll_blocks(page.blocks):
            if kit.tables[block.rolls[0]].broken or block.rolls[0] not in printed:
                printed.update(block.rolls)
                for view in views(kit, page.file, [block], small=True):
                    table = kit.tables[view.ref if isinstance(view, TableView) and view.ref else block.rolls[0]]
                    name = owners.name_table(table)
                    if isinstance(view, TableView) and view.cases:  # The grid is not only for its first.
                        name = name.rpartition(colon())[0] or name
                    body = structs.replace(view, caption=Text()) if isinstance(view, TableView) else view
                    heading = Heading(block.line, 2, Text.of(name), "")
                    shown = _with_notes(kit, page.file, (heading, *_how_to_roll(kit, body), body))
                    passages.append(
                        ScreenSection(page.file, block.line, name, page.title, shown, rank=ranks[table.ref])
                    )
    for generator in kit.generators:
        _add_generator(kit, passages, generator, ranks[generator.ref])
    passages += _plain_lists(kit, owners, ranks)
    chosen_steps = (table for table in kit.tables.values() if table.chosen)
    passages += _rules(kit, (*kit.procedures, *chosen_steps, *kit.marks.values(), *kit.usage_dice))
    places = {page.file: place for place, page in enumerate(kit.pages)}
    return tuple(sorted(passages, key=lambda passage: (places[passage.file], passage.line)))


def _plain_lists(kit: Kit, owners: Owners, ranks: dict[str, int]) -> Iterator[ScreenSection]:
    """Those that have no die of their own, and that a slot draws from."""
    for table in kit.named_by_rules:
        if table.kind != "generator" and not (table.chosen or table.broken):
            name, topic = owners.name_table(table), kit.links.pages[table.file].title
            shown = (Heading(table.line, 2, Text.of(name), ""), roll_view(kit, table, small=True))
            yield ScreenSection(table.file, table.line, name, topic, shown, rank=ranks[table.ref])


def _add_generator(kit: Kit, passages: list[ScreenSection], generator: RollTable, rank: int) -> None:
    """Its sentence goes above the first table in its section, or else stands by itself."""
    section = section_at(kit, generator.file, generator.line)
    blocks = [block for statement in statements_in(section) for block in statement.blocks]
    opening = (Heading(section.line, 2, Text.of(generator.name), ""), *views(kit, section.file, blocks, small=True))
    on_page = [index for index, passage in enumerate(passages) if passage.file == section.file]
    for index in on_page:
        if section_at(kit, section.file, passages[index].line) is section:
            _, *rest = passages[index].views
            best = min(rank, passages[index].rank)
            passages[index] = structs.replace(passages[index], name=generator.name, views=(*opening, *rest), rank=best)
            return
    topic = kit.links.pages[section.file].title
    passages.append(ScreenSection(section.file, generator.line, generator.name, topic, opening, rank=rank))


def _rules(kit: Kit, rules: Iterable[Named | RollTable]) -> Iterator[ScreenSection]:
    """The sections that state these rules, without the roll tables that the screen has already."""
    stating = (section_at(kit, rule.file, rule.line) for rule in rules)
    for section in {section.ref: section for section in stating}.values():
        shown = views(kit, section.file, [block for block in section.blocks if not _roll_blocks([block])], small=True)
        if shown:
            title = kit.links.pages[section.file].title
            yield ScreenSection(section.file, section.line, section.name, title, _with_notes(kit, section.file, shown))


def _roll_blocks(blocks: Iterable[Block]) -> list[Table | Group]:
    return [block for block in walk(blocks) if isinstance(block, Table | Group) and block.rolls]


def _with_notes(kit: Kit, file: str, shown: tuple[View, ...]) -> tuple[View, ...]:
    """Numbered footnotes follow their passage, since a screen has no foot of the page to look at."""
    notes = kit.links.pages[file].notes
    cited = {note.target.fragment for text in texts_in(shown) for note in text.find(Note)} if notes else set()
    found = views(kit, file, [note for note in notes if note.anchor in cited], small=True)
    return (*shown, *(view for view in found if isinstance(view, GroupView)))
