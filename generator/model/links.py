"""Where links between the kit's files lead."""

import posixpath
from bisect import bisect
from collections.abc import Iterable

from msgspec import Struct

from generator.model.pages import Heading, Page
from generator.model.text import Target, slug

SPREADSHEET_SUFFIXES = (".csv", ".tsv")
SUFFIXES = (".md", ".markdown", ".qmd", *SPREADSHEET_SUFFIXES)  # Of pages.
INDEXES = ("index", "readme")


class Place(Struct, frozen=True):
    file: str
    anchor: str | None = ""  # None where the page exists and the anchor does not.


def page_key(path: str) -> str:
    """A page's path as links may write it: any case, with or without its ending."""
    path = path.lower().strip("/")
    stem, suffix = posixpath.splitext(path)
    return stem if suffix in (*SUFFIXES, ".html") else path


class PathIndex:
    """Paths by every tail of themselves, since wikilinks and site-rooted links name only part of one."""

    def __init__(self, paths: Iterable[tuple[str, str]]) -> None:
        self._whole: dict[str, str] = {}
        self._tails: dict[str, list[str]] = {}
        for key, path in sorted(paths, key=lambda pair: pair[1]):
            self._whole.setdefault(key, path)
            parts = key.split("/")
            for start in range(len(parts)):
                self._tails.setdefault("/".join(parts[start:]), []).append(path)

    def find(self, origin: str, key: str) -> str | None:
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(origin).lower(), key))
        if beside.startswith("../"):
            return None
        if found := self._whole.get("" if beside == "." else beside) or self._whole.get(key):
            return found
        choices = self._tails.get(key, [])
        after = bisect(choices, origin)
        nearest = choices[max(0, after - 1) : after + 1]
        return max(nearest, key=lambda path: len(posixpath.commonprefix([path, origin])), default=None)


class LinkIndex:
    def __init__(self, pages: Iterable[Page]) -> None:
        self.pages = {page.file: page for page in pages}
        written = {page_key(file) for file in self.pages if not file.lower().endswith(SPREADSHEET_SUFFIXES)}
        keys = [(page_key(file), file) for file in self.pages]
        # Of `loot.md` and `loot.csv`, "loot" is the first.
        keys = [
            (file.lower() if key in written and file.lower().endswith(SPREADSHEET_SUFFIXES) else key, file)
            for key, file in keys
        ]
        named = {key for key, _ in keys}
        fronts = sorted((posixpath.basename(key), posixpath.dirname(key), file) for key, file in keys)
        folders = {folder: file for name, folder, file in reversed(fronts) if name in INDEXES}  # Index before README.
        self._paths = PathIndex(keys + [pair for pair in folders.items() if pair[0] not in named])

    def _file(self, origin: str, target: str) -> str | None:
        key = page_key(target)
        if target.lower().endswith(SPREADSHEET_SUFFIXES) and (exact := self._paths.find(origin, target.lower())):
            return exact
        if target.startswith("/"):  # From a site's root, which may be a folder or two above the kit.
            tails = (key.split("/", depth)[-1] for depth in range(3))
            return next(filter(None, (self._paths.find("", tail) for tail in tails)), None)
        found = self._paths.find(origin, key)
        if not found and target.startswith("../"):  # Some sites serve each page as a folder.
            return self._paths.find(page_key(origin) + "/", key)
        return found

    def resolve(self, target: Target) -> Place | None:
        file = self._file(target.origin, target.path) if target.path else target.origin
        if file not in self.pages:
            return None
        if not target.fragment:
            return Place(file)
        anchors = self.pages[file].anchors
        *parents, name = target.fragment.split("#")  # Obsidian nests headings as Page#Parent#Child.
        if parents and (nested := _heading_under(self.pages[file], [*parents, name])):
            return Place(file, nested)
        return Place(file, anchors.get(anchor_key(name), "" if name.lower() == "top" else None))


def _heading_under(page: Page, names: list[str]) -> str:
    """The anchor of the last of these headings, each of which is the first of its name after the one before."""
    headings = (block for section in page.sections for block in section.blocks[:1] if isinstance(block, Heading))
    found = [
        next((each for each in headings if anchor_key(each.text.plain) == anchor_key(name)), None) for name in names
    ]
    return found[-1].anchor if found[-1] else ""


def anchor_key(name: str) -> str:
    """Site generators disagree on where anchors have hyphens, so links are matched without them."""
    return slug(name).replace("-", "")
