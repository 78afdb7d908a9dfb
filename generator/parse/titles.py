"""Titles for pages and folders that have only a file name to go by."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable

from generator.model.links import INDEXES
from generator.model.outline import OutlineItem
from generator.model.pages import Heading, Page, Prose
from generator.parse.patterns import regex

NUMBER_PREFIX = regex(r"\d{1,3}(?:\.\d{1,3})*[a-z]?[ ._)–—-]+(?=\w)")
_OPENING_PAGES = 3
_OPENING_BLOCKS = 6  # A logo or a line of links may come before a page's title.


def stem_of(file: str) -> str:
    return posixpath.splitext(posixpath.basename(file))[0]


def is_index(file: str) -> bool:
    return stem_of(file).lower().removeprefix("_") in INDEXES


class Titles:
    def __init__(self, files: Iterable[str]) -> None:
        names = defaultdict(set)
        for file in (file for file in files if not is_index(file)):
            path = posixpath.splitext(file)[0]
            while path:
                path, name = posixpath.split(path)
                names[path].add(name)
        # "10 Foot Pole" keeps its number, unless its neighbours are numbered too.
        self._numbered = {folder for folder, inside in names.items() if _are_numbered(inside)}

    def of_path(self, path: str) -> str:
        """`02-random_tables` gives "Random tables"."""
        folder, name = posixpath.split(path)
        if (number := NUMBER_PREFIX.match(name)) and (
            folder in self._numbered or name.startswith("0") or " - " in number[0]
        ):
            name = name[number.end() :]
        name = name.lstrip("#_! ") or name
        if " " not in name:
            name = name.replace("_", " ").replace("-", " ") if name.islower() or "_" in name else name
            name = re.sub(r"(?<=[a-z])(?=[A-Z][a-z])", " ", name) if name[:1].islower() else name
        return name[:1].upper() + name[1:]

    def of_page(self, page: Page, listed_as: str) -> str:
        """Its own title if it has one. Or else what the author's contents call it, or the best that its text offers."""
        blocks = page.blocks
        headings = [block for block in blocks if isinstance(block, Heading)]
        is_untitled = page.title == stem_of(page.file) and not (headings and headings[0].text.plain == page.title)
        if not is_untitled and page.title.lower() not in INDEXES:
            is_menu_label = is_index(page.file) and page.title.lower() == "home"
            return headings[0].text.plain if is_menu_label and headings and headings[0].level == 1 else page.title
        headings = [heading for heading in headings if heading.text.plain.lower() not in ("", *INDEXES)]
        tops = [heading for heading in headings if heading.level == 1]
        opening = blocks[:_OPENING_BLOCKS]
        if tops and tops[0] in opening and (len(tops) == 1 or is_index(page.file)):
            return tops[0].text.plain
        if listed_as:
            return listed_as
        if not is_index(page.file):
            return self.of_path(posixpath.splitext(page.file)[0])
        if folder := posixpath.dirname(page.file):
            return self.of_path(folder)
        return headings[0].text.plain if headings and headings[0] in opening else page.title


def title_of_kit(pages: list[Page], outline: tuple[OutlineItem, ...], folder: str) -> str:
    """The front page's title, unless that is a slogan. Or else what the folder's name stands for, or just that name."""
    front = pages[0] if pages and not pages[0].private else None
    is_front_page = front and (len(pages) == 1 or (is_index(front.file) and not outline[0].children))
    if front and front.file.lower().startswith("home.") and front.title.lower() != "home":  # An Obsidian vault's.
        is_front_page = not outline[0].children
    title = front.title if front and is_front_page and front.title.lower() not in INDEXES else ""
    if title and not title.endswith("!"):
        return title
    wrapper = front.file.partition("/")[0] if front and is_front_page else ""
    return _spelled_out(folder, pages) or _spelled_out(wrapper, pages) or title or folder or "Rules"


def _spelled_out(name: str, pages: list[Page]) -> str:
    """What a folder's name stands for, if it is initials that the opening pages spell out: `srd`, say."""
    if not re.fullmatch(r"[A-Za-z]{3,8}", name):
        return ""
    words = "".join(rf"{letter}[a-z’']*(?: (?:(?:of|the|and|&) )*)?" for letter in name.upper())
    for page in [page for page in pages if not page.private][:_OPENING_PAGES]:
        prose = [block.text.plain for block in page.blocks[: 2 * _OPENING_BLOCKS] if isinstance(block, Heading | Prose)]
        phrases = (
            found[0].strip() for text in (page.title, *prose) for found in re.finditer(rf"\b{words}(?<! )\b", text)
        )
        if phrase := next((phrase for phrase in phrases if phrase.count(" ") > 1), ""):
            return phrase
    return ""


def _are_numbered(names: set[str]) -> bool:
    numbered = sum(bool(NUMBER_PREFIX.match(name)) for name in names)
    return numbered > 1 and 2 * numbered >= len(names)
