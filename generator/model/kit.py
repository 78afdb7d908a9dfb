"""A source folder, read for one audience. For players, it holds nothing private."""

from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct

from generator.model.effects import Effect, Modify, Replace, SetValue
from generator.model.links import LinkIndex
from generator.model.names import Names, loose
from generator.model.outline import OutlineItem
from generator.model.pages import Page, Section
from generator.model.problems import UnknownName, suggest
from generator.model.rules import Mark, Procedure, Region, UsageDie
from generator.model.settings import Roles, Settings
from generator.model.tables import RollTable
from generator.model.text import Target, Text, slug
from generator.words.language import ENGLISH, Language

_NO_ROLES = Roles()


class Kit(Struct, frozen=True, dict=True):
    settings: Settings
    pages: tuple[Page, ...]  # In reading order.
    tables: dict[str, RollTable] = {}  # By ref, broken ones included.
    roles: dict[str, Roles] = {}  # By table ref, with columns given by id.
    procedures: tuple[Procedure, ...] = ()
    marks: dict[str, Mark] = {}
    regions: dict[str, Region] = {}
    usage_dice: tuple[UsageDie, ...] = ()
    texts: dict[str, Text] = {}  # The Markdown strings of kit.toml, read.
    asset_paths: dict[Target | str, str] = {}  # The file that each image link, or path in kit.toml, means.
    assets: dict[str, bytes] = {}  # Those files, by path.
    language: Language = ENGLISH
    referee: bool = False  # Whether this is the referee's copy, with the secrets and private pages.
    id: str = ""  # What a browser stores its state under.
    outline: tuple[OutlineItem, ...] = ()  # How the pages nest.

    @cached_property
    def links(self) -> LinkIndex:
        return LinkIndex(self.pages)

    @cached_property
    def table_names(self) -> Names[RollTable]:
        return Names("roll table", self.tables.values())

    @cached_property
    def section_names(self) -> Names[Section]:
        return Names("section", (section for page in self.pages for section in page.sections))

    @cached_property
    def _effects_by_target(self) -> dict[str, list[Modify | Replace]]:
        found: dict[str, list[Modify | Replace]] = {}
        for effect in self.effects:
            if isinstance(effect, Modify | Replace):
                found.setdefault(effect.table, []).append(effect)
        return found

    @cached_property
    def generators(self) -> list[RollTable]:
        return [table for table in self.tables.values() if table.kind == "generator"]

    @cached_property
    def steps(self) -> set[str]:
        """The tables that are steps of a procedure."""
        return {ref for procedure in self.procedures for ref in procedure.steps}

    @cached_property
    def named_by_rules(self) -> list[RollTable]:
        """The tables that no page has as such: generators, and the lists that a step or a slot names."""
        on_pages = {table.ref for page in self.pages for table in page.tables}
        return [table for table in self.tables.values() if table.ref not in on_pages]

    @cached_property
    def effects(self) -> list[Effect]:
        """Of every table, and then of every mark."""
        of_tables = (effect for table in self.tables.values() for effect in table.all_effects)
        return [*of_tables, *(effect for mark in self.marks.values() for effect in mark.effects)]

    @cached_property
    def set_columns(self) -> set[str]:
        """The ids of those that an effect gives a value, which even an empty cell then has."""
        return {effect.column for effect in self.effects if isinstance(effect, SetValue)}

    def effects_on(self, ref: str) -> list[Modify | Replace]:
        """Every effect in the kit that changes the roll on this table."""
        return self._effects_by_target.get(ref, [])

    def procedure(self, name: str) -> Procedure:
        return Names("procedure", self.procedures).find(name)

    def usage_die(self, name: str) -> UsageDie:
        return Names("usage die", self.usage_dice).find(name)

    def region(self, name: str) -> Region:
        ids = [id for id in (slug(name), loose(name), f"the-{slug(name)}") if id in self.regions]
        if not ids:
            hint = suggest(slug(name), self.regions) or "This kit has no regions."
            raise UnknownName(f'there is no region called "{name}"', hint)
        return self.regions[ids[0]]

    def regions_of(self, *tables: str) -> list[Region]:
        return [region for region in self.regions.values() if any(ref in region.odds for ref in tables)]

    def roles_of(self, table: RollTable) -> Roles:
        return self.roles.get(table.ref, _NO_ROLES)

    def short_name(self, table: RollTable) -> str:
        """The table's id, or `file#id` where the id alone is ambiguous."""
        try:
            return self.table_names.find(table.id).id
        except UnknownName:
            return table.ref

    def credits(self, files: Iterable[str]) -> list[Text]:
        """The credit lines owed by an aid that draws on these files."""
        wanted = {"*", *files}
        lines = (line for file, line in self.settings.credits.items() if file in wanted)
        return [self.texts[line] for line in dict.fromkeys(lines)]
