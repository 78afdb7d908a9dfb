"""The menu and the contents pages. A menu shows only a page's neighbours, so its size has a ceiling."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from generator.aids.outline import outline_of
from generator.aids.site.addresses import HOME, Addresses
from generator.model.kit import Kit
from generator.model.outline import OutlineItem
from generator.model.text import Text, say

NEIGHBOURS = 18  # The most entries that a menu shows from one part.
LISTED = 400  # On one contents page.


class MenuLink(Struct, frozen=True):
    title: str | Text
    path: str
    count: int = 0  # Of the pages behind it, if it is a part.
    children: tuple["MenuLink", ...] = ()
    more: bool = False  # It leads to the entries that were left out.


class Listing(Struct, frozen=True):
    """A contents page."""

    title: str | Text
    path: str
    folder: str  # Its place in the menu.
    links: tuple[MenuLink, ...]
    before: MenuLink | None  # Where the part needs several.
    after: MenuLink | None


@dataclass(eq=False)
class _Item:
    key: str  # Its file, or for a part with no page of its own, the path of its contents page.
    link: MenuLink
    above: tuple["_Item", ...]  # From the root down.
    place: int  # Among its siblings.
    children: list["_Item"] = field(default_factory=list)
    listings: list[str] = field(default_factory=list)


class Navigation:
    def __init__(self, kit: Kit, addresses: Addresses) -> None:
        self._addresses = addresses
        self._items: dict[str, _Item] = {}
        branches = outline_of(kit)
        self._root = self._items[""] = _Item("", MenuLink(say("Contents"), HOME), (), 0)
        if len(branches) > NEIGHBOURS:
            self._root.listings = self._claim_listings("contents", "", len(branches))
        self._root.children = [self._add(branch, (self._root,), place) for place, branch in enumerate(branches)]
        self._is_small = len(self._items) <= 2 * NEIGHBOURS + 1

    def _claim_listings(self, name: str, folder: str, count: int) -> list[str]:
        return [self._addresses.claim(name, folder) for _ in range(0, count, LISTED)]

    def _add(self, branch: OutlineItem, above: tuple[_Item, ...], place: int) -> _Item:
        listings = []
        if not branch.file or len(branch.children) > NEIGHBOURS:
            name = branch.title if not branch.folder else "contents" if branch.file else "index"
            listings = self._claim_listings(name, branch.folder, len(branch.children))
        path = self._addresses.pages[branch.file] if branch.file else listings[0]
        item = _Item(branch.file or path, MenuLink(branch.title, path), above, place, listings=listings)
        self._items[item.key] = item
        item.children = [self._add(child, (*above, item), place) for place, child in enumerate(branch.children)]
        if item.children:
            count = sum(child.link.count or 1 for child in item.children)
            item.link = MenuLink(branch.title, path, count + 1 if branch.file else count)
        return item

    def menu(self, key: str = "") -> tuple[MenuLink, ...]:
        """The menu at a file or a listing. A small site shows all of itself."""
        here = self._items.get(key, self._root)
        return tuple(self._entries(self._root, (*here.above, here)))

    def _entries(self, part: _Item, opened: tuple[_Item, ...]) -> Iterator[MenuLink]:
        place = next((item.place for item in opened if item.above and item.above[-1] is part), 0)
        first = max(0, min(place - NEIGHBOURS // 2, len(part.children) - NEIGHBOURS))
        for item in part.children[first : first + NEIGHBOURS]:
            link = item.link
            if item.children and (self._is_small or item in opened):
                link = MenuLink(link.title, link.path, link.count, tuple(self._entries(item, opened)))
            yield link
        if len(part.children) > NEIGHBOURS:
            yield MenuLink(say("See all {count}", count=len(part.children)), part.listings[place // LISTED], more=True)

    def trail(self, key: str) -> tuple[MenuLink, ...]:
        """The parts above a file or a listing."""
        return tuple(item.link for item in self._items.get(key, self._root).above[1:])

    def listings(self) -> Iterator[Listing]:
        for part in self._items.values():
            links = [item.link for item in part.children]
            shares = [tuple(links[start : start + LISTED]) for start in range(0, len(links), LISTED)]
            pages = list(zip(part.listings, shares, strict=False))
            chain = [None, *(MenuLink(f"{share[0].title} – {share[-1].title}", path) for path, share in pages), None]
            for before, (path, share), after in zip(chain, pages, chain[2:], strict=False):
                yield Listing(part.link.title, path, part.key, share, before, after)
