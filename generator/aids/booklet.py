"""All the rules as one book: its chapters, contents and index. Nothing here knows a page number."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal

from msgspec import Struct, structs

from generator.aids.book_entries import BookEntry, Item, direction_of_items, unfolded
from generator.aids.book_index import IndexLine, gather_index
from generator.aids.book_pages import LONG_PAGE, PageReader, PageText, anchor_of, is_page_break
from generator.aids.direction import direction_of_language
from generator.aids.outline import outline_of
from generator.aids.pages import locate
from generator.model.kit import Kit
from generator.model.links import SUFFIXES
from generator.model.outline import OutlineItem, files_of
from generator.model.pages import Group, Heading, Page
from generator.model.text import Target, Text, say_all
from generator.parse.files import is_covered

# Lengths in characters. A page of the book holds about 5,000.
_TINY_PAGE = 1200
_OWN_CHAPTER = 4000
_WHOLE_BOOK = 0.8  # The share of all the text that makes one page a book.
_FEWEST_RUNNING_ON = {"part": 4, "root": 12}
_FEWEST_NOTES = 3
_MOST = 0.6
# Of one chapter. More than that are better found through the index.
_MOST_SECTIONS_LISTED, _MOST_ENTRIES_LISTED = 40, 24
_SAMPLED = 8  # Blocks of each page, which tell which way it is read.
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
        reader = PageReader(kit)
        self._texts = {page.file: text for page in pages if (text := reader.read(page)).items}
        self._kit, self._title_page, self._anchors = kit, reader.title_page, reader.anchors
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
                prefix = anchor_of(place.file)
                addresses[target] = "#" + self._anchors.get(f"{prefix}-{place.anchor}", prefix)
        listed = {line.anchor for line in self._contents if line.kind != "bookmark"}
        entries, tables = gather_index(kit, (item for chapter in self._chapters for item in chapter.items), listed)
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
        return len(lengths) > 1 and slight >= _MOST * len(folder.children) and max(lengths) < LONG_PAGE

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
        introduction: PageText | None = None,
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
            anchor = text.anchor if text else f"{anchor_of(next(files_of([branch])))}_{level}"
            title = branch.title if branch.children or not text else text.page.title
            heading = Heading(0, min(6, level), Text.of(title), anchor)
            lowered = [_lowered(item, level - 1) for item in text.items] if text else []
            if text and text.is_whole and not branch.children:
                yield BookEntry((heading, *unfolded(lowered)))
            else:
                yield from (heading, *lowered, *self._run_on(branch.children, level + 1))

    def _add_page(self, text: PageText, part: Opener, depth: int) -> None:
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

    def _add_chapter(self, opener: Opener, items: list[Item], texts: list[PageText], depth: int) -> None:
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


def _is_front_page(page: Page) -> bool:
    return bool(_FRONT_PAGE.match(page.file.rpartition("/")[2].lower()))


def _need_numbers(titles: list[str]) -> bool:
    """Not if the author has numbered them."""
    return len(titles) > 1 and 2 * sum(bool(_NUMBERED_TITLE.match(title)) for title in titles) < len(titles)


def _lowered(item: Item, steps: int = 1) -> Item:
    if isinstance(item, BookEntry):
        return BookEntry(tuple(unfolded(_lowered(view, steps) for view in item.views)))
    return structs.replace(item, level=min(6, item.level + steps)) if isinstance(item, Heading) else item
