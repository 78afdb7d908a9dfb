"""One job for each printable aid that a kit has. The slowest come first, so that the cores finish together."""

from collections.abc import Callable, Iterator
from pathlib import Path

from generator.aids.booklet import booklet_view
from generator.aids.downloads import Download
from generator.aids.regional import regional_view
from generator.model.kit import Kit
from generator.model.text import UniqueNames, say_all
from generator.render.job import Job, Rendered
from generator.render.print.booklet.jobs import booklet_jobs
from generator.render.print.regional import print_regional
from generator.render.print.style import Paper, Style, style_of
from generator.words.language import in_a_sentence, worded

_BOUND = {"zine": ("zine",), "shop": ("interior", "cover")}


def print_jobs(kit: Kit, aids: tuple[str, ...], overrides: Path | None, pdf: bool) -> Iterator[Job]:
    settings, style = kit.settings, style_of(kit, overrides, pdf)
    paper = Paper.of(settings.paper, settings.orientation)

    def job(
        aid: str,
        name: str,
        title: str,
        description: str,
        function: Callable[..., Rendered],
        view: object,
        paper: Paper = paper,
    ) -> Job:
        download = Download(aid, name, title, description, has_pdf=pdf)
        return Job(name, aid, function, (view, download, style, paper), (download,))

    slow_decks, quick_decks = _deck_jobs(kit, style) if "deck" in aids else ([], [])
    yield from slow_decks
    if "screen" in aids:
        yield from _screen_jobs(kit, style)
    if "booklet" in aids and kit.pages:
        about = worded("Everything on this site, to print.")
        bindings = tuple(file for name, files in _BOUND.items() if name in settings.booklet.binding for file in files)
        download = Download("booklet", "rules", worded("Rules booklet"), about, has_pdf=pdf, bindings=bindings)
        yield from booklet_jobs(booklet_view(kit), settings.booklet, download, style, paper)
    if "tables" in aids:
        names = UniqueNames(_other_names(kit))
        for table in (table for table in kit.tables.values() if kit.regions_of(table.ref)):
            axis = in_a_sentence(kit.regions_of(table.ref)[0].axis)
            name, title = names.claim(table.id[:60]), worded("{table} by {axis}", table=table.name, axis=axis)
            about = worded("A page for each {axis}, with the odds of every row.", axis=axis)
            yield job("tables", name, title, about, print_regional, regional_view(kit, table, name))
    if "sheets" in aids:
        from generator.aids.sheets import sheet_views
        from generator.render.print.lists import list_jobs
        from generator.render.print.sheets import print_sheets

        if sheets := sheet_views(kit):
            titles = say_all(copies[0].title for copies in sheets)
            about = worded("{sheets}. Fill in on screen, or print blank.", sheets=titles)
            yield job("sheets", settings.sheets.file, settings.sheets.title, about, print_sheets, sheets)
        yield from list_jobs(kit, style, paper)
    yield from quick_decks


def _deck_jobs(kit: Kit, style: Style) -> tuple[list[Job], list[Job]]:
    """The slow ones, and the rest."""
    from generator.render.print.deck import bind_decks, print_decks
    from generator.render.print.deck.jobs import deck_jobs

    jobs, slow = list(deck_jobs(kit, style)), (print_decks, bind_decks)
    return [job for job in jobs if job.function in slow], [job for job in jobs if job.function not in slow]


def _screen_jobs(kit: Kit, style: Style) -> Iterator[Job]:
    from generator.aids.screen import screen_view
    from generator.render.print.screen import screen_job

    if screen := screen_view(kit):
        about = worded("The rules and tables for play, on panels.")
        download = Download("screen", "screen", worded("Referee screen"), about, has_pdf=style.pdf)
        yield screen_job(screen, download, style, Paper.of(kit.settings.screen.paper, kit.settings.screen.orientation))


def _other_names(kit: Kit) -> list[str]:
    names = ["screen", "rules", "calibration", kit.settings.sheets.file, *(each.file for each in kit.settings.list)]
    for deck in kit.settings.deck:
        names += [
            deck.file,
            *(f"{deck.file}-{id}" for id in kit.regions),
            deck.checklist.file if deck.checklist else "",
        ]
    return names
