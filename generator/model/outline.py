"""How a kit's pages nest. The book's parts and the site's menu are both this tree."""

from collections.abc import Iterable, Iterator

from msgspec import Struct


class OutlineItem(Struct, frozen=True):
    """A page, a part that holds others, or a page that introduces a part."""

    title: str  # Empty for the part that holds what the author's contents leave out.
    file: str = ""
    folder: str = ""  # Where a part's pages are, if it is a folder.
    children: tuple["OutlineItem", ...] = ()


def files_of(branches: Iterable[OutlineItem]) -> Iterator[str]:
    """In reading order."""
    for branch in branches:
        if branch.file:
            yield branch.file
        yield from files_of(branch.children)
