"""All the rules as one document."""

from collections.abc import Iterable

from msgspec import Struct, structs

from generator.aids.blocks import GroupView, View, views
from generator.aids.pages import locate
from generator.aids.tables import TableView
from generator.model.kit import Kit
from generator.model.pages import Heading, Page
from generator.model.text import Target, Text

_MOST_CONTENTS_LINES = 150


class Chapter(Struct, frozen=True):
    anchor: str
    title: str
    views: tuple[View, ...]
    listed: tuple[Heading, ...]  # Its headings that the contents show.
    resumes: bool = False  # It is the rest of a chapter that an earlier volume began.


class BookletView(Struct, frozen=True):
    chapters: tuple[Chapter, ...]
    addresses: dict[Target, str]  # From each link to its anchor in the booklet.
    credits: tuple[Text, ...]

    @property
    def contents(self) -> list[tuple[str, str, bool]]:
        """Each line's anchor and title, and whether it is a chapter."""
        return [
            line
            for chapter in self.chapters
            for line in [
                (chapter.anchor, chapter.title, True),
                *((h.anchor, h.text.plain, False) for h in chapter.listed),
            ]
        ]


def booklet_view(kit: Kit) -> BookletView:
    prefixes = {page.file: f"p{number}" for number, page in enumerate(kit.pages, 1)}
    opened = {page.file: _chapter(kit, page, prefixes[page.file]) for page in kit.pages}
    chapters = list(opened.values())
    if sum(len(chapter.listed) + 1 for chapter in chapters) > _MOST_CONTENTS_LINES:
        chapters = [structs.replace(chapter, listed=()) for chapter in chapters]
    anchors = {anchor for chapter in chapters for anchor in _anchors(chapter.views)}
    addresses = {}
    for target in (link.target for page in kit.pages for link in page.links if not link.image):
        if place := locate(kit, target):
            anchor = f"{prefixes[place.file]}-{place.anchor}"
            addresses[target] = "#" + (anchor if anchor in anchors else prefixes[place.file])
    credits = kit.credits(page.file for page in kit.pages)
    return BookletView(tuple(chapters), addresses, tuple(credits))


def _chapter(kit: Kit, page: Page, prefix: str) -> Chapter:
    own = views(kit, page.file, (*page.blocks, *page.notes))
    if own and isinstance(own[0], Heading) and own[0].text.plain == page.title:
        own = own[1:]
    levels = sorted({view.level for view in own if isinstance(view, Heading)})
    own = _placed(own, prefix, {level: min(6, rank) for rank, level in enumerate(levels, 2)})
    listed = tuple(view for view in own if isinstance(view, Heading) and view.level == 2)
    return Chapter(prefix, page.title, own, listed)


def _placed(own: Iterable[View], prefix: str, levels: dict[int, int]) -> tuple[View, ...]:
    """With anchors that are unique in the booklet, and headings that sit below the chapter's."""
    placed = []
    for view in own:
        if isinstance(view, Heading | TableView | GroupView) and view.anchor:
            view = structs.replace(view, anchor=f"{prefix}-{view.anchor}")
        if isinstance(view, Heading):
            view = structs.replace(view, level=levels.get(view.level, 4))
        elif isinstance(view, GroupView):
            view = structs.replace(view, blocks=_placed(view.blocks, prefix, {}))
        placed.append(view)
    return tuple(placed)


def _anchors(own: Iterable[View]) -> Iterable[str]:
    for view in own:
        yield getattr(view, "anchor", "")
        yield from _anchors(view.blocks) if isinstance(view, GroupView) else ()
