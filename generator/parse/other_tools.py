"""The title, cover and contents that an author has written down for Quarto, MkDocs, mdBook, GitBook or Jekyll."""

import posixpath
import tomllib
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from msgspec import Struct, structs

from generator import limits
from generator.model.outline import OutlineItem
from generator.model.pages import Block, Group, Heading, Page, Prose
from generator.model.problems import Problem, SourceError
from generator.model.settings import Settings
from generator.model.text import Link, Target
from generator.parse.files import Source, decode
from generator.parse.hidden.cut import shown_to_players
from generator.parse.markdown.spans import IMAGE_SUFFIXES

_SUMMARY = "SUMMARY.md"
_COVERS = [name + suffix for name in ("cover", "Cover") for suffix in IMAGE_SUFFIXES]


class Declared(Struct, frozen=True):
    """In `contents`, a file is a path, folder or glob from the kit's root. It may name nothing."""

    title: str = ""
    subtitle: str = ""
    cover: str = ""
    contents: tuple[OutlineItem, ...] = ()
    summary: str = ""  # The page that only lists the others.
    source_folder: str = ""  # The one that holds the pages which the tool publishes.
    files: tuple[str, ...] = ()  # Those that were read, other than pages.


def read_declared(source: Source, pages: list[Page], problems: list[Problem]) -> Declared:
    """Of the files nearest the root, the first that gives each thing."""
    names = sorted((name for name in source.paths if posixpath.basename(name) in _READERS), key=_depth)
    names = [name for name in names if covers_most(posixpath.dirname(name), pages)]
    found = [_read_summary(page) for page in pages if posixpath.basename(page.file) == _SUMMARY]
    found = sorted((each for each in found if each.summary), key=lambda each: _depth(each.summary))[:1]
    for name in names:
        try:
            found.append(_READERS[posixpath.basename(name)](_load(source, name), posixpath.dirname(name)))
        except (SourceError, ValueError, RecursionError):
            hint = "Correct it, or list the pages under `pages` in kit.toml."
            problems.append(Problem(name, 1, "order", "this file's title and order cannot be read", hint, "warning"))
    first = {
        field: next(filter(None, (getattr(each, field) for each in found)), None)
        for field in Declared.__struct_fields__
    }
    return structs.replace(Declared(files=tuple(names)), **{field: value for field, value in first.items() if value})


def with_declared(settings: Settings, declared: Declared, source: Source) -> Settings:
    """What kit.toml leaves unsaid is taken from the other tool's settings, or from a picture named `cover`."""
    pictures = (name for name in (declared.cover, *_COVERS) if name in source.paths)
    cover = settings.booklet.cover or next((name for name in pictures if name.lower().endswith(IMAGE_SUFFIXES)), "")
    return structs.replace(
        settings,
        title=settings.title or declared.title,
        subtitle=settings.subtitle or declared.subtitle,
        booklet=structs.replace(settings.booklet, cover=cover),
    )


def _depth(name: str) -> int:
    return name.count("/")


def covers_most(folder: str, pages: list[Page]) -> bool:
    """One book among several in a kit does not speak for them all."""
    return not folder or 2 * sum(page.file.startswith(f"{folder}/") for page in pages) > len(pages)


def _load(source: Source, name: str) -> Any:
    text = decode(name, source.read(name, limits.SETTINGS_BYTES))
    if name.endswith(".toml"):
        return tomllib.loads(text)
    import yaml

    try:
        return yaml.load(text, yaml.BaseLoader)  # Builds only strings, lists and dicts.
    except yaml.YAMLError as error:
        raise ValueError from error


