"""The decks that a kit has."""

from generator.model.kit import Kit
from generator.model.problems import UnknownName
from generator.model.rules import Region
from generator.model.settings import Deck
from generator.play.deal import Deal, deal


def find_deck(kit: Kit, name: str | None) -> Deck:
    known = kit.settings.deck
    if not known:
        raise UnknownName("there is no procedure to deal", 'Add a line such as "Rolls in order: Weather, Events".')
    if chosen := [deck for deck in known if name in (None, deck.file)]:
        return chosen[0]
    procedure = kit.procedure(name or "")
    return next((deck for deck in known if deck.procedure == procedure.ref), Deck(procedure.ref))


def deal_deck(
    kit: Kit,
    deck: Deck,
    region: Region | None,
    seed: str | None = None,
    cards: int | None = None,
    independent: bool = False,
) -> Deal:
    """With no overrides, these are the cards that are printed."""
    seed = kit.settings.seed if seed is None else seed
    return deal(kit, kit.procedure(deck.procedure), region, seed, cards or deck.cards, independent or deck.independent)
