"""Where each page and file of the site lives. Every path is lower-case, and safe on any file system."""

import posixpath
import re

from generator.aids.pages import RULINGS_FILE
from generator.model.kit import Kit
from generator.model.links import INDEXES
from generator.model.pages import Page
from generator.model.text import UniqueNames, slug

HOME = "index.html"
_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d")  # Windows refuses these, whatever their ending.
_NAME_BYTES = 80


def safe_name(name: str) -> str:
    folded = slug(slug(name).upper().casefold())  # Some file systems take ß for ss, and ı for i.
    short = folded.encode()[:_NAME_BYTES].decode(errors="ignore").strip("-") or "page"
    return f"{short}-page" if _DEVICE.fullmatch(short) else short


def is_index(page: Page) -> bool:
    return _stem(page.file).lower() in INDEXES


def _stem(file: str) -> str:
    return posixpath.splitext(posixpath.basename(file))[0]


class Addresses:
    """Paths from the site's root. The author's pages have first choice of names."""

    def __init__(self, kit: Kit) -> None:
        self._folders = {"": ""}
        self._folder_names = UniqueNames(["assets", "print"])
        self._names = UniqueNames()
        self._data_names = UniqueNames()
        self._data: dict[tuple[str, ...], str] = {}
        self.pages: dict[str, str] = {}
        for page in sorted(kit.pages, key=lambda page: _stem(page.file).lower() != "index"):
            if is_index(page) or len(kit.pages) == 1:
                folder = posixpath.dirname(page.file) if len(kit.pages) > 1 else ""
                self.pages[page.file] = self.claim("index", folder)
        if HOME not in self.pages.values():
            self.claim("index")
        for page in kit.pages:
            if page.file not in self.pages:
                name = page.title if page.file == RULINGS_FILE else _stem(page.file)
                self.pages[page.file] = self.claim(name, posixpath.dirname(page.file))

    def claim(self, name: str, folder: str = "") -> str:
        """A path for a new page in one of the source's folders."""
        return self._names.claim(self._folder(folder) + safe_name(name)) + ".html"

    def data(self, kind: str, *names: str) -> str:
        """The path of some data that the script loads when it is needed."""
        if (kind, *names) not in self._data:
            name = self._data_names.claim(safe_name(" ".join((kind, *names))))
            self._data[kind, *names] = f"assets/data/{name}.js"
        return self._data[kind, *names]

    def _folder(self, folder: str) -> str:
        if folder not in self._folders:
            parent, name = posixpath.split(folder)
            self._folders[folder] = self._folder_names.claim(self._folder(parent) + safe_name(name)) + "/"
        return self._folders[folder]