def _get(data: Any, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


def _words(data: Any, *keys: str) -> str:
    value = _get(data, *keys)
    return " ".join(shown_to_players(value).split()) if isinstance(value, str) else ""


def _path(folder: str, name: str) -> str:
    return posixpath.normpath(posixpath.join(folder, name.lstrip("/"))) if name else ""


class _Lists:
    """YAML can repeat a list by name, so what it unfolds to is counted."""

    def __init__(self, folder: str) -> None:
        self._folder, self._count = folder, 0

    def _items(self, value: Any) -> list[Any]:
        items = value if isinstance(value, list) else [value] if value else []
        self._count += len(items)
        if self._count > limits.FILES:
            raise ValueError
        return items

    def quarto(self, value: Any) -> Iterator[OutlineItem]:
        for item in self._items(value):
            if isinstance(item, str):
                yield OutlineItem("", _path(self._folder, item))
                continue
            title = _words(item, "part") or _words(item, "section") or _words(item, "text") or _words(item, "title")
            file = _words(item, "href") or _words(item, "file")
            if title.endswith((".qmd", ".md")):
                title, file = "", title
            children = tuple(self.quarto(_get(item, "chapters") or _get(item, "contents")))
            yield OutlineItem(title, _path(self._folder, file), children=children)

    def mkdocs(self, value: Any) -> Iterator[OutlineItem]:
        for item in self._items(value):
            for title, inner in item.items() if isinstance(item, dict) else [("", item)]:
                if isinstance(inner, str):
                    yield OutlineItem(shown_to_players(title), _path(self._folder, inner))
                else:
                    yield OutlineItem(shown_to_players(title), children=tuple(self.mkdocs(inner)))


def _read_quarto(data: Any, folder: str) -> Declared:
    lists, about = _Lists(folder), _get(data, "book") or _get(data, "website")
    contents = [*lists.quarto(_get(about, "chapters")), *lists.quarto(_get(about, "appendices"))]
    sidebars = list(lists.quarto(_get(about, "sidebar")))
    return Declared(
        title=_words(about, "title"),
        subtitle=_words(about, "subtitle"),
        cover=_path(folder, _words(about, "cover-image")),
        contents=tuple(contents or (sidebars[0].children if len(sidebars) == 1 else sidebars)),
    )


def _read_mkdocs(data: Any, folder: str) -> Declared:
    docs = _path(folder, _words(data, "docs_dir") or "docs")
    contents = tuple(_Lists(docs).mkdocs(_get(data, "nav")))
    return Declared(title=_words(data, "site_name"), contents=contents, source_folder="" if docs == "." else docs)


def _read_mdbook(data: Any, folder: str) -> Declared:
    src = _path(folder, _words(data, "book", "src") or "src")
    return Declared(title=_words(data, "book", "title"), source_folder="" if src == "." else src)


_READERS: dict[str, Callable[[Any, str], Declared]] = {
    "_quarto.yml": _read_quarto,
    "_quarto.yaml": _read_quarto,
    "mkdocs.yml": _read_mkdocs,
    "mkdocs.yaml": _read_mkdocs,
    "book.toml": _read_mdbook,
    "_config.yml": lambda data, folder: Declared(title=_words(data, "title")),
}


def _read_summary(page: Page) -> Declared:
    """Its links nest as its lists do, and a heading after the first line opens a part. Prose is not a summary."""
    parts: list[tuple[str, list[OutlineItem]]] = [("", [])]
    words = 0
    for place, block in enumerate(page.blocks):
        if isinstance(block, Heading) and place:
            parts.append((block.text.plain, []))
        elif isinstance(block, Prose) and block.kind == "rule":
            parts.append(("", []))
        elif not isinstance(block, Heading):
            branches = list(_linked([block]))
            parts[-1][1].extend(branches)
            words += len(block.text.plain) if isinstance(block, Prose) and not branches else 0
    contents = [
        branch
        for title, listed in parts
        for branch in ([OutlineItem(title, children=tuple(listed))] if title else listed)
    ]
    lines = [branch for _, listed in parts for branch in listed]
    is_list = 2 * sum(bool(branch.file or branch.children) for branch in lines) > len(lines) and words < 200
    return Declared(contents=tuple(contents), summary=page.file) if is_list and not page.tables else Declared()


def _linked(blocks: Iterable[Block]) -> Iterator[OutlineItem]:
    for block in blocks:
        if isinstance(block, Prose):
            for link in block.text.find(Link):
                if isinstance(link.target, Target) and link.target.path:
                    title = structs.replace(block.text, nodes=link.nodes).plain
                    yield OutlineItem(title, _path(posixpath.dirname(link.target.origin), link.target.path))
        elif isinstance(block, Group) and block.tag == "li" and block.blocks and isinstance(block.blocks[0], Prose):
            line = next(_linked(block.blocks[:1]), OutlineItem(block.blocks[0].text.plain))
            yield structs.replace(line, children=tuple(_linked(block.blocks[1:])))
        elif isinstance(block, Group):
            yield from _linked(block.blocks)
