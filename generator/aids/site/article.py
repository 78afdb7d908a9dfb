"""A page of rules as the site sets it: one title, headings that skip no level, and its contents."""

from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import ClassVar

from msgspec import Struct, structs

from generator.aids.blocks import GroupView, View, views
from generator.aids.direction import direction_of, direction_of_language
from generator.aids.note_stats import as_paragraph, note_stats
from generator.aids.pages import RULINGS_FILE
from generator.aids.site.tables import SiteTable, regions_table, site_table
from generator.aids.tables import TableView
from generator.model.kit import Kit
from generator.model.pages import Block, Heading, Page, Prose
from generator.model.tables import Column, RollTable
from generator.model.text import DiceText, Node, Text
from generator.play.sources import columns_to_choose

_LONGEST_CONTENTS = 40  # Past this, only the main headings are listed.
_DESCRIPTION_LETTERS = 180


class Title(Struct, frozen=True):
    kind: ClassVar[str] = "title"
    level: int
    text: Text
    anchor: str


class ArticleText(Struct, frozen=True):
    kind: ClassVar[str] = "passage"
    text: Text  # With the tag that sets it apart.


class Citation(Struct, frozen=True):
    """A section whose text bears the mark of a ruling or footnote."""

    name: str
    file: str
    anchor: str


class ArticleBox(Struct, frozen=True):
    kind: ClassVar[str] = "box"
    tag: str  # As `Group.tag`; `roller` round buttons; or `ltr` or `rtl` round parts that run against their page.
    parts: tuple["ArticlePart", ...]
    title: Text = Text()
    anchor: str = ""
    start: int = 1
    citations: tuple[Citation, ...] = ()


class Roller(Struct, frozen=True):
    """The button that rolls a generator, or one of several tables in a grid."""

    kind: ClassVar[str] = "roller"
    ref: str
    name: str
    file: str
    columns: tuple[Column, ...] = ()  # To choose from.


ArticlePart = Title | ArticleText | SiteTable | ArticleBox | Roller


class Article(Struct, frozen=True):
    page: Page
    title: Title
    description: str
    parts: tuple[ArticlePart, ...]
    contents: tuple[Title, ...]
    direction: str


def article(kit: Kit, page: Page) -> Article:
    blocks = page.blocks
    title = Title(1, Text.of(page.title), "")
    first = next((block for block in blocks if isinstance(block, Heading)), None)
    if first and first.text.plain == page.title and (first is blocks[0] or first.level == 1):  # A logo may be above it.
        title, blocks = Title(1, first.text, first.anchor), tuple(block for block in blocks if block is not first)
    if stats := note_stats(kit, page):
        blocks = (as_paragraph(stats), *blocks)
    body = parts(kit, page.file, (*blocks, *page.notes))
    if page.notes or page.file == RULINGS_FILE:
        body = _with_citations(body, [page] if page.notes else kit.pages)
    headings = [part for part in body if isinstance(part, Title) and part.level <= 3]
    if len(headings) > _LONGEST_CONTENTS and sum(heading.level == 2 for heading in headings) > 3:
        headings = [heading for heading in headings if heading.level == 2]
    direction = direction_of([page.title, *words_in(body)], direction_of_language(kit.settings.language))
    return Article(
        page=page,
        title=title,
        description=page.description or _opening(body),
        parts=tuple(_with_directions(body, direction)),
        contents=tuple(headings) if len(headings) > 1 else (),
        direction=direction,
    )


def _with_citations(body: tuple[ArticlePart, ...], citing: Iterable[Page]) -> tuple[ArticlePart, ...]:
    """Each ruling or footnote, with the way back to the rules that it explains."""
    found: dict[str, list[Citation]] = {}
    for page in citing:
        for link in (link for link in page.links if link.target.fragment.startswith("note-")):
            section = next((s for s in reversed(page.sections) if s.line <= link.line), page.sections[0])
            found.setdefault(link.target.fragment, []).append(Citation(section.name, page.file, section.anchor))
    return tuple(
        structs.replace(part, citations=tuple(dict.fromkeys(found.get(part.anchor, ()))))
        if isinstance(part, ArticleBox)
        else part
        for part in body
    )


