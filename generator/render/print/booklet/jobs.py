"""The book as jobs: its galleys are the parts, which run side by side and are kept, and binding comes last."""

from collections.abc import Iterable, Iterator

from msgspec import structs

from generator.aids.book_entries import length_of
from generator.aids.booklet import BookletView, ContentsLine
from generator.aids.downloads import Download
from generator.model.settings import Booklet
from generator.model.text import Target
from generator.render.job import Call, Job
from generator.render.print.booklet.binding import BookPlan, bind_book, bind_zine
from generator.render.print.booklet.geometry import Geometry
from generator.render.print.booklet.passages import CONTENTS, cut_book, index_line
from generator.render.print.booklet.typesetting import set_cover, set_passage
from generator.render.print.style import Paper, Style

_SHORT_BOOK = 80_000  # Characters.
_POINTS_PER_CHARACTER = 85  # Of text area, on average.


def booklet_jobs(view: BookletView, settings: Booklet, download: Download, style: Style, paper: Paper) -> Iterator[Job]:
    chapters = cut_book(view)
    cover_style = _with_pictures(style, [style.art, style.banner, settings.cover])
    cover_style = structs.replace(cover_style, subtitle=view.subtitle)
    length = sum(length_of(chapter.items) for chapter in view.chapters)

    def prepare(geometry: Geometry) -> tuple[BookPlan, tuple[Call, ...]]:
        geometry = structs.replace(geometry, direction=view.direction)
        pages = length * _POINTS_PER_CHARACTER / (geometry.width * geometry.height) + len(chapters)
        digits = max(2, len(str(int(pages))))
        plan = BookPlan(
            geometry=geometry,
            galley_counts=tuple(map(len, chapters)),
            tabs=tuple(chapter[0].opener.tab if chapter[0].opener else 0 for chapter in chapters),
            directions=tuple(chapter[0].opener.direction if chapter[0].opener else "" for chapter in chapters),
            contents=(ContentsLine(CONTENTS, "", 0, "chapter"), *view.contents, *index_line(view)),
        )
        passages = (passage for chapter in chapters for passage in chapter)
        parts = [(set_passage, (each, _with_pictures(style, each.pictures), geometry, digits)) for each in passages]
        return plan, ((set_cover, (settings.cover, cover_style, geometry)), *parts)

    plan, parts = prepare(Geometry.of(paper, is_short=length < _SHORT_BOOK))
    yield Job(download.name, "booklet", bind_book, (plan, settings, download, cover_style), (download,), parts)
    if "zine" in settings.binding and style.pdf:
        plan, parts = prepare(Geometry.of_zine(paper))
        yield Job(f"{download.name}-zine", "booklet", bind_zine, (plan, download, cover_style), (), parts)


def _with_pictures(style: Style, keys: Iterable[Target | str]) -> Style:
    """A galley is set again only if a picture of its own changes."""
    paths = {key: style.picture_paths[key] for key in keys if key in style.picture_paths}
    return structs.replace(style, picture_paths=paths, pictures={path: style.pictures[path] for path in paths.values()})
