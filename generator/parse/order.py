"""The order that pages are read in, and the parts that they fall into.

Each source of structure overrules the one before: folders and file names, front matter, another tool's list of
contents, and `pages` in kit.toml.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from math import inf

from msgspec import Struct, structs

from generator.model.links import LinkIndex, page_key
from generator.model.outline import OutlineItem, files_of
from generator.model.pages import Heading, Page, Prose, walk
from generator.parse.files import is_covered
from generator.parse.other_tools import Declared, covers_most
from generator.parse.patterns import regex
from generator.parse.titles import NUMBER_PREFIX, Titles, is_index, stem_of

_FRONT_MATTER = regex(r"home|welcome|start.here|foreword|preface|intro(?:duction)?")
_BACK_MATTER = regex(r"change-?log|changes|contributing|licen[cs]es?|legal|copying|ogl|credits|code.of.conduct")
_SOURCE_FOLDERS = ("docs", "_docs", "src", "content", "pages", "_pages")  # Where site generators keep the pages.
_TEMPLATE_FOLDER = regex(r"(?:^|/)[^/]*templates?/", re.I)
_BLANK_TO_FILL = regex(r"<%|\{\{ *(?:title|date|time|value)\b", re.I)
_FEWEST_GATHERED = 4
_DEEPEST = 12  # Parts inside parts. Anything deeper is listed at this depth.


class _Node(Struct, eq=False):
    name: str  # Of its file or folder, with no ending.
    page: Page | None = None
    folder: str = ""
    title: str = ""  # As the author's contents give it.
    parent: "_Node | None" = None
    rank: float = inf  # In the author's contents.
    is_about_the_files: bool = False  # A repository's README, where the game has a home page of its own.

    def lineage(self) -> list["_Node"]:
        """From the top down to itself."""
        nodes = [self]
        while nodes[-1].parent:
            nodes.append(nodes[-1].parent)
        return nodes[::-1]

    def place(self) -> tuple[object, ...]:
        """Among its siblings. Numbered files and folders go in one sequence; other folders come after the pages."""
        page, name = self.page, self.name.lower()
        opens = bool(page and is_index(page.file) and not self.folder and not self.is_about_the_files)
        order = page.order if page and page.order is not None else inf
        kind = 0 if NUMBER_PREFIX.match(name) else 3 if _BACK_MATTER.fullmatch(name) else 1 if page else 2
        kind = -1 if page and _FRONT_MATTER.fullmatch(name) else kind
        kind = 3 if self.is_about_the_files else kind
        natural = [(words, int(digits or 0)) for words, digits in re.findall(r"([^0-9]*)([0-9]{0,9})", name)]
        return (
            not (opens and self.rank == inf and not self.parent),
            self.rank,
            not opens,
            order,
            kind,
            natural,
            self.name,
        )


class _Tree:
    def __init__(self, pages: list[Page], source_folder: str) -> None:
        self._pages = {page.file: _Node(stem_of(page.file), page) for page in pages}
        self._by_key = {page_key(file): node for file, node in reversed(self._pages.items())}
        self._nodes = list(self._pages.values())
        self._folders: dict[str, _Node] = {}
        self._rank = 0
        # A folder that holds everything, or a site generator's pages, is only a wrapper.
        root = posixpath.commonpath([posixpath.dirname(file) for file in self._pages]) if pages else ""
        sources = (posixpath.join(root, name) for name in _SOURCE_FOLDERS)
        self._wrappers = {root, source_folder}
        self._wrappers |= {path for path in sources if covers_most(path, pages) and path not in self._by_key}
        for file, node in self._pages.items():
            folder = self._folder(posixpath.dirname(file))
            if folder is not node and not node.folder:
                node.parent = folder
        homes = [node for file, node in self._pages.items() if is_index(file) and not node.parent and not node.folder]
        if (readme := self._by_key.get(page_key(posixpath.join(root, "README.md")))) and readme.page:
            is_outside = bool(source_folder) and not readme.page.file.startswith(f"{source_folder}/")
            readme.is_about_the_files = is_outside or len(homes) > 1

    def _folder(self, path: str) -> _Node | None:
        """A folder and the page that introduces it are one node."""
        if path in self._wrappers:
            return None
        if path not in self._folders:
            above, name = posixpath.split(path)
            keys = [path, *(f"{path}/{index}" for index in ("index", "_index", "readme", name))]
            introductions = (self._by_key.get(key.lower()) for key in keys)
            node = next((each for each in introductions if each and not each.folder), None)
            if node is None:
                self._nodes.append(node := _Node(name))
            node.name, node.folder, node.parent = name, path, self._folder(above)
            self._folders[path] = node
        return self._folders[path]

    def follow_front_matter(self) -> None:
        """`parent` names a page by its title. Of several, the one under `grand_parent`, or else the nearest."""
        titled = defaultdict(list)
        for node in self._pages.values():
            if node.page:
                titled[node.page.title.lower()].append((node.page, node))
        for file, node in self._pages.items():
            *above, wanted = [title.lower() for title in node.page.parent] if node.page and node.page.parent else [""]
            choices = [
                (
                    [title.lower() for title in page.parent[-1:]] == above,
                    len(posixpath.commonprefix([page.file, file])),
                    other,
                )
                for page, other in titled.get(wanted, ())
                if node not in other.lineage()
            ]
            if choices:
                node.parent = max(choices, key=lambda choice: choice[:2])[2]

    def follow_contents(self, lines: tuple[OutlineItem, ...], parent: _Node | None = None) -> None:
        for line in lines:
            nodes, children = self._named(line.file), line.children
            if not line.file and children and is_index(children[0].file) and not children[0].children:
                nodes, children = self._named(children[0].file), children[1:]  # A section's own page comes first in it.
            if not nodes and children and line.title and not line.file:  # A missing page may be a private one.
                self._nodes.append(part := _Node(line.title))
                nodes = [part]
            for node in nodes:
                self._rank += 1
                node.parent, node.rank, node.title = parent, self._rank, line.title if len(nodes) == 1 else ""
            self.follow_contents(children, nodes[0] if nodes else parent)

    def gather_unlisted(self) -> None:
        """If the author's contents pass over several pages, they go last, in a part with no title of its own."""
        tops = [node for node in self._nodes if node.page and not node.parent and not node.folder and node.rank == inf]
        unlisted = [node for node in tops if node.page and not is_index(node.page.file)]
        if self._rank > len(unlisted) >= _FEWEST_GATHERED:
            self._nodes.append(part := _Node(""))
            for node in unlisted:
                node.parent = part

    def _named(self, path: str) -> list[_Node]:
        """What a line of the author's contents means, unless an earlier line took it."""
        if "*" in path:
            nodes = sorted((node for file, node in self._pages.items() if is_covered(file, path)), key=_Node.place)
        else:
            nodes = [node] if (node := self._by_key.get(page_key(path)) or self._folders.get(path)) else []
        return [node for node in nodes if node.rank == inf]

    def in_order(self) -> list[_Node]:
        """Those that are pages."""
        children = defaultdict(list)
        for node in sorted(self._nodes, key=_Node.place):
            children[node.parent].append(node)
        ordered, waiting = [], children[None][::-1]
        while waiting:
            ordered.append(node := waiting.pop())
            waiting += children[node][::-1]
        return [node for node in ordered if node.page]