def _with_directions(body: tuple[ArticlePart, ...], around: str) -> Iterator[ArticlePart]:
    for direction, run in groupby(body, lambda part: direction_of(words_in([part]), around)):
        inside = tuple(run)
        yield from inside if direction == around else [ArticleBox(direction, inside)]


def parts(kit: Kit, file: str, blocks: Iterable[Block], small: bool = False) -> tuple[ArticlePart, ...]:
    open_levels: list[int] = []
    # The tables whose regions are set out on this page, by the line that names their first region.
    shown_at = {t.table: t.line for r in reversed(kit.regions.values()) for t in r.odds.values() if t.file == file}
    generators = {table.line: table for table in kit.generators if table.file == file and not table.broken}

    def convert(shown: Iterable[View]) -> Iterator[ArticlePart]:
        for view, following in pairwise([*shown, None]):
            if isinstance(view, Prose):
                if generator := generators.pop(view.line, None):
                    yield Roller(generator.ref, generator.name, file, columns_to_choose(kit, [generator.ref]))
                below = kit.tables.get(following.ref) if isinstance(following, TableView) else None
                yield ArticleText(_without_its_dice(view.element, below) if below else view.element)
            elif isinstance(view, Heading):
                open_levels[:] = [*(level for level in open_levels if level < view.level), view.level]
                yield Title(min(6, len(open_levels) + 1), view.text, view.anchor)
            elif isinstance(view, GroupView):
                yield ArticleBox(view.tag, tuple(convert(view.blocks)), view.title, view.anchor, view.start)
            elif isinstance(view, TableView) and view.cases:
                cases = (kit.tables[ref] for ref in view.cases)
                yield ArticleBox("roller", tuple(Roller(t.ref, t.name.rpartition(": ")[2], t.file) for t in cases))
                yield site_table(kit, structs.replace(view, ref=""))
            elif isinstance(view, TableView):
                yield site_table(kit, view)
                for number, (ref, line) in enumerate(shown_at.items(), 1):
                    if any(row.line == line for row in view.rows) and not kit.tables[ref].broken:
                        yield regions_table(kit, kit.tables[ref], f"{view.anchor}:rolls-{number}")

    return tuple(convert(views(kit, file, blocks, small, regions=False, marks=True)))


def _without_its_dice(above: Text, table: RollTable) -> Text:
    """In "Roll 4d6 and count each 5 or 6", a tap on the dice would add them up. The table's button rolls them."""

    def as_words(node: Node) -> Node:
        if isinstance(node, DiceText) and node.dice.sides == table.dice.sides and node.dice != table.dice:
            return node.written
        return node

    return above.transform(as_words) if table.dice.is_adjusted else above


def flattened(nested: Iterable[ArticlePart], into_notes: bool = True) -> Iterator[ArticlePart]:
    for part in nested:
        yield part
        if isinstance(part, ArticleBox) and (into_notes or part.tag != "note"):
            yield from flattened(part.parts, into_notes)


def words_in(nested: Iterable[ArticlePart]) -> Iterator[str]:
    for part in flattened(nested):
        if isinstance(part, SiteTable):
            yield from (words for row in part.rows for words in row.words)
        elif not isinstance(part, Roller):
            yield part.title.translated if isinstance(part, ArticleBox) else part.text.translated


def _opening(body: tuple[ArticlePart, ...]) -> str:
    words = " ".join(filter(None, (part.text.translated for part in body[:8] if isinstance(part, ArticleText))))
    if len(words) <= _DESCRIPTION_LETTERS:
        return words
    cut = words[:_DESCRIPTION_LETTERS]
    return (cut.rpartition(" ")[0] or cut) + "…"
