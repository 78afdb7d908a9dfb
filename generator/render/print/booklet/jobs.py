"""The book as jobs: its galleys are the parts, which run side by side and are kept, and binding comes last."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from generator.aids.book_entries import length_of, unfolded
from generator.aids.book_pages import is_page_break
from generator.aids.booklet import BookletView, ContentsLine
from generator.aids.downloads import Download
from generator.model.settings import Booklet
from generator.model.text import Target
from generator.render.job import Job, JobCall
from generator.render.print.booklet.binding import BookPlan, bind_book, bind_zine
from generator.render.print.booklet.geometry import Geometry
from generator.render.print.booklet.passages import CONTENTS, cut_book, index_line
from generator.render.print.booklet.typesetting import CoverArt, set_cover, set_passage
from generator.render.print.style import Paper, Style

_SHORT_BOOK = 80_000  # Characters.
_POINTS_PER_CHARACTER = 85  # Of text area, on average.


def booklet_jobs(view: BookletView, settings: Booklet, download: Download, style: Style, paper: Paper) -> Iterator[Job]:
    chapters = cut_book(view)
    cover = _cover_art(view, settings, style)
    cover_style = _with_pictures(style, [style.art, style.banner, cover.picture])
    cover_style = structs.replace(cover_style, subtitle=view.subtitle)
    length = sum(length_of(chapter.items) for chapter in view.chapters)

    def prepare(geometry: Geometry) -> tuple[BookPlan, tuple[JobCall, ...]]:
        geometry = structs.replace(geometry, direction=view.direction)
        pages = length * _POINTS_PER_CHARACTER / (geometry.width * geometry.height) + len(chapters)
        digits = max(2, len(str(int(pages))))
        plan = BookPlan(
            geometry=geometry,
            galley_counts=tuple(map(len, chapters)),
            tabs=tuple(chapter[0].opener.tab if chapter[0].opener else 0 for chapter in chapters),
            directions=tuple(chapter[0].opener.direction if chapter[0].opener else "" for chapter in chapters),
            contents=(ContentsLine(CONTENTS, "", 0, "chapter"), *view.contents, *index_line(view)),
            cover=cover,
        )
        passages = (passage for chapter in chapters for passage in chapter)
        parts = [(set_passage, (each, _with_pictures(style, each.pictures), geometry, digits)) for each in passages]
        return plan, ((set_cover, (cover, cover_style, geometry)), *parts)

    # An author who breaks pages by hand has filled them with small type.
    is_paged = sum(is_page_break(each) for chapter in view.chapters for each in unfolded(chapter.items)) > 1
    plan, parts = prepare(Geometry.of(paper, is_short=length < _SHORT_BOOK and not is_paged))
    yield Job(download.name, "booklet", bind_book, (plan, settings, download, cover_style), (download,), parts)
    if "zine" in settings.binding and style.pdf:
        plan, parts = prepare(Geometry.of_zine(paper))
        yield Job(f"{download.name}-zine", "booklet", bind_zine, (plan, download, cover_style), (), parts)


def _cover_art(view: BookletView, settings: Booklet, style: Style) -> CoverArt:
    """The picture on the author's title page, unless the kit has another cover."""
    backdrop = style.picture_paths.get(view.backdrop or "")
    if view.backdrop and backdrop and style.picture_paths.get(settings.cover, backdrop) == backdrop:
        return CoverArt(view.backdrop, is_backdrop=True)
    return CoverArt(settings.cover)


def _with_pictures(style: Style, keys: Iterable[Target | str]) -> Style:
    """A galley is set again only if a picture of its own changes."""
    paths = {key: style.picture_paths[key] for key in keys if key in style.picture_paths}
    return structs.replace(style, picture_paths=paths, pictures={path: style.pictures[path] for path in paths.values()})
