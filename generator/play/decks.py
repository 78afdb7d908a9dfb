"""The decks that a kit has."""

from generator.model.kit import Kit
from generator.model.problems import UnknownName
from generator.model.rules import Region
from generator.model.settings import Deck
from generator.play.deal import Deal, deal


def decks(kit: Kit) -> tuple[Deck, ...]:
    """Those in kit.toml, or if it lists none, one for each procedure."""
    usual = (Deck(p.ref, file=f"deck-{number}" if number > 1 else "deck") for number, p in enumerate(kit.procedures, 1))
    return kit.settings.deck or tuple(usual)


def find_deck(kit: Kit, name: str | None) -> Deck:
    known = decks(kit)
    if not known:
        raise UnknownName("there is no procedure to deal", 'Add a line such as "Rolls in order: Weather, Events".')
    if chosen := [deck for deck in known if name in (None, deck.file)]:
        return chosen[0]
    procedure = kit.procedure(name or "")
    return next((deck for deck in known if kit.procedure(deck.procedure) == procedure), Deck(procedure.ref))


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
