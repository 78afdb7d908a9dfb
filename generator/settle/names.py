"""Turns each name in the settings into the ref of what it means."""

from collections.abc import Callable, Collection, Container, Iterable
from functools import partial
from typing import TypeVar

from msgspec import structs

from generator.model.card_tables import find_card_table
from generator.model.kit import Kit
from generator.model.list_sources import ListSource, WordList, find_list_sources
from generator.model.names import loose
from generator.model.problems import Problem, UnknownName, suggest
from generator.model.settings import Deck, Look, Panel, Reference, RolledList, Screen, Settings, Sheet, SheetBlock, Site
from generator.model.tables import RollTable
from generator.model.text import slug
from generator.parse.files import SETTINGS_FILE, is_covered
from generator.parse.settings import KeyPath, SettingsFile
from generator.play.decks import find_rolled
from generator.play.runs import find_column
from generator.settle.decks import SOURCES, field_faults, find_left_out, rolled_field_faults, shape_faults

T = TypeVar("T")

RESERVED_FILES = ("screen", "rules", "rules-zine", "rules-interior", "rules-cover")


class NameResolver:
    """What names nothing is reported and left out, so later stages can look up every name that they are given.

    That is also how the players' edition loses a deck or a panel that is about a private page.
    """

    def __init__(self, kit: Kit, file: SettingsFile, damaged: Container[str]) -> None:
        self.problems: list[Problem] = []
        self._kit, self._file, self._damaged = kit, file, damaged

    def resolve(self, settings: Settings) -> Settings:
        self._check_file_names(settings)
        files = {"*", *(page.file for page in self._kit.pages)}
        credited = [file for file in settings.credits if self._is_one_of(("credits",), "file", file, files)]
        left_out = self._names(("booklet", "leave_out"), settings.booklet.leave_out, self._page_pattern)
        sheets = self._each(("sheets", "sheet"), settings.sheets.sheet, self._sheet)
        return structs.replace(
            settings,
            pages=self._names(("pages",), settings.pages, self._page_pattern),
            private=(),  # It has done its work, and the names themselves may be secret.
            credits={file: settings.credits[file] for file in credited},
            look=self._look(settings.look),
            booklet=structs.replace(settings.booklet, leave_out=left_out),
            screen=self._screen(settings.screen),
            sheets=structs.replace(settings.sheets, sheet=sheets),
            site=self._site(settings.site),
            deck=self._each(("deck",), settings.deck, self._deck),
            list=self._each(("list",), settings.list, self._list),
        )

    def _report(self, path: KeyPath, error: UnknownName) -> None:
        self.problems.append(error.at(SETTINGS_FILE, self._file.line_of(*path)))

    def _name(self, path: KeyPath, name: str, find: Callable[[str], str]) -> str:
        """The ref that `find` gives, or nothing."""
        try:
            return find(name)
        except UnknownName as error:
            if loose(name) not in self._damaged:
                self._report(path, error)
            return ""

    def _names(self, path: KeyPath, names: Iterable[str], find: Callable[[str], str]) -> tuple[str, ...]:
        return tuple(ref for name in names if name and (ref := self._name((*path, name), name, find)))

    def _each(self, path: KeyPath, items: Iterable[T], resolve: Callable[[KeyPath, T], T | None]) -> tuple[T, ...]:
        resolved = (resolve((*path, index), item) for index, item in enumerate(items))
        return tuple(item for item in resolved if item is not None)

    def _is_one_of(self, path: KeyPath, kind: str, name: str, choices: Collection[str]) -> bool:
        if name not in choices and loose(name) not in self._damaged:
            hint = suggest(name, sorted(choices), "Remove this line.")
            self._report((*path, name), UnknownName(f'there is no {kind} called "{name}"', hint))
        return name in choices

    def _page_pattern(self, pattern: str) -> str:
        files = [page.file for page in self._kit.pages]
        if not any(is_covered(file, pattern) for file in files):
            raise UnknownName(f'no page matches "{pattern}"', suggest(pattern, files))
        return pattern

    def _section(self, name: str) -> str:
        return self._kit.section_names.find(name).ref

    def _players_section(self, name: str) -> str:
        """The players' side of the screen faces the players, even in the referee's copy."""
        section = self._kit.section_names.find(name)
        if self._kit.links.pages[section.file].private:
            message = f'"{name}" would show the players part of the private page {section.file}'
            raise UnknownName(message, "Move it to a public page.")
        return section.ref

    def _look(self, look: Look) -> Look:
        known = {*self._kit.regions, *self._kit.marks}

        def by_id(key: str, values: dict[str, str]) -> dict[str, str]:
            def region_or_mark(name: str) -> str:
                if slug(name) not in known:
                    hint = suggest(slug(name), sorted(known), "Remove this line.")
                    raise UnknownName(f'there is no region or mark called "{slug(name)}"', hint)
                return slug(name)

            ids = {name: self._name((key, name), name, region_or_mark) for name in values}
            return {id: values[name] for name, id in ids.items() if id}

        return structs.replace(
            look, colours=by_id("colours", look.colours), short_names=by_id("short_names", look.short_names)
        )

    def _site(self, site: Site) -> Site:
        def column(name: str) -> str:
            steps = (self._kit.tables[ref] for procedure in self._kit.procedures for ref in procedure.steps)
            columns = {each.id: each.name for step in steps for each in step.columns}
            if slug(name) not in columns:
                hint = suggest(name, columns.values(), "Remove this line.")
                raise UnknownName(f'no step of a procedure has a column called "{name}"', hint)
            return slug(name)

        ids = {counter: self._name(("site", "adds", counter), name, column) for counter, name in site.adds.items()}
        return structs.replace(site, adds={counter: id for counter, id in ids.items() if id})

    def _screen(self, screen: Screen) -> Screen:
        return structs.replace(
            screen,
            player_sections=self._names(("screen", "player_sections"), screen.player_sections, self._players_section),
            panel=self._each(("screen", "panel"), screen.panel, self._panel),
        )

    def _panel(self, path: KeyPath, panel: Panel) -> Panel | None:
        sections = self._names(path, panel.sections, self._section)
        return structs.replace(panel, sections=sections) if sections or not panel.sections else None

    def _sheet(self, path: KeyPath, sheet: Sheet) -> Sheet | None:
        def block_of(_: KeyPath, block: SheetBlock) -> SheetBlock | None:
            if block.kind != "rules" or not block.section:
                return block
            section = self._name((*path, block.section), block.section, self._section)
            return structs.replace(block, section=section) if section else None

        blocks = self._each(path, sheet.blocks, block_of)
        if sheet.credit:
            self._is_one_of((*path, "credit"), "credit", sheet.credit, self._kit.settings.credits)
        needs_die = sheet.track or any(block.kind in ("sizes", "lasts") for block in blocks)
        track = self._name((*path, "track"), sheet.track, self._usage_die) if needs_die else ""
        if (needs_die and not track) or (sheet.blocks and not blocks):
            return None
        return structs.replace(sheet, blocks=blocks, track=track)

    def _usage_die(self, name: str) -> str:
        if not name:
            raise UnknownName("this sheet has a block that needs a usage die", 'Name one: track = "…".')
        return self._kit.usage_die(name).ref

    def _deck(self, path: KeyPath, deck: Deck) -> Deck | None:
        is_misspelt = self._file.problems and not any(getattr(deck, key) for key in SOURCES)  # Reported already.
        if is_misspelt or self._report_each(path, shape_faults(deck)):
            return None
        deck = structs.replace(deck, reference=self._each((*path, "reference"), deck.reference, self._reference_card))
        if deck.procedure:
            return self._rolled_deck(path, deck)
        if deck.table and not self._name((*path, "table"), deck.table, lambda n: find_card_table(self._kit, n).name):
            return None
        if deck.table and (rolled := find_card_table(self._kit, deck.table).rolled) and rolled.kind == "generator":
            return self._rolled_deck(path, structs.replace(deck, table="", procedure=rolled.ref))  # It has no rows.
        sections = self._names((*path, "sections"), deck.sections, self._section)
        pages = self._names((*path, "pages"), deck.pages, self._page_pattern)
        deck = structs.replace(deck, sections=sections, pages=pages)
        if not (deck.table or sections or pages) or self._report_each(path, field_faults(self._kit, deck)):
            return None
        left_out = self._names((*path, "leave_out"), deck.leave_out, partial(find_left_out, self._kit, deck))
        return structs.replace(deck, leave_out=left_out)

    def _report_each(self, path: KeyPath, faults: Iterable[tuple[str, UnknownName]]) -> bool:
        """Whether there were any."""
        before = len(self.problems)
        for key, error in faults:
            self._report((*path, key) if key else path, error)
        return len(self.problems) > before

    def _rolled_deck(self, path: KeyPath, deck: Deck) -> Deck | None:
        procedure = self._name((*path, "procedure"), deck.procedure, lambda name: find_rolled(self._kit, name).ref)
        if not procedure:
            return None
        rolled = find_rolled(self._kit, procedure)
        if deck.column and not self._name((*path, "column"), deck.column, partial(self._column, [rolled])):
            return None
        if self._report_each(path, rolled_field_faults(self._kit, deck, rolled)):
            return None
        feature = deck.feature and self._name((*path, "feature"), deck.feature, lambda n: self._step(procedure, n))
        return structs.replace(deck, procedure=procedure, feature=feature)

    def _list(self, path: KeyPath, wanted: RolledList) -> RolledList | None:
        def rollable(name: str) -> str:
            for source in find_list_sources(self._kit, name):
                if isinstance(source, RollTable) and source.broken:
                    raise UnknownName(f"{source.name} has a fault, so it cannot be rolled", "Mend that table first.")
            return name

        if not wanted.of:
            self._report((*path, "of"), UnknownName("this list is of nothing", 'Name a table: of = "…".'))
        if not (names := self._names((*path, "of"), wanted.of, rollable)):
            return None
        if wanted.region and not self._name((*path, "region"), wanted.region, lambda n: self._kit.region(n).id):
            return None
        sources = [source for name in names for source in find_list_sources(self._kit, name)]
        if wanted.column and not self._name((*path, "column"), wanted.column, partial(self._column, sources)):
            return None
        return structs.replace(wanted, of=names)

    def _column(self, sources: Iterable[ListSource], name: str) -> str:
        """A column that at least one of them can be read by."""
        errors = [UnknownName(f'there is no column called "{name}"', "Remove this line.")]
        for source in (source for source in sources if not isinstance(source, WordList)):
            try:
                return find_column(self._kit, source, name)
            except UnknownName as error:
                errors.append(error)
        raise errors[-1]

    def _step(self, procedure_ref: str, name: str) -> str:
        procedure = find_rolled(self._kit, procedure_ref)
        table = self._kit.table_names.find(name, procedure.file)
        if table.ref not in procedure.steps:
            steps = (self._kit.tables[ref].name for ref in procedure.steps)
            raise UnknownName(f'"{name}" is not a step of {procedure.name}', suggest(name, steps))
        return table.ref

    def _reference_card(self, path: KeyPath, card: Reference) -> Reference | None:
        sections = self._names(path, card.sections, self._section)
        return structs.replace(card, sections=sections) if sections or not card.sections else None

    def _check_file_names(self, settings: Settings) -> None:
        files: list[tuple[KeyPath, str]] = [(("sheets", "file"), settings.sheets.file)]
        for index, deck in enumerate(settings.deck):
            files += [(("deck", index, "file"), aid.file) for aid in (deck, deck.checklist) if aid]
        files += [(("list", index, "file"), each.file) for index, each in enumerate(settings.list)]
        taken = set(RESERVED_FILES)
        for path, name in files:
            if name in taken:
                hint = 'Give this one its own name: file = "…".'
                self._report(path, UnknownName(f'two aids would both be written to "{name}"', hint))
            taken.add(name)
