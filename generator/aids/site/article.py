"""A page of rules as the site sets it: one title, headings that skip no level, and its contents."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from msgspec import Struct

from generator.aids.blocks import GroupView, View, views
from generator.aids.site.tables import SiteTable, regions_table, site_table
from generator.aids.tables import TableView
from generator.model.kit import Kit
from generator.model.pages import Block, Heading, Page, Prose
from generator.model.text import Text

_LONGEST_CONTENTS = 40  # Past this, only the main headings are listed.
_DESCRIPTION_LETTERS = 180


class Title(Struct, frozen=True):
    kind: ClassVar[str] = "title"
    level: int
    text: Text
    anchor: str


class Passage(Struct, frozen=True):
    kind: ClassVar[str] = "passage"
    text: Text  # With the tag that sets it apart.


class Box(Struct, frozen=True):
    kind: ClassVar[str] = "box"
    tag: str  # As `Group.tag`.
    parts: tuple["Part", ...]
    title: Text
    anchor: str
    start: int


Part = Title | Passage | SiteTable | Box


class Article(Struct, frozen=True):
    page: Page
    title: Title
    description: str
    parts: tuple[Part, ...]
    contents: tuple[Title, ...]


def article(kit: Kit, page: Page) -> Article:
    blocks = page.blocks
    title = Title(1, Text.of(page.title), "")
    if blocks and isinstance(blocks[0], Heading) and blocks[0].text.plain == page.title:
        title, blocks = Title(1, blocks[0].text, blocks[0].anchor), blocks[1:]
    own = parts(kit, page.file, (*blocks, *page.notes))
    headings = [part for part in own if isinstance(part, Title) and part.level <= 3]
    if len(headings) > _LONGEST_CONTENTS and sum(heading.level == 2 for heading in headings) > 3:
        headings = [heading for heading in headings if heading.level == 2]
    return Article(page, title, page.description or _opening(own), own, tuple(headings) if len(headings) > 1 else ())


def parts(kit: Kit, file: str, blocks: Iterable[Block], small: bool = False) -> tuple[Part, ...]:
    open_levels: list[int] = []
    # The tables whose regions are set out on this page, by the line that names their first region.
    tinted_at = {t.table: t.line for r in reversed(kit.regions.values()) for t in r.tints.values() if t.file == file}

    def convert(shown: Iterable[View]) -> Iterator[Part]:
        for view in shown:
            if isinstance(view, Prose):
                yield Passage(view.element)
            elif isinstance(view, Heading):
                open_levels[:] = [*(level for level in open_levels if level < view.level), view.level]
                yield Title(min(6, len(open_levels) + 1), view.text, view.anchor)
            elif isinstance(view, GroupView):
                yield Box(view.tag, tuple(convert(view.blocks)), view.title, view.anchor, view.start)
            elif isinstance(view, TableView):
                yield site_table(kit, view)
                for number, (ref, line) in enumerate(tinted_at.items(), 1):
                    if any(row.line == line for row in view.rows) and not kit.tables[ref].broken:
                        yield regions_table(kit, kit.tables[ref], f"{view.anchor}:rolls-{number}")

    return tuple(convert(views(kit, file, blocks, small, regions=False, marks=True)))


def flattened(nested: Iterable[Part]) -> Iterator[Part]:
    for part in nested:
        yield part
        if isinstance(part, Box):
            yield from flattened(part.parts)


def _opening(own: tuple[Part, ...]) -> str:
    words = Text.join(part.text for part in own[:8] if isinstance(part, Passage)).plain
    if len(words) <= _DESCRIPTION_LETTERS:
        return words
    cut = words[:_DESCRIPTION_LETTERS]
    return (cut.rpartition(" ")[0] or cut) + "…"
