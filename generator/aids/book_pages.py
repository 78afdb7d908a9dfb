"""Each page as the book takes it in: with anchors that are unique, and without what is of no use on paper."""

import hashlib
from collections.abc import Iterable, Iterator
from itertools import dropwhile, takewhile

from msgspec import Struct, structs

from generator.aids.blocks import GroupView, View, views
from generator.aids.book_entries import BookEntry, Item, gather_entries, length_of, unfolded
from generator.aids.note_stats import note_stats
from generator.aids.pages import locate
from generator.aids.regional import odds_view
from generator.aids.stats import StatBlock
from generator.aids.tables import TableView
from generator.model.kit import Kit
from generator.model.pages import Heading, Page, Prose
from generator.model.text import Link, Picture, Slot, Target, Text, UniqueNames, say, slug

# Lengths in characters. A page of the book holds about 5,000.
_SHORT_PAGE = 2500
LONG_PAGE = 9000
_TITLE_PAGE = 120


class TitlePage(Struct, frozen=True):
    subtitle: str = ""
    picture: Target | None = None


class PageText(Struct):
    """A page, with anchors that are unique in the book, and its own title taken off."""

    page: Page
    anchor: str
    items: list[Item]
    is_entry: bool
    length: int

    @property
    def runs_on(self) -> bool:
        in_entries = sum(length_of(item.views) for item in self.items if isinstance(item, BookEntry))
        return self.is_entry or self.length < _SHORT_PAGE or 2 * in_entries > self.length

    @property
    def is_whole(self) -> bool:
        """Whether it is one entry, where it runs on."""
        has_entries = any(isinstance(item, BookEntry) for item in self.items)
        return self.is_entry or (self.length < LONG_PAGE and not has_entries)


class PageReader:
    def __init__(self, kit: Kit) -> None:
        self._kit, self.title_page = kit, TitlePage()
        self.anchors: dict[str, str] = {}  # Each that was written, to the one that stands for it in print.

    def read(self, page: Page) -> PageText:
        prefix, shown = anchor_of(page.file), [*self._without_buttons(page), *self._regional_odds(page)]
        headings = [view for view in shown if isinstance(view, Heading)]
        if headings and headings[0].text.plain == page.title:
            shown.remove(headings[0])
            if (
                page.title == self._kit.settings.title
                and not self._kit.settings.subtitle
                and self.title_page == TitlePage()
            ):
                self.title_page, shown = _without_title_page(shown)
            headings = [view for view in shown if isinstance(view, Heading)]
        levels = {level: rank for rank, level in enumerate(sorted({heading.level for heading in headings}), 2)}
        placed = _placed(shown, prefix, levels)
        items, is_entry = gather_entries(placed)
        printed, standing = set(_anchors_in(unfolded(items))), prefix
        for anchor in _anchors_in(placed):  # A table that became a stat block is found by the heading above it.
            self.anchors[anchor] = standing = anchor if anchor in printed else standing
        items = items if any(not isinstance(view, Prose) or view.text for view in placed) else []
        if stats := note_stats(self._kit, page):
            items, is_entry = [StatBlock(0, stats), *items], not any(isinstance(item, BookEntry) for item in items)
        return PageText(page, prefix, items, is_entry, length_of(placed))

    def _without_buttons(self, page: Page) -> list[View]:
        """Lines that only roll the table under them are of no use on paper."""
        section = ""
        shown: list[View] = []
        for view in views(self._kit, page.file, (*page.blocks, *page.notes)):
            section = view.anchor if isinstance(view, Heading) else section
            if isinstance(view, TableView | GroupView):
                while shown and self._only_rolls(shown[-1], view, page.file, section):
                    shown.pop()
            shown.append(view)
        return shown

    def _only_rolls(self, line: View, table: TableView | GroupView, file: str, section: str) -> bool:
        """Its only words, if it has any, are the headings of the table's columns."""
        if not isinstance(line, Prose) or not (slots := line.text.find(Slot)):
            return False
        places = (locate(self._kit, slot.target) if slot.target else None for slot in slots)
        labels = line.text.transform(lambda node: Text() if isinstance(node, Slot) else node)
        headings = {slug(cell.text.plain) for cell in table.header} if isinstance(table, TableView) else set()
        is_bare = all(slug(label) in headings for label in labels.plain.split(":") if label.strip())
        is_bare &= not labels.find(Picture)
        return is_bare and all(at and at.file == file and at.anchor in (section, table.anchor) for at in places)

    def _regional_odds(self, page: Page) -> Iterator[View]:
        """They close the page that says how regions change a table."""
        files = {ref: stated.file for region in self._kit.regions.values() for ref, stated in region.odds.items()}
        for ref, file in files.items():
            if file == page.file and (odds := odds_view(self._kit, self._kit.tables[ref])):
                yield Heading(0, 2, say("{table}: the odds", table=self._kit.tables[ref].name), "")
                yield GroupView(0, "wide", odds)


