"""What the search box looks through: every section, ruling and table row, and the tools and downloads."""

import re

from msgspec import Struct

from generator.aids.downloads import Download
from generator.aids.site.article import Article, ArticleBox, ArticleText, Title, flattened, words_in
from generator.aids.site.tables import SiteTable
from generator.aids.site.tools import Tools

_LONGEST_HEADING = 70
_FIRST_SENTENCE = re.compile(r".+?(?:[.!?](?=\s|$)|[。！？]|$)")


class SearchItem(Struct, frozen=True, array_like=True):
    anchor: str
    heading: str
    words: str
    keywords: str = ""  # Other words to find it by, parted by commas.


class IndexedTable(Struct, frozen=True, array_like=True):
    anchor: str
    name: str
    headings: tuple[str, ...]
    rows: tuple[tuple[str, tuple[str, ...]], ...]  # Each one's title and cells.


class IndexedPage(Struct, frozen=True, array_like=True):
    path: str
    title: str
    folder: str
    entries: tuple[SearchItem, ...]
    tables: tuple[IndexedTable, ...] = ()


def index_tools(tools: Tools) -> list[IndexedPage]:
    pages = []
    for tool in tools.all:
        entries = [SearchItem("", str(tool.title), str(tool.summary))]
        entries += map(_download, tool.view) if tool.kind == "downloads" else ()
        pages.append(IndexedPage(tool.path, str(tool.title), "", tuple(entries)))
    return pages


def _download(download: Download) -> SearchItem:
    return SearchItem(
        download.anchor, download.label.translated, str(download.description), "PDF" if download.has_pdf else ""
    )


def index_article(article: Article, path: str) -> IndexedPage:
    page = article.page
    sections: list[tuple[str, str, list[str]]] = [("", page.title, [])]
    notes, tables = [], []
    for part in flattened(article.parts, into_notes=False):
        _, heading, passages = sections[-1]
        if isinstance(part, ArticleText):
            passages.append(part.text.translated)
        elif isinstance(part, Title):
            sections.append((part.anchor, part.text.translated, []))
        elif isinstance(part, ArticleBox) and part.tag == "note":
            notes.append(_note(part))
        elif isinstance(part, ArticleBox):
            passages.append(part.title.translated)
        elif isinstance(part, SiteTable) and not part.derived:
            passages.append(part.caption.translated)
            tables.append(_table(part, part.name or heading))
    of_page = (words for anchor, words in page.keywords.items() if anchor in ("", article.title.anchor))
    keywords = page.keywords | {"": ", ".join(of_page)}
    entries = [
        SearchItem(anchor, heading, " ".join(filter(None, passages)), keywords.get(anchor, ""))
        for anchor, heading, passages in sections
    ]
    return IndexedPage(path, page.title, page.file.rpartition("/")[0], (*entries, *notes), tuple(tables))


def _note(note: ArticleBox) -> SearchItem:
    """A ruling or footnote has no heading, so its first sentence stands as one."""
    words = " ".join(filter(None, words_in(note.parts)))
    opening = "".join(_FIRST_SENTENCE.findall(words[:200])[:1])
    return SearchItem(
        note.anchor, _brief(opening), words if len(opening) > _LONGEST_HEADING else words[len(opening) :].strip()
    )


def _table(table: SiteTable, name: str) -> IndexedTable:
    is_regular = all(len(row.words) == len(table.header) for row in table.rows)
    headings = tuple(cell.text.translated for cell in table.header) if is_regular else ()
    return IndexedTable(table.anchor, name, headings, tuple((_brief(row.title), row.words) for row in table.rows))


def _brief(words: str) -> str:
    return words if len(words) <= _LONGEST_HEADING else words[: _LONGEST_HEADING - 2].rstrip() + "…"
