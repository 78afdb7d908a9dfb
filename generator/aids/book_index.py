"""The book's two indexes: of its entries, and of its tables."""

import re
import unicodedata
from collections.abc import Iterable

from msgspec import Struct

from generator.aids.book_entries import BookEntry, Item, unfolded
from generator.aids.book_pages import anchor_of
from generator.aids.owners import printed_name
from generator.aids.tables import TableView
from generator.model.kit import Kit
from generator.model.pages import Heading

_FEWEST_INDEXED = 6
_TABLE_LABEL = re.compile(r"^Table ?[\d.]*[A-Z]? ?[-–—:.] ")


class IndexLine(Struct, frozen=True):
    title: str
    anchors: tuple[str, ...]


def gather_index(
    kit: Kit, items: Iterable[Item], listed: set[str]
) -> tuple[tuple[IndexLine, ...], tuple[IndexLine, ...]]:
    """`listed` are the anchors that the contents have already."""
    names = {f"{anchor_of(t.file)}-{t.anchor}": printed_name(kit, t) for t in reversed(kit.tables.values())}
    entries, tables = [], []
    for item in items:
        first = item.views[0] if isinstance(item, BookEntry) else item
        if isinstance(first, Heading) and (first is not item or (first.level == 2 and first.anchor not in listed)):
            entries.append((first.text.translated, first.anchor))
        for view in unfolded([item]):
            if isinstance(view, TableView) and view.anchor:
                name = names.get(view.anchor) or view.caption.translated
                tables.append((_TABLE_LABEL.sub("", name), view.anchor))
    found = _alphabetical(entries), _alphabetical(tables)
    return found if kit.settings.booklet.index and sum(map(len, found)) >= _FEWEST_INDEXED else ((), ())


def _alphabetical(terms: list[tuple[str, str]]) -> tuple[IndexLine, ...]:
    anchors: dict[str, list[str]] = {}
    for title, anchor in terms:
        if title:
            anchors.setdefault(title, []).append(anchor)
    return tuple(IndexLine(title, tuple(anchors[title])) for title in sorted(anchors, key=index_key))


def index_key(title: str) -> str:
    """Case, accents and punctuation do not count."""
    letters = unicodedata.normalize("NFKD", title.casefold())
    return "".join(letter for letter in letters if letter.isalnum() or letter == " ").strip() or title