def anchor_of(file: str) -> str:
    """It stays the same when other pages come and go, and so do the galleys that use it."""
    return "p" + hashlib.sha256(file.encode()).hexdigest()[:10]


def _without_title_page(shown: list[View]) -> tuple[TitlePage, list[View]]:
    """A few words and a picture between the title and a page break are the author's title page, as in Homebrewery.

    Returns that, which belongs on the cover, and what follows it.
    """
    lead = list(takewhile(lambda view: not is_page_break(view), shown))
    rest = list(dropwhile(is_page_break, shown[len(lead) :]))
    texts = [view.text for view in lead if isinstance(view, Heading | Prose)]
    pictures = [picture.source for text in texts for picture in text.find(Picture)]
    # A picture on the web is only a link, which a cover has no use for.
    lines = [text.translated for text in texts if not (text.nodes and all(isinstance(n, Link) for n in text.nodes))]
    words = " · ".join(filter(None, lines))
    is_display = any(isinstance(view, Heading) for view in lead) or bool(pictures) or not words
    if not (rest and is_display and len(texts) == len(lead) and len(words) < _TITLE_PAGE and len(pictures) < 2):
        return TitlePage(), shown
    if pictures and not isinstance(pictures[0], Target):
        return TitlePage(), shown
    return TitlePage(words, next((each for each in pictures if isinstance(each, Target)), None)), rest


def is_page_break(item: Item) -> bool:
    return isinstance(item, Prose) and item.kind == "page-break"


def _placed(shown: Iterable[View], prefix: str, levels: dict[int, int]) -> list[View]:
    """With anchors that are unique in the book and headings that sit below the chapter's.

    Line numbers are dropped, so that a new line in a file changes nothing below it.
    """
    placed, unnamed = [], UniqueNames()
    for view in shown:
        view = structs.replace(view, line=0)
        if isinstance(view, Heading) and levels and not view.anchor:  # An embedded one still needs its page number.
            view = structs.replace(view, anchor=unnamed.claim(f"_{slug(view.text.plain)}"))
        if isinstance(view, Heading | TableView | GroupView) and view.anchor:
            view = structs.replace(view, anchor=f"{prefix}-{view.anchor}")
        if isinstance(view, Heading):
            view = structs.replace(view, level=min(6, levels.get(view.level, 4)))
        elif isinstance(view, TableView):
            view = structs.replace(view, rows=tuple(structs.replace(row, line=0) for row in view.rows))
        elif isinstance(view, GroupView):
            view = structs.replace(view, blocks=tuple(_placed(view.blocks, prefix, {})))
        placed.append(view)
    return placed


def _anchors_in(shown: Iterable[Item]) -> Iterator[str]:
    for view in shown:
        if isinstance(view, Heading | TableView | GroupView) and view.anchor and getattr(view, "tag", "") != "wide":
            yield view.anchor
        if isinstance(view, GroupView):
            yield from _anchors_in(view.blocks)
