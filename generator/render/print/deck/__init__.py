"""Prints decks. Each distinct block is laid out once, and then placed on every card that has it."""

from generator.aids.cards import DeckView
from generator.aids.downloads import Download
from generator.model.settings import Cards
from generator.render.job import Rendered
from generator.render.print.deck.faces import Composer
from generator.render.print.deck.imposition import CARD_SIZES, MM, bleed_for, impose
from generator.render.print.deck.pieces import STAND_INS, Library
from generator.render.print.press import Press
from generator.render.print.style import Paper, Style


def print_decks(
    views: tuple[DeckView, ...], downloads: tuple[Download, ...], style: Style, paper: Paper, cards: Cards
) -> Rendered:
    card = CARD_SIZES[cards.size]
    stand_ins = STAND_INS | ({"tint_pale": "transparent"} if style.ink_saver else {})
    press = Press("deck", style, paper, card=card, bleed=bleed_for(cards), backs=cards.backs, sheet=None, **stand_ins)
    library = Library(press)
    composer = Composer(press, library, card)
    imposed = [impose(len(view.cards), paper, cards) for view in views]
    decks = composer.compose(views, imposed)

    pdfs: list[bytes | None] = [None] * len(views)
    if style.pdf:
        from generator.render.print.deck.assemble import Assembler

        assembler = Assembler(library, card)
        library.release()
        pdfs = [
            assembler.pdf(deck, press.full_title(download)) for deck, download in zip(decks, downloads, strict=True)
        ]

    files: dict[str, bytes] = {}
    for deck, download, pdf in zip(decks, downloads, pdfs, strict=True):
        css = press.stylesheet(tint=deck.tint, tint_pale=press.pale(deck.tint), sheet=deck.sides[0])
        last = press.finish(download, press.macros.deck(deck), pdf, css)
        files |= last.files
    return Rendered(files, last.missing, last.warnings)


def print_calibration(download: Download, style: Style, paper: Paper, cards: Cards) -> Rendered:
    press = Press("calibration", style, paper, mm=MM)
    return press.first_that_fits(download, [press.macros.calibration(cards)], pages=2)
