"""The order that pages are read in."""

import posixpath
import re

from generator.model.links import INDEXES, page_key
from generator.model.pages import Page
from generator.parse.files import is_covered


def in_reading_order(pages: list[Page], listed: tuple[str, ...]) -> list[Page]:
    """Listed pages first. Then each folder's index, its pages by `order` and name, and its subfolders."""

    def natural(name: str) -> list[tuple[str, int]]:
        return [(words, int(digits or 0)) for words, digits in re.findall(r"([^0-9]*)([0-9]{0,9})", name.lower())]

    def place(page: Page) -> tuple[object, ...]:
        folder, name = posixpath.split(page_key(page.file))
        rank = next((index for index, pattern in enumerate(listed) if is_covered(page.file, pattern)), len(listed))
        index = INDEXES.index(name) if name in INDEXES else len(INDEXES)
        folders = [natural(part) for part in folder.split("/") if part]
        return rank, folders, index, page.order is None, page.order or 0, natural(name), page.file

    return sorted(pages, key=place)
