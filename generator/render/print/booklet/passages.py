"""Cuts the book into passages, which are set apart from each other and kept between builds."""

import zlib
from collections.abc import Iterator
from itertools import groupby

from msgspec import Struct, structs

from generator.aids.book_entries import BookEntry, Item, length_of, texts_of
from generator.aids.book_index import IndexLine, index_key
from generator.aids.booklet import BookletView, Chapter, ContentsLine, Opener
from generator.aids.tables import TableView
from generator.model.pages import Heading
from generator.model.text import Link, Note, Picture, Slot, Target, Text

CONTENTS, INDEX = "contents", "index"  # Their anchors.
# In characters. Shorter passages make an edit quicker, and a cold build slower.
SHORTEST, _USUAL, _LONGEST = 4000, 10_000, 40_000
_MOST_ROWS = 300
_MOST_INDEX_LINES = 400


class IndexList(Struct, frozen=True):
    of: str  # "entries" or "tables"; empty where it goes on from the last passage.
    groups: tuple[tuple[str, tuple[IndexLine, ...]], ...]  # By initial, if it is long enough to need that.


class BookPassage(Struct, frozen=True):
    """All that decides how a stretch of the book is set. It has one kind of matter."""

    opener: Opener | None = None
    items: tuple[Item, ...] = ()
    contents: tuple[ContentsLine, ...] = ()
    credits: tuple[Text, ...] = ()
    index: tuple[IndexList, ...] = ()
    addresses: tuple[tuple[Target, str], ...] = ()
    pictures: tuple[Target, ...] = ()


def cut_book(view: BookletView) -> list[list[BookPassage]]:
    """Each chapter's passages, with the contents and the index as chapters."""
    listed = tuple(line for line in view.contents if line.kind != "bookmark")
    chapters = [[BookPassage(Opener(CONTENTS, ""), contents=(*listed, *index_line(view)), credits=view.credits)]]
    chapters += [list(_cut_chapter(chapter, view.addresses)) for chapter in view.chapters]
    if index := [*_cut_index("entries", view.indexed_entries), *_cut_index("tables", view.indexed_tables)]:
        chapters.append([structs.replace(index[0], opener=Opener(INDEX, "")), *index[1:]])
    return chapters


def index_line(view: BookletView) -> list[ContentsLine]:
    return [ContentsLine(INDEX, "", 0, "chapter")] if view.indexed_entries or view.indexed_tables else []


def _cut_chapter(chapter: Chapter, addresses: dict[Target, str]) -> Iterator[BookPassage]:
    opener: Opener | None = chapter.opener
    for items in _stretches([part for item in chapter.items for part in _in_parts(item)]):
        texts = texts_of(items) if chapter.has_links else []
        nodes = [node for text in texts for node in text.walk() if not isinstance(node, str)]
        targets = {node.target for node in nodes if isinstance(node, Link | Note | Slot)}
        pictures = {node.source for node in nodes if isinstance(node, Picture) and isinstance(node.source, Target)}
        own = sorted(
            (target, addresses[target]) for target in targets if isinstance(target, Target) and target in addresses
        )
        yield BookPassage(opener, tuple(items), addresses=tuple(own), pictures=tuple(sorted(pictures)))
        opener = None


def _stretches(items: list[Item]) -> Iterator[list[Item]]:
    """A heading's own words decide whether a passage ends before it, so an edit moves no cut but the nearest."""
    stretch: list[Item] = []
    length = since_heading = 0
    for item in items:
        first = item.views[0] if isinstance(item, BookEntry) else item
        is_cut = length > _LONGEST
        if isinstance(first, Heading) and stretch and not isinstance(stretch[-1], Heading):
            is_cut |= length > SHORTEST and zlib.crc32(first.text.translated.encode()) % _USUAL < since_heading
            since_heading = 0
        if is_cut:
            yield stretch
            stretch, length = [], 0
        stretch.append(item)
        own = length_of([item])
        length, since_heading = length + own, since_heading + own
    yield stretch


def _in_parts(item: Item) -> list[Item]:
    """A table of thousands of rows is set as several, which keeps memory bounded."""
    if not isinstance(item, TableView) or len(item.rows) <= _MOST_ROWS:
        return [item]
    rest = structs.replace(item, anchor="", caption=Text())
    starts = range(0, len(item.rows), _MOST_ROWS)
    return [structs.replace(rest if start else item, rows=item.rows[start : start + _MOST_ROWS]) for start in starts]


def _cut_index(of: str, lines: tuple[IndexLine, ...]) -> Iterator[BookPassage]:
    def initial(line: IndexLine) -> str:
        letter = index_key(line.title)[0].upper()
        return "" if len(lines) < 60 else letter if letter.isalpha() else "#"

    groups: list[tuple[str, tuple[IndexLine, ...]]] = []
    for letter, group in groupby(lines, key=initial):
        groups.append((letter, tuple(group)))
        if sum(len(own) for _, own in groups) > _MOST_INDEX_LINES:
            yield BookPassage(index=(IndexList(of, tuple(groups)),))
            groups, of = [], ""
    if groups:
        yield BookPassage(index=(IndexList(of, tuple(groups)),))
