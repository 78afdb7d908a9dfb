"""Prints decks: a layout makes faces out of pieces, and the faces are then imposed on sheets."""

from collections.abc import Callable
from functools import cache

from generator.aids.cards import DeckView
from generator.aids.downloads import Download
from generator.aids.entries import CardEntry, EntryDeck
from generator.model.settings import Cards
from generator.model.text import Target
from generator.render.job import Rendered
from generator.render.print.deck.faces import CardFace, PrintedCard, SheetMarks, Typeset
from generator.render.print.deck.flowing import DeckLook, EntryLayout
from generator.render.print.deck.imposition import CARD_SIZES, MM, Side, impose
from generator.render.print.deck.rolled import RolledLayout
from generator.render.print.deck.typesetter import Typesetter, deck_press
from generator.render.print.press import Press
from generator.render.print.style import Paper, Style


def print_decks(
    views: tuple[DeckView, ...], downloads: tuple[Download, ...], style: Style, paper: Paper, cards: Cards
) -> Rendered:
    """A procedure's deck for each region. They share most of their pieces."""
    setter = Typesetter(style, paper, cards)
    return bind_decks(downloads, style, paper, cards, setter.finish(RolledLayout(setter).lay_out(views)))


def typeset_entries(
    deck: EntryDeck, look: DeckLook, entries: tuple[CardEntry, ...], style: Style, paper: Paper, cards: Cards
) -> Typeset:
    setter = Typesetter(style, paper, cards)
    return setter.finish([[card for each in EntryLayout(setter, deck, look).lay_out(entries) for card in each]])


def bind_decks(downloads: tuple[Download, ...], style: Style, paper: Paper, cards: Cards, *parts: Typeset) -> Rendered:
    press, marks = deck_press(style, paper, cards), parts[0].marks
    if style.pdf:
        from generator.render.print.deck.assemble import Assembler
        from generator.render.print.deck.forms import Originals

        originals = Originals(part.drawings for part in parts if part.drawings)

    files: dict[str, bytes] = {}
    piece_html = cache(press.macros.placed)  # Many cards have the same piece in the same place.
    for number, download in enumerate(downloads):
        deck = [card for part in parts for card in part.decks[number]]
        sides, pdf = impose(len(deck), paper, cards), None
        if style.pdf:
            title = press.full_title(download)
            pdf = Assembler(press, originals, size=CARD_SIZES[cards.size], marks=marks, title=title).assemble(
                deck, sides
            )
        body, css = _for_browser(press, deck, sides, marks, piece_html)
        files |= press.files(download, body, pdf, css)
    missing = "".join(sorted({character for part in parts for character in part.missing}))
    return Rendered(files, missing, tuple(sorted({warning for part in parts for warning in part.warnings})))


def _for_browser(
    press: Press, deck: list[PrintedCard], sides: list[Side], marks: SheetMarks, piece_html: Callable[..., str]
) -> tuple[str, str]:
    """The HTML file's body and CSS. Each colour and picture is a class, so the file holds it once."""
    colours: dict[str, int] = {}
    pictures: dict[tuple[Target | str, str], int] = {}
    for face in (face for card in deck for face in (card.front, card.back)):
        colours.setdefault(face.colour, len(colours))
        for picture in (placed.picture for placed in face.placed if placed.picture):
            pictures.setdefault((picture.key, picture.colour or face.colour), len(pictures))

    def face_html(face: CardFace) -> str:
        return "".join(
            piece_html(each, pictures[each.picture.key, each.picture.colour or face.colour] if each.picture else None)
            for each in face.placed
        )

    body = press.macros.deck(deck, sides, marks, colours, face_html)
    tints = {"tint": "var(--tint)", "tint_pale": "var(--tint-pale)"}
    return body, press.stylesheet(sheet=sides[0], colours=colours, pictures=pictures, **tints)


def print_calibration(download: Download, style: Style, paper: Paper, cards: Cards) -> Rendered:
    press = Press("calibration", style, paper, mm=MM)
    return press.first_that_fits(download, [press.macros.calibration(cards)], pages=2)
