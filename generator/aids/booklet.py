"""All the rules as one book: its chapters, contents and index. Nothing here knows a page number."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import dropwhile, groupby, takewhile
from typing import Literal

from msgspec import Struct, structs

from generator.aids.blocks import GroupView, View, views
from generator.aids.book_entries import BookEntry, Item, direction_of_items, gather_entries, length_of, unfolded
from generator.aids.direction import direction_of_language
from generator.aids.note_stats import note_stats
from generator.aids.outline import outline_of
from generator.aids.owners import printed_name
from generator.aids.pages import locate
from generator.aids.regional import odds_view
from generator.aids.stats import StatBlock
from generator.aids.tables import TableView
from generator.model.kit import Kit
from generator.model.links import SUFFIXES
from generator.model.outline import OutlineItem, files_of
from generator.model.pages import Group, Heading, Page, Prose
from generator.model.text import Link, Picture, Slot, Target, Text, UniqueNames, say, say_all, slug
from generator.parse.files import is_covered

# Lengths in characters. A page of the book holds about 5,000.
_TINY_PAGE = 1200
_SHORT_PAGE = 2500
_LONG_PAGE = 9000
_OWN_CHAPTER = 4000
_TITLE_PAGE = 120
_WHOLE_BOOK = 0.8  # The share of all the text that makes one page a book.
_FEWEST_RUNNING_ON = {"part": 4, "root": 12}
_FEWEST_NOTES = 3
_MOST = 0.6
# Of one chapter. More than that are better found through the index.
_MOST_SECTIONS_LISTED, _MOST_ENTRIES_LISTED = 40, 24
_FEWEST_INDEXED = 6
_SAMPLED = 8  # Blocks of each page, which tell which way it is read.
_TABLE_LABEL = re.compile(r"^Table ?[\d.]*[A-Z]? ?[-–—:.] ")
_FRONT_PAGE = re.compile(r"(?:index|home|welcome|start.here)\.|read.?me|preface|foreword|0+\D")
_NUMBERED_TITLE = re.compile(r"(?:\w+ )?(?:\d+|[IVX]+|[A-Z])[.:)]? ?[-–—.:)] |\d|\w+ \d+$")


class Opener(Struct, frozen=True):
    """The head of a chapter."""

    anchor: str
    title: str
    number: int = 0  # None is printed for 0.
    part: str = ""
    part_number: int = 0
    opens_part: bool = False
    is_part: bool = False  # It is the part's own introduction.
    standfirst: str = ""
    tab: int = 0  # Which thumb tab it has, from 1.
    direction: str = ""  # Of the chapter's columns. Empty for the book's own.


class Chapter(Struct, frozen=True):
    opener: Opener
    items: tuple[Item, ...]
    has_links: bool


class ContentsLine(Struct, frozen=True):
    anchor: str
    title: str
    depth: int
    kind: Literal["part", "chapter", "section", "bookmark"]  # A bookmark is not printed.
    number: int = 0


class IndexLine(Struct, frozen=True):
    title: str
    anchors: tuple[str, ...]


class BookletView(Struct, frozen=True):
    chapters: tuple[Chapter, ...]
    contents: tuple[ContentsLine, ...]
    indexed_entries: tuple[IndexLine, ...]
    indexed_tables: tuple[IndexLine, ...]
    addresses: dict[Target, str]  # From each link to its anchor in the book.
    credits: tuple[Text, ...]
    subtitle: str  # For the cover.
    backdrop: Target | None  # The picture behind the words of the author's title page.
    direction: str  # That of most of its words.


class _TitlePage(Struct, frozen=True):
    subtitle: str = ""
    picture: Target | None = None


class _PageText(Struct):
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
        return self.is_entry or (self.length < _LONG_PAGE and not has_entries)


def booklet_view(kit: Kit) -> BookletView:
    left_out = kit.settings.booklet.leave_out
    pages = [page for page in kit.pages if not any(is_covered(page.file, name) for name in left_out)]
    included = _only_included(kit, pages)
    return _BookGatherer(kit, [page for page in pages if page.file not in included]).view()


def _only_included(kit: Kit, pages: list[Page]) -> set[str]:
    """Files that a page takes in whole by their full name, and that nothing links to. They are printed there."""
    embeds = [block.source for page in pages for block in page.blocks if isinstance(block, Group) and block.source]
    includes = {target for target in embeds if not target.fragment and target.path.lower().endswith(SUFFIXES)}
    if not includes:
        return set()
    others = {link.target for page in pages for link in page.links if link.target.path and not link.inlined}

    def files(targets: set[Target]) -> set[str]:
        return {place.file for target in targets if (place := locate(kit, target))}

    return files(includes) - files(others)


class _BookGatherer:
    def __init__(self, kit: Kit, pages: list[Page]) -> None:
        self._kit, self._title_page = kit, _TitlePage()
        self._anchors: dict[str, str] = {}  # Each that was written, to the one that stands for it in print.
        self._table_names = {
            f"{_prefix(table.file)}-{table.anchor}": printed_name(kit, table) for table in reversed(kit.tables.values())
        }
        self._texts = {page.file: text for page in pages if (text := self._read(page)).items}
        self._length = sum(text.length for text in self._texts.values())
        samples = (item for text in self._texts.values() for item in text.items[:_SAMPLED])
        self._direction = direction_of_items(samples, direction_of_language(kit.settings.language))
        self._chapters: list[Chapter] = []
        self._contents: list[ContentsLine] = []
        self._numbered = self._parts = 0
        self._outline = outline_of(kit, (text.page for text in self._texts.values()))
        self._numbers_chapters = _need_numbers([text.page.title for text in self._texts.values()])
        self._numbers_parts = _need_numbers([branch.title for branch in self._outline if branch.children])

    def view(self) -> BookletView:
        kit, pages = self._kit, [text.page for text in self._texts.values()]
        self._add_branches(self._outline, Opener("", kit.settings.title), 0)
        addresses = {}
        for target in (link.target for page in pages for link in page.links if not link.image):
            if (place := locate(kit, target)) and place.file in self._texts:
                prefix = _prefix(place.file)
                addresses[target] = "#" + self._anchors.get(f"{prefix}-{place.anchor}", prefix)
        entries, tables = self._index()
        return BookletView(
            chapters=tuple(self._chapters),
            contents=tuple(self._contents),
            indexed_entries=entries,
            indexed_tables=tables,
            addresses=addresses,
            credits=tuple(kit.credits(page.file for page in pages)),
            subtitle=kit.settings.subtitle or self._title_page.subtitle,
            backdrop=self._title_page.picture,
            direction=self._direction,
        )

    def _read(self, page: Page) -> _PageText:
        prefix, shown = _prefix(page.file), [*self._without_buttons(page), *self._regional_odds(page)]
        headings = [view for view in shown if isinstance(view, Heading)]
        if headings and headings[0].text.plain == page.title:
            shown.remove(headings[0])
            if (
                page.title == self._kit.settings.title
                and not self._kit.settings.subtitle
                and self._title_page == _TitlePage()
            ):
                self._title_page, shown = _without_title_page(shown)
            headings = [view for view in shown if isinstance(view, Heading)]
        levels = {level: rank for rank, level in enumerate(sorted({heading.level for heading in headings}), 2)}
        placed = _placed(shown, prefix, levels)
        items, is_entry = gather_entries(placed)
        printed, standing = set(_anchors_in(unfolded(items))), prefix
        for anchor in _anchors_in(placed):  # A table that became a stat block is found by the heading above it.
            self._anchors[anchor] = standing = anchor if anchor in printed else standing
        items = items if any(not isinstance(view, Prose) or view.text for view in placed) else []
        if stats := note_stats(self._kit, page):
            items, is_entry = [StatBlock(0, stats), *items], not any(isinstance(item, BookEntry) for item in items)
        return _PageText(page, prefix, items, is_entry, length_of(placed))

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

    def _add_branches(self, branches: tuple[OutlineItem, ...], part: Opener, depth: int) -> None:
        """Siblings that are chapters, except for any that run on as entries."""
        running = self._running_on(branches, _FEWEST_RUNNING_ON["part" if depth else "root"])
        running_files = {each.file for each in running}
        for is_note, group in groupby(branches, lambda branch: not running and self._is_note(branch)):
            run = list(group)
            if is_note and len(run) >= _FEWEST_NOTES:
                titles = say_all(each.title for each in run).translated if len(run) == _FEWEST_NOTES else ""
                self._add_running(run, part, depth, titles)
                continue
            for branch in run:
                if branch in running[:1]:
                    self._add_running(running, part, depth)
                elif branch.children:
                    self._add_part(branch, part, depth)
                elif branch.file not in running_files:
                    self._add_page(self._texts[branch.file], part, depth)

    def _is_note(self, branch: OutlineItem) -> bool:
        """A page that would be a nearly empty chapter, in a book of many."""
        if branch.children or len(self._texts) < _FEWEST_RUNNING_ON["root"]:
            return False
        text = self._texts[branch.file]
        return text.length < _TINY_PAGE and not _is_front_page(text.page)

    def _running_on(self, branches: tuple[OutlineItem, ...], fewest: int) -> list[OutlineItem]:
        """Where most pages are short, all from the first short one run on. Longer ones before it are chapters."""
        pages = [branch for branch in branches if not branch.children]
        short = [branch for branch in pages if self._texts[branch.file].runs_on]
        if len(short) < max(fewest, _MOST * len(pages)):
            return []
        return pages[pages.index(short[0]) :]

    def _is_one_chapter(self, folder: OutlineItem) -> bool:
        """A folder of entries is, and so is one whose pages or inner folders are too slight to be chapters."""
        if len(self._running_on(folder.children, _FEWEST_RUNNING_ON["part"])) == len(folder.children):
            return True
        lengths = [self._texts[file].length for file in files_of(folder.children)]
        slight = sum(map(self._is_slight, folder.children))
        return len(lengths) > 1 and slight >= _MOST * len(folder.children) and max(lengths) < _LONG_PAGE

    def _is_slight(self, branch: OutlineItem) -> bool:
        texts = [self._texts[file] for file in files_of([branch])]
        if branch.children:
            is_short = sum(text.length for text in texts) < _OWN_CHAPTER
            return is_short and all(map(self._is_slight, branch.children))
        return texts[0].is_entry or self._is_note(branch)

    def _add_part(self, branch: OutlineItem, outer: Opener, depth: int) -> None:
        text = self._texts.get(branch.file)
        if self._is_one_chapter(branch):
            self._add_running(list(branch.children), outer, depth, branch.title, text)
            return
        part = outer
        if not depth:
            self._parts += 1
            number = self._parts if self._numbers_parts else 0
            part = Opener("", branch.title, part=branch.title, part_number=number, tab=self._parts)
        place = len(self._contents)
        if text and not depth:
            opener = structs.replace(part, anchor=text.anchor, is_part=True, standfirst=text.page.description)
            self._add_chapter(opener, text.items, [text], depth)
        elif text:
            self._add_page(text, part, depth)
        self._add_branches(branch.children, structs.replace(part, title=branch.title), depth + 1)
        if not text:
            kind: Literal["part", "chapter"] = "chapter" if depth else "part"
            number = 0 if depth else part.part_number
            self._contents.insert(place, ContentsLine(self._contents[place].anchor, branch.title, depth, kind, number))

    def _add_running(
        self,
        branches: list[OutlineItem],
        part: Opener,
        depth: int,
        title: str = "",
        introduction: _PageText | None = None,
    ) -> None:
        texts = [self._texts[file] for file in files_of(branches)]
        items = [*(introduction.items if introduction else ()), *self._run_on(branches, 2)]
        anchor = introduction.anchor if introduction else f"{texts[0].anchor}_all"
        opener = self._opener(part, anchor, title or part.title)
        self._add_chapter(opener, items, [*texts, *filter(None, [introduction])], depth)

    def _run_on(self, branches: Iterable[OutlineItem], level: int) -> Iterator[Item]:
        """Pages one after another, under headings of this level. An inner folder is a section."""
        for branch in branches:
            text = self._texts.get(branch.file)
            anchor = text.anchor if text else f"{_prefix(next(files_of([branch])))}_{level}"
            title = branch.title if branch.children or not text else text.page.title
            heading = Heading(0, min(6, level), Text.of(title), anchor)
            lowered = [_lowered(item, level - 1) for item in text.items] if text else []
            if text and text.is_whole and not branch.children:
                yield BookEntry((heading, *unfolded(lowered)))
            else:
                yield from (heading, *lowered, *self._run_on(branch.children, level + 1))

    def _add_page(self, text: _PageText, part: Opener, depth: int) -> None:
        """A page is a chapter. One that holds a whole book is a chapter for each of its main headings."""
        page = text.page
        starts = [place for place, item in enumerate(text.items) if isinstance(item, Heading) and item.level == 2]
        is_a_book = text.length > _WHOLE_BOOK * self._length
        above = [[*unfolded([text.items[place - 1]])][-1] for place in starts if place]
        on_new_pages = sum(map(is_page_break, above))
        are_chapters = text.length >= _OWN_CHAPTER * len(starts) or on_new_pages > _MOST * len(above)
        if not is_a_book or len(starts) < 2 or not are_chapters:
            starts = []
        else:
            mains = (item for item in text.items if isinstance(item, Heading) and item.level == 2)
            self._numbers_chapters = _need_numbers([heading.text.plain for heading in mains])
        is_preface = not self._chapters and not depth and (bool(starts) or _is_front_page(page))
        opener = self._opener(part, text.anchor, page.title, is_preface or starts[:1] == [0], page.description)
        if starts[:1] != [0]:
            self._add_chapter(opener, text.items[: starts[0]] if starts else text.items, [text], depth)
        for start, stop in zip(starts, [*starts[1:], len(text.items)], strict=False):
            heading, *items = text.items[start:stop]
            assert isinstance(heading, Heading)
            anchor = self._anchors[heading.anchor] = heading.anchor if start else text.anchor
            opener = self._opener(part, anchor, heading.text.translated)
            self._add_chapter(opener, [_lowered(item, -1) for item in items], [text], depth)

    def _opener(self, part: Opener, anchor: str, title: str, is_preface: bool = False, standfirst: str = "") -> Opener:
        if not is_preface:
            self._numbered += 1
        has_own_tab = not is_preface and not any(branch.children for branch in self._outline)
        return structs.replace(
            part,
            anchor=anchor,
            title=title,
            number=self._numbered if self._numbers_chapters and not is_preface else 0,
            opens_part=bool(part.part) and not (self._chapters and self._chapters[-1].opener.tab == part.tab),
            standfirst=standfirst,
            tab=self._numbered if has_own_tab else part.tab,
        )

    def _add_chapter(self, opener: Opener, items: list[Item], texts: list[_PageText], depth: int) -> None:
        direction = direction_of_items(items[:_SAMPLED], self._direction)
        opener = structs.replace(opener, direction="" if direction == self._direction else direction)
        self._chapters.append(Chapter(opener, tuple(items), any(text.page.links for text in texts)))
        if opener.is_part:
            self._contents.append(ContentsLine(opener.anchor, opener.title, depth, "part", opener.part_number))
        else:
            self._contents.append(ContentsLine(opener.anchor, opener.title, depth, "chapter", opener.number))
        headings = [item.views[0] if isinstance(item, BookEntry) else item for item in items]
        main = [heading for heading in headings if isinstance(heading, Heading) and heading.level == 2]
        for heading, item in zip(headings, items, strict=True):
            if isinstance(heading, Heading) and heading.level <= 3 and heading.text.plain:
                most = _MOST_ENTRIES_LISTED if isinstance(item, BookEntry) else _MOST_SECTIONS_LISTED
                is_listed = heading.level == 2 and len(main) <= most
                kind: Literal["section", "bookmark"] = "section" if is_listed else "bookmark"
                self._contents.append(
                    ContentsLine(heading.anchor, heading.text.translated, depth + heading.level - 1, kind)
                )

    def _index(self) -> tuple[tuple[IndexLine, ...], tuple[IndexLine, ...]]:
        entries, tables = [], []
        listed = {line.anchor for line in self._contents if line.kind != "bookmark"}
        for item in (item for chapter in self._chapters for item in chapter.items):
            first = item.views[0] if isinstance(item, BookEntry) else item
            if isinstance(first, Heading) and (first is not item or (first.level == 2 and first.anchor not in listed)):
                entries.append((first.text.translated, first.anchor))
            for view in unfolded([item]):
                if isinstance(view, TableView) and view.anchor:
                    name = self._table_names.get(view.anchor) or view.caption.translated
                    tables.append((_TABLE_LABEL.sub("", name), view.anchor))
        found = _alphabetical(entries), _alphabetical(tables)
        return found if self._kit.settings.booklet.index and sum(map(len, found)) >= _FEWEST_INDEXED else ((), ())


def _prefix(file: str) -> str:
    """It stays the same when other pages come and go, and so do the galleys that use it."""
    return "p" + hashlib.sha256(file.encode()).hexdigest()[:10]


def _is_front_page(page: Page) -> bool:
    return bool(_FRONT_PAGE.match(page.file.rpartition("/")[2].lower()))


def _without_title_page(shown: list[View]) -> tuple[_TitlePage, list[View]]:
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
        return _TitlePage(), shown
    if pictures and not isinstance(pictures[0], Target):
        return _TitlePage(), shown
    return _TitlePage(words, next((each for each in pictures if isinstance(each, Target)), None)), rest


def is_page_break(item: Item) -> bool:
    return isinstance(item, Prose) and item.kind == "page-break"


def _need_numbers(titles: list[str]) -> bool:
    """Not if the author has numbered them."""
    return len(titles) > 1 and 2 * sum(bool(_NUMBERED_TITLE.match(title)) for title in titles) < len(titles)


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


def _lowered(item: Item, steps: int = 1) -> Item:
    if isinstance(item, BookEntry):
        return BookEntry(tuple(unfolded(_lowered(view, steps) for view in item.views)))
    return structs.replace(item, level=min(6, item.level + steps)) if isinstance(item, Heading) else item


def _anchors_in(shown: Iterable[Item]) -> Iterator[str]:
    for view in shown:
        if isinstance(view, Heading | TableView | GroupView) and view.anchor and getattr(view, "tag", "") != "wide":
            yield view.anchor
        if isinstance(view, GroupView):
            yield from _anchors_in(view.blocks)


def _alphabetical(terms: list[tuple[str, str]]) -> tuple[IndexLine, ...]:
    anchors: dict[str, list[str]] = {}
    for title, anchor in terms:
        if title:
            anchors.setdefault(title, []).append(anchor)
    return tuple(IndexLine(title, tuple(anchors[title])) for title in sorted(anchors, key=index_key))


def index_key(title: str) -> str:
    """Case, accents and punctuation do not count."""
    letters = unicodedata.normalize("NFKD", title.casefold())
    return "".join(letter for letter in letters if letter.isalnum() or letter == " ").strip() or title
