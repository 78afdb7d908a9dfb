"""The decks that a kit has."""

from generator.model.kit import Kit
from generator.model.names import loose
from generator.model.problems import UnknownName, suggest
from generator.model.rules import Region
from generator.model.settings import Deck
from generator.play.deal import Deal, deal


def find_deck(kit: Kit, name: str | None) -> Deck:
    known = kit.settings.deck
    if not known:
        raise UnknownName(
            "there is no deck to deal",
            'Add a [[deck]] to kit.toml, or a line such as "Rolls in order: Weather, Events".',
        )
    if chosen := [deck for deck in known if name in (None, deck.file)]:
        return chosen[0]
    if chosen := [deck for deck in known if loose(name or "") in _names_of(deck)]:
        return chosen[0]
    if not kit.procedures:
        raise UnknownName(f'there is no deck called "{name}"', suggest(name or "", (deck.file for deck in known)))
    procedure = kit.procedure(name or "")
    return next((deck for deck in known if deck.procedure == procedure.ref), Deck(procedure.ref))


def _names_of(deck: Deck) -> set[str]:
    """Its title, and what it is made from."""
    return {loose(name.rpartition("#")[2]) for name in (deck.title, deck.table, *deck.sections, *deck.pages) if name}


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
