"""A procedure as the site runs it: its ways in, its graph in each region, and its printed decks."""

import hashlib
from collections.abc import Iterator

import msgspec
from msgspec import Struct

from generator.aids.pages import quoted
from generator.aids.site.addresses import Addresses
from generator.aids.site.article import Part, parts
from generator.aids.site.regions import Picker, picker
from generator.aids.site.rolling import Data, Die, GraphData, die_data, graph_data, rolls_path
from generator.model.kit import Kit
from generator.model.rules import Entry, Procedure
from generator.model.settings import Deck
from generator.model.tables import Range, range_label
from generator.model.text import Text
from generator.play.deal import Deal, edition
from generator.play.decks import deal_deck
from generator.play.graph import procedure_graph
from generator.play.roll import Reading
from generator.play.values import Value

_FAR = 10**9  # A modified roll can pass the ends of its die.


class EntryData(Data, frozen=True):
    name: str
    hint: str
    start: int
    die: Die | None = None
    succeeds: tuple[Range, ...] = ()


class PrintedVisit(Data, frozen=True, array_like=True):
    cells: tuple[int, ...]  # Indexes into the deck's texts.
    follow_ups: int


class DeckData(Data, frozen=True):
    """Each card is, for each starting step, the answers to all that the script's walk will ask."""

    seed: str
    edition: str
    texts: tuple[Text, ...]
    cards: tuple[dict[int, list[int | PrintedVisit]], ...]


class DeckFiles(Data, frozen=True):
    title: str
    paths: tuple[tuple[str, str], ...]  # By region.


class ProcedureData(Data, frozen=True):
    ref: str
    name: str
    version: str  # Changes with anything that a saved run depends on.
    entries: tuple[EntryData, ...]
    graphs: tuple[GraphData, ...]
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
    own_decks = [deck for deck in kit.settings.deck if deck.procedure == procedure.ref]
    entries = _entries(kit, procedure)
    facts = (edition(kit, procedure), entries, list(regions), own_decks, kit.settings.seed)
    data = ProcedureData(
        procedure.ref,
        procedure.name,
        hashlib.sha256(msgspec.json.encode(facts)).hexdigest()[:8],
        entries,
        tuple(graph_data(procedure_graph(kit, procedure, region), id) for id, region in regions.items()),
        tuple(_files(deck, procedure, list(regions), addresses) for deck in own_decks),
        tuple(dict.fromkeys(rolls_path(addresses, kit.tables[ref].file) for ref in procedure.steps)),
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
        picker(kit, *procedure.steps),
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
    """The author's entries, and a way past the roll for any step that only a roll leads to."""

    def direct(name: str, start: int) -> EntryData:
        return EntryData(name, f"Start at {kit.tables[procedure.steps[start]].name}", start)

    def rolled(entry: Entry) -> EntryData:
        if not entry.dice:
            return direct(entry.name, entry.start)
        least, most = entry.dice.low, entry.dice.high
        succeeds = tuple(
            (-_FAR if low <= least else low, _FAR if high >= most else high) for low, high in entry.succeeds
        )
        hint = f"{range_label(entry.succeeds, entry.dice)} on {entry.dice.label}"
        return EntryData(entry.name, hint, entry.start, die_data(entry.dice), succeeds)

    open_starts = {entry.start for entry in procedure.entries if not entry.dice}
    gated = {entry.start for entry in procedure.entries if entry.dice}
    others = (direct("Already found" if s in gated else "Begin", s) for s in procedure.starts if s not in open_starts)
    return (*map(rolled, procedure.entries), *others)


def _deck(deal: Deal) -> DeckData:
    texts: dict[Value, int] = {}

    def answers(reading: Reading) -> Iterator[int | PrintedVisit]:
        for visit in reading.visits:
            yield visit.natural
            yield PrintedVisit(tuple(texts.setdefault(v, len(texts)) for v in visit.values), len(visit.follow_ups))
            for further in visit.follow_ups:
                yield from answers(further)

    cards = tuple({start: list(answers(reading)) for start, reading in card.readings.items()} for card in deal.cards)
    return DeckData(deal.seed, deal.edition, tuple(value.text() for value in texts), cards)
