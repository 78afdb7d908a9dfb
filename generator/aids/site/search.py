"""What the search box looks through: the words of every section and of every table row."""

from collections.abc import Iterable, Iterator

from msgspec import Struct

from generator.aids.site.addresses import Addresses
from generator.aids.site.article import Article, Box, Passage, Title, flattened
from generator.aids.site.tables import SiteTable


class Entry(Struct, frozen=True, array_like=True):
    anchor: str
    heading: str
    words: str
    table: str = ""  # For a row, the table that it is in.


class IndexedPage(Struct, frozen=True, array_like=True):
    path: str
    title: str
    folder: str
    entries: tuple[Entry, ...]


def search_index(articles: Iterable[Article], addresses: Addresses) -> list[IndexedPage]:
    return [
        IndexedPage(
            addresses.pages[each.page.file], each.page.title, each.page.file.rpartition("/")[0], tuple(_entries(each))
        )
        for each in articles
    ]


def _entries(article: Article) -> Iterator[Entry]:
    sections: list[tuple[str, str, list[str]]] = [("", article.page.title, [])]
    rows = []
    for part in flattened(article.parts):
        _, heading, passages = sections[-1]
        if isinstance(part, Passage):
            passages.append(part.text.plain)
        elif isinstance(part, Title):
            sections.append((part.anchor, part.text.plain, []))
        elif isinstance(part, Box) and part.tag == "note":
            sections.append((part.anchor, f"{part.title.plain} {article.page.title}", []))
        elif isinstance(part, Box):
            passages.append(part.title.plain)
        elif isinstance(part, SiteTable) and not part.derived:
            passages += [part.caption.plain, *(cell.text.plain for cell in part.header)]
            for row in part.rows:
                words = " · ".join(filter(None, row.words))
                rows.append(Entry(row.anchor, _brief(row.title), words, part.name or heading))
    yield from (Entry(anchor, heading, " ".join(filter(None, passages))) for anchor, heading, passages in sections)
    yield from rows


def _brief(words: str) -> str:
    return words if len(words) <= 60 else words[:58].rstrip() + "…"
