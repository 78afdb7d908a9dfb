"""A whole source folder, read."""

from collections.abc import Iterable
from functools import cached_property

from msgspec import Struct, structs

from generator.model.links import LinkIndex
from generator.model.names import Names, loose
from generator.model.pages import Page, Section
from generator.model.problems import UnknownName, suggest
from generator.model.rules import Mark, Procedure, Region, UsageDie
from generator.model.settings import Roles, Settings
from generator.model.tables import RollTable
from generator.model.text import Target, Text, slug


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

    @cached_property
    def links(self) -> LinkIndex:
        return LinkIndex(self.pages)

    @cached_property
    def table_names(self) -> Names[RollTable]:
        return Names("roll table", self.tables.values())

    @cached_property
    def section_names(self) -> Names[Section]:
        return Names("section", (section for page in self.pages for section in page.sections))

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
        return [region for region in self.regions.values() if any(ref in region.tints for ref in tables)]

    def roles_of(self, table: RollTable) -> Roles:
        return self.roles.get(table.ref, Roles())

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

    def public(self) -> "Kit":
        """The kit without its private pages, or anything read from them."""
        hidden = {page.file for page in self.pages if page.private}
        if not hidden:
            return self
        shown = {ref: table for ref, table in self.tables.items() if table.file not in hidden}
        pages = tuple(page for page in self.pages if not page.private)
        unseen = {link.target for page in self.pages if page.private for link in page.links}
        asset_paths = {href: path for href, path in self.asset_paths.items() if href not in unseen}
        regions = {
            id: structs.replace(region, tints=tints)
            for id, region in self.regions.items()
            if (tints := {ref: t for ref, t in region.tints.items() if ref in shown and t.file not in hidden})
        }
        return structs.replace(
            self,
            pages=pages,
            tables={ref: _without_links_beyond(table, shown) for ref, table in shown.items()},
            procedures=tuple(p for p in self.procedures if p.file not in hidden),
            marks={id: mark for id, mark in self.marks.items() if mark.file not in hidden},
            regions=regions,
            usage_dice=tuple(die for die in self.usage_dice if die.file not in hidden),
            asset_paths=asset_paths,
            assets={path: self.assets[path] for path in asset_paths.values()},
        )


def _without_links_beyond(table: RollTable, shown: dict[str, RollTable]) -> RollTable:
    rows = (structs.replace(row, links=tuple(ref for ref in row.links if ref in shown)) for row in table.rows)
    return structs.replace(table, rows=tuple(rows))
