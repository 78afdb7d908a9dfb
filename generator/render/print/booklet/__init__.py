"""Prints the rules booklet. A long one is laid out in volumes, on every core and in bounded memory, and then bound."""

from collections.abc import Iterator

import msgspec
from msgspec import structs

from generator.aids.booklet import BookletView, Chapter
from generator.aids.downloads import Download
from generator.model.pages import Heading
from generator.render.job import Job, Rendered
from generator.render.print.booklet.typesetting import Typesetter
from generator.render.print.booklet.volumes import bind, print_volume
from generator.render.print.style import Paper, Style

VOLUME_BYTES = 150_000  # Of view data: about thirty pages.


def booklet_job(view: BookletView, download: Download, style: Style, paper: Paper) -> Job:
    arguments, volumes = (view, download, style, paper), list(_volumes(view.chapters))
    if len(volumes) < 2 or not style.pdf:
        return Job(download.name, "booklet", _print_whole, arguments, (download,))
    parts = tuple((print_volume, (chapters, view.addresses, style, paper)) for chapters in volumes)
    return Job(download.name, "booklet", bind, arguments, (download,), parts)


def _print_whole(view: BookletView, download: Download, style: Style, paper: Paper) -> Rendered:
    setter = Typesetter(style, paper, view.addresses)
    return setter.press.first_that_fits(download, [setter.front(view) + setter.chapters(view.chapters)], pages=0)


def _volumes(chapters: tuple[Chapter, ...]) -> Iterator[tuple[Chapter, ...]]:
    """A volume ends between chapters, or inside a very long one at a heading."""
    volume: list[Chapter] = []
    size = 0
    for chapter in chapters:
        start = 0
        for index, view in enumerate(chapter.views):
            if size > VOLUME_BYTES * (1 if not index else 1.5 if isinstance(view, Heading) else 3):
                volume += [_part_of(chapter, start, index)] if index else []
                yield tuple(volume)
                volume, size, start = [], 0, index
            size += len(msgspec.msgpack.encode(view))
        volume.append(_part_of(chapter, start, len(chapter.views)))
    yield tuple(volume)


def _part_of(chapter: Chapter, start: int, end: int) -> Chapter:
    return structs.replace(chapter, views=chapter.views[start:end], resumes=start > 0)