def arrange(
    pages: list[Page], listed: tuple[str, ...], declared: Declared
) -> tuple[list[Page], tuple[OutlineItem, ...]]:
    """The pages in reading order, with their best titles, and the tree that they make."""
    unwanted = {page.file for page in pages if _is_machinery(page)}
    if unwanted:
        index = LinkIndex(pages)
        places = (index.resolve(link.target) for page in pages if page.file not in unwanted for link in page.links)
        unwanted -= {place.file for place in places if place}
    pages = [page for page in pages if page.file != declared.summary and page.file not in unwanted]
    tree, titles = _Tree(pages, declared.source_folder), Titles(page.file for page in pages)
    tree.follow_front_matter()
    tree.follow_contents(declared.contents)
    tree.gather_unlisted()
    nodes = tree.in_order()

    def rank(node: _Node) -> int:
        file = node.page.file if node.page else ""
        return next((index for index, pattern in enumerate(listed) if is_covered(file, pattern)), len(listed))

    titled = {}
    for node in nodes:
        if node.page:
            node.page = titled[node.page.file] = structs.replace(node.page, title=titles.of_page(node.page, node.title))
    trails = [[*node.lineage()[:-1][:_DEEPEST], node] for node in sorted(nodes, key=rank)]
    outline = tuple(_branches(trails, titles))
    return [titled[file] for file in files_of(outline)], outline


def _is_machinery(page: Page) -> bool:
    """A website's error page, or the blank that Obsidian makes new notes from. Neither is a page of the game."""
    is_error, is_template = stem_of(page.file) == "404", bool(_TEMPLATE_FOLDER.search(page.file))
    if not (is_error or is_template) or page.tables:
        return False
    texts = [block.text for block in walk(page.blocks) if isinstance(block, Heading | Prose)]
    words = " ".join([page.title, *(text.plain for text in texts), *(value.plain for _, value in page.front_matter)])
    return "not found" in words.lower() if is_error else bool(_BLANK_TO_FILL.search(words))


def _branches(trails: list[list[_Node]], titles: Titles) -> Iterator[OutlineItem]:
    """Each trail leads down to a page. A part that kit.toml's order interrupts is opened again."""
    for node, group in groupby(trails, key=lambda trail: trail[0]):
        below = [trail[1:] for trail in group]
        title = node.page.title if node.page else node.title or titles.of_path(node.folder)
        file = node.page.file if node.page and [] in below else ""
        yield OutlineItem(title, file, node.folder, tuple(_branches([trail for trail in below if trail], titles)))
