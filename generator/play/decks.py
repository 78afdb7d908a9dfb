"""The decks that a kit has."""

from generator.model.kit import Kit
from generator.model.names import loose
from generator.model.problems import UnknownName, suggest
from generator.model.rules import Procedure, Region
from generator.model.settings import Deck
from generator.play.deal import Deal, deal
from generator.play.runs import find_column


def find_deck(kit: Kit, name: str | None) -> Deck:
    known = kit.settings.deck
    if not known and not name:
        raise UnknownName(
            "there is no deck to deal",
            'Add a [[deck]] to kit.toml, or a line such as "Rolls in order: Weather, Events".',
        )
    if not name:
        return known[0]
    if chosen := [deck for deck in known if name == deck.file]:
        return chosen[0]
    if chosen := [deck for deck in known if loose(name) in _names_of(deck)]:
        return chosen[0]
    if not kit.procedures and name.rpartition("#")[2] not in kit.table_names:
        raise UnknownName(f'there is no deck called "{name}"', suggest(name, (deck.file for deck in known)))
    procedure = find_rolled(kit, name)
    return next((deck for deck in known if deck.procedure == procedure.ref), Deck(procedure.ref))


def find_rolled(kit: Kit, name: str) -> Procedure:
    """A procedure, or a table or generator as a procedure of one step."""
    try:
        return kit.procedure(name)
    except UnknownName:
        if name.rpartition("#")[2] not in kit.table_names:
            raise
    table = kit.table_names.find(name)
    if table.broken:
        raise UnknownName(f"{table.name} has a fault, so it cannot be rolled", "Mend that table first.")
    return Procedure(id=table.id, name=table.name, file=table.file, line=table.line, steps=(table.ref,), entries=())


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
    procedure = find_rolled(kit, deck.procedure)
    column = find_column(kit, procedure, deck.column) if deck.column else ""
    return deal(kit, procedure, region, seed, cards or deck.cards, independent or deck.independent, column)
