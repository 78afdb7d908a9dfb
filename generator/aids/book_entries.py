"""Finds the entries in a page: the spells, monsters and items that a book keeps whole and lists in its index."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import TypeGuard

from msgspec import Struct, structs

from generator.aids.blocks import GroupView, View, texts_in
from generator.aids.direction import direction_of
from generator.aids.stats import StatBlock, find_stats
from generator.aids.tables import TableView
from generator.model.pages import Heading, Prose
from generator.model.text import Text

_FEWEST_IN_A_LIST = 6  # Of headings in alphabetical order, to be taken for entries without any stats.
_LONGEST_PLAIN_ENTRY = 4000  # In characters.
_BEFORE_STATS = 2  # A subtitle or a picture may come between a name and its stats.
_LONGEST_FIGURE = 40
_CELL = 15  # What a table's cell is taken to hold.


class BookEntry(Struct, frozen=True, tag=True):
    views: tuple[View | StatBlock, ...]  # The first is its heading.

    @property
    def name(self) -> str:
        heading = self.views[0]
        assert isinstance(heading, Heading)
        return heading.text.translated


Item = View | StatBlock | BookEntry


class _HeadedText(Struct):
    heading: Heading
    body: list[View | StatBlock]
    is_entry: bool


def gather_entries(shown: list[View]) -> tuple[list[Item], bool]:
    """A page's blocks with each entry's gathered, and whether the page opens with stats, and so is an entry itself."""
    starts = [place for place, view in enumerate(shown) if isinstance(view, Heading)]
    opening = unboxed(shown[: starts[0]] if starts else shown)
    sections = []
    for start, stop in pairwise([*starts, len(shown)]):
        heading, written = shown[start], shown[start + 1 : stop]
        body = unboxed(written)
        assert isinstance(heading, Heading)
        sections.append(_HeadedText(heading, body, _opens_with_stats(body) or _opens_with_box(written)))
    _mark_alphabetical(sections)

    items: list[Item] = [*opening]
    level = None  # Of the entry that is open.
    for section in sections:
        if level is not None and section.heading.level > level and not section.is_entry:
            items[-1] = BookEntry((*unfolded(items[-1:]), section.heading, *section.body))
        elif section.is_entry:
            items.append(BookEntry((section.heading, *section.body)))
            level = section.heading.level
        else:
            items += [section.heading, *section.body]
            level = None
    return items, _opens_with_stats(opening) and not any(section.is_entry for section in sections)


def unboxed(shown: Iterable[View]) -> list[View | StatBlock]:
    """With stat lines gathered, and with another tool's stat block taken out of its box to be set as ours are."""
    blocks = [inner for view in shown for inner in (view.blocks if _is_boxed(view) else [view])]
    return _with_stats(blocks)


def has_stats(shown: Iterable[View]) -> bool:
    return any(map(_is_stat_block, unboxed(shown)))


def _is_boxed(view: View | StatBlock) -> TypeGuard[GroupView]:
    return isinstance(view, GroupView) and view.tag == "statblock"


def _opens_with_box(shown: Sequence[View]) -> bool:
    first = shown[0] if shown else None
    return isinstance(first, GroupView) and (
        _is_boxed(first) or (first.tag == "wide" and _opens_with_box(first.blocks))
    )


def _with_stats(body: list[View]) -> list[View | StatBlock]:
    found = find_stats(body)
    if not any(map(_is_stat_block, found)):
        return [*map(_labelled, body)]
    unruled = (view for view in found if not (isinstance(view, Prose) and view.kind == "rule"))  # It has its own rules.
    return [view if isinstance(view, StatBlock) else _labelled(view) for view in unruled]


def _is_stat_block(view: View | StatBlock) -> bool:
    """One labelled line is just a paragraph, and so are labelled sentences."""
    if not isinstance(view, StatBlock) or len(view.stats) < 2:
        return False
    return 2 * sum(len(stat.value.plain) <= _LONGEST_FIGURE for stat in view.stats) >= len(view.stats)


def _labelled(view: View) -> View:
    """A table of stats for several creatures has its labels down the side."""
    if not isinstance(view, TableView) or view.ref or len(view.rows) < 3:
        return view
    if sum(row.cells[0].text.plain.endswith(":") for row in view.rows if row.cells) < 0.8 * len(view.rows):
        return view
    rows = (
        structs.replace(row, cells=(structs.replace(row.cells[0], kind="title"), *row.cells[1:])) for row in view.rows
    )
    return structs.replace(view, rows=tuple(rows))


def _opens_with_stats(body: list[View | StatBlock]) -> bool:
    for view in body[: _BEFORE_STATS + 1]:
        if isinstance(view, StatBlock):
            return _is_stat_block(view)
        if isinstance(view, TableView):
            return not view.ref and bool(view.rows) and view.rows[0].cells[0].kind == "title"
    return False


def _mark_alphabetical(sections: list[_HeadedText]) -> None:
    """Many short siblings in alphabetical order are a list of entries, such as conditions or magic items."""
    for level in {section.heading.level for section in sections}:
        outer = [section for section in sections if section.heading.level <= level]
        for is_sibling, group in groupby(outer, key=lambda section: section.heading.level == level):
            siblings = list(group)
            names = [section.heading.text.plain.casefold() for section in siblings]
            in_order = sum(before <= after for before, after in pairwise(names))
            is_numbered = sum(any(letter.isdigit() for letter in name) for name in names) > len(names) / 2
            if (
                is_sibling
                and len(names) >= _FEWEST_IN_A_LIST
                and in_order >= 0.9 * (len(names) - 1)
                and not is_numbered
            ):
                for section in siblings:
                    section.is_entry |= 0 < length_of(section.body) < _LONGEST_PLAIN_ENTRY


def unfolded(items: Iterable[Item]) -> Iterator[View | StatBlock]:
    for item in items:
        yield from item.views if isinstance(item, BookEntry) else [item]


def texts_of(items: Iterable[Item]) -> Iterator[Text]:
    for view in unfolded(items):
        yield from (stat.value for stat in view.stats) if isinstance(view, StatBlock) else texts_in([view])


def direction_of_items(items: Iterable[Item], around: str) -> str:
    return direction_of((text.plain for text in texts_of(items)), around)


def length_of(items: Iterable[Item]) -> int:
    """Roughly how many characters' room they take."""
    length = 0
    for view in unfolded(items):
        if isinstance(view, Heading | Prose):
            length += len(view.text.plain) + _CELL
        elif isinstance(view, GroupView):
            length += length_of(view.blocks)
        elif isinstance(view, StatBlock):
            length += 2 * _CELL * len(view.stats)
        else:
            length += _CELL * sum(len(row.cells) + 1 for row in view.rows)
    return length
