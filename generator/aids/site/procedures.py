"""A procedure as the site runs it: its ways in, and its printed decks."""

import hashlib

import msgspec
from msgspec import Struct

from generator.aids.pages import quoted
from generator.aids.site.addresses import Addresses
from generator.aids.site.article import Part, parts
from generator.aids.site.regions import Picker, picker
from generator.aids.site.rolling import Data, procedure_entries, rolls_path
from generator.model.kit import Kit
from generator.model.rules import Entry, Procedure
from generator.model.settings import Deck
from generator.model.tables import range_label
from generator.model.text import Text, say
from generator.play.compiler import Program
from generator.play.deal import Deal
from generator.play.decks import deal_deck
from generator.play.edition import edition
from generator.play.sources import tables_behind


class EntryData(Data, frozen=True):
    name: Text
    hint: Text
    start: int
    routine: str
    is_rolled: bool


class DeckData(Data, frozen=True):
    """Each card is, for each starting step, the answers to every roll that the script's walk will ask for."""

    seed: str
    edition: str
    cards: tuple[dict[int, list[int]], ...]


class DeckFiles(Data, frozen=True):
    title: str
    paths: tuple[tuple[str, str], ...]  # By region.


class ProcedureData(Data, frozen=True):
    ref: str
    name: str
    version: str  # Changes with anything that a saved run depends on.
    entries: tuple[EntryData, ...]
    starts: tuple[tuple[int, str], ...]  # The routine that reads a card from each starting step.
    decks: tuple[DeckFiles, ...]
    needs: tuple[str, ...]


class Reminder(Struct, frozen=True):
    """A section of the rules, kept beside a tool."""

    title: str
    file: str
    parts: tuple[Part, ...]


class Runner(Struct, frozen=True):
    procedure: Procedure
    anchor: str  # Of its section in the rules.
    data: ProcedureData
    starts: tuple[tuple[int, str], ...]  # Each step that a card can be read from, with its name.
    picker: Picker | None
    decks: dict[str, DeckData]  # By path.
    reminders: tuple[Reminder, ...]


def runner(kit: Kit, procedure: Procedure, addresses: Addresses) -> Runner:
    regions = {"": None} | {region.id: region for region in kit.regions_of(*procedure.steps)}
    reached = [table.ref for table in tables_behind(kit, procedure.steps)]
    own_decks = [deck for deck in kit.settings.deck if deck.procedure == procedure.ref]
    entries = _entries(kit, procedure)
    facts = (edition(kit, procedure), [entry.routine for entry in entries], list(regions), own_decks, kit.settings.seed)
    data = ProcedureData(
        procedure.ref,
        procedure.name,
        hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:8],
        entries,
        tuple((start, Program(kit).run_procedure(procedure, start)) for start in procedure.starts),
        tuple(_files(deck, procedure, list(regions), addresses) for deck in own_decks),
        (rolls_path(addresses, procedure.file),),
    )
    dealt = {
        addresses.data("cards", deck.file, id): _deck(deal_deck(kit, deck, region))
        for deck in own_decks
        for id, region in regions.items()
    }
    names = [name for deck in own_decks for card in deck.reference for name in card.sections]
    return Runner(
        procedure,
        kit.section_names.find(procedure.ref).anchor,
        data,
        tuple((start, kit.tables[procedure.steps[start]].name) for start in procedure.starts),
        picker(kit, *reached),
        dealt,
        reminders(kit, names),
    )


def reminders(kit: Kit, names: list[str]) -> tuple[Reminder, ...]:
    sections = {section.ref: section for section in quoted(kit, names)}.values()
    return tuple(Reminder(s.name, s.file, parts(kit, s.file, s.blocks[bool(s.anchor) :], small=True)) for s in sections)


def _files(deck: Deck, procedure: Procedure, regions: list[str], addresses: Addresses) -> DeckFiles:
    paths = tuple((id, addresses.data("cards", deck.file, id)) for id in regions)
    return DeckFiles(deck.title or procedure.name, paths)


def _entries(kit: Kit, procedure: Procedure) -> tuple[EntryData, ...]:
    program, gated = Program(kit), {entry.start for entry in procedure.entries if entry.dice}

    def data(start: int, entry: Entry | None) -> EntryData:
        name = Text.of(entry.name) if entry else say("Already found") if start in gated else say("Begin")
        hint = say("Start at {table}", table=kit.tables[procedure.steps[start]].name)
        if entry and entry.dice:
            hint = say("{rolls} on {die}", rolls=range_label(entry.succeeds, entry.dice), die=entry.dice.label)
        return EntryData(name, hint, start, program.run_procedure(procedure, start, entry), bool(entry and entry.dice))

    return tuple(data(start, entry) for start, entry in procedure_entries(procedure))


def _deck(deal: Deal) -> DeckData:
    cards = tuple({start: result.answers for start, result in card.results.items()} for card in deal.cards)
    return DeckData(deal.seed, deal.edition, cards)
