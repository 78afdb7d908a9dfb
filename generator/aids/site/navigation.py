"""The menu and the contents pages. A menu shows only a page's neighbours, so its size has a ceiling."""

import posixpath
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec import Struct

from generator.aids.site.addresses import HOME, Addresses, is_index
from generator.model.kit import Kit

NEIGHBOURS = 18  # The most entries that a menu shows from one folder.
LISTED = 400  # On one contents page.


class Link(Struct, frozen=True):
    title: str
    path: str
    count: int = 0  # Of the pages behind it, if it is a folder.
    children: tuple["Link", ...] = ()
    more: bool = False  # It leads to the entries that were left out.


class Listing(Struct, frozen=True):
    """A contents page."""

    title: str
    path: str
    folder: str  # Its place in the menu.
    links: tuple[Link, ...]
    before: Link | None  # Where the folder needs several.
    after: Link | None


@dataclass
class _Folder:
    title: str
    index: str = ""  # The path of the page that introduces it.
    count: int = 0
    keys: list[str] = field(default_factory=list)  # Its files, and its folders with a closing slash.
    listings: list[str] = field(default_factory=list)


class Navigation:
    def __init__(self, kit: Kit, addresses: Addresses) -> None:
        self._folders = {"": _Folder("Contents", HOME)}
        self._links: dict[str, Link] = {}
        self._places: dict[str, int] = {}
        for page in kit.pages:
            name, path = posixpath.dirname(page.file), addresses.pages[page.file]
            self._links[page.file] = Link(page.title, path)
            folder = self._add(name, page.file)
            if is_index(page) and not folder.index:
                folder.index = path
            for above in _lineage(name):
                self._folders[above].count += 1
        for name, folder in self._folders.items():
            if not folder.index or len(folder.keys) > NEIGHBOURS:
                wanted = "contents" if folder.index else "index"
                folder.listings = [addresses.claim(wanted, name) for _ in range(0, len(folder.keys), LISTED)]
            self._links[f"{name}/"] = Link(folder.title, folder.index or folder.listings[0], folder.count)
        self._is_small = len(self._places) <= 2 * NEIGHBOURS

    def _add(self, name: str, key: str) -> _Folder:
        if name not in self._folders:
            parent, title = posixpath.split(name)
            self._add(parent, f"{name}/")
            self._folders[name] = _Folder(title[:1].upper() + title[1:])
        folder = self._folders[name]
        self._places[key] = len(folder.keys)
        folder.keys.append(key)
        return folder

    def menu(self, key: str = "") -> tuple[Link, ...]:
        """The menu at a file or a `folder/`. A small site shows all of itself."""
        opened = {posixpath.dirname(name): f"{name}/" for name in _lineage(posixpath.dirname(key))[1:]}
        if key in self._places and not key.endswith("/"):
            opened[posixpath.dirname(key)] = key
        return tuple(self._entries("", opened))

    def _entries(self, name: str, opened: dict[str, str]) -> Iterator[Link]:
        folder = self._folders[name]
        place = self._places.get(opened.get(name, ""), 0)
        first = max(0, min(place - NEIGHBOURS // 2, len(folder.keys) - NEIGHBOURS))
        for key in folder.keys[first : first + NEIGHBOURS]:
            link = self._links[key]
            if key.endswith("/") and (self._is_small or key == opened.get(name)):
                yield Link(link.title, link.path, link.count, tuple(self._entries(key[:-1], opened)))
            elif not name or link.path != folder.index:
                yield link
        if len(folder.keys) > NEIGHBOURS:
            yield Link(f"See all {len(folder.keys):,}", folder.listings[place // LISTED], more=True)

    def trail(self, key: str) -> tuple[Link, ...]:
        """The folders above a file or a `folder/`."""
        return tuple(self._links[f"{name}/"] for name in _lineage(posixpath.dirname(key.removesuffix("/")))[1:])

    def listings(self) -> Iterator[Listing]:
        for name, folder in self._folders.items():
            links = [self._links[key] for key in folder.keys]
            shares = [tuple(links[start : start + LISTED]) for start in range(0, len(links), LISTED)]
            pages = list(zip(folder.listings, shares, strict=False))
            chain = [None, *(Link(f"{share[0].title} – {share[-1].title}", path) for path, share in pages), None]
            for before, (path, share), after in zip(chain, pages, chain[2:], strict=False):
                yield Listing(folder.title, path, name and f"{name}/", share, before, after)


def _lineage(folder: str) -> list[str]:
    """The root, then each folder down to this one."""
    return [*_lineage(posixpath.dirname(folder)), folder] if folder else [""]
