"""The tree of the pages that an aid shows."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from msgspec import structs

from generator.model.kit import Kit
from generator.model.outline import OutlineItem, files_of
from generator.model.pages import Page
from generator.words.language import worded


def outline_of(kit: Kit, pages: Iterable[Page] | None = None) -> tuple[OutlineItem, ...]:
    """The kit's outline with only these pages. One that was added after reading follows the page before it."""
    shown = {page.file: page for page in (kit.pages if pages is None else pages)}
    known, added, last = set(files_of(kit.outline)), defaultdict(list), ""
    for file, page in shown.items():
        if file in known:
            last = file
        else:
            added[last].append(OutlineItem(page.title, file))

    def pruned(branches: Iterable[OutlineItem]) -> Iterator[OutlineItem]:
        for branch in branches:
            file, children = branch.file if branch.file in shown else "", tuple(pruned(branch.children))
            if file or children:
                yield structs.replace(branch, title=branch.title or worded("Other pages"), file=file, children=children)

    outline = list(added.pop("", ()))
    for branch in pruned(kit.outline):
        outline += [branch, *(page for file in files_of([branch]) for page in added.get(file, ()))]
    return tuple(outline)
