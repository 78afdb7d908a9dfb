"""The jobs that print a kit's decks."""

from collections.abc import Iterator, Sequence

import msgspec

from generator.aids.cards import deck_view, describe_deck
from generator.aids.checklist import checklist_view
from generator.aids.downloads import Download
from generator.aids.entries import CardEntry, EntryDeck
from generator.aids.entry_decks import entry_deck
from generator.aids.rolled_entries import result_deck
from generator.model.kit import Kit
from generator.model.problems import Problem
from generator.model.settings import Cards, Deck
from generator.parse.files import SETTINGS_FILE
from generator.play.deal import Deal
from generator.play.decks import deal_deck, find_rolled
from generator.render.job import Job, Rendered
from generator.render.print.checklist import print_checklist
from generator.render.print.deck import bind_decks, print_calibration, print_decks, typeset_entries
from generator.render.print.deck.flowing import look_of
from generator.render.print.style import Paper, Style
from generator.words.language import colon, worded

_PART_BYTES = 60_000  # Of entries: about fifty spells. Parts run side by side, and an edit sets only its own again.


def deck_jobs(kit: Kit, style: Style) -> Iterator[Job]:
    cards, paper = kit.settings.cards, Paper.of(kit.settings.paper, "portrait")
    for order, deck in enumerate(kit.settings.deck):
        if deck.procedure:
            yield from _rolled_jobs(kit, deck, order, style, paper)
            continue
        shared, entries = entry_deck(kit, deck)
        if count := sum(bool(entry.number) for entry in entries):
            about = worded("{count} card to cut out.", "{count} cards to cut out.", count=count)
            download = Download("deck", deck.file, shared.title, about, "", style.pdf, order, deck=shared.title)
            yield _entries_job(shared, entries, download, style, paper, cards)
        else:
            yield Job(deck.file, "deck", _report_empty, (shared.title,))
    if cards.calibration:
        about = worded("Measures how far your printer shifts the backs.")
        download = Download(
            "deck", "calibration", worded("Duplex calibration"), about, "", style.pdf, len(kit.settings.deck)
        )
        yield Job("calibration", "deck", print_calibration, (download, style, paper, cards), (download,))


def _report_empty(title: str) -> Rendered:
    message, hint = f'the deck "{title}" has no cards, so it is not printed', "Check its source and leave_out."
    return Rendered({}, problems=(Problem(SETTINGS_FILE, 1, "empty", message, hint, severity="warning"),))


def _rolled_jobs(kit: Kit, deck: Deck, order: int, style: Style, paper: Paper) -> Iterator[Job]:
    steps, cards = find_rolled(kit, deck.procedure).steps, kit.settings.cards
    deals = [deal_deck(kit, deck, region) for region in (None, *kit.regions_of(*steps))]

    def download_of(deal: Deal) -> Download:
        shared = describe_deck(kit, deck, deal)
        return Download(
            aid="deck",
            name=shared.file,
            title=f"{shared.title}{colon()}{shared.place}" if shared.place else shared.title,
            description=worded(
                "{count} pre-rolled card to cut out.", "{count} pre-rolled cards to cut out.", count=deck.cards
            ),
            region=deal.region.id if deal.region else "",
            deck=shared.title,
            place=shared.place,
            has_pdf=style.pdf,
            order=order,
        )

    if len(steps) == 1:
        yield from (_entries_job(*result_deck(kit, deck, d), download_of(d), style, paper, cards) for d in deals)
    else:
        views, downloads = tuple(deck_view(kit, deck, deal) for deal in deals), tuple(map(download_of, deals))
        yield Job(deck.file, "deck", print_decks, (views, downloads, style, paper, cards), downloads)
    if checklist := deck.checklist:
        about = worded("A fair sample of each deck, as rows to cross off.")
        download = Download("deck", checklist.file, checklist.title, about, "", style.pdf, order)
        view = checklist_view(kit, deck, checklist, deals)
        yield Job(checklist.file, "deck", print_checklist, (view, download, style, paper), (download,))


def _entries_job(
    deck: EntryDeck, entries: Sequence[CardEntry], download: Download, style: Style, paper: Paper, cards: Cards
) -> Job:
    look = look_of(entries)
    parts = tuple((typeset_entries, (deck, look, some, style, paper, cards)) for some in _in_parts(entries))
    return Job(deck.file, "deck", bind_decks, ((download,), style, paper, cards), (download,), parts)


def _in_parts(entries: Sequence[CardEntry]) -> Iterator[tuple[CardEntry, ...]]:
    start = size = 0
    for stop, entry in enumerate(entries, 1):
        size += len(msgspec.msgpack.encode(entry))
        if size > _PART_BYTES or stop == len(entries):
            yield tuple(entries[start:stop])
            start, size = stop, 0
